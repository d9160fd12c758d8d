//! Checks whether a submitted path is legal, and whether it is a shortest one.

mod attempt;
mod judge;
mod legality;
mod polyline;
mod shaped;
mod verdict;

use std::ops::ControlFlow;

use gridways_core::internal::{ErrorExt, LimitsExt, conclude};
use gridways_core::{Error, Limits, Outcome};

pub use self::attempt::Attempt;
use self::judge::Question;
pub use self::verdict::Verdict;
use super::batch;
use crate::cache::{Context, Scratch};
use crate::model::{Ends, Query, QueryExt};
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
    let start = [start];
    let starts = options
        .ends
        .several_starts(maze.map())
        .map_or(start[..].into(), |starts| adjusted.all(starts));
    let question = Question {
        solver,
        starts: &starts,
        goals: &goals,
        ends_anywhere: options.ends_anywhere(maze),
    };
    conclude(question.judge(maze.scratch().get(), attempt))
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
        let (start, several) =
            ([start], options.ends.several_starts(maze.map()).filter(|_| queries.is_none()));
        let starts = several.map_or(start[..].into(), |starts| adjusted.all(starts));
        let (solver, ends_anywhere) =
            (Solver { context, options: rules }, queries.is_none() && options.ends_anywhere(maze));
        conclude(
            Question { solver, starts: &starts, goals: &goals, ends_anywhere }
                .judge(scratch, &attempts[place]),
        )
    };
    batch::run(maze, attempts.len(), limits, answer, each)
}

impl CheckOptions {
    fn ends_anywhere(&self, maze: &Maze) -> bool {
        maze.walker().needs_all_keys && !self.ends.has_goals()
    }
}
