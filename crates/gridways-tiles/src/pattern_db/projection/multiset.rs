//! Ranks the sequences that have a given number of tiles of each colour, in dictionary order.
//!
//! A sequence is the board's tiles in reading order, without the blank, at four bits a tile. So a
//! horizontal slide does not change it, and a vertical slide rotates a window as long as a row.

/// A colour takes four bits.
pub(super) const MAX_COLOURS: usize = 16;

/// The number of sequences with `counts[c]` tiles of each colour c, or `u64::MAX` if there are more.
pub(super) fn arrangements(counts: &[u8]) -> u64 {
    let (mut total, mut length) = (1u128, 0);
    for count in counts.iter().flat_map(|&count| 1..=count) {
        length += 1;
        total = total * length / u128::from(count);
    }
    total.try_into().unwrap_or(u64::MAX)
}

/// A *remainder* is the multiset of colours in a suffix of a sequence. It is encoded as a mixed-radix
/// number with one digit for each colour's count, so each tile adds its colour's *stride* (place
/// value).
pub(super) struct Multiset {
    length: usize,
    strides: [u32; MAX_COLOURS],
    /// At `remainder + colour`: how many orders of the remainder begin with a lower colour. A rank
    /// is the sum of these over a sequence.
    lower: Vec<u32>,
    /// The remainder that is the whole sequence.
    pub(super) whole: u32,
}

impl Multiset {
    /// There must be fewer than [`MAX_COLOURS`] colours, and fewer than 2^32 arrangements.
    pub(super) fn new(counts: &[u8]) -> Self {
        // In `lower`, each remainder has an entry for each colour, and a last entry that counts all its
        // orders.
        let (mut strides, mut end) = ([0; MAX_COLOURS], counts.len() as u32 + 1);
        for (stride, &count) in strides.iter_mut().zip(counts) {
            (*stride, end) = (end, end * (u32::from(count) + 1));
        }
        let mut lower = vec![0; end as usize];
        lower[counts.len()] = 1;
        for remainder in (0..end).step_by(counts.len() + 1).skip(1) {
            for (colour, (&stride, &count)) in strides.iter().zip(counts).enumerate() {
                let has_colour = !(remainder / stride).is_multiple_of(u32::from(count) + 1);
                let orders = if has_colour {
                    lower[(remainder - stride) as usize + counts.len()]
                } else {
                    0
                };
                lower[remainder as usize + colour + 1] =
                    lower[remainder as usize + colour] + orders;
            }
        }
        let length = counts.iter().map(|&count| usize::from(count)).sum();
        Self { length, strides, lower, whole: end - counts.len() as u32 - 1 }
    }

    /// The stride of the colour in the low four bits of `tiles`.
    #[inline(always)]
    pub(super) fn stride(&self, tiles: u32) -> u32 {
        self.strides[tiles as usize % MAX_COLOURS]
    }

    /// The sum of the strides of the first `W` tiles of `window`.
    #[inline(always)]
    pub(super) fn strides<const W: usize>(&self, window: u32) -> u32 {
        (0..W).map(|at| self.stride(window >> (4 * at))).sum()
    }

    /// What the first `W` tiles of `window` add to a rank, if `remainder` begins with them.
    #[inline(always)]
    pub(super) fn rank_of<const W: usize>(&self, window: u32, mut remainder: u32) -> u32 {
        let mut rank = 0;
        for at in 0..W {
            let colour = window >> (4 * at) & 15;
            rank += self.lower[(remainder + colour) as usize];
            remainder -= self.stride(colour);
        }
        rank
    }

    /// The rank of `tiles`, and the remainder from index `split` on.
    pub(super) fn locate(&self, tiles: u128, split: usize) -> (u32, u32) {
        let (mut rank, mut remainder, mut at_split) = (0, self.whole, 0);
        for at in 0..self.length {
            let colour = (tiles >> (4 * at)) as u32;
            at_split = if at == split { remainder } else { at_split };
            rank += self.rank_of::<1>(colour, remainder);
            remainder -= self.stride(colour);
        }
        (rank, at_split)
    }
}

/// The `W` tiles of `window` after the last has moved to the front, as when the blank moves down.
#[inline(always)]
pub(super) fn last_to_front<const W: usize>(window: u32) -> u32 {
    (window << 4 | window >> (4 * (W - 1))) & mask::<W>()
}

/// The `W` tiles of `window` after the first has moved to the end, as when the blank moves up.
#[inline(always)]
pub(super) fn first_to_end<const W: usize>(window: u32) -> u32 {
    window >> 4 | (window & 15) << (4 * (W - 1))
}

/// The `W` tiles of a sequence from index `first` on.
#[inline(always)]
pub(super) fn window<const W: usize>(tiles: u128, first: usize) -> u32 {
    (tiles >> (4 * first % 128)) as u32 & mask::<W>()
}

const fn mask<const W: usize>() -> u32 {
    (1 << (4 * W)) - 1
}
