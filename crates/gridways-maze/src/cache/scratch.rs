//! The working memory of searches, which is kept so that a later question allocates nothing.

use std::sync::Mutex;

use gridways_core::Cell;
use gridways_core::internal::parallel::lock;

use crate::search::path_dag::PathDag;
use crate::search::{any_angle, astar, bfs, fewest_turns, jps};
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
    pub(crate) any_angle: any_angle::Scratch,
    pub(crate) paths: PathDag,
    pub(crate) turns: Vec<fewest_turns::Fewest>,
    pub(crate) index: index::Scratch,
    pub(crate) overlay: overlay::Scratch,
}

/// The scratch memory not in use. Entries are boxed, since every query moves one out and back.
pub(super) type Pool = Mutex<Vec<Box<Scratch>>>;

/// Memory that goes back to its pool when it is dropped.
pub(crate) struct BorrowedScratch<'a> {
    pool: &'a Pool,
    /// `None` only while it is being dropped.
    scratch: Option<Box<Scratch>>,
}

impl<'a> BorrowedScratch<'a> {
    #[inline]
    pub(super) fn new(pool: &'a Pool) -> Self {
        Self { pool, scratch: Some(lock(pool).pop().unwrap_or_default()) }
    }

    #[inline]
    pub(crate) fn get(&mut self) -> &mut Scratch {
        self.scratch.get_or_insert_default()
    }
}

impl Drop for BorrowedScratch<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(scratch) = self.scratch.take().filter(|_| !std::thread::panicking()) {
            lock(self.pool).push(scratch);
        }
    }
}
