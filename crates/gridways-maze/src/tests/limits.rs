use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use gridways_core::internal::GridExt;
use gridways_core::internal::testing::random_grid;

use super::RULES;
use crate::{
    self as maze, Cancel, Cell, CountOptions, DistancesOptions, ErrorCode, Limits, Maze, Outcome,
    SolveMethod, SolveOptions, Status, Stop,
};

const INFINITE: Cell = Cell::new(599, 599);

/// A large maze whose far corner is open, but walled in.
fn hopeless() -> Maze {
    let mut grid = random_grid(600, 600, 85, 3);
    (0..9).for_each(|col| grid.set(Cell::new(0, col), true));
    (0..4).for_each(|near| grid.set(Cell::new(599 - near / 2, 599 - near % 2), near == 0));
    Maze::new(grid).with_goals(vec![INFINITE]).unwrap()
}

/// Limits that cancel the work as soon as it reports any progress.
fn impatient() -> Limits {
    let cancel = Cancel::new();
    Limits::new().cancel(cancel.clone()).progress(move |_| cancel.cancel())
}

#[test]
fn a_search_stops_midway_and_the_next_one_is_right() {
    for (name, moves) in SolveMethod::NAMES.iter().zip([0, 0, 1, 2, 3].map(|rule| RULES[rule])) {
        let maze = hopeless().with_moves(moves).unwrap();
        let options = SolveOptions::new().method(name.parse().unwrap());
        let stopped = maze::solve(&maze, &options, &impatient()).unwrap();
        assert_eq!(stopped.status, Status::Stopped(Stop::Cancelled), "{name}");
        let near = maze::solve(&maze, &options.to((0, 8)), &Limits::new()).unwrap();
        assert_eq!(near.cost, Some(8.0));
    }
    let count = maze::count(&hopeless(), &CountOptions::new(), &impatient()).unwrap();
    assert_eq!((count.status, count.count), (Status::Stopped(Stop::Cancelled), None));
    let field = maze::distances(&hopeless(), &DistancesOptions::new(), &impatient()).unwrap();
    assert_eq!(field, Outcome::Stopped(Stop::Cancelled));
}

#[test]
fn work_past_the_memory_limit_is_refused() {
    let (maze, limits) = (hopeless(), Limits::new().memory_limit(20_000));
    let many = CountOptions::new().to((0, 8)).sample(1 << 60);
    for error in [
        maze::solve(&maze, &SolveOptions::new(), &limits).unwrap_err(),
        maze::count(&maze, &CountOptions::new(), &limits).unwrap_err(),
        maze::distances(&maze, &DistancesOptions::new(), &limits).unwrap_err(),
        maze::count(&maze, &many, &Limits::new()).unwrap_err(),
    ] {
        assert_eq!(error.code(), ErrorCode::MemoryLimit);
    }
}

#[test]
fn known_regions_spare_a_hopeless_search() {
    let (maze, reports) = (hopeless(), Arc::new(AtomicU64::new(0)));
    let counter = Arc::clone(&reports);
    let limits = Limits::new().progress(move |progress| {
        counter.fetch_add((progress.stage == "searching").into(), Ordering::Relaxed);
    });
    let searches = || {
        let solution = maze::solve(&maze, &SolveOptions::new(), &limits).unwrap();
        assert_eq!(solution.status, Status::Unreachable);
        reports.swap(0, Ordering::Relaxed) > 0
    };
    assert_eq!([searches(), searches()], [true, false]);
}
