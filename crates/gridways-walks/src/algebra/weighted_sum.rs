//! Sums of long integers with short weights, in vector lanes.
//!
//! Each word of a weight is split in three and each word of a value in two, so that hundreds of
//! their products can be summed in 64 bits. Carries are then propagated once for the whole sum, and
//! not once for each product.

use std::ops::Range;

use dashu_int::Word;
use gridways_core::internal::{Budget, parallel};
use multiversion::multiversion;

use super::big_products::{plain_dot, threads_for};
use super::modulus::narrow_product;
use crate::{IBig, Stop};

/// How many words of each value are summed at a time, so that the sums stay in the CPU's cache.
const STRIP: usize = 512;
/// The bits in a third of a weight's word.
const THIRD: u32 = 22;
/// This many products of a third and a half, of either sign, fit in an `i64`.
const BATCH: usize = 511;
const TERMS_PER_PASS: usize = 4;
/// With shorter values or longer weights than these, in words, plain products are quicker.
const MIN_VALUE_WORDS: usize = 32;
const MAX_WEIGHT_WORDS: usize = 512;

/// A value times one word of its weight.
struct Term<'a> {
    words: &'a [Word],
    factor: u64,
    /// The index of the word `factor` in its weight.
    shift: usize,
    negative: bool,
}

/// Σ valuesᵢ × weightsᵢ, on up to `threads` threads. O(words of the values × words of a weight).
pub(super) fn weighted_sum(
    values: &[IBig],
    weights: &[IBig],
    threads: usize,
    budget: &Budget,
) -> Result<IBig, Stop> {
    let longest = |numbers: &[IBig]| numbers.iter().map(|it| it.as_sign_words().1.len()).max();
    let weights = &weights[..values.len().min(weights.len())];
    let (value_words, weight_words) = (longest(values).unwrap_or(0), longest(weights).unwrap_or(0));
    if Word::BITS < 64 || value_words < MIN_VALUE_WORDS || weight_words > MAX_WEIGHT_WORDS {
        return plain_dot(values, weights, budget);
    }
    let mut terms = Vec::new();
    for (value, weight) in values.iter().zip(weights) {
        let ((sign, words), (weight_sign, factors)) =
            (value.as_sign_words(), weight.as_sign_words());
        let negative = sign != weight_sign;
        let term = |(shift, &factor)| Term { words, factor: wide(factor), shift, negative };
        terms.extend(factors.iter().enumerate().map(term));
    }
    let length = value_words + weight_words;
    let threads = threads.min(threads_for(terms.len() * length / 8, budget));
    let share = length.div_ceil(threads).next_multiple_of(STRIP);
    let shares = parallel::map(threads, (0..length).step_by(share), |first| {
        let places = first..length.min(first + share);
        let sums = terms.chunks(BATCH).map(|batch| sum_of(batch, places.clone(), budget));
        sums.sum::<Result<IBig, Stop>>().map(|sum| sum << (64 * first))
    });
    shares.into_iter().sum()
}

#[inline(always)]
fn wide(word: impl Into<u64>) -> u64 {
    word.into()
}

/// The part of the sum that comes from the words at `places`, counted from the first of them.
fn sum_of(terms: &[Term], places: Range<usize>, budget: &Budget) -> Result<IBig, Stop> {
    let (mut bytes, mut carry) = (vec![0; 8 * places.len() + 16], 0i128);
    let strips = bytes[..8 * places.len()].as_chunks_mut::<8>().0.chunks_mut(STRIP);
    for (first, words) in places.clone().step_by(STRIP).zip(strips) {
        let mut sums = Sums([[[0; STRIP]; 2]; 3]);
        add_terms(&mut sums, terms, first..first + words.len());
        for at in 0..words.len() {
            let (low, high) = (sums.whole(0, at), sums.whole(1, at));
            carry += low + (i128::from(high as u32) << 32);
            words[at] = (carry as u64).to_le_bytes();
            carry = (carry >> 64) + (high >> 32);
        }
        budget.check()?;
    }
    bytes[8 * places.len()..].copy_from_slice(&carry.to_le_bytes());
    Ok(IBig::from_le_bytes(&bytes))
}

