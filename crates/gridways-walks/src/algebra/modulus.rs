//! Arithmetic modulo any number from 1 to 2^63.

use gridways_core::internal::ErrorExt;
use multiversion::multiversion;

use crate::Error;

/// Residues are `u64`s below the modulus, so two of them add without overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Modulus {
    value: u64,
    reciprocal: u64,
}

impl Modulus {
    pub(crate) const fn new(value: u64) -> Self {
        Self { value, reciprocal: u64::MAX / value }
    }

    pub(crate) fn checked(value: u64) -> Result<Self, Error> {
        match value {
            0 => {
                Err(Error::invalid("the modulus is 0; give 1 or more, or drop <<mod>> to be exact"))
            }
            1..=0x8000_0000_0000_0000 => Ok(Self::new(value)),
            _ => Err(Error::too_large("the modulus is past the limit of 2^63; use a smaller one")),
        }
    }

    pub(crate) const fn value(self) -> u64 {
        self.value
    }

    /// Whether residues fit 32 bits, so that vector instructions can multiply them.
    pub(crate) const fn is_small(self) -> bool {
        self.value <= 1 << 31
    }

    /// Reduces a `value` that is below twice the modulus. If the subtraction wraps around, `min`
    /// keeps `value`.
    #[inline(always)]
    pub(crate) fn fold(self, value: u64) -> u64 {
        value.min(value.wrapping_sub(self.value))
    }

    /// `value` modulo the modulus, by Barrett reduction. The estimated quotient is at most 1 too
    /// small.
    #[inline(always)]
    pub(crate) fn reduce(self, value: u64) -> u64 {
        let quotient = ((u128::from(value) * u128::from(self.reciprocal)) >> 64) as u64;
        self.fold(value - quotient * self.value)
    }

    #[inline(always)]
    pub(crate) fn reduce_wide(self, value: u128) -> u64 {
        match u64::try_from(value) {
            Ok(value) => self.reduce(value),
            Err(_) => (value % u128::from(self.value)) as u64,
        }
    }

    #[inline(always)]
    pub(crate) fn subtract(self, one: u64, other: u64) -> u64 {
        self.fold(one + (self.value - other))
    }

    #[inline]
    pub(crate) fn multiply(self, one: u64, other: u64) -> u64 {
        self.reduce_wide(u128::from(one) * u128::from(other))
    }

    pub(crate) fn power(self, base: u64, exponent: u64) -> u64 {
        (0..64 - exponent.leading_zeros()).rev().fold(self.reduce(1), |power, bit| {
            let square = self.multiply(power, power);
            if exponent >> bit & 1 == 1 { self.multiply(square, base) } else { square }
        })
    }

    /// The residue that is 1 modulo `factor`, and 0 modulo (modulus / `factor`). Those two numbers
    /// must be coprime. The Chinese remainder theorem sums multiples of such residues.
    pub(crate) fn crt_basis(self, factor: Self) -> u64 {
        let rest = self.value / factor.value;
        rest * factor.inverse(factor.reduce(rest))
    }

    /// The inverse of `value`, by the extended Euclidean algorithm. `value` must be coprime to the
    /// modulus.
    pub(crate) fn inverse(self, value: u64) -> u64 {
        // The Bézout coefficients alternate in sign, so only their absolute values are kept.
        let (mut remainders, mut bezout, mut negative) = ((self.value, value), (0, 1), true);
        while remainders.1 != 0 {
            bezout = (bezout.1, bezout.0 + remainders.0 / remainders.1 * bezout.1);
            (remainders, negative) = ((remainders.1, remainders.0 % remainders.1), !negative);
        }
        if negative { self.subtract(0, bezout.0) } else { self.fold(bezout.0) }
    }
}

#[inline(always)]
pub(super) fn narrow_product(one: u64, other: u64) -> u64 {
    u64::from(one as u32) * u64::from(other as u32)
}

