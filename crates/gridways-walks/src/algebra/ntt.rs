//! The number-theoretic transform modulo primes below 2^30, in loops that vectorise.
//!
//! Values stay below four times the prime between layers, and are reduced only as far as the next
//! layer needs (Harvey, 2014). A *spectrum* is the result of a transform. It is left in
//! bit-reversed order, which makes no difference to pointwise products.

use multiversion::multiversion;

use super::Modulus;

/// Each prime is 1 modulo [`MAX_SIZE`]. The product of the first n exceeds 2^(29 n).
pub(super) const PRIMES: [u32; 6] =
    [998_244_353, 897_581_057, 880_803_841, 754_974_721, 645_922_817, 595_591_169];
pub(super) const MAX_SIZE: usize = 1 << 23;
/// A block of this many values (16 KiB) stays in the L1 cache through all its layers.
const CACHED_BLOCK: usize = 1 << 12;
/// If a layer has fewer roots than this, they are repeated, so that its loop fills whole vectors.
const RUN: usize = 64;

/// Subtracts `bound` if `value` is at least `bound`, without a branch.
#[inline(always)]
pub(super) fn fold(value: u32, bound: u32) -> u32 {
    value.min(value.wrapping_sub(bound))
}

/// `value × factor` modulo `prime`, reduced only to below twice the prime. `ratio` is factor × 2^32
/// / prime (Shoup's modular multiplication).
#[inline(always)]
fn times(value: u32, (factor, ratio): (u32, u32), prime: u32) -> u32 {
    let quotient = ((u64::from(value) * u64::from(ratio)) >> 32) as u32;
    value.wrapping_mul(factor).wrapping_sub(quotient.wrapping_mul(prime))
}

fn with_ratio(factor: u64, prime: u32) -> (u32, u32) {
    (factor as u32, ((factor << 32) / u64::from(prime)) as u32)
}

/// The twiddle factors. The one for block b of any layer is at index b.
struct Roots {
    factors: Vec<u32>,
    ratios: Vec<u32>,
}

impl Roots {
    /// `root` has order `size`.
    fn new(prime: u32, root: u64, size: usize) -> Self {
        let modulus = Modulus::new(prime.into());
        let mut powers = vec![1];
        while powers.len() < size / 2 {
            let step = modulus.power(root, (size / 4 / powers.len()) as u64);
            powers.extend_from_within(..);
            let half = powers.len() / 2;
            powers[half..].iter_mut().for_each(|power| *power = modulus.multiply(*power, step));
        }
        let (factors, ratios) = powers.into_iter().map(|power| with_ratio(power, prime)).unzip();
        Self { factors, ratios }
    }
}

pub(super) struct Transform {
    pub(super) prime: u32,
    /// −1 / prime modulo 2^32, for Montgomery's reduction.
    negated_inverse: u32,
    /// Cancels the constant factors that the transforms and one Montgomery reduction introduce.
    scale: (u32, u32),
    forward: Roots,
    backward: Roots,
}

impl Transform {
    /// `size` is a power of two, at least 16, that divides `prime − 1`.
    pub(super) fn new(prime: u32, size: usize) -> Self {
        let (modulus, order) = (Modulus::new(prime.into()), u64::from(prime - 1));
        let non_residue = (2..order).find(|&base| modulus.power(base, order / 2) == order);
        let root = modulus.power(non_residue.expect("half of all residues"), order / size as u64);
        let scale = modulus.multiply(modulus.inverse(size as u64), 1 << 32);
        Self {
            prime,
            negated_inverse: (Modulus::new(1 << 32).inverse(prime.into()) as u32).wrapping_neg(),
            scale: with_ratio(scale, prime),
            forward: Roots::new(prime, root, size),
            backward: Roots::new(prime, modulus.inverse(root), size),
        }
    }

    /// Transforms in place. The input is below four times the prime, and the output below the
    /// prime.
    pub(super) fn forward(&self, values: &mut [u32]) {
        forward(self, values, &mut [0; CACHED_BLOCK], 0);
    }

    /// The inverse transform, in place. The input must come from [`reduce`](Self::reduce). The
    /// output is below the prime.
    pub(super) fn backward(&self, values: &mut [u32]) {
        backward(self, values, &mut [0; CACHED_BLOCK], 0);
    }

    /// Montgomery reduction of a sum of up to 12 pointwise products. The result is below twice the
    /// prime.
    #[inline(always)]
    pub(super) fn reduce(&self, sum: u64) -> u32 {
        let multiple = u64::from((sum as u32).wrapping_mul(self.negated_inverse));
        fold(((sum + multiple * u64::from(self.prime)) >> 32) as u32, 2 * self.prime)
    }
}

#[inline(always)]
fn butterfly<const FORWARD: bool>([low, high]: [u32; 2], root: (u32, u32), prime: u32) -> [u32; 2] {
    let twice = 2 * prime;
    if FORWARD {
        let (kept, twiddled) = (fold(low, twice), times(high, root, prime));
        [kept.wrapping_add(twiddled), kept.wrapping_add(twice).wrapping_sub(twiddled)]
    } else {
        let difference = low.wrapping_add(twice).wrapping_sub(high);
        [fold(low.wrapping_add(high), twice), times(difference, root, prime)]
    }
}

/// One layer of butterflies between the two halves of block number `part`.
#[inline(always)]
fn outer_layer<const FORWARD: bool>(roots: &Roots, values: &mut [u32], part: usize, prime: u32) {
    let (root, half) = ((roots.factors[part], roots.ratios[part]), values.len() / 2);
    let (lows, highs) = values[..2 * half].split_at_mut(half);
    for at in 0..half {
        [lows[at], highs[at]] = butterfly::<FORWARD>([lows[at], highs[at]], root, prime);
    }
}

