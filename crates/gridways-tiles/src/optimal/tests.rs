use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use gridways_core::internal::testing::seeded;
use gridways_core::internal::{LimitsExt, Random};
use proptest::prelude::*;

use super::*;
use crate::internal::BoardExt;
use crate::testing::shuffled;
use crate::{Cancel, Goal, Limits, Size};

static TABLES: LazyLock<Tables> = LazyLock::new(Tables::in_memory);

pub(super) fn solver(goal: &Board) -> Solver {
    Solver::new([goal; 2], Metric::Stm, (&TABLES, None), &Limits::new().start()).unwrap()
}

impl Solver {
    fn count(
        &self,
        board: &Board,
        list: bool,
        max_nodes: Option<u64>,
        budget: &Budget,
    ) -> Result<ShortestSolutions, Stop> {
        Contest(vec![(board.clone(), self.clone())]).count(list, max_nodes, budget)
    }
}

/// The search that big boards get, on a board of any size.
fn without_tables(goal: &Board) -> Solver {
    Solver { tables: None, ..solver(goal) }
}

fn neighbours(board: &Board) -> impl Iterator<Item = Board> {
    Move::ALL.into_iter().filter_map(|step| {
        let mut next = board.clone();
        next.slide(step).then_some(next)
    })
}

/// Breadth-first search: the boards at each distance, each with its number of shortest ways.
pub(super) fn layers(goal: &Board) -> impl Iterator<Item = Vec<(Board, u64)>> {
    let mut nearer = HashMap::new();
    std::iter::successors(Some(vec![(goal.clone(), 1)]), move |layer| {
        let (mut next, mut places) = (Vec::new(), HashMap::new());
        for (board, ways) in layer {
            for board in neighbours(board).filter(|board| !nearer.contains_key(board)) {
                if let Entry::Vacant(new) = places.entry(board.clone()) {
                    new.insert(next.len());
                    next.push((board.clone(), 0));
                }
                next[places[&board]].1 += ways;
            }
        }
        nearer = layer.iter().cloned().collect();
        Some(next).filter(|next| !next.is_empty())
    })
}

fn scrambled(goal: &Board, moves: usize, seed: u64) -> Board {
    let (mut board, mut random, mut path) = (goal.clone(), Random::new(seed), Vec::new());
    while path.len() < moves {
        let step = Move::ALL[random.below(4) as usize];
        if path.last() != Some(&step.opposite()) && board.slide(step) {
            path.push(step);
        }
    }
    board
}

fn solves(board: &Board, moves: &Moves, goal: &Board) -> bool {
    let mut board = board.clone();
    moves.iter().all(|step| board.slide(step)) && board == *goal
}

/// Holds a board's solution to a known length, and its count to `ways` if that is given.
pub(super) fn agrees(
    solver: &Solver,
    goal: &Board,
    board: &Board,
    length: usize,
    ways: Option<u64>,
) {
    let limits = Limits::new().threads(1);
    let moves = solver.solve(board, None, &limits.start()).moves.unwrap();
    assert!(moves.len() == length && solves(board, &moves, goal), "{board} to {goal}");
    if let Some(ways) = ways {
        let tally = solver.count(board, false, None, &limits.start()).unwrap();
        assert_eq!(
            (tally.length as usize, tally.count),
            (length, ways.into()),
            "{board} to {goal}"
        );
    }
}

/// The same for every `stride`th board of the first `depths` layers.
fn agrees_with_layers(goal: &Board, solver: &Solver, depths: usize, stride: usize) {
    for (length, layer) in layers(goal).take(depths).enumerate() {
        for (board, ways) in layer.iter().step_by(stride) {
            agrees(solver, goal, board, length, Some(*ways));
        }
    }
}

pub(super) fn with_blank_at(rows: u32, cols: u32, place: usize) -> Board {
    (0..).map(|seed| shuffled(rows, cols, seed)).find(|goal| goal.blank() == place).unwrap()
}

