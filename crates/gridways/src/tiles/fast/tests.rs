use proptest::prelude::*;

use super::*;
use crate::Limits;
use crate::testing::seeded;
use crate::tiles::testing::shuffled;
use crate::tiles::{GenerateOptions, generate};

/// A random goal, and a board that can reach it.
fn puzzle(rows: u32, cols: u32, seed: u64) -> (Board, Board) {
    let goal = shuffled(rows, cols, seed);
    let options = GenerateOptions::new().size(goal.size()).goal(goal.clone()).seed(seed);
    (generate(&options, &Limits::new()).unwrap().answer().unwrap().board, goal)
}

fn solves(mut board: Board, goal: &Board, moves: &Moves) -> bool {
    moves.iter().all(|step| board.slide(step)) && board == *goal
}

fn constructed(rows: u32, cols: u32, seed: u64) -> usize {
    let (board, goal) = puzzle(rows, cols, seed);
    let moves = Construction::new(&board, &goal).finish(&Limits::new().start()).unwrap();
    assert!(solves(board, &goal, &moves));
    moves.len()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn construction_finishes_any_shape_and_goal(rows in 2..9u32, cols in 2..9u32, seed: u64) {
        constructed(rows, cols, seed);
    }
}

#[test]
fn construction_is_short_on_big_boards_and_finishes_strips() {
    assert!(constructed(50, 50, 1) < 23 * 50 * 50 * 50 / 10);
    constructed(2, 512, 1);
    constructed(512, 3, 1);
}
