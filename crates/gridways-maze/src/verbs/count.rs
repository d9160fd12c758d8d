//! How many shortest paths there are, and some of them drawn at random.

use std::ops::ControlFlow;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use gridways_core::internal::{Budget, ErrorExt, Halt, LimitsExt, Random};

use super::batch;
use super::searcher::{rounding_note, wall_note};
use super::solve::SearchOptions;
use crate::internal::QueryExt;
use crate::model::query::Ends;
use crate::model::route;
use crate::search::PathDag;
use crate::{Cell, Error, Limits, Maze, Query, Searcher, Status, Stop};

/// Cells counted between two looks at the budget.
const CHECK_INTERVAL: usize = 1 << 12;

/// The question for [`count`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct CountOptions {
    ends: Ends,
    modulus: Option<u64>,
    sample: Option<u64>,
    seed: Option<u64>,
}

impl CountOptions {
    /// The exact count, from the maze's start to the nearest of its goals.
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

    /// Gives the count's remainder on division by `modulus`, which is from 1 to 2^63.
    pub fn modulus(mut self, modulus: u64) -> Self {
        self.modulus = Some(modulus);
        self
    }

    /// Also draws this many shortest paths, each uniformly and whatever the others are.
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

/// The exact number of shortest paths to the nearest goals, all of them if several are as near.
///
/// One search, then a sum for each cell that lies on such a path. Sampling keeps every one of
/// those sums in memory; a count alone keeps only a wavefront of them.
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
    let (start, goals) = options.ends.with_goal(maze)?;
    let searcher = &mut Searcher::with_options(maze, SearchOptions::default());
    Counting { maze, options, budget: &limits.start() }.answer(searcher, start, goals, 0)
}

/// Counts for each query on all threads, and gives the answers to `each` in order until it breaks.
/// The queries take the place of the ends in `options`. See [`solve_many`](crate::solve_many).
pub fn count_many(
    maze: &Maze,
    queries: &[Query],
    options: &CountOptions,
    limits: &Limits,
    each: impl FnMut(Count) -> ControlFlow<()>,
) -> Result<(), Error> {
    options.check()?;
    Query::check_all(queries, maze.size())?;
    let answer = |searcher: &mut Searcher, place: usize, limits: &Limits| {
        let Query { from, to } = queries[place];
        Counting { maze, options, budget: &limits.start() }.answer(searcher, from, &[to], place)
    };
    batch::run(maze, SearchOptions::default(), queries.len(), limits, answer, each)
}

#[derive(Clone, Copy)]
struct Counting<'a> {
    maze: &'a Maze,
    options: &'a CountOptions,
    budget: &'a Budget<'a>,
}

