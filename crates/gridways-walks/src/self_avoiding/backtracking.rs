//! The reference algorithm: try every self-avoiding walk, depth first.

use std::ops::ControlFlow;

use gridways_core::internal::{Budget, Checkpoint, Random};

use super::dead_ends::DeadEnds;
use super::instance::Instance;
use super::pruning::Pruning;
use crate::Stop;

/// Nanoseconds that one move forwards and back takes.
pub(crate) const MOVE_COST: f64 = 12.0;

pub(crate) struct Backtracking<'a> {
    instance: &'a Instance,
    pruning: Pruning<'a>,
}

/// The fewest moves from each node to a node where the walk may end.
struct Distances<'a> {
    instance: &'a Instance,
    moves: Vec<u32>,
    /// The nodes whose distance has been measured.
    measured: Vec<u32>,
}

impl<'a> Distances<'a> {
    fn new(instance: &'a Instance) -> Self {
        let has_target = instance.to.is_some() || instance.is_cycle();
        let moves = vec![if has_target { u32::MAX } else { 0 }; instance.len()];
        let mut distances = Self { instance, moves, measured: Vec::new() };
        distances.measure(instance.to.as_slice(), 0);
        distances
    }

    /// Prepares for the walks from `start`. A cycle ends next to its start. Unless that start is
    /// given, it is the cycle's first node in reading order, so earlier nodes are out of reach.
    fn begin_at(&mut self, start: u32) {
        let instance = self.instance;
        if instance.is_cycle() {
            self.measure(
                &instance.predecessors()[start],
                if instance.from.is_some() { 0 } else { start },
            );
        }
    }

    /// Breadth-first search back from `targets`, through the nodes from `least` on.
    fn measure(&mut self, targets: &[u32], least: u32) {
        self.measured.drain(..).for_each(|node| self.moves[node as usize] = u32::MAX);
        let (mut nodes, mut distance, mut next) = (targets, 0, 0);
        while distance as usize <= self.instance.max_moves {
            for &node in nodes.iter().filter(|&&node| node >= least) {
                if self.moves[node as usize] == u32::MAX {
                    self.moves[node as usize] = distance;
                    self.measured.push(node);
                }
            }
            let Some(&node) = self.measured.get(next) else { break };
            (nodes, distance) =
                (&self.instance.predecessors()[node], self.moves[node as usize] + 1);
            next += 1;
        }
    }

    /// Whether a walk that is at `node` after `moves` moves can still end with an allowed length.
    #[inline]
    fn can_finish(&self, node: u32, moves: usize) -> bool {
        (self.moves[node as usize] as usize <= self.instance.max_moves - moves
            || moves == 0 && self.instance.is_cycle())
            && (Some(node) != self.instance.to || moves >= self.instance.min_moves)
    }
}

impl<'a> Backtracking<'a> {
    pub(crate) fn new(instance: &'a Instance) -> Self {
        Self { instance, pruning: Pruning::new(instance) }
    }

    /// The moves to try after `walk`.
    #[inline]
    fn moves_after(&self, walk: &[u32]) -> &'a [u32] {
        let (instance, head) = (self.instance, walk[walk.len() - 1]);
        let is_over = walk.len() > instance.max_moves || Some(head) == instance.to;
        if is_over { &[] } else { &instance.successors[head] }
    }

    #[inline]
    fn is_counted(&self, walk: &[u32]) -> bool {
        let (instance, head) = (self.instance, walk[walk.len() - 1]);
        walk.len() > instance.min_moves
            && instance.to.is_none_or(|to| to == head)
            && (!instance.is_closed() || instance.has_move(head, walk[0]))
            && !instance.is_counted_as_reverse(walk)
    }

    /// Passes each walk to `visit`, in the order of the lists of successors, until it returns
    /// `Break`. Ends with [`Stop::Effort`] after about `effort` moves. When it finds no walk for a
    /// while, [`DeadEnds`] lets it backtrack several moves at once.
    pub(crate) fn each_walk(
        &self,
        effort: f64,
        budget: &Budget,
        mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let (instance, effort) = (self.instance, effort as u64);
        let mut checkpoint = Checkpoint::new(budget, "trying walks", None);
        let (mut distances, mut dead_ends) =
            (Distances::new(instance), DeadEnds::new(instance, &self.pruning));
        let mut visited = vec![false; instance.len()];
        let starts: Vec<u32> = instance.starts().collect();
        let (mut walk, mut untried, mut tried) = (Vec::new(), vec![starts.iter()], 0);
        while let Some(moves) = untried.last_mut() {
            let is_free =
                |&&node: &&u32| !visited[node as usize] && distances.can_finish(node, walk.len());
            if let Some(&next) = moves.find(is_free) {
                if walk.is_empty() {
                    distances.begin_at(next);
                    budget.check()?;
                }
                visited[next as usize] = true;
                walk.push(next);
                untried.push(self.moves_after(&walk).iter());
                if self.is_counted(&walk) {
                    if visit(&walk).is_break() {
                        break;
                    }
                    dead_ends.found(&walk);
                }
                tried += 1;
                checkpoint.spend(8, tried)?;
                continue;
            } else if tried > effort {
                return Err(Stop::Effort);
            }
            let length = dead_ends.backtrack(&walk, budget)?;
            untried.truncate(if walk.is_empty() { 0 } else { length + 1 });
            walk.drain(length..).for_each(|node| visited[node as usize] = false);
        }
        Ok(())
    }

    /// Knuth's estimate of the size of the search tree: the product of the numbers of choices along
    /// a random walk.
    pub(crate) fn moves_to_try(&self) -> f64 {
        let probes = (4_000_000 / (self.instance.max_moves + 1)).clamp(1, 64);
        let (mut random, mut total) = (Random::new(0), 0.0);
        let (mut visited, starts) = (vec![false; self.instance.len()], self.instance.starts());
        let mut distances = Distances::new(self.instance);
        for _ in 0..probes.min(probes * starts.len()) {
            let mut walk = vec![starts.start + random.below(starts.len() as u64) as u32];
            distances.begin_at(walk[0]);
            let mut walks = starts.len() as f64;
            while (1.0..1e200).contains(&walks) {
                total += walks;
                visited[walk[walk.len() - 1] as usize] = true;
                let is_free = |&&node: &&u32| {
                    !visited[node as usize] && distances.can_finish(node, walk.len())
                };
                let choices: Vec<&u32> = self.moves_after(&walk).iter().filter(is_free).collect();
                walks *= choices.len() as f64;
                walk.extend(
                    choices.get(random.below(choices.len().max(1) as u64) as usize).copied(),
                );
            }
            walk.iter().for_each(|&node| visited[node as usize] = false);
        }
        total / probes as f64
    }
}
