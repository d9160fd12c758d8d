//! Floats, fields, edits and paused searches, and the bound on a search's work.

use std::ops::ControlFlow;

use gridways_core::internal::{LimitsExt, Random, SizeExt};

use super::textbook::{float_field, step_cost, successors};
use super::{RULES, random_cell, random_maze, random_walls, with_random_ends, with_random_pricing};
use crate::graph::{Goals, with_graph};
use crate::search::astar::{Heuristic, Scratch, Search};
use crate::{
    self as maze, Attempt, Cell, CheckOptions, Costs, CountOptions, DistancesOptions, Limits, Maze,
    Planner, Query, Size, Solution, SolveMethod, SolveOptions, Status, Stop,
};

fn unit(random: &mut Random) -> f64 {
    (random.below(1 << 53) + 1) as f64 / (1u64 << 53) as f64
}

pub(super) fn random_cost(kind: u64, random: &mut Random) -> f64 {
    match kind {
        0 => 1.0 + 999.0 * unit(random),
        1 => unit(random),
        2 => [1.0 / 3.0, 1e9][random.below(2) as usize],
        3 => 10f64.powf(600.0 * unit(random) - 300.0),
        4 => [1e-20, 1.0, 1.0][random.below(3) as usize],
        5 => 1e302 * unit(random),
        6 => 1.0 / 3.0,
        7 => [0.0, 1.0, 2.5][random.below(3) as usize],
        8 => [0.0, 0.0, unit(random)][random.below(3) as usize],
        9 => random.below(20) as f64,
        _ => 1.0 + random.below(9) as f64,
    }
}

/// Runs `test` on maps of each kind of cost, with a function that draws more of that kind.
fn for_terrains(count: u64, test: impl Fn(Maze, u64, &mut Random)) {
    for seed in 0..count {
        println!("seed {seed}");
        let (random, kind) = (&mut Random::new(seed), seed % 12);
        if kind == 11 {
            test(random_maze(random), kind, random);
            continue;
        }
        let grid = random_walls(random);
        let cost = |cell| if grid.is_open(cell) { random_cost(kind, random) } else { f64::NAN };
        let maze =
            Maze::from_costs(Costs::from_fn_keeping_zeros(grid.size(), cost).unwrap()).unwrap();
        let maze = maze.with_moves(RULES[random.below(4) as usize]).unwrap();
        test(with_random_ends(with_random_pricing(maze, random), random), kind, random);
    }
}

#[track_caller]
fn assert_near(got: f64, wanted: f64, scale: f64) {
    assert!(got == wanted || (got - wanted).abs() <= 1e-9 * scale.abs(), "{got} for {wanted}");
}

pub(super) fn path_cost(maze: &Maze, path: &[Cell]) -> f64 {
    let step = |leg: &[Cell]| {
        assert!(successors(maze, leg[0]).any(|(_, next)| next == leg[1]), "illegal: {leg:?}");
        step_cost(maze, leg[0], leg[1])
    };
    path.windows(2).map(step).sum()
}

pub(super) fn assert_cheapest(maze: &Maze, goals: &[Cell], solution: &Solution, path: &[Cell]) {
    let size = maze.size();
    let start = |cell| if cell == maze.start() { 0.0 } else { f64::INFINITY };
    let field = float_field(maze, size.iter().map(start).collect(), false);
    let best = goals.iter().map(|&goal| field[size.index(goal)]).fold(f64::INFINITY, f64::min);
    assert_eq!(solution.status, if best.is_finite() { Status::Found } else { Status::Unreachable });
    if best.is_finite() {
        assert!(path[0] == maze.start() && goals.contains(&path[path.len() - 1]));
        assert_near(solution.cost.unwrap(), best, best);
        assert_near(path_cost(maze, path), best, best);
    }
}

pub(super) fn edit(maze: &mut Maze, kind: u64, random: &mut Random) {
    let (cell, open) = (random_cell(maze, random), random.below(4) != 0);
    let kind = if random.below(20) == 0 { [0, 1, 2, 7][random.below(4) as usize] } else { kind };
    match open && maze.has_costs() {
        true => match random_cost(kind, random) {
            0.0 => maze.set_free(cell).unwrap(),
            cost => maze.set_cost(cell, cost).unwrap(),
        },
        false => maze.set_open(cell, open).unwrap(),
    }
}

