//! The [`Ring`] of residues modulo a number.

use gridways_core::internal::{Budget, Halt};

use super::modulus::{Modulus, dot};
use super::{Ring, berlekamp, polynomial};
use crate::UBig;

impl Ring for Modulus {
    type Value = u64;

    fn words(_: &u64) -> usize {
        1
    }

    fn to_count(value: u64) -> UBig {
        value.into()
    }

    fn small(&self, value: u64) -> u64 {
        self.reduce(value)
    }

    fn large(&self, value: &UBig) -> u64 {
        value % self.value()
    }

    fn negate(&self, value: &u64) -> u64 {
        self.subtract(0, *value)
    }

    fn add(&self, sum: &mut u64, term: &u64) {
        *sum = self.fold(*sum + term);
    }

    fn add_product(&self, sum: &mut u64, one: &u64, other: &u64) {
        self.add(sum, &self.multiply(*one, *other));
    }

    #[inline]
    fn gather(&self, sum: &mut u64, values: &[u64], places: &[u32]) {
        let terms = places.iter().map(|&place| values[place as usize]);
        *sum = if self.is_small() {
            self.reduce(terms.sum())
        } else {
            terms.fold(0, |sum, term| self.fold(sum + term))
        };
    }

    fn dot(&self, one: &[u64], other: &[u64]) -> u64 {
        dot(*self, one, other)
    }

    fn shortest_recurrence(&self, terms: &[u64], budget: &Budget) -> Result<Vec<u64>, Halt> {
        Ok(berlekamp::shortest_recurrence(*self, terms, budget)?)
    }

    fn power_of_x(
        &self,
        coefficients: &[u64],
        exponent: u64,
        budget: &Budget,
    ) -> Result<Vec<u64>, Halt> {
        polynomial::power_of_x(*self, coefficients, exponent, budget)
    }
}
