//! Sums of products of very large integers.
//!
//! Each integer is transformed once, however many products it enters, and each sum is transformed
//! back once. Squaring a polynomial of L coefficients so costs 3L transforms, not 3L²/2.

use dashu_int::ops::{BitTest, UnsignedAbs};
use multiversion::multiversion;

use super::ntt::{self, LONGEST, PRIMES, Transform, fold};
use crate::limits::{Budget, parallel};
use crate::{IBig, Stop};

/// Below this many bits, plain products are quicker.
const SHORTEST: usize = 2000;
/// Points of all spectra that are combined at once, within the cache.
const STRIP: usize = 128;
/// The products that [`Transform::reduce`] takes at once, when each is doubled.
const BATCH: usize = 6;

/// A number's spectrum modulo each of three primes.
type Spectra = [Vec<u32>; 3];

pub(super) fn most_bits(values: &[IBig]) -> usize {
    values.iter().map(BitTest::bit_len).max().unwrap_or(0)
}

/// The threads that are worth starting for `work` operations on words.
pub(super) fn threads_for(work: usize, budget: &Budget) -> usize {
    if work < 1 << 17 { 1 } else { budget.threads() }
}

/// The square of a polynomial, with a zero on top: twice as many coefficients.
pub(super) fn square(values: &[IBig], budget: &Budget) -> Result<Vec<IBig>, Stop> {
    let (count, bits) = (values.len(), most_bits(values));
    let threads = threads_for(count * count * (bits / 64 + 8), budget);
    let Some(layout) = Layout::new(count, bits, bits, 2 * count, budget) else {
        return try_map(threads, 0..2 * count, budget, |degree| {
            let pairs = (degree + 1).saturating_sub(count)..degree.div_ceil(2);
            let half: IBig = pairs.map(|low| &values[low] * &values[degree - low]).sum();
            (half << 1) + if degree % 2 == 0 { values[degree / 2].sqr() } else { 0u8.into() }
        });
    };
    let mut rows = try_map(threads, 0..2 * count - 1, budget, |place| match values.get(place) {
        Some(value) => layout.forward(value),
        None => layout.zero(),
    })?;
    for (which, transform) in layout.transforms.iter().enumerate() {
        let mut cuts: Vec<_> =
            rows.iter_mut().map(|row| row[which].chunks_mut(8 * STRIP)).collect();
        let columns = std::iter::from_fn(|| cuts.iter_mut().map(Iterator::next).collect());
        try_map(threads, columns, budget, |mut rows: Vec<_>| square_points(transform, &mut rows))?;
    }
    let mut square = try_map(threads, rows, budget, |row| layout.backward(row))?;
    square.push(IBig::ZERO);
    Ok(square)
}

/// Σ valuesᵢ × other(i), where `other` has at most `other_bits` bits.
pub(super) fn dot(
    values: &[IBig],
    other: impl Fn(usize) -> IBig + Sync,
    other_bits: usize,
    budget: &Budget,
) -> Result<IBig, Stop> {
    let (count, bits) = (values.len(), most_bits(values));
    let threads = threads_for(count * count * (bits / 64 + 8), budget);
    let Some(layout) = Layout::new(count, bits, other_bits, 3 * threads, budget) else {
        let products = try_map(threads, 0..count, budget, |place| &values[place] * other(place))?;
        return Ok(products.into_iter().sum());
    };
    let shares = parallel::map(threads, 0..threads, |first| {
        let mut sums = layout.zero();
        for place in (first..count).step_by(threads) {
            let (one, other) = (layout.forward(&values[place]), layout.forward(&other(place)));
            for (which, transform) in layout.transforms.iter().enumerate() {
                ntt::add_product(transform, &mut sums[which], &one[which], &other[which]);
            }
            budget.report("multiplying", place as u64, Some(count as u64))?;
        }
        Ok(layout.backward(sums))
    });
    shares.into_iter().sum()
}

pub(super) fn try_map<T: Send, R: Send>(
    threads: usize,
    items: impl IntoIterator<Item = T>,
    budget: &Budget,
    work: impl Fn(T) -> R + Sync,
) -> Result<Vec<R>, Stop> {
    parallel::map(threads, items, |item| budget.check().map(|()| work(item))).into_iter().collect()
}

/// How numbers are cut into limbs, and the transforms that convolve those.
struct Layout {
    limb_bytes: usize,
    /// The limbs of a product.
    limbs: usize,
    transforms: [Transform; 3],
}

impl Layout {
    /// For sums of `count` products, unless transforms do not pay or `rows` spectra do not fit.
    fn new(count: usize, bits: usize, other: usize, rows: usize, budget: &Budget) -> Option<Self> {
        // The three primes hold 2^89, and one bit of that is the sign.
        let limb_bytes = if count * (bits / 32 + 1) <= 1 << 24 { 4 } else { 3 };
        let limbs = bits / (8 * limb_bytes) + other / (8 * limb_bytes) + 2;
        let size = limbs.next_power_of_two();
        let fits = size <= LONGEST && budget.fits(16 * (rows as u64 + 2) * size as u64).is_ok();
        let transforms = || [0, 1, 2].map(|which| Transform::new(PRIMES[which], size));
        (count > 3 && bits >= SHORTEST && fits).then(|| Self {
            limb_bytes,
            limbs,
            transforms: transforms(),
        })
    }

    fn zero(&self) -> Spectra {
        std::array::from_fn(|_| vec![0; self.limbs.next_power_of_two()])
    }