/// The dot product. The high and the low halves of the products are summed separately, so that
/// nothing is reduced until the end.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
pub(super) fn dot(modulus: Modulus, one: &[u64], other: &[u64]) -> u64 {
    let count = one.len().min(other.len());
    let (one, other) = (&one[..count], &other[..count]);
    if modulus.is_small() {
        let (mut wrapped, mut high) = (0u64, 0u64);
        for at in 0..count {
            let product = narrow_product(one[at], other[at]);
            (wrapped, high) = (wrapped.wrapping_add(product), high.wrapping_add(product >> 32));
        }
        let low = wrapped.wrapping_sub(high << 32);
        return modulus.reduce_wide((u128::from(high) << 32) + u128::from(low));
    }
    let (mut low, mut high) = (0u128, 0u128);
    for at in 0..count {
        let product = u128::from(one[at]) * u128::from(other[at]);
        (low, high) = (low + u128::from(product as u64), high + (product >> 64));
    }
    modulus.reduce_wide((u128::from(modulus.reduce_wide(high)) << 64) + low)
}

/// `sums += factor × terms`, by Shoup's modular multiplication: one division, made in advance for
/// `factor`, gives every product's quotient to within 1.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
pub(crate) fn add_multiple(modulus: Modulus, sums: &mut [u64], factor: u64, terms: &[u64]) {
    let (value, count) = (modulus.value, sums.len().min(terms.len()));
    let (sums, terms) = (&mut sums[..count], &terms[..count]);
    if modulus.is_small() {
        let ratio = (factor << 32) / value;
        for at in 0..count {
            let (sum, term) = (&mut sums[at], terms[at]);
            let quotient = narrow_product(term, ratio) >> 32;
            let product =
                narrow_product(term, factor).wrapping_sub(narrow_product(quotient, value));
            *sum = modulus.fold(sum.wrapping_add(modulus.fold(product)));
        }
    } else if value.is_power_of_two() {
        for at in 0..count {
            let (sum, term) = (&mut sums[at], terms[at]);
            *sum = sum.wrapping_add(term.wrapping_mul(factor)) & (value - 1);
        }
    } else {
        let ratio = (u128::from(factor) << 64) / u128::from(value);
        for at in 0..count {
            let (sum, term) = (&mut sums[at], terms[at]);
            let quotient = ((u128::from(term) * u128::from(ratio as u64)) >> 64) as u64;
            let product = term.wrapping_mul(factor).wrapping_sub(quotient.wrapping_mul(value));
            *sum = modulus.fold(*sum + modulus.fold(product));
        }
    }
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::Random;

    use super::*;

    #[test]
    fn every_routine_holds_at_the_edges() {
        let mut random = Random::new(1);
        for value in [1, 2, 9, (1 << 31) - 1, 1 << 31, (1 << 31) + 1, (1 << 63) - 25, 1 << 63] {
            let (modulus, wide) = (Modulus::new(value), u128::from(value));
            let mut residues = vec![value - 1; 70];
            residues.extend((0..61).map(|_| random.below(value)));
            let square = |&residue: &u64| u128::from(residue).pow(2) % wide;
            let sum = residues.iter().map(square).sum::<u128>() % wide;
            assert_eq!(dot(modulus, &residues, &residues), sum as u64);
            assert_eq!(modulus.reduce(u64::MAX), u64::MAX % value);
            for &factor in &residues[69..] {
                let mut sums = residues.clone();
                add_multiple(modulus, &mut sums, factor, &residues);
                let plain = |&it: &u64| (u128::from(it) * (u128::from(factor) + 1) % wide) as u64;
                assert_eq!(sums, residues.iter().map(plain).collect::<Vec<_>>());
                if crate::algebra::gcd(factor, value) == 1 {
                    assert_eq!(modulus.multiply(factor, modulus.inverse(factor)), 1 % value);
                }
            }
        }
    }
}
