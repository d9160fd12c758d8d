//! One question about each of many mazes.
//!
//! Mazes are requested by number, so each thread builds its own and drops it once it is answered.

use std::ops::ControlFlow;

use gridways_core::internal::{Batch, BatchAnswer, ErrorExt};
use gridways_core::{Error, Limits, Outcome};

use super::check::{Attempt, CheckOptions, Verdict, check};
use super::count::{Count, CountOptions, count};
use super::maze::Maze;
use super::reach::{Reach, ReachOptions, reach};
use super::solution::Solution;
use super::solve::solve;
use super::solve_options::SolveOptions;

/// A list of mazes that are built on demand, from any thread.
pub trait Mazes: Sync {
    /// How many there are.
    fn count(&self) -> usize;

    /// The maze with this `number`, from 0 and below the count.
    fn maze(&self, number: usize, limits: &Limits) -> Result<Maze, Error>;
}

impl Mazes for [Maze] {
    fn count(&self) -> usize {
        self.len()
    }

    fn maze(&self, number: usize, _: &Limits) -> Result<Maze, Error> {
        let missing = || Error::invalid(format!("there are only {} mazes", self.len()));
        self.get(number).cloned().ok_or_else(missing)
    }
}

/// [`solve`] for each maze, on all threads. It gives the answers to `each` in order, until that
/// breaks or a maze has an error. The time limit is for each maze.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use gridways_maze::{self as maze, Grid, Limits, Maze, Size, SolveOptions};
///
/// let mazes = [Maze::new(Grid::open(Size::new(2, 2))?), Maze::new(Grid::open(Size::new(9, 9))?)];
/// let mut steps = Vec::new();
/// maze::solve_each(&mazes[..], &SolveOptions::new().to((1, 1)), &Limits::new(), |solution| {
///     steps.extend(solution.steps);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(steps, [2, 2]);
/// # Ok::<(), gridways_maze::Error>(())
/// ```
pub fn solve_each(
    mazes: &(impl Mazes + ?Sized),
    options: &SolveOptions,
    limits: &Limits,
    each: impl FnMut(Solution) -> ControlFlow<()>,
) -> Result<(), Error> {
    ask_each(mazes, limits, |maze, _, limits| solve(maze, options, limits), each)
}

/// [`reach`] for each maze; see [`solve_each`].
pub fn reach_each(
    mazes: &(impl Mazes + ?Sized),
    options: &ReachOptions,
    limits: &Limits,
    each: impl FnMut(Outcome<Reach>) -> ControlFlow<()>,
) -> Result<(), Error> {
    ask_each(mazes, limits, |maze, _, limits| reach(maze, options, limits), each)
}

/// [`count()`] for each maze; see [`solve_each`].
pub fn count_each(
    mazes: &(impl Mazes + ?Sized),
    options: &CountOptions,
    limits: &Limits,
    each: impl FnMut(Count) -> ControlFlow<()>,
) -> Result<(), Error> {
    ask_each(mazes, limits, |maze, _, limits| count(maze, options, limits), each)
}

/// [`check`] for each maze and the attempt with the same index; see [`solve_each`].
pub fn check_each(
    mazes: &(impl Mazes + ?Sized),
    attempts: &[Attempt],
    options: &CheckOptions,
    limits: &Limits,
    each: impl FnMut(Outcome<Verdict>) -> ControlFlow<()>,
) -> Result<(), Error> {
    if mazes.count() != attempts.len() {
        return Err(Error::invalid(format!(
            "the mazes number {} and the solutions {}; give one solution for each maze, in order",
            mazes.count(),
            attempts.len()
        )));
    }
    ask_each(
        mazes,
        limits,
        |maze, number, limits| check(maze, &attempts[number], options, limits),
        each,
    )
}

fn ask_each<T: BatchAnswer>(
    mazes: &(impl Mazes + ?Sized),
    limits: &Limits,
    ask: impl Fn(&Maze, usize, &Limits) -> Result<T, Error> + Sync,
    each: impl FnMut(T) -> ControlFlow<()>,
) -> Result<(), Error> {
    let (count, threads) = (mazes.count() as u64, limits.max_threads());
    // A long list usually holds small mazes, and answering one costs less than handing its answer
    // to another thread. So they are processed in chunks.
    let chunk = (count / (64 * threads as u64)).clamp(1, 256);
    let answer = |(): &mut (), number: u64, limits: &Limits| {
        let number = number as usize;
        let answer = mazes.maze(number, limits).and_then(|maze| ask(&maze, number, limits));
        answer.map_err(|error| error.reworded(|fault| format!("maze {}: {fault}", number + 1)))
    };
    Batch { stage: "answering mazes", count, chunk, threads, limits }.run(|_| (), answer, each)
}
