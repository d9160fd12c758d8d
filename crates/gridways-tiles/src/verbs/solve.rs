//! Chooses a solver, and turns its result into a [`Solution`].

use std::ops::ControlFlow;
use std::time::Duration;

use gridways_core::internal::{BatchAnswer, Budget, Halt, LimitsExt};

use super::common::{BoardBatch, Precheck};
use super::optimiser::Optimiser;
use crate::fast::{self, Effort};
use crate::model::partial::by_class;
use crate::optimal::lower_bound;
use crate::search::Search;
use crate::textbook::{astar, idastar};
use crate::{
    Board, Error, Limits, Moves, Size, SolveMethod, SolveOptions, Status, Stop, pattern_db,
};

/// On boards of up to this many cells, `auto` searches until it has the optimum.
const MAX_CELLS_ALWAYS_OPTIMAL: usize = 16;
/// How many nodes `auto` spends looking for the optimum of a larger board. They take a few tens of
/// milliseconds.
const AUTO_MAX_NODES: u64 = 1 << 20;
/// Under a time limit, an exact search runs this long before a fast solution is computed as a
/// fallback.
const FIRST_TRY: Duration = Duration::from_millis(100);

/// A solution, or what is known where there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Solution {
    /// How the search ended. A stopped search may still have `moves`: the best solution that it
    /// found.
    pub status: Status,
    /// The number of moves, in the options' [`Metric`](crate::Metric).
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub length: Option<u64>,
    /// The moves, in the options' [`Letters`](crate::Letters).
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub moves: Option<Moves>,
    /// Whether the solution is proved to be a shortest one.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub optimal: Option<bool>,
    /// No solution is shorter than this.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub lower_bound: Option<u64>,
    /// The number of positions that were expanded.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub expanded: Option<u64>,
    /// Why the goal is out of reach, if it is.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

impl BatchAnswer for Solution {
    fn bytes(&self) -> u64 {
        self.length.unwrap_or(0) / 4
    }

    fn lacked_memory(&self) -> bool {
        self.status == Status::Stopped(Stop::Memory)
    }
}

/// Solves `board`. An unsolvable board is detected in O(cells).
///
/// A shortest solution takes time that is exponential in its length: milliseconds on 4x4, once
/// the tables are built. A fast one takes about a second up to 100x100, and O(side³) beyond.
///
/// ```
/// use gridways_tiles::{Limits, SolveOptions, solve};
///
/// let solution = solve(&"8 6 7/2 5 4/3 0 1".parse()?, &SolveOptions::new(), &Limits::new())?;
/// assert_eq!((solution.length, solution.optimal), (Some(31), Some(true)));
/// # Ok::<(), gridways_tiles::Error>(())
/// ```
#[doc(alias("15-puzzle", "8-puzzle", "N-puzzle", "idastar"))]
pub fn solve(board: &Board, options: &SolveOptions, limits: &Limits) -> Result<Solution, Error> {
    solve_with(board, &Optimiser::new(options), limits)
}

fn solve_with(board: &Board, optimiser: &Optimiser, limits: &Limits) -> Result<Solution, Error> {
    let options = optimiser.options;
    let found = match Precheck::new(board, options)? {
        Precheck::Unreachable(reason) => {
            return Ok(Solution {
                status: Status::Unreachable,
                length: None,
                moves: None,
                optimal: None,
                lower_bound: None,
                expanded: None,
                note: Some(reason),
            });
        }
        Precheck::Trivial(moves) => Search {
            lower_bound: moves.length() as u32,
            moves: Some(moves),
            expanded: 0,
            stop: None,
        },
        Precheck::NeedsSearch(goal) => {
            Task { board, goal: &goal, options, optimiser, budget: limits.start() }.run()?
        }
    };
    let length = found.moves.as_ref().map(|moves| moves.length() as u64);
    let optimal = length.map(|length| length == u64::from(found.lower_bound));
    Ok(Solution {
        status: found.stop.filter(|_| optimal != Some(true)).map_or(Status::Found, Status::Stopped),
        length,
        moves: found.moves.map(|moves| moves.convert(options.letters.unwrap_or_default())),
        optimal,
        lower_bound: Some(found.lower_bound.into()),
        expanded: Some(found.expanded),
        note: None,
    })
}

/// Runs [`solve`] for each board, on all threads. Passes the solutions to `each` in order, until it
/// returns `Break`. The time limit applies to each board separately.
///
/// ```
/// use std::ops::ControlFlow;
/// use gridways_tiles::{Limits, SolveOptions, solve_many};
///
/// let boards = ["1 2/0 3".parse()?, "2 1/3 0".parse()?];
/// let mut lengths = Vec::new();
/// solve_many(&boards, &SolveOptions::new(), &Limits::new(), |solution| {
///     lengths.push(solution.length);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(lengths, [Some(1), None]);
/// # Ok::<(), gridways_tiles::Error>(())
/// ```
pub fn solve_many(
    boards: &[Board],
    options: &SolveOptions,
    limits: &Limits,
    each: impl FnMut(Solution) -> ControlFlow<()>,
) -> Result<(), Error> {
    let needs_tables = |size| uses_tables(size, options);
    BoardBatch { boards, options, limits }.answer(needs_tables, solve_with, each)
}

