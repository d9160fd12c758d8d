//! Many queries on one maze by one thread, with the same memory.

use std::fmt;

use gridways_core::internal::{Budget, Halt, LimitsExt};

use super::solve::SearchOptions;
use crate::internal::{MazeExt, QueryExt};
use crate::model::route;
use crate::search::dispatch::Scratch;
use crate::search::{Goals, PathDag};
use crate::{Cell, Error, Limits, Maze, Solution, SolveMethod, SolveOptions, Status, Stop};

/// Solves one query after another on one maze, with the options checked once and the same memory.
/// Each thread needs its own. [`solve`](crate::solve) borrows one from the maze for each call, and
/// a [`Planner`](crate::Planner) is one that does not borrow the maze.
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
        let (maze, options, mut path) = (self.maze, self.search_options, Vec::new());
        let solution = self.scratch().answer(maze, options, start, goals, &mut path, budget)?;
        Ok(Solution { path: (!path.is_empty()).then_some(path), ..solution })
    }

    #[inline]
    pub(crate) fn scratch(&mut self) -> &mut Scratch {
        self.scratch.get_or_insert_default()
    }
}

impl Scratch {
    /// The solution between ends on the maze, but with its path left in `path`.
    #[inline]
    pub(crate) fn answer(
        &mut self,
        maze: &Maze,
        options: SearchOptions,
        start: Cell,
        goals: &[Cell],
        path: &mut Vec<Cell>,
        budget: &Budget,
    ) -> Result<Solution, Error> {
        if options.any_angle {
            path.clear();
            return self.answer_any_angle(maze, options, start, goals, budget);
        }
        let (status, waypoints) = match self.find(maze, options, start, goals, budget) {
            Ok(found) => found,
            Err(Halt::Stopped(stop)) => (Status::Stopped(stop), &[][..]),
            Err(Halt::Refused(error)) => return Err(error),
        };
        let note = match status {
            Status::Found if options.fewest_turns => rounding_note(maze),
            Status::Unreachable => wall_note(maze, start, goals),
            _ => None,
        };
        Ok(Solution {
            note,
            ..Solution::measured(maze, status, waypoints, options.path, path, budget)
        })
    }

    /// Found or unreachable, and the waypoints of the path, if there is one.
    pub(crate) fn find(
        &mut self,
        maze: &Maze,
        search_options: SearchOptions,
        start: Cell,
        goals: &[Cell],
        budget: &Budget,
    ) -> Result<(Status, &[Cell]), Halt> {
        budget.check()?;
        let Self { goals: targets, searches } = self;
        let start = maze.to_grid(start);
        keep_candidate_goals(maze, start, goals, targets, budget)?;
        let found =
            !targets.is_empty() && searches.run(maze, search_options, start, targets, budget)?;
        if !found {
            if !targets.is_empty() {
                maze.prepared().want_regions();
            }
            if !search_options.nearest || !maze.grid().is_open(start) {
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
        maze: &Maze,
        start: Cell,
        goals: &[Cell],
        budget: &Budget,
    ) -> Result<Option<&PathDag>, Halt> {
        budget.check()?;
        let Self { goals: targets, searches } = self;
        let start = maze.to_grid(start);
        keep_candidate_goals(maze, start, goals, targets, budget)?;
        let found = !targets.is_empty()
            && searches.all_paths(maze, SolveMethod::Auto, start, Goals::new(targets), budget)?;
        if !found && !targets.is_empty() {
            maze.prepared().want_regions();
        }
        Ok(found.then_some(&searches.paths))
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
pub(super) fn keep_candidate_goals(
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

/// Why there is no path, if an end that is closed is why.
pub(crate) fn wall_note(maze: &Maze, start: Cell, goals: &[Cell]) -> Option<String> {
    let note = |end, cell| maze.why_closed(cell).map(|why| format!("the {end} {cell} is {why}"));
    note("start", start).or_else(|| match goals {
        _ if goals.iter().any(|&goal| maze.is_open(goal)) => None,
        &[goal] => note("goal", goal),
        _ => match goals.iter().find(|&&goal| maze.floor().is_open(maze.to_grid(goal))) {
            Some(&goal) => note("goal", goal).map(|note| format!("no goal has room; {note}")),
            None => Some("every goal is on a wall".into()),
        },
    })
}

/// What a question that needs exact ties has to say on a map of floats.
pub(crate) fn rounding_note(maze: &Maze) -> Option<String> {
    let note = "ties between floats are not exact, so paths are compared with their costs rounded to nine decimals";
    maze.costs().is_some_and(|costs| !costs.is_exact()).then(|| note.into())
}
