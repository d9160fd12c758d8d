//! Every shortest path at once: the cells that they visit, and the steps between those.

use std::collections::BinaryHeap;

use gridways_core::internal::{Budget, SizeExt};

use super::astar::Labels;
use super::{CHECK_INTERVAL, Terrain};
use crate::model::direction;
use crate::model::length::Length;
use crate::{Cell, Size, Stop};

/// The cells are numbered by falling distance from the start: the nearest goals first, and the
/// start last.
#[derive(Default)]
pub(crate) struct PathDag {
    cells: Vec<Cell>,
    /// For each, the directions of the shortest paths' steps into it.
    arrivals: Vec<u8>,
    /// The number of each of those cells, in reading order; elsewhere, anything.
    numbers: Vec<u32>,
    /// The cells still to be numbered, by their lengths.
    waiting: BinaryHeap<(u128, Cell)>,
    goals: usize,
    width: u32,
    /// The memory of the search and of all this.
    bytes: u64,
}

impl PathDag {
    /// Walks back from the goals of a search that followed every tie.
    pub(super) fn gather<L: Length + Into<u128>>(
        &mut self,
        terrain: &Terrain,
        labels: &Labels<L>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let size = terrain.size;
        self.bytes = labels.bytes() + 4 * size.cells() as u64;
        budget.fits(self.bytes)?;
        if self.numbers.len() != size.cells() {
            self.numbers = vec![0; size.cells()];
        }
        self.cells.clear();
        self.arrivals.clear();
        (self.goals, self.width) = (labels.finishes.len(), size.cols);
        let entry = |cell| (labels.of(size.index(cell)).unwrap_or_default().into(), cell);
        self.waiting.clear();
        self.waiting.extend(labels.finishes.iter().copied().map(entry));
        while let Some((_, cell)) = self.waiting.pop() {
            // The copies of a cell leave the heap together.
            if self.cells.last() == Some(&cell) {
                continue;
            }
            let arrivals = labels.arrivals_at(cell, terrain);
            self.waiting.extend(
                direction::each(arrivals)
                    .map(|way| entry(direction::advance(cell, direction::opposite(way), 1))),
            );
            self.numbers[size.index(cell)] = self.cells.len() as u32;
            self.cells.push(cell);
            self.arrivals.push(arrivals);
            if (self.len() as u64).is_multiple_of(CHECK_INTERVAL) {
                budget.fits(self.bytes())?;
                budget.report("gathering the shortest paths", self.len() as u64, None)?;
            }
        }
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    /// The numbers of the nearest goals.
    pub(crate) fn goals(&self) -> std::ops::Range<usize> {
        0..self.goals
    }

    pub(crate) fn cell(&self, number: usize) -> Cell {
        self.cells[number]
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes + 18 * self.len() as u64
    }

    /// The steps into a cell: the direction of each, and the number of the cell that it leaves.
    #[inline]
    pub(crate) fn steps_into(&self, number: usize) -> impl Iterator<Item = (usize, usize)> {
        let (cell, size) = (self.cells[number], Size::new(0, self.width));
        direction::each(self.arrivals[number]).map(move |way| {
            (
                way,
                self.numbers[size.index(direction::advance(cell, direction::opposite(way), 1))]
                    as usize,
            )
        })
    }
}