impl Counting<'_> {
    /// `place` is the question's place in its batch.
    fn answer(
        self,
        searcher: &mut Searcher,
        start: Cell,
        goals: &[Cell],
        place: usize,
    ) -> Result<Count, Error> {
        let bare = |status| Count { status, cost: None, count: None, samples: None, note: None };
        let paths = searcher.scratch().find_all(self.maze, start, goals, self.budget);
        let counted = paths.and_then(|paths| match paths {
            Some(paths) => self.count(paths, place),
            None => {
                let note = wall_note(self.maze, start, goals);
                Ok(Count { count: Some(UBig::ZERO), note, ..bare(Status::Unreachable) })
            }
        });
        counted.or_else(|halt| match halt {
            Halt::Stopped(stop) => Ok(bare(Status::Stopped(stop))),
            Halt::Refused(error) => Err(error),
        })
    }

    fn count(self, paths: &PathDag, place: usize) -> Result<Count, Halt> {
        if paths.has_cycle() {
            return Err(Error::invalid(
                "there are infinitely many shortest paths, since one can go to and fro between \
                 cells that cost 0; give those cells a small cost above 0, such as 0.000001",
            )
            .into());
        }
        let waypoints = self.walk_back(paths, 0, |number| paths.steps_into(number).next());
        let route::Measure { cost, steps, .. } = route::measure(self.maze, &waypoints);
        let CountOptions { modulus, sample, seed, .. } = *self.options;
        let (count, samples) = match (modulus, sample) {
            (Some(modulus), None) => (self.remainder(paths, modulus)?.into(), None),
            (_, None) => (self.ways(paths, false)?[paths.goals()].iter().sum(), None),
            (_, Some(wanted)) => {
                let bytes = wanted.saturating_mul(8 * steps + 48);
                self.budget.require(bytes, "holding so many samples")?;
                let (ways, mut random) =
                    (self.ways(paths, true)?, Random::for_item(seed.unwrap_or(0), place as u64));
                let total: UBig = ways[paths.goals()].iter().sum();
                let samples = (0..wanted).map(|drawn| {
                    self.budget.report("sampling", drawn, Some(wanted))?;
                    Ok(self.path_numbered(paths, &ways, random.below_big(&total)))
                });
                let samples = samples.collect::<Result<_, Stop>>()?;
                (modulus.map_or(total.clone(), |modulus| (total % modulus).into()), Some(samples))
            }
        };
        let (cost, note) = (Some(cost), rounding_note(self.maze));
        Ok(Count { status: Status::Found, cost, count: Some(count), samples, note })
    }

    fn remainder(self, paths: &PathDag, modulus: u64) -> Result<u64, Stop> {
        self.budget.fits(paths.bytes() + 8 * paths.len() as u64)?;
        let add = |sum: u64, more: u64| (sum + more).min((sum + more).wrapping_sub(modulus));
        let mut ways = vec![1 % modulus; paths.len()];
        for (done, number) in paths.after_start().enumerate() {
            if done % (16 * CHECK_INTERVAL) == 0 {
                self.report(paths, done)?;
            }
            ways[number] = paths.steps_into(number).map(|(_, before)| ways[before]).fold(0, add);
        }
        Ok(ways[paths.goals()].iter().copied().fold(0, add))
    }

    /// The ways from the start to each cell. Unless `keep_all`, only the goals' are left.
    fn ways(self, paths: &PathDag, keep_all: bool) -> Result<Vec<UBig>, Stop> {
        let mut bytes = paths.bytes() + (paths.len() * (size_of::<UBig>() + 1)) as u64;
        self.budget.fits(bytes)?;
        let mut uses_left = vec![u8::from(keep_all); paths.len()];
        for (_, before) in (0..paths.len()).flat_map(|number| paths.steps_into(number)) {
            uses_left[before] += 1;
        }
        let held = |ways: &UBig| ways.bit_len() as u64 / 7;
        let mut ways = vec![UBig::ONE; paths.len()];
        for (done, number) in paths.after_start().enumerate() {
            if done % CHECK_INTERVAL == 0 {
                self.budget.fits(bytes)?;
                self.report(paths, done)?;
            }
            let mut sum = UBig::ZERO;
            for (_, before) in paths.steps_into(number) {
                uses_left[before] -= 1;
                if uses_left[before] == 0 {
                    bytes -= held(&ways[before]);
                    sum += std::mem::take(&mut ways[before]);
                } else {
                    sum += &ways[before];
                }
            }
            bytes += held(&sum);
            ways[number] = sum;
        }
        Ok(ways)
    }

    fn report(self, paths: &PathDag, done: usize) -> Result<(), Stop> {
        self.budget.report("counting", done as u64, Some(paths.len() as u64))
    }

    /// The cells of one path. Each `rank` below their count gives another.
    fn path_numbered(self, paths: &PathDag, ways: &[UBig], mut rank: UBig) -> Vec<Cell> {
        let mut holds_rank = |number: usize| {
            let holds = rank < ways[number];
            if !holds {
                rank -= &ways[number];
            }
            holds
        };
        let goal = paths.goals().find(|&goal| holds_rank(goal)).unwrap_or_default();
        let choose = |number| paths.steps_into(number).find(|&(_, before)| holds_rank(before));
        let waypoints = self.walk_back(paths, goal, choose);
        let mut cells = Vec::new();
        route::list_cells(&waypoints, route::measure(self.maze, &waypoints).steps, &mut cells);
        cells
    }

    /// The waypoints of the path to `goal` that takes the step that `choose` gives into each cell.
    fn walk_back(
        self,
        paths: &PathDag,
        goal: usize,
        mut choose: impl FnMut(usize) -> Option<(usize, usize)>,
    ) -> Vec<Cell> {
        let numbers = std::iter::successors(Some(goal), |&number| Some(choose(number)?.1));
        let mut route: Vec<Cell> = numbers.map(|number| paths.cell(number)).collect();
        route.reverse();
        route::keep_turns(self.maze, &mut route);
        route
    }
}
