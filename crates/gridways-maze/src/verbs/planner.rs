//! Searching from a game loop: a little each frame, into the caller's buffer, while the maze is
//! edited.

use std::fmt;

use gridways_core::internal::{ErrorExt, Halt, LimitsExt, conclude};
use gridways_core::{Cell, Error, Limits, Status, Stop};

use super::maze::Maze;
use super::solution::{Solution, wall_note};
use super::solve_options::SolveOptions;
use crate::cache::{Context, Revision, Scratch, Searches, Topic};
use crate::graph::{Goals, LengthType, with_graph};
use crate::model::{Length, Query, QueryExt, route};
use crate::overlay::{self, Ending};
use crate::search::{astar, jps};
use crate::strategy::plan::{PausingStrategy, heuristic, plan_pausing};
use crate::strategy::{SearchOptions, SolveMethod, Solver};

/// A searcher that does not borrow its maze, so it can be stored beside it and kept across edits.
///
/// It can [`solve`](Self::solve) at once, or [`start`](Self::start) a search and
/// [`advance`](Self::advance) it a little each frame. Either way the path goes into a buffer of
/// yours, and the solution's own `path` is `None`.
///
/// ```
/// use gridways_maze::{Costs, Limits, Maze, Planner, Size, SolveOptions, Status};
///
/// let mut maze = Maze::from_costs(Costs::from_fn(Size::new(100, 100), |_| 2.0)?)?;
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
    options: Result<SearchOptions, Error>,
    scratch: Box<Scratch>,
    query: Option<Query>,
    paused: Option<Paused>,
}

/// The state of the maze when a search paused.
#[derive(Clone, Copy, PartialEq)]
struct Paused {
    revision: Revision,
    length_type: LengthType,
    strategy: PausingStrategy,
}

impl Planner {
    /// A planner with these options. Their start and goals are ignored. O(1).
    pub fn new(options: &SolveOptions) -> Self {
        Self { options: options.for_reuse(), scratch: Box::default(), query: None, paused: None }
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
        let (options, budget) = (self.options.clone()?.check(maze.map())?, &limits.start());
        let solver = Solver { context: maze.context(budget), options };
        Solution::find(&solver, &mut self.scratch, from, &[to], path)
    }

    /// Sets the start and the goal of the search that [`advance`](Self::advance) works on. O(1).
    pub fn start(&mut self, from: impl Into<Cell>, to: impl Into<Cell>) {
        (self.query, self.paused) = (Some(Query::new(from, to)), None);
    }

    /// Expands about `nodes` more nodes. Until the search ends, the status is
    /// [`Stop::Effort`] and the path leads to the cell that seems nearest the goal so far.
    ///
    /// It uses the maze's overlay if there is one, and otherwise jump points on a map without costs.
    /// Before a search begins, the maze may spend about `nodes` more on preparing, or build one block of
    /// the overlay. If the maze is edited during a search, the search restarts as A*. A* survives later
    /// edits, and restarts only after an edit near a cell that it has reached, an edit that takes
    /// O(cells), or over 256 edits between calls.
    pub fn advance(
        &mut self,
        maze: &Maze,
        nodes: u64,
        limits: &Limits,
        path: &mut Vec<Cell>,
    ) -> Result<Solution, Error> {
        let options = self.options.clone()?;
        let SearchOptions { method, nearest, fewest_turns, index, path: form, .. } = options;
        let is_any_angle = options.any_angle || options.anchor.is_some();
        if nearest
            || fewest_turns
            || index
            || is_any_angle
            || options.max_cost.is_some()
            || matches!(method, SolveMethod::Bfs | SolveMethod::Jps)
        {
            return Err(Error::conflict(
                "this search cannot pause; leave out <<nearest>>, <<fewest-turns>>, <<index>>, \
                 <<any-angle>>, <<max-cost>>, and any <<method>> but auto, astar and dijkstra",
            ));
        }
        options.check(maze.map())?;
        let query =
            self.query.ok_or_else(|| Error::missing("no search is under way; call start"))?;
        let (query, budget) = (query.check(maze.size())?, limits.start());
        let searched = conclude(self.search(maze.context(&budget), options, query, nodes))?;
        let status = searched.answer().unwrap_or_else(Status::Stopped);
        let route = &mut self.scratch.searches.route;
        if !route.is_empty() {
            route::keep_turns(maze.map(), route);
        }
        let note = wall_note(maze.map(), query.from, &[query.to]);
        Ok(Solution { note, ..Solution::measured(maze.map(), status, route, form, path, &budget) })
    }

