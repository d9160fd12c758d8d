//! IDA* (Korf, 1985) that looks ahead into the next iteration, and shares long ones between threads.
//!
//! The last iteration would cost more than all the earlier ones together, and the look-ahead often
//! avoids it. A solution's estimate is seldom exact until it nears the goal, so the solution tends
//! to be among the deepest paths of the previous iteration. Paths past a certain depth are
//! therefore allowed the next iteration's bound. If one of them reaches the goal, and the iteration finds
//! nothing shorter, it is optimal. For the same reason, the branches that went deepest are searched
//! first in the next iteration.
//!
//! An iteration is split into branches according to the size of the previous one, never according
//! to the number of threads, and their results are combined in order. So the solution and the node
//! count are always the same.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::{Bound, ControlFlow};

use gridways_core::internal::{Budget, parallel};

use super::subtree::{Found, Iteration, Keep, NEVER, Traversal, Tree};
use crate::{Move, Stop};

/// An iteration gets one branch for every this many nodes of the previous one.
const NODES_PER_BRANCH: u64 = 1 << 11;
const MIN_BRANCHES: u64 = 8;
const MAX_BRANCHES: u64 = 1 << 14;
/// About how many times larger an iteration is than the previous one.
const GROWTH: u64 = 6;
/// There is no look-ahead after an iteration of fewer nodes than this. It would save little, and
/// there is too little data to choose its depth.
const MIN_NODES_FOR_LOOKAHEAD: u64 = 500;
/// The look-ahead should add about one node for every this many ordinary ones.
const NODES_PER_LOOKAHEAD_NODE: u64 = 64;

pub(super) struct Deepening<'a> {
    budget: &'a Budget<'a>,
    max_nodes: u64,
    /// The current iteration's bound on the length. No solution is shorter.
    pub(super) bound: u32,
    pub(super) expanded: u64,
    /// The nodes expanded by the last iteration that found no solution.
    last_iteration: u64,
    /// The greatest depth reached in each branch of that iteration.
    depths: BTreeMap<Vec<Move>, u32>,
    /// Where the look-ahead of the next iteration starts.
    lookahead_depth: u32,
    /// A solution that is at most one stride longer than `bound`.
    pub(super) near_optimal: Option<Vec<Move>>,
}

impl<'a> Deepening<'a> {
    pub(super) fn new(bound: u32, max_nodes: Option<u64>, budget: &'a Budget<'a>) -> Self {
        let max_nodes = max_nodes.unwrap_or(u64::MAX);
        Self {
            budget,
            max_nodes,
            bound,
            expanded: 0,
            last_iteration: 0,
            depths: BTreeMap::new(),
            lookahead_depth: NEVER,
            near_optimal: None,
        }
    }

    pub(super) fn first_solution(&mut self, tree: &dyn Tree) -> Result<Vec<Move>, Stop> {
        loop {
            if let Some(path) = self.deepen(tree)? {
                return Ok(path);
            }
        }
    }

    /// Runs one iteration. If it finds a shortest solution, `bound` is then that solution's length.
    pub(super) fn deepen(&mut self, tree: &dyn Tree) -> Result<Option<Vec<Move>>, Stop> {
        let mut found = self.iteration(tree, Keep::First, self.lookahead_depth)?;
        if let Some(path) = found.paths.pop() {
            return Ok(Some(path));
        }
        self.bound = self.bound.saturating_add(tree.stride());
        self.last_iteration = found.expanded;
        self.lookahead_depth = next_lookahead_depth(&found, self.lookahead_depth, tree.stride());
        Ok(self.near_optimal.take())
    }

    /// Allows this many more nodes.
    pub(super) fn allow(&mut self, nodes: u64) {
        self.max_nodes = self.expanded.saturating_add(nodes);
    }

    /// All the solutions, once [`first_solution`](Self::first_solution) has found their length.
    pub(super) fn all_solutions(&mut self, tree: &dyn Tree, keep: Keep) -> Result<Found, Stop> {
        self.iteration(tree, keep, NEVER)
    }

