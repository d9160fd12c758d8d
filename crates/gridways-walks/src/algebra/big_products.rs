//! Sums of products of very large integers.
//!
//! Products use the number-theoretic transform. Each integer is transformed once, however many
//! products it is in, and each sum is transformed back once. Squaring a polynomial of L
//! coefficients therefore takes 3L transforms, and not 3L²/2.

use dashu_int::Sign;
use dashu_int::ops::BitTest;
use gridways_core::internal::{Budget, parallel};
use multiversion::multiversion;

use super::ntt::{self, MAX_SIZE, PRIMES, Transform, fold};
use crate::{IBig, Stop};

/// For factors of fewer bits than this, `dashu`'s products are quicker.
const MIN_BITS: usize = 2000;
/// The same threshold for a single product, which shares its transforms with no other.
const MIN_BITS_ALONE: usize = 1 << 17;
/// The most bits in a factor. A longer one is split, so that each product takes under a second and
/// the limits can be checked in between.
const MAX_FACTOR_BITS: usize = (1 << 26) - 64;
/// How many points of each spectrum are combined at a time, so that they stay in the CPU's cache.
const STRIP: usize = 128;
/// How many doubled products [`Transform::reduce`] can take in one sum.
const BATCH: usize = 6;

/// A number's spectrum modulo each of three primes.
type Spectra = [Vec<u32>; 3];

pub(super) fn max_bits(values: &[IBig]) -> usize {
    values.iter().map(BitTest::bit_len).max().unwrap_or(0)
}

/// How many threads are worth starting for `work` word operations.
pub(super) fn threads_for(work: usize, budget: &Budget) -> usize {
    if work < 1 << 17 { 1 } else { budget.threads() }
}

/// One product. Very long factors are split, so that the limits are checked between the parts.
pub(crate) fn product(one: &IBig, other: &IBig, budget: &Budget) -> Result<IBig, Stop> {
    product_in_parts(one, other, MAX_FACTOR_BITS, budget)
}

fn product_in_parts(one: &IBig, other: &IBig, part: usize, budget: &Budget) -> Result<IBig, Stop> {
    let (long, short) = if one.bit_len() < other.bit_len() { (other, one) } else { (one, other) };
    let (bits, short_bits) = (long.bit_len(), short.bit_len());
    if bits.saturating_mul(short_bits) > 1 << 24 {
        budget.check()?;
    }
    if bits <= part
        && short_bits >= MIN_BITS_ALONE
        && let Some(layout) = Layout::new(1, bits, short_bits, 2, budget)
    {
        let (mut spectra, other) = (layout.forward(long), layout.forward(short));
        for (which, transform) in layout.transforms.iter().enumerate() {
            ntt::multiply(transform, &mut spectra[which], &other[which]);
        }
        return budget.check().map(|()| layout.backward(spectra));
    }
    if bits <= part / 8 || short_bits <= MIN_BITS {
        return Ok(long * short);
    }
    let high = long >> (bits / 2);
    let low = product_in_parts(&(long - (&high << (bits / 2))), short, part, budget)?;
    Ok((product_in_parts(&high, short, part, budget)? << (bits / 2)) + low)
}

/// Σ oneᵢ × otherᵢ, one product after another.
pub(super) fn plain_dot<'a>(
    one: impl IntoIterator<Item = &'a IBig>,
    other: impl IntoIterator<Item = &'a IBig>,
    budget: &Budget,
) -> Result<IBig, Stop> {
    one.into_iter().zip(other).map(|(one, other)| product(one, other, budget)).sum()
}

/// As [`plain_dot`], with the products shared among threads if they are long enough.
pub(super) fn parallel_dot(one: &[IBig], other: &[IBig], budget: &Budget) -> Result<IBig, Stop> {
    let words = |values: &[IBig]| max_bits(values) / 64 + 1;
    let threads =
        threads_for(one.len().saturating_mul(words(one)).saturating_mul(words(other)) / 8, budget);
    let share = one.len().div_ceil(threads).max(1);
    let shares = one.chunks(share).zip(other.chunks(share));
    parallel::map(threads, shares, |(one, other)| plain_dot(one, other, budget)).into_iter().sum()
}

