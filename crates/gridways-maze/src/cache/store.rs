//! The parts that are derived from a map, and what an edit does to each.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;

use gridways_core::Cell;
use gridways_core::internal::BuildLock;
use gridways_core::internal::parallel::lock;

use super::history::History;
use super::scratch::{BorrowedScratch, Pool};
use crate::graph::{CostRange, PaddedGrid, Terrain};
use crate::index::Index;
use crate::index::cch::TerrainIndex;
use crate::model::{Costs, CostsExt, Edit, Map};
use crate::search::any_angle::VisibilityGraph;
use crate::search::dead_ends::DeadEnds;
use crate::search::jps::{JumpGraph, JumpMap};
use crate::search::landmarks::Landmarks;
use crate::search::regions::RegionMap;

/// The parts that only make searches faster, and are built once they pay for themselves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Regions,
    JumpGraph,
    Landmarks,
    Visibility,
}

/// The slot for an optional part. `value` is `Some(None)` if the part proved too large or useless.
pub(super) struct Optional<T> {
    pub(super) value: OnceLock<Option<T>>,
    pub(super) account: Account,
}

/// What the policy knows about a part that has not been built.
#[derive(Default)]
pub(super) struct Account {
    /// The total work of the searches that ran without the part.
    pub(super) work: AtomicU64,
    /// The number of corners or jump points that the part would have, once they have been counted.
    pub(super) size: OnceLock<u64>,
}

impl<T> Default for Optional<T> {
    fn default() -> Self {
        Self { value: OnceLock::new(), account: Account::default() }
    }
}

/// Any number of threads may read and fill a cache.
#[derive(Default)]
pub(crate) struct Cache {
    pub(super) rows: OnceLock<PaddedGrid>,
    /// The same grid, transposed.
    pub(super) columns: OnceLock<PaddedGrid>,
    pub(super) jump_map: OnceLock<JumpMap>,
    pub(super) cost_range: OnceLock<CostRange>,
    pub(super) landmarks: Optional<Landmarks>,
    pub(super) of_walls: Box<OfWalls>,
    pub(super) of_costs: Box<OfCosts>,
    pub(crate) history: History,
    /// Held by the thread that is building a large part.
    pub(super) building: BuildLock,
    pool: Pool,
}

/// The parts that are dropped when a cell opens or closes.
#[derive(Default)]
pub(super) struct OfWalls {
    pub(super) regions: OnceLock<RegionMap>,
    pub(super) regions_account: Account,
    pub(super) jump_graph: Optional<JumpGraph>,
    pub(super) visibility: Optional<VisibilityGraph>,
    pub(super) dead_ends: OnceLock<Option<DeadEnds>>,
    pub(super) index: OnceLock<Index>,
}

/// The parts that are dropped after any edit.
#[derive(Default)]
pub(super) struct OfCosts {
    pub(super) index: OnceLock<Option<TerrainIndex>>,
    /// Float costs rounded to exact decimals, for the questions that need ties.
    pub(super) rounded: OnceLock<Option<(CostRange, Costs)>>,
}

/// As `get_or_init`, except that no thread waits for another's `make`. Otherwise a child process
/// forked during `make` would deadlock.
#[inline]
pub(super) fn get_or_make<T>(slot: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    slot.get().unwrap_or_else(|| {
        let made = make();
        slot.get_or_init(|| made)
    })
}

impl Cache {
    #[inline]
    pub(crate) fn regions(&self) -> Option<&RegionMap> {
        self.of_walls.regions.get()
    }

    #[inline]
    pub(crate) fn jump_graph(&self) -> Option<&JumpGraph> {
        self.of_walls.jump_graph.value.get()?.as_ref()
    }

    #[inline]
    pub(crate) fn landmarks(&self) -> Option<&Landmarks> {
        self.landmarks.value.get()?.as_ref()
    }

    #[inline]
    pub(crate) fn visibility(&self) -> Option<&VisibilityGraph> {
        self.of_walls.visibility.value.get()?.as_ref()
    }

    #[inline]
    pub(crate) fn dead_ends(&self) -> Option<&DeadEnds> {
        self.of_walls.dead_ends.get()?.as_ref()
    }

    /// The account of `part`, or `None` if the part has been built or has proved too large.
    #[inline]
    pub(super) fn open_account(&self, part: Part) -> Option<&Account> {
        let (OfWalls { regions, regions_account, jump_graph, visibility, .. }, landmarks) =
            (&*self.of_walls, &self.landmarks);
        match part {
            Part::Regions => regions.get().is_none().then_some(regions_account),
            Part::JumpGraph => jump_graph.value.get().is_none().then_some(&jump_graph.account),
            Part::Landmarks => landmarks.value.get().is_none().then_some(&landmarks.account),
            Part::Visibility => visibility.value.get().is_none().then_some(&visibility.account),
        }
    }

    #[inline]
    pub(crate) fn scratch(&self) -> BorrowedScratch<'_> {
        BorrowedScratch::new(&self.pool)
    }

    /// Shrinks the pool of scratch memory to at most one entry for each thread.
    pub(crate) fn keep_scratch_for(&self, threads: usize) {
        lock(&self.pool).truncate(threads);
    }

    /// The terrain of `map`, whose open cells are `open`.
    #[inline]
    pub(super) fn terrain<'a>(&self, map: &'a Map, open: &'a PaddedGrid) -> Terrain<'a> {
        let (size, moves, pricing) = (map.grid.size(), map.moves, map.pricing);
        let (units, range) = match &map.costs {
            Some(costs) => (costs.units(), *get_or_make(&self.cost_range, || CostRange::of(costs))),
            None => (&[][..], CostRange::uniform(size.cells())),
        };
        Terrain {
            open,
            size,
            moves,
            pricing,
            units,
            range,
            is_reversed: false,
            needs_floats: false,
        }
    }

    /// Updates or drops each part, after this `edit` has been made to `map`.
    pub(crate) fn follow_edit(&mut self, map: &Map, edit: Edit) {
        *self.of_costs = OfCosts::default();
        let (cell, is_cheaper) = match edit {
            Edit::Open { cell, open } => {
                self.rows.get_mut().into_iter().for_each(|rows| rows.set(cell, open));
                if let Some(columns) = self.columns.get_mut() {
                    columns.set(Cell::new(cell.col, cell.row), open);
                }
                self.jump_map.get_mut().into_iter().for_each(|jumps| jumps.set(cell, open));
                *self.of_walls = OfWalls::default();
                (cell, open)
            }
            Edit::Cost { cell, old, new } => {
                if !self.cost_range.get_mut().is_some_and(|range| range.follow(old, new)) {
                    self.cost_range.take();
                }
                (cell, new < old)
            }
            Edit::Scale { cell } => {
                self.cost_range.take();
                self.history = History::default();
                (cell, true)
            }
        };
        self.history.record(cell);
        if let Some(Some(mut landmarks)) = self.landmarks.value.take()
            && let Some(open) = self.rows.get()
            && landmarks.follow_edit(&self.terrain(map, open), map.units_in_one(), cell, is_cheaper)
        {
            self.landmarks.value = OnceLock::from(Some(landmarks));
        }
    }
}
