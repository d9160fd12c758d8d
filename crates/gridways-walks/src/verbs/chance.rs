//! The chance that a leaper moving at random is at the target.

use std::fmt;

use dashu_int::ops::BitTest;
use gridways_core::internal::{Budget, ErrorExt, GridExt, Halt, LimitsExt, conclude};

use crate::algebra::decimal::Digits;
use crate::algebra::{Integers, Ring, factors, product};
use crate::counting::existence::has_walk_of_length;
use crate::counting::total::total;
use crate::feasibility::check_digits;
use crate::model::setup::Setup;
use crate::model::verb::Verb;
use crate::{Error, IBig, Limits, Outcome, Question, Stop, UBig};

/// A fraction in lowest terms. Its text is `1/16`, or `0` or `1`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fraction {
    /// The numerator.
    pub numerator: UBig,
    /// The denominator.
    pub denominator: UBig,
}

impl Fraction {
    /// The nearest `f64`, to within a unit in the last place. The fraction is at most 1.
    fn decimal(&self) -> f64 {
        let shift = self.denominator.bit_len() + 64 - self.numerator.bit_len();
        let scaled = ((&self.numerator << shift) / &self.denominator).to_f64().value();
        // Two factors, since 2^-shift alone may be too small for an `f64`.
        let shift = shift.min(2000) as i32;
        scaled * 0.5f64.powi(shift / 2) * 0.5f64.powi(shift - shift / 2)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Digits(&self.numerator).fmt(f)?;
        if self.denominator.is_one() { Ok(()) } else { write!(f, "/{}", Digits(&self.denominator)) }
    }
}

/// The answer of [`chance`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Chance {
    /// The exact chance.
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::json::number"))]
    pub chance: Fraction,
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
/// ```
/// use gridways_walks::{self as walks, Limits, Size};
///
/// let question = walks::Question::new().board(Size::new(3, 3)).steps(2);
/// let answer = walks::chance(&question, &Limits::new())?.answer()?;
/// assert_eq!((answer.chance.to_string().as_str(), answer.decimal), ("1/16", 0.0625));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn chance(question: &Question, limits: &Limits) -> Result<Outcome<Chance>, Error> {
    let setup = &Setup::for_verb(question, Verb::Chance)?;
    let steps = setup.need_steps("chance")?;
    let refusal = if setup.rides() {
        "chance is for leapers, since a rider has no fixed number of moves; list them with <<offsets>>"
    } else if setup.at_most {
        "chance is of being there after exactly the steps given; drop <<at-most>>"
    } else {
        let chance = fraction(setup, steps, &limits.start());
        let answer =
            |chance: Fraction| Chance { decimal: chance.decimal(), chance, note: setup.note() };
        return conclude(chance.map(answer));
    };
    Err(Error::invalid(refusal))
}

fn fraction(setup: &Setup, steps: u64, budget: &Budget) -> Result<Fraction, Halt> {
    let whole = |number: UBig| Ok(Fraction { numerator: number, denominator: UBig::ONE });
    let moves = setup.leaps.len() as u64;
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
    let mut numerator = total(setup, steps, budget)?;
    if numerator.is_zero() {
        return whole(numerator);
    }
    // The prime factors of the denominator are known, so cancelling them avoids a slow gcd of two
    // huge numbers.
    let starts =
        if setup.from.is_some() { 1 } else { setup.arena(None, budget)?.grid.count_open() };
    let of_moves =
        factors(moves).into_iter().map(|(prime, times)| (prime, times as usize * steps as usize));
    let of_starts =
        factors(starts as u64).into_iter().map(|(prime, times)| (prime, times as usize));
    let mut denominator = UBig::ONE;
    for (prime, below) in of_moves.chain(of_starts) {
        let above = numerator.remove(&prime.into()).unwrap_or(0);
        numerator = times_power(numerator, prime, above.saturating_sub(below), budget)?;
        denominator = times_power(denominator, prime, below.saturating_sub(above), budget)?;
    }
    Ok(Fraction { numerator, denominator })
}

fn times_power(number: UBig, base: u64, exponent: usize, budget: &Budget) -> Result<UBig, Stop> {
    if base == 2 {
        return Ok(number << exponent);
    }
    let mut power = IBig::ONE;
    for bit in (0..exponent.bit_len()).rev() {
        power = product(&power, &power, budget)? * if exponent.bit(bit) { base } else { 1 };
    }
    product(&number.into(), &power, budget).map(Integers::to_count)
}
