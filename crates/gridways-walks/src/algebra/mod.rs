//! The arithmetic behind the counts: residues, big integers, and recurrences over either.
//!
//! Loops that should vectorise use indices. Iterator adapters are not always inlined into a
//! function that is compiled for wider vector instructions, and then make the loop ten times
//! slower.
#![allow(clippy::needless_range_loop)]

mod berlekamp;
mod big_products;
pub(crate) mod binomial;
pub(crate) mod decimal;
pub(crate) mod fraction;
mod integers;
mod modulus;
mod ntt;
mod polynomial;
mod primes;
mod radix;
mod residues;

pub(crate) use big_products::product;
use gridways_core::internal::{Budget, Halt};
pub(crate) use integers::{Integers, Remainders};
pub(crate) use modulus::{Modulus, add_multiple};
pub(crate) use primes::{factors, gcd, primes_below};
pub(crate) use radix::to_decimal;

use crate::UBig;

/// The numbers that counts are kept in: integers, or residues. `Value::default()` is zero.
///
/// A recurrence is its coefficients c₁ … c_L, with a(k) = c₁ a(k−1) + … + c_L a(k−L) for k ≥ L.
pub(crate) trait Ring: Sync {
    type Value: Clone + Default + PartialEq + Send + Sync;

    /// The size of `value` in machine words.
    fn words(value: &Self::Value) -> usize;

    /// Converts `value`, which must not be negative.
    fn to_count(value: Self::Value) -> UBig;

    fn small(&self, value: u64) -> Self::Value;

    fn large(&self, value: &UBig) -> Self::Value;

    fn negate(&self, value: &Self::Value) -> Self::Value;

    fn add(&self, sum: &mut Self::Value, term: &Self::Value);

    fn add_product(&self, sum: &mut Self::Value, one: &Self::Value, other: &Self::Value);

    /// Sets `sum` to the sum of the `values` at `places`.
    fn gather(&self, sum: &mut Self::Value, values: &[Self::Value], places: &[u32]);

    fn dot(&self, one: &[Self::Value], other: &[Self::Value]) -> Self::Value;

    /// A shortest recurrence of `terms`. The caller knows that one exists whose order is at most
    /// half the number of terms.
    fn shortest_recurrence(
        &self,
        terms: &[Self::Value],
        budget: &Budget,
    ) -> Result<Vec<Self::Value>, Halt>;

    /// The L coefficients of x^`exponent` modulo the characteristic polynomial. They are the
    /// weights for which a(exponent) = Σ weightᵢ a(i).
    fn power_of_x(
        &self,
        coefficients: &[Self::Value],
        exponent: u64,
        budget: &Budget,
    ) -> Result<Vec<Self::Value>, Halt>;

    /// The term a(`index`), given the recurrence and at least its first 2L `terms`.
    fn nth_term(
        &self,
        coefficients: &[Self::Value],
        terms: &[Self::Value],
        index: u64,
        budget: &Budget,
    ) -> Result<Self::Value, Halt> {
        Ok(self.dot(&self.power_of_x(coefficients, index, budget)?, terms))
    }

    /// The generating function's denominator: 1 − c₁ x − … − c_L x^L.
    fn denominator(&self, coefficients: &[Self::Value]) -> Vec<Self::Value> {
        std::iter::once(self.small(1)).chain(coefficients.iter().map(|c| self.negate(c))).collect()
    }

    /// Turns terms into their running sums.
    fn accumulate(&self, terms: &mut [Self::Value]) {
        let mut sum = Self::Value::default();
        for term in terms {
            self.add(&mut sum, term);
            term.clone_from(&sum);
        }
    }
}
