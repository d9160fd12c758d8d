//! How many shortest paths there are, and some of them drawn at random.

use std::ops::ControlFlow;

use gridways_core::internal::{BatchAnswer, ErrorExt, Halt, LimitsExt, Random, conclude};
use gridways_core::{Cell, Error, Limits, Status, Stop, UBig};

use super::maze::Maze;
use super::question::Adjustments;
use super::solution::{rounding_note, wall_note};
use super::{batch, starts};
use crate::cache::{Context, Scratch};
use crate::model::{Ends, Query, route};
use crate::search::path_count;
use crate::search::path_dag::PathDag;
use crate::strategy::{SearchOptions, Solver};

/// The question for [`count`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct CountOptions {
    ends: Ends,
    adjustments: Adjustments,
    modulus: Option<u64>,
    sample: Option<u64>,
    seed: Option<u64>,
}

impl CountOptions {
    /// The exact count, from the maze's start to the nearest of its goals.
    pub fn new() -> Self {
        Self::default()
    }

    super::ends_methods!();

    /// Gives the count's remainder on division by `modulus`, which is from 1 to 2^63.
    pub fn modulus(mut self, modulus: u64) -> Self {
        self.modulus = Some(modulus);
        self
    }

    /// Also draws this many shortest paths, uniformly and independently.
    pub fn sample(mut self, paths: u64) -> Self {
        self.sample = Some(paths);
        self
    }

    /// Chooses the samples: the same seed draws the same ones. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    fn check(&self) -> Result<(), Error> {
        match self.modulus {
            Some(modulus) if modulus == 0 || modulus > 1 << 63 => Err(Error::invalid(format!(
                "{modulus} cannot be the modulus; give <<mod>> a number from 1 to 2^63"
            ))),
            _ if self.seed.is_some() && self.sample.is_none() => Err(Error::conflict(
                "<<seed>> chooses random paths, and none are asked for; add <<sample>>, or leave it out",
            )),
            _ => Ok(()),
        }
    }
}

/// The answer of [`count`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Count {
    /// Whether a goal can be reached.
    pub status: Status,
    /// The cost of each shortest path.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub cost: Option<f64>,
    /// The number of shortest paths, or its remainder. Absent only if the count was stopped.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "serde", serde(serialize_with = "gridways_core::internal::as_decimal"))]
    pub count: Option<UBig>,
    /// The paths drawn, as cells.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub samples: Option<Vec<Vec<Cell>>>,
    /// A remark for the user, such as that the start is on a wall.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

/// The exact number of shortest paths to the nearest goal. If several goals tie, paths to all of
/// them count, and so do paths from all the marked starts that tie.
///
/// It takes one search, then one sum for each cell that lies on a shortest path. Sampling keeps all
/// of those sums in memory. Without it, each is freed after its last use.
///
/// ```
/// use gridways_maze::{self as maze, CountOptions, Grid, Limits, Maze, Size, UBig};
///
/// let maze = Maze::new(Grid::open(Size::new(21, 21))?);
/// let answer = maze::count(&maze, &CountOptions::new().to((20, 20)), &Limits::new())?;
/// assert_eq!(answer.count, Some(UBig::from(137_846_528_820u64)));
/// # Ok::<(), gridways_maze::Error>(())
/// ```
pub fn count(maze: &Maze, options: &CountOptions, limits: &Limits) -> Result<Count, Error> {
    options.check()?;
    let adjusted = options.adjustments.on(maze)?;
    let (maze, (start, goals)) =
        (adjusted.maze(), adjusted.ends(options.ends.with_goal(maze.map())?));
    let (start, budget) = ([start], limits.start());
    let starts = options
        .ends
        .several_starts(maze.map())
        .map_or(start[..].into(), |starts| adjusted.all(starts));
    answer(maze.context(&budget), maze.scratch().get(), options, &starts, &goals, 0)
}

