//! Exact fractions, and numbers that are exact only where that is affordable.

use std::fmt;

use dashu_int::ops::{BitTest, Gcd};
use gridways_core::internal::Budget;

use super::decimal::Digits;
use super::{Integers, Ring, product};
use crate::{IBig, Stop, UBig};

/// The significant digits that are kept of a result computed in floating point.
const DIGITS: usize = 10;

/// A fraction in lowest terms. Its text is `1/16`, or a whole number such as `168`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fraction {
    /// The numerator.
    pub numerator: UBig,
    /// The denominator.
    pub denominator: UBig,
}

impl Fraction {
    /// `denominator` is not 0.
    pub(crate) fn new(numerator: UBig, denominator: UBig) -> Self {
        let common = (&numerator).gcd(&denominator);
        Self { numerator: numerator / &common, denominator: denominator / common }
    }

    /// `numerator`, which is not 0, over a product of primes with their exponents. Cancelling known
    /// primes avoids a slow gcd of two huge numbers.
    pub(crate) fn over_prime_powers(
        mut numerator: UBig,
        powers: impl Iterator<Item = (u64, usize)>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut denominator = UBig::ONE;
        for (prime, below) in powers {
            let above = numerator.remove(&prime.into()).unwrap_or(0);
            numerator = times_power(numerator, prime, above.saturating_sub(below), budget)?;
            denominator = times_power(denominator, prime, below.saturating_sub(above), budget)?;
        }
        Ok(Self { numerator, denominator })
    }

    /// The nearest `f64`, to within a unit in the last place.
    fn decimal(&self) -> f64 {
        // The quotient is scaled by 2^shift, so that it has about 64 bits.
        let shift = self.denominator.bit_len() as i64 + 64 - self.numerator.bit_len() as i64;
        let scaled = (&self.numerator << shift.max(0) as usize)
            / (&self.denominator << (-shift).max(0) as usize);
        // Two factors, since 2^-shift alone may be too small for an `f64`.
        let shift = shift.clamp(-2000, 2000) as i32;
        scaled.to_f64().value() * 0.5f64.powi(shift / 2) * 0.5f64.powi(shift - shift / 2)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Digits(&self.numerator).fmt(f)?;
        if self.denominator.is_one() { Ok(()) } else { write!(f, "/{}", Digits(&self.denominator)) }
    }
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

/// A chance or an expected time.
pub(crate) enum Number {
    Exact(Fraction),
    /// Computed in floating point, since the fraction would take too long.
    Approximate(f64),
}

impl Number {
    pub(crate) fn ratio(numerator: impl Into<UBig>, denominator: impl Into<UBig>) -> Self {
        Self::Exact(Fraction::new(numerator.into(), denominator.into()))
    }

    pub(crate) fn decimal(&self) -> f64 {
        match self {
            Self::Exact(fraction) => fraction.decimal(),
            Self::Approximate(value) => {
                format!("{value:.*e}", DIGITS - 1).parse().unwrap_or(*value)
            }
        }
    }

    pub(crate) fn exact(self) -> Option<Fraction> {
        if let Self::Exact(fraction) = self { Some(fraction) } else { None }
    }

    /// The remark that an approximate answer carries.
    pub(crate) fn note(&self) -> Option<String> {
        let note =
            || format!("the exact fraction would take long, so this is rounded to {DIGITS} digits");
        matches!(self, Self::Approximate(_)).then(note)
    }
}
