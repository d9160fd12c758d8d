//! Whether some walk has exactly k moves, for any k and any graph.
//!
//! Take a node on a cycle of c moves, the *pivot*. Any walk through it can be lengthened by any
//! multiple of c. So consider the walks through the pivot whose length is congruent to k modulo c:
//! one of exactly k moves exists if and only if the shortest has at most k moves. Otherwise no walk
//! of k moves uses the pivot, and the pivot is removed. Once no cycle is left, every walk has fewer
//! moves than the graph has nodes.
//!
//! The graph lists predecessors, so every search here runs from the targets back to the starts.

use gridways_core::internal::{Budget, Checkpoint};

use super::components::Components;
use super::move_graph::Graph;
use crate::Stop;

pub(crate) fn exists(graph: &Graph, steps: u64, budget: &Budget) -> Result<bool, Stop> {
    if !graph.may_end_after(steps, graph.period()) {
        return Ok(false);
    }
    let mut search = Search { graph, steps, budget, removed: vec![false; graph.len()] };
    let mut pivots = Vec::new();
    loop {
        let components = Components::new(graph, &pivots, budget)?;
        let Some(pivot) = components.cyclic(graph).min_by_key(|&node| graph.depths[node]) else {
            return Ok(search.follow(u64::MAX)? == Some(true));
        };
        if search.passes_through(pivot)? {
            return Ok(true);
        }
        search.removed[pivot] = true;
        pivots.push(pivot);
        // Removing pivots one by one always ends, but following the set of reachable nodes until it
        // repeats usually ends sooner.
        if pivots.len() == 1
            && let Some(answer) = search.follow(4 * graph.len() as u64)?
        {
            return Ok(answer);
        }
    }
}

/// Detects when the set of reached cells repeats, by Brent's cycle finding.
pub(crate) struct CycleDetector {
    saved: Vec<bool>,
    saved_at: u64,
    step: u64,
}

impl CycleDetector {
    pub(crate) fn new(first: &[bool]) -> Self {
        Self { saved: first.to_vec(), saved_at: 0, step: 0 }
    }

    /// Takes the set after one more move, and returns `left`, the number of moves still to make. If
    /// the set has repeated, `left` is first reduced modulo the period.
    pub(crate) fn skip_periods(&mut self, now: &[bool], left: u64) -> u64 {
        self.step += 1;
        if now == self.saved {
            return left % (self.step - self.saved_at);
        }
        if self.step.is_power_of_two() {
            (self.saved, self.saved_at) = (now.to_vec(), self.step);
        }
        left
    }
}

struct Search<'a> {
    graph: &'a Graph,
    steps: u64,
    budget: &'a Budget<'a>,
    removed: Vec<bool>,
}

impl Search<'_> {
    fn kept<'a>(&'a self, nodes: &'a [u32]) -> impl Iterator<Item = usize> + 'a {
        nodes.iter().map(|&node| node as usize).filter(|&node| !self.removed[node])
    }

    /// Follows the set of reachable nodes move by move. `None` if `max_moves` moves are not enough
    /// to decide.
    fn follow(&self, max_moves: u64) -> Result<Option<bool>, Stop> {
        let mut checkpoint = Checkpoint::new(self.budget, "following walks", None);
        let mut now = vec![false; self.graph.len()];
        self.kept(&self.graph.targets).for_each(|end| now[end] = true);
        let (mut repeats, mut left) = (CycleDetector::new(&now), self.steps);
        for step in 1..=max_moves {
            let nodes = (0..now.len()).filter(|&node| now[node]);
            if left == 0 || !now.contains(&true) {
                return Ok(Some({ nodes }.any(|node| self.graph.is_start(node))));
            }
            let mut next = vec![false; now.len()];
            for node in nodes {
                self.kept(self.graph.predecessors(node))
                    .for_each(|predecessor| next[predecessor] = true);
                checkpoint.spend(self.graph.predecessors(node).len(), step)?;
            }
            checkpoint.spend(now.len(), step)?;
            left = repeats.skip_periods(&next, left - 1);
            now = next;
        }
        Ok(None)
    }

    fn passes_through(&self, pivot: usize) -> Result<bool, Stop> {
        let is_pivot = |node, _| node == pivot;
        let cycle = self.fewest(self.graph.predecessors(pivot), pivot, 1, is_pivot)?;
        let cycle = 1 + cycle.expect("the pivot lies on a cycle");
        let fits =
            |node, moves: u64| self.graph.is_start(node) && moves % cycle == self.steps % cycle;
        let shortest = self.fewest(&self.graph.targets, pivot, cycle, fits)?;
        Ok(shortest.is_some_and(|moves| moves <= self.steps))
    }

    /// Breadth-first search whose states are a node, the number of moves modulo `cycle`, and
    /// whether `pivot` has been passed.
    fn fewest(
        &self,
        firsts: &[u32],
        pivot: usize,
        cycle: u64,
        is_goal: impl Fn(usize, u64) -> bool,
    ) -> Result<Option<u64>, Stop> {
        let nodes = self.graph.len() as u64;
        self.budget.fits(self.graph.bytes() + nodes * (cycle / 4 + 128))?;
        let mut seen = vec![0u64; (2 * nodes * cycle).div_ceil(64) as usize];
        let mut enter = |node: usize, passed: bool, moves: u64| {
            let passed = passed || node == pivot;
            let state = 2 * (moves % cycle * nodes + node as u64) + u64::from(passed);
            let (word, bit) = (&mut seen[(state / 64) as usize], 1 << (state % 64));
            (std::mem::replace(word, *word | bit) & bit == 0).then_some((node, passed))
        };
        let mut level: Vec<_> =
            self.kept(firsts).filter_map(|node| enter(node, false, 0)).collect();
        let mut checkpoint = Checkpoint::new(self.budget, "searching", None);
        let mut moves = 0;
        while !level.is_empty() {
            let mut next = Vec::new();
            for (node, passed) in level {
                if passed && is_goal(node, moves) {
                    return Ok(Some(moves));
                }
                let predecessors = self.graph.predecessors(node);
                next.extend(
                    self.kept(predecessors).filter_map(|node| enter(node, passed, moves + 1)),
                );
                checkpoint.spend(4 * predecessors.len(), moves)?;
            }
            (level, moves) = (next, moves + 1);
        }
        Ok(None)
    }
}