    fn forward(&self, value: &IBig) -> Spectra {
        let (negative, mut bytes) =
            (*value < IBig::ZERO, value.unsigned_abs().to_le_bytes().into_vec());
        bytes.extend([0; 3]);
        let limbs: Vec<u32> = match self.limb_bytes {
            4 => bytes.as_chunks().0.iter().map(|&limb| u32::from_le_bytes(limb)).collect(),
            _ => bytes
                .as_chunks()
                .0
                .iter()
                .map(|&[a, b, c]| u32::from_le_bytes([a, b, c, 0]))
                .collect(),
        };
        let mut spectra = self.zero();
        for (values, transform) in spectra.iter_mut().zip(&self.transforms) {
            let twice = 2 * transform.prime;
            for (value, &limb) in values.iter_mut().zip(&limbs) {
                let limb = fold(fold(limb, twice), twice);
                *value = if negative { twice - limb } else { limb };
            }
            transform.forward(values);
        }
        spectra
    }

    fn backward(&self, mut spectra: Spectra) -> IBig {
        for (values, transform) in spectra.iter_mut().zip(&self.transforms) {
            transform.backward(values);
            values.truncate(self.limbs);
        }
        ntt::to_digits(&mut spectra);
        let [first, second, third] = [0, 1, 2].map(|which| i64::from(PRIMES[which]));
        let (mut bytes, mut carry) = (vec![0; self.limbs * self.limb_bytes + 16], 0i128);
        let digits = spectra[0].iter().zip(&spectra[1]).zip(&spectra[2]);
        for (at, ((&low, &middle), &high)) in (0..).step_by(self.limb_bytes).zip(digits) {
            // A top digit in the upper half stands for a negative sum.
            let high = i64::from(high) - third * i64::from(i64::from(high) > third / 2);
            carry += i128::from(high * second + i64::from(middle)) * i128::from(first);
            carry += i128::from(low);
            bytes[at..at + 4].copy_from_slice(&(carry as u32).to_le_bytes());
            carry = if self.limb_bytes == 4 { carry >> 32 } else { carry >> 24 };
        }
        bytes[self.limbs * self.limb_bytes..].copy_from_slice(&carry.to_le_bytes());
        IBig::from_le_bytes(&bytes)
    }
}

/// Squares, point by point, the polynomial whose coefficients fill the first half of `rows`.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
fn square_points(transform: &Transform, rows: &mut [&mut [u32]]) {
    let count = rows.len().div_ceil(2);
    let mut strips = vec![[0u32; STRIP]; count];
    for first in (0..rows[0].len()).step_by(STRIP) {
        for (strip, row) in strips.iter_mut().zip(rows.iter()) {
            strip.copy_from_slice(&row[first..][..STRIP]);
        }
        for (degree, row) in rows.iter_mut().enumerate() {
            let totals = &mut row[first..][..STRIP];
            totals.fill(0);
            for batch in ((degree + 1).saturating_sub(count)..=degree / 2).step_by(BATCH) {
                let mut sums = [0u64; STRIP];
                for low in batch..(batch + BATCH).min(degree / 2 + 1) {
                    let doubled = u32::from(2 * low != degree);
                    let pairs = strips[low].iter().zip(&strips[degree - low]);
                    for (sum, (&one, &other)) in sums.iter_mut().zip(pairs) {
                        *sum = sum.wrapping_add(u64::from(one << doubled) * u64::from(other));
                    }
                }
                for (total, &sum) in totals.iter_mut().zip(&sums) {
                    *total = fold(total.wrapping_add(transform.reduce(sum)), 2 * transform.prime);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::{Limits, UBig};

    #[test]
    fn transformed_sums_equal_plain_ones() {
        let (limits, mut random) = (Limits::new().threads(2), Random::new(3));
        for (count, bits) in [(1, 5000), (4, 100), (4, 2000), (5, 2047), (17, 4096), (6, 150_000)] {
            let largest = (UBig::ONE << bits) - 1u8;
            let value = |place: usize| {
                let size =
                    if place % 3 == 2 { random.below_big(&largest) } else { largest.clone() };
                IBig::from(size) * [1, -1, 1, 0, -1][place % 5]
            };
            let values: Vec<IBig> = (0..count).map(value).collect();
            let mut plain = vec![IBig::ZERO; 2 * count];
            for (low, one) in values.iter().enumerate() {
                plain[low..].iter_mut().zip(&values).for_each(|(sum, other)| *sum += one * other);
            }
            assert!(square(&values, &limits.start()).unwrap() == plain, "{count} of {bits}");
            let middle = dot(&values, |at| values[count - 1 - at].clone(), bits, &limits.start());
            assert!(middle.unwrap() == plain[count - 1], "{count} of {bits}");
        }
    }

    #[test]
    fn short_limbs_serve_where_sums_would_overflow() {
        let value = IBig::from(-7).pow(3001);
        let bits = value.bit_len();
        let layout = Layout::new(1 << 24, bits, bits, 2, &Limits::new().start()).unwrap();
        let (mut sums, one, other) =
            (layout.zero(), layout.forward(&value), layout.forward(&-&value));
        for (which, transform) in layout.transforms.iter().enumerate() {
            ntt::add_product(transform, &mut sums[which], &one[which], &other[which]);
        }
        assert!(layout.limb_bytes == 3 && layout.backward(sums) == -IBig::from(value.sqr()));
    }
}
