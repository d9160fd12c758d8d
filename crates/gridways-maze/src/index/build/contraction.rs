//! Building a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008): nodes are
//! removed, the least important first, and shortcuts keep the distances between the rest.
//!
//! Each round removes nodes of which no two are neighbours. Their shortcuts are found in parallel
//! on the unchanged graph, each as if the nodes with lower numbers had already been removed. So the
//! result does not depend on the threads.

use std::sync::Mutex;

use gridways_core::Stop;
use gridways_core::internal::{Budget, parallel};

use super::graph::{MAX_NEIGHBOURS, SubgoalGraph};
use super::priority::ShortcutEstimator;
use super::witness::Witnesses;

/// A round considers the least important nodes: one in this many.
const CANDIDATE_DIVISOR: usize = 8;
/// The importance of a node that has too many neighbours to be contracted yet.
const TOO_DENSE: u32 = u32::MAX;

/// The contraction order: the nodes from the most important to the least.
pub(crate) struct Order {
    pub(crate) nodes: Vec<u32>,
    /// How many nodes at the front of the list were too costly to contract.
    pub(crate) core: usize,
}

#[derive(Clone, Copy)]
struct NodeState {
    importance: u32,
    /// The longest chain of contracted nodes below this one.
    level: u16,
    /// A neighbour has been removed since `importance` was worked out.
    stale: bool,
    chosen: bool,
}

/// One thread's scratch memory.
struct Worker {
    estimator: ShortcutEstimator,
    witnesses: Witnesses,
}

struct Contraction<'a> {
    graph: &'a mut SubgoalGraph,
    states: Vec<NodeState>,
    idle: Mutex<Vec<Worker>>,
    budget: &'a Budget<'a>,
    done: usize,
}

/// Contracts `graph`, leaving each node only its edges to more important nodes or within the core.
/// It stops after the round in which the number of edges examined reaches `effort`.
pub(crate) fn contract(
    graph: &mut SubgoalGraph,
    effort: u64,
    budget: &Budget,
) -> Result<Order, Stop> {
    let count = graph.cells.len();
    let states = vec![NodeState { importance: 0, level: 0, stale: true, chosen: false }; count];
    let mut work = Contraction { graph, states, idle: Mutex::default(), budget, done: 0 };
    let mut remaining: Vec<u32> = (0..count as u32).collect();
    let mut contracted = Vec::with_capacity(count);
    work.update_importance(&remaining)?;
    let mut scanned = 0;
    while work.effort() + scanned < effort {
        scanned += remaining.len() as u64;
        let candidates = work.least_important(&remaining);
        if candidates.is_empty() {
            break;
        }
        // Working out importance is the main cost, so it is updated only for the nodes about to be
        // removed.
        let candidates = work.choose(&candidates)?;
        work.update_importance(&candidates)?;
        let chosen = work.choose(&candidates)?;
        work.remove(&chosen)?;
        remaining.retain(|&node| !work.states[node as usize].chosen);
        contracted.extend(chosen);
    }
    let core = remaining.len();
    remaining.extend(contracted.into_iter().rev());
    Ok(Order { nodes: remaining, core })
}

