//! Boards on which the usual wrong programs fail.

use gridways_core::internal::{ErrorExt, Random};

use super::{GenerateOptions, exchange_two_tiles};
use crate::{Board, Error, Move, Size};

#[derive(Clone, Copy)]
pub(super) enum EdgeCase {
    /// The blank is one row from home. On a board of even width, that changes the parity of the
    /// inversions, so a program that counts only those calls it unsolvable.
    OneRowAway,
    /// The goal with two tiles exchanged, which is near the goal and never reaches it.
    TwoExchanged,
    /// The goal itself, which takes no move.
    Solved,
    /// The goal in reverse order, which has the most inversions.
    Reversed,
}

impl EdgeCase {
    pub(super) fn check(options: &GenerateOptions, size: Size) -> Result<(), Error> {
        let other = match size.rows.min(size.cols) {
            _ if options.lengths.is_some() => "<<length>>",
            1 => "a single row or column",
            _ => return Ok(()),
        };
        Err(Error::conflict(format!("<<edge-cases>> does not go with {other}; leave one out")))
    }

    /// Every second board of a series is an edge case, and the kinds take turns.
    pub(super) fn of(number: u64) -> Option<Self> {
        let kinds = [Self::OneRowAway, Self::TwoExchanged, Self::Solved, Self::Reversed];
        (number % 2 == 1).then(|| kinds[(number / 2 % kinds.len() as u64) as usize])
    }

    pub(super) fn make(self, goal: &Board, random: &mut Random) -> Result<Board, Error> {
        let mut board = goal.clone();
        match self {
            Self::OneRowAway => _ = board.slide(Move::Up) || board.slide(Move::Down),
            Self::TwoExchanged => board = exchange_two_tiles(board, random)?,
            Self::Solved => {}
            Self::Reversed => {
                board = Board::new(goal.size(), goal.tiles().iter().rev().copied().collect())?
            }
        }
        Ok(board)
    }
}
