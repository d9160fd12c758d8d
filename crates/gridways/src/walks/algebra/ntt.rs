//! The number-theoretic transform modulo primes below 2^30, in loops that vectorise.
//!
//! Values stay below four times the prime between layers and are reduced only as far as the next
//! layer needs (Harvey, 2014). Spectra are in bit-reversed order, which products do not mind.

use multiversion::multiversion;

use super::Modulus;

/// Each is 1 modulo [`LONGEST`]. The product of the first n exceeds 2^(29 n).
pub(super) const PRIMES: [u32; 6] =
    [998_244_353, 897_581_057, 880_803_841, 754_974_721, 645_922_817, 595_591_169];
pub(super) const LONGEST: usize = 1 << 23;
/// A block of this many values stays in the first-level cache through all its layers.
const CACHED: usize = 1 << 12;

#[inline(always)]
pub(super) fn fold(value: u32, bound: u32) -> u32 {
    value.min(value.wrapping_sub(bound))
}

/// `value × factor`, below twice the prime, given `ratio` = factor × 2^32 / prime (Shoup).
#[inline(always)]
fn times(value: u32, (factor, ratio): (u32, u32), prime: u32) -> u32 {
    let quotient = ((u64::from(value) * u64::from(ratio)) >> 32) as u32;
    value.wrapping_mul(factor).wrapping_sub(quotient.wrapping_mul(prime))
}

fn with_ratio(factor: u64, prime: u32) -> (u32, u32) {
    (factor as u32, ((factor << 32) / u64::from(prime)) as u32)
}

/// The root that splits block b of any layer is at place b.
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

    #[inline(always)]
    fn from(&self, first: usize) -> impl Iterator<Item = (u32, u32)> {
        self.factors[first..].iter().copied().zip(self.ratios[first..].iter().copied())
    }
}

pub(super) struct Transform {
    pub(super) prime: u32,
    /// −1 / prime modulo 2^32, for Montgomery's reduction.
    negated_inverse: u32,
    /// Undoes the factors that the transforms and one reduction leave.
    scale: (u32, u32),
    forward: Roots,
    backward: Roots,
}

impl Transform {
    /// `size` is a power of two, at least 16, that divides `prime − 1`.
    pub(super) fn new(prime: u32, size: usize) -> Self {
        let (modulus, order) = (Modulus::new(prime.into()), u64::from(prime - 1));
        let no_square = (2..order).find(|&base| modulus.power(base, order / 2) == order);
        let root = modulus.power(no_square.expect("half of all residues"), order / size as u64);
        let scale = modulus.multiply(modulus.inverse(size as u64), 1 << 32);
        Self {
            prime,
            negated_inverse: (Modulus::new(1 << 32).inverse(prime.into()) as u32).wrapping_neg(),
            scale: with_ratio(scale, prime),
            forward: Roots::new(prime, root, size),
            backward: Roots::new(prime, modulus.inverse(root), size),
        }
    }

    /// From values below four times the prime to a spectrum of values below the prime.
    pub(super) fn forward(&self, values: &mut [u32]) {
        forward(self, values, 0);
    }

    /// From a spectrum that [`reduce`](Self::reduce) made, to values below the prime.
    pub(super) fn backward(&self, values: &mut [u32]) {
        backward(self, values, 0);
    }

    /// Montgomery's reduction of up to 12 products of spectra, to below twice the prime.
    #[inline(always)]
    pub(super) fn reduce(&self, sum: u64) -> u32 {
        let multiple = u64::from((sum as u32).wrapping_mul(self.negated_inverse));
        fold(((sum + multiple * u64::from(self.prime)) >> 32) as u32, 2 * self.prime)
    }
}

#[inline(always)]
fn butterfly<const FORWARD: bool>(low: &mut u32, high: &mut u32, root: (u32, u32), prime: u32) {
    let twice = 2 * prime;
    (*low, *high) = if FORWARD {
        let (kept, turned) = (fold(*low, twice), times(*high, root, prime));
        (kept.wrapping_add(turned), kept.wrapping_add(twice).wrapping_sub(turned))
    } else {
        let difference = low.wrapping_add(twice).wrapping_sub(*high);
        (fold(low.wrapping_add(*high), twice), times(difference, root, prime))
    };
}

