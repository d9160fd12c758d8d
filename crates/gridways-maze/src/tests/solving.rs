use std::ops::ControlFlow;

use super::textbook::{self, Exact, best_ends, dijkstra};
use super::{for_mazes, random_cell, with_random_ends};
use crate::internal::MazeExt;
use crate::strategy::Preparing;
use crate::{
    self as maze, Cell, DistancesOptions, Limits, Maze, Moves, PathForm, Query, Solution,
    SolveMethod, SolveOptions, Status, TraceMethod, TraceOptions,
};

pub(super) fn assert_best(maze: &Maze, options: &SolveOptions) {
    let (reachable, ends) = best_ends(maze);
    let search_options = options.search_options;
    let solution = maze::solve(maze, options, &Limits::new()).unwrap();
    assert_eq!(solution.status, if reachable { Status::Found } else { Status::Unreachable });
    let Some(path) = solution.path else {
        return assert!(
            ends.is_empty() || !reachable && !search_options.nearest,
            "{search_options:?}"
        );
    };
    assert!(reachable || search_options.nearest);
    assert_eq!(path[0], maze.start());
    assert!(ends.iter().any(|end| Some(&end.cell) == path.last()), "{search_options:?}");
    assert_eq!(Exact::of_path(maze, &path), ends[0].length, "{search_options:?}");
    assert!(
        (solution.cost.unwrap() - ends[0].length.cost(maze)).abs()
            <= solution.cost.unwrap() * 1e-15
    );
    assert_eq!(solution.steps, Some(path.len() as u64 - 1));
    let bends = |three: &&[Cell]| {
        three[0].row + three[2].row != 2 * three[1].row
            || three[0].col + three[2].col != 2 * three[1].col
    };
    let turns: Vec<Cell> = path.windows(3).filter(bends).map(|three| three[1]).collect();
    assert_eq!(solution.turns, Some(turns.len() as u64));
    if search_options.fewest_turns {
        assert_eq!(solution.turns, ends.iter().map(|end| end.fewest_turns()).min());
    }
    let mut waypoints = [&path[..1], &turns, &path[path.len() - 1..]].concat();
    waypoints.dedup();
    // More preparation between the two queries could give another of several equal paths.
    let mut options = options.clone().path(PathForm::Waypoints);
    options.search_options.preparing = Preparing::Never;
    let brief = maze::solve(maze, &options, &Limits::new());
    assert_eq!(brief.unwrap().path, Some(waypoints));
}

/// Only a weighted maze may answer with another of its equal paths.
fn assert_alike(maze: &Maze, one: Solution, other: Solution) {
    assert_eq!((one.status, one.cost), (other.status, other.cost));
    assert!(maze.map().is_weighted() || one == other);
}

#[test]
fn every_method_is_right_or_refused() {
    for_mazes(700, |maze, random| {
        let by_steps = !maze.has_costs() && (maze.moves() == Moves::Four || maze.diagonal() == 1.0);
        let options = SolveOptions::new().nearest(random.below(2) == 0);
        for name in SolveMethod::NAMES {
            let method = name.parse().unwrap();
            let options = options.clone().method(method);
            match method {
                SolveMethod::Bfs | SolveMethod::Jps
                    if if *name == "bfs" { !by_steps } else { maze.map().is_weighted() } =>
                {
                    assert!(maze::solve(&maze, &options, &Limits::new()).is_err());
                }
                _ => assert_best(&maze, &options),
            }
        }
        assert_best(&maze, &options.clone().fewest_turns(true));
        assert_best(&maze, &options.index(true));
    });
}

#[test]
fn preparing_changes_no_answer() {
    for_mazes(500, |maze, random| {
        let prepared = maze.clone();
        prepared.prepare(&Limits::new()).unwrap().answer().unwrap();
        assert_best(&prepared, &SolveOptions::new());
        let reach = |maze| maze::reach(maze, &maze::ReachOptions::new(), &Limits::new());
        assert_eq!(reach(&prepared), reach(&maze));
        for _ in 0..30 {
            let mut options = SolveOptions::new().from(random_cell(&maze, random));
            for _ in 0..1 + random.below(4) / 3 {
                options = options.to(random_cell(&maze, random));
            }
            let solve = |maze| maze::solve(maze, &options, &Limits::new()).unwrap();
            assert_alike(&maze, solve(&prepared), solve(&maze.clone()));
        }
    });
}