#[test]
fn every_method_takes_any_floats_before_and_after_edits() {
    for_terrains(420, |mut maze, kind, random| {
        for round in 0..4 {
            let plain = SolveOptions::new();
            let methods = [SolveMethod::Auto, SolveMethod::Astar, SolveMethod::Dijkstra];
            for options in methods
                .map(|method| plain.clone().method(method))
                .into_iter()
                .chain([plain.index(true)])
            {
                let solution = maze::solve(&maze, &options, &Limits::new()).unwrap();
                assert_cheapest(
                    &maze,
                    maze.goals(),
                    &solution,
                    solution.path.as_deref().unwrap_or(&[]),
                );
                let attempt = Attempt::from(solution);
                let verdict = maze::check(&maze, &attempt, &CheckOptions::new(), &Limits::new());
                assert!(verdict.unwrap().answer().unwrap().optimal);
            }
            maze.prepare(&Limits::new()).unwrap().answer().unwrap();
            (0..5 * round).for_each(|_| edit(&mut maze, kind, random));
            maze = with_random_ends(maze, random);
        }
    });
}

#[test]
fn fields_hold_every_distance_and_every_path() {
    for_terrains(720, |maze, kind, random| {
        let (size, reverse) = (maze.size(), random.below(2) == 0);
        let mut options = DistancesOptions::new().reverse(reverse).from(maze.start());
        let (mut initial, mut scale) = (vec![f64::INFINITY; size.cells()], 0.0);
        if random.below(2) == 0 {
            scale = [1.0, 100.0, 1e12][random.below(3) as usize];
            for _ in 0..1 + random.below(size.cells() as u64) {
                initial[size.index(random_cell(&maze, random))] = (unit(random) - 0.7) * scale;
            }
            options = options.initial(size, initial.clone());
        }
        initial[size.index(maze.start())] = initial[size.index(maze.start())].min(0.0);
        let mut wanted = float_field(&maze, initial.clone(), reverse);
        let limit = wanted[size.index(random_cell(&maze, random))] * 1.000_013;
        if limit.is_finite() && kind != 4 && random.below(2) == 0 {
            options = options.max_cost(limit);
            wanted.iter_mut().filter(|cost| **cost > limit).for_each(|cost| *cost = f64::INFINITY);
        }
        let field = maze::distances(&maze, &options, &Limits::new()).unwrap().answer().unwrap();
        let flow = field.flow();
        for (cell, &wanted) in size.iter().zip(&wanted) {
            assert_near(
                *field.distances.get(cell).unwrap(),
                wanted,
                wanted.abs().min(f64::MAX) + scale,
            );
            let [down, right] = flow.get(cell).unwrap().map(i32::from);
            let next =
                Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right));
            assert_eq!(field.next(cell).unwrap_or(cell), next);
            assert_eq!(field.path(cell).is_some(), wanted.is_finite());
            if let Some(mut path) = field.path(cell) {
                let first = initial[size.index(path[path.len() - 1])];
                if !reverse {
                    path.reverse();
                }
                assert_near(first + path_cost(&maze, &path), wanted, wanted.abs() + scale);
            }
        }
        let list = maze::cells_within(&maze, &options, &Limits::new()).unwrap().answer().unwrap();
        assert_eq!(list.len(), wanted.iter().filter(|cost| cost.is_finite()).count());
        for reached in list {
            let wanted = wanted[size.index(reached.cell)];
            assert_near(reached.cost, wanted, wanted.abs() + scale);
            assert_eq!(reached.next.is_some(), field.next(reached.cell).is_some());
        }
    });
}

#[test]
fn a_paused_search_ends_with_the_best_path_of_the_maze_as_it_then_is() {
    for_terrains(540, |mut maze, kind, random| {
        let (mut planner, mut path) = (Planner::new(&SolveOptions::new()), Vec::new());
        let goal = maze.goals()[0];
        planner.start(maze.start(), goal);
        for frame in 0.. {
            let solution =
                planner.advance(&maze, 1 + random.below(30), &Limits::new(), &mut path).unwrap();
            if solution.status != Status::Stopped(Stop::Effort) {
                assert_cheapest(&maze, &[goal], &solution, &path);
                break;
            }
            assert_eq!(path[0], maze.start());
            assert_near(path_cost(&maze, &path), solution.cost.unwrap(), solution.cost.unwrap());
            match random.below(4) {
                0 => drop(maze.prepare(&Limits::new()).unwrap()),
                _ if frame < 20 => edit(&mut maze, kind, random),
                _ => {}
            }
        }
        let solution = planner.solve(&maze, maze.start(), goal, &Limits::new(), &mut path).unwrap();
        assert_cheapest(&maze, &[goal], &solution, &path);
    });
}

