//! Replaying a solution.

use std::ops::ControlFlow;

use gridways_core::internal::{
    Batch, BatchAnswer, Budget, ErrorExt, Halt, LimitsExt, SizeExt, conclude, message,
};

use super::common::{BoardBatch, Precheck, solver};
use crate::internal::BoardExt;
use crate::optimal::shallow::Shallow;
use crate::{
    Board, Error, Goal, Letters, Limits, Message, Move, Moves, Outcome, SolveOptions, Stop,
    TableSet, Tables, judge,
};

/// On boards of up to this many cells, the search for the optimum has no limit on nodes.
const MAX_PRACTICAL_CELLS: usize = 25;
/// The limit on nodes for a larger board, unless there is a time limit. They take a few seconds.
const MAX_NODES: u64 = 1 << 26;

/// The answer to check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attempt {
    /// A claim that these moves reach the goal.
    Moves(Moves),
    /// A claim that the goal cannot be reached.
    Unreachable,
    /// No answer, as from a search that was stopped.
    Missing,
    /// Text that could not be read as an answer, with the reason. It is invalid.
    Unreadable(String),
}

impl From<Moves> for Attempt {
    fn from(moves: Moves) -> Self {
        Self::Moves(moves)
    }
}

/// The options of [`check`].
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    search: SolveOptions,
    optimal: bool,
}

impl CheckOptions {
    /// The defaults: [the board's goal](Board::goal), and letters that follow the blank.
    pub fn new() -> Self {
        Self::default()
    }

    /// The position to reach.
    #[must_use]
    pub fn goal(mut self, goal: impl Into<Goal>) -> Self {
        self.search.goal = Some(goal.into());
        self
    }

    /// Whether the attempt's letters describe the blank or the tile.
    #[must_use]
    pub fn letters(mut self, letters: Letters) -> Self {
        self.search.letters = Some(letters);
        self
    }

    /// Also reports whether a valid attempt is a shortest one, which takes an optimal search. On a
    /// board of more than 25 cells with no time limit, that search may end in [`Stop::Effort`].
    #[must_use]
    pub fn optimal(self, optimal: bool) -> Self {
        Self { optimal, ..self }
    }

    /// As [`SolveOptions::tables`], for [`optimal`](Self::optimal).
    #[must_use]
    pub fn tables(self, set: impl Into<Option<TableSet>>) -> Self {
        Self { search: self.search.tables(set), ..self }
    }

    /// As [`SolveOptions::cache`].
    #[must_use]
    pub fn cache(self, cache: Tables) -> Self {
        Self { search: self.search.cache(cache), ..self }
    }
}

/// Whether an attempt is right.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Verdict {
    /// The answer.
    pub valid: bool,
    /// The number of moves in the attempt.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub length: Option<u64>,
    /// Under [`CheckOptions::optimal`], whether it is valid and no solution is shorter.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub optimal: Option<bool>,
    /// Under [`CheckOptions::optimal`], if the moves are valid, the length of a shortest solution.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub optimal_length: Option<u64>,
    /// The first move that cannot be made, counted from 1.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub bad_step: Option<u64>,
    /// Why it is not valid.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub reason: Option<String>,
    /// If the moves would be right with the other [`Letters`], a note that names that option.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<Message>,
}

impl Verdict {
    const VALID: Self = Self {
        valid: true,
        length: None,
        optimal: None,
        optimal_length: None,
        bad_step: None,
        reason: None,
        note: None,
    };

    fn invalid(reason: impl Into<String>) -> Self {
        Self { valid: false, reason: Some(reason.into()), ..Self::VALID }
    }
}

impl BatchAnswer for Verdict {}

/// Whether `attempt` is right for `board`. O(cells + moves).
///
/// ```
/// use gridways_tiles::{Attempt, CheckOptions, Limits, check};
///
/// let (board, attempt) = ("1 2 3/4 5 6/0 7 8".parse()?, Attempt::Moves("R2".parse()?));
/// assert!(check(&board, &attempt, &CheckOptions::new(), &Limits::new())?.answer()?.valid);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check(
    board: &Board,
    attempt: &Attempt,
    options: &CheckOptions,
    limits: &Limits,
) -> Result<Outcome<Verdict>, Error> {
    conclude(verdict(board, attempt, options, &limits.start()))
}

/// Checks `attempts[i]` against `boards[i]`, on all threads. Passes the verdicts to `each` in
/// order, until it returns `Break`. The time limit applies to each board separately.
pub fn check_many(
    boards: &[Board],
    attempts: &[Attempt],
    options: &CheckOptions,
    limits: &Limits,
    mut each: impl FnMut(Outcome<Verdict>) -> ControlFlow<()>,
) -> Result<(), Error> {
    if boards.len() != attempts.len() {
        return Err(Error::invalid(format!(
            "the boards number {} and the solutions {}; give one solution a board, in order",
            boards.len(),
            attempts.len()
        )));
    } else if let ([board], [attempt]) = (boards, attempts) {
        return check(board, attempt, options, limits).map(|verdict| _ = each(verdict));
    }
    let batch = BoardBatch { boards, options: &options.search, limits };
    batch.check_goals()?;
    batch.load_tables(|_| options.optimal)?;
    let (count, threads) = (boards.len() as u64, limits.max_threads());
    let chunk = (count / (256 * threads as u64)).clamp(1, 256);
    let answer = |(): &mut (), place: u64, limits: &Limits| {
        check(&boards[place as usize], &attempts[place as usize], options, limits)
    };
    Batch { stage: "checking", count, chunk, threads, limits }.run(|_| (), answer, each)
}

