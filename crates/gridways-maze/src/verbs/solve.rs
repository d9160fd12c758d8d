//! A shortest path: the options, the answer, and the verbs.

use std::ops::ControlFlow;

use gridways_core::internal::{Budget, ErrorExt, LimitsExt, named};

use super::batch;
use crate::internal::{MazeExt, QueryExt};
use crate::model::frame::tidy;
use crate::model::query::Ends;
use crate::model::route::{self, Measure};
use crate::search::nearest::gap;
use crate::{Anchor, Cell, Error, Limits, Maze, Outcome, Query, Searcher, Status};

/// How [`solve`] searches. Every method gives a shortest path, though not always the same one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SolveMethod {
    /// The fastest that suits the question.
    #[default]
    Auto,
    /// Breadth-first search: no costs, and four moves or a diagonal of 1.
    Bfs,
    /// Dijkstra's algorithm.
    Dijkstra,
    /// A*, steered by the distance with no walls.
    Astar,
    /// Jump point search: no costs.
    Jps,
}

named!(SolveMethod, "method", {
    Auto => "auto", Bfs => "bfs", Dijkstra => "dijkstra", Astar => "astar", Jps => "jps",
});

/// How much of its path a [`Solution`] holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PathForm {
    /// Every cell.
    #[default]
    Cells,
    /// The two ends, and each cell where it turns.
    Waypoints,
    /// Nothing: only the cost, the steps and the turns.
    None,
    /// Every cell, and `U`, `D`, `L` or `R` for each step in [`Solution::moves`]. For four moves.
    Letters,
}

named!(PathForm, "form of path", {
    Cells => "cells", Waypoints => "waypoints", Letters => "letters", None => "none",
});

/// The question for [`solve`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct SolveOptions {
    ends: Ends,
    pub(crate) search_options: SearchOptions,
}

/// All of the options but the ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SearchOptions {
    pub(crate) method: SolveMethod,
    pub(crate) path: PathForm,
    pub(crate) nearest: bool,
    pub(crate) fewest_turns: bool,
    pub(crate) index: bool,
    pub(crate) any_angle: bool,
    pub(crate) anchor: Option<Anchor>,
    pub(crate) preparing: Preparing,
}

/// What a search does about landmarks or a visibility graph, which may change its choice between
/// equal paths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Preparing {
    /// It uses them, and builds them when they are due.
    #[default]
    WhenItPays,
    /// It uses them, and never builds them.
    Never,
    /// It does without, even if another thread builds them meanwhile.
    Ignored,
}

impl SolveOptions {
    /// From the maze's start to the nearest of its goals, as cells.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts here, in place of the maze's start.
    pub fn from(mut self, start: impl Into<Cell>) -> Self {
        self.ends.from = Some(start.into());
        self
    }

    /// Adds a goal. Those given take the place of the maze's own.
    pub fn to(mut self, goal: impl Into<Cell>) -> Self {
        self.ends.add_goal(goal.into());
        self
    }

    /// Searches by this method.
    pub fn method(mut self, method: SolveMethod) -> Self {
        self.search_options.method = method;
        self
    }

    /// Gives the path in this form.
    pub fn path(mut self, form: PathForm) -> Self {
        self.search_options.path = form;
        self
    }

    /// If no goal can be reached, goes to the cell nearest one in a straight line, and to the
    /// cheaper on a tie. The status is still [`Status::Unreachable`].
    pub fn nearest(mut self, nearest: bool) -> Self {
        self.search_options.nearest = nearest;
        self
    }

    /// Of all the shortest paths, gives one with the fewest changes of direction.
    pub fn fewest_turns(mut self, fewest: bool) -> Self {
        self.search_options.fewest_turns = fewest;
        self
    }

    /// Gives the shortest polyline, in [`Solution::points`], in place of a path of steps. It may touch
    /// a wall, but not run between two walls or squeeze between diagonal ones. The maze has no costs,
    /// and its moves play no part.
    #[doc(alias("theta*", "anya", "polyanya", "smoothing"))]
    pub fn any_angle(mut self, any_angle: bool) -> Self {
        self.search_options.any_angle = any_angle;
        self
    }

