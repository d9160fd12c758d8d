//! Whether somebody else's path is legal, and whether it is a shortest one.

mod attempt;
mod moves;
mod polyline;

use std::ops::ControlFlow;

use gridways_core::internal::{Budget, ErrorExt, Halt, LimitsExt, conclude};

pub use self::attempt::Attempt;
use super::batch;
use super::solve::SearchOptions;
use crate::internal::{MazeExt, QueryExt};
use crate::model::query::Ends;
use crate::model::{direction, route};
use crate::search::nearest::gap;
use crate::{Anchor, Cell, Error, Limits, Maze, Outcome, Query, Searcher, Status};

/// The question that an [`Attempt`] answers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct CheckOptions {
    ends: Ends,
    search_options: SearchOptions,
}

impl CheckOptions {
    /// From the maze's start to any of its goals.
    pub fn new() -> Self {
        Self::default()
    }

    /// The path has to start here, in place of the maze's start.
    pub fn from(mut self, start: impl Into<Cell>) -> Self {
        self.ends.from = Some(start.into());
        self
    }

    /// Adds a goal. Those given take the place of the maze's own.
    pub fn to(mut self, goal: impl Into<Cell>) -> Self {
        self.ends.add_goal(goal.into());
        self
    }

    /// Holds it to the rules of [`SolveOptions::any_angle`](crate::SolveOptions::any_angle). A path
    /// of cells is then the polyline through them.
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

/// The answer of [`check`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the path leads legally from the start to a goal, or rightly says that none does.
    pub valid: bool,
    /// Whether it is valid and no path is cheaper.
    pub optimal: bool,
    /// The cost of a valid path.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub cost: Option<f64>,
    /// Beside that, the cost of a shortest one.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub optimal_cost: Option<f64>,
    /// The place in the path of the first cell that it cannot step to: 0 is the start.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub bad_step: Option<u64>,
    /// Why it is not valid.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub reason: Option<String>,
    /// A remark for the user.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

impl Verdict {
    const RIGHT: Self = Self {
        valid: true,
        optimal: true,
        cost: None,
        optimal_cost: None,
        bad_step: None,
        reason: None,
        note: None,
    };

    fn wrongly_unreachable(cost: f64) -> Self {
        Self::wrong(None, format!("it says unreachable, but a path of cost {cost} exists"))
    }

    fn wrong(bad_step: Option<usize>, reason: String) -> Self {
        let (bad_step, reason) = (bad_step.map(|step| step as u64), Some(reason));
        Self { valid: false, optimal: false, bad_step, reason, ..Self::RIGHT }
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
    let rules = options.search_options.check(maze)?;
    let searcher = &mut Searcher::with_options(maze, rules);
    conclude(
        Judge { maze, attempt, rules, budget: &limits.start() }.with_options(searcher, options),
    )
}

/// Checks each attempt on all threads, and gives the verdicts to `each` in order until it breaks.
/// With `queries`, each attempt answers the query in its place; without, they all answer
/// `options`. See [`solve_many`](crate::solve_many).
pub fn check_many(
    maze: &Maze,
    attempts: &[Attempt],
    queries: Option<&[Query]>,
    options: &CheckOptions,
    limits: &Limits,
    each: impl FnMut(Outcome<Verdict>) -> ControlFlow<()>,
) -> Result<(), Error> {
    let rules = options.search_options.check(maze)?;
    if let Some(queries) = queries {
        Query::check_all(queries, maze.size())?;
        if queries.len() != attempts.len() {
            return Err(Error::invalid(format!(
                "the queries number {} and the solutions {}; give one solution a query, in order",
                queries.len(),
                attempts.len()
            )));
        }
    }
    let answer = |searcher: &mut Searcher, place: usize, limits: &Limits| {
        let judge = Judge { maze, attempt: &attempts[place], rules, budget: &limits.start() };
        conclude(match queries {
            Some(queries) => judge.between(searcher, queries[place].from, &[queries[place].to]),
            None => judge.with_options(searcher, options),
        })
    };
    batch::run(maze, rules, attempts.len(), limits, answer, each)
}

#[derive(Clone, Copy)]
struct Judge<'a> {
    maze: &'a Maze,
    attempt: &'a Attempt,
    rules: SearchOptions,
    budget: &'a Budget<'a>,
}

impl Judge<'_> {
    fn with_options(
        self,
        searcher: &mut Searcher,
        options: &CheckOptions,
    ) -> Result<Verdict, Halt> {
        let (start, goals) = options.ends.with_goal(self.maze)?;
        self.between(searcher, start, goals)
    }

