//! Many queries on one maze by one thread, with the same memory.

use std::fmt;

use gridways_core::internal::{Budget, Halt, LimitsExt};

use super::solve::SearchOptions;
use crate::internal::{MazeExt, QueryExt};
use crate::model::route;
use crate::search::dispatch::{Scratch, Searches};
use crate::search::{Goals, PathDag};
use crate::{Cell, Error, Limits, Maze, PathForm, Solution, SolveOptions, Status, Stop};

/// Solves one query after another on one maze, with the options checked once and the same memory.
/// Each thread needs its own. [`solve`](crate::solve) borrows one from the maze for each call.
///
/// ```
/// use gridways_maze::{Grid, Limits, Maze, PathForm, Searcher, Size, SolveOptions};
///
/// let maze = Maze::new(Grid::open(Size::new(100, 100))?);
/// let mut searcher = Searcher::new(&maze, &SolveOptions::new().path(PathForm::Waypoints))?;
/// for row in 0..100 {
///     let solution = searcher.solve((row, 0), (row, 99), &Limits::new())?;
///     assert_eq!(solution.turns, Some(0));
/// }
/// # Ok::<(), gridways_maze::Error>(())
/// ```
pub struct Searcher<'a> {
    maze: &'a Maze,
    search_options: SearchOptions,
    /// Taken only to give it back to the maze.
    scratch: Option<Box<Scratch>>,
}

impl<'a> Searcher<'a> {
    /// A searcher with these options, of which the ends play no part. O(1).
    #[inline]
    pub fn new(maze: &'a Maze, options: &SolveOptions) -> Result<Self, Error> {
        Ok(Self::with_options(maze, options.search_options.check(maze)?))
    }

    /// As [`solve`](crate::solve), between these two cells.
    pub fn solve(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        limits: &Limits,
    ) -> Result<Solution, Error> {
        let query = crate::Query::new(from, to).check(self.maze.size())?;
        self.answer(query.from, &[query.to], &limits.start())
    }

    #[inline]
    pub(crate) fn with_options(maze: &'a Maze, search_options: SearchOptions) -> Self {
        Self { maze, search_options, scratch: Some(maze.prepared().borrow_scratch()) }
    }

    /// The ends are on the maze.
    pub(crate) fn answer(
        &mut self,
        start: Cell,
        goals: &[Cell],
        budget: &Budget,
    ) -> Result<Solution, Error> {
        let (maze, search_options) = (self.maze, self.search_options);
        let (status, waypoints) = match self.find(start, goals, search_options.nearest, budget) {
            Ok(found) => found,
            Err(Halt::Stopped(stop)) => return Ok(Solution::without_path(Status::Stopped(stop))),
            Err(Halt::Refused(error)) => return Err(error),
        };
        let note = if status == Status::Found { None } else { wall_note(maze, start, goals) };
        if waypoints.is_empty() {
            return Ok(Solution { note, ..Solution::without_path(status) });
        }
        let (tally, steps) = route::measure(maze, waypoints);
        let path = match search_options.path {
            PathForm::Cells => match budget.fits(8 * steps) {
                Ok(()) => Some(route::cells(waypoints, steps)),
                Err(stop) => return Ok(Solution::without_path(Status::Stopped(stop))),
            },
            PathForm::Waypoints => Some(waypoints.to_vec()),
            PathForm::None => None,
        };
        let (cost, turns) = (route::cost(maze, tally), waypoints.len().saturating_sub(2) as u64);
        Ok(Solution {
            status,
            cost: Some(cost),
            steps: Some(steps),
            turns: Some(turns),
            path,
            note,
        })
    }

    /// Found or unreachable, and the waypoints of the path, if there is one.
    pub(crate) fn find(
        &mut self,
        start: Cell,
        goals: &[Cell],
        or_nearest: bool,
        budget: &Budget,
    ) -> Result<(Status, &[Cell]), Halt> {
        budget.check()?;
        let (maze, search_options) = (self.maze, self.search_options);
        let Scratch { goals: targets, searches } = &mut **self.scratch.get_or_insert_default();
        let start = maze.to_grid(start);
        keep_candidate_goals(maze, start, goals, targets, budget)?;
        let found =
            !targets.is_empty() && searches.run(maze, search_options, start, targets, budget)?;
        if !found {
            if !targets.is_empty() {
                maze.prepared().want_regions();
            }
            if !or_nearest || !maze.grid().is_open(start) {
                return Ok((Status::Unreachable, &[]));
            }
            searches.run_to_nearest(maze, search_options, start, goals, targets, budget)?;
        }
        route::keep_turns(maze, &mut searches.route);
        Ok((if found { Status::Found } else { Status::Unreachable }, &searches.route))
    }

    /// Every shortest path to the nearest goals, on the grid, if there is any.
    pub(crate) fn find_all(
        &mut self,
        start: Cell,
        goals: &[Cell],
        budget: &Budget,
    ) -> Result<Option<&PathDag>, Halt> {
        budget.check()?;
        let maze = self.maze;
        let Scratch { goals: targets, searches } = &mut **self.scratch.get_or_insert_default();
        let start = maze.to_grid(start);
        keep_candidate_goals(maze, start, goals, targets, budget)?;
        let Searches { astar, paths, .. } = searches;
        let found = !targets.is_empty()
            && maze.astar(Goals::new(targets), true, budget)?.all_paths(start, astar, paths)?;
        if !found && !targets.is_empty() {
            maze.prepared().want_regions();
        }
        Ok(found.then_some(paths))
    }
}

impl Drop for Searcher<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(scratch) = self.scratch.take().filter(|_| !std::thread::panicking()) {
            self.maze.prepared().return_scratch(scratch);
        }
    }
}

impl fmt::Debug for Searcher<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("options", &self.search_options).finish_non_exhaustive()
    }
}

/// Fills `targets` with those `goals` that a search from `start`, on the grid, might reach.
#[inline]
fn keep_candidate_goals(
    maze: &Maze,
    start: Cell,
    goals: &[Cell],
    targets: &mut Vec<Cell>,
    budget: &Budget,
) -> Result<(), Stop> {
    targets.clear();
    if maze.grid().is_open(start) {
        let places = goals.iter().map(|&goal| maze.to_grid(goal));
        targets.extend(places.filter(|&goal| maze.grid().is_open(goal)));
        targets.sort_unstable();
        targets.dedup();
        if let Some(regions) = maze.known_regions(budget)? {
            targets.retain(|&goal| regions.region(goal) == regions.region(start));
        }
    }
    Ok(())
}

/// Why there is no path, if an end on a wall is why.
pub(crate) fn wall_note(maze: &Maze, start: Cell, goals: &[Cell]) -> Option<String> {
    match goals {
        _ if !maze.is_open(start) => Some(format!("the start {start} is on a wall")),
        _ if goals.iter().any(|&goal| maze.is_open(goal)) => None,
        [goal] => Some(format!("the goal {goal} is on a wall")),
        _ => Some("every goal is on a wall".into()),
    }
}
