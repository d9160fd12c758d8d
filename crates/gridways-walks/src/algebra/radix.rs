//! From binary to decimal without a long division.
//!
//! The number is split into short pieces, and each is converted. Neighbouring pieces are then
//! joined in pairs as high × 2^bits + low, with the arithmetic done in base 10^9. All the pairs of
//! one level use the same power of two, so it is transformed once.

use std::io::Write;

use dashu_int::ops::BitTest;
use gridways_core::internal::Budget;

use super::big_products::{threads_for, try_map};
use super::ntt::{self, PRIMES, Transform};
use crate::{Stop, UBig};

const BASE: u64 = 1_000_000_000;
/// The bytes in a piece. A piece has at most [`PIECE_LIMBS`] limbs, and so does 256^`PIECE_BYTES`.
const PIECE_BYTES: usize = 239;
const PIECE_LIMBS: usize = 64;
/// Below this many bits, `dashu`'s conversion is quicker.
const MIN_BITS: usize = 1 << 16;
/// The most limbs in a factor, so that each product takes under a second.
const MAX_FACTOR_LENGTH: usize = 1 << 21;

/// Digits in base 10^9, lowest first, with no leading zero.
type Limbs = Vec<u32>;

pub(crate) fn to_decimal(number: &UBig, budget: &Budget) -> Result<String, Stop> {
    if number.bit_len() < MIN_BITS {
        return budget.check().map(|()| number.to_string());
    }
    let limbs = to_limbs(number, MAX_FACTOR_LENGTH, budget)?;
    let mut text = Vec::with_capacity(9 * limbs.len());
    for (place, limb) in limbs.iter().rev().enumerate() {
        if place == 0 {
            let _ = write!(text, "{limb}");
        } else {
            let digit = |place: usize| b'0' + (limb / 10u32.pow(8 - place as u32) % 10) as u8;
            text.extend(std::array::from_fn::<_, 9, _>(digit));
        }
    }
    Ok(String::from_utf8(text).expect("digits"))
}

fn to_limbs(number: &UBig, longest: usize, budget: &Budget) -> Result<Limbs, Stop> {
    let size = number.bit_len() / 29;
    let threads = threads_for(32 * size, budget);
    // The memory for the number, its limbs and its text, plus the roots and spectra of the longest
    // product.
    let bytes = |factor: usize| (24 * size + (72 + 24 * threads) * factor) as u64;
    let mut longest = longest.min(size.next_power_of_two() / 2).max(PIECE_LIMBS);
    while longest > size / 64 + PIECE_LIMBS && budget.fits(bytes(longest)).is_err() {
        longest /= 2;
    }
    budget.fits(bytes(longest))?;
    let binary = number.to_le_bytes();
    let convert = |run: &[u8]| run.chunks(PIECE_BYTES).map(short_limbs).collect::<Vec<_>>();
    let mut pieces = try_map(threads, binary.chunks(64 * PIECE_BYTES), budget, convert)?.concat();
    let levels = u64::from(pieces.len().next_power_of_two().ilog2());
    let mut power = short_limbs(&[&[0; PIECE_BYTES][..], &[1]].concat());
    let mut level = 0;
    loop {
        budget.report("printing", level, Some(levels))?;
        let factor = Factor::new(&power, PIECE_LIMBS << level, budget)?;
        level += 1;
        // The last few pieces are joined one by one, which avoids a longer transform.
        if pieces.len() <= 2 || factor.length == longest {
            let top = pieces.pop().unwrap_or_default();
            let join = |high: Limbs, low: &Limbs| factor.multiply_add(&high, low, threads, budget);
            return pieces.iter().rev().try_fold(top, join);
        }
        let each = if pieces.len() / 2 < threads { threads } else { 1 };
        let pairs =
            pieces.chunks(2).map(|pair| (pair.get(1).map_or(&[][..], |it| it), &pair[0][..]));
        let mut joined =
            try_map(threads, pairs.chain([(&power[..], &[][..])]), budget, |(high, low)| {
                factor.multiply_add(high, low, each, budget)
            })?;
        power = joined.pop().expect("the power comes last")?;
        pieces = joined.into_iter().collect::<Result<_, _>>()?;
    }
}

