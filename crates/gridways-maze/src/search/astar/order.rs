//! The order in which a search expands nodes: its heuristic, and the width of its buckets.
//!
//! A bucket is a stack, so a node may be expanded before its best path is known, and then again.
//! Wide buckets and the full heuristic are fastest on most terrain, and a search starts with those.
//! On smooth terrain they can take quadratic time. So once expansions outnumber the nodes reached,
//! the search *limits re-expansions*. It lowers the heuristic by a sixteenth, so that every step
//! raises the estimate by at least a sixteenth of the least step, and makes the buckets no wider
//! than that. No node can then improve another in its bucket (Dinitz, 1978), so each is expanded at
//! most once more.

use crate::graph::{Goals, Graph, LengthRange, Node};
use crate::model::{Buckets, Length};

/// Until re-expansions are limited, a typical step spans at most this many buckets.
const BUCKETS_PER_STEP: f64 = 64.0;

#[derive(Clone, Copy)]
pub(crate) enum Heuristic {
    /// Dijkstra's algorithm.
    None,
    /// The graph's own heuristic.
    Distance,
}

pub(super) struct Order<'a, G> {
    graph: &'a G,
    /// `None` if there is no heuristic.
    goals: Option<Goals<'a>>,
    limits_reexpansions: bool,
    buckets: Buckets,
}

impl<'a, G: Graph> Order<'a, G> {
    /// The lengths at the starts lie between the two `start_lengths`.
    #[inline]
    pub(super) fn new(
        graph: &'a G,
        goals: Goals<'a>,
        heuristic: Heuristic,
        start_lengths: [f64; 2],
        limits_reexpansions: bool,
    ) -> Self {
        let LengthRange { least_step, typical_step, most } = graph.range();
        let wide = least_step.max(typical_step / BUCKETS_PER_STEP);
        let width = match (limits_reexpansions, heuristic) {
            (false, _) => wide,
            (true, _) if graph.has_free_steps() => 0.0,
            (true, Heuristic::None) => least_step,
            (true, _) => least_step / 16.0,
        };
        let [low, high] = start_lengths;
        let buckets = Buckets::new::<G::Length>(width, low, most + low.abs() + high.abs());
        let is_guided =
            !matches!(heuristic, Heuristic::None) && !buckets.are_single_floats::<G::Length>();
        Self { graph, goals: is_guided.then_some(goals), limits_reexpansions, buckets }
    }

    /// A consistent lower bound on the length from `node` to a goal.
    #[inline(always)]
    pub(super) fn heuristic(&self, node: Node) -> G::Length {
        self.goals.as_ref().map_or(G::Length::default(), |goals| self.graph.heuristic(node, goals))
    }

    /// The bucket of a node at this `length`.
    #[inline(always)]
    pub(super) fn bucket(&self, length: G::Length, node: Node) -> u64 {
        let rest = self.heuristic(node);
        (length + if self.limits_reexpansions { rest.deflated() } else { rest })
            .bucket(self.buckets)
    }

    /// The last bucket that can hold a node of a path of this `length`.
    pub(super) fn last_bucket(&self, length: G::Length) -> u64 {
        length.bucket(self.buckets)
    }
}