/// The square of a polynomial, padded with one zero to twice as many coefficients.
pub(super) fn square(values: &[IBig], budget: &Budget) -> Result<Vec<IBig>, Stop> {
    let (count, bits) = (values.len(), max_bits(values));
    let threads = threads_for(count * count * (bits / 64 + 8), budget);
    let Some(layout) = Layout::shared(count, bits, bits, 2 * count, budget) else {
        let coefficient = |degree: usize| {
            let first = (degree + 1).saturating_sub(count);
            let lows = &values[first..degree.div_ceil(2)];
            let half = plain_dot(lows, values[..=degree - first].iter().rev(), budget)?;
            let middle = values.get(degree / 2).filter(|_| degree.is_multiple_of(2));
            Ok((half << 1) + plain_dot(middle, middle, budget)?)
        };
        return try_map(threads, 0..2 * count, budget, coefficient)?.into_iter().collect();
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
    other: impl Fn(usize) -> Result<IBig, Stop> + Sync,
    other_bits: usize,
    budget: &Budget,
) -> Result<IBig, Stop> {
    let (count, bits) = (values.len(), max_bits(values));
    let threads = threads_for(count * count * (bits / 64 + 8), budget);
    let Some(layout) = Layout::shared(count, bits, other_bits, 3 * threads, budget) else {
        let term = |place: usize| product(&values[place], &other(place)?, budget);
        return try_map(threads, 0..count, budget, term)?.into_iter().sum();
    };
    let shares = parallel::map(threads, 0..threads, |first| {
        let [mut sums, mut left, mut right] = [(); 3].map(|()| layout.zero());
        for place in (first..count).step_by(threads) {
            layout.forward_into(&values[place], &mut left);
            layout.forward_into(&other(place)?, &mut right);
            for (which, transform) in layout.transforms.iter().enumerate() {
                ntt::add_product(transform, &mut sums[which], &left[which], &right[which]);
            }
            budget.report("multiplying", place as u64, Some(count as u64))?;
        }
        Ok(layout.backward(sums))
    });
    shares.into_iter().sum()
}

/// [`parallel::map`], with a check of the limits before each item.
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
    /// The number of limbs in a product.
    limbs: usize,
    transforms: [Transform; 3],
}

impl Layout {
    /// As [`new`](Self::new), but `None` if there is only one product or the factors are short,
    /// since `dashu` is then quicker.
    fn shared(
        count: usize,
        bits: usize,
        other: usize,
        rows: usize,
        budget: &Budget,
    ) -> Option<Self> {
        (count > 1 && bits >= MIN_BITS).then(|| Self::new(count, bits, other, rows, budget))?
    }

    /// A layout for sums of `count` products of factors of `bits` and `other` bits. `None` if the
    /// factors are too long for the transform, or if the spectra of `rows` numbers do not fit in
    /// memory.
    fn new(count: usize, bits: usize, other: usize, rows: usize, budget: &Budget) -> Option<Self> {
        // The product of the three primes is over 2^89, and the sign takes one bit of that.
        let limb_bytes = if count * (bits / 32 + 1) <= 1 << 24 { 4 } else { 3 };
        let limbs = bits / (8 * limb_bytes) + other / (8 * limb_bytes) + 2;
        let size = limbs.next_power_of_two();
        let fits = size <= MAX_SIZE && budget.fits(16 * (rows as u64 + 2) * size as u64).is_ok();
        let transforms = || [0, 1, 2].map(|which| Transform::new(PRIMES[which], size));
        fits.then(|| Self { limb_bytes, limbs, transforms: transforms() })
    }

    fn zero(&self) -> Spectra {
        std::array::from_fn(|_| vec![0; self.limbs.next_power_of_two()])
    }