/// Converts a short little-endian number, by Horner's rule on 32-bit words. O(bytes²).
fn short_limbs(bytes: &[u8]) -> Limbs {
    let mut limbs = Limbs::with_capacity(PIECE_LIMBS);
    for word in bytes.chunks(4).rev() {
        let mut carry = word.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        for limb in &mut limbs {
            // The large division does not involve the carry, so the divisions of successive limbs
            // can overlap.
            let shifted = u64::from(*limb) << 32;
            let rest = shifted % BASE + carry;
            (*limb, carry) = ((rest % BASE) as u32, shifted / BASE + rest / BASE);
        }
        while carry != 0 {
            limbs.push((carry % BASE) as u32);
            carry /= BASE;
        }
    }
    limbs
}

/// A number of at most `length` limbs, transformed for many products.
struct Factor {
    length: usize,
    spectra: Vec<(Transform, Vec<u32>)>,
}

impl Factor {
    fn new(limbs: &[u32], length: usize, budget: &Budget) -> Result<Self, Stop> {
        let spectra = try_map(threads_for(16 * length, budget), &PRIMES[..3], budget, |&prime| {
            let transform = Transform::new(prime, 2 * length);
            let spectrum = spectrum(&transform, limbs, length);
            (transform, spectrum)
        })?;
        Ok(Self { length, spectra })
    }

    /// `high` × this + `low`.
    fn multiply_add(
        &self,
        high: &[u32],
        low: &[u32],
        threads: usize,
        budget: &Budget,
    ) -> Result<Limbs, Stop> {
        let mut sum = low.to_vec();
        sum.resize(high.len().next_multiple_of(self.length) + self.length + 3, 0);
        for (place, block) in high.chunks(self.length).enumerate() {
            let mut rows = try_map(threads, &self.spectra, budget, |(transform, own)| {
                let mut values = spectrum(transform, block, self.length);
                ntt::multiply(transform, &mut values, own);
                transform.backward(&mut values);
                values
            })?;
            ntt::to_digits(&mut rows);
            add_digits(&mut sum[place * self.length..], &rows);
        }
        sum.truncate(sum.iter().rposition(|&limb| limb != 0).map_or(0, |top| top + 1));
        Ok(sum)
    }
}

fn spectrum(transform: &Transform, limbs: &[u32], length: usize) -> Vec<u32> {
    let mut values = vec![0; 2 * length];
    values[..limbs.len()].copy_from_slice(limbs);
    transform.forward(&mut values);
    values
}

/// Adds d₀ + p₀ d₁ + p₀ p₁ d₂ at each limb, where `rows` are the digits from [`ntt::to_digits`].
/// The part of p₀ p₁ above the base is added to the carry.
fn add_digits(sum: &mut [u32], rows: &[Vec<u32>]) {
    let (first, both) = (u64::from(PRIMES[0]), u64::from(PRIMES[0]) * u64::from(PRIMES[1]));
    let mut digits = rows[0].iter().zip(&rows[1]).zip(&rows[2]);
    let mut carry = 0;
    for limb in sum {
        let [low, middle, high] = match digits.next() {
            Some(((&low, &middle), &high)) => [low, middle, high].map(u64::from),
            None if carry == 0 => break,
            None => [0; 3],
        };
        let here = u64::from(*limb) + low + first * middle + both % BASE * high + carry;
        (*limb, carry) = ((here % BASE) as u32, here / BASE + both / BASE * high);
    }
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::{LimitsExt, Random};

    use super::*;
    use crate::Limits;

    #[test]
    fn digits_equal_those_of_plain_division() {
        let (limits, mut random) = (Limits::new().threads(2), Random::new(4));
        let piece = 8 * PIECE_BYTES;
        for bits in [0, 64, MIN_BITS, 64 * piece - 1, 64 * piece, 64 * piece + 1, 97 * piece] {
            let (power, ten) = (UBig::ONE << bits, UBig::from(10u8).pow(bits * 3 / 10));
            for number in [&power - 1u8, random.below_big(&power), power, &ten - 1u8, ten] {
                assert!(to_decimal(&number, &limits.start()) == Ok(number.to_string()), "{bits}");
            }
        }
    }

    #[test]
    fn short_factors_give_the_same_limbs() {
        let (limits, number) = (Limits::new(), UBig::from(7u8).pow(30_000));
        let limbs = |longest| to_limbs(&number, longest, &limits.start());
        assert!(limbs(64) == limbs(MAX_FACTOR_LENGTH) && limbs(512) == limbs(MAX_FACTOR_LENGTH));
    }
}
