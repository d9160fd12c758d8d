//! A faster form of a projection, for multi-tile moves on 4x4 with up to four colours.
//!
//! The 15 tiles take two bits each of one word, with the first tile highest. A rank is then two
//! look-ups, and a move is a few masks and rotations. The table is the same as in the general form.

use super::multiset::arrangements;
use super::table::Projection;
use crate::pattern_db::bytes::{Bytes, zeroed};
use crate::pattern_db::retrograde::BuildProgress;
use crate::{Metric, Size, Stop};

/// The last seven tiles are the *suffix*, and the first eight the *prefix*.
const SUFFIX_BITS: u32 = 14;
const PREFIXES: usize = 1 << 16;
const SUFFIXES: usize = 1 << SUFFIX_BITS;
/// How many ranks the builder handles at a time. Their words fit the first-level cache.
const CHUNK: usize = 1 << 11;

pub(crate) struct Compact {
    /// For each prefix, the rank of the first sequence that begins with it.
    firsts: Box<[u32; PREFIXES]>,
    /// For each suffix, its rank among those that have the same colours.
    ranks: Box<[u16; SUFFIXES]>,
}

/// What a vertical move of the blank does to a sequence.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    kept: u32,
    /// The two groups of tiles that move. For each: how far to rotate the word left, and the mask of
    /// the bits to take from the result.
    moved: [(u32, u32); 2],
}

/// The shift for each place of the blank, and each row that it goes to.
pub(crate) static SHIFTS: [[Shift; 4]; 16] = {
    let mut shifts = [[Shift { kept: 0, moved: [(0, 0); 2] }; 4]; 16];
    let mut index = 0;
    while index < 64 {
        let (from, to) = (index / 4, index / 4 % 4 + index % 4 * 4);
        // Each slide rotates four tiles: one passes the other three.
        let (mut first, end) = if from < to { (from, to) } else { (to, from) };
        let (mut one, mut three) = (0, 0);
        while first < end {
            let window = 0xFF << (2 * (11 - first));
            let passing = if from < to { 0xC0 } else { 0x03 } << (2 * (11 - first));
            (one, three, first) = (one | passing, three | window & !passing, first + 4);
        }
        let moved = if from < to { [(6, one), (30, three)] } else { [(26, one), (2, three)] };
        shifts[from][index % 4] = Shift { kept: !(one | three), moved };
        index += 1;
    }
    shifts
};

impl Shift {
    #[inline(always)]
    pub(crate) fn apply(&self, tiles: u32) -> u32 {
        let [one, other] = self.moved;
        tiles & self.kept | tiles.rotate_left(one.0) & one.1 | tiles.rotate_left(other.0) & other.1
    }
}

/// How many of the first `length` tiles, counted from the low bits, have each colour.
fn census(tiles: usize, length: usize) -> [u8; 4] {
    let mut counts = [0; 4];
    (0..length).for_each(|at| counts[tiles >> (2 * at) & 3] += 1);
    counts
}

/// A number below 512 for the census of a suffix.
fn census_index([first, second, third, _]: [u8; 4]) -> usize {
    usize::from(first) << 6 | usize::from(second) << 3 | usize::from(third)
}

/// Each prefix of a sequence with these `counts`, in order, and the census of its suffixes.
fn prefixes(counts: &[u8]) -> impl Iterator<Item = (usize, [u8; 4])> {
    (0..PREFIXES).filter_map(|prefix| {
        let mut left = census(prefix, 8);
        for (colour, left) in left.iter_mut().enumerate() {
            *left = counts.get(colour).unwrap_or(&0).checked_sub(*left)?;
        }
        Some((prefix, left))
    })
}

/// The suffixes in order, by [`census_index`].
fn suffixes() -> Vec<Vec<u32>> {
    let mut lists = vec![Vec::new(); 512];
    (0..SUFFIXES).for_each(|suffix| lists[census_index(census(suffix, 7))].push(suffix as u32));
    lists
}

impl Compact {
    /// The memory that [`build`](Self::build) takes for each rank, beside the table.
    pub(super) const SCRATCH_BYTES: usize = 10;

    pub(super) fn suits(projection: &Projection, metric: Metric) -> bool {
        metric == Metric::Mtm
            && projection.size == Size::new(4, 4)
            && projection.counts.len() <= 4
            && !projection.goal.contains(&super::key::ANY)
    }

    pub(super) fn new(projection: &Projection) -> Self {
        let mut firsts: Box<[u32; PREFIXES]> = vec![0; PREFIXES].try_into().expect("that length");
        let mut ranks: Box<[u16; SUFFIXES]> = vec![0; SUFFIXES].try_into().expect("that length");
        let (lists, mut rank) = (suffixes(), 0);
        for (prefix, left) in prefixes(&projection.counts) {
            firsts[prefix] = rank;
            rank += lists[census_index(left)].len() as u32;
        }
        debug_assert_eq!(u64::from(rank), arrangements(&projection.counts));
        for list in lists {
            (0..).zip(list).for_each(|(rank, suffix)| ranks[suffix as usize] = rank);
        }
        Self { firsts, ranks }
    }

