//! The state of one search: each node's best length so far, and the queue of nodes to expand.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};

use gridways_core::internal::{Budget, Halt, SizeExt};
use gridways_core::{Cell, Size};

use crate::graph::{Graph, Step};
use crate::huge_pages::ask_for_huge_pages;
use crate::model::Length;
use crate::model::direction::START;
use crate::search::arrivals::Arrivals;
use crate::search::queue::Queue;

/// The memory of searches, for each type of length.
#[derive(Default)]
pub(crate) struct Scratch {
    labels: Vec<Box<dyn AnyLabels>>,
}

trait AnyLabels: Any + Send + Sync + UnwindSafe + RefUnwindSafe {}

impl<L: Length> AnyLabels for Labels<L> {}

impl Scratch {
    #[inline]
    pub(super) fn labels<L: Length>(&mut self) -> &mut Labels<L> {
        let place = self.labels.iter().position(|labels| (&**labels as &dyn Any).is::<Labels<L>>());
        let place = place.unwrap_or_else(|| {
            self.labels.push(Box::<Labels<L>>::default());
            self.labels.len() - 1
        });
        (&mut *self.labels[place] as &mut dyn Any)
            .downcast_mut()
            .expect("its type was just checked")
    }
}

#[derive(Default)]
pub(super) struct Labels<L> {
    /// Each node's length with every bit flipped. Zeroed memory, which the system hands out
    /// without touching it, then means that no node has been reached.
    pub(super) flipped: Vec<L>,
    /// Kept only for fields and for graphs with free steps.
    pub(super) arrivals: Arrivals,
    /// The cells reached, unless the search `is_whole`.
    pub(super) reached: Vec<u32>,
    pub(super) reached_count: u64,
    /// Set if the table is used for one search only. It is then never cleared, so `reached` is not
    /// filled.
    is_whole: bool,
    pub(super) queue: Queue<(L, Cell)>,
    /// The nearest goals, and their length.
    pub(super) finishes: Vec<Cell>,
    pub(super) best: Option<L>,
    /// For `partial_route`: the node with the least heuristic so far, and how many of `reached`
    /// have been examined.
    pub(super) nearest: Option<(u32, usize)>,
    pub(super) expanded: u64,
    /// Set once too many nodes have been expanded twice. See the module `order`.
    pub(super) limits_reexpansions: bool,
}

impl<L: Length> Labels<L> {
    /// For one search of the whole map.
    pub(super) fn whole(graph: &impl Graph, budget: &Budget) -> Result<Self, Halt> {
        let mut labels = Self { is_whole: !graph.has_free_steps(), ..Self::default() };
        labels.reset(graph, true, budget)?;
        ask_for_huge_pages(&mut labels.flipped);
        ask_for_huge_pages(&mut labels.arrivals.directions);
        Ok(labels)
    }

    /// Clears the last search, in time proportional to the nodes that it reached.
    pub(super) fn reset(
        &mut self,
        graph: &impl Graph,
        arrivals: bool,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let size = graph.size();
        let bytes = size.cells() as u64 * size_of::<L>() as u64
            + u64::from(arrivals) * Arrivals::bytes_for(graph);
        budget.require(bytes, work_on(graph))?;
        for index in self.reached.drain(..) {
            self.flipped[index as usize] = L::default();
        }
        if self.flipped.len() != size.cells() {
            (self.flipped, self.arrivals) = (vec![L::default(); size.cells()], Arrivals::default());
        }
        if arrivals {
            self.arrivals.fit(graph);
        }
        self.finishes.clear();
        (self.best, self.nearest) = (None, None);
        (self.reached_count, self.expanded, self.limits_reexpansions) = (0, 0, false);
        Ok(())
    }

    /// The length of the best path known to a cell, if there is one.
    #[inline]
    pub(super) fn of(&self, index: usize) -> Option<L> {
        let flipped = self.flipped[index];
        (flipped != L::default()).then(|| flipped.flipped())
    }

    pub(super) fn bytes(&self) -> u64 {
        let tables = size_of_val(&self.flipped[..]) + self.arrivals.directions.len();
        (tables + 8 * self.reached.len()) as u64 + self.queue.bytes()
    }

    /// Records `length` for the node at the end of a `step` if it is the best so far, and returns
    /// whether it was.
    #[inline(always)]
    pub(super) fn relax<G: Graph>(
        &mut self,
        size: Size,
        length: L,
        from: Cell,
        step: Step,
    ) -> bool {
        let index = size.index(step.node);
        let known = &mut self.flipped[index];
        if !length.is_below(known.flipped()) {
            return false;
        }
        let is_new = *known == L::default();
        *known = length.flipped();
        self.arrivals.record::<G>(size, from, step);
        self.reached_count += u64::from(is_new);
        if !self.is_whole {
            // A branch on `is_new` would be mispredicted, so always push, and then truncate.
            self.reached.push(index as u32);
            self.reached.truncate(self.reached_count as usize);
        }
        true
    }

    /// Queues `node` as a start with this `length`, unless it already has one that is no greater.
    pub(super) fn start_at<G: Graph>(&mut self, graph: &G, node: Cell, length: L, bucket: u64) {
        if self.relax::<G>(graph.size(), length, node, Step { node, dir: START }) {
            self.queue.push(bucket, (length, node));
        }
    }
}

fn work_on<G: Graph>(_: &G) -> &'static str {
    if G::HAS_STATES {
        "searching every state of the walker at every cell"
    } else {
        "searching every cell of this maze"
    }
}
