//! Building each prepared part when it is first needed, or once it pays.
//!
//! Preparing pays only if more questions follow, which nobody knows in advance. So a maze waits
//! until its searches have cost about what preparing would, as in the ski rental problem. It then
//! never spends much more than twice the least possible.

use std::sync::OnceLock;
use std::sync::atomic::Ordering;
use std::time::Duration;

use gridways_core::internal::{Budget, ErrorExt, GridExt, Halt, LimitsExt, conclude};

use super::Prepared;
use crate::index::Index;
use crate::index::cch::TerrainIndex;
use crate::internal::{CostsExt, MazeExt};
use crate::regions::RegionMap;
use crate::search::dead_ends::DeadEnds;
use crate::search::jps::{JumpGraph, JumpMap};
use crate::search::landmarks::{self, Landmarks};
use crate::search::{CostRange, PaddedGrid, Terrain};
use crate::{Error, Limits, Maze, Outcome, Stop};

/// A maze does not give itself landmarks that take more memory than this. `prepare` does.
const MAX_UNASKED_BYTES: u64 = 1 << 30;

/// As `get_or_init`, but nobody waits for `make`: in a child forked meanwhile that would be for ever.
#[inline]
pub(super) fn get_or_make<T>(slot: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    slot.get().unwrap_or_else(|| {
        let made = make();
        slot.get_or_init(|| made)
    })
}

impl Maze {
    /// Prepares for many questions now, so that none of them pays for it, and
    /// [`reach`](crate::reach()) becomes O(1). It is O(cells): milliseconds for a 512x512 map, and no
    /// answer changes. With costs or a diagonal of its own it takes 128 bytes a cell and about a
    /// second for that map, and a later path may be another of the same cost.
    pub fn prepare(&self, limits: &Limits) -> Result<Outcome<()>, Error> {
        let budget = limits.start();
        conclude((|| {
            let _building = self.prepared().building.acquire(&budget)?;
            self.build_regions(&budget)?;
            match self.is_weighted() {
                true => self.build_landmarks(&budget),
                false => self.build_graph(self.jump_map(&budget)?, &budget),
            }
        })())
    }

    /// The regions, if they are known, or have been wanted and can be had.
    #[inline]
    pub(crate) fn known_regions(&self, budget: &Budget) -> Result<Option<&RegionMap>, Stop> {
        let Prepared { whole, building, .. } = self.prepared();
        if whole.regions.get().is_none()
            && whole.wants_regions.load(Ordering::Relaxed)
            && let Some(_building) = building.try_acquire()
        {
            // If a limit stops this, the next question is not held up by it too.
            whole.wants_regions.store(false, Ordering::Relaxed);
            self.build_regions(budget)?;
        }
        Ok(whole.regions.get())
    }

    /// The regions, which are labelled now if they are not known.
    pub(crate) fn region_map(&self, budget: &Budget) -> Result<&RegionMap, Halt> {
        let regions = &self.prepared().whole.regions;
        if let Some(regions) = regions.get() {
            return Ok(regions);
        }
        let built = RegionMap::new(self.grid(), self.moves(), budget)?;
        Ok(regions.get_or_init(|| built))
    }

    #[cold]
    pub(super) fn build_regions(&self, budget: &Budget) -> Result<(), Stop> {
        match self.region_map(budget) {
            Err(Halt::Stopped(stop)) if stop != Stop::Memory => Err(stop),
            _ => Ok(()),
        }
    }

    /// Builds the index that [`SolveOptions::index`](crate::SolveOptions::index) uses, unless it
    /// is there, and gives its size in bytes. It takes up to a few seconds for a 512x512 map.
    pub fn build_index(&self, limits: &Limits) -> Result<Outcome<u64>, Error> {
        let budget = &limits.start();
        let bytes = match self.is_weighted() {
            true => self.terrain_index(budget).map(|index| index.map_or(0, TerrainIndex::bytes)),
            false => self.index(budget).map(Index::bytes),
        };
        conclude(bytes.map(|bytes| bytes as u64))
    }

    #[inline]
    pub(crate) fn index(&self, budget: &Budget) -> Result<&Index, Halt> {
        let Prepared { whole, building, .. } = self.prepared();
        if let Some(index) = whole.index.get() {
            return Ok(index);
        }
        let _building = building.acquire(budget)?;
        if let Some(index) = whole.index.get() {
            return Ok(index);
        }
        let index = Index::build(self.grid(), self.moves(), budget)?;
        Ok(whole.index.get_or_init(|| index))
    }

    /// `None` for costs that no index can hold.
    #[inline]
    pub(crate) fn terrain_index(&self, budget: &Budget) -> Result<Option<&TerrainIndex>, Halt> {
        let Prepared { priced, building, .. } = self.prepared();
        if priced.index.get().is_none() {
            let _building = building.acquire(budget)?;
            if priced.index.get().is_none() {
                let (terrain, open_cells) = (self.terrain(budget)?, self.grid().count_open());
                let places = landmarks::places(terrain.size, self.region_map(budget)?, budget)?;
                let index = TerrainIndex::build(&terrain, open_cells, &places, budget)?;
                priced.index.get_or_init(|| index);
            }
        }
        Ok(priced.index.get().and_then(Option::as_ref))
    }

