//! The main loop of A*, and the reconstruction of a path.

use std::collections::VecDeque;

use gridways_core::Cell;
use gridways_core::internal::{Budget, Halt, SizeExt};
use multiversion::multiversion;

use super::labels::{Labels, Scratch};
use super::order::{Heuristic, Order};
use crate::graph::{BATCH, Goals, Graph, Node, Step};
use crate::model::Length;
use crate::model::direction::START;
use crate::search::CHECK_INTERVAL;

/// Rounding hides ties between floats, so a node is pruned unless it could shorten the best path by
/// this fraction.
const NEGLIGIBLE: f64 = 1e-12;
/// The most steps out of one batch of a flat graph.
const GROUP: usize = 8 * BATCH;

/// One query. All of its state is in the scratch memory, so a new `Search` on the same memory
/// resumes where the last one paused.
pub(crate) struct Search<'a, G: Graph> {
    pub(crate) graph: G,
    goals: Goals<'a>,
    heuristic: Heuristic,
    pub(crate) budget: &'a Budget<'a>,
    pub(super) labels: &'a mut Labels<G::Length>,
    /// Whether to continue until every node on every shortest path has its final length.
    follows_ties: bool,
    /// Longer paths are not followed.
    pub(super) max_length: Option<G::Length>,
    /// The lengths at the starts lie between these two.
    pub(super) start_lengths: [f64; 2],
}

impl<'a, G: Graph> Search<'a, G> {
    #[inline]
    pub(crate) fn new(
        graph: G,
        goals: Goals<'a>,
        heuristic: Heuristic,
        scratch: &'a mut Scratch,
        budget: &'a Budget<'a>,
    ) -> Self {
        Self::with_labels(graph.aimed_at(&goals), goals, heuristic, scratch.labels(), budget)
    }

    #[inline]
    pub(super) fn with_labels(
        graph: G,
        goals: Goals<'a>,
        heuristic: Heuristic,
        labels: &'a mut Labels<G::Length>,
        budget: &'a Budget<'a>,
    ) -> Self {
        // With free steps, the first path found may wander. Ties are followed to find a direct one.
        let (follows_ties, max_length, start_lengths) = (graph.has_free_steps(), None, [0.0; 2]);
        Self { graph, goals, heuristic, budget, labels, follows_ties, max_length, start_lengths }
    }

    /// The same search, which follows no path that would pay more than this many units of cost.
    #[inline]
    pub(crate) fn within(self, max_units: Option<f64>) -> Self {
        let length = |units: f64| G::Length::from_f64(units * self.graph.unit().to_f64());
        Self { max_length: max_units.map(length), ..self }
    }

    /// Clears the memory, and starts at `start`.
    pub(crate) fn begin(&mut self, start: Cell) -> Result<(), Halt> {
        self.begin_at_all(&[start])
    }

    #[inline]
    fn begin_at_all(&mut self, starts: &[Cell]) -> Result<(), Halt> {
        let (graph, zero) = (self.graph, G::Length::default());
        self.labels.reset(&graph, graph.has_free_steps(), self.budget)?;
        let order = Order::new(&graph, self.goals, self.heuristic, self.start_lengths, false);
        self.labels
            .queue
            .restart(starts.iter().map(|&start| order.bucket(zero, start)).min().unwrap_or(0));
        for node in starts.iter().flat_map(|&start| graph.starts(start)) {
            self.labels.start_at(&graph, node, zero, order.bucket(zero, node));
        }
        Ok(())
    }

    /// Expands about `nodes` more nodes, and calls `trace` with each. Returns true if the search
    /// has ended.
    pub(crate) fn advance(
        &mut self,
        nodes: u64,
        trace: Option<&mut dyn FnMut(Cell)>,
    ) -> Result<bool, Halt> {
        explore(self, nodes, trace)
    }

    /// Runs a whole search that finds every shortest path. Gives the nearest goals, sorted.
    pub(crate) fn find_all(&mut self, starts: &[Cell]) -> Result<&[Node], Halt> {
        self.follows_ties = true;
        self.begin_at_all(starts)?;
        self.advance(u64::MAX, None)?;
        self.labels.finishes.sort_unstable();
        Ok(&self.labels.finishes)
    }

