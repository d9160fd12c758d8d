//! Depth-first search with backtracking, the textbook solution of "rat in a maze".

use gridways_core::internal::{Budget, GridExt, Halt, SizeExt};
use gridways_core::{Cell, Grid};

use crate::graph::{Goals, Graph, Step};
use crate::model::Moves;
use crate::model::direction::{
    self, EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST,
};
use crate::search::CHECK_INTERVAL;

/// The textbook order of steps: left, right, up, down, then the diagonals.
const ORDER: [usize; 8] =
    [WEST, EAST, NORTH, SOUTH, NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST];

/// `start` is open. The stack holds the direction of each step taken, in one byte.
pub(crate) fn reaches(
    grid: &Grid,
    moves: Moves,
    start: Cell,
    goals: &[Cell],
    budget: &Budget,
    mut visit: impl FnMut(Cell),
) -> Result<bool, Halt> {
    let held = 3 * Grid::bytes_for(grid.size());
    budget.require(held, "backtracking")?;
    let mut goal_cells = Grid::walled(grid.size())?;
    goals.iter().for_each(|&goal| goal_cells.set(goal, true));
    let mut unseen = grid.clone();
    let (mut cell, mut stack) = (start, Vec::<u8>::new());
    for step in 0usize.. {
        if step % CHECK_INTERVAL as usize == 0 {
            budget.report("backtracking", step as u64, None)?;
            budget.fits(held + 2 * stack.len() as u64)?;
        }
        if unseen.is_open(cell) {
            unseen.set(cell, false);
            visit(cell);
            if goal_cells.is_open(cell) {
                return Ok(true);
            }
        }
        let onward = ORDER.into_iter().find_map(|dir| {
            moves.step(grid, cell, dir).filter(|&next| unseen.is_open(next)).map(|next| (next, dir))
        });
        if let Some((next, dir)) = onward {
            stack.push(dir as u8);
            cell = next;
        } else if let Some(dir) = stack.pop() {
            cell = direction::advance(cell, direction::opposite(dir.into()), 1);
        } else {
            break;
        }
    }
    Ok(false)
}

/// The same search on any graph. Knight's steps and links are tried last.
pub(crate) fn reaches_on(
    graph: &impl Graph,
    start: Cell,
    goals: Goals,
    budget: &Budget,
    mut visit: impl FnMut(Cell),
) -> Result<bool, Halt> {
    let size = graph.size();
    budget.require(size.cells() as u64, "backtracking")?;
    let (mut is_seen, mut stack, mut steps) =
        (vec![false; size.cells()], Vec::from_iter(graph.starts(start)), Vec::new());
    let rank = |step: &Step| ORDER.iter().position(|&dir| dir == step.dir).unwrap_or(ORDER.len());
    for count in 0u64.. {
        let Some(node) = stack.pop() else { break };
        if count.is_multiple_of(CHECK_INTERVAL) {
            budget.report("backtracking", count, None)?;
            budget.fits((size.cells() + 16 * stack.len()) as u64)?;
        }
        if !std::mem::replace(&mut is_seen[size.index(node)], true) {
            visit(graph.cell(node));
            if graph.is_goal(node, &goals) {
                return Ok(true);
            }
            steps.extend(graph.successors(node).filter(|step| !is_seen[size.index(step.node)]));
            steps.sort_by_key(rank);
            stack.extend(steps.drain(..).rev().map(|step| step.node));
        }
    }
    Ok(false)
}
