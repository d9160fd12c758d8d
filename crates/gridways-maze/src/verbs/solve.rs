//! A shortest path, for one query or many.

use std::ops::ControlFlow;

use gridways_core::internal::{LimitsExt, conclude};
use gridways_core::{Error, Limits, Outcome, Status};

use super::distances::{DistancesOptions, distances};
use super::maze::Maze;
use super::solution::Solution;
use super::solve_options::SolveOptions;
use super::{batch, starts};
use crate::cache::{Context, Scratch};
use crate::model::Query;
use crate::strategy::plan::shared_goal;
use crate::strategy::{SearchOptions, Solver, prepare_for_batch};

/// A shortest path to the nearest goal, from the best of the starts. O(cells log cells) at worst, and on most maps far less.
///
/// The maze keeps the search's memory for the next call, so a call allocates only its path.
///
/// ```
/// use gridways_maze::{self as maze, CutCorners, Grid, Limits, Maze, Moves, Size, SolveOptions};
///
/// let grid = Grid::from_fn(Size::new(3, 3), |cell| (cell.row, cell.col) != (1, 1))?;
/// let maze = Maze::new(grid).with_moves(Moves::Eight(CutCorners::One))?;
/// let solution = maze::solve(&maze, &SolveOptions::new().to((2, 2)), &Limits::new())?;
/// assert_eq!(solution.cost, Some(2.0 + 2f64.sqrt()));
/// # Ok::<(), gridways_maze::Error>(())
/// ```
#[doc(alias("astar", "dijkstra", "bfs", "jump point search", "shortest path", "pathfinding"))]
pub fn solve(maze: &Maze, options: &SolveOptions, limits: &Limits) -> Result<Solution, Error> {
    let (adjusted, budget) = (options.adjustments.on(maze)?, &limits.start());
    let ((mut start, goals), several) = (
        adjusted.ends(options.ends.with_goal(maze.map())?),
        options.ends.several_starts(maze.map()),
    );
    let (mut options, mut scratch) = (options.search_options.check(maze.map())?, maze.scratch());
    if let Some(several) = several {
        let options = SearchOptions { index: false, fewest_turns: false, ..options };
        let solver = Solver { context: adjusted.maze().context(budget), options };
        match conclude(starts::best(&solver, scratch.get(), &adjusted.all(several), &goals))?
            .answer()
        {
            Ok(best) => start = best,
            Err(stop) => return Ok(Solution::without_path(Status::Stopped(stop))),
        }
    }
    if adjusted.avoids_cells() {
        let solver = Solver { context: maze.context(budget), options };
        if let Some(solution) =
            Solution::if_also_legal(&solver, scratch.get(), start, &goals, adjusted.maze().map())
        {
            return Ok(solution);
        }
        // An index for this one question would take far longer than a search.
        options.index = false;
    }
    let solver = Solver { context: adjusted.maze().context(budget), options };
    Solution::find_with_path(&solver, scratch.get(), start, &goals)
}

/// Solves each query on all threads, and gives the solutions to `each` in order until it breaks.
/// The queries replace the start and goals of `options`.
///
/// If many queries all have the same goal, one distance field answers them all.
///
/// With `index`, the index is built first, under its own time limit. If a limit stops that, the
/// queries are answered without it, and the first solution has a note. Whether to
/// [prepare](Maze::prepare) the maze is also decided first, so the paths are the same on any
/// number of threads.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use gridways_maze::{self as maze, Grid, Limits, Maze, Query, Size, SolveOptions};
///
/// let maze = Maze::new(Grid::open(Size::new(9, 9))?);
/// let queries = [Query::new((0, 0), (8, 8)), Query::new((4, 4), (4, 5))];
/// let mut steps = Vec::new();
/// maze::solve_many(&maze, &queries, &SolveOptions::new(), &Limits::new(), |solution| {
///     steps.extend(solution.steps);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(steps, [16, 1]);
/// # Ok::<(), gridways_maze::Error>(())
/// ```
pub fn solve_many(
    maze: &Maze,
    queries: &[Query],
    options: &SolveOptions,
    limits: &Limits,
    mut each: impl FnMut(Solution) -> ControlFlow<()>,
) -> Result<(), Error> {
    let adjusted = options.adjustments.on(maze)?;
    let mut options = options.search_options.check(maze.map())?;
    let (maze, queries) = (adjusted.maze(), &*adjusted.queries(queries)?);
    if let Some(goal) = shared_goal(maze.map(), queries, options)
        && let Ok(Outcome::Answered(field)) =
            distances(maze, &DistancesOptions::new().from(goal).reverse(true), limits)
    {
        let answer = |context: Context, scratch: &mut Scratch, place: usize| {
            Ok(Solution::along_field(context, scratch, &field, queries[place], options.path))
        };
        return batch::run(maze, queries.len(), limits, answer, each);
    }
    let mut remark = None;
    if options.index
        && !options.any_angle
        && !queries.is_empty()
        && let Outcome::Stopped(stop) = maze.build_index(limits)?
    {
        options.index = false;
        remark = Some(format!("building the index was {stop}, so the queries go without it"));
    }
    options.preparing = prepare_for_batch(maze.map(), maze.cache(), queries, options, limits)?;
    // For any-angle paths, `prepare_for_batch` has built the index or failed to. No query should
    // retry.
    options.index &= !options.any_angle;
    let answer = |context: Context, scratch: &mut Scratch, place: usize| {
        let Query { from, to } = queries[place];
        Solution::find_with_path(&Solver { context, options }, scratch, from, &[to])
    };
    batch::run(maze, queries.len(), limits, answer, |mut solution| {
        solution.note = solution.note.or_else(|| remark.take());
        each(solution)
    })
}
