//! Builds a projection's table by breadth-first search from its goals.
//!
//! A set of positions is a word for each rank, with a bit for each place of the blank. Each distance
//! takes one sweep over the ranks. Horizontal moves stay within a word, and a vertical move sets a
//! bit in another word without waiting to read it. A rank is met at many distances, so what each
//! vertical slide does to it is worked out once, beforehand.

use std::slice::ChunksExactMut;

use gridways_core::internal::Budget;

use super::compact::Compact;
use super::key::ANY;
use super::multiset::{Multiset, first_to_end, last_to_front};
use super::table::{BLANK, Projection};
use crate::pattern_db::bytes::{Bytes, prefetch, zeroed};
use crate::pattern_db::ranking::members;
use crate::pattern_db::retrograde::BuildProgress;
use crate::{Metric, Size, Stop};

/// How many ranks are handled at a time. The limits are checked that often.
const CHUNK: usize = 1 << 12;
/// How many ranks ahead a record is prefetched.
const PREFETCH_DISTANCE: usize = 8;

/// The memory that building takes, beside the table itself.
pub(super) fn scratch_bytes(projection: &Projection, metric: Metric) -> u64 {
    let per_rank = if Compact::suits(projection, metric) {
        Compact::SCRATCH_BYTES
    } else {
        4 * (3 + record_length(projection.size))
    };
    (projection.ranks() * per_rank) as u64
}

pub(super) fn table(
    projection: &Projection,
    metric: Metric,
    progress: &BuildProgress,
) -> Result<Bytes, Stop> {
    if Compact::suits(projection, metric) {
        return Compact::build(projection, progress);
    }
    general_table(projection, metric, progress)
}

pub(super) fn general_table(
    projection: &Projection,
    metric: Metric,
    progress: &BuildProgress,
) -> Result<Bytes, Stop> {
    let search = match projection.size.cols {
        2 => search::<2>,
        3 => search::<3>,
        4 => search::<4>,
        _ => search::<5>,
    };
    search(projection, metric, progress)
}

/// A 32-bit number, in memory that [`zeroed`] gave.
type Word = [u8; 4];

#[inline(always)]
fn add(word: &mut Word, places: u32) {
    *word = (u32::from_le_bytes(*word) | places).to_le_bytes();
}

/// The words in a rank's *record*. Each window has two: what the rank gains when the blank crosses
/// that window upwards, and downwards.
fn record_length(size: Size) -> usize {
    2 * (size.cells() - size.cols as usize)
}

/// Writes the record of every rank, in order, for a board of `W` columns.
struct Recorder<'a, const W: usize> {
    multiset: &'a Multiset,
    budget: &'a Budget<'a>,
    /// The tiles that the sequence so far leaves, by colour.
    left: Vec<u8>,
    record: Vec<Word>,
    records: ChunksExactMut<'a, Word>,
}

impl<const W: usize> Recorder<'_, W> {
    /// Records every sequence that begins with the `length` tiles so far. `last` holds the last `W`
    /// of those, and `remainder` names the tiles that are left.
    fn extend(&mut self, length: usize, last: u32, remainder: u32) -> Result<(), Stop> {
        if let Some(first) = length.checked_sub(W) {
            let from_window = remainder + self.multiset.strides::<W>(last);
            let old = self.multiset.rank_of::<W>(last, from_window);
            let up = self.multiset.rank_of::<W>(first_to_end::<W>(last), from_window);
            let down = self.multiset.rank_of::<W>(last_to_front::<W>(last), from_window);
            self.record[2 * first] = up.wrapping_sub(old).to_le_bytes();
            self.record[1 + 2 * first] = down.wrapping_sub(old).to_le_bytes();
        }
        if remainder == 0 {
            self.records.next().into_iter().for_each(|record| record.copy_from_slice(&self.record));
            if self.records.len().is_multiple_of(CHUNK) {
                self.budget.check()?;
            }
            return Ok(());
        }
        for colour in 0..self.left.len() {
            if self.left[colour] > 0 {
                self.left[colour] -= 1;
                self.extend(
                    length + 1,
                    last >> 4 | (colour as u32) << (4 * (W - 1)),
                    remainder - self.multiset.stride(colour as u32),
                )?;
                self.left[colour] += 1;
            }
        }
        Ok(())
    }
}