/// One layer on blocks of `size`, within part number `part` of the whole.
#[inline(always)]
fn layer<const FORWARD: bool>(transform: &Transform, values: &mut [u32], part: usize, size: usize) {
    let roots = if FORWARD { &transform.forward } else { &transform.backward };
    let (roots, prime) = (roots.from(part * (values.len() / size)), transform.prime);
    for (block, root) in values.chunks_exact_mut(size).zip(roots) {
        let (lows, highs) = block.split_at_mut(size / 2);
        for (low, high) in lows.iter_mut().zip(highs) {
            butterfly::<FORWARD>(low, high, root, prime);
        }
    }
}

/// The compiler lays out a layer of short blocks across the lanes only if it knows their size.
#[inline(always)]
fn any_layer<const FORWARD: bool>(
    transform: &Transform,
    values: &mut [u32],
    part: usize,
    size: usize,
) {
    match size {
        2 => layer::<FORWARD>(transform, values, part, 2),
        4 => layer::<FORWARD>(transform, values, part, 4),
        8 => layer::<FORWARD>(transform, values, part, 8),
        16 => layer::<FORWARD>(transform, values, part, 16),
        32 => layer::<FORWARD>(transform, values, part, 32),
        64 => layer::<FORWARD>(transform, values, part, 64),
        _ => layer::<FORWARD>(transform, values, part, size),
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
fn forward(transform: &Transform, values: &mut [u32], part: usize) {
    let (size, prime) = (values.len(), transform.prime);
    if size > CACHED {
        layer::<true>(transform, values, part, size);
        let (lows, highs) = values.split_at_mut(size / 2);
        forward(transform, lows, 2 * part);
        return forward(transform, highs, 2 * part + 1);
    }
    for level in (1..=size.ilog2()).rev() {
        any_layer::<true>(transform, values, part, 1 << level);
    }
    for value in values {
        *value = fold(fold(*value, 2 * prime), prime);
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
fn backward(transform: &Transform, values: &mut [u32], part: usize) {
    let (size, prime) = (values.len(), transform.prime);
    if size > CACHED {
        let (lows, highs) = values.split_at_mut(size / 2);
        backward(transform, lows, 2 * part);
        backward(transform, highs, 2 * part + 1);
        layer::<false>(transform, values, part, size);
    } else {
        for level in 1..=size.ilog2() {
            any_layer::<false>(transform, values, part, 1 << level);
        }
    }
    if size == 2 * transform.backward.factors.len() {
        for value in values {
            *value = fold(times(*value, transform.scale, prime), prime);
        }
    }
}

/// Adds the product of two spectra to `sums`, which are below twice the prime.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
pub(super) fn add_product(transform: &Transform, sums: &mut [u32], one: &[u32], other: &[u32]) {
    for (sum, (&one, &other)) in sums.iter_mut().zip(one.iter().zip(other)) {
        let product = transform.reduce(u64::from(one) * u64::from(other));
        *sum = fold(sum.wrapping_add(product), 2 * transform.prime);
    }
}

/// Multiplies the spectrum `values` by another, ready to be transformed back.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
pub(super) fn multiply(transform: &Transform, values: &mut [u32], other: &[u32]) {
    for (value, &other) in values.iter_mut().zip(other) {
        *value = transform.reduce(u64::from(*value) * u64::from(other));
    }
}

/// Garner's algorithm: turns residues modulo each of the first [`PRIMES`] into the digits of
/// d₀ + p₀ (d₁ + p₁ (d₂ + …)).
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
pub(super) fn to_digits(rows: &mut [Vec<u32>]) {
    for (place, &prime) in PRIMES.iter().enumerate().take(rows.len()) {
        let (done, rest) = rows.split_at_mut(place);
        for (digits, &earlier) in done.iter().zip(&PRIMES) {
            let modulus = Modulus::new(prime.into());
            let inverse = with_ratio(modulus.inverse(modulus.reduce(earlier.into())), prime);
            for (value, &digit) in rest[0].iter_mut().zip(digits) {
                let difference = value.wrapping_add(2 * prime).wrapping_sub(digit);
                *value = fold(times(difference, inverse, prime), prime);
            }
        }
    }
}