/// Terrain on which stacks for buckets take quadratic time, and some on which they do not.
fn landscapes(side: u32) -> Vec<Costs> {
    let (size, random) = (Size::new(side, side), &mut Random::new(1));
    let at = |cell: Cell| [cell.row, cell.col].map(|place| f64::from(place) / f64::from(side));
    let hill =
        |[y, x]: [f64; 2]| 1.0 + 5.0 * (-((y - 0.5).powi(2) + (x - 0.45).powi(2)) * 50.0).exp();
    let mut all = vec![
        Costs::from_fn(size, |cell| hill(at(cell))),
        Costs::from_fn(size, |cell| (hill(at(cell)) * 1e6).round() / 1e6),
        Costs::from_fn(size, |cell| 1.0 + at(cell)[0] / 100.0),
        Costs::from_fn(size, |cell| 9.0 + (at(cell)[0] * 9.0).sin() * (at(cell)[1] * 7.0).cos()),
        Costs::from_fn(size, |_| 1000.0 + random.below(3) as f64),
        Costs::from_fn(size, |_| 1.0 + unit(random) * 1e-6),
        Costs::from_fn(size, |cell| if cell.row < side / 3 { 1.0 + unit(random) } else { 1e9 }),
    ];
    all.extend(
        (0..11).map(|kind| Costs::from_fn_keeping_zeros(size, |_| random_cost(kind, random))),
    );
    all.into_iter().map(Result::unwrap).collect()
}

#[test]
fn no_terrain_makes_a_search_expand_much_more_than_the_map() {
    let (side, limits) = (150, Limits::new());
    for (number, costs) in landscapes(side).into_iter().enumerate() {
        for moves in [RULES[0], RULES[1]] {
            let maze = Maze::from_costs(costs.clone()).unwrap().with_moves(moves).unwrap();
            for goal in [[Cell::new(side - 1, side - 1)], [Cell::new(side / 3, side - 1)]] {
                let (budget, scratch) = (limits.start(), &mut Scratch::default());
                let (context, goals) = (maze.context(&budget), Goals::new(&goal));
                let has_ended = with_graph!(context.terrain().unwrap(), |graph| {
                    let mut search =
                        Search::new(graph, goals, Heuristic::Distance, scratch, &budget);
                    search.begin(Cell::new(0, 0)).unwrap();
                    search.advance(u64::from(side * side) * 3 / 2, None).unwrap()
                });
                assert!(has_ended, "landscape {number}, {moves:?}");
            }
        }
    }
}

#[test]
fn a_batch_on_terrain_is_the_same_on_any_number_of_threads() {
    let (size, random) = (Size::new(40, 40), &mut Random::new(2));
    let patches = Costs::from_fn(size, |cell| f64::from(1 + (cell.row / 8 + cell.col / 5) % 3));
    let maze = Maze::from_costs(patches.unwrap()).unwrap().with_moves(RULES[1]).unwrap();
    for count in [10, 400] {
        let mut cell = || random_cell(&maze, random);
        let queries: Vec<_> = (0..count).map(|_| Query::new(cell(), cell())).collect();
        let run = |threads| {
            let (maze, mut all) = (maze.clone(), Vec::new());
            let limits = Limits::new().threads(threads);
            maze::solve_many(&maze, &queries, &SolveOptions::new(), &limits, |solution| {
                all.push(solution);
                ControlFlow::Continue(())
            })
            .unwrap();
            assert_eq!(maze.cache().overlay().is_some(), count == 400);
            all
        };
        assert_eq!(run(1), run(3));
    }
}

#[test]
fn counts_on_floats_are_rounded_with_a_note_or_refused() {
    let count = |cost: fn(Cell) -> f64| {
        let maze = Maze::from_costs(Costs::from_fn(Size::new(3, 3), cost).unwrap()).unwrap();
        maze::count(&maze, &CountOptions::new().to((2, 2)), &Limits::new())
    };
    let thirds = count(|_| 1.0 / 3.0).unwrap();
    assert_eq!((thirds.count, thirds.cost), (Some(6u8.into()), Some(4.0 / 3.0)));
    assert!(thirds.note.unwrap().contains("nine decimals"));
    assert!(count(|_| 1e-12).unwrap_err().to_string().contains("exact ties"));
}

#[test]
fn starting_values_are_checked() {
    let maze = Maze::from_costs(Costs::from_fn(Size::new(2, 2), |_| 1.0).unwrap()).unwrap();
    let error = |options| maze::distances(&maze, &options, &Limits::new()).unwrap_err().to_string();
    let initial =
        |rows, values: &[f64]| DistancesOptions::new().initial(Size::new(rows, 2), values.into());
    assert!(error(initial(1, &[0.0, 0.0])).contains("is 1x2, and the maze is 2x2"));
    assert!(error(initial(2, &[0.0, 0.0, f64::NEG_INFINITY, 0.0])).contains("at 1,0"));
    assert!(error(DistancesOptions::new().max_cost(-1.0)).contains("0 or more"));
}