/// Adds the `terms` to `sums`. Terms that cover the whole strip are grouped by sign, [`TERMS_PER_PASS`]
/// at a time, so that they share one pass over the sums.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw", "x86_64+avx2"))]
fn add_terms(sums: &mut Sums, terms: &[Term], places: Range<usize>) {
    let (mut waiting, mut counts) = ([[(&[][..], 0); TERMS_PER_PASS]; 2], [0; 2]);
    for term in terms {
        let start = places.start.max(term.shift);
        let end = places.end.min(term.shift + term.words.len());
        let Some(words) = term.words.get(start - term.shift..end.saturating_sub(term.shift)) else {
            continue;
        };
        let sign = usize::from(term.negative);
        if words.len() == places.len() {
            waiting[sign][counts[sign]] = (words, term.factor);
            counts[sign] = (counts[sign] + 1) % TERMS_PER_PASS;
            if counts[sign] == 0 {
                sums.add(0, &waiting[sign], term.negative);
            }
        } else if !words.is_empty() {
            sums.add(start - places.start, &[(words, term.factor)], term.negative);
        }
    }
    for sign in 0..2 {
        for &product in &waiting[sign][..counts[sign]] {
            sums.add(0, &[product], sign == 1);
        }
    }
}

/// For each third of the factors, the sums with the low and with the high halves of the values.
#[repr(align(64))]
struct Sums([[[u64; STRIP]; 2]; 3]);

impl Sums {
    /// Adds or subtracts `N` products of words and a factor, from place `first` on.
    #[inline(always)]
    fn add<const N: usize>(
        &mut self,
        first: usize,
        products: &[(&[Word], u64); N],
        negative: bool,
    ) {
        let (count, flip) = (products[0].0.len(), u64::from(negative).wrapping_neg());
        let (mut words, mut thirds) = ([&[][..]; N], [[0; 3]; N]);
        for term in 0..N {
            let (factor, mask) = (products[term].1, (1 << THIRD) - 1);
            words[term] = &products[term].0[..count];
            thirds[term] = [factor & mask, factor >> THIRD & mask, factor >> (2 * THIRD)];
        }
        assert!(first <= STRIP && count <= STRIP - first);
        for at in 0..count {
            for which in 0..3 {
                for half in 0..2 {
                    let mut added = 0u64;
                    for term in 0..N {
                        let word = wide(words[term][at]) >> (32 * half);
                        added = added.wrapping_add(narrow_product(word, thirds[term][which]));
                    }
                    let sum = &mut self.0[which][half][first + at];
                    *sum = sum.wrapping_add((added ^ flip).wrapping_sub(flip));
                }
            }
        }
    }

    /// Recombines the sums of the three thirds.
    #[inline(always)]
    fn whole(&self, half: usize, at: usize) -> i128 {
        let third = |which: usize| i128::from(self.0[which][half][at] as i64);
        third(0) + (third(1) << THIRD) + (third(2) << (2 * THIRD))
    }
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::{LimitsExt, Random};

    use super::*;
    use crate::{Limits, UBig};

    #[test]
    fn sums_in_lanes_equal_plain_ones() {
        let (limits, mut random) = (Limits::new().threads(2), Random::new(5));
        for words in [31, 32, 33, 511, 512, 513, 1100] {
            for (count, weight_words, signs) in [(1, 1, 3), (9, 2, 3), (5, 300, 3), (600, 2, 1)] {
                let mut number = |words: usize| {
                    let largest = (UBig::ONE << (64 * words)) - 1u8;
                    match random.below(signs) {
                        0 => IBig::from(largest),
                        1 => -IBig::from(random.below_big(&largest)),
                        _ => IBig::from(largest >> random.below(70 * words as u64) as usize),
                    }
                };
                let values: Vec<IBig> = (0..count).map(|_| number(words)).collect();
                let weights: Vec<IBig> = (0..count).map(|_| number(weight_words)).collect();
                let plain: IBig = values.iter().zip(&weights).map(|(a, b)| a * b).sum();
                let fast = weighted_sum(&values, &weights, 2, &limits.start());
                assert!(fast == Ok(plain), "{count} of {words} by {weight_words}");
            }
        }
    }
}
