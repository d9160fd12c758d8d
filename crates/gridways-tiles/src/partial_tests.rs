//! Partial goals and multi-tile moves, held to breadth-first search.

use std::collections::HashMap;
use std::sync::LazyLock;

use gridways_core::internal::testing::seeded;
use gridways_core::internal::{LimitsExt, Random};
use proptest::prelude::*;

use super::*;
use crate::testing::shuffled;

static CACHE: LazyLock<Tables> = LazyLock::new(Tables::in_memory);
const METRICS: [Metric; 2] = [Metric::Stm, Metric::Mtm];

fn options(goal: &Board, metric: Metric) -> SolveOptions {
    SolveOptions::new().goal(goal.clone()).metric(metric).cache(CACHE.clone())
}

fn goal(text: &str, size: Size) -> Board {
    text.parse::<Goal>().unwrap().board(size).unwrap()
}

fn solves(board: &Board, goal: &Board, moves: &Moves) -> bool {
    let mut board = board.clone();
    moves.iter().all(|step| board.slide(step)) && board.matches(goal)
}

/// The length and the number of the shortest solutions, by breadth-first search.
fn plain_count(board: &Board, goal: &Board, metric: Metric) -> Option<(u64, u64)> {
    let mut layer = HashMap::from([(board.clone(), 1)]);
    let mut seen = layer.clone();
    for length in 0.. {
        let ways = layer.iter().filter(|(it, _)| it.matches(goal)).map(|(_, ways)| ways).sum();
        if ways > 0 || layer.is_empty() {
            return (ways > 0).then_some((length, ways));
        }
        let mut next = HashMap::new();
        for (from, ways) in &layer {
            for step in Move::ALL {
                let mut to = from.clone();
                while to.slide(step) {
                    if !seen.contains_key(&to) {
                        *next.entry(to.clone()).or_insert(0) += ways;
                    }
                    if metric == Metric::Stm {
                        break;
                    }
                }
            }
        }
        seen.extend(next.clone());
        layer = next;
    }
    None
}

/// A board whose tiles have up to `numbers` numbers, and a goal with `stars` of its cells starred.
/// If `walk` is given, the board is that many random moves from the goal.
fn partial_puzzle(
    size: Size,
    numbers: u32,
    stars: usize,
    walk: Option<u32>,
    seed: u64,
) -> [Board; 2] {
    let renumbered = |seed| {
        let tiles = shuffled(size.rows, size.cols, seed).tiles().to_vec();
        tiles.into_iter().map(|it| if it == 0 { 0 } else { 1 + (it - 1) % numbers }).collect()
    };
    let (mut random, mut wanted): (_, Vec<u32>) = (Random::new(seed), renumbered(seed));
    let start = renumbered(if walk.is_some() { seed } else { !seed });
    let mut board = Board::with_repeats(size, start).unwrap();
    (0..walk.unwrap_or(0)).for_each(|_| _ = board.slide(Move::ALL[random.below(4) as usize]));
    let mut places: Vec<usize> = (0..size.cells()).collect();
    random.shuffle(&mut places);
    places.into_iter().take(stars).for_each(|place| wanted[place] = Board::ANY);
    [board, Board::with_repeats(size, wanted).unwrap()]
}

