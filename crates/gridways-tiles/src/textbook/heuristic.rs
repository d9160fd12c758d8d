//! The heuristics of the textbook searches. Each is admissible.

use gridways_core::internal::named;

use super::manhattan::Manhattan;
use crate::internal::BoardExt;
use crate::{Board, Move};

/// The heuristic of `astar` and `idastar`. A stronger one expands fewer positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The number of tiles that are not at home.
    Misplaced,
    /// The sum of the tiles' distances from home.
    #[default]
    Manhattan,
    /// That sum, and two moves for each tile that must leave its home line to let others pass.
    LinearConflict,
}

named!(Heuristic, "heuristic", {
    Misplaced => "misplaced", Manhattan => "manhattan", LinearConflict => "linear-conflict",
});

/// A heuristic for one goal.
pub(crate) struct Estimator {
    heuristic: Heuristic,
    manhattan: Manhattan,
}

impl Estimator {
    pub(crate) fn new(heuristic: Heuristic, board: &Board, goal: &Board) -> Self {
        Self { heuristic, manhattan: Manhattan::between(board, goal) }
    }

    /// O(cells log cells).
    pub(crate) fn of(&self, board: &Board) -> u32 {
        if self.heuristic == Heuristic::LinearConflict {
            return self.manhattan.with_conflicts(board);
        }
        let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        tiles.map(|(place, &tile)| self.of_tile(tile, place)).sum()
    }

    /// The estimate after `step`, given that `board` has `estimate`. `None` if the step would leave
    /// the board. The board is left unchanged. O(1), or O(side log side) with linear conflicts.
    #[inline]
    pub(crate) fn after(&self, board: &mut Board, step: Move, estimate: u32) -> Option<u32> {
        let blank = board.blank();
        let place = step.neighbour(board.size(), blank)?;
        let tile = board.tiles()[place];
        let moved = estimate + self.of_tile(tile, blank) - self.of_tile(tile, place);
        if self.heuristic != Heuristic::LinearConflict {
            return Some(moved);
        }
        // Only the tile's home row and column can gain or lose a conflict.
        let before = self.manhattan.conflicts_at_home(board, tile);
        board.slide(step);
        let after = self.manhattan.conflicts_at_home(board, tile);
        board.slide(step.opposite());
        Some(moved + after - before)
    }

    #[inline]
    fn of_tile(&self, tile: u32, place: usize) -> u32 {
        let distance = self.manhattan.of_tile(tile, place);
        if self.heuristic == Heuristic::Misplaced { distance.min(1) } else { distance }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::shuffled;

    #[test]
    fn an_updated_estimate_equals_a_fresh_one() {
        for seed in 0..300 {
            let (mut board, goal) = (shuffled(3, 4, seed), shuffled(3, 4, !seed));
            let estimator =
                Estimator::new(Heuristic::NAMES[seed as usize % 3].parse().unwrap(), &board, &goal);
            for step in Move::ALL {
                let before = estimator.of(&board);
                let updated = estimator.after(&mut board, step, before);
                assert_eq!(updated, board.slide(step).then(|| estimator.of(&board)));
            }
        }
    }

    #[test]
    fn each_heuristic_has_its_textbook_value() {
        let (board, goal) =
            ("3 2 1/4 5 6/7 0 8".parse().unwrap(), "1 2 3/4 5 6/7 8 0".parse().unwrap());
        let all = [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict];
        assert_eq!(
            all.map(|heuristic| Estimator::new(heuristic, &board, &goal).of(&board)),
            [3, 5, 9]
        );
    }
}
