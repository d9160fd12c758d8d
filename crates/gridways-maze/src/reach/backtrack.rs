//! Depth-first search: go on while you can, and step back from a dead end.

use super::CHECK_EVERY;
use crate::{Cell, Grid, Moves};
use gridways_core::internal::{Budget, GridExt, Halt};

/// Left, right, up, down, then the diagonals, as rows down and columns right.
const WAYS: [(i32, i32); 8] =
    [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];

/// `start` is open. The stack holds the way taken at each step, a byte each.
pub(super) fn reaches(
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
        if step % CHECK_EVERY == 0 {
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
        let onward = WAYS.iter().zip(0..).find_map(|(&(down, right), way)| {
            moves
                .step(grid, cell, down, right)
                .filter(|&next| unseen.is_open(next))
                .map(|next| (next, way))
        });
        if let Some((next, way)) = onward {
            stack.push(way);
            cell = next;
        } else if let Some(way) = stack.pop() {
            let (down, right) = WAYS[usize::from(way)];
            cell = Cell::new(
                cell.row.wrapping_add_signed(-down),
                cell.col.wrapping_add_signed(-right),
            );
        } else {
            break;
        }
    }
    Ok(false)
}