impl Contraction<'_> {
    /// The sort key of a node: its importance, then a hash of its number. The hash makes a chain of
    /// equally important nodes contract evenly, not from one end.
    fn key(&self, node: u32) -> u64 {
        let scrambled = (node ^ node >> 7).wrapping_mul(0x9E37_79B1);
        u64::from(self.states[node as usize].importance) << 32 | u64::from(scrambled)
    }

    fn least_important(&self, remaining: &[u32]) -> Vec<u32> {
        let ready = || {
            remaining
                .iter()
                .copied()
                .filter(|&node| self.graph.edges[node as usize].len() <= MAX_NEIGHBOURS)
        };
        let mut keys: Vec<u64> = ready().map(|node| self.key(node)).collect();
        if keys.is_empty() {
            return Vec::new();
        }
        let place = keys.len() / CANDIDATE_DIVISOR;
        let threshold = *keys.select_nth_unstable(place).1;
        ready().filter(|&node| self.key(node) <= threshold).collect()
    }

    /// A node is important if its level is high, or if removing it would add many edges.
    fn update_importance(&mut self, nodes: &[u32]) -> Result<(), Stop> {
        let stale: Vec<u32> =
            nodes.iter().copied().filter(|&node| self.states[node as usize].stale).collect();
        let importances = self.for_each_node(&stale, |worker, node, importances| {
            let degree = self.graph.edges[node as usize].len();
            let level = u32::from(self.states[node as usize].level);
            importances.push(if degree > MAX_NEIGHBOURS {
                TOO_DENSE
            } else {
                level * 64
                    + (worker.estimator.shortcuts(self.graph, node) * 400 / degree.max(1)) as u32
            });
        })?;
        for (node, importance) in stale.into_iter().zip(importances.into_iter().flatten()) {
            let state = &mut self.states[node as usize];
            state.stale = importance == TOO_DENSE;
            state.importance = importance;
        }
        Ok(())
    }

    /// The candidates that are less important than every neighbour that is eligible for
    /// contraction.
    fn choose(&self, candidates: &[u32]) -> Result<Vec<u32>, Stop> {
        let edges = |node: u32| &self.graph.edges[node as usize];
        let goes_first = |&node: &u32| {
            edges(node).iter().all(|edge| {
                self.key(node) < self.key(edge.to) || edges(edge.to).len() > MAX_NEIGHBOURS
            })
        };
        // Each node takes little work, so the chunks are large.
        let chosen = parallel::map(self.budget.threads(), candidates.chunks(4096), |some| {
            self.budget.check()?;
            Ok(some.iter().copied().filter(goes_first).collect())
        });
        Ok(chosen.into_iter().collect::<Result<Vec<Vec<u32>>, Stop>>()?.concat())
    }

    fn remove(&mut self, chosen: &[u32]) -> Result<(), Stop> {
        for &node in chosen {
            self.states[node as usize].chosen = true;
        }
        let shortcuts = self.for_each_node(chosen, |worker, node, shortcuts| {
            let is_gone = |other: u32| self.states[other as usize].chosen & (other <= node);
            worker.witnesses.shortcuts(self.graph, node, is_gone, shortcuts);
        })?;
        self.graph
            .check_room(shortcuts.iter().map(|some| 2 * some.len() as u64).sum(), self.budget)?;
        for some in chosen.chunks(4096) {
            self.budget.check()?;
            for &node in some {
                self.graph.detach(node);
                let above = self.states[node as usize].level.saturating_add(1);
                for edge in &self.graph.edges[node as usize] {
                    let state = &mut self.states[edge.to as usize];
                    state.level = state.level.max(above);
                    state.stale = true;
                }
            }
        }
        for some in shortcuts {
            self.budget.check()?;
            some.into_iter().for_each(|(from, edge)| self.graph.join(from, edge));
        }
        self.done += chosen.len();
        Ok(())
    }

    /// Runs `work` for each of `nodes` in parallel. Returns its outputs in chunks, in the order of
    /// `nodes`.
    fn for_each_node<T: Send>(
        &self,
        nodes: &[u32],
        work: impl Fn(&mut Worker, u32, &mut Vec<T>) + Sync,
    ) -> Result<Vec<Vec<T>>, Stop> {
        let count = self.states.len();
        let idle = || parallel::lock(&self.idle);
        let chunks = nodes.chunks((nodes.len() / 32).clamp(4, 256));
        let results = parallel::map(self.budget.threads(), chunks, |chunk| {
            self.budget.report("adding shortcuts", self.done as u64, Some(count as u64))?;
            let spare = idle().pop();
            let mut worker = spare.unwrap_or_else(|| Worker {
                estimator: ShortcutEstimator::new(count),
                witnesses: Witnesses::new(count),
            });
            let mut gathered = Vec::new();
            for &node in chunk {
                self.budget.check()?;
                work(&mut worker, node, &mut gathered);
            }
            idle().push(worker);
            Ok(gathered)
        });
        results.into_iter().collect()
    }

    fn effort(&self) -> u64 {
        let idle = parallel::lock(&self.idle);
        idle.iter().map(|worker| worker.estimator.effort + worker.witnesses.effort).sum()
    }
}
