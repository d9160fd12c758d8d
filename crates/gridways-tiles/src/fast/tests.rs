use gridways_core::internal::LimitsExt;
use gridways_core::internal::testing::seeded;
use proptest::prelude::*;

use super::*;
use crate::internal::BoardExt;
use crate::testing::{puzzle, solves};
use crate::textbook::astar;
use crate::{Limits, Move};

fn constructed(rows: u32, cols: u32, seed: u64) -> Remainder {
    let (board, goal) = puzzle(rows, cols, seed);
    let best = Construction::new(&board, &goal).finish(&Limits::new().start()).unwrap();
    assert!(solves(&board, &goal, &best));
    Remainder {
        board,
        goal,
        metric: Metric::Stm,
        best,
        lower_bound: 0,
        stats: SearchStats::default(),
    }
}

fn beamed(rows: u32, cols: u32, seed: u64, width: usize) -> Remainder {
    let mut rest = constructed(rows, cols, seed);
    rest.try_width(width, &Limits::new().start()).unwrap();
    assert!(solves(&rest.board, &rest.goal, &rest.best));
    rest
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn construction_finishes_any_shape_and_goal(rows in 2..9u32, cols in 2..9u32, seed: u64) {
        constructed(rows, cols, seed);
    }

    /// Beams this narrow are often stuck.
    #[test]
    fn a_beam_of_any_width_gives_a_solution(
        rows in 2..9u32, cols in 2..9u32, seed: u64, width in 1..12usize,
    ) {
        beamed(rows, cols, seed, width);
    }

    #[test]
    fn the_score_depends_on_the_board_and_not_on_the_way(
        rows in 2..6u32, cols in 2..6u32, seed: u64,
    ) {
        let Remainder { mut board, goal, best, .. } = constructed(rows, cols, seed);
        let other_way = beamed(rows, cols, seed, 20).best;
        let (scorer, homes) = (score::Scorer::new(&goal), goal.places());
        let mut total = 0;
        for step in best.iter().chain(other_way.iter().rev().map(Move::opposite)) {
            let home = |place| board.tiles().get(place).map_or(0, |&tile| homes[tile as usize] as u8);
            let (tiles, to): ([u8; 32], _) = (std::array::from_fn(home), board.blank() as u8);
            board.slide(step);
            total += scorer.change(&tiles, [board.blank() as u8, to], step as usize).score;
        }
        prop_assert_eq!(total, 0);
    }
}

#[test]
fn a_beam_with_room_for_every_board_finds_the_optimum() {
    for (rows, cols, seed) in [(2, 2, 1), (2, 3, 2), (4, 2, 3), (3, 3, 4), (3, 3, 5)] {
        let Remainder { board, goal, best, stats, .. } = beamed(rows, cols, seed, 1 << 15);
        let optimum =
            astar::solve(&board, &goal, crate::Heuristic::Manhattan, &Limits::new().start());
        assert!(best.len() == optimum.lower_bound as usize && !stats.has_dropped_boards);
    }
}

#[test]
fn wider_beams_give_shorter_solutions() {
    let total = |width| (0..4).map(|seed| beamed(6, 6, seed, width).best.len()).sum::<usize>();
    assert!([2000, 100, 5].map(total).is_sorted_by(|wide, narrow| wide < narrow));
}

#[test]
fn construction_and_beam_join_on_big_boards_and_strips() {
    for (rows, cols) in [(16, 16), (17, 16), (9, 12), (23, 31), (2, 512), (512, 3), (129, 2)] {
        let (board, goal) = puzzle(rows, cols, 1);
        let short =
            solve([&board, &goal], Metric::Stm, 0, Effort::Quick, &Limits::new().start()).unwrap();
        assert!(solves(&board, &goal, &short.moves), "{rows}x{cols}");
    }
}

#[test]
fn construction_is_short_on_big_boards() {
    assert!(constructed(50, 50, 1).best.len() < 23 * 50 * 50 * 50 / 10);
}
