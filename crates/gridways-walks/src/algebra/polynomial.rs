//! Powers of x modulo a recurrence, with coefficients modulo any number.

use gridways_core::internal::{Budget, ErrorExt, Halt};
use multiversion::multiversion;

use super::modulus::narrow_product;
use super::ntt::{self, MAX_SIZE, PRIMES, Transform};
use super::primes::is_prime;
use super::{Modulus, Ring};
use crate::Error;

/// Coefficients of a product that are summed at once, in registers.
const LANES: usize = 16;

/// x^`exponent` modulo the recurrence's characteristic polynomial, by repeated squaring. Each
/// reduction is a Barrett reduction: the reversed quotient is the product of the reversed dividend
/// and a fixed power series, `reciprocal`. O(L log L) for each bit of the exponent, after O(L²) to
/// compute `reciprocal`.
pub(super) fn power_of_x(
    modulus: Modulus,
    coefficients: &[u64],
    exponent: u64,
    budget: &Budget,
) -> Result<Vec<u64>, Halt> {
    let order = coefficients.len();
    if order == 0 {
        return Ok(Vec::new());
    }
    let multiplier = Multiplier::new(modulus, order, budget)?;
    // x^L is this polynomial, modulo the recurrence.
    let tail: Vec<u64> = coefficients.iter().rev().copied().collect();
    let mut reciprocal = vec![1];
    while reciprocal.len() < order {
        reciprocal.push(modulus.dot(&reciprocal, &tail[order - reciprocal.len()..]));
        if reciprocal.len().is_multiple_of(64) {
            budget.check()?;
        }
    }
    let (tail, reciprocal) = (multiplier.factor(tail), multiplier.factor(reciprocal));
    let bits = 64 - exponent.leading_zeros();
    let unreduced = (0..=bits).find(|&bit| exponent >> bit < order as u64).unwrap_or(bits);
    let mut power = vec![0; order];
    power[(exponent >> unreduced) as usize] = 1;
    for bit in (0..unreduced).rev() {
        let root = multiplier.factor(power);
        power = multiplier.product(&root, &root, 2 * order);
        power.rotate_right((exponent >> bit & 1) as usize);
        let top = power.drain(order..).rev().collect();
        let mut quotient = multiplier.product(&multiplier.factor(top), &reciprocal, order);
        quotient.reverse();
        let carried = multiplier.product(&multiplier.factor(quotient), &tail, order);
        power.iter_mut().zip(&carried).for_each(|(sum, term)| modulus.add(sum, term));
        budget.report("jumping ahead", (unreduced - bit).into(), Some(unreduced.into()))?;
    }
    Ok(power)
}

/// Multiplies polynomials of one length: by the schoolbook method if they are short, and else by
/// transforms.
struct Multiplier {
    modulus: Modulus,
    size: usize,
    transforms: Vec<Transform>,
}

/// A polynomial with its transforms.
struct Factor {
    coefficients: Vec<u64>,
    spectra: Vec<Vec<u32>>,
}

impl Multiplier {
    fn new(modulus: Modulus, length: usize, budget: &Budget) -> Result<Self, Error> {
        let (size, value) = ((2 * length).next_power_of_two(), modulus.value());
        if size > MAX_SIZE {
            return Err(Error::too_large("this recurrence is too long to use; try <<method=dp>>"));
        }
        budget.require(200 * size as u64, "this recurrence")?;
        let own = [value as u32];
        let primes: &[u32] = if length <= 64 {
            &[]
        } else if value < 1 << 30 && value % size as u64 == 1 && is_prime(value) {
            &own
        } else {
            // Enough primes that their product exceeds any unreduced coefficient of the result.
            let bits = 2 * (value.ilog2() + 1) + size.ilog2();
            &PRIMES[..bits.div_ceil(29) as usize]
        };
        let transforms = primes.iter().map(|&prime| Transform::new(prime, size)).collect();
        Ok(Self { modulus, size, transforms })
    }

    fn factor(&self, coefficients: Vec<u64>) -> Factor {
        let spectrum = |transform: &Transform| {
            let (prime, mut values) = (Modulus::new(transform.prime.into()), vec![0; self.size]);
            let pairs = values.iter_mut().zip(&coefficients);
            if self.modulus.is_small() && self.modulus.value() <= 4 * prime.value() {
                pairs.for_each(|(value, &coefficient)| *value = coefficient as u32);
            } else {
                pairs.for_each(|(value, &coefficient)| *value = prime.reduce(coefficient) as u32);
            }
            transform.forward(&mut values);
            values
        };
        Factor { spectra: self.transforms.iter().map(spectrum).collect(), coefficients }
    }