    fn forward(&self, value: &IBig) -> Spectra {
        let mut spectra = self.zero();
        self.forward_into(value, &mut spectra);
        spectra
    }

    fn forward_into(&self, value: &IBig, spectra: &mut Spectra) {
        let (sign, words) = value.as_sign_words();
        let mut bytes = vec![0; size_of_val(words) + 3];
        for (bytes, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
            *bytes = word.to_le_bytes();
        }
        let count = value.bit_len().div_ceil(8 * self.limb_bytes);
        for (values, transform) in spectra.iter_mut().zip(&self.transforms) {
            let (limbs, zeros) = values.split_at_mut(count);
            load(limbs, &bytes, self.limb_bytes, sign == Sign::Negative, transform.prime);
            zeros.fill(0);
            transform.forward(values);
        }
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
            // A top digit above half its prime means that the sum is negative.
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

/// Sets `limbs` to the residues of the limbs in `bytes`, below four times the prime.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
fn load(limbs: &mut [u32], bytes: &[u8], limb_bytes: usize, negative: bool, prime: u32) {
    if limb_bytes == 4 {
        let bytes = &bytes.as_chunks().0[..limbs.len()];
        for at in 0..limbs.len() {
            limbs[at] = u32::from_le_bytes(bytes[at]);
        }
    } else {
        for at in 0..limbs.len() {
            limbs[at] =
                u32::from_le_bytes([bytes[3 * at], bytes[3 * at + 1], bytes[3 * at + 2], 0]);
        }
    }
    let twice = 2 * prime;
    for limb in limbs {
        let residue = fold(fold(*limb, twice), twice);
        *limb = if negative { twice.wrapping_sub(residue) } else { residue };
    }
}

/// Squares, point by point, the polynomial whose coefficients fill the first half of `rows`.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
fn square_points(transform: &Transform, rows: &mut [&mut [u32]]) {
    let count = rows.len().div_ceil(2);
    let mut strips = vec![[0u32; STRIP]; count];
    for first in (0..rows[0].len()).step_by(STRIP) {
        for place in 0..count {
            strips[place].copy_from_slice(&rows[place][first..][..STRIP]);
        }
        for degree in 0..rows.len() {
            let totals = &mut rows[degree][first..][..STRIP];
            totals.fill(0);
            for batch in ((degree + 1).saturating_sub(count)..=degree / 2).step_by(BATCH) {
                let mut sums = [0u64; STRIP];
                for low in batch..(batch + BATCH).min(degree / 2 + 1) {
                    let doubled = u32::from(2 * low != degree);
                    let (one, other) = (&strips[low], &strips[degree - low]);
                    for at in 0..STRIP {
                        let product = u64::from(one[at] << doubled) * u64::from(other[at]);
                        sums[at] = sums[at].wrapping_add(product);
                    }
                }
                for at in 0..STRIP {
                    let total = totals[at].wrapping_add(transform.reduce(sums[at]));
                    totals[at] = fold(total, 2 * transform.prime);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::{LimitsExt, Random};

    use super::*;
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
            let middle =
                dot(&values, |at| Ok(values[count - 1 - at].clone()), bits, &limits.start());
            assert!(middle.unwrap() == plain[count - 1], "{count} of {bits}");
            let backwards: Vec<IBig> = values.iter().rev().cloned().collect();
            let middle = parallel_dot(&values, &backwards, &limits.start());
            assert!(middle.unwrap() == plain[count - 1], "{count} of {bits}");
        }
    }

    #[test]
    fn a_product_in_parts_equals_a_whole_one() {
        let (one, other) = (IBig::from(-3).pow(400_001), IBig::from(7).pow(50_000));
        for limits in [Limits::new(), Limits::new().memory_limit(1000)] {
            for part in [MAX_FACTOR_BITS, 200_000] {
                assert!(product_in_parts(&one, &other, part, &limits.start()) == Ok(&one * &other));
            }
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