fn uses_tables(size: Size, options: &SolveOptions) -> bool {
    match options.method {
        SolveMethod::Auto => size.cells() <= pattern_db::MAX_CELLS,
        method => method == SolveMethod::Optimal,
    }
}

struct Task<'a> {
    board: &'a Board,
    goal: &'a Board,
    options: &'a SolveOptions,
    optimiser: &'a Optimiser<'a>,
    budget: Budget<'a>,
}

impl Task<'_> {
    fn run(&self) -> Result<Search, Error> {
        let Self { board, goal, budget, .. } = self;
        let heuristic = self.options.heuristic.unwrap_or_default();
        let effort = if self.options.is_brief { Effort::Default } else { Effort::Full };
        match self.options.method {
            // The blank can only go one way or the other, so the exact search is short.
            SolveMethod::Auto | SolveMethod::Fast if board.is_line() => self.optimum(None, budget),
            SolveMethod::Fast => self.shorten(self.lower_bound_only(None), effort, budget),
            SolveMethod::Auto if board.size().cells() > MAX_CELLS_ALWAYS_OPTIMAL => {
                let tried = self.optimum(Some(AUTO_MAX_NODES), budget)?;
                if matches!(tried.stop, None | Some(Stop::Cancelled)) {
                    return Ok(tried);
                }
                self.shorten(Search { stop: None, ..tried }, effort, budget)
            }
            SolveMethod::Auto | SolveMethod::Optimal => {
                self.with_fallback(|budget| self.optimum(None, budget))
            }
            method @ (SolveMethod::Astar | SolveMethod::Idastar) => {
                let search =
                    if method == SolveMethod::Astar { astar::solve } else { idastar::solve };
                let [board, goal] = by_class(board, goal);
                self.with_fallback(|budget| Ok(search(&board, &goal, heuristic, budget)))
            }
        }
    }

    fn optimum(&self, max_nodes: Option<u64>, budget: &Budget) -> Result<Search, Error> {
        match self.optimiser.solve([self.board, self.goal], max_nodes, budget) {
            Ok(search) => Ok(search),
            Err(Halt::Stopped(stop)) => Ok(self.lower_bound_only(Some(stop))),
            Err(Halt::Refused(_)) if max_nodes.is_some() => Ok(self.lower_bound_only(None)),
            Err(Halt::Refused(error)) => Err(error),
        }
    }

    /// A result with no solution, and with the lower bound that needs no search.
    fn lower_bound_only(&self, stop: Option<Stop>) -> Search {
        let lower_bound = lower_bound(self.board, self.goal, self.options.metric);
        Search { moves: None, lower_bound, expanded: 0, stop }
    }

    /// Runs an exact search. If a limit stops it, the answer still has a solution from the fast
    /// solver. Unless time is short, that solution is as good as the one that `auto` finds.
    fn with_fallback(
        &self,
        search: impl Fn(&Budget) -> Result<Search, Error>,
    ) -> Result<Search, Error> {
        let (budget, is_small) =
            (&self.budget, self.board.size().cells() <= MAX_CELLS_ALWAYS_OPTIMAL);
        if let Some(time) = budget.time_left().filter(|_| !is_small) {
            let briefly = budget.limits().clone().time_limit(FIRST_TRY.min(time / 8));
            let tried = search(&briefly.start())?;
            if matches!(tried.stop, None | Some(Stop::Cancelled)) {
                return Ok(tried);
            }
            let fallback = self.shorten(tried, Effort::Default, budget)?;
            let exact = search(budget)?;
            let moves = exact.moves.into_iter().chain(fallback.moves).min_by_key(Moves::length);
            let lower_bound = exact.lower_bound.max(fallback.lower_bound);
            return Ok(Search { moves, lower_bound, ..exact });
        }
        let exact = search(budget)?;
        // A search that used up its effort is asked again by its batch, with larger tables.
        if matches!(exact.stop, None | Some(Stop::Cancelled | Stop::Effort)) {
            return Ok(exact);
        }
        let effort = if exact.stop == Some(Stop::Time) { Effort::Quick } else { Effort::Default };
        self.shorten(exact.clone(), effort, &budget.limits().untimed().start()).or(Ok(exact))
    }

    /// Runs the fast solver, and keeps the shorter of its solution and the one in `known`.
    fn shorten(&self, known: Search, effort: Effort, budget: &Budget) -> Result<Search, Error> {
        if self.board.is_line() {
            return Ok(known);
        }
        match fast::solve(
            [self.board, self.goal],
            self.options.metric,
            known.lower_bound,
            effort,
            budget,
        ) {
            Ok(short) => Ok(Search {
                moves: known.moves.into_iter().chain([short.moves]).min_by_key(Moves::length),
                expanded: known.expanded + short.expanded,
                ..known
            }),
            Err(Halt::Stopped(stop)) => Ok(Search { stop: Some(stop), ..known }),
            Err(Halt::Refused(error)) => Err(error),
        }
    }
}
