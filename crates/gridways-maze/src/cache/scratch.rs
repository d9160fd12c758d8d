//! The working memory of searches, which is kept so that a later question allocates nothing.

use std::cell::Cell as Slot;
use std::sync::Mutex;

use gridways_core::Cell;
use gridways_core::internal::parallel::lock;

use crate::search::path_dag::PathDag;
use crate::search::{any_angle, astar, bfs, fewest_turns, jps, one_rule};
use crate::{index, overlay};

/// One thread's working memory. Each kind of search allocates its field when it first runs.
#[derive(Default)]
pub(crate) struct Scratch {
    /// The goals that the search may reach, on the grid and sorted.
    pub(crate) targets: Vec<Cell>,
    pub(crate) searches: Searches,
}

#[derive(Default)]
pub(crate) struct Searches {
    /// The route that the last search found.
    pub(crate) route: Vec<Cell>,
    /// About how many nodes of work the last search did.
    pub(crate) work: u64,
    pub(crate) spare_route: Vec<Cell>,
    pub(crate) jps: Option<jps::Scratch>,
    pub(crate) bfs: bfs::Scratch,
    pub(crate) astar: astar::Scratch,
    pub(crate) one_rule: one_rule::Scratch,
    pub(crate) any_angle: any_angle::Scratch,
    pub(crate) paths: PathDag,
    pub(crate) turns: Vec<fewest_turns::Fewest>,
    pub(crate) index: index::Scratch,
    pub(crate) overlay: overlay::Scratch,
}

/// The scratch memory not in use. Entries are boxed, since every query moves one out and back.
pub(super) type Pool = Mutex<Vec<Box<Scratch>>>;

thread_local! {
    /// The memory for this thread's searches of small maps. A program may keep thousands of those.
    static FOR_SMALL_MAPS: Slot<Option<Box<Scratch>>> = const { Slot::new(None) };
}

/// Memory that goes back to where it came from when it is dropped.
pub(crate) struct BorrowedScratch<'a> {
    /// `None` for the memory that small maps share.
    pool: Option<&'a Pool>,
    /// `None` until it is first used, if there was none to borrow.
    scratch: Option<Box<Scratch>>,
}

impl<'a> BorrowedScratch<'a> {
    #[inline]
    pub(super) fn new(pool: Option<&'a Pool>) -> Self {
        let shared = || FOR_SMALL_MAPS.try_with(Slot::take).ok().flatten();
        Self { pool, scratch: pool.map_or_else(shared, |pool| lock(pool).pop()) }
    }

    #[inline]
    pub(crate) fn get(&mut self) -> &mut Scratch {
        self.scratch.get_or_insert_default()
    }
}

impl Drop for BorrowedScratch<'_> {
    #[inline]
    fn drop(&mut self) {
        let Some(scratch) = self.scratch.take().filter(|_| !std::thread::panicking()) else {
            return;
        };
        match self.pool {
            Some(pool) => lock(pool).push(scratch),
            // It fails only while the thread ends, and the memory is then freed.
            None => _ = FOR_SMALL_MAPS.try_with(|slot| slot.set(Some(scratch))),
        }
    }
}