/// The search on a board of `W` columns.
struct Search<'a, const W: usize> {
    projection: &'a Projection,
    metric: Metric,
    multiset: &'a Multiset,
    records: &'a [Word],
    table: &'a mut [u8],
    seen: &'a mut [Word],
    /// The positions that moves have led to, at this distance and at the next.
    reached: [&'a mut [Word]; 2],
}

fn search<const W: usize>(
    projection: &Projection,
    metric: Metric,
    progress: &BuildProgress,
) -> Result<Bytes, Stop> {
    let (size, ranks) = (projection.size, projection.ranks());
    let mut table = zeroed(projection.table_bytes())?;
    let words = || zeroed(4 * ranks);
    let (multiset, length) = (&Multiset::new(&projection.counts), record_length(size));
    let mut records = zeroed(4 * ranks * length)?;
    let mut recorder = Recorder::<W> {
        multiset,
        budget: progress.budget,
        left: projection.counts.clone(),
        record: vec![[0; 4]; length],
        records: records.as_chunks_mut().0.chunks_exact_mut(length),
    };
    recorder.extend(0, 0, multiset.whole)?;
    let (mut seen, mut now, mut next) = (words()?, words()?, words()?);
    let mut search = Search::<W> {
        projection,
        metric,
        multiset,
        records: records.as_chunks().0,
        table: &mut table,
        seen: seen.as_chunks_mut().0,
        reached: [now.as_chunks_mut().0, next.as_chunks_mut().0],
    };
    for blank in (0..size.cells()).filter(|&place| matches!(projection.goal[place], BLANK | ANY)) {
        if projection.goal[blank] == BLANK || !projection.goal.contains(&BLANK) {
            progress.budget.check()?;
            search.add_goals(blank, &mut projection.counts.clone(), 0, 0);
        }
    }
    for distance in 0u64.. {
        if search.sweep(distance, progress)? == 0 {
            break;
        }
        search.reached.swap(0, 1);
    }
    Ok(table)
}

impl<const W: usize> Search<'_, W> {
    /// Adds the goals that have the blank at `blank` and begin with the `length` tiles of `tiles`.
    /// `left` counts the other tiles by colour.
    fn add_goals(&mut self, blank: usize, left: &mut [u8], tiles: u128, length: usize) {
        let rest = &self.projection.goal[length + usize::from(length >= blank)..];
        let Some(&wanted) = rest.first() else {
            let (rank, _) = self.multiset.locate(tiles, 0);
            return add(&mut self.reached[0][rank as usize], 1 << blank);
        };
        for colour in 0..left.len() as u8 {
            let at = usize::from(colour);
            let needed = || rest.iter().filter(|&&wanted| wanted == colour).count();
            if wanted == colour || wanted == ANY && usize::from(left[at]) > needed() {
                left[at] -= 1;
                self.add_goals(blank, left, tiles | u128::from(colour) << (4 * length), length + 1);
                left[at] += 1;
            }
        }
    }

    /// Gives `distance` to the unseen positions that have been reached, and makes their moves. Returns
    /// their number.
    fn sweep(&mut self, distance: u64, progress: &BuildProgress) -> Result<u64, Stop> {
        let (row_bytes, length) =
            (self.projection.row_bytes(), record_length(self.projection.size));
        let (mut total, mut active) = (0, Box::new([(0, 0, 0); CHUNK]));
        for first in (0..self.seen.len()).step_by(CHUNK) {
            let ranks = first..self.seen.len().min(first + CHUNK);
            let (seen, reached) = (&mut self.seen[ranks.clone()], &mut self.reached[0][ranks]);
            let count = settle::<W>(self.metric, seen, reached, &mut active);
            let mut found = 0;
            for (at, &(rank, new, vertical)) in active[..count].iter().enumerate() {
                let rank = first + rank as usize;
                let (later, places, _) = active[(at + PREFETCH_DISTANCE) % CHUNK];
                let blank = (places.trailing_zeros() as usize).saturating_sub(W / 2);
                prefetch(
                    self.records
                        .as_ptr()
                        .wrapping_add((first + later as usize) * length + 2 * blank),
                );
                found += u64::from(new.count_ones());
                let entries = spread(new) * (distance % 3);
                let row = &mut self.table[rank * row_bytes..];
                match row.first_chunk_mut() {
                    Some(word) => *word = (u64::from_le_bytes(*word) | entries).to_le_bytes(),
                    None => {
                        row.iter_mut().zip(entries.to_le_bytes()).for_each(|(to, it)| *to |= it)
                    }
                }
                let record = &self.records[rank * length..][..length];
                match self.metric {
                    Metric::Stm => self.single_moves(record, rank, new),
                    Metric::Mtm if distance == 0 => self.multiple_moves(record, rank, new),
                    // A position that a vertical move reached has no new vertical neighbours.
                    Metric::Mtm => self.multiple_moves(record, rank, new & !vertical),
                }
            }
            total += found;
            if found > 0 {
                progress.advance(found)?;
            }
        }
        Ok(total)
    }

    /// Makes the vertical single-tile moves from `places`.
    #[inline(always)]
    fn single_moves(&mut self, record: &[Word], rank: usize, places: u32) {
        // One loop serves both directions, so that its end is mispredicted only once. Bit 2i stands
        // for crossing window i upwards, and bit 2i + 1 for crossing it downwards.
        let mut crossings =
            (spread(places >> W) | spread(places) << 1) & !(u64::MAX << record.len());
        while crossings != 0 {
            let at = crossings.trailing_zeros() as usize;
            add(&mut self.reached[1][after(rank, record[at])], 1 << (at / 2 + at % 2 * W));
            crossings &= crossings - 1;
        }
    }

    /// Makes the vertical multi-tile moves from `places`. The slides of one move rotate separate
    /// windows, so their changes to the rank add up.
    #[inline(always)]
    fn multiple_moves(&mut self, record: &[Word], rank: usize, places: u32) {
        let cells = self.projection.size.cells();
        for start in members(places) {
            let (mut blank, mut target) = (start, rank);
            while blank >= W {
                blank -= W;
                target = after(target, record[2 * blank]);
                add(&mut self.reached[1][target], 1 << blank);
            }
            (blank, target) = (start, rank);
            while blank + W < cells {
                target = after(target, record[1 + 2 * blank]);
                blank += W;
                add(&mut self.reached[1][target], 1 << blank);
            }
        }
    }
}

