//! How many shortest solutions?

use std::ops::ControlFlow;

use gridways_core::internal::{BatchAnswer, ErrorExt, Halt, LimitsExt};

use super::common::{BoardBatch, Precheck};
use super::optimiser::Optimiser;
use crate::optimal::ShortestSolutions;
use crate::{Board, CountOptions, Error, Limits, Moves, Status, Stop, UBig};

/// The shortest solutions of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Count {
    /// How the search ended.
    pub status: Status,
    /// The number of moves in each shortest solution.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub length: Option<u64>,
    /// The number of shortest solutions: 0 if the goal is unreachable, and `None` if the search was
    /// stopped.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "serde", serde(serialize_with = "gridways_core::internal::as_decimal"))]
    pub count: Option<UBig>,
    /// The solutions, if [`CountOptions::list`] is set.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub solutions: Option<Vec<Moves>>,
    /// Why the goal is out of reach, if it is.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

impl BatchAnswer for Count {
    fn bytes(&self) -> u64 {
        self.solutions.iter().flatten().map(|moves| 64 + moves.len() as u64 / 4).sum()
    }

    fn lacked_memory(&self) -> bool {
        self.status == Status::Stopped(Stop::Memory)
    }
}

/// Counts the shortest solutions of `board`, at a few times the cost of finding one.
///
/// ```
/// use gridways_tiles::{CountOptions, Limits, count};
///
/// let answer = count(&"8 6 7/2 5 4/3 0 1".parse()?, &CountOptions::new(), &Limits::new())?;
/// assert_eq!((answer.length, answer.count), (Some(31), Some(40u8.into())));
/// # Ok::<(), gridways_tiles::Error>(())
/// ```
pub fn count(board: &Board, options: &CountOptions, limits: &Limits) -> Result<Count, Error> {
    count_with(board, options, &Optimiser::new(&options.search), limits)
}

fn count_with(
    board: &Board,
    options: &CountOptions,
    optimiser: &Optimiser,
    limits: &Limits,
) -> Result<Count, Error> {
    let CountOptions { search, list } = options;
    if search.letters.is_some() && !list {
        return Err(Error::conflict("<<letters>> is for the listed solutions; add <<list>>"));
    }
    let (budget, letters) = (limits.start(), search.letters.unwrap_or_default());
    let blank = |status| Count { status, length: None, count: None, solutions: None, note: None };
    let shortest = match Precheck::new(board, search)? {
        Precheck::Unreachable(reason) => {
            let (count, solutions) = (Some(UBig::ZERO), list.then(Vec::new));
            return Ok(Count {
                count,
                solutions,
                note: Some(reason),
                ..blank(Status::Unreachable)
            });
        }
        Precheck::Trivial(moves) => {
            let (length, count) = (moves.length() as u32, UBig::ONE);
            Ok(ShortestSolutions { length, count, expanded: 0, solutions: vec![moves] })
        }
        Precheck::NeedsSearch(goal) => optimiser.count([board, &goal], *list, &budget),
    };
    match shortest {
        Ok(ShortestSolutions { length, count, solutions, .. }) => {
            let in_letters = solutions.into_iter().map(|moves| moves.convert(letters));
            Ok(Count {
                length: Some(length.into()),
                count: Some(count),
                solutions: list.then(|| in_letters.collect()),
                ..blank(Status::Found)
            })
        }
        Err(Halt::Stopped(stop)) => Ok(blank(Status::Stopped(stop))),
        Err(Halt::Refused(error)) => Err(error),
    }
}

/// Runs [`count`] for each board, on all threads. Passes the answers to `each` in order, until it
/// returns `Break`. The time limit applies to each board separately.
pub fn count_many(
    boards: &[Board],
    options: &CountOptions,
    limits: &Limits,
    each: impl FnMut(Count) -> ControlFlow<()>,
) -> Result<(), Error> {
    let batch = BoardBatch { boards, options: &options.search, limits };
    batch.answer(|_| true, |board, with, limits| count_with(board, options, with, limits), each)
}