/// Counts for each query on all threads, and gives the answers to `each` in order until it breaks.
/// The queries replace the start and goals of `options`. See [`solve_many`](crate::solve_many).
pub fn count_many(
    maze: &Maze,
    queries: &[Query],
    options: &CountOptions,
    limits: &Limits,
    each: impl FnMut(Count) -> ControlFlow<()>,
) -> Result<(), Error> {
    options.check()?;
    let adjusted = options.adjustments.on(maze)?;
    let (maze, queries) = (adjusted.maze(), &*adjusted.queries(queries)?);
    let answer = |context: Context, scratch: &mut Scratch, place: usize| {
        let Query { from, to } = queries[place];
        answer(context, scratch, options, &[from], &[to], place)
    };
    batch::run(maze, queries.len(), limits, answer, each)
}

impl BatchAnswer for Count {
    fn bytes(&self) -> u64 {
        self.samples.iter().flatten().map(batch::bytes_of).sum()
    }

    fn lacked_memory(&self) -> bool {
        self.status == Status::Stopped(Stop::Memory)
    }
}

/// `place` is the query's index in its batch. Together with the seed, it determines the samples.
fn answer(
    context: Context,
    scratch: &mut Scratch,
    options: &CountOptions,
    starts: &[Cell],
    goals: &[Cell],
    place: usize,
) -> Result<Count, Error> {
    let bare = |status| Count { status, cost: None, count: None, samples: None, note: None };
    let (map, solver) = (context.map, Solver { context, options: SearchOptions::default() });
    let mut count = || {
        let mut starts = starts::candidates(context, scratch, starts, goals)?;
        starts.sort_unstable();
        starts.dedup();
        solver
            .find_all(scratch, &starts, goals)?
            .map(|paths| count_paths(context, paths, options, place))
            .transpose()
    };
    let unreachable = || Count {
        count: Some(UBig::ZERO),
        note: wall_note(map, starts[0], goals),
        ..bare(Status::Unreachable)
    };
    let counted = conclude(count().map(|found| found.unwrap_or_else(unreachable)))?;
    Ok(counted.answer().unwrap_or_else(|stop| bare(Status::Stopped(stop))))
}

fn count_paths(
    Context { map, budget, .. }: Context,
    paths: &PathDag,
    &CountOptions { modulus, sample, seed, .. }: &CountOptions,
    place: usize,
) -> Result<Count, Halt> {
    if paths.has_cycle() {
        return Err(Error::invalid(
            "there are infinitely many shortest paths, since one can go back and forth between \
             cells that cost 0, or by links that do; give those a small cost above 0, such as 0.000001",
        )
        .into());
    }
    let measured = |mut route| {
        route::keep_turns(map, &mut route);
        (route::measure(map, &route), route)
    };
    let route::Measure { cost, steps, .. } = measured(path_count::any_route(paths)).0;
    let (count, samples) = match (modulus, sample) {
        (Some(modulus), None) => (path_count::remainder(paths, modulus, budget)?.into(), None),
        (_, None) => (path_count::counts(paths, false, budget)?[paths.goals()].iter().sum(), None),
        (_, Some(wanted)) => {
            budget.require(wanted.saturating_mul(8 * steps + 48), "holding so many samples")?;
            let counts = path_count::counts(paths, true, budget)?;
            let total: UBig = counts[paths.goals()].iter().sum();
            let mut random = Random::for_item(seed.unwrap_or(0), place as u64);
            let samples = (0..wanted).map(|drawn| {
                budget.report("sampling", drawn, Some(wanted))?;
                let route = path_count::route_numbered(paths, &counts, random.below_big(&total));
                let ((measure, waypoints), mut cells) = (measured(route), Vec::new());
                route::list_cells(map, &waypoints, measure.steps, &mut cells);
                Ok(cells)
            });
            let samples = samples.collect::<Result<_, Stop>>()?;
            (modulus.map_or(total.clone(), |modulus| (total % modulus).into()), Some(samples))
        }
    };
    let (cost, note) = (Some(cost), rounding_note(map));
    Ok(Count { status: Status::Found, cost, count: Some(count), samples, note })
}
