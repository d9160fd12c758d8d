//! The public verbs, held to one another and to breadth-first search.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::Duration;

use gridways_core::internal::LimitsExt;
use gridways_core::internal::testing::seeded;
use proptest::prelude::*;

use super::*;
use crate::testing::{puzzle, shuffled, solves};
use crate::textbook::bfs::Layer;
use crate::textbook::manhattan::Manhattan;
use crate::{Cancel, Limits, Size, Status, Stop};

static CACHE: LazyLock<Tables> = LazyLock::new(Tables::in_memory);

fn options(goal: &Board, method: SolveMethod) -> SolveOptions {
    SolveOptions::new().goal(goal.clone()).method(method).cache(CACHE.clone())
}

fn made(options: &GenerateOptions) -> Board {
    generate(options, &Limits::new()).unwrap().answer().unwrap().board
}

fn verdict(board: &Board, goal: &Board, attempt: impl Into<Attempt>, letters: Letters) -> Verdict {
    let options = CheckOptions::new().goal(goal.clone()).letters(letters);
    check(board, &attempt.into(), &options, &Limits::new()).unwrap().answer().unwrap()
}

fn replays(board: &Board, goal: &Board, solution: &Solution) -> bool {
    let moves = solution.moves.as_ref().unwrap();
    solves(board, goal, moves) && solution.length == Some(moves.len() as u64)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn exact_methods_agree_on_any_shape_and_goal(rows in 1..5u32, cols in 1..5u32, seed: u64) {
        prop_assume!(rows * cols <= 9);
        let (board, goal) = puzzle(rows, cols, seed);
        let methods = [SolveMethod::Auto, SolveMethod::Optimal, SolveMethod::Astar, SolveMethod::Idastar];
        let solutions = methods.map(|method| solve(&board, &options(&goal, method), &Limits::new()).unwrap());
        for solution in &solutions {
            prop_assert!(replays(&board, &goal, solution));
            prop_assert_eq!((solution.length, solution.optimal), (solutions[0].length, Some(true)));
        }
    }

    #[test]
    fn fast_is_never_shorter_than_the_optimum_or_its_own_bound(
        rows in 1..4u32, cols in 1..5u32, seed: u64,
    ) {
        let (board, goal) = puzzle(rows, cols, seed);
        let [fast, best] = [SolveMethod::Fast, SolveMethod::Optimal]
            .map(|method| solve(&board, &options(&goal, method), &Limits::new()).unwrap());
        prop_assert!(replays(&board, &goal, &fast));
        prop_assert!(fast.lower_bound <= best.length && best.length <= fast.length);
    }

    #[test]
    fn check_names_the_other_convention(seed: u64) {
        let (board, goal) = puzzle(2, 3, seed);
        prop_assume!(board != goal);
        let options = options(&goal, SolveMethod::Idastar).letters(Letters::Tile);
        let moves = solve(&board, &options, &Limits::new()).unwrap().moves.unwrap();
        prop_assert!(verdict(&board, &goal, moves.clone(), Letters::Tile).valid);
        let wrong = verdict(&board, &goal, moves, Letters::Blank);
        prop_assert!(!wrong.valid && wrong.note.unwrap().to_string().contains("`letters(Tile)`"));
        prop_assert!(!verdict(&board, &goal, Attempt::Unreachable, Letters::Blank).valid);
    }
}

#[test]
fn the_bound_without_tables_is_never_too_high() {
    let goal = Goal::Snail.board(Size::new(3, 3)).unwrap();
    let (manhattan, mut layer) = (Manhattan::new(&goal), Layer::of_goal(&goal));
    let mut sizes = Vec::new();
    while layer.len() > 0 {
        let depth = sizes.len() as u32;
        for number in 0..layer.len() {
            let bound = manhattan.with_conflicts(&layer.board(number).unwrap());
            assert!(bound <= depth && bound % 2 == depth % 2);
        }
        sizes.push(layer.len());
        layer.advance(&Limits::new().start()).unwrap();
    }
    assert_eq!((sizes.len() - 1, sizes.iter().sum()), (30, 181_440));
}