/// Holds `reach`, `solve`, `count` and `check` to the plain search.
fn agrees_with_plain_search(board: &Board, goal: &Board, metric: Metric) {
    let (plain, limits) = (plain_count(board, goal, metric), Limits::new().threads(1));
    let context = format!("{board} to {goal} in {metric}");
    assert_eq!(judge(board, goal).unwrap().reachable, plain.is_some(), "{context}");
    let solution =
        solve(board, &options(goal, metric).method(SolveMethod::Optimal), &limits).unwrap();
    assert_eq!(solution.length, plain.map(|(length, _)| length), "{context}");
    let Some((length, ways)) = plain else { return };
    assert!(solves(board, goal, solution.moves.as_ref().unwrap()), "{context}");
    assert!(u64::from(optimal::lower_bound(board, goal, metric)) <= length, "{context}");

    let counting = CountOptions::new().goal(goal.clone()).metric(metric).cache(CACHE.clone());
    assert_eq!(count(board, &counting, &limits).unwrap().count, Some(ways.into()), "{context}");
    let mut listed = count(board, &counting.list(true), &limits).unwrap().solutions.unwrap();
    listed.dedup();
    assert_eq!(listed.len() as u64, ways, "{context}");
    assert!(listed.iter().all(|it| it.length() as u64 == length && solves(board, goal, it)));

    let checking = CheckOptions::new().goal(goal.clone()).metric(metric).cache(CACHE.clone());
    let verdict = check(board, &listed.remove(0).into(), &checking.optimal(true), &limits);
    assert_eq!(verdict.unwrap().answer().unwrap().optimal, Some(true), "{context}");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn small_puzzles_agree_with_breadth_first_search(
        rows in 1..5u32, cols in 1..5u32, numbers in 1..10u32, stars in 0..7usize, seed: u64,
    ) {
        prop_assume!(rows * cols <= 8);
        let [board, goal] = partial_puzzle(Size::new(rows, cols), numbers, stars, None, seed);
        agrees_with_plain_search(&board, &goal, METRICS[seed as usize % 2]);
        if rows * cols <= 6 {
            let optimum = plain_count(&board, &goal, Metric::Stm).map(|(length, _)| length);
            for method in [SolveMethod::Astar, SolveMethod::Idastar] {
                let options = options(&goal, Metric::Stm).method(method);
                let options = options.heuristic(Heuristic::LinearConflict);
                prop_assert_eq!(solve(&board, &options, &Limits::new()).unwrap().length, optimum);
            }
        }
    }

    #[test]
    fn fast_reaches_any_goal(
        rows in 2..8u32, cols in 2..8u32, numbers in 1..60u32, stars in 0..50usize, seed: u64,
    ) {
        let stars = stars % (rows * cols) as usize;
        let [board, goal] = partial_puzzle(Size::new(rows, cols), numbers, stars, None, seed);
        prop_assume!(judge(&board, &goal).unwrap().reachable);
        let (metric, limits) = (METRICS[seed as usize % 2], Limits::new().memory_limit(1 << 16));
        let budget = limits.start();
        let short = fast::solve([&board, &goal], metric, 0, fast::Effort::Quick, &budget).unwrap();
        prop_assert!(solves(&board, &goal, &short.moves));
    }
}

/// Every choice of up to three stars, on boards with and without a repeated tile, for every
/// arrangement of the tiles.
#[test]
fn the_rule_for_reach_agrees_with_a_search_of_every_position() {
    for (size, tiles) in [("2x2", 4), ("2x2", 3), ("2x3", 6), ("3x2", 5), ("1x5", 5), ("4x1", 3)] {
        let size: Size = size.parse().unwrap();
        let cells = size.cells();
        let mut boards = vec![Vec::new()];
        for tile in (0..cells as u32).map(|tile| tile.min(tiles - 1)) {
            let inserted = |old: &Vec<u32>, at| [&old[..at], &[tile], &old[at..]].concat();
            let longer = boards.iter().flat_map(|old| (0..=old.len()).map(|at| inserted(old, at)));
            boards = longer.collect();
        }
        let boards: Vec<Board> =
            boards.into_iter().map(|it| Board::with_repeats(size, it).unwrap()).collect();
        let start = &boards[boards.len() / 3];
        let reached: Vec<_> =
            boards.iter().filter(|it| plain_count(start, it, Metric::Stm).is_some()).collect();
        for stars in (0..1u32 << cells).filter(|stars| stars.count_ones() <= 3) {
            for (number, full) in boards.iter().enumerate() {
                let starred = |(at, &tile)| if stars >> at & 1 == 1 { Board::ANY } else { tile };
                let wanted = full.tiles().iter().enumerate().map(starred).collect();
                let goal = Board::with_repeats(size, wanted).unwrap();
                let plain = reached.iter().any(|it| it.matches(&goal));
                assert_eq!(judge(start, &goal).unwrap().reachable, plain, "{start} to {goal}");
                if number % 50 == 0 {
                    let options = ReachOptions::new().goal(goal).method(ReachMethod::Search);
                    let searched = reach(start, &options, &Limits::new()).unwrap().answer();
                    assert_eq!(searched.unwrap().reachable, plain);
                }
            }
        }
    }
}

