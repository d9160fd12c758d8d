//! Many queries on one maze by one thread, with the same memory.

use std::fmt;

use gridways_core::internal::LimitsExt;
use gridways_core::{Cell, Error, Limits};

use super::maze::Maze;
use super::solution::Solution;
use super::solve_options::SolveOptions;
use crate::cache::BorrowedScratch;
use crate::model::{Query, QueryExt};
use crate::strategy::{SearchOptions, Solver};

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
    options: SearchOptions,
    scratch: BorrowedScratch<'a>,
}

impl<'a> Searcher<'a> {
    /// A searcher with these options. Their start and goals are ignored. O(1).
    pub fn new(maze: &'a Maze, options: &SolveOptions) -> Result<Self, Error> {
        let options = options.for_reuse()?.check(maze.map())?;
        Ok(Self { maze, options, scratch: maze.scratch() })
    }

    /// As [`solve`](crate::solve), between these two cells.
    pub fn solve(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        limits: &Limits,
    ) -> Result<Solution, Error> {
        let (query, budget) = (Query::new(from, to).check(self.maze.size())?, &limits.start());
        let solver = Solver { context: self.maze.context(budget), options: self.options };
        Solution::find_with_path(&solver, self.scratch.get(), query.from, &[query.to])
    }
}

impl fmt::Debug for Searcher<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("options", &self.options).finish_non_exhaustive()
    }
}