fn verdict(
    board: &Board,
    attempt: &Attempt,
    options: &CheckOptions,
    budget: &Budget,
) -> Result<Verdict, Halt> {
    if options.search.tables.is_some() && !options.optimal {
        let message = "<<tables>> serve the search for the optimum; add <<optimal>>";
        return Err(Error::conflict(message).into());
    }
    budget.require(13 * board.size().cells() as u64, "checking")?;
    let goal = board.goal(options.search.goal.as_ref())?;
    let solvable = judge(board, &goal)?.reachable;
    let mut verdict = match attempt {
        Attempt::Moves(moves) => {
            let replay = Replay { board, goal: &goal, moves, budget };
            replay.verdict(options.search.letters.unwrap_or_default(), solvable)?
        }
        Attempt::Unreachable if !solvable => Verdict::VALID,
        Attempt::Unreachable => {
            Verdict::invalid("the goal is said to be out of reach, but it is not")
        }
        Attempt::Missing => Verdict::invalid("there are no moves to check"),
        Attempt::Unreadable(reason) => Verdict::invalid(reason),
    };
    if options.optimal {
        if verdict.valid && solvable {
            verdict.optimal_length = Some(optimum(board, &options.search, budget)?);
        }
        verdict.optimal = Some(verdict.valid && verdict.length == verdict.optimal_length);
    }
    Ok(verdict)
}

/// The length of a shortest solution of a solvable board.
fn optimum(board: &Board, options: &SolveOptions, budget: &Budget) -> Result<u64, Halt> {
    let goal = match Precheck::new(board, options)? {
        Precheck::NeedsSearch(goal) => goal,
        Precheck::Trivial(moves) => return Ok(moves.len() as u64),
        Precheck::Unreachable(reason) => return Err(Error::invalid(reason).into()),
    };
    if let Some(length) = Shallow::new(&goal).and_then(|shallow| shallow.length(board)) {
        return Ok(length.into());
    }
    let is_bounded = board.size().cells() > MAX_PRACTICAL_CELLS && budget.time_left().is_none();
    let search =
        solver(&goal, options, budget)?.solve(board, is_bounded.then_some(MAX_NODES), budget);
    search.stop.map_or(Ok(search.lower_bound.into()), |stop| Err(stop.into()))
}

struct Replay<'a> {
    board: &'a Board,
    goal: &'a Board,
    moves: &'a Moves,
    budget: &'a Budget<'a>,
}

impl Replay<'_> {
    fn verdict(&self, letters: Letters, solvable: bool) -> Result<Verdict, Stop> {
        let length = Some(self.moves.len() as u64);
        let Some((bad_step, mut reason)) = self.fault(letters)? else {
            return Ok(Verdict { length, ..Verdict::VALID });
        };
        let other = if letters == Letters::Blank { Letters::Tile } else { Letters::Blank };
        let mut note = None;
        if !solvable {
            reason += "; no moves reach this goal from this board";
        } else if self.fault(other)?.is_none() {
            note = Some(message(&format!("to read the moves that way, pass <<letters={other}>>")));
            reason += &format!("; the moves are right if they say where the {other} goes");
        }
        Ok(Verdict { length, bad_step, note, ..Verdict::invalid(reason) })
    }

    /// If the moves fail, the number of the first illegal move (if any is illegal) and the reason.
    fn fault(&self, letters: Letters) -> Result<Option<(Option<u64>, String)>, Stop> {
        let mut board = self.board.clone();
        let total = self.moves.len() as u64;
        for (number, written) in (1u64..).zip(self.moves.iter()) {
            if number.is_multiple_of(1 << 18) {
                self.budget.report("checking", number, Some(total))?;
            }
            let step = if letters == Letters::Tile { written.opposite() } else { written };
            if !board.slide(step) {
                let edge = match step {
                    Move::Up => "top",
                    Move::Down => "bottom",
                    Move::Left => "left",
                    Move::Right => "right",
                };
                let (letter, blank) = (written.letter(), board.size().cell(board.blank()));
                let reason = format!(
                    "move {number}, {letter}, cannot be made: the blank is at {blank}, on the \
                     {edge} edge"
                );
                return Ok(Some((Some(number), reason)));
            }
        }
        let mut pairs = board.tiles().iter().zip(self.goal.tiles());
        let place = pairs.position(|(&tile, &wanted)| tile != wanted && tile != 0);
        Ok(place.map(|place| {
            let (tile, size) = (board.tiles()[place], board.size());
            let (cell, home) =
                (size.cell(place), size.cell(self.goal.places()[tile as usize] as usize));
            let reason = format!(
                "the moves end short of the goal: tile {tile} is at {cell}, and belongs at {home}"
            );
            (None, reason)
        }))
    }
}