/// Adds to `seen` the positions that a vertical move has `reached`, or that are a horizontal move from
/// a seen one. Lists in `active` each rank that has new positions: its index, their places, and the
/// places that a vertical move reached. Returns the length of that list.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn settle<const W: usize>(
    metric: Metric,
    seen: &mut [Word],
    reached: &mut [Word],
    active: &mut [(u32, u32, u32); CHUNK],
) -> usize {
    let first_column = (0..32).step_by(W).fold(0u32, |column, place| column | 1 << place);
    let (mut count, mut news) = (0, [0; 32]);
    for (first, (seen, reached)) in
        (0..).step_by(32).zip(seen.chunks_mut(32).zip(reached.chunks_mut(32)))
    {
        // This loop has no branch, so that it is vectorised.
        let mut have_new = 0u32;
        for (at, ((seen, reached), new)) in
            seen.iter_mut().zip(&*reached).zip(&mut news).enumerate()
        {
            let old = u32::from_le_bytes(*seen);
            let beside = match metric {
                Metric::Stm => (old & !first_column) >> 1 | (old & !(first_column << (W - 1))) << 1,
                Metric::Mtm => {
                    ((0..W).fold(0, |any, col| any | old >> col) & first_column) * ((1 << W) - 1)
                }
            };
            *new = (u32::from_le_bytes(*reached) | beside) & !old;
            *seen = (old | *new).to_le_bytes();
            have_new |= u32::from(*new != 0) << at;
        }
        for at in members(have_new) {
            active[count % CHUNK] = (first + at as u32, news[at], u32::from_le_bytes(reached[at]));
            count += 1;
        }
        reached.fill([0; 4]);
    }
    count
}

/// `rank` plus a change from a record.
#[inline(always)]
fn after(rank: usize, change: Word) -> usize {
    (rank as u32).wrapping_add(u32::from_le_bytes(change)) as usize
}

/// Moves bit i of `places` to bit 2i.
#[inline(always)]
fn spread(places: u32) -> u64 {
    let mut bits = u64::from(places);
    for shift in [16, 8, 4, 2, 1] {
        bits = (bits | bits << shift) & (u64::MAX / ((1 << shift) + 1));
    }
    bits
}
