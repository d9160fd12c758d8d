//! Searching from a game loop: a little each frame, into the caller's buffer, while the maze is
//! edited.

use std::fmt;

use gridways_core::internal::{ErrorExt, Halt, LimitsExt, conclude};
use gridways_core::{Cell, Error, Limits, Status, Stop};

use super::maze::Maze;
use super::solution::{Solution, wall_note};
use super::solve_options::SolveOptions;
use crate::cache::{Context, Revision, Scratch, Searches};
use crate::graph::{Goals, LengthType, with_graph};
use crate::model::{Length, Query, QueryExt, route};
use crate::search::astar;
use crate::strategy::plan::with_heuristic;
use crate::strategy::{Preparing, SearchOptions, SolveMethod, Solver};

/// A searcher that does not borrow its maze, so it can be stored beside it and kept across edits.
///
/// It can [`solve`](Self::solve) at once, or [`start`](Self::start) a search and
/// [`advance`](Self::advance) it a little each frame. Either way the path goes into a buffer of
/// yours, and the solution's own `path` is `None`.
///
/// ```
/// use gridways_maze::{Grid, Limits, Maze, Planner, Size, SolveOptions, Status};
///
/// let mut maze = Maze::new(Grid::open(Size::new(100, 100))?);
/// let (mut planner, mut path) = (Planner::new(&SolveOptions::new()), Vec::new());
/// planner.start((0, 0), (0, 99));
/// let early = planner.advance(&maze, 20, &Limits::new(), &mut path)?;
/// assert!(matches!(early.status, Status::Stopped(_)) && path.len() > 1);
/// maze.set_open((0, 50), false)?;
/// assert_eq!(planner.advance(&maze, 10_000, &Limits::new(), &mut path)?.steps, Some(101));
/// # Ok::<(), gridways_maze::Error>(())
/// ```
#[doc(alias("time slicing", "incremental", "resumable"))]
pub struct Planner {
    options: SearchOptions,
    scratch: Box<Scratch>,
    query: Option<Query>,
    paused: Option<Paused>,
}

/// The state of the maze when a search paused.
#[derive(Clone, Copy, PartialEq)]
struct Paused {
    revision: Revision,
    length_type: LengthType,
    has_landmarks: bool,
}

impl Planner {
    /// A planner with these options. Their start and goals are ignored. O(1).
    pub fn new(options: &SolveOptions) -> Self {
        Self { options: options.search_options, scratch: Box::default(), query: None, paused: None }
    }

    /// As [`solve`](crate::solve), between these two cells. It allocates nothing once `path` and
    /// the planner have grown. A search that was under way starts over when it is next advanced.
    pub fn solve(
        &mut self,
        maze: &Maze,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        limits: &Limits,
        path: &mut Vec<Cell>,
    ) -> Result<Solution, Error> {
        let Query { from, to } = Query::new(from, to).check(maze.size())?;
        self.paused = None;
        let (options, budget) = (self.options.check(maze.map())?, &limits.start());
        let solver = Solver { context: maze.context(budget), options };
        Solution::find(&solver, &mut self.scratch, from, &[to], path)
    }

    /// Sets the start and the goal of the search that [`advance`](Self::advance) works on. O(1).
    pub fn start(&mut self, from: impl Into<Cell>, to: impl Into<Cell>) {
        (self.query, self.paused) = (Some(Query::new(from, to)), None);
    }

    /// Expands up to `nodes` more nodes, give or take 16. Until the search ends, the status is
    /// [`Stop::Effort`] and the path leads to the cell that seems nearest the goal so far.
    ///
    /// After an edit of the maze the search resumes, or restarts if it had come near the edited
    /// cell. It expands cell by cell, and never triggers [`Maze::prepare`].
    pub fn advance(
        &mut self,
        maze: &Maze,
        nodes: u64,
        limits: &Limits,
        path: &mut Vec<Cell>,
    ) -> Result<Solution, Error> {
        let SearchOptions { method, nearest, fewest_turns, index, path: form, .. } = self.options;
        let is_any_angle = self.options.any_angle || self.options.anchor.is_some();
        if nearest
            || fewest_turns
            || index
            || is_any_angle
            || matches!(method, SolveMethod::Bfs | SolveMethod::Jps)
        {
            return Err(Error::conflict(
                "only A* and Dijkstra's algorithm can pause; leave out <<nearest>>, \
                 <<fewest-turns>>, <<index>>, <<any-angle>> and any other <<method>>",
            ));
        }
        self.options.check(maze.map())?;
        let query =
            self.query.ok_or_else(|| Error::missing("no search is under way; call start"))?;
        let (query, budget) = (query.check(maze.size())?, limits.start());
        let searched = conclude(self.search(maze.context(&budget), query, nodes))?;
        let status = searched.answer().unwrap_or_else(Status::Stopped);
        let route = &mut self.scratch.searches.route;
        if !route.is_empty() {
            route::keep_turns(maze.map(), route);
        }
        let note = wall_note(maze.map(), query.from, &[query.to]);
        Ok(Solution { note, ..Solution::measured(maze.map(), status, route, form, path, &budget) })
    }

    /// Leaves the best route so far in the scratch memory.
    fn search(&mut self, context: Context, query: Query, nodes: u64) -> Result<Status, Halt> {
        let Context { map, cache, budget } = context;
        let Scratch { targets, searches: Searches { astar, route, .. } } = &mut *self.scratch;
        route.clear();
        // Another thread may build landmarks at any time, so whether to use them is decided once.
        let has_landmarks = cache.landmarks().is_some();
        let preparing = if has_landmarks { Preparing::Never } else { Preparing::Ignored };
        let options = SearchOptions { preparing, ..self.options };
        Solver { context, options }.list_targets(targets, query.from, &[query.to])?;
        if targets.is_empty() {
            return Ok(Status::Unreachable);
        }
        let (terrain, goals) = (context.terrain()?, Goals::new(targets));
        let (revision, length_type) = (cache.history.revision(), terrain.length_type());
        let now = Paused { revision, length_type, has_landmarks };
        let then = self.paused.take().filter(|then| then.length_type == length_type);
        let metric = f64::metric(map.moves, map.pricing);
        with_heuristic(context, options, &goals, |heuristic| {
            with_graph!(terrain, |graph| {
                let mut search = astar::Search::new(graph, goals, heuristic, astar, budget);
                let can_go_on = |then: &Paused| {
                    let edited = cache.history.edited_since(then.revision);
                    edited.is_some_and(|mut cells| !cells.any(|cell| search.depends_on(cell)))
                };
                match then.filter(can_go_on) {
                    Some(then) if then == now => {}
                    Some(_) => search.reorder(),
                    None => search.begin(map.to_grid(query.from))?,
                }
                self.paused = Some(now);
                let stop = match conclude(search.advance(nodes, None))?.answer() {
                    Ok(true) if search.route(route) => return Ok(Status::Found),
                    Ok(true) => return Ok(Status::Unreachable),
                    Ok(false) => Stop::Effort,
                    Err(stop) => stop,
                };
                search.partial_route(|cell| goals.heuristic(metric, cell), route);
                Ok(Status::Stopped(stop))
            })
        })
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").field("query", &self.query).finish_non_exhaustive()
    }
}
