//! The counts for 0, 1, 2, … moves.

use gridways_core::internal::{Budget, ErrorExt, Halt, LimitsExt, conclude};

use crate::algebra::Integers;
use crate::counting::{per_cell, terms};
use crate::model::setup::Setup;
use crate::model::verb::Verb;
use crate::{Error, Limits, Method, Outcome, Point, Question, Table, UBig};

/// The answer of [`series`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Series {
    /// The number of walks of 0, 1, 2, … moves, up to the steps given.
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::counts"))]
    pub terms: Vec<UBig>,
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
/// ```
/// use gridways_walks::{self as walks, Limits, Size};
///
/// let question = walks::Question::new().board(Size::new(8, 8)).steps(3);
/// let answer = walks::series(&question, &Limits::new())?.answer()?;
/// assert_eq!(answer.terms, [1u8, 2, 12, 64].map(Into::into));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn series(question: &Question, limits: &Limits) -> Result<Outcome<Series>, Error> {
    let (setup, budget) = (&Setup::for_verb(question, Verb::Series)?, &limits.start());
    let steps = setup.need_steps("series")?;
    budget.require(steps.saturating_mul(48), "a series this long")?;
    if setup.each {
        return conclude(with_tables(setup, steps, budget));
    }
    let terms = terms::series(setup, steps, budget);
    conclude(terms.map(|terms| Series { terms, tables: None, origin: None, note: setup.note() }))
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
    Ok(Series { terms, tables: Some(tables), origin, note: setup.note() })
}
