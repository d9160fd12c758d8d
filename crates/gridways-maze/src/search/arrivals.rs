//! For each node that a search has reached, the step by which it came.

use gridways_core::internal::SizeExt;
use gridways_core::{Cell, Size};

use crate::graph::{Graph, Node, Step};
use crate::model::direction::{self, LINK, OFFSETS, START};

/// The entries of the nodes that were not reached are stale.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Arrivals {
    /// The direction of the step, or [`START`], or [`LINK`] if the direction does not tell where the
    /// step began. Empty if no arrivals are kept.
    pub(crate) directions: Vec<u8>,
    /// The index of the node at which such a step began. Empty if the graph has no such steps.
    sources: Vec<u32>,
}

impl Arrivals {
    pub(crate) fn of_directions(directions: Vec<u8>) -> Self {
        Self { directions, sources: Vec::new() }
    }

    pub(crate) fn has_sources(&self) -> bool {
        !self.sources.is_empty()
    }

    pub(crate) fn bytes_for<G: Graph>(graph: &G) -> u64 {
        graph.size().cells() as u64 * if G::HAS_STATES || graph.has_links() { 5 } else { 1 }
    }

    /// Makes room for the nodes of `graph`.
    pub(crate) fn fit<G: Graph>(&mut self, graph: &G) {
        let nodes = graph.size().cells();
        if self.directions.len() != nodes {
            self.directions = vec![0; nodes];
        }
        if self.sources.len() != nodes && (G::HAS_STATES || graph.has_links()) {
            self.sources = vec![0; nodes];
        }
    }

    /// Records a `step` out of `from`, if arrivals are kept.
    #[inline(always)]
    pub(crate) fn record<G: Graph>(&mut self, size: Size, from: Node, Step { node, dir }: Step) {
        let Some(slot) = self.directions.get_mut(size.index(node)) else { return };
        *slot = dir as u8;
        if !G::IS_FLAT
            && (dir == LINK || G::HAS_STATES && dir != START)
            && let Some(source) = self.sources.get_mut(size.index(node))
        {
            (*slot, *source) = (LINK as u8, size.index(from) as u32);
        }
    }

    /// The node before a reached `node`, unless that is a start.
    #[inline]
    pub(crate) fn before(&self, size: Size, node: Node) -> Option<Node> {
        match usize::from(self.directions[size.index(node)]) {
            START => None,
            LINK => Some(size.cell(self.sources[size.index(node)] as usize)),
            dir => Some(direction::leap(node, direction::opposite(dir)))
                .filter(|&cell| size.contains(cell))
                .or_else(|| {
                    // The step crossed a joined edge.
                    let back = |at: u32, by: i32, count: u32| {
                        (i64::from(at) - i64::from(by)).rem_euclid(count.into()) as u32
                    };
                    Some(Cell::new(
                        back(node.row, OFFSETS[dir].0, size.rows),
                        back(node.col, OFFSETS[dir].1, size.cols),
                    ))
                }),
        }
    }

    /// Writes the route from the start to `node`.
    pub(crate) fn route<G: Graph>(&self, graph: &G, node: Node, route: &mut Vec<Cell>) {
        let (size, mut heading) = (graph.size(), u8::MAX);
        route.clear();
        for node in std::iter::successors(Some(node), |&node| self.before(size, node)) {
            let arrival = self.directions[size.index(node)];
            if std::mem::replace(&mut heading, arrival) != arrival || !G::IS_FLAT {
                route.push(graph.cell(node));
            }
        }
        route.reverse();
    }
}
