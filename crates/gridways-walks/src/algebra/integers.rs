//! Exact arithmetic: finding a recurrence over the integers, and computing its n-th term.

use dashu_int::ops::{BitTest, UnsignedAbs};
use gridways_core::internal::{Budget, Halt, LimitsExt};

use super::big_products::{self, max_bits, parallel_dot, plain_dot, threads_for, try_map};
use super::{Modulus, Ring, berlekamp, primes_below};
use crate::{IBig, Limits, Stop, UBig};

pub(crate) struct Integers;

/// Integers known modulo a growing product of primes.
pub(crate) struct Remainders {
    /// Each value is the representative nearest to zero, so it stops changing once it is right.
    pub(crate) values: Vec<IBig>,
    product: IBig,
}

impl Remainders {
    pub(crate) fn new(count: usize) -> Self {
        Self { values: vec![IBig::ZERO; count], product: IBig::ONE }
    }

    /// Whether the primes so far are enough to determine any integer of this many bits.
    pub(crate) fn is_enough_for(&self, bits: usize) -> bool {
        self.product.bit_len() > bits + 1
    }

    /// Adds the residues modulo one more odd prime, by the Chinese remainder theorem.
    pub(crate) fn add(&mut self, prime: Modulus, residues: &[u64]) {
        let inverse = prime.inverse(residue(&self.product, prime));
        for (value, &wanted) in self.values.iter_mut().zip(residues) {
            let times = prime.multiply(prime.subtract(wanted, residue(value, prime)), inverse);
            let nearest =
                times as i64 - if times > prime.value() / 2 { prime.value() as i64 } else { 0 };
            *value += &self.product * nearest;
        }
        self.product *= prime.value();
    }
}

fn residue(value: &IBig, prime: Modulus) -> u64 {
    let rest = value % prime.value() as i64;
    rest.rem_euclid(prime.value() as i64) as u64
}

/// Reduces a polynomial of 2L coefficients modulo the recurrence of order L, by long division. Each
/// coefficient of the quotient depends on the higher ones, so they are found one by one. The
/// coefficients of the remainder are independent, and are found in parallel.
fn reduce(power: &mut Vec<IBig>, coefficients: &[IBig], budget: &Budget) -> Result<(), Stop> {
    let order = coefficients.len();
    let mut quotient = power.split_off(order);
    for degree in (0..order).rev() {
        let carried = parallel_dot(&quotient[degree + 1..], coefficients, budget)?;
        quotient[degree] += carried;
    }
    let threads = threads_for(order * order * (max_bits(&quotient) / 256 + 4), budget);
    let sums = try_map(threads, power.iter_mut().enumerate(), budget, |(degree, sum)| {
        plain_dot(&quotient, &coefficients[order - degree - 1..], budget).map(|it| *sum += it)
    });
    sums?.into_iter().collect()
}

impl Ring for Integers {
    type Value = IBig;

    fn words(value: &IBig) -> usize {
        value.bit_len() / 64 + 1
    }

    fn to_count(value: IBig) -> UBig {
        value.unsigned_abs()
    }

    fn small(&self, value: u64) -> IBig {
        value.into()
    }

    fn large(&self, value: &UBig) -> IBig {
        value.clone().into()
    }

    fn negate(&self, value: &IBig) -> IBig {
        -value
    }

    fn add(&self, sum: &mut IBig, term: &IBig) {
        *sum += term;
    }

    fn add_product(&self, sum: &mut IBig, one: &IBig, other: &IBig) {
        *sum += one * other;
    }

    fn gather(&self, sum: &mut IBig, values: &[IBig], places: &[u32]) {
        let mut terms = places.iter().map(|&at| &values[at as usize]).filter(|it| !it.is_zero());
        sum.clone_from(terms.next().unwrap_or(&IBig::ZERO));
        terms.for_each(|term| *sum += term);
    }

    fn dot(&self, one: &[IBig], other: &[IBig]) -> IBig {
        one.iter().zip(other).map(|(one, other)| one * other).sum()
    }

    /// Runs Berlekamp–Massey modulo one prime after another, and combines the results by the
    /// Chinese remainder theorem. An unlucky prime can give a shorter recurrence than the true one
    /// but never a longer one, so only the longest are combined. The result fits the terms modulo
    /// the product of the primes. Once that product exceeds the largest possible error, it fits
    /// them exactly.
    fn shortest_recurrence(&self, terms: &[IBig], budget: &Budget) -> Result<Vec<IBig>, Halt> {
        let term_bits = max_bits(terms) + (terms.len() + 1).ilog2() as usize + 1;
        let threads = threads_for(terms.len().pow(2), budget);
        let quiet: Limits = budget.limits().for_worker(threads);
        let (mut primes, mut found, mut bits) = (primes_below(1 << 31), Remainders::new(0), 0);
        while !found.is_enough_for(term_bits + max_bits(&found.values)) {
            let batch = try_map(threads, primes.by_ref().take(threads), budget, |prime| {
                let residues: Vec<u64> = terms.iter().map(|term| residue(term, prime)).collect();
                let found =
                    berlekamp::modulo_prime_power(prime.value(), 1, &residues, &quiet.start());
                found.map(|coefficients| (prime, coefficients))
            })?;
            for result in batch {
                let (prime, coefficients) = result?;
                if coefficients.len() > found.values.len() {
                    found = Remainders::new(coefficients.len());
                }
                if coefficients.len() == found.values.len() {
                    found.add(prime, &coefficients);
                }
                bits += 31;
            }
            let needed = term_bits + max_bits(&found.values);
            budget.report("proving the recurrence", bits, Some(bits.max(needed as u64)))?;
        }
        Ok(found.values)
    }

    fn power_of_x(
        &self,
        coefficients: &[IBig],
        exponent: u64,
        budget: &Budget,
    ) -> Result<Vec<IBig>, Halt> {
        let order = coefficients.len();
        let mut power: Vec<IBig> = (0..order).map(|degree| u8::from(degree == 0).into()).collect();
        for bit in (0..64 - exponent.leading_zeros()).rev().filter(|_| order > 0) {
            budget.fits(order as u64 * max_bits(&power) as u64)?;
            power = big_products::square(&power, budget)?;
            power.rotate_right((exponent >> bit & 1) as usize);
            reduce(&mut power, coefficients, budget)?;
            budget.report("jumping ahead", exponent >> bit, Some(exponent))?;
        }
        Ok(power)
    }

    /// The last squaring would be half of all the work, so a quadratic form replaces it. If r is
    /// x^h modulo the recurrence, then a(2h) = Σ rᵢ a(h + i), and a(h + i) = Σ rⱼ a(i + j).
    fn nth_term(
        &self,
        coefficients: &[IBig],
        terms: &[IBig],
        index: u64,
        budget: &Budget,
    ) -> Result<IBig, Halt> {
        let half = self.power_of_x(coefficients, index / 2, budget)?;
        let terms = &terms[(index % 2) as usize..];
        let bits = max_bits(&half) + max_bits(terms) + (half.len() + 1).ilog2() as usize + 1;
        Ok(big_products::dot(
            &half,
            |shift| plain_dot(&half, &terms[shift..], budget),
            bits,
            budget,
        )?)
    }
}
