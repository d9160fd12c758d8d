//! A grid in the form that jump point search reads.
//!
//! The search has its own coordinates. They are the map's cells on squares, and axial on hexagons.

use gridways_core::{Cell, Error, Grid, Size};

use super::hexagons::{self, Axial, Canonical};
use crate::graph::{PaddedGrid, Successors};
use crate::model::direction::{self, START, STEPS};
use crate::model::{Map, Metric, Moves};

/// A bit for each cell, once for each kind of line that scans run along: rows, columns, and on
/// hexagons the lines from north-east to south-west. A kind that is not needed is a 1x1 placeholder.
pub(super) type Lines = [PaddedGrid; 3];

#[derive(Debug)]
pub(crate) struct JumpMap {
    pub(crate) moves: Moves,
    pub(super) successors: &'static Successors,
    pub(super) size: Size,
    pub(super) axial: Option<Axial>,
    pub(super) open: Lines,
    /// The ends of links, at which every scan stops.
    pub(super) link_ends: Option<Box<Lines>>,
}

/// Where `cell` lies in each of the [`Lines`].
#[inline(always)]
pub(super) fn in_lines(cell: Cell) -> [Cell; 3] {
    [cell, Cell::new(cell.col, cell.row), Cell::new(cell.row + cell.col, cell.row)]
}

impl JumpMap {
    /// Whether the geometry of `map` allows one. Its costs are another matter.
    pub(crate) fn suits(map: &Map) -> bool {
        let rules = map.rules();
        rules.wrap.is_none()
            && !rules.has_barriers()
            && !map.has_rounded_steps()
            && !map.has_states()
            && rules.hex.is_none_or(|hex| Axial::new(hex, map.size()).is_some())
    }

    pub(crate) fn new(map: &Map) -> Result<Self, Error> {
        let (moves, axial) =
            (map.square_moves(), map.rules().hex.and_then(|hex| Axial::new(hex, map.size())));
        let unused = || PaddedGrid::blank(Size::new(1, 1));
        let lines = |grid: &Grid| -> Result<Lines, Error> {
            let Some(axial) = axial else {
                let columns =
                    if moves.has_diagonals() { PaddedGrid::of_columns(grid) } else { unused() };
                return Ok([PaddedGrid::of(grid), columns, unused()]);
            };
            let grid = &axial.grid(grid)?;
            Ok([
                PaddedGrid::of(grid),
                PaddedGrid::of_columns(grid),
                PaddedGrid::of_columns(&hexagons::diagonals_upright(grid)?),
            ])
        };
        Ok(Self {
            moves,
            successors: if axial.is_some() {
                Successors::of_hexagons()
            } else {
                Successors::of(moves)
            },
            size: axial.map_or(map.grid.size(), |axial| axial.size),
            axial,
            open: lines(&map.grid)?,
            link_ends: map
                .rules()
                .links
                .as_ref()
                .map(|links| lines(&links.ends).map(Box::new))
                .transpose()?,
        })
    }

    pub(crate) fn bytes_for(map: &Map) -> u64 {
        let both = |Size { rows, cols }| {
            [Size::new(rows, cols), Size::new(cols, rows)].map(PaddedGrid::bytes_for)
        };
        let bytes = match map.rules().hex.and_then(|hex| Axial::new(hex, map.size())) {
            Some(Axial { size, .. }) => {
                3 * both(Size::new(size.rows, size.rows + size.cols)).iter().sum::<u64>()
            }
            None => {
                both(map.grid.size()).iter().take(1 + usize::from(map.moves.has_diagonals())).sum()
            }
        };
        bytes * (1 + u64::from(map.rules().links.is_some()))
    }

    /// Whether it is of hexagons, or has links.
    #[inline]
    pub(super) fn is_shaped(&self) -> bool {
        self.axial.is_some() || self.link_ends.is_some()
    }

    #[inline]
    pub(super) fn rows(&self) -> &PaddedGrid {
        &self.open[0]
    }

    /// A cell of the map in the coordinates of the search.
    #[inline]
    pub(crate) fn own(&self, cell: Cell) -> Cell {
        self.axial.map_or(cell, |axial| axial.of(cell))
    }

    /// The inverse of [`own`](Self::own).
    #[inline]
    pub(super) fn on_map(&self, cell: Cell) -> Cell {
        self.axial.map_or(cell, |axial| axial.cell(cell))
    }

