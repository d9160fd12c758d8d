//! Boards for the unit tests.

use gridways_core::internal::Random;

use crate::{Board, GenerateOptions, Limits, Moves, Size, generate};

/// Any arrangement, solvable or not.
pub(crate) fn shuffled(rows: u32, cols: u32, seed: u64) -> Board {
    let mut tiles: Vec<u32> = (0..rows * cols).collect();
    Random::new(seed).shuffle(&mut tiles);
    Board::new(Size::new(rows, cols), tiles).unwrap()
}

/// A board, and a random goal that it can reach.
pub(crate) fn puzzle(rows: u32, cols: u32, seed: u64) -> (Board, Board) {
    let goal = shuffled(rows, cols, seed);
    let options = GenerateOptions::new().goal(goal.clone()).seed(seed);
    (generate(&options, &Limits::new()).unwrap().answer().unwrap().board, goal)
}

pub(crate) fn solves(board: &Board, goal: &Board, moves: &Moves) -> bool {
    let mut board = board.clone();
    moves.iter().all(|step| board.slide(step)) && board == *goal
}
