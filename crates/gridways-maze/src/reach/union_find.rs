//! Union-find, cell by cell.

use super::CHECK_EVERY;
use crate::{Cell, Grid, Moves, Size};
use gridways_core::internal::{Budget, GridExt, Halt, SizeExt};

/// The neighbours that come earlier in reading order, as rows down and columns right.
const EARLIER: [(i32, i32); 4] = [(0, -1), (-1, 0), (-1, -1), (-1, 1)];

/// The cells of a grid, in sets of those that are connected.
pub(super) struct Sets {
    size: Size,
    parents: Vec<u32>,
}

impl Sets {
    pub(super) fn new(
        grid: &Grid,
        moves: Moves,
        budget: &Budget,
        mut visit: impl FnMut(Cell),
    ) -> Result<Self, Halt> {
        let size = grid.size();
        budget.require(4 * size.cells() as u64 + Grid::bytes_for(size), "union-find")?;
        let mut sets = Self { size, parents: Vec::with_capacity(size.cells()) };
        for (index, cell) in size.iter().enumerate() {
            if index % CHECK_EVERY == 0 {
                budget.report("joining cells", index as u64, Some(size.cells() as u64))?;
            }
            sets.parents.push(index as u32);
            if grid.is_open(cell) {
                visit(cell);
                for other in
                    EARLIER.iter().filter_map(|&(down, right)| moves.step(grid, cell, down, right))
                {
                    let (first, second) = (sets.root(cell), sets.root(other));
                    sets.parents[first.max(second)] = first.min(second) as u32;
                }
            }
        }
        Ok(sets)
    }

    pub(super) fn are_joined(&mut self, first: Cell, second: Cell) -> bool {
        self.root(first) == self.root(second)
    }

    /// Halves the path on the way up.
    fn root(&mut self, cell: Cell) -> usize {
        let mut index = self.size.index(cell);
        while self.parents[index] as usize != index {
            self.parents[index] = self.parents[self.parents[index] as usize];
            index = self.parents[index] as usize;
        }
        index
    }
}
