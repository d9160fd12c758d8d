//! Random numbers that are the same on every platform and in every release.
//!
//! The xoshiro256++ stream is stable. `rand`'s ranges and shuffles may change, so this file has its
//! own.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A seeded stream of random numbers.
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A stream for one item of a batch, so that the item is the same on any thread.
    pub fn for_item(seed: u64, index: u64) -> Self {
        Self::new(Self::new(seed).bits() ^ index)
    }

    /// A stream for attempt number `draw` at an item. Attempt 0 uses [`for_item`](Self::for_item).
    pub fn for_draw(seed: u64, index: u64, draw: u64) -> Self {
        let mut own = Self::for_item(seed, index);
        if draw == 0 { own } else { Self::for_item(own.bits(), draw) }
    }

    /// The next 64 bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform in `0..bound`, by Lemire's multiply and reject. `bound` is not 0.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.bits()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// Uniform in `0..bound`. `bound` is not 0.
    pub fn below_big(&mut self, bound: &UBig) -> UBig {
        let bit_count = bound.bit_len();
        loop {
            let words = 0..bit_count.div_ceil(64);
            let bytes: Vec<u8> = words.flat_map(|_| self.bits().to_le_bytes()).collect();
            let mut value = UBig::from_le_bytes(&bytes);
            value.clear_high_bits(bit_count);
            if value < *bound {
                return value;
            }
        }
    }

    /// The Fisher–Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.shuffle_tail(items, items.len());
    }

    /// The first `count` steps of [`shuffle`](Self::shuffle), which fix the last `count` items.
    pub fn shuffle_tail<T>(&mut self, items: &mut [T], count: usize) {
        for last in (1..items.len()).rev().take(count) {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}
