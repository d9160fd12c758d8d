//! Dijkstra's algorithm with no goal: the distance to every node, or to those within a limit.

use gridways_core::internal::{Budget, Halt, SizeExt};
use gridways_core::{Cell, Size};

use super::labels::{Labels, Scratch};
use super::order::{Heuristic, Order};
use super::search::Search;
use crate::graph::{Goals, Graph};
use crate::model::Length;
use crate::search::CHECK_INTERVAL;
use crate::search::arrivals::Arrivals;

/// The sources of a distance field, and the cost at which it stops.
#[derive(Clone, Copy)]
pub(crate) struct Sources<'a> {
    /// Open cells that start at 0.
    pub(crate) cells: &'a [Cell],
    /// Either empty, or an initial cost for every cell. The cost is not finite for a wall or a cell
    /// that is not a source. If any are given, the graph's lengths must be floats.
    pub(crate) initial: &'a [f64],
    /// That of the grid.
    pub(crate) size: Size,
    pub(crate) max_cost: Option<f64>,
    /// The graph's units in a cost of 1.
    pub(crate) units_in_one: f64,
}

/// Two tables in reading order.
pub(crate) struct Field {
    /// Infinity for a node out of reach.
    pub(crate) costs: Vec<f64>,
    pub(crate) arrivals: Arrivals,
}

pub(crate) fn field<G: Graph>(graph: G, sources: Sources, budget: &Budget) -> Result<Field, Halt> {
    let mut labels = Labels::whole(&graph, budget)?;
    spread(graph, sources, &mut labels, budget)?;
    let costs = labels.flipped.into_iter().map(cost_of(graph.unit(), sources)).collect();
    Ok(Field { costs, arrivals: labels.arrivals })
}

/// As [`field`], in time proportional to the nodes reached. For every reached node at which a path may
/// end, it calls `each(number of nodes reached, cell, cost, previous cell)`. If the graph has states, a
/// cell may be reported several times, and the previous cell is `None`.
pub(crate) fn sparse_field<G: Graph>(
    graph: G,
    sources: Sources,
    scratch: &mut Scratch,
    budget: &Budget,
    mut each: impl FnMut(usize, Cell, f64, Option<Cell>),
) -> Result<(), Halt> {
    let (size, labels, cost) = (graph.size(), scratch.labels(), cost_of(graph.unit(), sources));
    labels.reset(&graph, !G::HAS_STATES || graph.has_free_steps(), budget)?;
    spread(graph, sources, labels, budget)?;
    budget.fits(labels.bytes() + if G::HAS_STATES { 0 } else { 64 * labels.reached_count })?;
    for index in labels.reached.iter().map(|&index| index as usize) {
        let node = size.cell(index);
        if graph.is_end(node) {
            let before = (!G::HAS_STATES).then(|| labels.arrivals.before(size, node)).flatten();
            each(labels.reached.len(), graph.cell(node), cost(labels.flipped[index]), before);
        }
    }
    Ok(())
}

/// The function from a flipped length to the cost that it stands for.
#[inline]
fn cost_of<L: Length>(unit: L, sources: Sources) -> impl Fn(L) -> f64 {
    move |flipped| match flipped == L::default() {
        true => f64::INFINITY,
        false => flipped.flipped().ratio(unit) / sources.units_in_one,
    }
}

fn spread<L: Length>(
    graph: impl Graph<Length = L>,
    sources: Sources,
    labels: &mut Labels<L>,
    budget: &Budget,
) -> Result<(), Halt> {
    let (size, one) = (sources.size, graph.unit().to_f64() * sources.units_in_one);
    // The slack allows for rounding, so that a limit of 0.3 admits 0.1 + 0.2.
    let slack = if L::IS_EXACT { 1e-15 } else { 1e-12 };
    let max_length = sources.max_cost.map(|cost| L::from_f64((cost + cost.abs() * slack) * one));
    let given = sources.initial.iter().enumerate().filter(|(_, cost)| cost.is_finite());
    let starts = given
        .map(|(index, cost)| (size.cell(index), cost * one))
        .chain(sources.cells.iter().map(|&cell| (cell, 0.0)));
    let start_lengths = starts
        .clone()
        .fold([0.0f64; 2], |[least, most], (_, length)| [least.min(length), most.max(length)]);
    let order = Order::new(&graph, Goals::new(&[]), Heuristic::None, start_lengths, false);
    labels.queue.restart(order.last_bucket(L::from_f64(start_lengths[0])));
    for ((cell, length), count) in starts.zip(1u64..) {
        let length = L::from_f64(length);
        if max_length.is_none_or(|max_length| length <= max_length) {
            graph
                .starts(cell)
                .for_each(|node| labels.start_at(&graph, node, length, order.bucket(length, node)));
        }
        if count.is_multiple_of(CHECK_INTERVAL) {
            budget.fits(labels.bytes())?;
            budget.check()?;
        }
    }
    let mut search = Search::with_labels(graph, Goals::new(&[]), Heuristic::None, labels, budget);
    (search.max_length, search.start_lengths) = (max_length, start_lengths);
    search.advance(u64::MAX, None)?;
    if graph.has_free_steps() {
        search.prefer_fewest_steps();
    }
    Ok(())
}
