//! What one search knows: each cell's length so far, and the queue of cells to expand.

use std::collections::{BTreeMap, VecDeque};

use gridways_core::internal::{Budget, Halt, SizeExt};

use crate::huge_pages::ask_for_huge_pages;
use crate::model::direction::{self, START};
use crate::model::length::Length;
use crate::search::Terrain;
use crate::search::queue::Queue;
use crate::{Cell, Size};

#[derive(Default)]
pub(crate) struct Labels<L> {
    /// Each cell's length with every bit flipped, so that zeroed memory, which costs nothing until
    /// it is touched, is a map that was not reached.
    pub(super) flipped: Vec<L>,
    /// The direction of the step into each cell reached. Only fields keep these.
    pub(super) arrivals: Vec<u8>,
    /// The cells reached, unless the search `is_whole`.
    pub(super) reached: Vec<u32>,
    pub(super) reached_count: u64,
    /// Whether the table is for one search of the whole map, and will not be used again.
    is_whole: bool,
    pub(super) queue: Queue<(L, Cell)>,
    /// The nearest goals, and their length.
    pub(crate) finishes: Vec<Cell>,
    pub(super) best: Option<L>,
    /// The cell that seems nearest to a goal, of the first so many that were reached.
    pub(super) nearest: Option<(u32, usize)>,
    pub(super) expanded: u64,
    /// Whether it has stopped counting on luck. See [`Order`](super::order::Order).
    pub(super) is_careful: bool,
}

impl<L: Length> Labels<L> {
    /// For one search of the whole map.
    pub(super) fn whole(size: Size, budget: &Budget) -> Result<Self, Halt> {
        let mut labels = Self { is_whole: true, ..Self::default() };
        labels.reset(size, true, budget)?;
        ask_for_huge_pages(&mut labels.flipped);
        ask_for_huge_pages(&mut labels.arrivals);
        Ok(labels)
    }

    /// Forgets the last search, in the time that it took.
    pub(super) fn reset(
        &mut self,
        size: Size,
        arrivals: bool,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let bytes = size.cells() as u64 * (size_of::<L>() as u64 + u64::from(arrivals));
        budget.require(bytes, "searching every cell of this maze")?;
        for index in self.reached.drain(..) {
            self.flipped[index as usize] = L::default();
        }
        if self.flipped.len() != size.cells() {
            (self.flipped, self.arrivals) = (vec![L::default(); size.cells()], Vec::new());
        }
        if arrivals && self.arrivals.is_empty() {
            self.arrivals = vec![0; size.cells()];
        }
        self.finishes.clear();
        (self.best, self.nearest) = (None, None);
        (self.reached_count, self.expanded, self.is_careful) = (0, 0, false);
        Ok(())
    }

    /// The length of the best way known to a cell, if there is one.
    #[inline]
    pub(crate) fn of(&self, index: usize) -> Option<L> {
        let flipped = self.flipped[index];
        (flipped != L::default()).then(|| flipped.flipped())
    }

    pub(crate) fn bytes(&self) -> u64 {
        let tables = size_of_val(&self.flipped[..]) + self.arrivals.len();
        (tables + 8 * self.reached.len()) as u64 + self.queue.bytes()
    }

    /// Takes a way to a cell if it is the best so far.
    #[inline(always)]
    pub(super) fn relax(&mut self, index: usize, length: L, arrival: usize) -> bool {
        let known = &mut self.flipped[index];
        if !length.is_below(known.flipped()) {
            return false;
        }
        let is_new = *known == L::default();
        *known = length.flipped();
        if let Some(slot) = self.arrivals.get_mut(index) {
            *slot = arrival as u8;
        }
        self.reached_count += u64::from(is_new);
        if !self.is_whole {
            // Whether a cell is new cannot be predicted, so it is listed and taken back.
            self.reached.push(index as u32);
            self.reached.truncate(self.reached_count as usize);
        }
        true
    }

    /// The directions of the last steps of the cheapest known ways to `cell`.
    #[inline]
    pub(crate) fn arrivals_at(&self, cell: Cell, terrain: &Terrain) -> u8 {
        let (weights, index) = (terrain.weights::<L>(), terrain.size.index(cell));
        let length = self.flipped[index].flipped();
        direction::each(terrain.legal(cell)).fold(0, |set, back| {
            let from = terrain.size.index(direction::advance(cell, back, 1));
            let leads_here = |before| weights.extend(before, from, back, index) <= length;
            set | u8::from(self.of(from).is_some_and(leads_here)) << direction::opposite(back)
        })
    }

    /// The route from the start to `cell`. It keeps straight on wherever that is as cheap.
    pub(super) fn walk_back(&self, mut cell: Cell, terrain: &Terrain, route: &mut Vec<Cell>) {
        route.clear();
        if terrain.range.has_free_cells {
            return self.search_back(cell, terrain, route);
        }
        route.push(cell);
        let mut heading = 0;
        while let arrivals @ 1.. = self.arrivals_at(cell, terrain) {
            if arrivals >> heading & 1 == 0 {
                heading = arrivals.trailing_zeros() as usize;
                route.push(cell);
            }
            cell = direction::advance(cell, direction::opposite(heading), 1);
        }
        route.push(cell);
        route.reverse();
    }

    /// Where steps may be free, cheapest steps can form cycles, so the way back needs a search.
    fn search_back(&self, end: Cell, terrain: &Terrain, route: &mut Vec<Cell>) {
        let start = terrain.size.cell(self.reached[0] as usize);
        let (mut onward, mut waiting) = (BTreeMap::from([(end, end)]), VecDeque::from([end]));
        while let Some(cell) = waiting.pop_front().filter(|&cell| cell != start) {
            for way in direction::each(self.arrivals_at(cell, terrain)) {
                let before = direction::advance(cell, direction::opposite(way), 1);
                onward.entry(before).or_insert_with(|| {
                    waiting.push_back(before);
                    cell
                });
            }
        }
        route.extend(std::iter::successors(Some(start), |cell| {
            (*cell != end).then(|| onward[cell])
        }));
    }

    /// Makes `cell` a start, unless it is known to be nearer than this.
    pub(super) fn start_at(&mut self, cell: Cell, length: L, size: Size, bucket: u64) {
        if self.relax(size.index(cell), length, START) {
            self.queue.push(bucket, (length, cell));
        }
    }
}
