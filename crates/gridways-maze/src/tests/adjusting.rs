//! Avoided cells, snapped ends, a limit on cost, shared fields and chokepoints.

use std::ops::ControlFlow;

use gridways_core::internal::{Random, SizeExt};

use super::terrain::{assert_cheapest, path_cost};
use super::textbook::successors;
use super::{for_mazes, random_cell};
use crate::{
    self as maze, Body, Cell, ChokepointsOptions, CountOptions, DistancesOptions, Grid, Limits,
    Maze, Query, ReachOptions, Size, Snap, SolveMethod, SolveOptions, Status,
};

fn maybe_prepare(maze: &Maze, random: &mut Random) {
    if random.below(2) == 0 {
        maze.prepare(&Limits::new()).unwrap().answer().unwrap();
    }
}

#[test]
fn an_avoided_cell_is_a_wall_for_one_question() {
    for_mazes(300, |maze, random| {
        maybe_prepare(&maze, random);
        let (limits, mut walled) = (Limits::new(), maze.clone());
        let before = maze::solve(&maze, &SolveOptions::new(), &limits).unwrap();
        let on_path = before
            .path
            .iter()
            .flatten()
            .copied()
            .skip(random.below(9) as usize)
            .take(random.below(2) as usize);
        let cells = Vec::from_iter(on_path.chain([random_cell(&maze, random)]));
        cells.iter().for_each(|&cell| walled.set_open(cell, false).unwrap());
        let solution = maze::solve(
            &maze,
            &cells.iter().copied().fold(SolveOptions::new(), SolveOptions::avoid),
            &limits,
        )
        .unwrap();
        if walled.is_open(walled.start()) {
            assert_cheapest(
                &walled,
                walled.goals(),
                &solution,
                solution.path.as_deref().unwrap_or(&[]),
            );
        }
        assert_eq!(
            maze::count(
                &maze,
                &cells.iter().copied().fold(CountOptions::new(), CountOptions::avoid),
                &limits
            ),
            maze::count(&walled, &CountOptions::new(), &limits)
        );
        assert_eq!(
            maze::reach(
                &maze,
                &cells.iter().copied().fold(ReachOptions::new(), ReachOptions::avoid),
                &limits
            ),
            maze::reach(&walled, &ReachOptions::new(), &limits)
        );
        assert_eq!(
            maze::distances(
                &maze,
                &cells.iter().copied().fold(DistancesOptions::new(), DistancesOptions::avoid),
                &limits
            ),
            maze::distances(&walled, &DistancesOptions::new(), &limits)
        );
        assert_eq!(maze::solve(&maze, &SolveOptions::new(), &limits).unwrap().cost, before.cost);
    });
}

#[test]
fn an_end_snaps_to_the_nearest_open_cell_and_then_in_reading_order() {
    for_mazes(300, |maze, random| {
        let (end, within) = (
            random_cell(&maze, random),
            [0.0, 1.0, 1.5, 3.0, f64::INFINITY][random.below(5) as usize],
        );
        let away = |cell: &Cell| {
            u64::from(cell.row.abs_diff(end.row).pow(2) + cell.col.abs_diff(end.col).pow(2))
        };
        let open = maze
            .size()
            .iter()
            .filter(|&cell| maze.is_open(cell) && away(&cell) as f64 <= within * within);
        let options = SolveOptions::new().from(end).to(end).snap(Snap::cells(within));
        let path = maze::solve(&maze, &options, &Limits::new()).unwrap().path;
        assert_eq!(path, open.min_by_key(away).map(|cell| vec![cell]));
    });
}

#[test]
fn a_goal_past_the_greatest_cost_is_unreachable() {
    for_mazes(400, |maze, random| {
        maybe_prepare(&maze, random);
        let plain = SolveOptions::new();
        let mut all = vec![
            plain.clone().method(SolveMethod::Dijkstra),
            plain.clone().fewest_turns(true),
            plain.clone().index(true),
        ];
        all.extend([plain.clone().any_angle(true), plain]);
        for options in all {
            let Ok(Some(cost)) = maze::solve(&maze, &options, &Limits::new()).map(|it| it.cost)
            else {
                continue;
            };
            let within =
                |most| maze::solve(&maze, &options.clone().max_cost(most), &Limits::new()).unwrap();
            assert!((within(cost).cost.unwrap() - cost).abs() <= cost * 1e-12, "{options:?}");
            assert!(
                cost == 0.0 || within(cost * 0.999_999).status == Status::Unreachable,
                "{options:?}"
            );
        }
    });
}

