//! Building a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008): nodes are
//! removed, the least important first, and shortcuts keep the distances between the rest.
//!
//! Each round takes nodes of which no two are neighbours. Their shortcuts are found side by side
//! on the unchanged graph, as if they went in order of number, so threads change nothing.

use std::sync::Mutex;

use gridways_core::Stop;
use gridways_core::internal::{Budget, parallel};

use super::graph::{MAX_NEIGHBOURS, SubgoalGraph};
use super::priority::ShortcutEstimator;
use super::witness::Witnesses;

/// A round considers the least important nodes: one in this many.
const SHARE: usize = 8;
const WAITING: u32 = u32::MAX;

/// The nodes from the most important to the least.
pub(crate) struct Order {
    pub(crate) nodes: Vec<u32>,
    /// How many at the front were too costly to contract.
    pub(crate) core: usize,
}

#[derive(Clone, Copy)]
struct Standing {
    importance: u32,
    /// The longest chain of contracted nodes below this one.
    level: u16,
    /// A neighbour has gone since `importance` was worked out.
    stale: bool,
    chosen: bool,
}

/// One thread's scratch memory.
struct Tools {
    estimator: ShortcutEstimator,
    witnesses: Witnesses,
}

struct Contraction<'a> {
    graph: &'a mut SubgoalGraph,
    standings: Vec<Standing>,
    idle: Mutex<Vec<Tools>>,
    budget: &'a Budget<'a>,
    done: usize,
}

/// Leaves each node of `graph` with its edges to more important nodes, or within the core.
/// It stops after the round in which it has looked at `effort` edges.
pub(crate) fn contract(
    graph: &mut SubgoalGraph,
    effort: u64,
    budget: &Budget,
) -> Result<Order, Stop> {
    let count = graph.cells.len();
    let standings = vec![Standing { importance: 0, level: 0, stale: true, chosen: false }; count];
    let mut work = Contraction { graph, standings, idle: Mutex::default(), budget, done: 0 };
    let mut remaining: Vec<u32> = (0..count as u32).collect();
    let mut contracted = Vec::with_capacity(count);
    work.reassess(&remaining)?;
    let mut scanned = 0;
    while work.effort() + scanned < effort {
        scanned += remaining.len() as u64;
        let candidates = work.least_important(&remaining);
        if candidates.is_empty() {
            break;
        }
        // Reassessing is the main cost, so only those about to go are looked at again.
        let candidates = work.choose(&candidates)?;
        work.reassess(&candidates)?;
        let chosen = work.choose(&candidates)?;
        work.remove(&chosen)?;
        remaining.retain(|&node| !work.standings[node as usize].chosen);
        contracted.extend(chosen);
    }
    let core = remaining.len();
    remaining.extend(contracted.into_iter().rev());
    Ok(Order { nodes: remaining, core })
}

impl Contraction<'_> {
    /// Ties go by a scrambled number, so that a row of equals is thinned evenly.
    fn key(&self, node: u32) -> u64 {
        let scrambled = (node ^ node >> 7).wrapping_mul(0x9E37_79B1);
        u64::from(self.standings[node as usize].importance) << 32 | u64::from(scrambled)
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
        let place = keys.len() / SHARE;
        let bar = *keys.select_nth_unstable(place).1;
        ready().filter(|&node| self.key(node) <= bar).collect()
    }

    /// A node is important if it is high already, or if its going would add edges.
    fn reassess(&mut self, nodes: &[u32]) -> Result<(), Stop> {
        let stale: Vec<u32> =
            nodes.iter().copied().filter(|&node| self.standings[node as usize].stale).collect();
        let importances = self.share(&stale, |tools, node, importances| {
            let degree = self.graph.edges[node as usize].len();
            let level = u32::from(self.standings[node as usize].level);
            importances.push(if degree > MAX_NEIGHBOURS {
                WAITING
            } else {
                level * 64
                    + (tools.estimator.shortcuts(self.graph, node) * 400 / degree.max(1)) as u32
            });
        })?;
        for (node, importance) in stale.into_iter().zip(importances.into_iter().flatten()) {
            let standing = &mut self.standings[node as usize];
            standing.stale = importance == WAITING;
            standing.importance = importance;
        }
        Ok(())
    }

    /// The candidates that are less important than all their neighbours that could go.
    fn choose(&self, candidates: &[u32]) -> Result<Vec<u32>, Stop> {
        let edges = |node: u32| &self.graph.edges[node as usize];
        let goes_first = |&node: &u32| {
            edges(node).iter().all(|edge| {
                self.key(node) < self.key(edge.to) || edges(edge.to).len() > MAX_NEIGHBOURS
            })
        };
        // So little work for each that a short list is not worth a thread.
        let chosen = parallel::map(self.budget.threads(), candidates.chunks(4096), |some| {
            self.budget.check()?;
            Ok(some.iter().copied().filter(goes_first).collect())
        });
        Ok(chosen.into_iter().collect::<Result<Vec<Vec<u32>>, Stop>>()?.concat())
    }

    fn remove(&mut self, chosen: &[u32]) -> Result<(), Stop> {
        for &node in chosen {
            self.standings[node as usize].chosen = true;
        }
        let shortcuts = self.share(chosen, |tools, node, shortcuts| {
            let is_gone = |other: u32| self.standings[other as usize].chosen & (other <= node);
            tools.witnesses.shortcuts(self.graph, node, is_gone, shortcuts);
        })?;
        self.graph
            .check_room(shortcuts.iter().map(|some| 2 * some.len() as u64).sum(), self.budget)?;
        for some in chosen.chunks(4096) {
            self.budget.check()?;
            for &node in some {
                self.graph.detach(node);
                let above = self.standings[node as usize].level.saturating_add(1);
                for edge in &self.graph.edges[node as usize] {
                    let standing = &mut self.standings[edge.to as usize];
                    standing.level = standing.level.max(above);
                    standing.stale = true;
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

    /// What `work` gathers from `nodes`, in their order, on all threads.
    fn share<T: Send>(
        &self,
        nodes: &[u32],
        work: impl Fn(&mut Tools, u32, &mut Vec<T>) + Sync,
    ) -> Result<Vec<Vec<T>>, Stop> {
        let count = self.standings.len();
        let idle = || parallel::lock(&self.idle);
        let chunks = nodes.chunks((nodes.len() / 32).clamp(4, 256));
        let results = parallel::map(self.budget.threads(), chunks, |chunk| {
            self.budget.report("adding shortcuts", self.done as u64, Some(count as u64))?;
            let spare = idle().pop();
            let mut tools = spare.unwrap_or_else(|| Tools {
                estimator: ShortcutEstimator::new(count),
                witnesses: Witnesses::new(count),
            });
            let mut gathered = Vec::new();
            for &node in chunk {
                self.budget.check()?;
                work(&mut tools, node, &mut gathered);
            }
            idle().push(tools);
            Ok(gathered)
        });
        results.into_iter().collect()
    }

    fn effort(&self) -> u64 {
        let idle = parallel::lock(&self.idle);
        idle.iter().map(|tools| tools.estimator.effort + tools.witnesses.effort).sum()
    }
}
