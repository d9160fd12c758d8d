//! Building each prepared part when it is first needed, or once it pays.
//!
//! Preparing pays only if more questions follow, which nobody knows in advance. So a maze waits
//! until its searches have cost about what preparing would, as in the ski rental problem. It then
//! never spends much more than twice the least possible.

use std::sync::atomic::Ordering;
use std::time::Duration;

use gridways_core::internal::parallel::lock;
use gridways_core::internal::{Budget, ErrorExt, Halt, LimitsExt, conclude};

use super::Prepared;
use crate::index::Index;
use crate::internal::{CostsExt, MazeExt};
use crate::regions::RegionMap;
use crate::search::jps::{JumpGraph, JumpMap};
use crate::search::{CostRange, PaddedGrid};
use crate::{Error, Limits, Maze, Outcome, Stop};

impl Maze {
    /// Prepares for many questions now, so that none of them pays for it. O(cells):
    /// milliseconds for a 512x512 map. No answer changes, and [`reach`](crate::reach()) becomes O(1).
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
    pub(crate) fn known_regions(&self, budget: &Budget) -> Result<Option<&RegionMap>, Stop> {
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

    /// Builds the index that [`SolveOptions::index`](crate::SolveOptions::index) uses, unless it
    /// is there, and gives its size in bytes. It takes up to a few seconds for a 512x512 map.
    pub fn build_index(&self, limits: &Limits) -> Result<Outcome<u64>, Error> {
        conclude(self.index(&limits.start()).map(|index| index.bytes() as u64))
    }

    #[inline]
    pub(crate) fn index(&self, budget: &Budget) -> Result<&Index, Halt> {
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

    pub(crate) fn refuse_index_of_costs(&self) -> Result<(), Error> {
        match self.costs() {
            Some(_) => {
                Err(Error::conflict("the index does not support costs; leave out <<index>>"))
            }
            None => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn padded_grid(&self, budget: &Budget) -> Result<&PaddedGrid, Error> {
        let padded = &self.prepared().open;
        if padded.get().is_none() {
            budget.require(PaddedGrid::bytes_for(self.grid().size()), "searching this maze")?;
        }
        Ok(padded.get_or_init(|| PaddedGrid::of(self.grid())))
    }

    #[inline]
    pub(crate) fn jump_map(&self, budget: &Budget) -> Result<&JumpMap, Error> {
        let (map, moves) = (&self.prepared().jump_map, self.moves());
        if map.get().is_none() {
            budget.require(JumpMap::bytes_for(self.grid().size(), moves), "searching this maze")?;
        }
        Ok(map.get_or_init(|| JumpMap::new(self.grid(), moves)))
    }

    pub(crate) fn priced_cells(&self) -> Option<(&[u64], CostRange)> {
        let costs = self.costs()?;
        Some((costs.units(), *self.prepared().cost_range.get_or_init(|| CostRange::of(costs))))
    }

    /// Counts the labels of the searches made without a graph, and builds one when it is due.
    pub(crate) fn count_work(&self, map: &JumpMap, labels: u64, budget: &Budget) {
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
