//! What a maze keeps to speed up its searches. `on_demand` decides when each part is built, and
//! `edits` what becomes of it when the maze changes.

mod any_angle;
mod edits;
mod on_demand;

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use gridways_core::internal::BuildLock;
use gridways_core::internal::parallel::lock;

use self::edits::History;
pub(crate) use self::edits::{Edit, Revision};
use crate::index::Index;
use crate::index::cch::TerrainIndex;
use crate::regions::RegionMap;
use crate::search::any_angle::VisibilityGraph;
use crate::search::dead_ends::DeadEnds;
use crate::search::dispatch::Scratch;
use crate::search::jps::{JumpGraph, JumpMap};
use crate::search::landmarks::Landmarks;
use crate::search::{CostRange, PaddedGrid};
use crate::{Costs, Maze};

#[derive(Default)]
pub(crate) struct Prepared {
    /// The same maze for another body, which may hold a third, and so on.
    pub(crate) next_body: OnceLock<Box<Maze>>,
    open: OnceLock<PaddedGrid>,
    /// The same with rows for columns.
    columns: OnceLock<PaddedGrid>,
    jump_map: OnceLock<JumpMap>,
    cost_range: OnceLock<CostRange>,
    /// `None` if they proved too large, or of no use.
    landmarks: OnceLock<Option<Landmarks>>,
    /// The cells that searches have expanded without landmarks.
    expanded: AtomicU64,
    whole: Box<Whole>,
    priced: Box<Priced>,
    history: History,
    /// Held by the thread that is building a large part.
    building: BuildLock,
    /// Memory that searches have used and no thread is using.
    /// Boxed, since every query moves one in and out.
    spare: Mutex<Vec<Box<Scratch>>>,
}

/// The parts that opening or closing a cell spoils. `None` is a part that proved too large.
#[derive(Default)]
struct Whole {
    graph: OnceLock<Option<JumpGraph>>,
    dead_ends: OnceLock<Option<DeadEnds>>,
    index: OnceLock<Index>,
    visibility: OnceLock<Option<VisibilityGraph>>,
    /// The corners that any-angle searches have expanded without that graph, and how many there are.
    corners_expanded: AtomicU64,
    corners: OnceLock<u64>,
    regions: OnceLock<RegionMap>,
    /// Whether a search has failed, which costs more than the regions that would have spared it.
    wants_regions: AtomicBool,
    /// The floods that `reach` has made for want of regions.
    floods: AtomicU64,
    /// The labels that searches have made without a graph, and how many would pay for one.
    work: AtomicU64,
    price: OnceLock<u64>,
}

/// The parts that any edit spoils.
#[derive(Default)]
struct Priced {
    index: OnceLock<Option<TerrainIndex>>,
    /// Floats rounded to exact decimals, for the questions that need ties.
    rounded: OnceLock<Option<(Costs, CostRange)>>,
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
    #[inline]
    pub(crate) fn landmarks(&self) -> Option<&Landmarks> {
        self.landmarks.get()?.as_ref()
    }

    #[inline]
    pub(crate) fn dead_ends(&self) -> Option<&DeadEnds> {
        self.whole.dead_ends.get()?.as_ref()
    }

    #[inline]
    pub(crate) fn has_regions(&self) -> bool {
        self.whole.regions.get().is_some()
    }

    #[inline]
    pub(crate) fn graph(&self) -> Option<&JumpGraph> {
        self.whole.graph.get()?.as_ref()
    }

    #[inline]
    pub(crate) fn visibility(&self) -> Option<&VisibilityGraph> {
        self.whole.visibility.get()?.as_ref()
    }

    pub(crate) fn want_regions(&self) {
        self.whole.wants_regions.store(true, Ordering::Relaxed);
    }

    /// Labelling costs a few floods, so after so many the regions are wanted.
    pub(crate) fn count_flood(&self) {
        if self.whole.floods.fetch_add(1, Ordering::Relaxed) == 3 {
            self.want_regions();
        }
    }

    /// Frees the spare memory that so many threads will not use.
    pub(crate) fn keep_scratch_for(&self, threads: usize) {
        lock(&self.spare).truncate(threads);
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