    /// Whether the search has reached a goal. If so, `route` is the best path found so far.
    pub(crate) fn route(&mut self, route: &mut Vec<Cell>) -> bool {
        let goal = self.labels.finishes.first().copied();
        goal.inspect(|&goal| self.walk_back(goal, route)).is_some()
    }

    /// Writes the best known path to the reached node with the least heuristic. Ties go to the
    /// least `tie_break`.
    pub(crate) fn partial_route(&mut self, tie_break: impl Fn(Cell) -> f64, route: &mut Vec<Cell>) {
        let order = Order::new(&self.graph, self.goals, self.heuristic, [0.0; 2], false);
        let (size, reached) = (self.graph.size(), &self.labels.reached);
        let rank = |&index: &u32| {
            let node = size.cell(index as usize);
            ((order.heuristic(node), tie_break(self.graph.cell(node))), index)
        };
        let (nearest, ranked) = self.labels.nearest.unwrap_or((reached[0], 0));
        let nearer = |one: (_, u32), other: (_, u32)| if other.0 < one.0 { other } else { one };
        let (_, nearest) = reached[ranked..].iter().map(rank).fold(rank(&nearest), nearer);
        self.labels.nearest = Some((nearest, reached.len()));
        self.walk_back(size.cell(nearest as usize), route);
    }

    /// Whether an edit of `cell` may have changed what the search has found so far.
    pub(crate) fn depends_on(&self, cell: Cell) -> bool {
        !self.labels.finishes.is_empty()
            || self.graph.affected_by(cell).any(|node| self.length(node).is_some())
    }

    /// Sorts the waiting nodes again, after the heuristic has changed.
    pub(crate) fn reorder(&mut self) {
        let Self { ref graph, goals, heuristic, start_lengths, .. } = *self;
        let order =
            Order::new(graph, goals, heuristic, start_lengths, self.labels.limits_reexpansions);
        self.labels.queue.reorder(|&(length, node)| order.bucket(length, node));
    }

    /// How many nodes the search has expanded.
    pub(crate) fn expanded(&self) -> u64 {
        self.labels.expanded
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.labels.bytes()
    }

    /// The last steps of the shortest known paths to `node`.
    #[inline(always)]
    pub(crate) fn last_steps(&self, node: Node) -> impl Iterator<Item = Step> {
        let length = self.labels.flipped[self.graph.size().index(node)].flipped();
        self.graph.predecessors(node).filter(move |&Step { node: from, dir }| {
            let leads_here = |before| self.graph.extend(before, from, Step { node, dir }) <= length;
            self.length(from).is_some_and(leads_here)
        })
    }

    /// The length of the best path known to the node with this index, if there is one.
    #[inline]
    pub(crate) fn length_at(&self, index: usize) -> Option<G::Length> {
        self.labels.of(index)
    }

    #[inline]
    fn length(&self, node: Node) -> Option<G::Length> {
        self.length_at(self.graph.size().index(node))
    }

    /// Writes the route from the start to `node`. Among equally short steps it prefers to go
    /// straight.
    fn walk_back(&mut self, mut node: Node, route: &mut Vec<Cell>) {
        if self.graph.has_free_steps() {
            self.prefer_fewest_steps();
            return self.labels.arrivals.route(&self.graph, node, route);
        }
        route.clear();
        let mut heading = 0;
        route.push(self.graph.cell(node));
        loop {
            let mut straightest = None;
            for step in self.last_steps(node) {
                if straightest.is_none() || step.dir == heading {
                    straightest = Some(step);
                }
            }
            let Some(step) = straightest else { break };
            if step.dir != heading || !G::IS_FLAT {
                route.push(self.graph.cell(node));
            }
            (node, heading) = (step.node, step.dir);
        }
        route.push(self.graph.cell(node));
        route.reverse();
    }

