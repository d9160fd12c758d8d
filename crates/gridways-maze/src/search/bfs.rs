//! Breadth-first search on any graph. It needs one byte and one bit per node.

use std::collections::VecDeque;

use gridways_core::Cell;
use gridways_core::internal::{Budget, Halt, SizeExt};

use super::CHECK_INTERVAL;
use super::arrivals::Arrivals;
use crate::graph::{Goals, Graph, Node, Step};
use crate::model::direction::START;

#[derive(Default)]
pub(crate) struct Scratch {
    /// A bit for each node that the search has reached.
    seen: Vec<u64>,
    arrivals: Arrivals,
    frontier: VecDeque<Node>,
}

/// Whether a goal can be reached. If so, `route` is a path with the fewest steps. `touch` is called
/// with each cell that the search expands.
pub(crate) fn search(
    graph: &impl Graph,
    start: Cell,
    goals: Goals,
    scratch: &mut Scratch,
    route: &mut Vec<Cell>,
    budget: &Budget,
    mut touch: impl FnMut(Cell),
) -> Result<bool, Halt> {
    let is_goal = |node| {
        touch(graph.cell(node));
        graph.is_goal(node, &goals)
    };
    let Some(goal) = flood(graph, start, scratch, budget, is_goal)? else { return Ok(false) };
    scratch.arrivals.route(graph, goal, route);
    Ok(true)
}

/// Calls `is_last` with each reachable node, nearest first, and returns the first for which it is
/// true.
pub(crate) fn flood<G: Graph>(
    graph: &G,
    start: Cell,
    scratch: &mut Scratch,
    budget: &Budget,
    mut is_last: impl FnMut(Node) -> bool,
) -> Result<Option<Node>, Halt> {
    let (graph, size) = (*graph, graph.size());
    let bytes = Arrivals::bytes_for(&graph) + size.cells() as u64 / 4;
    budget.require(bytes, "a breadth-first search of this maze")?;
    let Scratch { seen, arrivals, frontier } = scratch;
    seen.clear();
    seen.resize(size.cells().div_ceil(64), 0);
    arrivals.fit(&graph);
    let seen = &mut seen[..];
    let mut reach = |frontier: &mut VecDeque<Node>, from, step: Step| {
        let index = size.index(step.node);
        if seen[index / 64] >> (index % 64) & 1 == 0 {
            seen[index / 64] |= 1 << (index % 64);
            arrivals.record::<G>(size, from, step);
            frontier.push_back(step.node);
        }
    };
    frontier.clear();
    graph.starts(start).for_each(|node| reach(frontier, node, Step { node, dir: START }));
    let mut expanded = 0;
    while let Some(node) = frontier.pop_front() {
        if is_last(node) {
            return Ok(Some(node));
        }
        expanded += 1;
        if expanded % CHECK_INTERVAL == 0 {
            budget.fits(bytes + 16 * frontier.len() as u64)?;
            budget.report("searching", expanded, None)?;
        }
        for step in graph.successors(node) {
            reach(frontier, node, step);
        }
    }
    Ok(None)
}