    /// Looks for solutions of `self.bound` moves.
    fn iteration(
        &mut self,
        tree: &dyn Tree,
        keep: Keep,
        lookahead_depth: u32,
    ) -> Result<Found, Stop> {
        let mut branches = self.branches(tree, lookahead_depth)?;
        let depths = std::mem::take(&mut self.depths);
        branches.sort_by_cached_key(|branch| Reverse(depth_before(branch, &depths)));
        let count = branches.len() as u64;
        let (bound, likely_nodes) = (self.bound, GROWTH * self.last_iteration / count.max(1));
        let iteration = Iteration::new(keep, self.max_nodes - self.expanded, self.budget);
        let stride = tree.stride();
        let explore = |(): &mut (), branch: u64| {
            let prefix = &branches[branch as usize];
            iteration.explore(
                tree,
                Traversal { prefix, depth: NEVER, bound, lookahead_depth, stride, likely_nodes },
            )
        };
        let threads = if count > 1 { self.budget.threads() } else { 1 };
        let (mut all, mut done) = (Found::default(), 0);
        let gather = |found: Found| {
            self.depths.insert(branches[done as usize].clone(), found.deepest);
            done += 1;
            all.stop = self.add_expanded(&found).err();
            all.merge(found);
            let is_solved = keep == Keep::First && !all.paths.is_empty();
            if all.stop.is_none() && !is_solved && done < count {
                all.stop = self.budget.report("searching", done, Some(count)).err();
            }
            if is_solved || all.stop.is_some() {
                iteration.cancel();
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        let _ = parallel::stream(threads, count, || (), explore, gather);
        self.near_optimal = all.longer.take();
        all.stop.map_or(Ok(all), Err)
    }

    /// Splits this iteration into branches. Returns each branch's first moves, in search order.
    fn branches(&mut self, tree: &dyn Tree, lookahead_depth: u32) -> Result<Vec<Vec<Move>>, Stop> {
        let wanted = (self.last_iteration / NODES_PER_BRANCH).min(MAX_BRANCHES);
        let mut branches = vec![Vec::new()];
        if wanted < MIN_BRANCHES || !tree.can_split() {
            return Ok(branches);
        }
        for depth in 1..self.bound {
            let traversal = Traversal {
                prefix: &[],
                depth,
                bound: self.bound,
                lookahead_depth,
                stride: tree.stride(),
                likely_nodes: wanted,
            };
            let iteration = Iteration::new(Keep::All, self.max_nodes - self.expanded, self.budget);
            let found = iteration.explore(tree, traversal);
            self.add_expanded(&found)?;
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

    fn add_expanded(&mut self, found: &Found) -> Result<(), Stop> {
        self.expanded += found.expanded;
        if self.expanded > self.max_nodes {
            self.expanded = self.max_nodes;
            return Err(Stop::Effort);
        }
        found.stop.map_or(Ok(()), Err)
    }
}

/// The greatest depth reached by the branch of the previous iteration that contains `branch`.
fn depth_before(branch: &[Move], depths: &BTreeMap<Vec<Move>, u32>) -> u32 {
    let nearest =
        depths.range::<[Move], _>((Bound::Unbounded, Bound::Included(branch))).next_back();
    nearest.filter(|(prefix, _)| branch.starts_with(prefix)).map_or(0, |(_, &depth)| depth)
}

/// The depth at which the next iteration's look-ahead starts, chosen so that few paths reach it.
/// `lookahead_depth` is that depth for the iteration that has just ended.
fn next_lookahead_depth(iteration: &Found, lookahead_depth: u32, stride: u32) -> u32 {
    if iteration.expanded < MIN_NODES_FOR_LOOKAHEAD {
        return NEVER;
    }
    if iteration.lookahead_nodes == 0 {
        return iteration.deepest + stride;
    }
    // In the next iteration, about 8 times the present share of nodes lies past a given depth.
    // Starting one move deeper halves that share.
    let wanted = (iteration.expanded - iteration.lookahead_nodes) / NODES_PER_LOOKAHEAD_NODE;
    let mut next = lookahead_depth;
    let mut lookahead_nodes = 8 * iteration.lookahead_nodes;
    while 2 * lookahead_nodes > 3 * wanted && next < lookahead_depth + 6 {
        (next, lookahead_nodes) = (next + 1, lookahead_nodes / 2);
    }
    next
}