    /// Opens or closes a cell of the map. O(1).
    pub(crate) fn set(&mut self, cell: Cell, open: bool) {
        let used = 1 + usize::from(self.moves.has_diagonals()) + usize::from(self.axial.is_some());
        let places = in_lines(self.own(cell));
        self.open.iter_mut().zip(places).take(used).for_each(|(lines, cell)| lines.set(cell, open));
    }

    #[inline]
    pub(super) fn is_link_end(&self, cell: Cell) -> bool {
        self.link_ends.as_ref().is_some_and(|ends| ends[0].is_open(cell))
    }

    /// A path that comes to the end of a link may go on in any direction.
    #[inline]
    pub(super) fn successors_after(&self, arrival: usize, cell: Cell) -> u8 {
        let arrival = if self.is_link_end(cell) { START } else { arrival };
        self.successors.after(arrival, self.rows().around(self.rows().place(cell)))
    }

    /// The length between two cells on a map without walls. `SHAPED` is [`is_shaped`](Self::is_shaped).
    #[inline(always)]
    pub(super) fn between<const SHAPED: bool>(
        &self,
        metric: Metric<u64>,
        from: Cell,
        to: Cell,
    ) -> u64 {
        if SHAPED && self.axial.is_some() {
            metric.straight * u64::from(hexagons::steps(from, to))
        } else {
            metric.between(from, to)
        }
    }

    /// Where the canonical path between two cells turns.
    #[inline]
    pub(super) fn bend(&self, from: Cell, to: Cell) -> Cell {
        if self.axial.is_none() {
            return self.moves.bend(from, to);
        }
        let Canonical { sweep, swept, .. } = hexagons::canonical(from, to);
        direction::advance(from, sweep, swept)
    }

    /// For each direction of a run, the length of the longest wall-free run that ends at `cell`.
    /// On hexagons they are in the order of [`hexagons::RUNS`].
    pub(super) fn approaches(&self, cell: Cell) -> [u32; 4] {
        let clear = |kind: usize, forward| {
            let lines = &self.open[kind];
            lines.steps_to_wall(lines.place(in_lines(cell)[kind]), forward) as u32 - 1
        };
        match self.moves {
            _ if self.axial.is_some() => [clear(0, false), clear(1, true), clear(2, false), 0],
            Moves::Four => [clear(0, false), 0, clear(0, true), 0],
            _ => [clear(0, false), clear(1, false), clear(0, true), clear(1, true)],
        }
    }

    /// Whether the canonical path to `goal`, which turns at [`bend`](Self::bend), is clear and
    /// starts in one of the `directions`.
    #[inline(always)]
    pub(super) fn has_direct_path<const SHAPED: bool>(
        &self,
        from: Cell,
        directions: u8,
        goal: Cell,
        approaches: &[u32; 4],
    ) -> bool {
        let Canonical { sweep, swept, run, ran } = if SHAPED && self.axial.is_some() {
            hexagons::canonical(from, goal)
        } else {
            let (rows, cols) = (from.row.abs_diff(goal.row), from.col.abs_diff(goal.col));
            let (down, right) = (goal.row.cmp(&from.row) as i32, goal.col.cmp(&from.col) as i32);
            let (sweep, swept, ends_in_row, ran) = match self.moves {
                Moves::Four => (direction::of_step(down, 0), rows, true, cols),
                _ => (
                    direction::of_step(down, right),
                    rows.min(cols),
                    cols > rows,
                    rows.abs_diff(cols),
                ),
            };
            let run = if ends_in_row {
                2 * usize::from(right < 0)
            } else {
                1 + 2 * usize::from(down < 0)
            };
            Canonical { sweep, swept, run, ran }
        };
        ran <= approaches[run]
            && (swept == 0 || directions >> sweep & 1 == 1 && self.is_clear(from, sweep, swept))
    }

    /// Whether `steps` steps in one direction are all legal.
    #[inline]
    fn is_clear(&self, from: Cell, direction: usize, steps: u32) -> bool {
        let (open, (down, right)) = (self.rows(), STEPS[direction]);
        let offset = down as isize * open.stride() as isize + right as isize;
        let mut place = open.place(from);
        (0..steps).all(|_| {
            let legal = self.successors.legal(open.around(place));
            place = place.wrapping_add_signed(offset);
            legal >> direction & 1 == 1
        })
    }
}
