//! Short solutions of boards of any size.

mod carry;
mod constructive;
mod frame;
#[cfg(test)]
mod tests;

use super::{Board, Moves};
use crate::limits::Budget;
use crate::outcome::Halt;
use constructive::Construction;

/// How hard to try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// A few milliseconds, where the board is small.
    Glance,
    /// A fixed number of nodes, or else all of the time limit.
    Full,
}

pub(super) struct Short {
    pub(super) moves: Moves,
    pub(super) optimal: bool,
    pub(super) expanded: u64,
}

/// Solves a solvable board of at least two rows and two columns.
pub(super) fn solve(
    board: &Board,
    goal: &Board,
    _lower_bound: u32,
    _effort: Effort,
    budget: &Budget,
) -> Result<Short, Halt> {
    let moves = Construction::new(board, goal).finish(budget)?;
    Ok(Short { moves, optimal: false, expanded: 0 })
}