    /// The first `count` coefficients of the product.
    fn product(&self, one: &Factor, other: &Factor, count: usize) -> Vec<u64> {
        if self.transforms.is_empty() {
            return schoolbook_product(self.modulus, &one.coefficients, &other.coefficients, count);
        }
        let residues = self.transforms.iter().enumerate().map(|(place, transform)| {
            let mut values = vec![0; self.size];
            ntt::add_product(transform, &mut values, &one.spectra[place], &other.spectra[place]);
            transform.backward(&mut values);
            values.truncate(count);
            values
        });
        let mut rows: Vec<Vec<u32>> = residues.collect();
        if u64::from(self.transforms[0].prime) == self.modulus.value() {
            return rows[0].iter().map(|&value| value.into()).collect();
        }
        ntt::to_digits(&mut rows);
        let (mut sums, mut weight) = (vec![0u128; count], 1);
        for (digits, prime) in rows.iter().zip(PRIMES) {
            for (sum, &digit) in sums.iter_mut().zip(digits) {
                *sum += u128::from(digit) * u128::from(weight);
            }
            weight = self.modulus.multiply(weight, prime.into());
        }
        sums.into_iter().map(|sum| self.modulus.reduce_wide(sum)).collect()
    }
}

/// The first `count` coefficients of the product of two polynomials of one length.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
fn schoolbook_product(modulus: Modulus, one: &[u64], other: &[u64], count: usize) -> Vec<u64> {
    let length = one.len();
    if !modulus.is_small() {
        let backwards: Vec<u64> = other.iter().rev().copied().collect();
        let coefficient = |degree: usize| {
            let skipped = (degree + 1).saturating_sub(length);
            modulus.dot(&one[skipped..], &backwards[length + skipped - 1 - degree..])
        };
        return (0..count).map(coefficient).collect();
    }
    let padded = [&[0; LANES], other, &[0; LANES]].concat();
    // Subtracting this multiple of the modulus whenever a sum exceeds it prevents overflow.
    let multiple = (1 << 63) / modulus.value() * modulus.value();
    let mut product = Vec::with_capacity(count + LANES);
    for first in (0..count).step_by(LANES) {
        let mut sums = [0u64; LANES];
        for degree in (first + 1).saturating_sub(length)..length.min(first + LANES) {
            let terms = &padded[LANES + first - degree..][..LANES];
            for lane in 0..LANES {
                let sum = sums[lane].wrapping_add(narrow_product(one[degree], terms[lane]));
                sums[lane] = sum.min(sum.wrapping_sub(multiple));
            }
        }
        product.extend_from_slice(&sums);
    }
    product.truncate(count);
    for sum in &mut product {
        *sum = modulus.reduce(*sum);
    }
    product
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::{LimitsExt, Random};

    use super::*;
    use crate::Limits;

    #[test]
    fn a_power_equals_multiplying_by_x_again_and_again() {
        let (limits, mut random) = (Limits::new(), Random::new(2));
        for value in [2, 65_537, 998_244_353, 1_000_000_007, 1 << 31, (1 << 63) - 25, 1 << 63] {
            for order in [1, 2, 15, 16, 17, 64, 65, 128, 129, 2100] {
                let modulus = Modulus::new(value);
                let mut residue = || value - 1 - random.below(value) * random.below(2);
                let coefficients: Vec<u64> = (0..order).map(|_| residue()).collect();
                let tail: Vec<u64> = coefficients.iter().rev().copied().collect();
                let (mut plain, exponent) = (vec![0; order], 2 * order as u64 + 301);
                plain[0] = 1;
                for _ in 0..exponent {
                    plain.rotate_right(1);
                    let top = std::mem::take(&mut plain[0]);
                    crate::algebra::modulus::add_multiple(modulus, &mut plain, top, &tail);
                }
                let fast = power_of_x(modulus, &coefficients, exponent, &limits.start()).unwrap();
                assert_eq!(fast, plain, "order {order} modulo {value}");
            }
        }
    }
}