    /// Sets each node's arrival to that of the shortest known path with the fewest steps, by a
    /// breadth-first search along shortest paths. Across free cells all paths are equally short, so
    /// the path that was found first may wander, and going back by lengths alone would loop.
    pub(super) fn prefer_fewest_steps(&mut self) {
        const PENDING: u8 = u8::MAX;
        let (graph, labels, mut frontier) = (&self.graph, &mut *self.labels, VecDeque::new());
        for &index in &labels.reached {
            match &mut labels.arrivals.directions[index as usize] {
                arrival if usize::from(*arrival) == START => frontier.push_back(index as usize),
                arrival => *arrival = PENDING,
            }
        }
        while let Some(from) = frontier.pop_front() {
            let (node, length) = (graph.size().cell(from), labels.flipped[from].flipped());
            for step in graph.successors(node).filter(|_| !graph.is_goal(node, &self.goals)) {
                let to = graph.size().index(step.node);
                let is_shortest = |known| graph.extend(length, node, step) <= known;
                if labels.arrivals.directions[to] == PENDING
                    && labels.of(to).is_some_and(is_shortest)
                {
                    labels.arrivals.record::<G>(graph.size(), node, step);
                    frontier.push_back(to);
                }
            }
        }
    }
}

/// The main loop. Returns true if the search has ended, or false if it paused after about `nodes`
/// expansions.
///
/// Whether a step finds a shorter path cannot be predicted. So nodes are taken a batch at a time,
/// which lets the graph discard most steps without a branch.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn explore<G: Graph>(
    search: &mut Search<G>,
    nodes: u64,
    mut trace: Option<&mut dyn FnMut(Cell)>,
) -> Result<bool, Halt> {
    let Search { graph, goals, heuristic, follows_ties, max_length, start_lengths, .. } = *search;
    let (labels, budget, size) = (&mut *search.labels, search.budget, graph.size());
    let mut order = Order::new(&graph, goals, heuristic, start_lengths, labels.limits_reexpansions);
    let pause = labels.expanded.saturating_add(nodes);
    let mut checked = labels.expanded;
    let mut batch = [(G::Length::default(), Node::default()); BATCH];
    let mut improved = [(G::Length::default(), Node::default(), 0); GROUP];
    while labels.expanded < pause {
        let mut count = 0;
        let bucket = labels.queue.take::<true>(|_, (length, node)| {
            batch[count % BATCH] = (length, node);
            count += usize::from(length == labels.flipped[size.index(node)].flipped());
        });
        let may_improve = |&bucket: &u64| {
            labels.best.or(max_length).is_none_or(|best| bucket <= order.last_bucket(best))
        };
        let Some(bucket) = bucket.filter(may_improve) else { return Ok(true) };
        let mut selected = [0; BATCH];
        for (selected, &(length, node)) in selected.iter_mut().zip(&batch[..count]) {
            let is_pruned = |best| {
                let estimate = length + order.heuristic(node);
                match follows_ties {
                    true => estimate > best,
                    false if G::Length::IS_EXACT => estimate >= best,
                    false => estimate >= best * G::Length::from_f64(1.0 - NEGLIGIBLE),
                }
            };
            if labels.best.is_some_and(is_pruned) {
                continue;
            }
            trace.iter_mut().for_each(|trace| trace(graph.cell(node)));
            if graph.is_goal(node, &goals) {
                if labels.best.replace(length) != Some(length) {
                    labels.finishes.clear();
                }
                labels.finishes.push(node);
            } else {
                *selected = graph.select_steps(length, node, &labels.flipped);
            }
        }
        let mut found = 0;
        graph.expand(
            &batch,
            selected,
            #[inline(always)]
            |length, from, step| {
                if max_length.is_some_and(|max_length| length > max_length)
                    || !labels.relax::<G>(size, length, from, step)
                {
                    return;
                }
                if G::IS_FLAT {
                    improved[found % GROUP] = (length, step.node, 0);
                    found += 1;
                } else {
                    labels
                        .queue
                        .push(order.bucket(length, step.node).max(bucket), (length, step.node));
                }
            },
        );
        for (length, node, later) in &mut improved[..found] {
            *later = order.bucket(*length, *node).max(bucket);
        }
        for &(length, node, later) in &improved[..found] {
            labels.queue.push(later, (length, node));
        }
        labels.expanded += count as u64;
        if labels.expanded - checked >= CHECK_INTERVAL {
            checked = labels.expanded;
            budget.fits(labels.bytes())?;
            budget.report("searching", checked, None)?;
        }
        if labels.expanded > labels.reached_count + labels.reached_count / 16
            && !labels.limits_reexpansions
        {
            labels.limits_reexpansions = true;
            order = Order::new(&graph, goals, heuristic, start_lengths, true);
            labels.queue.reorder(|&(length, node)| order.bucket(length, node));
        }
    }
    Ok(false)
}
