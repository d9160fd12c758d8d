//! The chance that a piece moving at random is at the target.

use std::collections::BTreeSet;

use gridways_core::internal::{Budget, ErrorExt, GridExt, Halt, LimitsExt, conclude};

use crate::algebra::factors;
use crate::algebra::fraction::{Fraction, Number};
use crate::counting::existence::has_walk_of_length;
use crate::counting::total::total;
use crate::feasibility::check_digits;
use crate::model::setup::Setup;
use crate::model::verb::Verb;
use crate::{Error, Limits, Outcome, Point, Question, UBig, random_walk};

/// The answer of [`chance`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Chance {
    /// The exact chance. `None` only with [`Question::legal`], if it would take long to find.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub chance: Option<Fraction>,
    /// The same, rounded. It is 0 for a chance below about 10^-323.
    pub decimal: f64,
    /// A remark for the user.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

/// The chance that a leaper is at the target, or still on the board, after the given steps.
///
/// The piece picks each of its moves with equal probability, and is lost if that move leaves the
/// board or is blocked. With [`Place::Any`](crate::Place::Any) as the start, every open cell is
/// equally likely to be the start. It takes as long as an exact count.
///
/// With [`Question::legal`], the piece may be a rider too, and picks among its legal moves only.
///
/// ```
/// use gridways_walks::{self as walks, Limits, Size};
///
/// let question = walks::Question::new().board(Size::new(3, 3)).steps(2);
/// let answer = walks::chance(&question, &Limits::new())?.answer()?;
/// assert_eq!((answer.chance.unwrap().to_string().as_str(), answer.decimal), ("1/16", 0.0625));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn chance(question: &Question, limits: &Limits) -> Result<Outcome<Chance>, Error> {
    let setup = &Setup::for_verb(question, Verb::Chance)?;
    let steps = setup.need_steps("chance")?;
    if setup.rides() && !question.legal {
        return Err(Error::invalid(
            "a rider has no fixed number of moves to pick from; add <<legal>>, or list the moves \
             with <<offsets>>",
        ));
    } else if setup.at_most {
        return Err(Error::invalid(
            "chance is of being there after exactly the steps given; drop <<at-most>>",
        ));
    }
    let budget = &limits.start();
    let chance = match question.legal {
        true => random_walk::legal_chance(setup, steps, budget),
        false => fraction(setup, steps, budget).map(Number::Exact),
    };
    conclude(chance.map(|chance| Chance {
        decimal: chance.decimal(),
        note: setup.note().or(chance.note()),
        chance: chance.exact(),
    }))
}

/// The number of moves that the piece picks from. On a wrapped board, the leaps that lead to one
/// cell are one move, and a leap onto the piece's own cell is none.
fn choices(setup: &Setup) -> usize {
    let offsets = setup.leaps.iter().map(|leap| setup.wrapping.reduce(leap.offset));
    offsets.filter(|&it| setup.is_flat() || it != Point::default()).collect::<BTreeSet<_>>().len()
}

fn fraction(setup: &Setup, steps: u64, budget: &Budget) -> Result<Fraction, Halt> {
    let whole = |number: UBig| Ok(Fraction::new(number, UBig::ONE));
    let moves = choices(setup).max(1) as u64;
    if setup.is_translation_invariant() {
        return whole(UBig::ONE);
    }
    let bits = steps as f64 * (moves as f64).log2();
    if let Err(refusal) = check_digits(bits, "the exact chance", "ask for fewer <<steps>>") {
        return if has_walk_of_length(setup, steps, budget)? {
            Err(refusal.into())
        } else {
            whole(UBig::ZERO)
        };
    }
    let numerator = total(setup, steps, budget)?;
    if numerator.is_zero() {
        return whole(numerator);
    }
    let starts =
        if setup.from.is_some() { 1 } else { setup.arena(None, budget)?.grid.count_open() };
    let of_moves =
        factors(moves).into_iter().map(|(prime, times)| (prime, times as usize * steps as usize));
    let of_starts =
        factors(starts as u64).into_iter().map(|(prime, times)| (prime, times as usize));
    Ok(Fraction::over_prime_powers(numerator, of_moves.chain(of_starts), budget)?)
}