    /// Where in their cells the ends of that polyline lie.
    pub fn anchor(mut self, anchor: Anchor) -> Self {
        self.search_options.anchor = Some(anchor);
        self
    }

    /// Answers from the maze's index, in microseconds, or with costs a fraction of a millisecond.
    /// The first such question builds it, as [`Maze::build_index`] does, and so does the first after
    /// an edit. With [`any_angle`](Self::any_angle), the index is the visibility graph.
    pub fn index(mut self, index: bool) -> Self {
        self.search_options.index = index;
        self
    }
}

impl SearchOptions {
    /// Refuses options that would give a wrong answer together, or on this maze.
    #[inline]
    pub(crate) fn check(self, maze: &Maze) -> Result<Self, Error> {
        use SolveMethod::{Auto, Bfs, Jps};
        if self.path == PathForm::Letters && (self.any_angle || maze.moves().has_diagonals()) {
            let other = if self.any_angle { "<<any-angle>>" } else { "<<moves=8>>" };
            return Err(Error::conflict(format!(
                "<<path=letters>> writes only straight steps, so it does not go with {other}; \
                 use <<path=waypoints>>"
            )));
        }
        if self.any_angle || self.anchor.is_some() {
            return self.check_any_angle(maze);
        }
        let refusal = match self.method {
            Bfs | Jps if maze.costs().is_some() => {
                "takes every cell to cost the same, so it is wrong with <<costs>>"
            }
            Jps if maze.is_weighted() => {
                "takes a diagonal to be √2, so it is wrong with <<diagonal>>"
            }
            Bfs if maze.diagonal() != 1.0 && maze.moves().has_diagonals() => {
                "counts steps, so it misprices the diagonals of <<moves=8>>"
            }
            Bfs | Jps if self.fewest_turns => {
                "sees one shortest path, and <<fewest-turns>> needs them all"
            }
            _ if self.index && self.fewest_turns => {
                return Err(Error::conflict(
                    "the index keeps one shortest path, and <<fewest-turns>> needs them all; \
                     leave out <<index>>",
                ));
            }
            method if self.index && method != Auto => "is not how <<index>> searches",
            _ => return Ok(self),
        };
        Err(Error::conflict(format!("<<method={}>> {refusal}; use <<method=auto>>", self.method)))
    }
}

/// The answer of [`solve`]. A path of steps, even one that only gets near, has a cost, steps and turns.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Solution {
    /// Whether a goal was reached.
    pub status: Status,
    /// The sum of its steps' costs. By default a step costs the cell that it enters, times √2 if
    /// it is diagonal.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub cost: Option<f64>,
    /// The number of steps.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub steps: Option<u64>,
    /// The number of changes of direction.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub turns: Option<u64>,
    /// The path in the form asked for, both ends included.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub path: Option<Vec<Cell>>,
    /// Under [`PathForm::Letters`], a letter for each step.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub moves: Option<String>,
    /// The ends and turns of an any-angle path. A cell's centre is its row and column.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub points: Option<Vec<[f64; 2]>>,
    /// On a maze with a [`Frame`](crate::Frame), the cost times the side of a cell.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub metres: Option<f64>,
    /// There, the x and y of each cell's centre or of each point.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub path_xy: Option<Vec<[f64; 2]>>,
    /// A remark for the user, such as that the start is on a wall.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

impl Solution {
    pub(crate) fn without_path(status: Status) -> Self {
        Self {
            status,
            cost: None,
            steps: None,
            turns: None,
            path: None,
            moves: None,
            points: None,
            metres: None,
            path_xy: None,
            note: None,
        }
    }

