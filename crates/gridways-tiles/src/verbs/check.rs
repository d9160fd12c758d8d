//! Replaying a solution.

use gridways_core::internal::{Budget, LimitsExt, SizeExt, message};

use crate::internal::BoardExt;
use crate::{Board, Error, Goal, Letters, Limits, Message, Move, Moves, Outcome, Stop, judge};

/// What somebody answered for a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attempt {
    /// These moves reach the goal.
    Moves(Moves),
    /// Nothing reaches the goal.
    Unreachable,
    /// No answer, as from a search that was stopped.
    Missing,
}

impl From<Moves> for Attempt {
    fn from(moves: Moves) -> Self {
        Self::Moves(moves)
    }
}

/// The options of [`check`].
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    goal: Goal,
    letters: Letters,
}

impl CheckOptions {
    /// The defaults: the blank-last goal, and letters that follow the blank.
    pub fn new() -> Self {
        Self::default()
    }

    /// The position to reach.
    #[must_use]
    pub fn goal(mut self, goal: impl Into<Goal>) -> Self {
        self.goal = goal.into();
        self
    }

    /// What the attempt's letters say.
    #[must_use]
    pub fn letters(mut self, letters: Letters) -> Self {
        self.letters = letters;
        self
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
    /// The first move that cannot be made, counted from 1.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub bad_step: Option<u64>,
    /// Why it is not valid.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub reason: Option<String>,
    /// The option under which the moves would be right, if there is one.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<Message>,
}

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
    let budget = limits.start();
    budget.require(13 * board.size().cells() as u64, "checking")?;
    let goal = options.goal.board(board.size())?;
    let solvable = judge(board, &goal)?.reachable;
    let plain = |reason: &str| Fault { bad_step: None, reason: reason.into(), note: None };
    let (fault, length) = match attempt {
        Attempt::Moves(moves) => {
            let replay = Replay { board, goal: &goal, moves, budget: &budget };
            (replay.explain(options.letters, solvable), Some(moves.len() as u64))
        }
        Attempt::Unreachable => (
            Ok(solvable.then(|| plain("the goal is said to be out of reach, but it is not"))),
            None,
        ),
        Attempt::Missing => (Ok(Some(plain("there are no moves to check"))), None),
    };
    let verdict = |fault| match fault {
        Some(Fault { bad_step, reason, note }) => {
            Verdict { valid: false, length, bad_step, reason: Some(reason), note }
        }
        None => Verdict { valid: true, length, bad_step: None, reason: None, note: None },
    };
    Ok(fault.map(verdict).into())
}

/// Why an attempt is invalid, as in a [`Verdict`].
struct Fault {
    bad_step: Option<u64>,
    reason: String,
    note: Option<Message>,
}

struct Replay<'a> {
    board: &'a Board,
    goal: &'a Board,
    moves: &'a Moves,
    budget: &'a Budget<'a>,
}

impl Replay<'_> {
    fn explain(&self, letters: Letters, solvable: bool) -> Result<Option<Fault>, Stop> {
        let Some((bad_step, fault)) = self.fault(letters)? else { return Ok(None) };
        let other = if letters == Letters::Blank { Letters::Tile } else { Letters::Blank };
        let mut note = None;
        let reason = if !solvable {
            format!("{fault}; no moves reach this goal from this board")
        } else if self.fault(other)?.is_none() {
            note = Some(message(&format!("to read the moves that way, pass <<letters={other}>>")));
            format!("{fault}; the moves are right if they say where the {other} goes")
        } else {
            fault
        };
        Ok(Some(Fault { bad_step, reason, note }))
    }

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
