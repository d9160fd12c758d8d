//! Whether the start is connected to a goal.

use std::borrow::Cow;
use std::ops::ControlFlow;

use gridways_core::internal::{BatchAnswer, ErrorExt, Halt, LimitsExt, conclude, named};
use gridways_core::{Cell, Error, Limits, Outcome, Status};

use super::maze::Maze;
use super::maze_ext::MazeExt;
use super::question::Adjustments;
use super::solution::wall_note;
use super::{batch, starts};
use crate::cache::{Context, Scratch, Topic};
use crate::graph::{Goals, with_graph};
use crate::model::{Ends, Map, Query};
use crate::search::connectivity::union_find::Sets;
use crate::search::connectivity::{backtrack, flood};
use crate::search::regions::RegionMap;
use crate::strategy::{SearchOptions, Solver};

/// The time limit and cancellation are checked after this many queries.
const CHECK_EVERY: usize = 1 << 14;

/// How [`reach`] finds its answer. All methods agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReachMethod {
    /// Floods 64 cells at a time; for many queries, labels the regions once.
    #[default]
    Auto,
    /// Depth first, trying left, right, up and down.
    Backtrack,
    /// Joins each open cell to its neighbours.
    UnionFind,
}

named!(ReachMethod, "method", { Auto => "auto", Backtrack => "backtrack", UnionFind => "union-find" });

impl ReachMethod {
    fn check(self, map: &Map) -> Result<(), Error> {
        if self == Self::UnionFind && (map.rules().is_directed() || map.has_states()) {
            return Err(Error::conflict(
                "<<method=union-find>> needs steps that can all be taken back, and these rules have others; use <<method=auto>>",
            ));
        }
        Ok(())
    }
}

/// Options of [`reach`] and [`reach_many`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ReachOptions {
    ends: Ends,
    adjustments: Adjustments,
    method: ReachMethod,
}

impl ReachOptions {
    /// From the maze's own start to any of its own goals.
    pub fn new() -> Self {
        Self::default()
    }

    super::ends_methods!();

    /// Chooses the method.
    pub fn method(mut self, method: ReachMethod) -> Self {
        self.method = method;
        self
    }
}

/// The answer of [`reach`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Reach {
    /// Whether some path leads from the start to a goal.
    pub reachable: bool,
    /// Why not, if the cause is a missing goal or an end on a wall.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

impl BatchAnswer for Reach {}

impl Reach {
    fn searched(reachable: bool) -> Self {
        Self { reachable, note: None }
    }

    /// The answer, if there is no goal, or the start or every goal is closed.
    fn without_search(map: &Map, start: Cell, goals: &[Cell]) -> Option<Self> {
        let note = match goals {
            [] if map.is_open(start) => {
                "the maze has no goal; mark one, or name the cell to go to".into()
            }
            _ => wall_note(map, start, goals)?,
        };
        Some(Self { reachable: false, note: Some(note) })
    }
}

/// Whether a goal can be reached from the start. O(cells), and by default under half a byte per
/// cell. After a few calls the maze labels its regions, and later calls are O(1).
///
/// ```
/// use gridways_maze::{self as maze, Grid, Limits, Maze, ReachOptions, Size};
///
/// let maze = Maze::new(Grid::from_fn(Size::new(3, 3), |cell| cell.col != 1)?);
/// let answer = maze::reach(&maze, &ReachOptions::new().to((2, 2)), &Limits::new())?.answer()?;
/// assert!(!answer.reachable);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("flood fill", "connected", "reachable"))]
pub fn reach(
    maze: &Maze,
    options: &ReachOptions,
    limits: &Limits,
) -> Result<Outcome<Reach>, Error> {
    let adjusted = options.adjustments.on(maze)?;
    let (maze, (start, goals)) =
        (adjusted.maze(), adjusted.ends(options.ends.for_reach(maze.map())?));
    let budget = limits.start();
    let ask = |start| search(maze.context(&budget), start, &goals, options.method, |_| {});
    let Some(several) = options.ends.several_starts(maze.map()) else {
        return conclude(ask(start));
    };
    let likely = starts::candidates(
        maze.context(&budget),
        maze.scratch().get(),
        &adjusted.all(several),
        &goals,
    );
    conclude(likely.and_then(|likely| {
        let mut answers = likely.into_iter().map(ask);
        answers
            .find(|answer| !matches!(answer, Ok(Reach { reachable: false, .. })))
            .unwrap_or(Ok(Reach::searched(false)))
    }))
}