#[test]
fn tiny_puzzles_agree_with_breadth_first_search_wherever_the_blank_belongs() {
    for (rows, cols) in [(2, 2), (2, 3), (3, 2)] {
        for place in 0..rows * cols {
            let goal = with_blank_at(rows, cols, place as usize);
            agrees_with_layers(&goal, &solver(&goal), usize::MAX, 1);
            agrees_with_layers(&goal, &without_tables(&goal), usize::MAX, 7);
        }
    }
}

#[test]
fn bigger_puzzles_agree_with_breadth_first_search_near_the_goal() {
    for (rows, cols, place, depths) in
        [(2, 5, 7, 24), (3, 3, 4, 18), (3, 4, 7, 16), (4, 4, 15, 14), (7, 6, 20, 9), (2, 70, 9, 14)]
    {
        let goal = with_blank_at(rows, cols, place);
        agrees_with_layers(&goal, &solver(&goal), depths, 37);
    }
}

#[test]
fn searches_long_enough_for_the_lookahead_agree_with_breadth_first_search() {
    let goal = with_blank_at(2, 4, 5);
    agrees_with_layers(&goal, &without_tables(&goal), usize::MAX, 61);
}

#[test]
fn many_groups_agree_with_the_search_without_tables() {
    let limits = Limits::new();
    for (rows, cols, place) in [(4, 5, 12), (3, 7, 0), (5, 6, 29)] {
        let goal = with_blank_at(rows, cols, place);
        for seed in 0..20 {
            let board = scrambled(&goal, 32, seed);
            let [with, without] = [solver(&goal), without_tables(&goal)]
                .map(|solver| solver.solve(&board, None, &limits.start()).moves.unwrap());
            assert!(with.len() == without.len() && solves(&board, &with, &goal), "{board}");
        }
    }
}

#[test]
fn a_long_easy_way_through_tables_is_found() {
    let goal = Goal::Last.board(Size::new(16, 2)).unwrap();
    let mut board = goal.clone();
    // Three laps of the rim take each tile three cells on.
    for (step, count) in
        [(Move::Up, 15), (Move::Left, 1), (Move::Down, 15), (Move::Right, 1)].repeat(3)
    {
        assert!((0..count).all(|_| board.slide(step)));
    }
    let moves = solver(&goal).solve(&board, None, &Limits::new().start()).moves.unwrap();
    assert!((88..=96).contains(&moves.len()) && solves(&board, &moves, &goal));
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_goal_gets_the_same_solutions_with_tables_and_without(
        (rows, cols) in prop::sample::select(&[(2, 4), (4, 2), (3, 3), (2, 5), (3, 4), (4, 3)][..]),
        moves in 0..30usize,
        seed: u64,
    ) {
        let (goal, limits) = (shuffled(rows, cols, seed), Limits::new());
        let (board, budget) = (scrambled(&goal, moves, seed), limits.start());
        let (with, without) = (solver(&goal), without_tables(&goal));
        let first = with.solve(&board, None, &budget).moves.unwrap();
        prop_assert!(with.tree(&board, None).estimate() as usize <= first.len());

        let tally = with.count(&board, true, None, &budget).unwrap();
        prop_assert_eq!(&tally.solutions, &without.count(&board, true, None, &budget).unwrap().solutions);
        prop_assert_eq!(&tally.count, &tally.solutions.len().into());
        prop_assert!(tally.solutions.contains(&first));
        prop_assert!(tally.solutions.contains(&without.solve(&board, None, &budget).moves.unwrap()));
        prop_assert!(tally.solutions.iter().all(|moves| solves(&board, moves, &goal)));
        prop_assert!(tally.solutions.is_sorted_by(|a, b| a.iter().lt(b.iter())));
    }
}

/// The third of Korf's hundred: 59 moves, in 91 ways.
fn hard_board() -> (Board, Board) {
    let board = "14 7 8 2/13 11 10 4/9 12 5 0/3 6 1 15".parse().unwrap();
    (board, Goal::First.board(Size::new(4, 4)).unwrap())
}