/// One layer of butterflies for `count` blocks: from `halves` into `pairs` if `FORWARD`, and else
/// back.
///
/// The blocks are interleaved value by value (Pease, 1968). Every layer is then one long loop that
/// reads two halves and writes pairs, however short its blocks are.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
fn inner_layer<const FORWARD: bool>(
    roots: &Roots,
    halves: &mut [u32],
    pairs: &mut [u32],
    (part, count): (usize, usize),
    prime: u32,
) {
    let mut factors = &roots.factors[part * count..][..count];
    let mut ratios = &roots.ratios[part * count..][..count];
    let (mut tiled_factors, mut tiled_ratios) = ([0; RUN], [0; RUN]);
    let (half, run) = (halves.len() / 2, count.max(RUN).min(halves.len() / 2));
    if count < run {
        for at in 0..run {
            let block = at & (count - 1);
            (tiled_factors[at], tiled_ratios[at]) = (factors[block], ratios[block]);
        }
        (factors, ratios) = (&tiled_factors, &tiled_ratios);
    }
    let (factors, ratios) = (&factors[..run], &ratios[..run]);
    let ((lows, highs), pairs) = (halves.split_at_mut(half), pairs.as_chunks_mut::<2>().0);
    for first in (0..half / run).map(|which| which * run) {
        let (lows, highs) = (&mut lows[first..][..run], &mut highs[first..][..run]);
        let pairs = &mut pairs[first..][..run];
        for at in 0..run {
            let root = (factors[at], ratios[at]);
            if FORWARD {
                [pairs[at][0], pairs[at][1]] =
                    butterfly::<true>([lows[at], highs[at]], root, prime);
            } else {
                [lows[at], highs[at]] =
                    butterfly::<false>([pairs[at][0], pairs[at][1]], root, prime);
            }
        }
    }
}

/// Runs all the layers of a block, alternating between `values` and `spare` as the buffer.
#[inline(always)]
fn inner_layers<'a, const FORWARD: bool>(
    roots: &Roots,
    mut values: &'a mut [u32],
    mut spare: &'a mut [u32],
    part: usize,
    prime: u32,
) {
    let levels = values.len().ilog2();
    for level in 0..levels {
        if FORWARD {
            inner_layer::<true>(roots, values, spare, (part, 1 << level), prime);
        } else {
            inner_layer::<false>(roots, spare, values, (part, 1 << (levels - 1 - level)), prime);
        }
        std::mem::swap(&mut values, &mut spare);
    }
    if levels % 2 == 1 {
        spare.copy_from_slice(values);
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
fn forward(transform: &Transform, values: &mut [u32], spare: &mut [u32], part: usize) {
    let (size, prime) = (values.len(), transform.prime);
    if size > CACHED_BLOCK {
        outer_layer::<true>(&transform.forward, values, part, prime);
        let (lows, highs) = values.split_at_mut(size / 2);
        forward(transform, lows, spare, 2 * part);
        return forward(transform, highs, spare, 2 * part + 1);
    }
    inner_layers::<true>(&transform.forward, values, &mut spare[..size], part, prime);
    for value in values {
        *value = fold(fold(*value, 2 * prime), prime);
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
fn backward(transform: &Transform, values: &mut [u32], spare: &mut [u32], part: usize) {
    let (size, prime) = (values.len(), transform.prime);
    if size > CACHED_BLOCK {
        let (lows, highs) = values.split_at_mut(size / 2);
        backward(transform, lows, spare, 2 * part);
        backward(transform, highs, spare, 2 * part + 1);
        outer_layer::<false>(&transform.backward, values, part, prime);
    } else {
        inner_layers::<false>(&transform.backward, values, &mut spare[..size], part, prime);
    }
    if size == 2 * transform.backward.factors.len() {
        let scale = transform.scale;
        for value in values {
            *value = fold(times(*value, scale, prime), prime);
        }
    }
}

/// Adds the product of two spectra to `sums`, which are below twice the prime.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
pub(super) fn add_product(transform: &Transform, sums: &mut [u32], one: &[u32], other: &[u32]) {
    let (one, other) = (&one[..sums.len()], &other[..sums.len()]);
    for at in 0..sums.len() {
        let product = transform.reduce(u64::from(one[at]) * u64::from(other[at]));
        sums[at] = fold(sums[at].wrapping_add(product), 2 * transform.prime);
    }
}

/// Multiplies the spectrum `values` by another, ready to be transformed back.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
pub(super) fn multiply(transform: &Transform, values: &mut [u32], other: &[u32]) {
    let other = &other[..values.len()];
    for at in 0..values.len() {
        values[at] = transform.reduce(u64::from(values[at]) * u64::from(other[at]));
    }
}

/// Garner's algorithm: turns residues modulo each of the first [`PRIMES`] into the digits of
/// d₀ + p₀ (d₁ + p₁ (d₂ + …)).
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
pub(super) fn to_digits(rows: &mut [Vec<u32>]) {
    for (place, &prime) in PRIMES.iter().enumerate().take(rows.len()) {
        let (done, rest) = rows.split_at_mut(place);
        for (digits, &earlier) in done.iter().map(Vec::as_slice).zip(&PRIMES) {
            let modulus = Modulus::new(prime.into());
            let inverse = with_ratio(modulus.inverse(modulus.reduce(earlier.into())), prime);
            let values = &mut rest[0][..digits.len()];
            for at in 0..digits.len() {
                let difference = values[at].wrapping_add(2 * prime).wrapping_sub(digits[at]);
                values[at] = fold(times(difference, inverse, prime), prime);
            }
        }
    }
}