    /// With its cost and these `points` in metres too, if the maze has a frame.
    #[inline]
    pub(crate) fn in_frame(
        mut self,
        maze: &Maze,
        points: impl ExactSizeIterator<Item = [f64; 2]>,
    ) -> Self {
        if let Some(frame) = maze.frame() {
            self.metres = self.cost.map(|cost| tidy(cost * frame.resolution()));
            self.path_xy = (points.len() > 0)
                .then(|| points.map(|point| frame.xy(maze.size(), point)).collect());
        }
        self
    }

    /// The measures of the path through `waypoints`, which itself replaces `path`, in this `form`.
    #[inline]
    pub(crate) fn measured(
        maze: &Maze,
        status: Status,
        waypoints: &[Cell],
        form: PathForm,
        path: &mut Vec<Cell>,
        budget: &Budget,
    ) -> Self {
        path.clear();
        if waypoints.is_empty() {
            return Self::without_path(status);
        }
        let Measure { cost, steps, .. } = route::measure(maze, waypoints);
        match form {
            PathForm::Cells | PathForm::Letters => {
                let letter = u64::from(form == PathForm::Letters);
                match budget.fits(steps * (letter + if maze.frame().is_some() { 24 } else { 8 })) {
                    Ok(()) => route::list_cells(waypoints, steps, path),
                    Err(stop) => return Self::without_path(Status::Stopped(stop)),
                }
            }
            PathForm::Waypoints => path.extend_from_slice(waypoints),
            PathForm::None => {}
        }
        let turns = Some(waypoints.len().saturating_sub(2) as u64);
        let moves = (form == PathForm::Letters).then(|| route::letters(waypoints));
        Self { cost: Some(cost), steps: Some(steps), turns, moves, ..Self::without_path(status) }
            .in_frame(maze, path.iter().map(|cell| [cell.row, cell.col].map(f64::from)))
    }
}

/// A shortest path to the nearest goal. O(cells log cells) at worst, and on most maps far less.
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
    let (start, goals) = options.ends.with_goal(maze)?;
    Searcher::new(maze, options)?.answer(start, goals, &limits.start())
}

/// Solves each query on all threads, and gives the solutions to `each` in order until it breaks.
/// The queries take the place of the ends in `options`.
///
/// The index is built first, under a time limit of its own. If a limit stops that, the queries are
/// answered without it, and the first solution has a note. Whether a map of costs is worth
/// [preparing](Maze::prepare) is decided first too, so the paths are the same on any number of threads.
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
    let mut search_options = options.search_options.check(maze)?;
    Query::check_all(queries, maze.size())?;
    let mut remark = None;
    if search_options.any_angle {
        search_options.preparing =
            super::any_angle::prepare_for(maze, queries, search_options, limits)?;
        search_options.index = false;
    }
    if search_options.index
        && !queries.is_empty()
        && let Outcome::Stopped(stop) = maze.build_index(limits)?
    {
        search_options.index = false;
        remark = Some(format!("building the index was {stop}, so the queries go without it"));
    }
    if maze.is_weighted() {
        search_options.preparing = prepare_for(maze, queries, search_options, limits)?;
    }
    let answer = |searcher: &mut Searcher, place: usize, limits: &Limits| {
        let Query { from, to } = queries[place];
        searcher.answer(from, &[to], &limits.start())
    };
    batch::run(maze, search_options, queries.len(), limits, answer, |mut solution| {
        solution.note = solution.note.or_else(|| remark.take());
        each(solution)
    })
}

/// Prepares a weighted maze if these queries are likely to pay for that.
fn prepare_for(
    maze: &Maze,
    queries: &[Query],
    options: SearchOptions,
    limits: &Limits,
) -> Result<Preparing, Error> {
    // A search covers about the square on the line between its ends.
    let area = |query: &Query| gap(query.from, query.to).min(maze.size().cells() as u64);
    let can_use = options.method == SolveMethod::Auto && !options.index && !options.fewest_turns;
    if can_use && maze.pays_for_landmarks(queries.iter().map(area).sum()) {
        // If a limit stops it, the queries go without.
        let _ = maze.prepare(limits)?;
    }
    Ok(if maze.prepared().landmarks().is_some() { Preparing::Never } else { Preparing::Ignored })
}