    #[inline]
    pub(crate) fn padded_grid(&self, budget: &Budget) -> Result<&PaddedGrid, Error> {
        let padded = &self.prepared().open;
        if padded.get().is_none() {
            budget.require(PaddedGrid::bytes_for(self.grid().size()), "searching this maze")?;
        }
        Ok(get_or_make(padded, || PaddedGrid::of(self.grid())))
    }

    #[inline]
    pub(crate) fn jump_map(&self, budget: &Budget) -> Result<&JumpMap, Error> {
        let (map, moves) = (&self.prepared().jump_map, self.moves());
        if map.get().is_none() {
            budget.require(JumpMap::bytes_for(self.grid().size(), moves), "searching this maze")?;
        }
        Ok(get_or_make(map, || JumpMap::new(self.grid(), moves)))
    }

    #[inline]
    pub(crate) fn terrain(&self, budget: &Budget) -> Result<Terrain<'_>, Error> {
        Ok(self.terrain_on(self.padded_grid(budget)?))
    }

    #[inline]
    pub(super) fn terrain_on<'a>(&'a self, open: &'a PaddedGrid) -> Terrain<'a> {
        let (size, moves, pricing) = (self.grid().size(), self.moves(), self.pricing());
        let (units, range) =
            self.costs().map_or((&[][..], CostRange::uniform(size.cells())), |costs| {
                (costs.units(), *get_or_make(&self.prepared().cost_range, || CostRange::of(costs)))
            });
        Terrain { open, size, moves, pricing, units, range, is_reversed: false }
    }

    /// The terrain for a question that needs exact ties. Floats are rounded to nine decimals.
    pub(crate) fn exact_terrain(&self, budget: &Budget) -> Result<Terrain<'_>, Error> {
        let terrain = self.terrain(budget)?;
        let Some(costs) = self.costs().filter(|costs| !costs.is_exact()) else {
            return Ok(terrain);
        };
        budget.require(size_of_val(costs.units()) as u64, "rounding these costs")?;
        let rounded = get_or_make(&self.prepared().priced.rounded, || {
            costs
                .rounded()
                .map(|costs| (CostRange::of(&costs), costs))
                .map(|(range, costs)| (costs, range))
        });
        let (costs, range) = rounded.as_ref().ok_or_else(|| {
            Error::too_large(
                "counting paths or turns needs exact ties, and these costs cannot have them: at \
                 nine decimals one is 0, or they add up to more than 2^60; round or scale them",
            )
        })?;
        Ok(Terrain { units: costs.units(), range: *range, ..terrain })
    }

    /// Whether searches that expand so many cells in all would cost more than landmarks do.
    pub(crate) fn pays_for_landmarks(&self, expanded: u64) -> bool {
        let size = self.grid().size();
        self.is_weighted()
            && Landmarks::bytes_for(size) <= MAX_UNASKED_BYTES
            && expanded > (landmarks::COLUMNS * size.cells()) as u64 / 2
    }

    /// Counts the cells that searches expand without landmarks, and builds those when they are due.
    pub(crate) fn count_expanded(&self, expanded: u64, budget: &Budget) {
        let Prepared { landmarks, expanded: all, building, .. } = self.prepared();
        if landmarks.get().is_some() {
            return;
        }
        // Only earlier searches count, so that a lone question never prepares.
        let earlier = all.fetch_add(expanded, Ordering::Relaxed);
        if self.pays_for_landmarks(earlier)
            && budget.time_left().is_none_or(|left| left > Duration::from_micros(earlier / 8))
            && let Some(_building) = building.try_acquire()
        {
            all.store(0, Ordering::Relaxed);
            // The question has its answer, and a limit that stops this does not take it away.
            let _ = self.build_landmarks(budget);
        }
    }

    fn build_landmarks(&self, budget: &Budget) -> Result<(), Halt> {
        self.build_regions(budget)?;
        self.build_dead_ends(budget)?;
        let landmarks = &self.prepared().landmarks;
        if landmarks.get().is_none()
            && let Some(regions) = self.known_regions(budget)?
        {
            let terrain = self.terrain(budget)?;
            let built = match Landmarks::build(terrain, self.units_in_one(), regions, budget) {
                Err(Halt::Stopped(Stop::Memory) | Halt::Refused(_)) => None,
                other => other?,
            };
            landmarks.get_or_init(|| built);
        }
        Ok(())
    }

    fn build_dead_ends(&self, budget: &Budget) -> Result<(), Halt> {
        let dead_ends = &self.prepared().whole.dead_ends;
        if dead_ends.get().is_none() {
            let built = DeadEnds::build(&self.terrain(budget)?, budget)?;
            dead_ends.get_or_init(|| built);
        }
        Ok(())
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
        let price = *get_or_make(&whole.price, || for_cells + 2 * map.estimate_arrivals());
        let has_time = budget.time_left().is_none_or(|left| left > Duration::from_micros(price));
        if earlier > price
            && has_time
            && let Some(_building) = building.try_acquire()
            && self.build_graph(map, budget).is_err()
        {
            whole.work.store(0, Ordering::Relaxed);
        }
    }

    fn build_graph(&self, map: &JumpMap, budget: &Budget) -> Result<(), Halt> {
        self.build_dead_ends(budget)?;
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
