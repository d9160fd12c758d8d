//! The length of every step within a tile and its rim, in a table for each direction.

use std::ops::{Deref, DerefMut, Range};

use gridways_core::internal::GridExt;
use gridways_core::{Cell, Size};

use crate::model::direction::{self, LINK, OFFSETS};
use crate::model::{CutCorners, Frame, Map, Moves, Slope, StepCost};

/// The rim is as wide as a knight's step is long.
pub(super) const RIM: usize = 2;

/// The cells of a tile with its rim.
pub(super) const HEIGHT: usize = 36;
pub(super) const WIDTH: usize = 64;

/// A table has room around those cells, so that a step back from any of them stays inside it.
const STRIDE: usize = WIDTH + 4;
const TABLE: usize = (HEIGHT + 2 * RIM) * STRIDE + 8;

#[inline(always)]
pub(super) const fn place(row: usize, col: usize) -> usize {
    (row + RIM) * STRIDE + 4 + col
}

/// A number for each cell, at its [`place`].
pub(super) struct Table(Box<[f64; TABLE]>);

impl Default for Table {
    fn default() -> Self {
        Self(Box::new([f64::INFINITY; TABLE]))
    }
}

impl Deref for Table {
    type Target = [f64; TABLE];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Table {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl Table {
    /// For each cell of a `row`, the value of the cell that is so many rows up and columns left of it.
    #[inline(always)]
    pub(super) fn behind(&self, row: usize, (up, left): (i32, i32)) -> &[f64; WIDTH] {
        let first =
            place(row, 0).wrapping_add_signed(-(up as isize * STRIDE as isize + left as isize));
        self[first..].first_chunk().expect("the table has room around the tile")
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut [f64; WIDTH] {
        self[place(row, 0)..].first_chunk_mut().expect("the row is in the table")
    }
}

/// Where a tile with its rim lies on the map.
pub(super) struct Area {
    size: Size,
    /// The map's row and column of the tile's first own cell.
    corner: [usize; 2],
    /// Those of its rows and columns that are on the map.
    pub(super) rows: Range<usize>,
    pub(super) cols: Range<usize>,
}

impl Area {
    pub(super) fn new(size: Size, top: usize, left: usize) -> Self {
        let within = |first: usize, count: u32, side: usize| {
            RIM.saturating_sub(first)..side.min(count as usize - first + RIM)
        };
        Self {
            size,
            corner: [top, left],
            rows: within(top, size.rows, HEIGHT),
            cols: within(left, size.cols, WIDTH),
        }
    }

    #[inline(always)]
    fn cell(&self, row: usize, col: usize) -> Cell {
        Cell::new((self.corner[0] + row - RIM) as u32, (self.corner[1] + col - RIM) as u32)
    }

    #[inline(always)]
    pub(super) fn index(&self, row: usize, col: usize) -> usize {
        (self.corner[0] + row - RIM) * self.size.cols as usize + self.corner[1] + col - RIM
    }
}

#[derive(Default)]
pub(super) struct Weights {
    /// For each direction, the length of the step that way into each cell. It is infinite if the
    /// step is illegal or comes from beyond the rim.
    pub(super) steps: [Table; LINK],
    /// The directions that the map has.
    pub(super) directions: u32,
    /// Each cell's cost, and 0 for an open cell or infinity for a wall.
    costs: Table,
    walls: Table,
    heights: Table,
}

impl Weights {
    #[inline(always)]
    pub(super) fn load(&mut self, map: &Map, area: &Area, is_reversed: bool) {
        let (lattice, rules) = (map.lattice(), map.rules());
        self.directions = lattice.steps(Cell::new(0, 0)) | lattice.steps(Cell::new(1, 1));
        let has_walls = self.load_cells(map, area);
        for dir in direction::each_of(self.directions) {
            self.weigh(map, dir, is_reversed);
            if has_walls {
                self.close(map, dir);
            }
            if rules.hex.is_some() || rules.has_barriers() {
                self.apply_rules(map, area, dir, is_reversed);
            }
        }
    }

    /// True if the area has a wall, or reaches past the edge of the map.
    #[inline(always)]
    fn load_cells(&mut self, map: &Map, area: &Area) -> bool {
        let (first, count) = (area.cols.start, area.cols.len());
        let mut has_walls = area.rows.len() < HEIGHT || count < WIDTH;
        for row in 0..HEIGHT {
            let mut open = 0;
            if area.rows.contains(&row) {
                let (Cell { row: on_map, col }, index) =
                    (area.cell(row, first), area.index(row, first));
                let word = |at: u32| {
                    u128::from(map.grid.row(on_map).get(at as usize).copied().unwrap_or(0))
                };
                open =
                    (((word(col / 64) | word(col / 64 + 1) << 64) >> (col % 64)) as u64) << first;
                let costs = &mut self.costs.row_mut(row)[first..][..count];
                match &map.costs {
                    Some(own) => own.copy_amounts(index, costs),
                    None => costs.fill(1.0),
                }
                if let Some(heights) = &map.rules().heights {
                    self.heights.row_mut(row)[first..][..count]
                        .copy_from_slice(&heights.values[index..][..count]);
                }
            }
            has_walls |= open != u64::MAX;
            for (col, wall) in self.walls.row_mut(row).iter_mut().enumerate() {
                *wall = if open & 1 << col != 0 { 0.0 } else { f64::INFINITY };
            }
        }
        has_walls
    }

    /// The steps in one direction, as if there were no walls.
    #[inline(always)]
    fn weigh(&mut self, map: &Map, dir: usize, is_reversed: bool) {
        let (Self { steps, costs, heights, .. }, offset) = (self, OFFSETS[dir]);
        let length = match map.square_pricing().diagonal {
            Some(_) if direction::is_diagonal(dir) => map.square_pricing().diagonal_length(),
            _ => map.lattice().step_length(dir),
        };
        let is_mean = map.pricing.step_cost == StepCost::Mean;
        let crosses = is_mean && direction::is_knight(dir);
        let slope = map
            .rules()
            .slope
            .and_then(|slope| Some((slope, Frame::cell_metres(map.frame, "").ok()?)));
        let factor = if slope.is_some() { 1.0 / map.units_in_one() } else { length }
            * if crosses { 0.5 } else { 1.0 };
        for row in 0..HEIGHT {
            let (weights, left, entered) =
                (steps[dir].row_mut(row), costs.behind(row, offset), costs.behind(row, (0, 0)));
            if crosses {
                let [one, other] = direction::passed(dir).map(|by| costs.behind(row, by));
                (0..WIDTH).for_each(|col| {
                    weights[col] = (left[col] + entered[col] + one[col] + other[col]) * factor
                });
            } else if is_mean {
                (0..WIDTH).for_each(|col| weights[col] = (left[col] + entered[col]) * factor);
            } else {
                let paid = if is_reversed { left } else { entered };
                (0..WIDTH).for_each(|col| weights[col] = paid[col] * factor);
            }
            let Some((slope, width)) = slope else { continue };
            let (before, after) = (heights.behind(row, offset), heights.behind(row, (0, 0)));
            let (from, to) = if is_reversed { (after, before) } else { (before, after) };
            if map.costs.is_none() {
                weights.fill(slope.without_friction());
            }
            let mut time = |slope: Slope| {
                (0..WIDTH).for_each(|col| {
                    weights[col] = slope.seconds(to[col] - from[col], length * width, weights[col])
                })
            };
            // Two calls, so that each is compiled for its own rule.
            if slope == Slope::Naismith { time(Slope::Naismith) } else { time(slope) }
        }
    }

    /// Makes the steps that walls block infinitely long.
    #[inline(always)]
    fn close(&mut self, map: &Map, dir: usize) {
        let (Self { steps, walls, .. }, corners) = (self, map.square_moves());
        let is_free = !direction::is_diagonal(dir)
            || !direction::is_knight(dir) && corners == Moves::Eight(CutCorners::Always);
        let needs_both = direction::is_knight(dir) || corners == Moves::Eight(CutCorners::Never);
        for row in 0..HEIGHT {
            let (weights, left, entered) = (
                steps[dir].row_mut(row),
                walls.behind(row, OFFSETS[dir]),
                walls.behind(row, (0, 0)),
            );
            let [one, other] = if is_free {
                [entered; 2]
            } else {
                direction::passed(dir).map(|by| walls.behind(row, by))
            };
            for col in 0..WIDTH {
                let passed =
                    if needs_both || one[col] == other[col] { one[col] + other[col] } else { 0.0 };
                weights[col] = if left[col] + entered[col] + passed == 0.0 {
                    weights[col]
                } else {
                    f64::INFINITY
                };
            }
        }
    }

    /// Does the same for the steps that hexagons do not have, and for those that meet a barrier.
    fn apply_rules(&mut self, map: &Map, area: &Area, dir: usize, is_reversed: bool) {
        let (lattice, rules, back) = (map.lattice(), map.rules(), direction::opposite(dir));
        for (row, col) in
            area.rows.clone().flat_map(|row| area.cols.clone().map(move |col| (row, col)))
        {
            let to = area.cell(row, col);
            let is_legal = lattice.neighbour(to, back).is_some_and(|from| {
                let barrier = if is_reversed {
                    rules.barrier(area.size, to, from, back)
                } else {
                    rules.barrier(area.size, from, to, dir)
                };
                lattice.steps(from) >> dir & 1 == 1 && barrier.is_none()
            });
            if !is_legal {
                self.steps[dir][place(row, col)] = f64::INFINITY;
            }
        }
    }
}