#[test]
fn answers_follow_edits() {
    for_mazes(200, |mut maze, random| {
        for _ in 0..10 {
            if random.below(3) == 0 {
                maze.prepare(&Limits::new()).unwrap().answer().unwrap();
            }
            for _ in 0..random.below(6) {
                let (cell, open) = (random_cell(&maze, random), random.below(2) == 0);
                match maze.costs() {
                    Some(_) if open => maze.set_cost(cell, (1 + random.below(12)) as f64 / 4.0),
                    _ => maze.set_open(cell, open),
                }
                .unwrap();
                assert_eq!(maze.is_open(cell), open);
            }
            maze = with_random_ends(maze, random);
            let index = random.below(4) == 0;
            assert_best(&maze, &SolveOptions::new().index(index));
        }
    });
}

#[test]
fn a_batch_gives_each_query_its_own_answer_in_order() {
    for_mazes(30, |maze, random| {
        let mut cell = || random_cell(&maze, random);
        let queries: Vec<_> = (0..100).map(|_| Query::new(cell(), cell())).collect();
        let mut waiting = queries.iter();
        let limits = Limits::new().threads(3);
        maze::solve_many(&maze, &queries, &SolveOptions::new(), &limits, |solution| {
            let query = waiting.next().unwrap();
            let options = SolveOptions::new().from(query.from).to(query.to);
            assert_alike(&maze, solution, maze::solve(&maze.clone(), &options, &limits).unwrap());
            ControlFlow::Continue(())
        })
        .unwrap();
        assert_eq!(waiting.len(), 0);
    });
}

#[test]
fn the_field_holds_every_distance() {
    for_mazes(1500, |maze, _| {
        let sources = maze.goals().iter().copied();
        let options = sources.fold(DistancesOptions::new(), DistancesOptions::from);
        let field = maze::distances(&maze, &options, &Limits::new()).unwrap().answer().unwrap();
        for (&got, best) in field.distances.values().iter().zip(dijkstra(&maze, maze.goals())) {
            let wanted = best.map_or(f64::INFINITY, |best| best.length.cost(&maze));
            let is_rounded = maze.map().is_weighted() && (got / wanted - 1.0).abs() < 1e-14;
            assert!(got == wanted || is_rounded, "{got} for {wanted}");
        }
    });
}

#[test]
fn a_trace_lists_open_cells_once_from_the_start() {
    for_mazes(200, |maze, _| {
        let reachable = best_ends(&maze).0;
        for name in
            TraceMethod::NAMES.iter().filter(|&&name| name != "jps" || !maze.map().is_weighted())
        {
            let options = TraceOptions::new().method(name.parse().unwrap());
            let run =
                |options| maze::trace(&maze, &options, &Limits::new()).unwrap().answer().unwrap();
            let (counted, listed) = (run(options.clone().cells(false)), run(options));
            let mut cells = listed.cells.unwrap();
            assert_eq!(listed.reachable, reachable, "{name}");
            assert!(cells.iter().all(|&cell| maze.is_open(cell)));
            if reachable {
                assert!(*name == "union-find" || cells[0] == maze.start());
                assert!(maze.goals().iter().any(|goal| cells.contains(goal)));
            }
            cells.sort_unstable();
            cells.dedup();
            assert_eq!([counted.touched, listed.touched], [cells.len() as u64; 2]);
        }
    });
}

#[test]
fn the_tuned_astar_agrees_with_the_textbook() {
    for_mazes(400, |maze, _| {
        let (start, goal) = (maze.start(), maze.goals()[0]);
        let options = SolveOptions::new().to(goal).method(SolveMethod::Astar);
        let tuned = maze::solve(&maze, &options, &Limits::new()).unwrap().path;
        let plain = textbook::astar(&maze, start, goal, |cell| {
            if maze.diagonal() < 1.41 { Exact::default() } else { textbook::octile(cell, goal) }
        });
        assert_eq!(
            tuned.map(|path| Exact::of_path(&maze, &path)),
            plain.filter(|_| maze.is_open(start))
        );
    });
}

#[test]
fn dead_ends_give_the_only_path_until_an_edit_makes_another() {
    for seed in 0..30 {
        let options = maze::GenerateOptions::new().size(maze::Size::new(21, 31)).seed(seed);
        let made = maze::generate(&options, &Limits::new()).unwrap().answer().unwrap();
        let mut maze = made.into_maze().unwrap();
        maze.prepare(&Limits::new()).unwrap().answer().unwrap();
        assert!(maze.cache().dead_ends().is_some());
        let mut random = gridways_core::internal::Random::new(seed);
        for round in 0..40 {
            let mut any = || random_cell(&maze, &mut random);
            let (from, to, door) = (any(), any(), any());
            maze = maze.with_start(from).unwrap().with_goals(vec![to]).unwrap();
            assert_best(&maze, &SolveOptions::new());
            if round >= 30 {
                maze.set_open(door, true).unwrap();
            }
        }
    }
}
