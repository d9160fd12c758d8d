//! Which shortcuts must replace a node: one for each pair of its neighbours that has no witness. A
//! witness is another path between the pair that is at least as short. Missing one only adds a
//! redundant shortcut.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridways_core::Cell;

use super::graph::{Edge, INFINITE, NONE, SubgoalGraph};

/// A search for witnesses gives up after this many nodes.
const MAX_SETTLED: usize = 200;

/// One thread's scratch memory.
#[derive(Default)]
pub(crate) struct Witnesses {
    /// For neighbours `i > j`, at `i * degree + j`: whether they still lack a witness.
    lacking: Vec<bool>,
    /// For each node, the latest of the `witness_edges` that leads to it.
    last_edge_to: Vec<u32>,
    witness_edges: Vec<WitnessEdge>,
    distances: Vec<u64>,
    touched: Vec<u32>,
    heap: BinaryHeap<Reverse<(i64, u32)>>,
    targets: Vec<Target>,
    /// Edges looked at so far.
    pub(crate) effort: u64,
}

/// An edge from one of the neighbours to some node.
#[derive(Clone, Copy)]
struct WitnessEdge {
    neighbour: u32,
    /// The previous entry of `witness_edges` that leads to the same node, or [`NONE`].
    earlier: u32,
    /// How much longer it is than that neighbour's edge to the node being contracted.
    excess: i64,
}

struct Target {
    node: u32,
    cell: Cell,
    length: u64,
}

impl Witnesses {
    pub(crate) fn new(nodes: usize) -> Self {
        Self {
            last_edge_to: vec![NONE; nodes],
            distances: vec![INFINITE; nodes],
            ..Self::default()
        }
    }

    /// Adds the shortcuts for `node` to `found`. A witness passes no node that `is_gone`, which
    /// includes `node` itself.
    pub(crate) fn shortcuts(
        &mut self,
        graph: &SubgoalGraph,
        node: u32,
        is_gone: impl Fn(u32) -> bool + Copy,
        found: &mut Vec<(u32, Edge)>,
    ) {
        self.try_two_edges(graph, node, is_gone);
        let edges = &graph.edges[node as usize];
        for (first, lacking) in edges.iter().zip((0..).step_by(edges.len().max(1))) {
            let pairs = edges.iter().zip(&self.lacking[lacking..]).filter(|pair| *pair.1);
            self.targets.extend(pairs.map(|(second, _)| Target {
                node: second.to,
                cell: graph.cells[second.to as usize],
                length: first.length + second.length,
            }));
            self.search(graph, first.to, is_gone);
            let shortcut =
                |target: Target| Edge { to: target.node, via: node, length: target.length };
            found.extend(self.targets.drain(..).map(|target| (first.to, shortcut(target))));
        }
    }

    /// Fills `lacking` from the witnesses of one or two edges. It records each edge of each
    /// neighbour, and an edge of length 0 to the neighbour itself. Two recorded edges to the same
    /// node are a path between two neighbours.
    fn try_two_edges(&mut self, graph: &SubgoalGraph, node: u32, is_gone: impl Fn(u32) -> bool) {
        let edges = &graph.edges[node as usize];
        self.lacking.clear();
        self.lacking.resize(edges.len() * edges.len(), false);
        for (neighbour, first) in edges.iter().enumerate() {
            let lacking = &mut self.lacking[neighbour * edges.len()..][..neighbour];
            lacking.fill(true);
            let itself = Edge { length: 0, ..*first };
            for second in graph.edges[first.to as usize].iter().chain([&itself]) {
                if is_gone(second.to) {
                    continue;
                }
                let excess = second.length as i64 - first.length as i64;
                let earlier = self.last_edge_to[second.to as usize];
                let mut next = earlier;
                while let Some(other) = self.witness_edges.get(next as usize) {
                    lacking[other.neighbour as usize] &= excess + other.excess > 0;
                    next = other.earlier;
                    self.effort += 1;
                }
                self.last_edge_to[second.to as usize] = self.witness_edges.len() as u32;
                self.witness_edges.push(WitnessEdge {
                    neighbour: neighbour as u32,
                    earlier,
                    excess,
                });
                self.touched.push(second.to);
            }
        }
        self.effort += self.witness_edges.len() as u64;
        self.witness_edges.clear();
        self.touched.drain(..).for_each(|node| self.last_edge_to[node as usize] = NONE);
    }

    /// Removes the `targets` that `source` reaches within their lengths, by A*.
    fn search(&mut self, graph: &SubgoalGraph, source: u32, is_gone: impl Fn(u32) -> bool) {
        self.reach(graph, source, 0);
        let mut settled = 0;
        while let Some(Reverse((key, node))) = self.heap.pop() {
            if self.targets.is_empty() || settled == MAX_SETTLED {
                break;
            }
            let distance = self.distances[node as usize];
            let overshoot = self.overshoot(graph, node, distance);
            if overshoot > 0 || overshoot < key {
                continue;
            }
            settled += 1;
            self.effort += graph.edges[node as usize].len() as u64;
            for edge in &graph.edges[node as usize] {
                let distance = distance + edge.length;
                if distance < self.distances[edge.to as usize] && !is_gone(edge.to) {
                    self.reach(graph, edge.to, distance);
                }
            }
        }
        self.heap.clear();
        self.touched.drain(..).for_each(|node| self.distances[node as usize] = INFINITE);
    }

    #[inline]
    fn reach(&mut self, graph: &SubgoalGraph, node: u32, distance: u64) {
        self.distances[node as usize] = distance;
        self.touched.push(node);
        let overshoot = self.overshoot(graph, node, distance);
        if overshoot <= 0 {
            self.targets.retain(|target| target.node != node || target.length < distance);
            self.heap.push(Reverse((overshoot, node)));
        }
    }

    /// The least amount by which a path through `node` must exceed a target's length. If it is 0 or
    /// less, the path may still be a witness for some target.
    #[inline]
    fn overshoot(&self, graph: &SubgoalGraph, node: u32, distance: u64) -> i64 {
        let cell = graph.cells[node as usize];
        let over = |target: &Target| {
            (distance + graph.metric.between(cell, target.cell)) as i64 - target.length as i64
        };
        self.targets.iter().map(over).min().unwrap_or(1)
    }
}
