//! The fast path for large grids: rows of 0, 1, 9 and 255, packed into bits 64 at a time.

use crate::Cell;

pub(super) const GOAL: u8 = 9;
/// An open cell in a grid of only 0 and 255.
pub(super) const MASK: u8 = 255;

/// The numbers that the packer takes.
pub(super) const NUMBERS: [u8; 4] = [0, 1, GOAL, MASK];

#[derive(Clone, Default)]
pub(super) struct Packer {
    pub(super) goals: Vec<Cell>,
    /// Which of [`NUMBERS`] have occurred.
    pub(super) has_seen: [bool; 4],
}

impl Packer {
    /// Sets the bit of each number that is not 0, or with `swap` of each 0; a goal's is always set.
    /// Returns false, and lists none of the row's goals, if the row has another number.
    pub(super) fn pack(&mut self, row: u32, numbers: &[u8], swap: bool, words: &mut [u64]) -> bool {
        let ((blocks, rest), goals) = (numbers.as_chunks::<64>(), self.goals.len());
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        let swap = u64::from(swap).wrapping_neg();
        for (index, word) in words[..numbers.len().div_ceil(64)].iter_mut().enumerate() {
            let (block, in_row) = match blocks.get(index) {
                Some(block) => (block, u64::MAX),
                None => (&last, u64::MAX >> (64 - rest.len())),
            };
            let Some(bits) = self.word(block, in_row, Cell::new(row, 64 * index as u32), swap)
            else {
                self.goals.truncate(goals);
                return false;
            };
            *word = bits & in_row;
        }
        true
    }

    /// Adds the goals and the numbers that `later` found. Its rows come after this packer's.
    pub(super) fn merge(mut self, later: Self) -> Self {
        self.goals.extend(later.goals);
        Self { has_seen: std::array::from_fn(|at| self.has_seen[at] | later.has_seen[at]), ..self }
    }

    #[inline(always)]
    fn word(&mut self, block: &[u8; 64], in_row: u64, first: Cell, swap: u64) -> Option<u64> {
        let (zeros, ones) = (bits_equal_to(0, block), bits_equal_to(1, block));
        self.has_seen[0] |= zeros & in_row != 0;
        self.has_seen[1] |= ones != 0;
        if zeros | ones == u64::MAX {
            return Some(ones ^ swap);
        }
        let (mask, goals) = (bits_equal_to(MASK, block), bits_equal_to(GOAL, block));
        self.has_seen[3] |= mask != 0;
        if goals != 0 {
            self.has_seen[2] = true;
            let places = (0..64).filter(|place| goals >> place & 1 == 1);
            self.goals.extend(places.map(|place| Cell::new(first.row, first.col + place)));
        }
        (zeros | ones | mask | goals == u64::MAX).then_some(!zeros ^ swap | goals)
    }
}

/// A bit for each byte of `block` that is `code`.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
fn bits_equal_to(code: u8, block: &[u8; 64]) -> u64 {
    use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi8};

    block.as_chunks::<16>().0.iter().rfold(0, |places, sixteen| {
        // SAFETY: this is compiled only for CPUs with SSE2, and the load is of these 16 bytes.
        let equal = unsafe {
            let bytes = _mm_loadu_si128(sixteen.as_ptr().cast());
            _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(code as i8)))
        };
        places << 16 | u64::from(equal as u16)
    })
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
use bits_equal_to_portably as bits_equal_to;

/// As `bits_equal_to`, without SSE2. A multiplication gathers the low bits of 8 bytes in the top byte.
#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
#[inline(always)]
fn bits_equal_to_portably(code: u8, block: &[u8; 64]) -> u64 {
    block.map(|byte| u8::from(byte == code)).as_chunks().0.iter().rfold(0, |places, &eight| {
        places << 8 | u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

#[cfg(test)]
#[test]
fn every_cpu_finds_the_same_places() {
    let block = std::array::from_fn(|at| [0, 1, MASK][at * at % 7 % 3]);
    for code in [0, 1, MASK] {
        let places = (0..64).map(|at| u64::from(block[at] == code) << at).sum::<u64>();
        assert_eq!(
            [bits_equal_to(code, &block), bits_equal_to_portably(code, &block)],
            [places; 2]
        );
    }
}
