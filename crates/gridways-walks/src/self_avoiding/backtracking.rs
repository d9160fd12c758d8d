//! The reference algorithm: try every self-avoiding walk, depth first.

use std::ops::ControlFlow;

use gridways_core::internal::{Budget, Checkpoint, Random};

use super::instance::Instance;
use super::pruning::Pruning;
use crate::Stop;

/// Nanoseconds that one move forwards and back takes.
pub(crate) const MOVE_COST: f64 = 12.0;

pub(crate) struct Backtracking<'a> {
    instance: &'a Instance,
    pruning: Pruning<'a>,
    /// The fewest moves from each node to a target.
    distances: Vec<u32>,
}

impl<'a> Backtracking<'a> {
    pub(crate) fn new(instance: &'a Instance) -> Self {
        let mut distances = vec![if instance.to.is_some() { u32::MAX } else { 0 }; instance.len()];
        let mut queue: std::collections::VecDeque<_> =
            instance.to.map(|to| (to, 0)).into_iter().collect();
        while let Some((node, distance)) = queue.pop_front() {
            if distances[node as usize] == u32::MAX {
                distances[node as usize] = distance;
                queue.extend(instance.predecessors()[node].iter().map(|&it| (it, distance + 1)));
            }
        }
        Self { instance, pruning: Pruning::new(instance), distances }
    }

    /// Whether a walk that is at `node` after `moves` moves can still end at a target with an
    /// allowed length.
    #[inline]
    fn can_finish(&self, node: u32, moves: usize) -> bool {
        self.distances[node as usize] as usize <= self.instance.max_moves - moves
            && (Some(node) != self.instance.to || moves >= self.instance.min_moves)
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
            && (!instance.undirected || instance.is_forwards(walk))
    }

    /// Passes each walk to `visit`, in the order of the lists of successors, until it returns
    /// `Break`. Ends with [`Stop::Effort`] after about `effort` moves.
    ///
    /// A [`Pruning`] test costs a pass over the board. So it is made only after an equal amount of
    /// backtracking has found no walk. The current walk is then cut back to its longest prefix that
    /// is not ruled out, which is found by binary search.
    pub(crate) fn each_walk(
        &self,
        effort: f64,
        budget: &Budget,
        mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let instance = self.instance;
        let (backtracks_before_pruning, effort) =
            (instance.len() + instance.successors.edges() / 2, effort as u64);
        let mut checkpoint = Checkpoint::new(budget, "trying walks", None);
        let mut visited = vec![false; instance.len()];
        let starts: Vec<u32> = instance.starts().collect();
        let (mut walk, mut untried) = (Vec::new(), vec![starts.iter()]);
        // No prefix of up to `feasible` cells can be ruled out.
        let (mut feasible, mut wasted, mut tried) = (0, 0, 0);
        while let Some(moves) = untried.last_mut() {
            let is_free =
                |&&node: &&u32| !visited[node as usize] && self.can_finish(node, walk.len());
            let mut length = walk.len().saturating_sub(1);
            if let Some(&next) = moves.find(is_free) {
                visited[next as usize] = true;
                walk.push(next);
                untried.push(self.moves_after(&walk).iter());
                if self.is_counted(&walk) {
                    if visit(&walk).is_break() {
                        break;
                    }
                    (feasible, wasted) = (walk.len(), 0);
                }
                tried += 1;
                checkpoint.spend(8, tried)?;
                continue;
            } else if tried > effort {
                return Err(Stop::Effort);
            }
            wasted += 1;
            if wasted > backtracks_before_pruning {
                length = self.longest_feasible(&walk[..length], feasible);
                (feasible, wasted) = (length, 0);
                budget.check()?;
            }
            untried.truncate(if walk.is_empty() { 0 } else { length + 1 });
            walk.drain(length..).for_each(|node| visited[node as usize] = false);
            feasible = feasible.min(length);
        }
        Ok(())
    }

    /// The length of the longest prefix of `walk` that is not ruled out, by binary search. The
    /// prefix of `feasible` cells is known not to be.
    fn longest_feasible(&self, walk: &[u32], feasible: usize) -> usize {
        let (mut low, mut high) = (feasible.min(walk.len()), walk.len());
        while low < high {
            let middle = (low + high).div_ceil(2);
            if self.pruning.rules_out(&walk[..middle]) {
                high = middle - 1;
            } else {
                low = middle;
            }
        }
        low
    }

    /// Knuth's estimate of the size of the search tree: the product of the numbers of choices along
    /// a random walk.
    pub(crate) fn moves_to_try(&self) -> f64 {
        let probes = (4_000_000 / (self.instance.max_moves + 1)).clamp(1, 64);
        let (mut random, mut total) = (Random::new(0), 0.0);
        let (mut visited, starts) = (vec![false; self.instance.len()], self.instance.starts());
        for _ in 0..probes.min(probes * starts.len()) {
            let mut walk = vec![starts.start + random.below(starts.len() as u64) as u32];
            let mut walks = starts.len() as f64;
            while (1.0..1e200).contains(&walks) {
                total += walks;
                visited[walk[walk.len() - 1] as usize] = true;
                let is_free =
                    |&&node: &&u32| !visited[node as usize] && self.can_finish(node, walk.len());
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