    #[inline(always)]
    pub(crate) fn rank(&self, tiles: u32) -> usize {
        let (prefix, suffix) = ((tiles >> SUFFIX_BITS) as usize, tiles as usize);
        self.firsts[prefix % PREFIXES] as usize + usize::from(self.ranks[suffix % SUFFIXES])
    }

    /// The same table as the general builder makes, by the same search.
    pub(super) fn build(projection: &Projection, progress: &BuildProgress) -> Result<Bytes, Stop> {
        let (compact, ranks, lists) = (Self::new(projection), projection.ranks(), suffixes());
        let (mut table, mut sequences) = (zeroed(4 * ranks)?, zeroed(4 * ranks)?);
        let in_order = prefixes(&projection.counts).flat_map(|(prefix, left)| {
            lists[census_index(left)].iter().map(move |it| (prefix as u32) << SUFFIX_BITS | it)
        });
        let mut slots = sequences.as_chunks_mut::<4>().0.iter_mut();
        in_order
            .for_each(|tiles| slots.next().into_iter().for_each(|it| *it = tiles.to_le_bytes()));
        let (mut seen, mut now, mut next) =
            (zeroed(2 * ranks)?, zeroed(2 * ranks)?, zeroed(2 * ranks)?);
        let colours = projection.goal.iter().filter(|&&colour| colour < 4);
        let goal = colours.fold(0, |tiles, &colour| tiles << 2 | u32::from(colour));
        let blank = projection.goal.iter().take_while(|&&colour| colour < 4).count();
        now.as_chunks_mut().0[compact.rank(goal)] = (1u16 << blank).to_le_bytes();
        for distance in 0u32.. {
            let mut total = 0;
            let words = seen.chunks_mut(2 * CHUNK).zip(now.chunks_mut(2 * CHUNK));
            let rows = table.chunks_mut(4 * CHUNK).zip(sequences.chunks(4 * CHUNK));
            for ((seen, reached), (rows, sequences)) in words.zip(rows) {
                let mut starts = [0; CHUNK];
                let found = settle(distance, seen, reached, rows, &mut starts);
                if found > 0 {
                    make_moves(&compact, sequences.as_chunks().0, &starts, next.as_chunks_mut().0);
                    progress.advance(found.into())?;
                    total += found;
                }
            }
            if total == 0 {
                break;
            }
            std::mem::swap(&mut now, &mut next);
        }
        Ok(table)
    }
}

/// Gives `distance` to the unseen positions that a move has reached, and returns their number. Those
/// whose vertical moves are still to be made go to `starts`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn settle(
    distance: u32,
    seen: &mut [u8],
    reached: &mut [u8],
    rows: &mut [u8],
    starts: &mut [u16],
) -> u32 {
    let words = seen.as_chunks_mut().0.iter_mut().zip(reached.as_chunks_mut().0);
    let (entry, is_goal) = (distance % 3, if distance == 0 { u16::MAX } else { 0 });
    let mut found = 0;
    for ((seen, reached), (row, starts)) in words.zip(rows.as_chunks_mut().0.iter_mut().zip(starts))
    {
        let (old, vertical) = (u16::from_le_bytes(*seen), u16::from_le_bytes(*reached));
        let horizontal = ((old | old >> 1 | old >> 2 | old >> 3) & 0x1111) * 15;
        let new = (vertical | horizontal) & !old;
        (*seen, *reached, *starts) =
            ((old | new).to_le_bytes(), [0; 2], new & (!vertical | is_goal));
        let mut spread = u32::from(new);
        for shift in [8, 4, 2, 1] {
            spread = (spread | spread << shift) & (u32::MAX / ((1 << shift) + 1));
        }
        *row = (u32::from_le_bytes(*row) | (spread * entry)).to_le_bytes();
        found += new.count_ones();
    }
    found
}

/// Marks in `reached` every position that is one vertical move from `starts`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn make_moves(
    compact: &Compact,
    sequences: &[[u8; 4]],
    starts: &[u16; CHUNK],
    reached: &mut [[u8; 2]],
) {
    // Four ranks at a time, so that the loop over the set bits mispredicts its end less often.
    for (words, sequences) in starts.as_chunks::<4>().0.iter().zip(sequences.chunks(4)) {
        let mut bits = words.iter().rfold(0, |bits, &word| bits << 16 | u64::from(word));
        while bits != 0 {
            let (index, blank) =
                (bits.trailing_zeros() as usize / 16, bits.trailing_zeros() as usize % 16);
            let tiles = u32::from_le_bytes(sequences[index]);
            for other in 1..4 {
                let to = blank ^ (4 * other);
                let word = &mut reached[compact.rank(SHIFTS[blank][to / 4].apply(tiles))];
                *word = (u16::from_le_bytes(*word) | 1 << to).to_le_bytes();
            }
            bits &= bits - 1;
        }
    }
}
