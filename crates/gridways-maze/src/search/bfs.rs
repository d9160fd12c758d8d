//! Breadth-first search on any graph. It needs one byte and one bit per node.

use std::collections::VecDeque;

use gridways_core::Cell;
use gridways_core::internal::{Budget, Halt, SizeExt};

use super::CHECK_INTERVAL;
use crate::graph::{Goals, Graph, Node, Step};
use crate::model::direction::START;

#[derive(Default)]
pub(crate) struct Scratch {
    /// A bit for each node that the search has reached.
    seen: Vec<u64>,
    /// The direction code of the step into each node reached. Other entries are stale.
    arrivals: Vec<u8>,
    frontier: VecDeque<Node>,
}

/// Whether a goal can be reached. If so, `route` is a path with the fewest steps. `touch` is called
/// with each cell that the search expands.
pub(crate) fn search(
    graph: &impl Graph,
    start: Node,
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
    follow_arrivals(graph, &scratch.arrivals, goal, route);
    Ok(true)
}

/// Calls `is_last` with each reachable node, nearest first, and returns the first for which it is
/// true.
pub(super) fn flood(
    graph: &impl Graph,
    start: Node,
    scratch: &mut Scratch,
    budget: &Budget,
    mut is_last: impl FnMut(Node) -> bool,
) -> Result<Option<Node>, Halt> {
    let (graph, size) = (*graph, graph.size());
    let bytes = size.cells() as u64 * 5 / 4;
    budget.require(bytes, "a breadth-first search of this maze")?;
    let Scratch { seen, arrivals, frontier } = scratch;
    seen.clear();
    seen.resize(size.cells().div_ceil(64), 0);
    if arrivals.len() != size.cells() {
        *arrivals = vec![0; size.cells()];
    }
    let (seen, arrivals) = (&mut seen[..], &mut arrivals[..]);
    let mut reach = |frontier: &mut VecDeque<Node>, Step { node, dir }| {
        let index = size.index(node);
        if seen[index / 64] >> (index % 64) & 1 == 0 {
            seen[index / 64] |= 1 << (index % 64);
            arrivals[index] = dir as u8;
            frontier.push_back(node);
        }
    };
    frontier.clear();
    reach(frontier, Step { node: start, dir: START });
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
            reach(frontier, step);
        }
    }
    Ok(None)
}

/// Writes the route from the start to `node`, given the direction code of the step into each node.
pub(super) fn follow_arrivals(
    graph: &impl Graph,
    arrivals: &[u8],
    mut node: Node,
    route: &mut Vec<Cell>,
) {
    route.clear();
    let mut heading = usize::MAX;
    loop {
        let arrival = arrivals[graph.size().index(node)].into();
        if std::mem::replace(&mut heading, arrival) != arrival {
            route.push(graph.cell(node));
        }
        if arrival == START {
            return route.reverse();
        }
        node = graph.step_back(node, arrival);
    }
}
