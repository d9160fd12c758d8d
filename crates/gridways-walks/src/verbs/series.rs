//! The counts for 0, 1, 2, … moves, or on boards of one length after another.

use gridways_core::internal::{Budget, ErrorExt, Halt, LimitsExt, conclude};

use super::lengths;
use crate::algebra::{Integers, Ring};
use crate::counting::{per_cell, terms};
use crate::model::setup::Setup;
use crate::model::strip::Boards;
use crate::model::verb::Verb;
use crate::model::visits::Visits;
use crate::{Error, Limits, Method, Outcome, Point, Question, Table, UBig, self_avoiding};

/// The answer of [`series`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Series {
    /// The number of walks of 0, 1, 2, … moves, up to the steps given. For a range of boards, the
    /// number on each board.
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::counts"))]
    pub terms: Vec<UBig>,
    /// For a range of boards, the length of the first.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub first: Option<u64>,
    /// If the target is each cell, the counts after 0, 1, 2, … moves. The terms are their sums.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::some_tables"))]
    pub tables: Option<Vec<Table<UBig>>>,
    /// On the infinite board, the cell at the top left of the `tables`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub origin: Option<Point>,
    /// A remark for the user.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

/// Counts the walks of each length up to the given steps. O(steps × moves on the board) additions.
///
/// If the [`Board`](crate::Board) is a range such as `4x1..7`, it counts the walks on each of those
/// boards. For self-avoiding walks, tours and cycles, that takes about as long as the last alone.
///
/// ```
/// use gridways_walks::{self as walks, Limits, Size};
///
/// let question = walks::Question::new().board(Size::new(8, 8)).steps(3);
/// let answer = walks::series(&question, &Limits::new())?.answer()?;
/// assert_eq!(answer.terms, [1u8, 2, 12, 64].map(Into::into));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn series(question: &Question, limits: &Limits) -> Result<Outcome<Series>, Error> {
    Verb::Series.check(question)?;
    let budget = &limits.start();
    conclude(match Boards::of(question) {
        Some(boards) => over_lengths(&boards, budget),
        None => over_moves(&Setup::new(question)?.simplified(), budget),
    })
}

fn over_lengths(boards: &Boards, budget: &Budget) -> Result<Series, Halt> {
    let (strip, first) = (boards.strip, u64::from(boards.strip.first));
    let last = strip.last.ok_or_else(|| {
        let board = strip.spelled("1..20");
        Error::missing(format!(
            "a series needs a last board; give a range, such as <<board={board}>>"
        ))
    })?;
    let (question, lengths) = (boards.representative()?, first..u64::from(last) + 1);
    let setup = Setup::new(&question)?;
    let terms = match setup.modulus {
        Some(modulus) => lengths::series(boards, lengths, &modulus, budget)?
            .into_iter()
            .map(UBig::from)
            .collect(),
        None => lengths::series(boards, lengths, &Integers, budget)?
            .into_iter()
            .map(Integers::to_count)
            .collect(),
    };
    Ok(Series { terms, first: Some(first), tables: None, origin: None, note: None })
}

fn over_moves(setup: &Setup, budget: &Budget) -> Result<Series, Halt> {
    if setup.is_tour() {
        return Err(Error::conflict(
            "all the tours of one board have the same length; give a range of boards, such as \
             <<board=4x1..7>>, or use count",
        )
        .into());
    }
    let steps = setup.need_steps("series")?;
    budget.require(steps.saturating_mul(48), "a series this long")?;
    let terms = match (setup.visits, setup.each) {
        (Visits::Repeated, true) => return with_tables(setup, steps, budget),
        (Visits::Repeated, false) => terms::series(setup, steps, budget)?,
        (_, false) => self_avoiding::series(setup, steps, budget)?,
        (_, true) => {
            return Err(Error::conflict(
                "series has no tables for <<self-avoiding>> walks; use count with <<to=each>> for \
                 each number of moves",
            )
            .into());
        }
    };
    Ok(Series { terms, first: None, tables: None, origin: None, note: setup.note() })
}

fn with_tables(setup: &Setup, steps: u64, budget: &Budget) -> Result<Series, Halt> {
    if !matches!(setup.method, Method::Auto | Method::Dp) {
        return Err(Error::conflict(
            "the tables of <<to=each>> are those of <<method=dp>>; leave out <<method>>",
        )
        .into());
    }
    let arena = &setup.arena(Some(steps), budget)?;
    let (terms, tables) = match setup.modulus {
        Some(modulus) => per_cell::after_each_move(setup, arena, &modulus, steps, budget),
        None => per_cell::after_each_move(setup, arena, &Integers, steps, budget),
    }?;
    let origin = setup.is_infinite().then_some(arena.origin);
    Ok(Series { terms, first: None, tables: Some(tables), origin, note: setup.note() })
}
