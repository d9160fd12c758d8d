//! Whether a solution is right, and whether it is a shortest one.

use std::ops::ControlFlow;

use gridways_core::internal::{Batch, BatchAnswer, Budget, ErrorExt, Halt, LimitsExt, conclude};

use super::common::{BoardBatch, Precheck};
use super::explain::explain;
use super::optimiser::{Optimiser, run_batch};
use super::replay::Replay;
use crate::optimal::shallow::Shallow;
use crate::{
    Board, Error, Goal, Letters, Limits, Message, Metric, Moves, Outcome, SolveOptions, TableSet,
    Tables, VerdictCode, judge,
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
    /// A claim that sliding the tiles with these numbers, in turn, reaches the goal. In the
    /// multi-tile metric, a tile pushes those between it and the blank.
    Tiles(Vec<u32>),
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
    explain: bool,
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

    /// As [`SolveOptions::metric`]. In the multi-tile metric, equal letters in a row are one move.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { search: self.search.metric(metric), ..self }
    }

    /// As [`optimal`](Self::optimal), and also reports which moves of a valid attempt lost how much.
    /// That takes a few optimal searches for each such move.
    #[must_use]
    pub fn explain(self, explain: bool) -> Self {
        Self { explain, ..self }
    }

    /// Also reports whether a valid attempt is a shortest one, which takes an optimal search. On a
    /// board of more than 25 cells with no time limit, that search may end in
    /// [`Stop::Effort`](crate::Stop::Effort).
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
    /// Under [`CheckOptions::explain`], if the moves are valid, how much each one lost: 1 plus the
    /// optimal length after it, minus the optimal length before it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub lost: Option<Vec<u64>>,
    /// A sentence for each move that lost something, with a move that would have lost nothing.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub explanation: Option<Vec<String>>,
    /// The attempt's moves up to the first that cannot be made, for a drawing. `None` if more than
    /// [`MAX_KEPT_MOVES`](Self::MAX_KEPT_MOVES) tiles slide.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub moves: Option<Moves>,
    /// The first move that cannot be made, counted from 1.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub bad_step: Option<u64>,
    /// Why it is not valid.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub reason: Option<String>,
    /// The kind of fault, if it is not valid.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub code: Option<VerdictCode>,
    /// If it is not valid, how many legal moves came before the fault.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub legal_steps: Option<u64>,
    /// If the moves would be right with other [`Letters`] or another [`Metric`], a note that names that option.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<Message>,
}

impl Verdict {
    /// The most single-tile moves that a verdict holds, and that a drawing plays.
    pub const MAX_KEPT_MOVES: usize = 10_000;

    pub(super) const VALID: Self = Self {
        valid: true,
        length: None,
        optimal: None,
        optimal_length: None,
        lost: None,
        explanation: None,
        moves: None,
        bad_step: None,
        reason: None,
        code: None,
        legal_steps: None,
        note: None,
    };

    pub(super) fn invalid(code: VerdictCode, legal_steps: u64, reason: impl Into<String>) -> Self {
        let (code, legal_steps) = (Some(code), Some(legal_steps));
        Self { valid: false, reason: Some(reason.into()), code, legal_steps, ..Self::VALID }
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
    conclude(verdict(board, attempt, options, &Optimiser::new(&options.search), &limits.start()))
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
    batch.load_tables(|_| options.optimal || options.explain)?;
    let (count, threads) = (boards.len() as u64, limits.max_threads());
    let chunk = (count / (256 * threads as u64)).clamp(1, 256);
    let answer = |at: usize, optimiser: &Optimiser, limits: &Limits| {
        conclude(verdict(&boards[at], &attempts[at], options, optimiser, &limits.start()))
    };
    let batch = Batch { stage: "checking", count, chunk, threads, limits };
    run_batch(batch, &options.search, answer, each)
}

fn verdict(
    board: &Board,
    attempt: &Attempt,
    options: &CheckOptions,
    optimiser: &Optimiser,
    budget: &Budget,
) -> Result<Verdict, Halt> {
    let needs_optimum = options.optimal || options.explain;
    if options.search.tables.is_some() && !needs_optimum {
        let message = "<<tables>> serve the search for the optimum; add <<optimal>>";
        return Err(Error::conflict(message).into());
    }
    budget.require(13 * board.size().cells() as u64, "checking")?;
    let goal = board.goal(options.search.goal.as_ref())?;
    let solvable = judge(board, &goal)?.reachable;
    let (letters, metric) = (options.search.letters.unwrap_or_default(), options.search.metric);
    let replay = Replay { board, goal: &goal, letters, metric, solvable, budget };
    let mut verdict = match attempt {
        Attempt::Moves(moves) => replay.moves(moves)?,
        Attempt::Tiles(tiles) => replay.tiles(tiles)?,
        Attempt::Unreachable if !solvable => Verdict::VALID,
        Attempt::Unreachable => Verdict::invalid(
            VerdictCode::FalseClaim,
            0,
            "the goal is said to be out of reach, but it is not",
        ),
        Attempt::Missing => {
            Verdict::invalid(VerdictCode::Unreadable, 0, "there are no moves to check")
        }
        Attempt::Unreadable(reason) => Verdict::invalid(VerdictCode::Unreadable, 0, reason),
    };
    if needs_optimum {
        if verdict.valid && solvable {
            verdict.optimal_length = Some(optimum(board, &goal, optimiser, budget)?);
        }
        verdict.optimal = Some(verdict.valid && verdict.length == verdict.optimal_length);
    }
    if options.explain && verdict.valid && solvable {
        let moves = verdict.moves.as_ref().ok_or_else(|| {
            Error::too_large(format!(
                "<<explain>> takes up to {} single-tile moves; use <<optimal>>",
                Verdict::MAX_KEPT_MOVES
            ))
        })?;
        let shortest = |position: &Board| shortest(position, &goal, optimiser, budget);
        (verdict.lost, verdict.explanation) =
            Some(explain(board, moves, letters, shortest)?).unzip();
    }
    Ok(verdict)
}

/// The length of a shortest solution of a solvable board.
fn optimum(
    board: &Board,
    goal: &Board,
    optimiser: &Optimiser,
    budget: &Budget,
) -> Result<u64, Halt> {
    if optimiser.options.metric == Metric::Stm
        && goal.is_permutation()
        && let Some(length) = Shallow::new(goal).and_then(|shallow| shallow.length(board))
    {
        return Ok(length.into());
    }
    Ok(shortest(board, goal, optimiser, budget)?.length() as u64)
}

/// A shortest solution of a solvable board.
fn shortest(
    board: &Board,
    goal: &Board,
    optimiser: &Optimiser,
    budget: &Budget,
) -> Result<Moves, Halt> {
    match Precheck::new(board, optimiser.options)? {
        Precheck::NeedsSearch(_) => {}
        Precheck::Trivial(moves) => return Ok(moves),
        Precheck::Unreachable(reason) => return Err(Error::invalid(reason).into()),
    }
    let is_bounded = board.size().cells() > MAX_PRACTICAL_CELLS && budget.time_left().is_none();
    let search = optimiser.solve([board, goal], is_bounded.then_some(MAX_NODES), budget)?;
    search.stop.map_or(Ok(search.moves.unwrap_or_default()), |stop| Err(stop.into()))
}
