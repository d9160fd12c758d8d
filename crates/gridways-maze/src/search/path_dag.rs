//! The subgraph of all shortest paths: the nodes that they visit, and the steps between those
//! nodes.

use gridways_core::Cell;
use gridways_core::internal::{Halt, SizeExt};

use super::CHECK_INTERVAL;
use super::astar::Search;
use crate::graph::{Graph, Step};

/// The nodes are numbered from 0, the nearest goals first. A path ends at the first goal it reaches.
#[derive(Default)]
pub(crate) struct PathDag {
    /// The cell of each node. While the paths are being gathered, the node itself.
    cells: Vec<Cell>,
    /// The steps into node `i` are `firsts[i]..firsts[i + 1]` of `sources`.
    firsts: Vec<usize>,
    sources: Vec<u32>,
    /// For each cell, the steps out of it to cells that are not yet in `order`.
    unsorted: Vec<u32>,
    /// A reverse topological order: each node comes before its predecessors. Nodes that are on a
    /// cycle, or lead to one, are left out.
    order: Vec<u32>,
    /// The number of each node, indexed in reading order. Entries for nodes on no shortest path are
    /// stale.
    numbers: Vec<u32>,
    goals: usize,
    /// Whether each node is a start.
    is_start: Vec<bool>,
    /// The memory of the search and of `numbers`.
    bytes: u64,
}

impl PathDag {
    /// Runs `search` from the `starts`, and walks back from the nearest goals. False if there are none.
    /// The graph's lengths must be exact.
    pub(crate) fn gather(
        &mut self,
        mut search: Search<impl Graph>,
        starts: &[Cell],
    ) -> Result<bool, Halt> {
        let (graph, budget, size) = (search.graph, search.budget, search.graph.size());
        let goals = search.find_all(starts)?;
        if goals.is_empty() {
            return Ok(false);
        }
        if self.numbers.len() != size.cells() {
            self.numbers = vec![0; size.cells()];
        }
        self.cells.clear();
        self.sources.clear();
        self.unsorted.clear();
        self.firsts.clear();
        self.firsts.push(0);
        for &goal in goals.iter().rev() {
            self.number(goal, size.index(goal));
        }
        (self.goals, self.bytes) = (self.len(), search.bytes() + 4 * size.cells() as u64);
        budget.fits(self.bytes)?;
        while let Some(&cell) = self.cells.get(self.firsts.len() - 1) {
            for Step { node: before, .. } in search.last_steps(cell) {
                let source = self.number(before, size.index(before));
                if source >= self.goals {
                    self.sources.push(source as u32);
                    self.unsorted[source] += 1;
                }
            }
            self.firsts.push(self.sources.len());
            if (self.firsts.len() as u64).is_multiple_of(CHECK_INTERVAL) {
                budget.fits(self.bytes())?;
                budget.report("gathering the shortest paths", self.len() as u64, None)?;
            }
        }
        self.is_start.clear();
        self.is_start.resize(self.len(), false);
        for node in starts.iter().flat_map(|&start| graph.starts(start)) {
            let number = self.numbers[size.index(node)] as usize;
            if self.cells.get(number) == Some(&node) {
                self.is_start[number] = true;
            }
        }
        self.cells.iter_mut().for_each(|node| *node = graph.cell(*node));
        self.sort();
        Ok(true)
    }

    #[inline]
    fn number(&mut self, cell: Cell, index: usize) -> usize {
        if self.cells.get(self.numbers[index] as usize) != Some(&cell) {
            self.numbers[index] = self.cells.len() as u32;
            self.cells.push(cell);
            self.unsorted.push(0);
        }
        self.numbers[index] as usize
    }

    /// A topological sort (Kahn, 1962).
    fn sort(&mut self) {
        self.order.clear();
        self.order.extend(0..self.goals as u32);
        let mut done = 0;
        while let Some(&number) = self.order.get(done) {
            let steps = self.firsts[number as usize]..self.firsts[number as usize + 1];
            for &source in &self.sources[steps] {
                self.unsorted[source as usize] -= 1;
                if self.unsorted[source as usize] == 0 {
                    self.order.push(source);
                }
            }
            done += 1;
        }
    }

    /// Whether free steps form a cycle on a shortest path.
    pub(crate) fn has_cycle(&self) -> bool {
        self.order.len() < self.len()
    }

    /// Every node. Unless there is a cycle, each comes after all that lead to it.
    pub(crate) fn in_order(&self) -> impl DoubleEndedIterator<Item = usize> {
        let left_out = if self.has_cycle() { 0..self.len() } else { 0..0 };
        let left_out = left_out.filter(|&number| self.unsorted[number] > 0);
        let all = self.order.iter().map(|&number| number as usize).chain(left_out);
        all.rev()
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn is_start(&self, number: usize) -> bool {
        self.is_start[number]
    }

    /// The numbers of the nearest goals.
    pub(crate) fn goals(&self) -> std::ops::Range<usize> {
        0..self.goals
    }

    pub(crate) fn cell(&self, number: usize) -> Cell {
        self.cells[number]
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes + (32 * self.len() + 8 * self.sources.len()) as u64
    }

    /// The numbers of the nodes from which a step leads to this one.
    #[inline]
    pub(crate) fn before(&self, number: usize) -> impl Iterator<Item = usize> {
        self.sources[self.firsts[number]..self.firsts[number + 1]]
            .iter()
            .map(|&source| source as usize)
    }
}
