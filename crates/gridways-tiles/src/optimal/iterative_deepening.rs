//! IDA* (Korf, 1985) that looks ahead into the next iteration, and shares long ones between threads.
//!
//! The last round would cost more than all before it. But a solution's estimate is seldom exact
//! until it nears the goal, so it tends to be among the few paths that last longest in the round
//! before. Those get two moves of grace. If one arrives, and the round finds nothing shorter, it
//! is optimal. For the same reason, the branches that went deepest are the first in the next round.
//!
//! A round is cut into branches by the size of the round before, never by the number of threads,
//! and their results are taken in order. So the solution and the nodes counted are always the same.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::{Bound, ControlFlow};

use gridways_core::internal::{Budget, parallel};

use super::subtree::{Found, Keep, NEVER, Round, Tree, Walk};
use crate::{Move, Stop};

/// A round gets one branch for this many nodes of the round before.
const NODES_PER_BRANCH: u64 = 1 << 11;
const MIN_BRANCHES: u64 = 8;
const MAX_BRANCHES: u64 = 1 << 14;
/// About how many times larger a round is than the one before.
const GROWTH: u64 = 6;
/// After a shorter round there is too little to save, and to judge by.
const MIN_NODES_FOR_GRACE: u64 = 500;
/// The grace is meant to add one node to this many.
const NODES_PER_GRACED: u64 = 64;

pub(super) struct Deepening<'a> {
    budget: &'a Budget<'a>,
    max_nodes: u64,
    /// No solution is shorter.
    pub(super) bound: u32,
    pub(super) expanded: u64,
    /// The nodes of the last round that found nothing.
    last_round: u64,
    /// How deep each of its branches went.
    depths: BTreeMap<Vec<Move>, u32>,
    /// A solution that is at most two moves longer than `bound`.
    pub(super) nearly: Option<Vec<Move>>,
}

impl<'a> Deepening<'a> {
    pub(super) fn new(bound: u32, max_nodes: Option<u64>, budget: &'a Budget<'a>) -> Self {
        let max_nodes = max_nodes.unwrap_or(u64::MAX);
        Self {
            budget,
            max_nodes,
            bound,
            expanded: 0,
            last_round: 0,
            depths: BTreeMap::new(),
            nearly: None,
        }
    }

    pub(super) fn first_solution(&mut self, tree: &dyn Tree) -> Result<Vec<Move>, Stop> {
        let mut grace = NEVER;
        loop {
            let mut found = self.round(tree, Keep::First, grace)?;
            if let Some(path) = found.paths.pop() {
                return Ok(path);
            }
            // Every solution of a board has the same parity.
            self.bound = self.bound.saturating_add(2);
            self.last_round = found.expanded;
            if let Some(path) = self.nearly.take() {
                return Ok(path);
            }
            grace = next_grace(&found, grace);
        }
    }

    /// All the solutions, once [`first_solution`](Self::first_solution) has found their length.
    pub(super) fn all_solutions(&mut self, tree: &dyn Tree, keep: Keep) -> Result<Found, Stop> {
        self.round(tree, keep, NEVER)
    }

    /// Looks for solutions of `self.bound` moves.
    fn round(&mut self, tree: &dyn Tree, keep: Keep, grace: u32) -> Result<Found, Stop> {
        let mut branches = self.branches(tree, grace)?;
        let depths = std::mem::take(&mut self.depths);
        branches.sort_by_cached_key(|branch| Reverse(depth_before(branch, &depths)));
        let count = branches.len() as u64;
        let (bound, likely_nodes) = (self.bound, GROWTH * self.last_round / count.max(1));
        let round = Round::new(keep, self.max_nodes - self.expanded, self.budget);
        let explore = |(): &mut (), branch: u64| {
            let prefix = &branches[branch as usize];
            round.explore(tree, Walk { prefix, depth: NEVER, bound, grace, likely_nodes })
        };
        let threads = if count > 1 { self.budget.threads() } else { 1 };
        let (mut all, mut done) = (Found::default(), 0);
        let gather = |found: Found| {
            self.depths.insert(branches[done as usize].clone(), found.deepest);
            done += 1;
            all.stop = self.account(&found).err();
            all.absorb(found);
            let is_solved = keep == Keep::First && all.count > 0;
            if all.stop.is_none() && !is_solved && done < count {
                all.stop = self.budget.report("searching", done, Some(count)).err();
            }
            if is_solved || all.stop.is_some() {
                round.call_off();
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        let _ = parallel::stream(threads, count, || (), explore, gather);
        self.nearly = all.longer.take();
        all.stop.map_or(Ok(all), Err)
    }

    /// The beginnings of all paths of this round, in order.
    fn branches(&mut self, tree: &dyn Tree, grace: u32) -> Result<Vec<Vec<Move>>, Stop> {
        let wanted = (self.last_round / NODES_PER_BRANCH).min(MAX_BRANCHES);
        let mut branches = vec![Vec::new()];
        if wanted < MIN_BRANCHES {
            return Ok(branches);
        }
        for depth in 1..self.bound {
            let walk = Walk { prefix: &[], depth, bound: self.bound, grace, likely_nodes: wanted };
            let round = Round::new(Keep::All, self.max_nodes - self.expanded, self.budget);
            let found = round.explore(tree, walk);
            self.account(&found)?;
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
        if self.expanded > self.max_nodes {
            self.expanded = self.max_nodes;
            return Err(Stop::Effort);
        }
        found.stop.map_or(Ok(()), Err)
    }
}

/// How deep the branch of the round before went, of which `branch` is a part.
fn depth_before(branch: &[Move], depths: &BTreeMap<Vec<Move>, u32>) -> u32 {
    let nearest =
        depths.range::<[Move], _>((Bound::Unbounded, Bound::Included(branch))).next_back();
    nearest.filter(|(prefix, _)| branch.starts_with(prefix)).map_or(0, |(_, &depth)| depth)
}

/// The depth that few paths of the next round will reach, judged by a round that had `grace`.
fn next_grace(round: &Found, grace: u32) -> u32 {
    if round.expanded < MIN_NODES_FOR_GRACE {
        return NEVER;
    }
    if round.graced == 0 {
        return round.deepest + 2;
    }
    // A round later, the same share of the nodes lies some three moves deeper. A move halves it.
    let wanted = (round.expanded - round.graced) / NODES_PER_GRACED;
    let mut next = grace;
    let mut graced = 8 * round.graced;
    while 2 * graced > 3 * wanted && next < grace + 6 {
        (next, graced) = (next + 1, graced / 2);
    }
    next
}
