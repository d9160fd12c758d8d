//! The parts that are derived from a map, and what an edit does to each.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use gridways_core::Cell;
use gridways_core::internal::BuildLock;
use gridways_core::internal::parallel::lock;

use super::accounts::Accounts;
use super::census::Census;
use super::history::History;
use super::scratch::{BorrowedScratch, Pool};
use super::sliced::Sliced;
use crate::graph::{CostRange, PaddedGrid, Potentials};
use crate::index::Index;
use crate::model::{Costs, Edit, Map};
use crate::overlay::Overlay;
use crate::search::any_angle::VisibilityGraph;
use crate::search::components::Components;
use crate::search::dead_ends::DeadEnds;
use crate::search::jps::{GraphBuilder, JumpGraph, JumpMap};
use crate::search::regions::RegionMap;

/// The census and the overlay's landmarks are recomputed after `max(cells / CELLS_PER_EDIT, 64)` edits.
const CELLS_PER_EDIT: usize = 32;

/// Maps of up to this many cells share each thread's scratch memory, and have none of their own.
const MAX_SMALL_CELLS: usize = 128 * 128;

/// Any number of threads may read and fill a cache.
#[derive(Default)]
pub(crate) struct Cache {
    pub(super) rows: OnceLock<PaddedGrid>,
    /// The same grid, transposed.
    pub(super) columns: OnceLock<PaddedGrid>,
    pub(super) jump_map: OnceLock<JumpMap>,
    pub(super) cost_range: OnceLock<CostRange>,
    pub(super) census: OnceLock<Census>,
    /// Float costs rounded to exact decimals, for the questions that need ties.
    pub(super) rounded: OnceLock<Option<Box<(CostRange, Costs)>>>,
    /// While the graph is unfinished, it is kept beside its builder.
    pub(super) jump_graph: Sliced<Box<JumpGraph>, Box<(GraphBuilder, JumpGraph)>>,
    pub(super) overlay: OnceLock<Box<Overlay>>,
    /// Set once the overlay has been usable. Its repairs then come before every query.
    pub(super) has_used_overlay: AtomicBool,
    pub(super) potentials: Sliced<Potentials>,
    pub(super) of_walls: OnceLock<Box<OfWalls>>,
    pub(super) accounts: Accounts,
    /// The edits since the census and the landmarks were last dropped.
    edits: usize,
    pub(crate) history: History,
    /// Held by the thread that is building a large part.
    pub(super) building: BuildLock,
    /// Shared with the copies of the maze for other bodies and for single questions.
    pool: OnceLock<Arc<Pool>>,
}

/// The parts that are dropped when a cell opens or closes.
#[derive(Default)]
pub(super) struct OfWalls {
    /// The regions, if a question has labelled them in one go.
    pub(super) regions: OnceLock<RegionMap>,
    pub(super) sliced_regions: Sliced<RegionMap>,
    pub(super) components: Sliced<Components>,
    pub(super) visibility: Sliced<VisibilityGraph>,
    pub(super) dead_ends: Sliced<DeadEnds>,
    pub(super) index: OnceLock<Index>,
}

