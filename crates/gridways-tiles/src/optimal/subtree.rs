//! One depth-first walk through part of a search tree, and what is kept of it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use gridways_core::internal::Budget;

use crate::{Move, Stop};

/// Nodes between looks at the clock.
const CHECK_INTERVAL: u64 = 1 << 13;
/// A depth that no walk reaches.
pub(super) const NEVER: u32 = u32::MAX;

/// The ways from one board, with a lower bound at every node that is 0 only at the goal.
pub(super) trait Tree: Sync {
    /// The lower bound at the root.
    fn estimate(&self) -> u32;

    /// Shows `visitor` the paths that `walk` asks for, in the order of moves, until it breaks.
    fn explore(&self, walk: Walk, visitor: &mut Visitor) -> ControlFlow<()>;
}

/// The paths that begin with `prefix`, keep to the allowance, and end at the goal or at `depth`.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub(super) prefix: &'a [Move],
    pub(super) depth: u32,
    /// No solution is shorter.
    pub(super) bound: u32,
    /// From this depth on, a path may be two moves longer than `bound`.
    pub(super) grace: u32,
    /// A guess at the nodes on the way.
    pub(super) likely_nodes: u64,
}

impl Walk<'_> {
    /// The greatest estimate that a node at `depth` may have.
    #[inline(always)]
    pub(super) fn allowance(&self, depth: u32) -> i64 {
        i64::from(self.bound) - i64::from(depth) + 2 * i64::from(depth >= self.grace)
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
    pub(super) count: u64,
    pub(super) paths: Vec<Vec<Move>>,
    /// The first solution that needed the grace.
    pub(super) longer: Option<Vec<Move>>,
    pub(super) expanded: u64,
    /// Those of them that were deep enough for the grace.
    pub(super) graced: u64,
    pub(super) deepest: u32,
    pub(super) stop: Option<Stop>,
}

impl Found {
    /// Adds the finds of a later walk.
    pub(super) fn absorb(&mut self, mut later: Self) {
        self.count += later.count;
        self.paths.append(&mut later.paths);
        self.longer = self.longer.take().or(later.longer);
        self.expanded += later.expanded;
        self.graced += later.graced;
        self.deepest = self.deepest.max(later.deepest);
    }
}

/// What the walks of one round share.
pub(super) struct Round<'a> {
    budget: &'a Budget<'a>,
    keep: Keep,
    max_nodes: u64,
    is_over: AtomicBool,
    kept_bytes: AtomicU64,
}

impl<'a> Round<'a> {
    pub(super) fn new(keep: Keep, max_nodes: u64, budget: &'a Budget<'a>) -> Self {
        Self { budget, keep, max_nodes, is_over: false.into(), kept_bytes: 0.into() }
    }

    pub(super) fn explore(&self, tree: &dyn Tree, walk: Walk) -> Found {
        let found = Found::default();
        let mut visitor = Visitor { round: self, walk, found, next_check: 0 };
        let _ = tree.explore(walk, &mut visitor);
        visitor.found
    }

    /// Ends the walks that are still under way.
    pub(super) fn call_off(&self) {
        self.is_over.store(true, Ordering::Relaxed);
    }
}

/// Follows one walk: counts its nodes, keeps its paths, and says when to stop.
pub(super) struct Visitor<'a> {
    round: &'a Round<'a>,
    walk: Walk<'a>,
    found: Found,
    next_check: u64,
}

impl Visitor<'_> {
    /// Call it before expanding nodes at these depths.
    #[inline]
    pub(super) fn expand(&mut self, depths: impl Iterator<Item = u32>) -> ControlFlow<()> {
        let Found { mut expanded, mut graced, mut deepest, .. } = self.found;
        for depth in depths {
            expanded += 1;
            graced += u64::from(depth >= self.walk.grace);
            deepest = deepest.max(depth);
        }
        (self.found.expanded, self.found.graced, self.found.deepest) = (expanded, graced, deepest);
        if self.found.expanded > self.round.max_nodes {
            return self.heed(Err(Stop::Effort));
        }
        if self.found.expanded >= self.next_check {
            self.next_check = self.found.expanded + CHECK_INTERVAL;
            if self.round.is_over.load(Ordering::Relaxed) {
                return ControlFlow::Break(());
            }
            return self.heed(self.round.budget.check());
        }
        ControlFlow::Continue(())
    }

    /// Call it for each path found.
    pub(super) fn arrive(
        &mut self,
        length: u32,
        path: impl FnOnce() -> Vec<Move>,
    ) -> ControlFlow<()> {
        if length > self.walk.bound {
            self.found.longer.get_or_insert_with(path);
            return ControlFlow::Continue(());
        }
        self.found.count += 1;
        if self.round.keep == Keep::Count {
            return ControlFlow::Continue(());
        }
        self.found.paths.push(path());
        if self.round.keep == Keep::First {
            return ControlFlow::Break(());
        }
        // With its packed copy, and the lists that hold both as they grow.
        let bytes = u64::from(length) * 5 / 4 + 160;
        let kept = self.round.kept_bytes.fetch_add(bytes, Ordering::Relaxed) + bytes;
        self.heed(self.round.budget.fits(kept))
    }

    fn heed(&mut self, limit: Result<(), Stop>) -> ControlFlow<()> {
        self.found.stop = limit.err();
        if limit.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