    /// Leaves the best route so far in the scratch memory.
    fn search(
        &mut self,
        context: Context,
        options: SearchOptions,
        query: Query,
        nodes: u64,
    ) -> Result<Status, Halt> {
        let Context { map, cache, .. } = context;
        let mut then = self.paused.take();
        if then.is_none() && options.method == SolveMethod::Auto {
            context.prepare_if_due(Topic::Paths, nodes);
        }
        let Scratch { targets, searches } = &mut *self.scratch;
        searches.route.clear();
        Solver { context, options }.list_targets(targets, query.from, &[query.to]);
        if targets.is_empty() {
            return Ok(Status::Unreachable);
        }
        let (revision, length_type) = (cache.history.revision(), context.terrain()?.length_type());
        let mut strategy = match then {
            None => plan_pausing(context, options),
            Some(then) if then.revision == revision => then.strategy,
            // Starting the same search again after each edit might never end.
            Some(_) => PausingStrategy::Astar,
        };
        let (start, goals) = (map.to_grid(query.from), Goals::new(targets));
        loop {
            let since =
                then.filter(|then| (then.strategy, then.length_type) == (strategy, length_type));
            let frame = Frame {
                context,
                options,
                start,
                goals,
                nodes,
                since: since.map(|then| then.revision),
            };
            let status = match strategy {
                PausingStrategy::Overlay => frame.on_overlay(searches)?,
                PausingStrategy::Jps { uses_graph } => Some(frame.by_jumps(searches, uses_graph)?),
                PausingStrategy::Astar => Some(frame.by_cells(searches)?),
            };
            if let Some(status) = status {
                self.paused = Some(Paused { revision, length_type, strategy });
                return Ok(status);
            }
            (strategy, then) = (PausingStrategy::Astar, None);
            searches.route.clear();
        }
    }
}

/// One call's share of a search.
struct Frame<'a> {
    context: Context<'a>,
    options: SearchOptions,
    start: Cell,
    goals: Goals<'a>,
    nodes: u64,
    /// The maze's revision when this search paused, or `None` if it begins now.
    since: Option<Revision>,
}

impl Frame<'_> {
    /// `None` if the overlay gives up.
    fn on_overlay(&self, searches: &mut Searches) -> Result<Option<Status>, Halt> {
        let Self { context: context @ Context { cache, budget, .. }, start, goals, nodes, .. } =
            *self;
        let (Some(overlay), terrain) = (cache.overlay(), &context.terrain()?) else {
            return Ok(None);
        };
        let query = overlay::Query {
            terrain,
            start,
            goals: goals.cells(),
            resumes: self.since.is_some(),
            max_units: None,
            nodes,
            budget,
        };
        let mut search = |query| overlay.search(query, &mut searches.overlay, &mut searches.route);
        let for_route_only = overlay::Query { resumes: true, nodes: 0, ..query };
        Ok(match search(&query) {
            Ok(Ending::Found) => Some(Status::Found),
            Ok(Ending::Paused) => Some(Status::Stopped(Stop::Effort)),
            Ok(Ending::GaveUp | Ending::TooFar) => None,
            Err(stop) => search(&for_route_only).map(|_| Some(Status::Stopped(stop)))?,
        })
    }

    fn by_jumps(&self, searches: &mut Searches, uses_graph: bool) -> Result<Status, Halt> {
        let Self { context: context @ Context { cache, budget, .. }, goals, .. } = *self;
        let (map, graph) = (context.jump_map()?, cache.jump_graph().filter(|_| uses_graph));
        let linked = context.linked_graph(&goals)?;
        let aim = jps::Aim::new(map, goals, linked.as_deref());
        let search =
            jps::Search { map, graph, aim, max_labels: usize::MAX, max_length: None, budget };
        let scratch = searches.jps.get_or_insert_default();
        if self.since.is_none() {
            search.begin(self.start, scratch)?;
        }
        let before = scratch.work();
        let found = search.advance(self.nodes, scratch, &mut searches.route, |_| ());
        context.charge(Topic::Paths, scratch.work() - before);
        Ok(match found {
            Ok(Some(true)) => Status::Found,
            Ok(Some(false)) => Status::Unreachable,
            Ok(None) => Status::Stopped(Stop::Effort),
            // A lack of memory may have cut an expansion short, so this search cannot go on.
            Err(Stop::Memory) => return Err(Stop::Memory.into()),
            // With no nodes to expand, it only writes the route so far.
            Err(stop) => search
                .advance(0, scratch, &mut searches.route, |_| ())
                .map(|_| Status::Stopped(stop))?,
        })
    }

    fn by_cells(&self, Searches { astar, route, .. }: &mut Searches) -> Result<Status, Halt> {
        let Self { context: context @ Context { map, cache, budget }, goals, .. } = *self;
        with_graph!(Solver { context, options: self.options }.guided_terrain()?, |graph| {
            let mut search =
                astar::Search::new(graph, goals, heuristic(self.options), astar, budget);
            let can_go_on = |&since: &Revision| {
                let edited = cache.history.edited_since(since);
                edited.is_some_and(|mut cells| !cells.any(|cell| search.depends_on(cell)))
            };
            match self.since.filter(can_go_on) {
                Some(since) if since == cache.history.revision() => {}
                Some(_) => search.reorder(),
                None => search.begin(self.start)?,
            }
            let before = search.expanded();
            let has_ended = conclude(search.advance(self.nodes, None))?.answer();
            if self.options.method == SolveMethod::Auto {
                context.charge(Topic::Paths, search.expanded() - before);
            }
            let stop = match has_ended {
                Ok(true) if search.route(route) => return Ok(Status::Found),
                Ok(true) => return Ok(Status::Unreachable),
                Ok(false) => Stop::Effort,
                Err(stop) => stop,
            };
            let metric = f64::metric(map.moves, map.pricing);
            search.partial_route(|cell| goals.heuristic(metric, cell), route);
            Ok(Status::Stopped(stop))
        })
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").field("query", &self.query).finish_non_exhaustive()
    }
}
