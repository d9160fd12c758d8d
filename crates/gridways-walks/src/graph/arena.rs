//! The arena: the finite part of the board that a question can touch, with the piece's moves.

use std::sync::Arc;

use gridways_core::internal::{GridExt, Random, SizeExt};

use crate::internal::PointExt;
use crate::model::leap::Leap;
use crate::model::setup::Setup;
use crate::model::wrapping::Wrapping;
use crate::{Cell, Error, Grid, Point, Size};

pub(crate) struct Arena {
    pub(crate) grid: Grid,
    /// Where the grid's top left cell lies on the board.
    pub(crate) origin: Point,
    /// If any edges are joined, the grid is the whole board.
    pub(crate) wrapping: Wrapping,
    pub(crate) leaps: Vec<Leap>,
    /// The board's walls between cells, in the board's own coordinates.
    pub(crate) thin_walls: Option<Arc<Grid>>,
    /// Whether two leaps may lead to the same cell. They then count as one move.
    pub(crate) overlapping: bool,
    /// The start. If it is `None`, the starts are `several_starts`, or else all open cells.
    pub(crate) from: Option<Cell>,
    /// The target. If it is `None`, the targets are `several_targets`, or else all open cells.
    pub(crate) to: Option<Cell>,
    /// Sorted. Only a reversed arena has them.
    several_starts: Option<Vec<Cell>>,
    /// Sorted.
    pub(crate) several_targets: Option<Vec<Cell>>,
}

impl Arena {
    /// `grid` must contain the start and the target.
    pub(crate) fn new(setup: &Setup, grid: Grid, origin: Point) -> Self {
        let (size, wrapping) = (grid.size(), setup.wrapping);
        let fits = |leap: &&Leap| {
            let offset = wrapping.reduce(leap.offset);
            offset.row.abs() < size.rows.into()
                && offset.col.abs() < size.cols.into()
                && (wrapping.is_flat() || offset != Point::default())
        };
        let mut leaps: Vec<Leap> = setup.leaps.iter().filter(fits).cloned().collect();
        // Legs lie between a leap's two ends, so only an obstacle can block one.
        if leaps.iter().any(|leap| !leap.legs.is_empty()) && grid.count_open() == size.cells() {
            leaps.iter_mut().for_each(|leap| leap.legs.clear());
        }
        let rides_overlap = leaps.iter().filter(|rider| rider.rides).any(|rider| {
            let same_way = |Point { row, col }: Point| {
                row * rider.offset.col == col * rider.offset.row
                    && row * rider.offset.row + col * rider.offset.col > 0
            };
            leaps.iter().filter(|leap| same_way(leap.offset)).count() > 1
        });
        let overlapping = rides_overlap || !wrapping.is_flat();
        let [from, to] = [setup.from, setup.to].map(|end| end?.cell_from(origin));
        let thin_walls = setup.board.thin_walls.clone();
        let goals = setup.goals.iter().filter_map(|goal| goal.cell_from(origin));
        let several_targets =
            (!setup.goals.is_empty()).then(|| goals.filter(|&cell| grid.is_open(cell)).collect());
        let several_starts = None;
        Self {
            grid,
            origin,
            wrapping,
            leaps,
            thin_walls,
            overlapping,
            from,
            to,
            several_starts,
            several_targets,
        }
    }

    /// An arena with no walk at all.
    pub(crate) fn without_walks() -> Result<Self, Error> {
        Ok(Self { grid: Grid::walled(Size::new(1, 1))?, ..Self::loops(0)? })
    }

    /// One cell with `count` moves to itself.
    pub(crate) fn loops(count: usize) -> Result<Self, Error> {
        let (grid, origin) = (Grid::open(Size::new(1, 1))?, Point::default());
        let leaps = vec![Leap::plain(origin); count];
        Ok(Self {
            grid,
            origin,
            wrapping: Wrapping::default(),
            leaps,
            thin_walls: None,
            overlapping: false,
            from: None,
            to: None,
            several_starts: None,
            several_targets: None,
        })
    }