    fn between(
        self,
        searcher: &mut Searcher,
        start: Cell,
        goals: &[Cell],
    ) -> Result<Verdict, Halt> {
        let Self { attempt, rules, .. } = self;
        let Attempt { points, unreachable, .. } = attempt;
        if let Some(reason) = &attempt.unreadable {
            return Ok(Verdict::wrong(None, reason.clone()));
        } else if let Some(runs) = &attempt.runs {
            if let Some((step, reason)) = self.first_bad_move(start, runs)? {
                return Ok(Verdict::wrong(Some(step), reason));
            }
            let walked = Attempt::new(attempt.cells_from(start)).unreachable(*unreachable);
            let judge = Judge { attempt: &walked, ..self };
            return match rules.any_angle {
                true => judge.polyline_between(searcher, start, goals),
                false => judge.legal_between(searcher, start, goals),
            };
        } else if rules.any_angle {
            return self.polyline_between(searcher, start, goals);
        } else if !points.is_empty() {
            return Err(Error::conflict(
                "this solution is a polyline; check it with <<any-angle>>",
            )
            .into());
        }
        if let Some((step, reason)) = self.first_fault(start) {
            return Ok(Verdict::wrong(Some(step), reason));
        }
        self.legal_between(searcher, start, goals)
    }

    /// The verdict on a path whose every step is legal.
    fn legal_between(
        self,
        searcher: &mut Searcher,
        start: Cell,
        goals: &[Cell],
    ) -> Result<Verdict, Halt> {
        let Self { maze, attempt: Attempt { path, unreachable, .. }, budget, .. } = self;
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
        let (status, best) = searcher.scratch().find(maze, options, start, goals, budget)?;
        let least = route::measure(maze, best);
        let optimal_cost = least.cost;
        if *unreachable && status == Status::Found {
            return Ok(Verdict::wrongly_unreachable(optimal_cost));
        }
        let (Some(&end), Some(&best_end)) = (path.last(), best.last()) else {
            return Ok(Verdict::RIGHT);
        };
        let own = route::measure(maze, path);
        if own.cost.is_infinite() {
            return Err(Error::invalid(
                "this path repeats cells so often that its cost overflows; use inf for a wall, or \
                 divide every cost by the same number",
            )
            .into());
        }
        let left = |from| goals.iter().map(|&goal| gap(from, goal)).min();
        let optimal = !own.exceeds(least, maze) && left(end) == left(best_end);
        let (cost, optimal_cost) = (Some(own.cost), Some(optimal_cost));
        Ok(Verdict { optimal, cost, optimal_cost, ..Verdict::RIGHT })
    }

    fn first_fault(self, start: Cell) -> Option<(usize, String)> {
        let path = &self.attempt.path;
        let first = *path.first()?;
        let begins =
            |fault: String| Some((0, format!("the path starts at {}, {fault}", show(first))));
        if let Some(fault) = self.why_closed(first) {
            return begins(format!("which is {fault}"));
        }
        if first != start {
            return begins(format!("and the start is {start}"));
        }
        (1..).zip(path.windows(2)).find_map(|(step, leg)| {
            let fault = self.fault_in_leg(leg[0], leg[1])?;
            Some((step, format!("step {step}, from {} to {}, {fault}", leg[0], show(leg[1]))))
        })
    }

    fn why_closed(self, cell: Cell) -> Option<String> {
        match self.maze.size() {
            size if !size.contains(cell) => Some(format!("off the {size} maze")),
            _ => self.maze.why_closed(cell),
        }
    }

    /// `from` is open.
    fn fault_in_leg(self, from: Cell, to: Cell) -> Option<String> {
        if let Some(fault) = self.why_closed(to) {
            return Some(format!(
                "ends {}{fault}",
                if self.maze.floor().is_open(to) && self.maze.body().is_some() {
                    "where it is "
                } else {
                    ""
                }
            ));
        }
        let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        let is_line = rows == 0 || cols == 0 || rows == cols;
        let fault = match rows.max(cols) {
            0 => "stays where it is",
            2.. if !is_line && self.attempt.waypoints => "is no straight or diagonal line",
            2.. if !is_line => "jumps over cells",
            2.. if !self.attempt.waypoints => {
                "jumps over cells, and the path is not given as waypoints"
            }
            _ if rows == cols && !self.maze.moves().has_diagonals() => {
                "is diagonal, which needs 8 moves"
            }
            _ => return self.obstacle(from, to),
        };
        Some(fault.into())
    }

    fn obstacle(self, from: Cell, to: Cell) -> Option<String> {
        let (maze, way) = (self.maze, direction::towards(from, to));
        let mut at = maze.to_grid(from);
        for next in route::line(at, maze.to_grid(to)) {
            if maze.moves().step(maze.grid(), at, way).is_none() {
                return Some(match maze.grid().is_open(next) {
                    true => format!("cuts a corner after {at} that the corner rule does not allow"),
                    false if maze.floor().is_open(next) => {
                        format!("passes {next}, which is {}", maze.why_closed(next)?)
                    }
                    false if maze.scale() == 1 => format!("goes through the wall at {next}"),
                    false => "goes through a wall".into(),
                });
            }
            at = next;
        }
        None
    }
}

/// A cell whose row or column may be a negative number, wrapped.
fn show(cell: Cell) -> String {
    format!("{},{}", cell.row as i32, cell.col as i32)
}
