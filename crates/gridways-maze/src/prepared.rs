//! What a maze works out about itself for its searches, and when.
//!
//! Preparing pays only if more questions follow, which nobody knows in advance. So a maze waits
//! until its searches have cost about what preparing would: it then never spends much more than
//! twice what foresight would have.

use crate::internal::{CostsExt, MazeExt};
use gridways_core::internal::{ErrorExt, LimitsExt};
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::Maze;
use super::index::Index;
use super::regions::RegionMap;
use super::search::{CostRange, JumpGraph, JumpMap, Plane};
use super::searcher::Scratch;
use crate::{Cell, Error, Limits, Outcome, Stop};
use gridways_core::internal::parallel::lock;
use gridways_core::internal::{Budget, Halt, conclude};

#[derive(Default)]
pub(super) struct Prepared {
    open: OnceLock<Plane>,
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
    pub(super) fn follow_edit(&mut self, cell: Cell, open: bool) {
        if let Some(plane) = self.open.get_mut() {
            plane.set(cell, open);
        }
        if let Some(map) = self.jump_map.get_mut() {
            map.set(cell, open);
        }
        *self.whole = Whole::default();
    }

    /// Takes a cost's old and new units, or `None` if every cost has changed.
    pub(super) fn follow_cost(&mut self, change: Option<(u64, u64)>) {
        let follows =
            |range: &mut CostRange| change.is_some_and(|(old, new)| range.follow(old, new));
        if !self.cost_range.get_mut().is_some_and(follows) {
            self.cost_range.take();
        }
    }

    #[inline]
    pub(super) fn graph(&self) -> Option<&JumpGraph> {
        self.whole.graph.get()?.as_ref()
    }

    pub(super) fn want_regions(&self) {
        self.whole.wants_regions.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub(super) fn borrow_scratch(&self) -> Box<Scratch> {
        lock(&self.spare).pop().unwrap_or_default()
    }

    #[inline]
    pub(super) fn return_scratch(&self, scratch: Box<Scratch>) {
        lock(&self.spare).push(scratch);
    }
}

impl Maze {
    /// Prepares for many questions now, so that none of them pays for it. O(cells):
    /// milliseconds for a 512x512 map. No answer changes, and [`reach`](super::reach()) becomes O(1).
    pub fn prepare(&self, limits: &Limits) -> Result<Outcome<()>, Error> {
        let budget = limits.start();
        let _building = lock(&self.prepared().building);
        conclude((|| {
            if self.costs().is_none() {
                self.build_graph(self.jump_map(&budget)?, &budget)?;
            }
            Ok(self.build_regions(&budget)?)
        })())
    }

    /// The regions, if they are known, or have been wanted and can be had.
    #[inline]
    pub(super) fn known_regions(&self, budget: &Budget) -> Result<Option<&RegionMap>, Stop> {
        let Prepared { whole, building, .. } = self.prepared();
        if whole.regions.get().is_none()
            && whole.wants_regions.load(Ordering::Relaxed)
            && let Ok(_building) = building.try_lock()
        {
            // If a limit stops this, the next question is not held up by it too.
            whole.wants_regions.store(false, Ordering::Relaxed);
            self.build_regions(budget)?;
        }
        Ok(whole.regions.get().and_then(Option::as_ref))
    }

    #[cold]
    fn build_regions(&self, budget: &Budget) -> Result<(), Stop> {
        let regions = &self.prepared().whole.regions;
        if regions.get().is_none() {
            let built = match RegionMap::new(self.grid(), self.moves(), budget) {
                Err(Halt::Refused(_) | Halt::Stopped(Stop::Memory)) => None,
                Err(Halt::Stopped(stop)) => return Err(stop),
                Ok(built) => Some(built),
            };
            regions.get_or_init(|| built);
        }
        Ok(())
    }

    /// Builds the index that [`SolveOptions::index`](super::SolveOptions::index) uses, unless it
    /// is there, and gives its size in bytes. It takes up to a few seconds for a 512x512 map.
    pub fn build_index(&self, limits: &Limits) -> Result<Outcome<u64>, Error> {
        conclude(self.index(&limits.start()).map(|index| index.bytes() as u64))
    }

    #[inline]
    pub(super) fn index(&self, budget: &Budget) -> Result<&Index, Halt> {
        let Prepared { whole, building, .. } = self.prepared();
        if let Some(index) = whole.index.get() {
            return Ok(index);
        }
        self.refuse_index_of_costs()?;
        let _building = lock(building);
        if let Some(index) = whole.index.get() {
            return Ok(index);
        }
        let index = Index::build(self.grid(), self.moves(), budget)?;
        Ok(whole.index.get_or_init(|| index))
    }

    pub(super) fn refuse_index_of_costs(&self) -> Result<(), Error> {
        match self.costs() {
            Some(_) => Err(Error::invalid("the index knows nothing of costs; leave out --index")),
            None => Ok(()),
        }
    }

    #[inline]
    pub(super) fn open_plane(&self, budget: &Budget) -> Result<&Plane, Error> {
        let plane = &self.prepared().open;
        if plane.get().is_none() {
            budget.require(Plane::bytes_for(self.grid().size()), "searching this maze")?;
        }
        Ok(plane.get_or_init(|| Plane::of(self.grid())))
    }

    #[inline]
    pub(super) fn jump_map(&self, budget: &Budget) -> Result<&JumpMap, Error> {
        let (map, moves) = (&self.prepared().jump_map, self.moves());
        if map.get().is_none() {
            budget.require(JumpMap::bytes_for(self.grid().size(), moves), "searching this maze")?;
        }
        Ok(map.get_or_init(|| JumpMap::new(self.grid(), moves)))
    }

    pub(super) fn priced_cells(&self) -> Option<(&[u64], CostRange)> {
        let costs = self.costs()?;
        Some((costs.units(), *self.prepared().cost_range.get_or_init(|| CostRange::of(costs))))
    }

    /// Counts the labels of the searches made without a graph, and builds one when it is due.
    pub(super) fn count_work(&self, map: &JumpMap, labels: u64, budget: &Budget) {
        let Prepared { whole, building, .. } = self.prepared();
        if whole.graph.get().is_some() {
            return;
        }
        // Only earlier searches count, so that a lone question never prepares.
        let earlier = whole.work.fetch_add(labels + 1, Ordering::Relaxed);
        let for_cells = self.grid().size().cells() as u64 / 32;
        if earlier <= for_cells {
            return;
        }
        let price = *whole.price.get_or_init(|| for_cells + 2 * map.estimate_arrivals());
        let has_time = budget.time_left().is_none_or(|left| left > Duration::from_micros(price));
        if earlier > price
            && has_time
            && let Ok(_building) = building.try_lock()
            && self.build_graph(map, budget).is_err()
        {
            whole.work.store(0, Ordering::Relaxed);
        }
    }

    fn build_graph(&self, map: &JumpMap, budget: &Budget) -> Result<(), Stop> {
        let graph = &self.prepared().whole.graph;
        if graph.get().is_none() {
            let built = match JumpGraph::build(map, budget) {
                Err(Stop::Memory) => None,
                other => Some(other?),
            };
            graph.get_or_init(|| built);
        }
        Ok(())
    }
}
