//! The state that elimination and pruning share: the terrain, its weights and a progress counter.

use std::sync::atomic::{AtomicU64, Ordering};

use gridways_core::internal::Budget;
use gridways_core::{Cell, Stop};

use super::hierarchy::Hierarchy;
use super::matrix::Weight;
use crate::graph::Terrain;

pub(super) struct Builder<'a, W> {
    pub(super) terrain: &'a Terrain<'a>,
    pub(super) weight: &'a (dyn Fn(Cell, Cell) -> W + Sync),
    pub(super) budget: &'a Budget<'a>,
    /// The peak memory of the fronts.
    pub(super) bytes: u64,
    /// Progress. Each open cell is counted once in each of the two passes.
    pub(super) done: AtomicU64,
    pub(super) total: u64,
}

impl<W: Weight> Builder<'_, W> {
    pub(super) fn count_done(&self, cells: usize) -> Result<(), Stop> {
        let before = self.done.fetch_add(cells as u64, Ordering::Relaxed);
        if before / 256 == (before + cells as u64) / 256 { Ok(()) } else { self.report() }
    }

    pub(super) fn report(&self) -> Result<(), Stop> {
        self.budget.report("adding shortcuts", self.done.load(Ordering::Relaxed), Some(self.total))
    }

    /// An estimate of the memory in use during pruning, when `hierarchy` grows as the fronts are
    /// freed.
    pub(super) fn bytes_beside(&self, hierarchy: &Hierarchy<W>) -> u64 {
        self.bytes.max(self.bytes / 2 + hierarchy.bytes() as u64)
    }
}
