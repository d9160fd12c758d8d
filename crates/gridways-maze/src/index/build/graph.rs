//! The graph of subgoals, while it is being contracted.
//!
//! If a shortest path from one subgoal makes a forced turn at another, the graph has a path of the
//! same length between the two. A path with no forced turn is found without the graph.

use std::sync::atomic::{AtomicU64, Ordering};

use gridways_core::internal::{Budget, parallel};
use gridways_core::{Cell, Stop};

use crate::index::subgoals::Subgoals;
use crate::model::Metric;

/// Longer than any path, yet the sum of two does not overflow.
pub(crate) const INFINITE: u64 = u64::MAX / 2;

/// No node, or no arc.
pub(crate) const NONE: u32 = u32::MAX;

/// A node with more neighbours is not contracted, since that costs up to the cube of their number.
pub(crate) const MAX_NEIGHBOURS: usize = 400;

/// Peak memory per node while building, not counting its edges.
const NODE_BYTES: u64 = 100;
/// Further memory per node for each thread's witness search.
const NODE_BYTES_PER_THREAD: u64 = 16;
/// Memory per edge, including its list's spare capacity and the arc that it becomes.
const EDGE_BYTES: u64 = 48;
/// Arcs are numbered in 31 bits.
const MAX_EDGES: u64 = 1 << 31;

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) to: u32,
    /// The contracted node that a shortcut passes, or [`NONE`].
    pub(crate) via: u32,
    pub(crate) length: u64,
}

/// Undirected: an edge is in the lists of both its ends, until one of them is contracted.
pub(crate) struct SubgoalGraph {
    pub(crate) metric: Metric<u64>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) edges: Vec<Vec<Edge>>,
    /// The total length of the lists in `edges`.
    pub(crate) edge_count: u64,
    /// The memory needed whatever the number of edges.
    fixed_bytes: u64,
}

impl SubgoalGraph {
    /// Joins each subgoal to those in its direct reach.
    pub(crate) fn new(
        subgoals: &Subgoals,
        metric: Metric<u64>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let nodes = subgoals.count() as u64;
        let node_bytes = NODE_BYTES + NODE_BYTES_PER_THREAD * budget.threads() as u64;
        let fixed_bytes = subgoals.bytes() as u64 + nodes * node_bytes;
        budget.fits(fixed_bytes)?;
        let cells = subgoals.cells();
        let mut edges = vec![Vec::new(); cells.len()];
        let (edge_count, done) = (AtomicU64::new(0), AtomicU64::new(0));
        let chunks = edges.chunks_mut(256).zip(cells.chunks(256));
        let results = parallel::map(budget.threads(), chunks, |(lists, origins)| {
            check_room(fixed_bytes, edge_count.load(Ordering::Relaxed), budget)?;
            let done = done.fetch_add(lists.len() as u64, Ordering::Relaxed);
            budget.report("joining corners", done, Some(nodes))?;
            let mut found = Vec::new();
            for (list, &origin) in lists.iter_mut().zip(origins) {
                budget.check()?;
                subgoals.sweep(origin, &mut found);
                list.extend(found.iter().map(|&to| Edge {
                    to,
                    via: NONE,
                    length: metric.between(origin, cells[to as usize]),
                }));
            }
            edge_count
                .fetch_add(lists.iter().map(|list| list.len() as u64).sum(), Ordering::Relaxed);
            Ok(())
        });
        results.into_iter().collect::<Result<(), Stop>>()?;
        let mut graph =
            Self { metric, cells, edges, edge_count: edge_count.into_inner(), fixed_bytes };
        graph.drop_redundant(budget)?;
        graph.add_reverses(budget)?;
        Ok(graph)
    }

    /// Drops each edge that a path of two shorter edges matches in length. Those two may be dropped
    /// as well, but only in favour of still shorter edges, so distances are preserved.
    fn drop_redundant(&mut self, budget: &Budget) -> Result<(), Stop> {
        let needless = parallel::map(budget.threads(), self.edges.chunks(64), |lists| {
            budget.check()?;
            let flags =
                lists.iter().flat_map(|list| list.iter().map(|edge| self.is_redundant(edge, list)));
            Ok(flags.collect::<Vec<bool>>())
        });
        let mut needless =
            needless.into_iter().collect::<Result<Vec<_>, Stop>>()?.into_iter().flatten();
        for list in &mut self.edges {
            list.retain(|_| needless.next() == Some(false));
        }
        self.edge_count = self.edges.iter().map(|list| list.len() as u64).sum();
        Ok(())
    }

    fn is_redundant(&self, edge: &Edge, list: &[Edge]) -> bool {
        let end = self.cells[edge.to as usize];
        let leads_on = |first: &Edge| {
            first.length + self.metric.between(self.cells[first.to as usize], end) == edge.length
                && self.edges[first.to as usize]
                    .binary_search_by_key(&edge.to, |next| next.to)
                    .is_ok()
        };
        list.len() <= MAX_NEIGHBOURS && list.iter().any(leads_on)
    }

    /// Adds the reverse of each edge that lacks one. The sweep from one subgoal may find another
    /// whose own sweep does not find it.
    fn add_reverses(&mut self, budget: &Budget) -> Result<(), Stop> {
        let sorted: Vec<u32> = self.edges.iter().map(|list| list.len() as u32).collect();
        for from in 0..self.edges.len() {
            if from.is_multiple_of(256) {
                budget.check()?;
                self.check_room(0, budget)?;
            }
            for index in 0..sorted[from] as usize {
                let edge = self.edges[from][index];
                let (list, from) = (&mut self.edges[edge.to as usize], from as u32);
                if list[..sorted[edge.to as usize] as usize]
                    .binary_search_by_key(&from, |edge| edge.to)
                    .is_err()
                {
                    list.push(Edge { to: from, ..edge });
                    self.edge_count += 1;
                }
            }
        }
        Ok(())
    }

    /// Stops if the graph would exceed the memory limit with `more` edges added.
    pub(crate) fn check_room(&self, more: u64, budget: &Budget) -> Result<(), Stop> {
        check_room(self.fixed_bytes, self.edge_count + more, budget)
    }

    /// Removes `node` from its neighbours' lists. Its own list is kept, and becomes its upward
    /// arcs.
    pub(crate) fn detach(&mut self, node: u32) {
        self.edges[node as usize].shrink_to_fit();
        for index in 0..self.edges[node as usize].len() {
            let neighbour = self.edges[node as usize][index].to;
            self.edges[neighbour as usize].retain(|edge| edge.to != node);
            self.edge_count -= 1;
        }
    }

    /// Adds an edge in both directions, unless an edge at least as short already joins its ends.
    pub(crate) fn join(&mut self, from: u32, edge: Edge) {
        for (from, edge) in [(from, edge), (edge.to, Edge { to: from, ..edge })] {
            let list = &mut self.edges[from as usize];
            match list.iter_mut().find(|old| old.to == edge.to) {
                Some(old) if old.length <= edge.length => {}
                Some(old) => *old = edge,
                None => {
                    list.push(edge);
                    self.edge_count += 1;
                }
            }
        }
    }
}

fn check_room(fixed_bytes: u64, edges: u64, budget: &Budget) -> Result<(), Stop> {
    if edges < MAX_EDGES {
        budget.fits(fixed_bytes + edges * EDGE_BYTES)
    } else {
        Err(Stop::Memory)
    }
}