    /// The arena whose walks are the reverses of this one's.
    pub(crate) fn reversed(&self) -> Self {
        let leaps = self.leaps.iter().map(Leap::reversed).collect();
        let (grid, thin_walls) = (self.grid.clone(), self.thin_walls.clone());
        Self {
            grid,
            leaps,
            thin_walls,
            from: self.to,
            to: self.from,
            several_starts: self.several_targets.clone(),
            several_targets: self.several_starts.clone(),
            ..*self
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.grid.size()
    }

    /// Whether no edges of the board are joined.
    #[inline]
    pub(crate) fn is_flat(&self) -> bool {
        self.wrapping.is_flat()
    }

    pub(crate) fn point(&self, cell: Cell) -> Point {
        self.origin + cell.into()
    }

    pub(crate) fn starts(&self) -> impl Iterator<Item = Cell> {
        self.open_cells(self.from, self.several_starts.as_deref())
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = Cell> {
        self.open_cells(self.to, self.several_targets.as_deref())
    }

    #[inline]
    pub(crate) fn is_target(&self, cell: Cell) -> bool {
        match &self.several_targets {
            Some(targets) => targets.binary_search(&cell).is_ok(),
            None => self.to.is_none_or(|target| target == cell),
        }
    }

    fn open_cells(
        &self,
        one: Option<Cell>,
        several: Option<&[Cell]>,
    ) -> impl Iterator<Item = Cell> {
        let all = (one.is_none() && several.is_none()).then(|| self.size().iter());
        let named = one.into_iter().chain(several.unwrap_or_default().iter().copied());
        named.chain(all.into_iter().flatten()).filter(|&cell| self.grid.is_open(cell))
    }

    /// An upper bound on the number of moves from one cell.
    pub(crate) fn max_moves(&self) -> u64 {
        let Size { rows, cols } = self.size();
        if !self.is_flat() && self.leaps.iter().any(|leap| leap.rides) {
            return self.size().cells() as u64;
        }
        let ride = |Point { row, col }: Point| {
            let along = |side: u32, step: i64| u64::from(side - 1).checked_div(step.unsigned_abs());
            along(rows, row).into_iter().chain(along(cols, col)).min().unwrap_or(1)
        };
        self.leaps.iter().map(|leap| if leap.rides { ride(leap.offset) } else { 1 }).sum()
    }

    /// The mean number of moves from a cell, estimated from a sample. A blocked cell has none.
    pub(crate) fn mean_moves(&self) -> f64 {
        const SAMPLE: usize = 32;
        /// A longer ride counts as this long, so that the sample costs little on any board.
        const LONGEST_RIDE: usize = 1 << 14;
        let (size, mut random) = (self.size(), Random::new(0));
        let cells = (0..SAMPLE).map(|_| size.cell(random.below(size.cells() as u64) as usize));
        let moves = cells.filter(|&cell| self.grid.is_open(cell)).map(|cell| {
            let mut ends = Vec::new();
            self.moves_within(cell, LONGEST_RIDE, &mut ends);
            ends.len()
        });
        moves.sum::<usize>() as f64 / SAMPLE as f64
    }

    pub(crate) fn has_long_rides(&self) -> bool {
        self.leaps.iter().any(|leap| leap.rides)
            && self.mean_moves() > 6.0 * self.leaps.len() as f64
    }

    /// The cell on which one `leap` from `cell` lands, or `None` if the leap is blocked or leaves
    /// the grid.
    #[inline]
    pub(crate) fn leap(&self, cell: Cell, leap: &Leap) -> Option<Cell> {
        if self.is_flat() {
            self.leap_by(cell, leap, |point| point)
        } else {
            self.wrapped_leap(cell, leap)
        }
    }

    /// Kept out of line, so that the loops for a flat board stay short.
    #[inline(never)]
    fn wrapped_leap(&self, cell: Cell, leap: &Leap) -> Option<Cell> {
        self.leap_by(cell, leap, |point| self.wrapping.reduce(point))
    }

    /// `wrap` brings a point across the joined edges.
    #[inline(always)]
    fn leap_by(&self, cell: Cell, leap: &Leap, wrap: impl Fn(Point) -> Point) -> Option<Cell> {
        // Sides are at most 2^31, so a negative coordinate is off the grid as a `u32` too.
        let open = |offset: Point| {
            let Point { row, col } = wrap(offset + cell.into());
            Some(Cell::new(row as u32, col as u32)).filter(|&to| self.grid.is_open(to))
        };
        let to = open(leap.offset).filter(|_| leap.legs.iter().all(|&leg| open(leg).is_some()))?;
        let has_gap = |walls: &Grid| {
            let between = (self.point(cell) + self.point(to)).cell_from(Point::default());
            between.is_some_and(|place| walls.is_open(place))
        };
        self.thin_walls.as_deref().is_none_or(has_gap).then_some(to)
    }

    /// Fills `ends` with the cells one move from `cell`.
    pub(crate) fn moves(&self, cell: Cell, ends: &mut Vec<Cell>) {
        self.moves_within(cell, usize::MAX, ends);
    }

    #[inline]
    fn moves_within(&self, cell: Cell, longest_ride: usize, ends: &mut Vec<Cell>) {
        ends.clear();
        for leap in &self.leaps {
            let mut at = cell;
            for _ in 0..if leap.rides { longest_ride } else { 1 } {
                let Some(next) = self.leap(at, leap) else { break };
                if next == cell && !self.is_flat() {
                    break;
                }
                ends.push(next);
                at = next;
            }
        }
        if self.overlapping {
            ends.sort_unstable();
            ends.dedup();
        }
    }
}
