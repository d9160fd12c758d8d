//! How long a piece that moves at random takes to reach the target.

use std::fmt;

use gridways_core::internal::{ErrorExt, LimitsExt, conclude};

use crate::model::setup::Setup;
use crate::model::verb::Verb;
use crate::{Error, Fraction, Limits, Outcome, Question, random_walk};

/// An exact expected number of moves. Its text is a fraction, or `inf`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    /// The piece is certain to arrive, after this many moves on average.
    Finite(Fraction),
    /// The piece may never arrive, or it wanders off on the infinite board.
    Infinite,
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Finite(fraction) = self { fraction.fmt(f) } else { f.write_str("inf") }
    }
}

/// The answer of [`expect`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Expectation {
    /// The exact mean number of moves. `None` if it is finite and would take long to find.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub expected: Option<Expected>,
    /// The same, rounded. Without the exact number, it has 10 significant digits.
    pub decimal: f64,
    /// A remark for the user.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

/// The mean number of moves until the piece first lands on the target, if it picks evenly among its
/// legal moves. A piece that starts on the target has to return to it.
///
/// With [`Place::Any`](crate::Place::Any) as the start, every open cell is equally likely to be the
/// start. The fraction takes O(cells² × the board's width). If that is estimated to be more than a
/// few seconds, only the decimal is given.
///
/// ```
/// use gridways_walks::{self as walks, Limits, Size};
///
/// let question = walks::Question::new().board(Size::new(8, 8)).to((0, 0));
/// assert_eq!(walks::expect(&question, &Limits::new())?.answer()?.decimal, 168.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("hitting time", "first passage time", "return time"))]
pub fn expect(question: &Question, limits: &Limits) -> Result<Outcome<Expectation>, Error> {
    let setup = &Setup::for_verb(question, Verb::Expect)?;
    if !setup.has_target() {
        return Err(Error::missing("expect needs a target; give <<to>> a cell"));
    }
    conclude(random_walk::hitting_time(setup, &limits.start()).map(|time| match time {
        Some(time) => Expectation {
            decimal: time.decimal(),
            note: time.note(),
            expected: time.exact().map(Expected::Finite),
        },
        None => Expectation {
            expected: Some(Expected::Infinite),
            decimal: f64::INFINITY,
            note: setup.note(),
        },
    }))
}