/// As `get_or_init`, except that no thread waits for another's `make`. A process that is forked
/// meanwhile would wait for ever.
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
        let parts = self.of_walls.get()?;
        parts.regions.get().or_else(|| parts.sliced_regions.get())
    }

    #[inline]
    pub(crate) fn jump_graph(&self) -> Option<&JumpGraph> {
        self.jump_graph.get().map(Box::as_ref)
    }

    /// The overlay, if it can answer queries.
    #[inline]
    pub(crate) fn overlay(&self) -> Option<&Overlay> {
        self.overlay.get().map(Box::as_ref).filter(|overlay| overlay.is_usable())
    }

    #[inline]
    pub(crate) fn visibility(&self) -> Option<&VisibilityGraph> {
        self.of_walls.get()?.visibility.get()
    }

    #[inline]
    pub(crate) fn dead_ends(&self) -> Option<&DeadEnds> {
        self.of_walls.get()?.dead_ends.get()
    }

    #[inline]
    pub(crate) fn components(&self) -> Option<&Components> {
        self.of_walls.get()?.components.get()
    }

    #[inline]
    pub(crate) fn potentials(&self) -> Option<&Potentials> {
        self.potentials.get()
    }

    /// The memory of whichever preparation for paths is finished.
    pub(crate) fn prepared_bytes(&self) -> u64 {
        let potentials = self.potentials().map_or(0, |it| size_of_val(&it.cells[..]) as u64);
        potentials
            + self.overlay().and_then(Overlay::bytes).unwrap_or(0)
            + self.jump_graph().map_or(0, JumpGraph::bytes)
    }

    pub(super) fn of_walls(&self) -> &OfWalls {
        get_or_make::<Box<_>>(&self.of_walls, Box::default)
    }

    #[inline]
    pub(crate) fn scratch(&self, map: &Map) -> BorrowedScratch<'_> {
        BorrowedScratch::new(
            (map.grid.size().cells() > MAX_SMALL_CELLS).then(|| self.pool().as_ref()),
        )
    }

    #[inline]
    fn pool(&self) -> &Arc<Pool> {
        get_or_make(&self.pool, Arc::default)
    }

    /// An empty cache for a map with the same size and costs, and other walls.
    pub(crate) fn sharing_scratch(&self) -> Self {
        Self {
            pool: self.pool().clone().into(),
            cost_range: self.cost_range.clone(),
            ..Self::default()
        }
    }

    /// Frees the spare memory beyond what this many threads will use.
    pub(crate) fn keep_scratch_for(&self, threads: usize) {
        self.pool.get().inspect(|pool| lock(pool).truncate(threads));
    }

    /// Records an `edit` that has been made to `map`. O(1): each part is dropped, or marked for a
    /// repair that a later question makes.
    pub(crate) fn follow_edit(&mut self, map: &Map, edit: Edit) {
        self.rounded.take();
        let (cell, is_cheaper) = match edit {
            Edit::Open { cell, open } => {
                self.follow_wall(cell, open);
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
                self.overlay.take();
                self.history = History::default();
                (cell, true)
            }
            Edit::Links => {
                return *self = Self {
                    pool: self.pool.clone(),
                    cost_range: self.cost_range.clone(),
                    ..Self::default()
                };
            }
        };
        // Potentials stay valid while no step gets cheaper. For a walker that breaks walls there are none.
        if is_cheaper && !map.is_flat() && self.potentials.clear() {
            self.accounts.paths.reset();
        }
        self.history.record(cell);
        self.accounts.paths.reopen();
        self.edits += 1;
        let is_much_changed = self.edits > (map.grid.size().cells() / CELLS_PER_EDIT).max(64);
        if is_much_changed {
            self.edits = 0;
            self.census.take();
        }
        if let Some(overlay) = self.overlay.get_mut() {
            overlay.follow_edit(cell, is_cheaper);
            if is_much_changed {
                overlay.renew_landmarks();
            }
        }
    }

    fn follow_wall(&mut self, cell: Cell, open: bool) {
        self.rows.get_mut().into_iter().for_each(|rows| rows.set(cell, open));
        if let Some(columns) = self.columns.get_mut() {
            columns.set(Cell::new(cell.col, cell.row), open);
        }
        self.jump_map.get_mut().into_iter().for_each(|jumps| jumps.set(cell, open));
        self.of_walls.take();
        self.accounts.regions.reset();
        self.accounts.polylines.reset();
        if let (finished, Some(unfinished)) = self.jump_graph.reopen() {
            let (builder, graph) = &mut **unfinished;
            builder.follow_edit(self.jump_map.get().map_or(cell, |jumps| jumps.own(cell)));
            finished.into_iter().for_each(|finished| *graph = *finished);
            // If edits come as often as queries, repairing the graph costs more than it saves.
            self.accounts.paths.forget_credit();
        }
    }
}
