//! The dynamic programme. The number of walks of k moves to a node is the sum, over its
//! predecessors, of the number of walks of k − 1 moves.

use gridways_core::internal::{Budget, Checkpoint, parallel};

use crate::Stop;
use crate::algebra::Ring;
use crate::graph::move_graph::Graph;

/// How many word additions a thread takes at a time. The limits are checked between those tasks.
const WORK_PER_TASK: usize = 1 << 19;

/// The count at each node after some number of moves.
pub(crate) struct Layer<'a, R: Ring> {
    pub(crate) counts: Vec<R::Value>,
    spare: Vec<R::Value>,
    graph: &'a Graph,
    ring: &'a R,
    /// Whether a walk may also begin at each step, so that the shorter ones are counted too.
    at_most: bool,
    budget: Budget<'a>,
    checkpoint: Checkpoint<'a>,
    steps: u64,
}

impl<'a, R: Ring> Layer<'a, R> {
    /// The counts after no moves. `steps` is only the total for progress reports.
    pub(crate) fn new(
        graph: &'a Graph,
        ring: &'a R,
        at_most: bool,
        steps: u64,
        budget: &Budget<'a>,
    ) -> Self {
        Self {
            counts: (0..graph.len()).map(|node| ring.small(graph.is_start(node).into())).collect(),
            spare: vec![R::Value::default(); graph.len()],
            graph,
            ring,
            at_most,
            budget: *budget,
            checkpoint: Checkpoint::new(budget, "counting", Some(steps)),
            steps: 0,
        }
    }

    pub(crate) fn advance(&mut self) -> Result<(), Stop> {
        let mut next = std::mem::take(&mut self.spare);
        let Self { counts, graph, ring, at_most, budget, .. } = &*self;
        let probes = counts.iter().step_by(counts.len() / 7 + 1);
        let work = (graph.edges() + graph.len()) * probes.map(R::words).max().unwrap_or(1);
        let share = graph.len().div_ceil(work / WORK_PER_TASK + 1).max(1);
        let threads = if work < WORK_PER_TASK { 1 } else { budget.threads() };
        let shares = parallel::map(threads, next.chunks_mut(share).enumerate(), |(place, part)| {
            if place > 0 {
                budget.check()?;
            }
            for (node, count) in (place * share..).zip(part) {
                ring.gather(count, counts, graph.predecessors(node));
                if *at_most && graph.is_start(node) {
                    ring.add(count, &ring.small(1));
                }
            }
            Ok(())
        });
        shares.into_iter().collect::<Result<(), Stop>>()?;
        self.spare = std::mem::replace(&mut self.counts, next);
        self.steps += 1;
        self.checkpoint.spend(work + 16, self.steps)
    }

    /// The walks that end at a target.
    pub(crate) fn total(&self) -> R::Value {
        self.graph.total(self.ring, &self.counts)
    }
}

/// The count at each node after `steps` moves. O(steps × moves) additions.
pub(crate) fn counts<R: Ring>(
    graph: &Graph,
    ring: &R,
    steps: u64,
    at_most: bool,
    budget: &Budget,
) -> Result<Vec<R::Value>, Stop> {
    let mut layer = Layer::new(graph, ring, at_most, steps, budget);
    (0..steps).try_for_each(|_| layer.advance())?;
    Ok(layer.counts)
}

/// The number of walks to a target, for each length 0, 1, …, `steps`.
pub(crate) fn terms<R: Ring>(
    graph: &Graph,
    ring: &R,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<R::Value>, Stop> {
    let mut layer = Layer::new(graph, ring, false, steps, budget);
    let mut terms = Vec::with_capacity(steps as usize + 1);
    terms.push(layer.total());
    for _ in 0..steps {
        layer.advance()?;
        terms.push(layer.total());
    }
    Ok(terms)
}