/// Answers one query whose start and goals are on the maze. Backtracking and union-find call
/// `visit` with each cell of the maze when they first reach it.
pub(crate) fn search(
    context @ Context { map, budget, .. }: Context,
    start: Cell,
    goals: &[Cell],
    method: ReachMethod,
    mut visit: impl FnMut(Cell),
) -> Result<Reach, Halt> {
    method.check(map)?;
    if let Some(answer) = Reach::without_search(map, start, goals) {
        return Ok(answer);
    }
    let (grid, moves, start, scale) = (&map.grid, map.moves, map.to_grid(start), map.scale());
    let goals: Cow<[Cell]> = match scale {
        1 => goals.into(),
        _ => goals.iter().map(|&goal| map.to_grid(goal)).collect(),
    };
    let visit = |place: Cell| {
        if place.row.is_multiple_of(scale) && place.col.is_multiple_of(scale) {
            visit(Cell::new(place.row / scale, place.col / scale));
        }
    };
    Ok(Reach::searched(match method {
        ReachMethod::Auto if !map.has_grid_regions() => by_search(context, start, &goals)?,
        ReachMethod::Backtrack if !map.is_flat() => {
            let mut sorted = goals.into_owned();
            sorted.sort_unstable();
            with_graph!(context.terrain()?, |graph| backtrack::reaches_on(
                &graph,
                start,
                Goals::new(&sorted),
                budget,
                visit
            )?)
        }
        ReachMethod::Auto => match known_regions(context) {
            Some(regions) => {
                goals.iter().any(|&goal| regions.region(goal) == regions.region(start))
            }
            None => {
                // A flood takes about a quarter of the time that labelling does.
                context.charge(Topic::Regions, grid.size().cells() as u64 / 128 + 64);
                flood::reaches(grid, moves, start, &goals, budget)?
            }
        },
        ReachMethod::Backtrack => backtrack::reaches(grid, moves, start, &goals, budget, visit)?,
        ReachMethod::UnionFind => {
            let mut sets = Sets::new(map, budget, visit)?;
            goals.iter().any(|&goal| sets.are_joined(start, goal))
        }
    }))
}

/// Answers from the regions if they tell, and otherwise by a search for a path.
fn by_search(context: Context, start: Cell, goals: &[Cell]) -> Result<bool, Halt> {
    context.charge(Topic::Regions, context.map.size().cells() as u64 / 16);
    if goals
        .iter()
        .any(|&goal| context.map.is_open(goal) && context.known_reach(start, goal) == Some(true))
    {
        return Ok(true);
    }
    let (solver, mut scratch) =
        (Solver { context, options: SearchOptions::default() }, context.cache.scratch(context.map));
    Ok(solver.find(scratch.get(), start, goals)?.0 == Status::Found)
}

/// Calls `each` with the answer to every query in order, until it breaks. Only the method of
/// `options` is used. The regions are labelled once, and then each query is O(1), except that
/// backtracking searches anew for each, and so does a query that one-way steps or a walker's state leave open.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use gridways_maze::{self as maze, Grid, Limits, Maze, Query, ReachOptions, Size};
///
/// let maze = Maze::new(Grid::from_fn(Size::new(3, 3), |cell| cell.col != 1)?);
/// let queries = [Query::new((0, 0), (2, 0)), Query::new((0, 0), (0, 2))];
/// let mut answers = Vec::new();
/// maze::reach_many(&maze, &queries, &ReachOptions::new(), &Limits::new(), |outcome| {
///     answers.push(outcome.answer().map(|answer| answer.reachable));
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(answers, [Ok(true), Ok(false)]);
/// # Ok::<(), gridways_maze::Error>(())
/// ```
pub fn reach_many(
    maze: &Maze,
    queries: &[Query],
    options: &ReachOptions,
    limits: &Limits,
    each: impl FnMut(Outcome<Reach>) -> ControlFlow<()>,
) -> Result<(), Error> {
    let adjusted = options.adjustments.on(maze)?;
    let (maze, queries) = (adjusted.maze(), &*adjusted.queries(queries)?);
    let (map, budget) = (maze.map(), limits.start());
    options.method.check(map)?;
    match options.method {
        ReachMethod::Auto if map.has_grid_regions() => {
            let regions = conclude(maze.context(&budget).regions())?;
            let are_joined = |all: &mut &RegionMap, from, to| all.region(from) == all.region(to);
            look_up(maze, queries, regions, are_joined, limits, each);
        }
        ReachMethod::UnionFind => {
            let sets = conclude(Sets::new(maze.map(), &budget, |_| {}))?;
            look_up(maze, queries, sets, Sets::are_joined, limits, each);
        }
        ReachMethod::Auto | ReachMethod::Backtrack => {
            if options.method == ReachMethod::Auto && !map.has_states() && queries.len() > 1 {
                // Without the regions, each query is a search. So it does no harm if a limit stops this.
                let _ = maze.context(&budget).components();
            }
            let answer = |context: Context, _: &mut Scratch, place: usize| {
                let Query { from, to } = queries[place];
                conclude(search(context, from, &[to], options.method, |_| {}))
            };
            batch::run(maze, queries.len(), limits, answer, each)?;
        }
    }
    Ok(())
}

/// Answers each query from `prepared`. If a limit stopped its building, every query is stopped.
fn look_up<P>(
    maze: &Maze,
    queries: &[Query],
    prepared: Outcome<P>,
    are_joined: impl Fn(&mut P, Cell, Cell) -> bool,
    limits: &Limits,
    mut each: impl FnMut(Outcome<Reach>) -> ControlFlow<()>,
) {
    let (mut prepared, untimed) = (prepared.answer(), limits.untimed());
    let _ = queries.iter().enumerate().try_for_each(|(index, &Query { from, to })| {
        if index % CHECK_EVERY == 0
            && let Err(stop) =
                untimed.start().report("answering", index as u64, Some(queries.len() as u64))
        {
            prepared = Err(stop);
        }
        each(match (Reach::without_search(maze.map(), from, &[to]), &mut prepared) {
            (Some(answer), _) => Outcome::Answered(answer),
            (None, Ok(prepared)) => Outcome::Answered(Reach::searched(are_joined(
                prepared,
                maze.to_grid(from),
                maze.to_grid(to),
            ))),
            (None, Err(stop)) => Outcome::Stopped(*stop),
        })
    });
}

#[inline]
fn known_regions(context: Context<'_>) -> Option<&RegionMap> {
    context.prepare_if_due(Topic::Regions, u64::MAX);
    context.cache.regions()
}
