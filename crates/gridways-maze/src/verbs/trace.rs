//! The order in which a search touches cells, for showing how it works.

use gridways_core::internal::{Budget, GridExt, Halt, LimitsExt, conclude, named};

use super::reach::{self, ReachMethod};
use super::solve::SearchOptions;
use crate::internal::MazeExt;
use crate::model::query::Ends;
use crate::search::astar::Guide;
use crate::search::{Goals, astar, bfs, jps};
use crate::{Cell, Error, Grid, Limits, Maze, Outcome, SolveMethod};

/// The search that [`trace`] watches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TraceMethod {
    /// [`ReachMethod::Backtrack`].
    Backtrack,
    /// [`ReachMethod::UnionFind`].
    UnionFind,
    /// Breadth-first search. It looks for the fewest steps, whatever they cost.
    Bfs,
    /// [`SolveMethod::Dijkstra`].
    Dijkstra,
    /// [`SolveMethod::Astar`].
    #[default]
    Astar,
    /// [`SolveMethod::Jps`], which takes no costs. It touches only the jump points.
    Jps,
}

named!(TraceMethod, "method", {
    Backtrack => "backtrack", UnionFind => "union-find", Bfs => "bfs", Dijkstra => "dijkstra",
    Astar => "astar", Jps => "jps",
});

/// The question for [`trace`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct TraceOptions {
    ends: Ends,
    method: TraceMethod,
    count_only: bool,
}

impl TraceOptions {
    /// The cells that A* touches, from the maze's start to the nearest of its goals.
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

    /// Watches this search.
    pub fn method(mut self, method: TraceMethod) -> Self {
        self.method = method;
        self
    }

    /// Whether to list the cells, as by default, or only count them.
    pub fn cells(mut self, cells: bool) -> Self {
        self.count_only = !cells;
        self
    }
}

/// The answer of [`trace`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Trace {
    /// Whether the search came to a goal.
    pub reachable: bool,
    /// How many different cells it touched.
    pub touched: u64,
    /// Those cells, in the order in which it first touched them.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub cells: Option<Vec<Cell>>,
}

/// Runs one search from scratch, and notes each cell that it works on. It costs what that search
/// does, and 8 bytes a cell for the list. The order may change from one release to the next.
///
/// ```
/// use gridways_maze::{self as maze, Grid, Limits, Maze, Size, TraceMethod, TraceOptions};
///
/// let maze = Maze::new(Grid::open(Size::new(9, 9))?);
/// let question = TraceOptions::new().to((8, 8)).method(TraceMethod::Bfs);
/// assert_eq!(maze::trace(&maze, &question, &Limits::new())?.answer()?.touched, 81);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn trace(
    maze: &Maze,
    options: &TraceOptions,
    limits: &Limits,
) -> Result<Outcome<Trace>, Error> {
    let (start, goals) = options.ends.with_goal(maze)?;
    let (budget, size) = (limits.start(), maze.size());
    if options.method == TraceMethod::Jps {
        SearchOptions { method: SolveMethod::Jps, ..SearchOptions::default() }.check(maze)?;
    }
    let listed = if options.count_only { 0 } else { 8 * maze.grid().count_open() as u64 };
    budget.require(Grid::bytes_for(size) + listed, "tracing a search")?;
    let (mut seen, mut touched) = (Grid::walled(size)?, 0);
    let mut cells = (!options.count_only).then(Vec::new);
    let found = watch(maze, start, goals, options.method, &budget, |cell| {
        if !seen.is_open(cell) {
            seen.set(cell, true);
            touched += 1;
            cells.iter_mut().for_each(|cells| cells.push(cell));
        }
    });
    conclude(found.map(|reachable| Trace { reachable, touched, cells }))
}

fn watch(
    maze: &Maze,
    start: Cell,
    goals: &[Cell],
    method: TraceMethod,
    budget: &Budget,
    mut touch: impl FnMut(Cell),
) -> Result<bool, Halt> {
    let mut by_reach =
        |method| Ok(reach::search(maze, start, goals, method, budget, &mut touch)?.reachable);
    match method {
        TraceMethod::Backtrack => return by_reach(ReachMethod::Backtrack),
        TraceMethod::UnionFind => return by_reach(ReachMethod::UnionFind),
        _ => {}
    }
    let open = goals.iter().filter(|&&goal| maze.is_open(goal));
    let mut targets: Vec<Cell> = open.map(|&goal| maze.to_grid(goal)).collect();
    if targets.is_empty() || !maze.is_open(start) {
        return Ok(false);
    }
    targets.sort_unstable();
    let (start, goals, mut route) = (maze.to_grid(start), Goals::new(&targets), Vec::new());
    let mut touch = |place| touch(maze.own_cell(place));
    let found = match method {
        TraceMethod::Bfs => maze.bfs(budget)?.run(
            start,
            goals,
            &mut bfs::Scratch::default(),
            &mut route,
            &mut touch,
        )?,
        TraceMethod::Jps => {
            let (map, max_labels) = (maze.jump_map(budget)?, usize::MAX);
            let search = jps::Search { map, graph: None, goals, max_labels, budget };
            search.run(start, &mut jps::Scratch::default(), &mut route, &mut touch)?
        }
        _ => {
            let guide = if method == TraceMethod::Astar { Guide::Direct } else { Guide::None };
            let search = astar::Search { terrain: maze.terrain(budget)?, goals, guide, budget };
            let scratch = &mut astar::Scratch::default();
            search.begin(start, scratch)?;
            search.advance(u64::MAX, scratch, Some(&mut touch))?;
            search.route(scratch, &mut route)
        }
    };
    route.last().copied().into_iter().for_each(touch);
    Ok(found)
}