/// These have several tables that are not exact, several completions, or no tables.
#[test]
fn bigger_puzzles_agree_with_breadth_first_search_near_the_goal() {
    for (size, numbers, stars) in [
        ("3x4", 11, 0),
        ("4x3", 11, 3),
        ("4x4", 9, 8),
        ("2x7", 5, 1),
        ("6x6", 35, 0),
        ("7x5", 6, 20),
    ] {
        for metric in METRICS {
            for walk in (0..30).step_by(4) {
                let size: Size = size.parse().unwrap();
                let walk =
                    if metric == Metric::Mtm { walk * 6 / size.cells() as u32 } else { walk / 2 };
                let [board, goal] = partial_puzzle(size, numbers, stars, Some(walk), 3);
                agrees_with_plain_search(&board, &goal, metric);
            }
        }
    }
}

/// `solve` searches for each completion of these goals, and `Solver` uses projections.
#[test]
fn completions_and_projections_agree_on_long_searches() {
    let (size, limits) = (Size::new(3, 4), Limits::new());
    for (numbers, stars, seed) in (0..16).map(|seed| (11 - seed % 2, 2 + seed as usize % 2, seed)) {
        let [_, goal] = partial_puzzle(size, numbers, stars, None, 0);
        let [board, _] = partial_puzzle(size, numbers, 0, None, seed.into());
        let Some(length) = solve(&board, &options(&goal, Metric::Stm), &limits).unwrap().length
        else {
            continue;
        };
        assert!(model::completion::few_completions(&board, &goal, Metric::Stm).is_some());
        let solver =
            optimal::Solver::new([&board, &goal], Metric::Stm, (&CACHE, None), &limits.start());
        let moves = solver.unwrap().solve(&board, None, &limits.start()).moves.unwrap();
        assert!(moves.len() as u64 == length && solves(&board, &goal, &moves), "{board} to {goal}");
    }
}

/// The corner goal has a search of its own. The same puzzle with one star has the general one.
#[test]
fn the_two_multi_tile_searches_of_4x4_agree() {
    let (size, limits) = (Size::new(4, 4), Limits::new());
    let (last, starred) = (goal("last", size), goal("1 2 3 4/5 6 7 8/9 10 11 12/13 14 * 0", size));
    for walk in (0..180).step_by(9) {
        let (mut board, mut random) = (last.clone(), Random::new(walk));
        (0..walk).for_each(|_| _ = board.slide(Move::ALL[random.below(4) as usize]));
        let [tuned, general] = [&last, &starred].map(|goal| {
            let options = CountOptions::new().goal(goal.clone()).metric(Metric::Mtm).list(true);
            count(&board, &options.tables(TableSet::Small).cache(CACHE.clone()), &limits).unwrap()
        });
        assert_eq!(tuned, general, "{board}");
    }
}

/// OEIS A087725 gives 24 as the most that a 3x3 board needs.
#[test]
fn the_hardest_3x3_boards_take_as_many_multi_tile_moves_as_published() {
    let (size, last) = (Size::new(3, 3), goal("last", Size::new(3, 3)));
    let mut layer = textbook::bfs::Layer::of_goal(&last);
    let (limits, mut tiles) = (Limits::new(), Vec::new());
    for depth in 0..32 {
        for number in (0..layer.len()).filter(|_| depth >= 28) {
            tiles.extend(layer.board(number).unwrap().tiles());
        }
        layer.advance(&limits.start()).unwrap();
    }
    let found = lengths::<u32>(size, &tiles, &options(&last, Metric::Mtm), &limits).unwrap();
    assert_eq!(found.answer().unwrap().into_iter().flatten().max(), Some(24));
}

#[test]
fn threads_do_not_change_a_long_multi_tile_search() {
    let goal = goal("last", Size::new(4, 4));
    let board = (1..)
        .map(|seed| shuffled(4, 4, seed))
        .find(|it| judge(it, &goal).unwrap().reachable)
        .unwrap();
    let options = options(&goal, Metric::Mtm).tables(TableSet::Small);
    let [alone, shared] =
        [1, 3].map(|it| solve(&board, &options, &Limits::new().threads(it)).unwrap());
    assert!(alone == shared && alone.expanded > Some(100_000));
    assert!(solves(&board, &goal, &alone.moves.unwrap()));
}