#[test]
fn a_stopped_search_still_gives_a_solution_and_a_bound() {
    let limits = Limits::new().time_limit(Duration::ZERO);
    let (board, goal) = puzzle(6, 6, 1);
    for method in [SolveMethod::Optimal, SolveMethod::Astar, SolveMethod::Idastar] {
        let solution = solve(&board, &options(&goal, method), &limits).unwrap();
        assert_eq!((solution.status, solution.optimal), (Status::Stopped(Stop::Time), Some(false)));
        assert!(replays(&board, &goal, &solution) && solution.lower_bound < solution.length);
    }
    let fast = solve(&board, &options(&goal, SolveMethod::Fast), &limits).unwrap();
    assert!(fast.status == Status::Found && replays(&board, &goal, &fast));
}

#[test]
fn cancelling_ends_a_big_construction() {
    let (cancel, (board, goal)) = (Cancel::new(), puzzle(200, 200, 1));
    cancel.cancel();
    let solution = solve(&board, &options(&goal, SolveMethod::Fast), &Limits::new().cancel(cancel));
    assert_eq!(solution.unwrap().status, Status::Stopped(Stop::Cancelled));
}

#[test]
fn auto_gives_a_short_solution_where_the_optimum_is_out_of_reach() {
    let (board, goal) = puzzle(5, 7, 1);
    let solution = solve(&board, &options(&goal, SolveMethod::Auto), &Limits::new()).unwrap();
    assert_eq!((solution.status, solution.optimal), (Status::Found, Some(false)));
    assert!(replays(&board, &goal, &solution));
    assert!(2 * solution.length.unwrap() < 3 * solution.lower_bound.unwrap());
}

#[test]
fn a_solution_that_cannot_fit_is_refused_and_a_beam_that_cannot_is_left_out() {
    let limits = Limits::new().memory_limit(1 << 18);
    let (board, goal) = puzzle(100, 100, 1);
    let refusal = solve(&board, &options(&goal, SolveMethod::Fast), &limits).unwrap_err();
    assert_eq!(refusal.code(), crate::ErrorCode::MemoryLimit);
    let (board, goal) = puzzle(7, 7, 1);
    let solution = solve(&board, &options(&goal, SolveMethod::Fast), &limits).unwrap();
    assert!(solution.status == Status::Found && replays(&board, &goal, &solution));
}

#[test]
fn a_big_board_near_its_goal_gets_the_optimum() {
    let goal = Goal::Snail.board(Size::new(40, 30)).unwrap();
    let mut board = goal.clone();
    assert!("U3L2DRRD4LU".parse::<Moves>().unwrap().iter().all(|step| board.slide(step)));
    let solution = solve(&board, &options(&goal, SolveMethod::Auto), &Limits::new()).unwrap();
    assert!(solution.optimal == Some(true) && replays(&board, &goal, &solution));
}

#[test]
fn batches_keep_their_order_at_any_thread_count() {
    let boards: Vec<Board> = (0..60).map(|seed| shuffled(2 + seed % 2, 3, seed.into())).collect();
    let options = SolveOptions::new().cache(CACHE.clone());
    let alone = |board| solve(board, &options, &Limits::new()).unwrap().moves;
    for threads in [1, 3] {
        let mut moves = Vec::new();
        let keep = |solution: Solution| {
            moves.push(solution.moves);
            ControlFlow::Continue(())
        };
        solve_many(&boards, &options, &Limits::new().threads(threads), keep).unwrap();
        assert_eq!(moves, boards.iter().map(alone).collect::<Vec<_>>());
    }
}

#[test]
fn generated_boards_are_solvable_and_uniform() {
    for (size, solvable) in [(Size::new(2, 2), 12), (Size::new(1, 4), 4)] {
        let mut times: HashMap<Board, u32> = HashMap::new();
        let tally = |made: crate::Outcome<Generated>| {
            *times.entry(made.answer().unwrap().board).or_default() += 1;
            ControlFlow::Continue(())
        };
        generate_many(
            &GenerateOptions::new().size(size),
            0..1000 * solvable,
            &Limits::new(),
            tally,
        )
        .unwrap();
        assert_eq!(times.len() as u64, solvable);
        for (board, times) in times {
            assert!(judge(&board, &Goal::Last.board(size).unwrap()).unwrap().reachable);
            assert!((880..1120).contains(&times), "{board}: {times}");
        }
    }
}

