//! Whether one board can be slid into another, without sliding.

use super::Board;

/// The two numbers whose parities must match.
///
/// A move swaps two cells and shifts the blank by one, so it flips both the parity of the
/// permutation and the parity of the blank's distance from home. With at least two rows and two
/// columns, nothing else is conserved (Johnson and Story, 1879).
#[derive(Clone, Copy)]
pub(super) struct Parity {
    pub(super) swaps: u32,
    pub(super) blank_distance: u32,
    pub(super) reachable: bool,
}

impl Parity {
    /// For boards of one size. O(cells).
    pub(super) fn of(board: &Board, goal: &Board) -> Self {
        let swaps = fewest_swaps(board, goal);
        let (from, to) = (board.size().cell(board.blank()), goal.size().cell(goal.blank()));
        let blank_distance = from.row.abs_diff(to.row) + from.col.abs_diff(to.col);
        let reachable = if board.is_line() {
            in_order(board).eq(in_order(goal))
        } else {
            swaps % 2 == blank_distance % 2
        };
        Self { swaps, blank_distance, reachable }
    }
}

fn in_order(board: &Board) -> impl Iterator<Item = &u32> {
    board.tiles().iter().filter(|&&tile| tile != 0)
}

/// Swaps the right tile into each place in turn. Following cycles gives the same count, but there
/// each load waits for the last, and here the cache misses overlap.
fn fewest_swaps(board: &Board, goal: &Board) -> u32 {
    let (mut tiles, mut places) = (board.tiles().to_vec(), board.places());
    let mut swaps = 0;
    for (place, &wanted) in goal.tiles().iter().enumerate() {
        let (evicted, source) = (tiles[place], places[wanted as usize]);
        tiles[source as usize] = evicted;
        places[evicted as usize] = source;
        swaps += u32::from(evicted != wanted);
    }
    swaps
}
