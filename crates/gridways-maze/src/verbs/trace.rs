//! The order in which a search touches cells, for showing how it works.

use gridways_core::internal::{GridExt, Halt, LimitsExt, conclude, named};
use gridways_core::{Cell, Error, Grid, Limits, Outcome};

use super::maze::Maze;
use super::maze_ext::MazeExt;
use super::question::Adjustments;
use super::reach::{self, ReachMethod};
use crate::cache::Context;
use crate::graph::{Goals, with_graph};
use crate::model::Ends;
use crate::search::astar::{self, Heuristic};
use crate::search::connectivity::union_find;
use crate::search::{bfs, jps};
use crate::strategy::{SearchOptions, SolveMethod};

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
    adjustments: Adjustments,
    method: TraceMethod,
    count_only: bool,
}

impl TraceOptions {
    /// The cells that A* touches, from the maze's start to the nearest of its goals.
    pub fn new() -> Self {
        Self::default()
    }

    super::ends_methods!();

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
    /// For union-find, each step that joined two sets: the cell that it touched, and an earlier neighbour.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub joins: Option<Vec<[Cell; 2]>>,
}

/// Runs one search from scratch, and notes each cell that it works on. It costs what that search
/// does, and 8 bytes per cell for the list. The order may change from one release to the next.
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
    let adjusted = options.adjustments.on(maze)?;
    let (maze, (start, goals)) =
        (adjusted.maze(), adjusted.ends(options.ends.with_one_start(maze.map())?));
    let (budget, size) = (limits.start(), maze.size());
    if options.method == TraceMethod::Jps {
        SearchOptions { method: SolveMethod::Jps, ..SearchOptions::default() }.check(maze.map())?;
    }
    let listed = if options.count_only {
        0
    } else {
        8 * if maze.map().is_flat() { maze.grid().count_open() } else { size.cells() } as u64
    };
    budget.require(Grid::bytes_for(size) + listed, "tracing a search")?;
    let (mut seen, mut touched) = (Grid::walled(size)?, 0);
    let mut cells = (!options.count_only).then(Vec::new);
    let found = watch(maze.context(&budget), start, &goals, options.method, |cell| {
        if !seen.is_open(cell) {
            seen.set(cell, true);
            touched += 1;
            cells.iter_mut().for_each(|cells| cells.push(cell));
        }
    });
    let mut joins = None;
    if let Some(cells) = cells.as_ref().filter(|_| options.method == TraceMethod::UnionFind) {
        budget.require(3 * listed + 4 * size.cells() as u64, "listing the joins")?;
        joins = Some(union_find::joins(maze.map(), cells));
    }
    conclude(found.map(|reachable| Trace { reachable, touched, cells, joins }))
}

fn watch(
    context @ Context { map, budget, .. }: Context,
    start: Cell,
    goals: &[Cell],
    method: TraceMethod,
    mut touch: impl FnMut(Cell),
) -> Result<bool, Halt> {
    let mut by_reach =
        |method| Ok(reach::search(context, start, goals, method, &mut touch)?.reachable);
    match method {
        TraceMethod::Backtrack => return by_reach(ReachMethod::Backtrack),
        TraceMethod::UnionFind => return by_reach(ReachMethod::UnionFind),
        _ => {}
    }
    let open = goals.iter().filter(|&&goal| map.can_enter(map.to_grid(goal)));
    let mut targets: Vec<Cell> = open.map(|&goal| map.to_grid(goal)).collect();
    if targets.is_empty() || !map.is_open(start) {
        return Ok(false);
    }
    targets.sort_unstable();
    let (start, goals, mut route) = (map.to_grid(start), Goals::new(&targets), Vec::new());
    let mut touch = |place| touch(map.to_map(place));
    let found = match method {
        TraceMethod::Bfs => with_graph!(context.terrain()?, |graph| {
            let scratch = &mut bfs::Scratch::default();
            bfs::search(&graph, start, goals, scratch, &mut route, budget, &mut touch)?
        }),
        TraceMethod::Jps => {
            let (map, max_labels) = (context.jump_map()?, usize::MAX);
            let linked = context.linked_graph(&goals)?;
            let aim = jps::Aim::new(map, goals, linked.as_deref());
            let search =
                jps::Search { map, graph: None, aim, max_labels, max_length: None, budget };
            search.run(start, &mut jps::Scratch::default(), &mut route, &mut touch)?
        }
        _ => with_graph!(context.terrain()?, |graph| {
            let heuristic =
                if method == TraceMethod::Astar { Heuristic::Distance } else { Heuristic::None };
            let scratch = &mut astar::Scratch::default();
            let mut search = astar::Search::new(graph, goals, heuristic, scratch, budget);
            search.begin(start)?;
            search.advance(u64::MAX, Some(&mut touch))?;
            search.route(&mut route)
        }),
    };
    route.last().copied().into_iter().for_each(touch);
    Ok(found)
}
