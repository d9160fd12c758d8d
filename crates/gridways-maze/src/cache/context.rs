//! How each part of the cache is built.

use std::sync::OnceLock;

use gridways_core::internal::{Budget, ErrorExt, GridExt, Halt};
use gridways_core::{Error, Size, Stop};

use super::store::{Cache, Part, get_or_make};
use crate::graph::{CostRange, PaddedGrid, Terrain};
use crate::index::Index;
use crate::index::cch::TerrainIndex;
use crate::model::{CostsExt, Map};
use crate::search::any_angle::{Sight, VisibilityGraph};
use crate::search::dead_ends::DeadEnds;
use crate::search::jps::{JumpGraph, JumpMap};
use crate::search::landmarks::{self, Landmarks};
use crate::search::regions::RegionMap;

/// A map, its cache and the budget of one query. Each getter builds its part if it is missing.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) map: &'a Map,
    pub(crate) cache: &'a Cache,
    pub(crate) budget: &'a Budget<'a>,
}

impl<'a> Context<'a> {
    #[inline]
    pub(crate) fn padded_grid(self) -> Result<&'a PaddedGrid, Error> {
        let grid = &self.map.grid;
        self.bits(&self.cache.rows, || PaddedGrid::bytes_for(grid.size()), || PaddedGrid::of(grid))
    }

    #[inline]
    pub(crate) fn jump_map(self) -> Result<&'a JumpMap, Error> {
        let (grid, moves) = (&self.map.grid, self.map.moves);
        let bytes = || JumpMap::bytes_for(grid.size(), moves);
        self.bits(&self.cache.jump_map, bytes, || JumpMap::new(grid, moves))
    }

    #[inline]
    pub(crate) fn sight(self) -> Result<Sight<'a>, Error> {
        let (grid, size) = (&self.map.grid, self.map.grid.size());
        let bytes = || PaddedGrid::bytes_for(Size::new(size.cols, size.rows));
        let columns = self.bits(&self.cache.columns, bytes, || PaddedGrid::of_columns(grid))?;
        Ok(Sight::new(size, self.padded_grid()?, columns))
    }

    /// Gets or builds a bit-packed copy of the grid. Searches cannot run without it, so a lack of
    /// memory is an error.
    #[inline]
    fn bits<T>(
        self,
        slot: &'a OnceLock<T>,
        bytes: impl FnOnce() -> u64,
        make: impl FnOnce() -> T,
    ) -> Result<&'a T, Error> {
        if slot.get().is_none() {
            self.budget.require(bytes(), "searching this maze")?;
        }
        Ok(get_or_make(slot, make))
    }

    #[inline]
    pub(crate) fn terrain(self) -> Result<Terrain<'a>, Error> {
        Ok(self.cache.terrain(self.map, self.padded_grid()?))
    }

    /// The terrain for a question that needs exact ties. Floats are rounded to nine decimals.
    pub(crate) fn exact_terrain(self) -> Result<Terrain<'a>, Error> {
        let terrain = self.terrain()?;
        let Some(costs) = self.map.costs.as_ref().filter(|costs| !costs.is_exact()) else {
            return Ok(terrain);
        };
        self.budget.require(size_of_val(costs.units()) as u64, "rounding these costs")?;
        let round = || costs.rounded().map(|costs| (CostRange::of(&costs), costs));
        let Some((range, costs)) = get_or_make(&self.cache.of_costs.rounded, round) else {
            return Err(Error::too_large(
                "counting paths or turns needs exact ties, and these costs cannot have them: at \
                 nine decimals one is 0, or they add up to more than 2^60; round or scale them",
            ));
        };
        Ok(Terrain { units: costs.units(), range: *range, ..terrain })
    }

    pub(crate) fn regions(self) -> Result<&'a RegionMap, Halt> {
        let Map { grid, moves, .. } = self.map;
        try_make(&self.cache.of_walls.regions, || RegionMap::new(grid, *moves, self.budget))
    }

    /// The index of a map that is not weighted.
    #[inline]
    pub(crate) fn index(self) -> Result<&'a Index, Halt> {
        let Map { grid, moves, .. } = self.map;
        self.with_lock(&self.cache.of_walls.index, || Index::build(grid, *moves, self.budget))
    }

    /// The index of a weighted map, or `None` for costs that no index can hold.
    #[inline]
    pub(crate) fn terrain_index(self) -> Result<Option<&'a TerrainIndex>, Halt> {
        let build = || {
            let terrain = self.terrain()?;
            let places = landmarks::places(terrain.size, self.regions()?, self.budget)?;
            TerrainIndex::build(&terrain, self.map.grid.count_open(), &places, self.budget)
        };
        self.with_lock(&self.cache.of_costs.index, build).map(Option::as_ref)
    }

    /// Fills `slot` if it is empty. Only one thread builds, and the others wait for it.
    #[inline]
    fn with_lock<T>(
        self,
        slot: &'a OnceLock<T>,
        make: impl FnOnce() -> Result<T, Halt>,
    ) -> Result<&'a T, Halt> {
        if let Some(made) = slot.get() {
            return Ok(made);
        }
        let _building = self.cache.building.acquire(self.budget)?;
        try_make(slot, make)
    }

    /// Builds `part` and the parts that are used with it. One that does not fit in memory is
    /// skipped.
    pub(crate) fn build(self, part: Part) -> Result<(), Halt> {
        let _building = self.cache.building.acquire(self.budget)?;
        self.build_locked(part)
    }

    /// As [`build`](Self::build), for a thread that holds the lock.
    #[cold]
    pub(super) fn build_locked(self, part: Part) -> Result<(), Halt> {
        let Self { map, cache, budget } = self;
        let dead_ends = || {
            try_make(&cache.of_walls.dead_ends, || Ok(DeadEnds::build(&self.terrain()?, budget)?))
        };
        match part {
            Part::Regions => _ = if_it_fits(self.regions())?,
            Part::JumpGraph => {
                let jump_map = self.jump_map()?;
                dead_ends()?;
                let build = || if_it_fits(JumpGraph::build(jump_map, budget));
                try_make(&cache.of_walls.jump_graph.value, build)?;
            }
            Part::Landmarks => {
                let regions = if_it_fits(self.regions())?;
                dead_ends()?;
                let (Some(regions), terrain) = (regions, self.terrain()?) else { return Ok(()) };
                let build = || Landmarks::build(terrain, map.units_in_one(), regions, budget);
                try_make(&cache.landmarks.value, || Ok(if_it_fits(build())?.flatten()))?;
            }
            Part::Visibility => {
                if_it_fits(self.regions())?;
                let sight = self.sight()?;
                let build = || if_it_fits(VisibilityGraph::build(sight, budget));
                try_make(&cache.of_walls.visibility.value, build)?;
            }
        }
        Ok(())
    }
}

/// As [`get_or_make`], for a `make` that can fail.
fn try_make<T>(slot: &OnceLock<T>, make: impl FnOnce() -> Result<T, Halt>) -> Result<&T, Halt> {
    match slot.get() {
        Some(made) => Ok(made),
        None => make().map(|made| slot.get_or_init(|| made)),
    }
}

/// Turns a build that was stopped or refused for lack of memory into `None`.
fn if_it_fits<T>(built: Result<T, impl Into<Halt>>) -> Result<Option<T>, Halt> {
    match built.map_err(Into::into) {
        Err(Halt::Stopped(Stop::Memory) | Halt::Refused(_)) => Ok(None),
        other => other.map(Some),
    }
}
