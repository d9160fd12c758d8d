//! How each part of the cache is built.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use gridways_core::internal::{Budget, ErrorExt, Halt};
use gridways_core::{Cell, Error, Grid, Size, Stop};

use super::store::{Cache, get_or_make};
use crate::graph::{CostRange, Goals, Graph, LengthType, PaddedGrid, Shaped, Snapshot, Terrain};
use crate::index::Index;
use crate::model::{CostsExt, Map};
use crate::overlay::Overlay;
use crate::search::any_angle::{Sight, VisibilityGraph};
use crate::search::cell_landmarks;
use crate::search::components::Components;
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
    Components,
    Potentials { max_bytes: u64 },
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
        if let Some(jump_map) = self.cache.jump_map.get() {
            return Ok(jump_map);
        }
        self.budget.require(JumpMap::bytes_for(self.map), "searching this maze")?;
        let made = JumpMap::new(self.map)?;
        Ok(self.cache.jump_map.get_or_init(|| made))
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
        let range = match &self.map.costs {
            Some(costs) => *get_or_make(&self.cache.cost_range, || CostRange::of(costs)),
            None => CostRange::uniform(self.map.grid.size().cells()),
        };
        let terrain = Terrain::new(self.map, self.padded_grid()?, range);
        if !self.map.is_flat() && terrain.most_with_estimate() > 1e295 {
            return Err(Error::too_large(
                "under these rules a path's cost could overflow; divide every cost by the same number",
            ));
        }
        Ok(terrain)
    }

    /// Whether jump point search is valid.
    #[inline]
    pub(crate) fn can_jump(self) -> bool {
        let has_short_lengths =
            || self.terrain().is_ok_and(|terrain| terrain.length_type() == LengthType::U64);
        !self.map.is_weighted()
            && (self.map.is_flat()
                || JumpMap::suits(self.map)
                    && (self.map.rules().links.is_none() || has_short_lengths()))
    }

    /// What jump point search needs to take links, if the map has any.
    #[inline]
    pub(crate) fn linked_graph(self, goals: &Goals) -> Result<Option<Box<Shaped<'a, u64>>>, Error> {
        if self.map.rules().links.is_none() {
            return Ok(None);
        } else if !self.can_jump() {
            return Err(Error::conflict(
                "<<method=jps>> needs links whose costs have few digits; use <<method=auto>>",
            ));
        }
        Ok(Some(Box::new(Shaped::new(self.terrain()?).aimed_at(goals))))
    }

    /// The terrain for a question that needs exact ties. Floats are rounded to nine decimals.
    pub(crate) fn exact_terrain(self) -> Result<Terrain<'a>, Error> {
        let terrain = self.with_exact_costs(Terrain { needs_ties: true, ..self.terrain()? })?;
        if terrain.length_type() == LengthType::F64 {
            return Err(Error::too_large(
                "counting paths or turns needs exact ties, and under these rules the costs are too large or too \
                 fine for that; round or scale them",
            ));
        }
        Ok(terrain)
    }

    fn with_exact_costs(self, terrain: Terrain<'a>) -> Result<Terrain<'a>, Error> {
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
        Ok(Terrain {
            units: costs.units(),
            units_in_one: costs.units_in_one(),
            range: *range,
            ..terrain
        })
    }

    /// The regions, which are labelled in one go if they are not known.
    pub(crate) fn regions(self) -> Result<&'a RegionMap, Halt> {
        if let Some(regions) = self.cache.regions() {
            return Ok(regions);
        }
        let made = RegionMap::new(&self.map.grid, self.map.square_moves(), self.budget)?;
        Ok(self.cache.of_walls().regions.get_or_init(|| made))
    }

    /// The regions of a map whose walker has no state, which are found in one go if they are not known.
    pub(crate) fn components(self) -> Result<&'a Components, Halt> {
        if self.cache.components().is_none() {
            self.budget.require(
                Components::BYTES_PER_CELL * self.map.size().cells() as u64,
                "labelling",
            )?;
            let _building = self.cache.building.acquire(self.budget)?;
            self.build(Part::Components, &Slice::unlimited(self.budget))?;
        }
        self.cache.components().ok_or(Stop::Memory.into())
    }

    /// Whether one open position of the grid can reach another, if the cache knows that.
    #[inline]
    pub(crate) fn known_reach(self, from: Cell, to: Cell) -> Option<bool> {
        let Self { map, cache, .. } = self;
        let by_regions = cache.regions().map(|regions| regions.region(from) == regions.region(to));
        if map.has_grid_regions() || by_regions == Some(false) && map.stays_in_regions() {
            return by_regions;
        }
        let is_joined = cache.components()?.joins(map.grid.size().cols, from, to);
        (is_joined || !map.rules().is_directed()).then_some(is_joined)
    }

    /// The index of a flat map that is not weighted. Only one thread builds it, and the others wait.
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
            Part::Overlay { .. } if !Overlay::suits(self.map) => {}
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
            Part::Components => {
                let terrain = self.terrain()?;
                let task = || {
                    Task::new("labelling", |meter| Components::find(Snapshot::of(&terrain), meter))
                };
                cache.of_walls().components.run(task, slice)?;
            }
            Part::Potentials { max_bytes } if cell_landmarks::bytes_for(size) > max_bytes => {
                return Err(Stop::Memory.into());
            }
            Part::Potentials { .. } => {
                let terrain = self.terrain()?;
                let measure = |meter| cell_landmarks::measure(Snapshot::of(&terrain), meter);
                cache.potentials.run(|| Task::new("measuring from landmarks", measure), slice)?;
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
            let label = |meter| {
                RegionMap::in_slices(Grid::clone(&self.map.grid), self.map.square_moves(), meter)
            };
            self.cache.of_walls().sliced_regions.run(|| Task::new("labelling", label), slice)?;
        }
        Ok(self.cache.regions())
    }
}
