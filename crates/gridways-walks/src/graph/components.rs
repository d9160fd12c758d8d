//! Strongly connected components, and what they say about cycles and growth.

use gridways_core::internal::{Budget, Checkpoint};

use super::move_graph::Graph;
use crate::Stop;

const NONE: u32 = u32::MAX;

pub(crate) struct Components {
    labels: Vec<u32>,
    /// The nodes in topological order of their components.
    pub(crate) order: Vec<u32>,
}

impl Components {
    /// Tarjan's algorithm without recursion, as if the `removed` nodes were not there. O(moves).
    pub(crate) fn new(graph: &Graph, removed: &[usize], budget: &Budget) -> Result<Self, Stop> {
        budget.fits(graph.bytes() + 40 * graph.len() as u64)?;
        let mut found = Self { labels: vec![NONE; graph.len()], order: Vec::new() };
        let mut low = vec![NONE; graph.len()];
        removed.iter().for_each(|&node| (found.labels[node], low[node]) = (node as u32, 0));
        let (mut open, mut calls) = (Vec::new(), Vec::new());
        let mut checkpoint = Checkpoint::new(budget, "finding cycles", Some(graph.len() as u64));
        for root in 0..graph.len() {
            if low[root] == NONE {
                calls.push((root, 0, 0));
            }
            while let Some((node, mut next, mut place)) = calls.pop() {
                if low[node] == NONE {
                    place = open.len() as u32;
                    low[node] = place;
                    open.push(node as u32);
                }
                let predecessors = graph.predecessors(node);
                while let Some(&predecessor) =
                    predecessors.get(next).filter(|&&at| low[at as usize] != NONE)
                {
                    if found.labels[predecessor as usize] == NONE {
                        low[node] = low[node].min(low[predecessor as usize]);
                    }
                    next += 1;
                }
                if let Some(&predecessor) = predecessors.get(next) {
                    calls.extend([(node, next, place), (predecessor as usize, 0, 0)]);
                } else if low[node] == place {
                    for member in open.drain(place as usize..) {
                        found.labels[member as usize] = node as u32;
                        found.order.push(member);
                    }
                }
                checkpoint.spend(predecessors.len(), found.order.len() as u64)?;
            }
        }
        Ok(found)
    }

    /// The predecessors of `node` that are in its component.
    fn inner<'a>(&'a self, graph: &'a Graph, node: usize) -> impl Iterator<Item = usize> + 'a {
        let predecessors = graph.predecessors(node).iter().map(|&predecessor| predecessor as usize);
        predecessors.filter(move |&predecessor| self.labels[predecessor] == self.labels[node])
    }

    /// The nodes that lie on a cycle.
    pub(crate) fn cyclic<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = usize> + 'a {
        let nodes = self.order.iter().map(|&node| node as usize);
        nodes.filter(|&node| self.inner(graph, node).next().is_some())
    }

    /// An estimate, by power iteration, of the bits that each move adds to the counts in the long
    /// run. It is exactly 0 if no two cycles share a node, because the counts then grow like a
    /// polynomial.
    pub(crate) fn growth(&self, graph: &Graph, budget: &Budget) -> Result<f64, Stop> {
        const ROUNDS: u64 = 12;
        if (0..graph.len()).all(|node| self.inner(graph, node).nth(1).is_none()) {
            return Ok(0.0);
        }
        let mut checkpoint = Checkpoint::new(budget, "estimating", Some(2 * ROUNDS));
        let (mut counts, mut next) = (vec![1.0f64; graph.len()], vec![0.0; graph.len()]);
        let mut halfway = 0.0;
        for round in 1..=2 * ROUNDS {
            for (node, count) in next.iter_mut().enumerate() {
                *count = self.inner(graph, node).map(|predecessor| counts[predecessor]).sum();
                checkpoint.spend(graph.predecessors(node).len(), round)?;
            }
            std::mem::swap(&mut counts, &mut next);
            if round == ROUNDS {
                halfway = counts.iter().sum();
            }
        }
        let rate = (counts.iter().sum::<f64>() / halfway).log2() / ROUNDS as f64;
        Ok(rate.max(1.0 / graph.len() as f64))
    }
}
