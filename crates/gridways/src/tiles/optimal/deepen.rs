//! Iterative deepening, with each long round shared between threads.
//!
//! A round is cut into branches by the size of the round before, never by the number of threads,
//! and their results are taken in order. So the solution and the nodes counted are always the same.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::Stop;
use crate::limits::{Budget, parallel};
use crate::tiles::Move;

/// A round gets one branch for this many nodes of the round before, which was some 5 times smaller.
const NODES_PER_BRANCH: u64 = 1 << 13;
const FEWEST_BRANCHES: u64 = 8;
const MOST_BRANCHES: u64 = 1 << 14;
/// Nodes between looks at the clock.
const CHECK_INTERVAL: u64 = 1 << 13;

/// The ways from one board, with a lower bound at every node.
pub(super) trait Tree: Sync {
    /// The lower bound at the root.
    fn estimate(&self) -> u32;

    /// Shows `visitor` the paths that `walk` asks for, in the order of moves, until it breaks.
    fn explore(&self, walk: Walk, visitor: &mut Visitor) -> ControlFlow<()>;
}

/// The paths of `depth` moves that begin with `prefix` and may yet end within `bound` moves.
/// If `depth` is `bound`, they are solutions.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub(super) prefix: &'a [Move],
    pub(super) depth: u32,
    pub(super) bound: u32,
    /// A guess at the nodes on the way.
    pub(super) likely_nodes: u64,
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
    expanded: u64,
    stop: Option<Stop>,
}

/// What the walks of one round share.
struct Round<'a> {
    budget: &'a Budget<'a>,
    keep: Keep,
    most_nodes: u64,
    is_over: AtomicBool,
    kept_bytes: AtomicU64,
}

impl Round<'_> {
    fn explore(&self, tree: &dyn Tree, walk: Walk, keep: Keep) -> Found {
        let mut visitor = Visitor { round: self, keep, found: Found::default(), next_check: 0 };
        let _ = tree.explore(walk, &mut visitor);
        visitor.found
    }
}

/// Follows one walk: counts its nodes, keeps its paths, and says when to stop.
pub(super) struct Visitor<'a> {
    round: &'a Round<'a>,
    keep: Keep,
    found: Found,
    next_check: u64,
}

impl Visitor<'_> {
    /// Call it before expanding `nodes`.
    #[inline]
    pub(super) fn expand(&mut self, nodes: usize) -> ControlFlow<()> {
        self.found.expanded += nodes as u64;
        if self.found.expanded > self.round.most_nodes {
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
    pub(super) fn arrive(&mut self, path: impl FnOnce() -> Vec<Move>) -> ControlFlow<()> {
        self.found.count += 1;
        if self.keep == Keep::Count {
            return ControlFlow::Continue(());
        }
        let path = path();
        // With its packed copy, and the lists that hold both as they grow.
        let bytes = path.len() as u64 * 5 / 4 + 160;
        self.found.paths.push(path);
        if self.keep == Keep::First {
            return ControlFlow::Break(());
        }
        let kept = self.round.kept_bytes.fetch_add(bytes, Ordering::Relaxed) + bytes;
        self.heed(self.round.budget.fits(kept))
    }

    fn heed(&mut self, limit: Result<(), Stop>) -> ControlFlow<()> {
        self.found.stop = limit.err();
        if limit.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

pub(super) struct Deepening<'a> {
    budget: &'a Budget<'a>,
    most_nodes: u64,
    /// No solution is shorter.
    pub(super) bound: u32,
    pub(super) expanded: u64,
    /// The nodes of the last round that found nothing.
    last_round: u64,
}

impl<'a> Deepening<'a> {
    pub(super) fn new(bound: u32, most_nodes: Option<u64>, budget: &'a Budget<'a>) -> Self {
        let most_nodes = most_nodes.unwrap_or(u64::MAX);
        Self { budget, most_nodes, bound, expanded: 0, last_round: 0 }
    }

    pub(super) fn first_solution(&mut self, tree: &dyn Tree) -> Result<Vec<Move>, Stop> {
        loop {
            let before = self.expanded;
            if let Some(path) = self.round(tree, Keep::First)?.paths.pop() {
                return Ok(path);
            }
            self.last_round = self.expanded - before;
            // Every solution of a board has the same parity.
            self.bound += 2;
        }
    }

    /// Looks for solutions of exactly `self.bound` moves.
    pub(super) fn round(&mut self, tree: &dyn Tree, keep: Keep) -> Result<Found, Stop> {
        let round = Round {
            budget: self.budget,
            keep,
            most_nodes: self.most_nodes - self.expanded,
            is_over: false.into(),
            kept_bytes: 0.into(),
        };
        let branches = self.branches(tree, &round)?;
        let count = branches.len() as u64;
        let (bound, likely_nodes) = (self.bound, 5 * self.last_round / count.max(1));
        let explore = |(): &mut (), branch: u64| {
            let prefix = &branches[branch as usize];
            round.explore(tree, Walk { prefix, depth: bound, bound, likely_nodes }, round.keep)
        };
        let (mut all, mut done) = (Found::default(), 0);
        let threads = if count > 1 { self.budget.threads() } else { 1 };
        let _ = parallel::stream(
            threads,
            count,
            || (),
            explore,
            |mut found| {
                done += 1;
                all.stop = self.account(&found).err();
                all.count += found.count;
                all.paths.append(&mut found.paths);
                let is_solved = keep == Keep::First && all.count > 0;
                if all.stop.is_none() && !is_solved && 1 < count && done < count {
                    all.stop = self.budget.report("searching", done, Some(count)).err();
                }
                if is_solved || all.stop.is_some() {
                    round.is_over.store(true, Ordering::Relaxed);
                    return ControlFlow::Break(());
                }
                ControlFlow::Continue(())
            },
        );
        all.stop.map_or(Ok(all), Err)
    }

    /// The beginnings of all paths of this round, in order.
    fn branches(&mut self, tree: &dyn Tree, round: &Round) -> Result<Vec<Vec<Move>>, Stop> {
        let wanted = (self.last_round / NODES_PER_BRANCH).min(MOST_BRANCHES);
        let mut branches = vec![Vec::new()];
        if wanted < FEWEST_BRANCHES {
            return Ok(branches);
        }
        for depth in 1..self.bound {
            let walk = Walk { prefix: &[], depth, bound: self.bound, likely_nodes: wanted };
            let found = round.explore(tree, walk, Keep::All);
            self.account(&found)?;
            round.kept_bytes.store(0, Ordering::Relaxed);
            let is_shrinking = found.paths.len() < branches.len() / 2;
            if is_shrinking {
                break;
            }
            branches = found.paths;
            if branches.len() as u64 >= wanted {
                break;
            }
        }
        Ok(branches)
    }

    fn account(&mut self, found: &Found) -> Result<(), Stop> {
        self.expanded += found.expanded;
        if self.expanded > self.most_nodes {
            self.expanded = self.most_nodes;
            return Err(Stop::Effort);
        }
        found.stop.map_or(Ok(()), Err)
    }
}
