//! One depth-first traversal of part of a search tree, and its results.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use gridways_core::internal::Budget;

use crate::{Move, Stop, UBig};

/// The nodes between two checks of the limits.
const CHECK_INTERVAL: u64 = 1 << 13;
/// A depth that is never reached.
pub(super) const NEVER: u32 = u32::MAX;

/// The tree of move sequences from one board. Each node has an estimate.
pub(super) trait Tree: Sync {
    /// The lower bound at the root.
    fn estimate(&self) -> u32;

    /// The lengths of any two solutions differ by a multiple of this, as they do from the estimate.
    fn stride(&self) -> u32 {
        2
    }

    /// Whether an iteration may be split into branches. A tree with a transposition table would lose
    /// what the branches share.
    fn can_split(&self) -> bool {
        true
    }

    /// Searches the paths that `traversal` describes, always in the same order, and reports nodes and
    /// paths to `visitor`. Stops when the visitor returns `Break`.
    fn explore(&self, traversal: Traversal, visitor: &mut Visitor) -> ControlFlow<()>;
}

/// The paths that begin with `prefix`, stay within the bound, and end at the goal or at `depth`.
#[derive(Clone, Copy)]
pub(super) struct Traversal<'a> {
    pub(super) prefix: &'a [Move],
    pub(super) depth: u32,
    /// The iteration's bound on the length of a path.
    pub(super) bound: u32,
    /// From this depth on, a path may be `stride` moves longer than `bound`.
    pub(super) lookahead_depth: u32,
    pub(super) stride: u32,
    /// About how many nodes the traversal will expand.
    pub(super) likely_nodes: u64,
}

impl Traversal<'_> {
    /// The greatest estimate that a node at `depth` may have.
    #[inline(always)]
    pub(super) fn max_estimate(&self, depth: u32) -> i64 {
        i64::from(self.bound) - i64::from(depth)
            + i64::from(self.stride) * i64::from(depth >= self.lookahead_depth)
    }

    pub(super) fn longest(&self) -> u32 {
        self.bound.saturating_add(2)
    }
}

/// What to do with the paths found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    First,
    All,
    Count,
}

#[derive(Default)]
pub(super) struct Found {
    pub(super) count: UBig,
    pub(super) paths: Vec<Vec<Move>>,
    /// The first solution that is one stride longer than the bound.
    pub(super) longer: Option<Vec<Move>>,
    pub(super) expanded: u64,
    /// How many of the expanded nodes were deep enough for the look-ahead.
    pub(super) lookahead_nodes: u64,
    pub(super) deepest: u32,
    pub(super) stop: Option<Stop>,
}

impl Found {
    /// Adds the results of a later traversal.
    pub(super) fn merge(&mut self, mut later: Self) {
        self.count += later.count;
        self.paths.append(&mut later.paths);
        self.longer = self.longer.take().or(later.longer);
        self.expanded += later.expanded;
        self.lookahead_nodes += later.lookahead_nodes;
        self.deepest = self.deepest.max(later.deepest);
    }
}

/// What the traversals of one iteration share.
pub(super) struct Iteration<'a> {
    budget: &'a Budget<'a>,
    keep: Keep,
    max_nodes: u64,
    is_over: AtomicBool,
    kept_bytes: AtomicU64,
}

impl<'a> Iteration<'a> {
    pub(super) fn new(keep: Keep, max_nodes: u64, budget: &'a Budget<'a>) -> Self {
        Self { budget, keep, max_nodes, is_over: false.into(), kept_bytes: 0.into() }
    }

    pub(super) fn explore(&self, tree: &dyn Tree, traversal: Traversal) -> Found {
        let found = Found::default();
        let mut visitor = Visitor {
            iteration: self,
            traversal,
            found,
            next_check: 0,
            reports: !tree.can_split(),
        };
        let _ = tree.explore(traversal, &mut visitor);
        visitor.found
    }

    /// Ends the traversals that are still running.
    pub(super) fn cancel(&self) {
        self.is_over.store(true, Ordering::Relaxed);
    }
}

/// Counts the nodes of one traversal, keeps its paths, and says when to stop.
pub(super) struct Visitor<'a> {
    iteration: &'a Iteration<'a>,
    traversal: Traversal<'a>,
    found: Found,
    next_check: u64,
    /// Whether to report the node count as progress. Set if the tree cannot be split, since there are
    /// then no finished branches to report.
    reports: bool,
}

impl Visitor<'_> {
    pub(super) fn keep(&self) -> Keep {
        self.iteration.keep
    }

    /// Counts the solutions through a position that was searched before, and returns `count`.
    pub(super) fn found_again(&mut self, count: UBig) -> UBig {
        self.found.count += &count;
        count
    }

    /// Stops unless `bytes` fit the memory limit.
    pub(super) fn check_memory(&mut self, bytes: u64) -> ControlFlow<()> {
        self.stop_on_error(self.iteration.budget.fits(bytes))
    }

    /// Counts nodes at these depths, and checks the limits. Call it before expanding them.
    #[inline]
    pub(super) fn expand(&mut self, depths: impl Iterator<Item = u32>) -> ControlFlow<()> {
        let Found { mut expanded, mut lookahead_nodes, mut deepest, .. } = self.found;
        for depth in depths {
            expanded += 1;
            lookahead_nodes += u64::from(depth >= self.traversal.lookahead_depth);
            deepest = deepest.max(depth);
        }
        (self.found.expanded, self.found.lookahead_nodes, self.found.deepest) =
            (expanded, lookahead_nodes, deepest);
        if self.found.expanded > self.iteration.max_nodes {
            return self.stop_on_error(Err(Stop::Effort));
        }
        if self.found.expanded >= self.next_check {
            self.next_check = self.found.expanded + CHECK_INTERVAL;
            if self.iteration.is_over.load(Ordering::Relaxed) {
                return ControlFlow::Break(());
            }
            let budget = self.iteration.budget;
            return self.stop_on_error(if self.reports && expanded > CHECK_INTERVAL {
                budget.report("searching", expanded, None)
            } else {
                budget.check()
            });
        }
        ControlFlow::Continue(())
    }

    /// Records a path that has reached the goal or the depth limit.
    pub(super) fn found_path(
        &mut self,
        length: u32,
        path: impl FnOnce() -> Vec<Move>,
    ) -> ControlFlow<()> {
        if length > self.traversal.bound {
            self.found.longer.get_or_insert_with(path);
            return ControlFlow::Continue(());
        }
        self.found.count += 1u8;
        if self.iteration.keep == Keep::Count {
            return ControlFlow::Continue(());
        }
        self.found.paths.push(path());
        if self.iteration.keep == Keep::First {
            return ControlFlow::Break(());
        }
        // The path, its packed copy, and the spare capacity of the vectors that hold both.
        let bytes = u64::from(length) * 5 / 4 + 160;
        let kept = self.iteration.kept_bytes.fetch_add(bytes, Ordering::Relaxed) + bytes;
        self.stop_on_error(self.iteration.budget.fits(kept))
    }

    fn stop_on_error(&mut self, limit: Result<(), Stop>) -> ControlFlow<()> {
        self.found.stop = limit.err();
        if limit.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
