//! The shortest recurrence of a sequence, modulo any number.
//!
//! Modulo a prime, this is the Berlekamp–Massey algorithm. A *discrepancy* is the error with which
//! a candidate recurrence predicts the next term. Modulo p^e, one discrepancy cannot always be
//! divided by an earlier one. So, following Reeds and Sloane (1985), the algorithm keeps e
//! candidate polynomials, whose constant terms are 1, p, p², …. For each power of p, it also keeps
//! the best earlier failure whose discrepancy divides that power.

use std::rc::Rc;

use gridways_core::internal::{Budget, Checkpoint};

use super::modulus::add_multiple;
use super::{Modulus, Ring, factors};
use crate::Stop;

/// O(terms²) for each prime factor of the modulus, counted with its exponent.
pub(super) fn shortest_recurrence(
    modulus: Modulus,
    terms: &[u64],
    budget: &Budget,
) -> Result<Vec<u64>, Stop> {
    let mut coefficients = Vec::new();
    for (prime, exponent) in factors(modulus.value()) {
        let part = modulo_prime_power(prime, exponent, terms, budget)?;
        let selector = modulus.crt_basis(Modulus::new(prime.pow(exponent)));
        coefficients.resize(coefficients.len().max(part.len()), 0);
        add_multiple(modulus, &mut coefficients, selector, &part);
    }
    Ok(coefficients)
}

/// A candidate polynomial, saved when it predicted a term wrongly.
struct Failure {
    polynomial: Vec<u64>,
    /// The number of terms seen, the wrong one included.
    seen: usize,
    /// The discrepancy was `power`, a power of the prime, times a unit. `inverse` is that unit's
    /// inverse.
    power: u64,
    inverse: u64,
}

impl Failure {
    /// The length that its polynomial has once it is shifted to correct term number `seen`, counted
    /// from 1.
    fn length_at(&self, seen: usize) -> usize {
        self.polynomial.len() + seen - self.seen
    }
}

/// The shortest recurrence modulo `prime`^`exponent`. `terms` need not be reduced.
pub(super) fn modulo_prime_power(
    prime: u64,
    exponent: u32,
    terms: &[u64],
    budget: &Budget,
) -> Result<Vec<u64>, Stop> {
    let modulus = Modulus::new(prime.pow(exponent));
    let backwards: Vec<u64> = terms.iter().rev().map(|&term| modulus.reduce(term)).collect();
    let mut candidates: Vec<Vec<u64>> = (0..exponent).map(|times| vec![prime.pow(times)]).collect();
    // The initial failure. Correcting with it only lengthens a candidate, until the mispredicted
    // term counts as an initial term, which needs no prediction.
    let lengthen = Rc::new(Failure { polynomial: vec![0], seen: 0, power: 1, inverse: 1 });
    let mut best = vec![lengthen; exponent as usize];
    let mut checkpoint =
        Checkpoint::new(budget, "finding the recurrence", Some(terms.len() as u64));
    for seen in 1..=terms.len() {
        let mut failures = Vec::new();
        for candidate in &mut candidates {
            checkpoint.spend(candidate.len(), seen as u64)?;
            let error = modulus.dot(candidate, &backwards[terms.len() - seen..]);
            if error == 0 || candidate.len() > seen {
                continue;
            }
            let (times, power) = valuation(error, prime);
            let saved = &best[times];
            let length = saved.length_at(seen);
            if length > candidate.len() {
                let (polynomial, inverse) = (candidate.clone(), modulus.inverse(error / power));
                failures.push((times, Rc::new(Failure { polynomial, seen, power, inverse })));
                candidate.resize(length, 0);
            }
            let factor = modulus.negate(&modulus.multiply(error / saved.power, saved.inverse));
            add_multiple(modulus, &mut candidate[seen - saved.seen..], factor, &saved.polynomial);
        }
        for (times, failure) in failures {
            let longer = |old: &&mut Rc<Failure>| old.length_at(seen) > failure.length_at(seen);
            best[times..].iter_mut().filter(longer).for_each(|old| *old = Rc::clone(&failure));
        }
    }
    Ok(candidates[0][1..].iter().map(|value| modulus.negate(value)).collect())
}

/// The exponent of `prime` in `value`, and `prime` to that power.
fn valuation(value: u64, prime: u64) -> (usize, u64) {
    let (mut times, mut power) = (0, 1);
    while (value / power).is_multiple_of(prime) {
        (times, power) = (times + 1, power * prime);
    }
    (times, power)
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::LimitsExt;

    use super::*;
    use crate::Limits;

    fn digits(mut number: u64, base: u64, count: usize) -> Vec<u64> {
        let mut next = || (number % base, number /= base).0;
        (0..count).map(|_| next()).collect()
    }

    #[test]
    fn no_shorter_recurrence_fits_any_short_sequence() {
        let limits = Limits::new();
        for (value, count) in [(2u64, 8), (4, 6), (6, 4), (8, 4), (9, 4)] {
            for number in 0..value.pow(count) {
                let terms = digits(number, value, count as usize);
                let fits = |coefficients: &[u64]| {
                    terms.windows(coefficients.len() + 1).all(|window| {
                        let earlier = window.iter().rev().skip(1).zip(coefficients);
                        earlier.map(|(a, c)| a * c).sum::<u64>() % value == window[window.len() - 1]
                    })
                };
                let found = shortest_recurrence(Modulus::new(value), &terms, &limits.start());
                let found = found.unwrap();
                assert!(fits(&found), "{terms:?} modulo {value}");
                if let Some(less) = found.len().checked_sub(1) {
                    let mut shorter = (0..value.pow(less as u32)).map(|it| digits(it, value, less));
                    assert!(!shorter.any(|it| fits(&it)), "{terms:?} modulo {value}");
                }
            }
        }
    }
}
