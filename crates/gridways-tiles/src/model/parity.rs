//! Decides by parity, without a search, whether one board can be slid into another.

use gridways_core::internal::SizeExt;

use crate::Board;
use crate::internal::BoardExt;

/// The two parities that must match.
///
/// A move swaps two cells and shifts the blank by one, so it flips both the parity of the
/// permutation and the parity of the blank's distance from home. With at least two rows and two
/// columns, nothing else is conserved (Johnson and Story, 1879).
#[derive(Clone, Copy)]
pub(crate) struct Parity {
    pub(crate) odd_swaps: bool,
    pub(crate) blank_distance: u32,
    pub(crate) reachable: bool,
}

impl Parity {
    /// For boards of one size. O(1), but O(cells) on a single row or column.
    pub(crate) fn of(board: &Board, goal: &Board) -> Self {
        let odd_swaps = board.is_odd() != goal.is_odd();
        let (from, to) = (board.size().cell(board.blank()), goal.size().cell(goal.blank()));
        let blank_distance = from.row.abs_diff(to.row) + from.col.abs_diff(to.col);
        let reachable = if board.is_line() {
            in_order(board).eq(in_order(goal))
        } else {
            odd_swaps == (blank_distance % 2 == 1)
        };
        Self { odd_swaps, blank_distance, reachable }
    }
}

fn in_order(board: &Board) -> impl Iterator<Item = &u32> {
    board.tiles().iter().filter(|&&tile| tile != 0)
}