#[test]
fn threads_change_neither_the_solution_nor_the_effort() {
    let (hard, goal) = hard_board();
    let plain = without_tables(&goal);
    let is_middling = |board: &Board| {
        let search = plain.solve(board, Some(600_000), &Limits::new().start());
        search.stop.is_none() && search.expanded > 200_000
    };
    let middling = (0..).map(|seed| scrambled(&goal, 56, seed)).find(is_middling).unwrap();
    let cases = [(hard, solver(&goal)), (middling, plain)];
    for (board, solver) in &cases {
        let branches = Arc::new(std::sync::atomic::AtomicBool::new(false));
        let shared = branches.clone();
        let watched = Limits::new().threads(1).progress(move |_| {
            shared.store(true, std::sync::atomic::Ordering::Relaxed);
        });
        let alone = solver.solve(board, None, &watched.start());
        assert!(branches.load(std::sync::atomic::Ordering::Relaxed), "no round was shared");

        let limits = Limits::new().threads(3);
        assert_eq!(solver.solve(board, Some(alone.expanded), &limits.start()), alone);
        let short = solver.solve(board, Some(alone.expanded - 1), &limits.start());
        assert_eq!(short.stop, Some(Stop::Effort));
        assert_eq!(short, solver.solve(board, Some(alone.expanded - 1), &watched.start()));
    }
    let tally =
        cases[0].1.count(&cases[0].0, true, None, &Limits::new().threads(3).start()).unwrap();
    assert_eq!((tally.length, tally.count, tally.solutions.len()), (59, 91u8.into(), 91));
}

#[test]
fn a_search_stopped_in_its_last_iteration_but_one_keeps_the_solution_that_the_lookahead_found() {
    let (goal, limits) = (Goal::Last.board(Size::new(3, 4)).unwrap(), Limits::new());
    let solver = without_tables(&goal);
    let mut kept = 0;
    for board in (0..12).map(|seed| scrambled(&goal, 100, seed)) {
        let whole = solver.solve(&board, None, &limits.start());
        let cut = solver.solve(&board, Some(whole.expanded - 1), &limits.start());
        if cut.lower_bound < whole.lower_bound && cut.moves.is_some() {
            assert_eq!((cut.lower_bound + 2, cut.moves), (whole.lower_bound, whole.moves));
            kept += 1;
        }
    }
    assert!(kept > 0);
}

#[test]
fn limits_stop_a_search_with_the_bound_reached() {
    let (board, goal) = hard_board();
    let (solver, cancel) = (solver(&goal), Cancel::new());
    cancel.cancel();
    let timed = Limits::new().time_limit(Duration::ZERO);
    for (limits, stop) in [(timed, Stop::Time), (Limits::new().cancel(cancel), Stop::Cancelled)] {
        let search = solver.solve(&board, None, &limits.start());
        assert_eq!((search.moves, search.stop), (None, Some(stop)));
        assert_eq!(search.lower_bound, solver.tree(&board, None).estimate());
        assert_eq!(solver.count(&board, false, None, &limits.start()), Err(stop));
    }
    let board = "8 6 7/2 5 4/3 0 1".parse().unwrap();
    let solver = super::tests::solver(&Goal::Last.board(Size::new(3, 3)).unwrap());
    let tight = Limits::new().memory_limit(1000);
    assert_eq!(solver.count(&board, true, None, &tight.start()), Err(Stop::Memory));
    assert_eq!(solver.count(&board, false, None, &tight.start()).unwrap().count, 40u8.into());
}

#[test]
fn a_long_easy_way_on_a_big_board_is_found() {
    let goal = Goal::Last.board(Size::new(300, 200)).unwrap();
    let mut board = goal.clone();
    while board.slide(Move::Up) | board.slide(Move::Left) {}
    let search = solver(&goal).solve(&board, Some(1000), &Limits::new().start());
    assert_eq!(search.moves.map(|moves| moves.len()), Some(299 + 199));
}
