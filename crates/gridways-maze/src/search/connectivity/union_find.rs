//! Union-find with path halving (Tarjan and van Leeuwen, 1984), cell by cell.

use gridways_core::internal::{Budget, GridExt, Halt, SizeExt};
use gridways_core::{Cell, Grid, Size};

use crate::model::Map;
use crate::model::direction::{NORTH, NORTH_EAST, NORTH_WEST, WEST};
use crate::search::CHECK_INTERVAL;

/// The neighbours that come earlier in reading order.
const EARLIER: [usize; 4] = [WEST, NORTH, NORTH_WEST, NORTH_EAST];

/// The cells of a grid, in sets of those that are connected.
pub(crate) struct Sets {
    size: Size,
    parents: Vec<u32>,
}

impl Sets {
    /// Every move of `map` can be made both ways.
    pub(crate) fn new(
        map: &Map,
        budget: &Budget,
        mut visit: impl FnMut(Cell),
    ) -> Result<Self, Halt> {
        let (grid, size) = (&map.grid, map.grid.size());
        budget.require(4 * size.cells() as u64 + Grid::bytes_for(size), "union-find")?;
        let mut sets = Self { size, parents: Vec::with_capacity(size.cells()) };
        for (index, cell) in size.iter().enumerate() {
            if index % CHECK_INTERVAL as usize == 0 {
                budget.report("joining cells", index as u64, Some(size.cells() as u64))?;
            }
            sets.parents.push(index as u32);
            if grid.is_open(cell) {
                visit(cell);
                let mut join = |other| {
                    let (first, second) = (sets.root(cell), sets.root(other));
                    sets.parents[first.max(second)] = first.min(second) as u32;
                };
                match map.is_flat() {
                    true => EARLIER
                        .iter()
                        .filter_map(|&dir| map.moves.step(grid, cell, dir))
                        .for_each(join),
                    false => map.successors(cell).filter(|&other| other < cell).for_each(&mut join),
                }
            }
        }
        Ok(sets)
    }

    pub(crate) fn are_joined(&mut self, first: Cell, second: Cell) -> bool {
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

/// The steps that join two sets when these `cells` of the map are visited in order. Each leads from a
/// cell to a neighbour that comes earlier in reading order.
pub(crate) fn joins(map: &Map, cells: &[Cell]) -> Vec<[Cell; 2]> {
    let mut sets = Sets { size: map.size(), parents: (0..map.size().cells() as u32).collect() };
    let mut joins = Vec::new();
    for &cell in cells {
        // With thin walls, the gap above or left of a cell maps to the neighbour behind it.
        let neighbours = map.successors(map.to_grid(cell)).map(|place| map.to_map(place));
        for other in neighbours.filter(|&other| other < cell) {
            let (own, theirs) = (sets.root(cell), sets.root(other));
            sets.parents[own.max(theirs)] = own.min(theirs) as u32;
            joins.extend((own != theirs).then_some([cell, other]));
        }
    }
    joins
}
