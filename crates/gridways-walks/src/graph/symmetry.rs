//! The reflections and rotations of a board that map the walks from its start onto themselves.

use gridways_core::internal::{Budget, Checkpoint, SizeExt};

use super::arena::Arena;
use crate::model::leap::Leap;
use crate::{Cell, Point, Size, Stop};

#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    transpose: bool,
    flip_rows: bool,
    flip_cols: bool,
}

impl Symmetry {
    /// The symmetries, other than the identity, that preserve the obstacles, the moves and the
    /// start. O(cells).
    pub(crate) fn all_of(arena: &Arena, budget: &Budget) -> Result<Vec<Self>, Stop> {
        let size = arena.size();
        let is_square = size.rows == size.cols && arena.wrapping.rows == arena.wrapping.cols;
        let candidates = (1..8).map(|bits| Self {
            transpose: bits & 4 != 0,
            flip_rows: bits & 2 != 0,
            flip_cols: bits & 1 != 0,
        });
        let mut kept: Vec<Self> = candidates
            .filter(|_| arena.thin_walls.is_none())
            .filter(|symmetry| !symmetry.transpose || is_square)
            .filter(|symmetry| arena.from.is_none_or(|from| symmetry.cell(from, size) == from))
            .filter(|symmetry| {
                arena.leaps.iter().all(|at| arena.leaps.contains(&symmetry.leap(at)))
            })
            .collect();
        let mut checkpoint = Checkpoint::new(budget, "finding symmetries", None);
        for obstacle in size.iter().filter(|&cell| !arena.grid.is_open(cell)) {
            kept.retain(|symmetry| !arena.grid.is_open(symmetry.cell(obstacle, size)));
            if kept.is_empty() {
                break;
            }
            checkpoint.spend(8, 0)?;
        }
        Ok(kept)
    }

    pub(crate) fn cell(self, Cell { row, col }: Cell, size: Size) -> Cell {
        let (row, col) = if self.transpose { (col, row) } else { (row, col) };
        Cell::new(
            if self.flip_rows { size.rows - 1 - row } else { row },
            if self.flip_cols { size.cols - 1 - col } else { col },
        )
    }

    fn leap(self, leap: &Leap) -> Leap {
        let image = |Point { row, col }: Point| {
            let (row, col) = if self.transpose { (col, row) } else { (row, col) };
            Point::new(
                if self.flip_rows { -row } else { row },
                if self.flip_cols { -col } else { col },
            )
        };
        let legs = leap.legs.iter().copied().map(image).collect();
        Leap { offset: image(leap.offset), legs, rides: leap.rides }
    }
}