#[test]
fn a_search_goes_no_further_than_the_greatest_cost() {
    // Any report of progress would mean that thousands of cells were expanded.
    let limits = Limits::new().progress(|_| panic!("the search went too far"));
    let is_open = |cell: Cell| cell.col != 300 && (cell.row * 7 + cell.col * 13) % 11 != 3;
    let maze = Maze::new(Grid::from_fn(Size::new(600, 600), is_open).unwrap());
    for method in [SolveMethod::Auto, SolveMethod::Astar, SolveMethod::Dijkstra] {
        let options =
            SolveOptions::new().from((300, 299)).to((300, 301)).method(method).max_cost(12.0);
        assert_eq!(maze::solve(&maze, &options, &limits).unwrap().status, Status::Unreachable);
    }
}

#[test]
fn a_batch_with_one_goal_gives_each_start_a_cheapest_path() {
    for_mazes(120, |maze, random| {
        let goal = maze.goals()[0];
        let queries = Vec::from_iter((0..40).map(|_| Query::new(random_cell(&maze, random), goal)));
        let mut waiting = queries.iter();
        maze::solve_many(&maze, &queries, &SolveOptions::new(), &Limits::new(), |solution| {
            let from = waiting.next().unwrap().from;
            let alone =
                maze::solve(&maze, &SolveOptions::new().from(from).to(goal), &Limits::new())
                    .unwrap();
            assert_eq!(
                (solution.status, solution.cost, &solution.note),
                (alone.status, alone.cost, &alone.note)
            );
            if let Some(path) = solution.path {
                assert_eq!([path[0], path[path.len() - 1]], [from, goal]);
                assert!(
                    (path_cost(&maze, &path) - alone.cost.unwrap()).abs()
                        <= alone.cost.unwrap() * 1e-9
                );
            }
            ControlFlow::Continue(())
        })
        .unwrap();
        assert_eq!(waiting.len(), 0);
    });
}

/// Whether a goal can be reached without entering `skipped`.
fn reaches_without(maze: &Maze, skipped: Option<Cell>) -> bool {
    let (mut seen, mut stack) = (vec![false; maze.size().cells()], Vec::new());
    stack.extend(Some(maze.start()).filter(|&start| maze.is_open(start)));
    while let Some(cell) = stack.pop() {
        if maze.goals().contains(&cell) {
            return true;
        } else if !std::mem::replace(&mut seen[maze.size().index(cell)], true) {
            stack.extend(
                successors(maze, cell).map(|(_, next)| next).filter(|&next| Some(next) != skipped),
            );
        }
    }
    false
}

#[test]
fn chokepoints_are_the_cells_that_no_path_can_skip() {
    for_mazes(300, |maze, _| {
        let found = maze::chokepoints(&maze, &ChokepointsOptions::new(), &Limits::new())
            .unwrap()
            .answer()
            .unwrap();
        assert_eq!(found.reachable, reaches_without(&maze, None));
        let mut inner = maze::solve(&maze, &SolveOptions::new(), &Limits::new())
            .unwrap()
            .path
            .unwrap_or_default();
        inner.retain(|&cell| {
            cell != maze.start()
                && !maze.goals().contains(&cell)
                && !reaches_without(&maze, Some(cell))
        });
        inner.sort_unstable();
        assert_eq!(found.cells, inner);
    });
}

#[test]
fn bodies_that_cover_the_same_cells_share_a_cache_and_old_shapes_are_dropped() {
    let hall = Maze::new(Grid::open(Size::new(80, 80)).unwrap());
    let sized = |radius| hall.for_body(Body::radius(radius)).unwrap();
    let first = sized(1.5);
    assert!(
        std::ptr::eq(first.cache(), sized(1.99).cache())
            && !std::ptr::eq(first.cache(), sized(2.0).cache())
    );
    assert_eq!(sized(1.99).body(), Some(Body::radius(1.99)));
    (3..20).for_each(|radius| drop(sized(radius.into())));
    assert!(!std::ptr::eq(first.cache(), sized(1.5).cache()));
    let no_time = Limits::new().time_limit(std::time::Duration::ZERO);
    assert!(hall.for_body_within(Body::radius(30.0), &no_time).unwrap().answer().is_err());
}
