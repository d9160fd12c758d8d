//! How many walks are there?

use gridways_core::internal::{Budget, Halt, LimitsExt, conclude};

use crate::algebra::Integers;
use crate::counting::all_lengths::of_all_lengths;
use crate::counting::lattice;
use crate::counting::per_cell::to_each_cell;
use crate::counting::total::total;
use crate::model::setup::Setup;
use crate::model::verb::Verb;
use crate::model::visits::Visits;
use crate::{Count, Error, Limits, Outcome, Question, self_avoiding};

/// Counts the walks of the given steps, or the shortest ones if no steps are given.
///
/// [`Method::Dp`](crate::Method::Dp) takes O(steps × moves on the board) additions. A recurrence
/// takes O(cells²) to prove, and then O(log steps) products of polynomials. A count of over 100
/// million digits is refused, and so is work estimated to take over a day.
///
/// Self-avoiding walks and tours take time and memory exponential in the board's width, or time
/// exponential in the steps, whichever is less.
///
/// ```
/// use gridways_walks::{self as walks, Limits};
///
/// let question = walks::Question::new().to((7, 7)).steps(10);
/// let answer = walks::count(&question, &Limits::new())?.answer()?;
/// assert_eq!(answer.count, Some(515_813u32.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("transfer matrix", "lattice paths", "matrix power"))]
pub fn count(question: &Question, limits: &Limits) -> Result<Outcome<Count>, Error> {
    let setup = &Setup::for_verb(question, Verb::Count)?.simplified();
    conclude(
        by_best_method(setup, &limits.start()).map(|answer| Count { note: setup.note(), ..answer }),
    )
}

pub(super) fn by_best_method(setup: &Setup, budget: &Budget) -> Result<Count, Halt> {
    let single = |count| Count { count: Some(count), ..Count::default() };
    if setup.visits != Visits::Repeated && setup.each {
        return self_avoiding::count_to_each_cell(setup, budget);
    } else if setup.visits != Visits::Repeated {
        return self_avoiding::count(setup, budget).map(single);
    } else if let Some(answer) = lattice::count(setup, budget)? {
        return Ok(answer);
    }
    match (setup.given_steps(), setup.modulus) {
        (Some(steps), _) if setup.each => to_each_cell(setup, steps, budget),
        (Some(steps), _) => total(setup, steps, budget).map(single),
        (None, Some(modulus)) => of_all_lengths(setup, &modulus, budget),
        (None, None) => of_all_lengths(setup, &Integers, budget),
    }
}