#[test]
fn generated_boards_have_the_length_asked_for() {
    for (rows, cols, length) in
        [(1, 12, 11), (3, 3, 0), (3, 3, 31), (3, 4, 1), (3, 4, 25), (3, 4, 44)]
    {
        let goal = Goal::Last.board(Size::new(rows, cols)).unwrap();
        let board =
            made(&GenerateOptions::new().size(goal.size()).length(length).cache(CACHE.clone()));
        let solution = solve(&board, &options(&goal, SolveMethod::Optimal), &Limits::new());
        assert_eq!(solution.unwrap().length, Some(length));
    }
    let too_long =
        generate(&GenerateOptions::new().size(Size::new(2, 3)).length(22), &Limits::new());
    assert!(too_long.unwrap_err().to_string().contains("the hardest needs 21"));
}

#[test]
fn every_heuristic_is_optimal_and_a_stronger_one_expands_less() {
    let all = [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict];
    for method in [SolveMethod::Astar, SolveMethod::Idastar] {
        let mut expanded = [0; 3];
        for seed in 0..12 {
            let (board, goal) = puzzle(2 + seed % 2, 3, seed.into());
            let best = solve(&board, &options(&goal, SolveMethod::Optimal), &Limits::new());
            let best = best.unwrap().length;
            for (heuristic, sum) in all.into_iter().zip(&mut expanded) {
                let options = options(&goal, method).heuristic(heuristic);
                let solution = solve(&board, &options, &Limits::new()).unwrap();
                assert!(replays(&board, &goal, &solution));
                assert_eq!((solution.length, solution.optimal), (best, Some(true)));
                *sum += solution.expanded.unwrap();
            }
        }
        assert!(expanded[0] > expanded[1] && expanded[1] > expanded[2], "{expanded:?}");
    }
    let unsteered = SolveOptions::new().heuristic(Heuristic::Misplaced);
    let refusal = solve(&shuffled(2, 2, 0), &unsteered, &Limits::new()).unwrap_err();
    assert_eq!(refusal.code(), ErrorCode::ConflictingOptions);
}

#[test]
fn lengths_are_those_of_solve_near_the_goal_and_far_from_it() {
    for (rows, cols) in [(1, 5), (2, 3), (3, 3), (4, 3), (9, 8)] {
        let goal = shuffled(rows, cols, 1);
        let mut random = gridways_core::internal::Random::new(2);
        let mut boards: Vec<Board> = (0..40)
            .map(|moves| {
                let mut board = goal.clone();
                (0..moves).for_each(|_| _ = board.slide(Move::ALL[random.below(4) as usize]));
                board
            })
            .collect();
        boards.extend((0..20).filter(|_| rows * cols <= 12).map(|seed| shuffled(rows, cols, seed)));
        let options = options(&goal, SolveMethod::Optimal);
        let solved =
            |board| solve(board, &options, &Limits::new()).unwrap().length.map(|it| it as u32);
        let tiles: Vec<u32> = boards.iter().flat_map(Board::tiles).copied().collect();
        let found = lengths(goal.size(), &tiles, &options, &Limits::new()).unwrap().answer();
        assert_eq!(found, Ok(boards.iter().map(solved).collect()));
    }
    let repeated = lengths(Size::new(1, 2), &[0u8, 1, 1, 1], &SolveOptions::new(), &Limits::new());
    assert!(repeated.unwrap_err().to_string().starts_with("board 2: tile 1 is repeated"));
}

#[test]
fn check_tells_a_shortest_solution_from_a_longer_one() {
    let (board, goal) = puzzle(3, 3, 4);
    let best = solve(&board, &options(&goal, SolveMethod::Optimal), &Limits::new()).unwrap();
    let (moves, length) = (best.moves.unwrap(), best.length);
    let first = moves.iter().next().unwrap();
    let longer: Moves = [first, first.opposite()].into_iter().chain(moves.iter()).collect();
    let attempts = [moves.into(), longer.into(), Attempt::Unreadable("prose".into())];
    let options = CheckOptions::new().goal(goal).optimal(true).cache(CACHE.clone());
    let mut verdicts = Vec::new();
    check_many(&vec![board; 3], &attempts, &options, &Limits::new(), |verdict| {
        verdicts.extend(verdict.answer().map(|it| (it.valid, it.optimal, it.optimal_length)));
        ControlFlow::Continue(())
    })
    .unwrap();
    assert_eq!(
        verdicts,
        [(true, Some(true), length), (true, Some(false), length), (false, Some(false), None)]
    );
}
