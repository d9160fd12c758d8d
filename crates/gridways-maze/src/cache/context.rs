//! How each part of the cache is built.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use gridways_core::internal::{Budget, ErrorExt, Halt};
use gridways_core::{Error, Grid, Size, Stop};

use super::store::{Cache, get_or_make};
use crate::graph::{CostRange, PaddedGrid, Terrain};
use crate::index::Index;
use crate::model::{CostsExt, Map};
use crate::overlay::Overlay;
use crate::search::any_angle::{Sight, VisibilityGraph};
use crate::search::dead_ends::DeadEnds;
use crate::search::jps::{GraphBuilder, JumpMap};
use crate::search::regions::RegionMap;
use crate::slice::{Slice, Task};

/// The parts that only make searches faster, and are built a slice at a time.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Regions,
    DeadEnds,
    JumpGraph,
    Overlay { max_bytes: u64 },
    Visibility,
}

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
        Ok(Sight::new(self.map.grid.size(), self.padded_grid()?, self.columns()?))
    }

    #[inline]
    fn columns(self) -> Result<&'a PaddedGrid, Error> {
        let (grid, size) = (&self.map.grid, self.map.grid.size());
        let bytes = || PaddedGrid::bytes_for(Size::new(size.cols, size.rows));
        self.bits(&self.cache.columns, bytes, || PaddedGrid::of_columns(grid))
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
        let Map { grid, moves, pricing, costs, .. } = self.map;
        let (units, range) = match costs {
            Some(costs) => {
                (costs.units(), *get_or_make(&self.cache.cost_range, || CostRange::of(costs)))
            }
            None => (&[][..], CostRange::uniform(grid.size().cells())),
        };
        Ok(Terrain {
            open: self.padded_grid()?,
            size: grid.size(),
            moves: *moves,
            pricing: *pricing,
            units,
            range,
            is_reversed: false,
            needs_floats: false,
        })
    }

    /// The terrain for a question that needs exact ties. Floats are rounded to nine decimals.
    pub(crate) fn exact_terrain(self) -> Result<Terrain<'a>, Error> {
        let terrain = self.terrain()?;
        let Some(costs) = self.map.costs.as_ref().filter(|costs| !costs.is_exact()) else {
            return Ok(terrain);
        };
        self.budget.require(size_of_val(costs.units()) as u64, "rounding these costs")?;
        let round = || costs.rounded().map(|costs| Box::new((CostRange::of(&costs), costs)));
        let Some((range, costs)) = get_or_make(&self.cache.rounded, round).as_deref() else {
            return Err(Error::too_large(
                "counting paths or turns needs exact ties, and these costs cannot have them: at \
                 nine decimals one is 0, or they add up to more than 2^60; round or scale them",
            ));
        };
        Ok(Terrain { units: costs.units(), range: *range, ..terrain })
    }

    /// The regions, which are labelled in one go if they are not known.
    pub(crate) fn regions(self) -> Result<&'a RegionMap, Halt> {
        if let Some(regions) = self.cache.regions() {
            return Ok(regions);
        }
        let made = RegionMap::new(&self.map.grid, self.map.moves, self.budget)?;
        Ok(self.cache.of_walls().regions.get_or_init(|| made))
    }

    /// The index of a map that is not weighted. Only one thread builds it, and the others wait.
    #[inline]
    pub(crate) fn index(self) -> Result<&'a Index, Halt> {
        let slot = &self.cache.of_walls().index;
        if let Some(index) = slot.get() {
            return Ok(index);
        }
        let _building = self.cache.building.acquire(self.budget)?;
        match slot.get() {
            Some(index) => Ok(index),
            None => Index::build(&self.map.grid, self.map.moves, self.budget)
                .map(|made| slot.get_or_init(|| made)),
        }
    }

    /// Builds or repairs `part` until it is finished or the `slice` is used up. The
    /// caller holds the lock for building.
    pub(super) fn build(self, part: Part, slice: &Slice) -> Result<(), Halt> {
        let (Self { map: &Map { moves, .. }, cache, .. }, size) = (self, self.map.grid.size());
        // Each part starts from its own copies of the grid's bits, or from tables of their size.
        self.budget.fits(4 * PaddedGrid::bytes_for(size))?;
        match part {
            Part::Regions => _ = self.sliced_regions(slice)?,
            Part::DeadEnds => {
                let open = self.padded_grid()?;
                let task = || {
                    Task::new("finding dead ends", |meter| {
                        DeadEnds::build(size, open.clone(), moves, meter)
                    })
                };
                cache.of_walls().dead_ends.run(task, slice)?;
            }
            Part::JumpGraph => {
                let jump_map = self.jump_map()?;
                cache.jump_graph.advance(|state| {
                    let (builder, graph) =
                        &mut **state.get_or_insert_with(|| GraphBuilder::new(jump_map).into());
                    builder.advance(graph, jump_map, slice)?;
                    Ok(Some(Box::new(std::mem::take(graph))))
                })?;
            }
            Part::Overlay { .. } if !Overlay::suits(size) => {}
            Part::Overlay { max_bytes } => {
                let overlay = get_or_make(&cache.overlay, Box::default);
                let advanced = overlay.advance(
                    &self.terrain()?,
                    &|| self.sliced_regions(slice),
                    max_bytes,
                    slice,
                );
                cache.has_used_overlay.fetch_or(overlay.is_usable(), Relaxed);
                advanced?;
            }
            Part::Visibility => {
                let (rows, columns) = (self.padded_grid()?, self.columns()?);
                let build =
                    |meter| VisibilityGraph::build(size, rows.clone(), columns.clone(), meter);
                cache.of_walls().visibility.run(|| Task::new("linking corners", build), slice)?;
            }
        }
        Ok(())
    }

    fn sliced_regions(self, slice: &Slice) -> Result<Option<&'a RegionMap>, Stop> {
        if self.cache.regions().is_none() {
            let label =
                |meter| RegionMap::in_slices(Grid::clone(&self.map.grid), self.map.moves, meter);
            self.cache.of_walls().sliced_regions.run(|| Task::new("labelling", label), slice)?;
        }
        Ok(self.cache.regions())
    }
}