#[test]
fn a_count_may_pass_64_bits() {
    let size = Size::new(41, 41);
    let wanted = [0].into_iter().chain(vec![Board::ANY; size.cells() - 1]).collect();
    let options = CountOptions::new().goal(Board::with_repeats(size, wanted).unwrap());
    let mut tiles = vec![1; size.cells()];
    tiles[size.cells() - 1] = 0;
    let found = count(&Board::with_repeats(size, tiles).unwrap(), &options, &Limits::new());
    // The binomial coefficient of 80 and 40.
    assert_eq!(found.unwrap().count.unwrap().to_string(), "107507208733336176461620");
}

#[test]
fn fast_does_only_what_a_big_partial_goal_needs() {
    for (side, name, most) in
        [(12, "first-row", 500), (60, "first-row", 20_000), (40, "fringe", 18_000)]
    {
        let (board, goal) = (shuffled(side, side, 1), goal(name, Size::new(side, side)));
        let options = options(&goal, Metric::Stm).method(SolveMethod::Fast);
        let moves = solve(&board, &options, &Limits::new()).unwrap().moves.unwrap();
        assert!(solves(&board, &goal, &moves) && moves.len() < most, "{side}: {}", moves.len());
    }
    for (numbers, stars) in [(2, 0), (30, 0), (3, 200), (500, 2), (500, 520)] {
        let [board, goal] = partial_puzzle(Size::new(23, 23), numbers, stars, None, 1);
        let limits = Limits::new().memory_limit(1 << 17);
        let solution =
            solve(&board, &options(&goal, Metric::Mtm).method(SolveMethod::Fast), &limits);
        assert!(solves(&board, &goal, &solution.unwrap().moves.unwrap()));
    }
}

#[test]
fn the_losses_are_those_of_solving_after_every_move() {
    for (seed, name) in (0..12).zip(["last", "fringe", "first-row"].into_iter().cycle()) {
        let (metric, goal) = (METRICS[seed as usize % 2], goal(name, Size::new(3, 3)));
        let best = |board: &Board| solve(board, &options(&goal, metric), &Limits::new()).unwrap();
        let board = (100 * seed..)
            .map(|seed| shuffled(3, 3, seed))
            .find(|it| best(it).length.is_some())
            .unwrap();
        let (mut position, mut random) = (board.clone(), Random::new(seed));
        let steps = (0..30).map(|_| Move::ALL[random.below(4) as usize]);
        let detour: Vec<Move> = steps.filter(|&step| position.slide(step)).collect();
        let rest = best(&position).moves.unwrap();
        let moves = Moves::from_iter(detour.into_iter().chain(rest.iter())).in_metric(metric);

        position = board.clone();
        let loss = |(step, count)| {
            let before = best(&position).length.unwrap();
            (0..count).for_each(|_| _ = position.slide(step));
            1 + best(&position).length.unwrap() - before
        };
        let plain: Vec<u64> = moves.runs().map(loss).collect();
        let options = CheckOptions::new().goal(goal.clone()).metric(metric).cache(CACHE.clone());
        let verdict = check(&board, &moves.into(), &options.explain(true), &Limits::new());
        let Verdict { lost, explanation, .. } = verdict.unwrap().answer().unwrap();
        assert_eq!(explanation.unwrap().len(), plain.iter().filter(|&&loss| loss > 0).count());
        assert_eq!(lost, Some(plain));
    }
}

#[test]
fn a_solution_may_name_the_tiles_that_slide() {
    let verdict = |board: &str, goal: &str, tiles: &[u32], metric| {
        let goal: Goal = goal.parse().unwrap();
        let board = internal::parse_board(board, &BoardOptions::new().goal(goal.clone())).unwrap();
        let options = CheckOptions::new().goal(goal).metric(metric);
        let verdict = check(&board, &Attempt::Tiles(tiles.into()), &options, &Limits::new());
        let Verdict { moves, reason, .. } = verdict.unwrap().answer().unwrap();
        format!("{} {}", moves.unwrap(), reason.unwrap_or_default())
    };
    assert_eq!(verdict("1 2 3/0 4 5", "last", &[4, 5], Metric::Stm), "RR ");
    assert_eq!(verdict("1 2 3/0 4 5", "last", &[5], Metric::Mtm), "R2 ");
    assert!(verdict("1 2 3/0 4 5", "last", &[5], Metric::Stm).ends_with("may push others"));
    assert!(verdict("1 2 3/0 4 5", "last", &[4, 9], Metric::Stm).starts_with("R move 2, tile 9"));
    assert!(verdict("1 2/0 1", "1 2/1 0", &[1], Metric::Stm).contains("two tiles"));
}
