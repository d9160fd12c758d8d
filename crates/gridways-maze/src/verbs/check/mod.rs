//! Checks whether a submitted path is legal, and whether it is a shortest one.

mod attempt;
mod legality;
mod polyline;
mod verdict;

use std::ops::ControlFlow;

use gridways_core::internal::{ErrorExt, Halt, LimitsExt, conclude};
use gridways_core::{Cell, Error, Limits, Outcome, Status};

pub use self::attempt::Attempt;
use self::legality::Legality;
pub use self::verdict::Verdict;
use super::batch;
use crate::cache::{Context, Scratch};
use crate::model::{Ends, Query, QueryExt, route};
use crate::search::any_angle::Anchor;
use crate::strategy::{SearchOptions, Solver};
use crate::verbs::maze::Maze;
use crate::verbs::question::Adjustments;

/// The question that an [`Attempt`] answers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct CheckOptions {
    ends: Ends,
    adjustments: Adjustments,
    search_options: SearchOptions,
}

impl CheckOptions {
    /// From the maze's start to any of its goals.
    pub fn new() -> Self {
        Self::default()
    }

    super::ends_methods!();

    /// Checks by the rules of [`SolveOptions::any_angle`](crate::SolveOptions::any_angle). A path
    /// of cells is then read as the polyline through them.
    pub fn any_angle(mut self, any_angle: bool) -> Self {
        self.search_options.any_angle = any_angle;
        self
    }

    /// Where in their cells the ends of that polyline lie.
    pub fn anchor(mut self, anchor: Anchor) -> Self {
        self.search_options.anchor = Some(anchor);
        self
    }
}

/// Whether `attempt` is legal, and whether it is optimal. O(steps), and one search if it is legal.
///
/// ```
/// use gridways_maze::{self as maze, Attempt, Cell, CheckOptions, Grid, Limits, Maze, Size};
///
/// let maze = Maze::new(Grid::open(Size::new(2, 2))?);
/// let detour = Attempt::new([(0, 0), (1, 0), (1, 1), (0, 1)].map(Cell::from).into());
/// let question = CheckOptions::new().to((0, 1));
/// let verdict = maze::check(&maze, &detour, &question, &Limits::new())?.answer()?;
/// assert!(verdict.valid && !verdict.optimal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check(
    maze: &Maze,
    attempt: &Attempt,
    options: &CheckOptions,
    limits: &Limits,
) -> Result<Outcome<Verdict>, Error> {
    let (rules, budget) = (options.search_options.check(maze.map())?, &limits.start());
    let adjusted = options.adjustments.on(maze)?;
    let (maze, (start, goals)) =
        (adjusted.maze(), adjusted.ends(options.ends.with_goal(maze.map())?));
    let solver = Solver { context: maze.context(budget), options: rules };
    conclude(judge(&solver, maze.scratch().get(), attempt, start, &goals))
}

/// Checks each attempt on all threads, and gives the verdicts to `each` in order until it breaks.
/// With `queries`, attempt `i` answers query `i`. Without, all use the start and goals of
/// `options`. See [`solve_many`](crate::solve_many).
pub fn check_many(
    maze: &Maze,
    attempts: &[Attempt],
    queries: Option<&[Query]>,
    options: &CheckOptions,
    limits: &Limits,
    each: impl FnMut(Outcome<Verdict>) -> ControlFlow<()>,
) -> Result<(), Error> {
    let rules = options.search_options.check(maze.map())?;
    let adjusted = options.adjustments.on(maze)?;
    let maze = adjusted.maze();
    if let Some(queries) = queries {
        Query::check_all(queries, maze.size())?;
        if queries.len() != attempts.len() {
            return Err(Error::invalid(format!(
                "the queries number {} and the solutions {}; give one solution for each query, in order",
                queries.len(),
                attempts.len()
            )));
        }
    }
    let answer = |context: Context, scratch: &mut Scratch, place: usize| {
        let (start, goals) = adjusted.ends(match queries {
            Some(queries) => (queries[place].from, std::slice::from_ref(&queries[place].to)),
            None => options.ends.with_goal(maze.map())?,
        });
        conclude(judge(
            &Solver { context, options: rules },
            scratch,
            &attempts[place],
            start,
            &goals,
        ))
    };
    batch::run(maze, attempts.len(), limits, answer, each)
}

fn judge(
    solver: &Solver,
    scratch: &mut Scratch,
    attempt: &Attempt,
    start: Cell,
    goals: &[Cell],
) -> Result<Verdict, Halt> {
    let Solver { context: Context { map, budget, .. }, options } = *solver;
    let legality = Legality { map, allows_waypoints: attempt.waypoints };
    let fault = match (&attempt.unreadable, &attempt.runs) {
        (Some(reason), _) => return Ok(Verdict::wrong(None, reason.clone())),
        (_, Some(runs)) => legality.first_bad_move(start, runs, budget)?,
        _ if options.any_angle => None,
        _ if attempt.points.is_empty() => legality.first_fault(start, &attempt.path),
        _ => {
            let advice = "this solution is a polyline; check it with <<any-angle>>";
            return Err(Error::conflict(advice).into());
        }
    };
    if let Some((step, reason)) = fault {
        return Ok(Verdict::wrong(Some(step), reason));
    }
    let walked = |_| Attempt::new(attempt.cells_from(start)).unreachable(attempt.unreachable);
    let walked = attempt.runs.as_ref().map(walked);
    let attempt = walked.as_ref().unwrap_or(attempt);
    match options.any_angle {
        true => polyline::judge(solver, scratch, attempt, start, goals),
        false => judge_legal(solver.context, scratch, attempt, start, goals),
    }
}

/// The verdict on a path whose every step is legal.
fn judge_legal(
    context @ Context { map, .. }: Context,
    scratch: &mut Scratch,
    Attempt { path, unreachable, .. }: &Attempt,
    start: Cell,
    goals: &[Cell],
) -> Result<Verdict, Halt> {
    let shortfall = match path.last() {
        _ if *unreachable => None,
        None => Some("there is no path to check".into()),
        Some(end) if goals.contains(end) => None,
        Some(end) if goals.len() == 1 => {
            Some(format!("the path ends at {end}, and the goal is {}", goals[0]))
        }
        Some(end) => Some(format!("the path ends at {end}, which is not a goal")),
    };
    if let Some(reason) = shortfall {
        return Ok(Verdict::wrong(None, reason));
    }
    let options = SearchOptions { nearest: !path.is_empty(), ..SearchOptions::default() };
    let (status, best) = Solver { context, options }.find(scratch, start, goals)?;
    let least = route::measure(map, best);
    let optimal_cost = least.cost;
    if *unreachable && status == Status::Found {
        return Ok(Verdict::wrongly_unreachable(optimal_cost));
    }
    let (Some(&end), Some(&best_end)) = (path.last(), best.last()) else {
        return Ok(Verdict::RIGHT);
    };
    let own = route::measure(map, path);
    if own.cost.is_infinite() {
        return Err(Error::invalid(
            "this path repeats cells so often that its cost overflows; use inf for a wall, or \
                 divide every cost by the same number",
        )
        .into());
    }
    let left = |from| goals.iter().map(|&goal| route::squared_distance(from, goal)).min();
    let optimal = !own.exceeds(least, map) && left(end) == left(best_end);
    let (cost, optimal_cost) = (Some(own.cost), Some(optimal_cost));
    Ok(Verdict { optimal, cost, optimal_cost, ..Verdict::RIGHT })
}
