//! The contraction hierarchy, packed for queries. Between any two nodes, some shortest path follows
//! arcs upward, then crosses the core if there is one, and then follows arcs downward.

use std::ops::Range;

use gridways_core::internal::Budget;
use gridways_core::{Cell, Stop};

use super::build::contraction::Order;
use super::build::graph::{NONE, SubgoalGraph};
use crate::model::Metric;

/// Nodes are numbered from the most important, so an arc outside the core leads to a lower number.
pub(super) struct Hierarchy {
    pub(super) metric: Metric<u64>,
    /// The node of each subgoal.
    pub(super) nodes: Vec<u32>,
    pub(super) cells: Vec<Cell>,
    /// The nodes below this number were not contracted, and have arcs both ways between them.
    pub(super) core: u32,
    /// For each node, the most important node of its connected region.
    pub(super) regions: Vec<u32>,
    first_arcs: Vec<u32>,
    pub(super) heads: Vec<u32>,
    pub(super) lengths: Vec<u64>,
    /// The node that each shortcut passes, or [`NONE`].
    pub(super) vias: Vec<u32>,
}

/// A node in direct reach of a query's start or goal, and its distance from that cell.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) node: u32,
    pub(super) length: u64,
}

/// An arc with the direction in which it is traversed.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) arc: u32,
    pub(super) from: u32,
    pub(super) to: u32,
}

impl Leg {
    pub(super) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

impl Hierarchy {
    pub(super) fn new(
        mut graph: SubgoalGraph,
        order: &Order,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut nodes = vec![0; order.nodes.len()];
        for (node, &subgoal) in order.nodes.iter().enumerate() {
            nodes[subgoal as usize] = node as u32;
        }
        let arcs = graph.edge_count as usize;
        let mut packed = Self {
            metric: graph.metric,
            nodes,
            cells: order.nodes.iter().map(|&subgoal| graph.cells[subgoal as usize]).collect(),
            core: order.core as u32,
            regions: Vec::new(),
            first_arcs: Vec::with_capacity(order.nodes.len() + 1),
            heads: Vec::with_capacity(arcs),
            lengths: Vec::with_capacity(arcs),
            vias: Vec::with_capacity(arcs),
        };
        packed.first_arcs.push(0);
        for some in order.nodes.chunks(4096) {
            let done = packed.first_arcs.len() as u64 - 1;
            budget.report("packing shortcuts", done, Some(order.nodes.len() as u64))?;
            for &subgoal in some {
                for edge in std::mem::take(&mut graph.edges[subgoal as usize]) {
                    packed.heads.push(packed.nodes[edge.to as usize]);
                    packed.lengths.push(edge.length);
                    packed.vias.push(packed.nodes.get(edge.via as usize).map_or(NONE, |&via| via));
                }
                packed.first_arcs.push(packed.heads.len() as u32);
            }
        }
        packed.regions = packed.find_regions(budget)?;
        Ok(packed)
    }

    /// Labels the core by flood fill. Every other node takes the label of its first upward
    /// neighbour.
    fn find_regions(&self, budget: &Budget) -> Result<Vec<u32>, Stop> {
        let (mut regions, mut stack) = (vec![NONE; self.cells.len()], Vec::new());
        for first in 0..self.cells.len() as u32 {
            let above = self.above(first).next().map(|(head, _)| regions[head as usize]);
            let region = above.unwrap_or(NONE).min(first);
            stack.push(first);
            while let Some(node) = stack.pop() {
                if node.is_multiple_of(4096) {
                    budget.check()?;
                }
                regions[node as usize] = region;
                if node < self.core {
                    for (head, _) in self.above(node) {
                        if std::mem::replace(&mut regions[head as usize], region) == NONE {
                            stack.push(head);
                        }
                    }
                }
            }
        }
        Ok(regions)
    }

    pub(super) fn bytes(&self) -> usize {
        20 * self.nodes.len() + 16 * self.heads.len()
    }

    #[inline]
    pub(super) fn arcs(&self, node: u32) -> Range<usize> {
        self.first_arcs[node as usize] as usize..self.first_arcs[node as usize + 1] as usize
    }

    /// The head and the length of each of the node's arcs.
    #[inline]
    pub(super) fn above(&self, node: u32) -> impl Iterator<Item = (u32, u64)> {
        let arcs = self.arcs(node);
        self.heads[arcs.clone()].iter().copied().zip(self.lengths[arcs].iter().copied())
    }

    /// The node's arcs as legs that start at the node.
    pub(super) fn legs(&self, from: u32) -> impl Iterator<Item = Leg> {
        self.arcs(from).map(move |arc| Leg { arc: arc as u32, from, to: self.heads[arc] })
    }

    /// The two legs that a shortcut stands for: down to the node that it passes, and up again.
    #[inline]
    pub(super) fn halves(&self, leg: Leg) -> Option<[Leg; 2]> {
        let via = self.vias[leg.arc as usize];
        let up_to = |to| {
            let arc = self.arcs(via).find(|&arc| self.heads[arc] == to)? as u32;
            Some(Leg { arc, from: via, to })
        };
        if via == NONE { None } else { Some([up_to(leg.from)?.reversed(), up_to(leg.to)?]) }
    }
}
