//! What a maze keeps to speed up its searches, and how that follows an edit. `on_demand` decides
//! when each part is built.

mod on_demand;

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use gridways_core::internal::parallel::lock;

use crate::Cell;
use crate::index::Index;
use crate::regions::RegionMap;
use crate::search::dispatch::Scratch;
use crate::search::jps::{JumpGraph, JumpMap};
use crate::search::{CostRange, PaddedGrid};

#[derive(Default)]
pub(crate) struct Prepared {
    open: OnceLock<PaddedGrid>,
    jump_map: OnceLock<JumpMap>,
    cost_range: OnceLock<CostRange>,
    whole: Box<Whole>,
    /// Held by the thread that is building a part of `whole`.
    building: Mutex<()>,
    /// Memory that searches have used and no thread is using.
    #[expect(clippy::vec_box, reason = "every query moves one in and out")]
    spare: Mutex<Vec<Box<Scratch>>>,
}

/// The parts that any edit spoils. `None` is a part that proved too large.
#[derive(Default)]
struct Whole {
    graph: OnceLock<Option<JumpGraph>>,
    index: OnceLock<Index>,
    regions: OnceLock<Option<RegionMap>>,
    /// Whether a search has failed, which costs more than the regions that would have spared it.
    wants_regions: AtomicBool,
    /// The labels that searches have made without a graph, and how many would pay for one.
    work: AtomicU64,
    price: OnceLock<u64>,
}

impl Clone for Prepared {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Prepared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prepared").finish_non_exhaustive()
    }
}

impl Prepared {
    /// `cell` is on the grid.
    pub(crate) fn follow_edit(&mut self, cell: Cell, open: bool) {
        if let Some(padded) = self.open.get_mut() {
            padded.set(cell, open);
        }
        if let Some(map) = self.jump_map.get_mut() {
            map.set(cell, open);
        }
        *self.whole = Whole::default();
    }

    /// Takes a cost's old and new units, or `None` if every cost has changed.
    pub(crate) fn follow_cost(&mut self, change: Option<(u64, u64)>) {
        let follows =
            |range: &mut CostRange| change.is_some_and(|(old, new)| range.follow(old, new));
        if !self.cost_range.get_mut().is_some_and(follows) {
            self.cost_range.take();
        }
    }

    #[inline]
    pub(crate) fn graph(&self) -> Option<&JumpGraph> {
        self.whole.graph.get()?.as_ref()
    }

    pub(crate) fn want_regions(&self) {
        self.whole.wants_regions.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn borrow_scratch(&self) -> Box<Scratch> {
        lock(&self.spare).pop().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn return_scratch(&self, scratch: Box<Scratch>) {
        lock(&self.spare).push(scratch);
    }
}
