//! Builds a table by retrograde analysis: a breadth-first search from the goal, a row at a time.
//!
//! A slide leads from one cohort to another and moves one tile to another slot in reading order,
//! whichever tile that is. So it maps a row onto a row: unchanged for most slides, which makes 64
//! states one OR, and otherwise through one of a few fixed shuffles. Both rows stay in the cache.

use std::sync::atomic::{AtomicU64, Ordering};

use gridways_core::internal::{Budget, parallel};

use super::bytes::{Bytes, zeroed};
use super::ranking::{Placement, Space, members, reorder};
use crate::Stop;

/// The words of rows that a thread takes at a time: about a millisecond's work.
const SHARE_WORDS: usize = 1 << 13;

type Word = [u8; 8];

/// A slide into some cohort.
#[derive(Clone, Copy)]
struct Slide {
    /// The cohort that it comes from, counted within its colour.
    source: u32,
    from_slot: u8,
    to_slot: u8,
}

/// How many entries of all the tables being built are known.
pub(crate) struct Meter<'a> {
    pub(crate) budget: &'a Budget<'a>,
    pub(crate) done: AtomicU64,
    pub(crate) total: u64,
}

impl Meter<'_> {
    fn advance(&self, entries: u64) -> Result<(), Stop> {
        let done = self.done.fetch_add(entries, Ordering::Relaxed) + entries;
        self.budget.report("building tables", done, Some(self.total))
    }
}

/// The slides between the cohorts of a space.
pub(crate) struct Sweeper<'a> {
    space: &'a Space,
    /// The slides into cohort `c` are `slides[starts[c]..starts[c + 1]]`.
    starts: Vec<u32>,
    slides: Vec<Slide>,
    /// `shuffles[from_slot][to_slot][rank]` is the new rank.
    shuffles: [[Vec<u16>; 8]; 8],
}

/// The rows of the newest states. Colours alternate, so one half is read and the other written.
struct Frontier<'a> {
    rows: &'a [Word],
    is_live: &'a [bool],
}

impl<'a> Sweeper<'a> {
    /// The most memory that building takes, beside the table itself.
    pub(crate) fn bytes(space: &Space) -> u64 {
        let slides = space.cohorts() * 4 * space.tiles as usize;
        (2 * space.table_bytes() + slides * size_of::<Slide>()) as u64
    }

    pub(crate) fn new(space: &'a Space, budget: &Budget) -> Result<Self, Stop> {
        let (mut starts, mut slides) = (vec![0], Vec::new());
        let mut shuffles: [[Vec<u16>; 8]; 8] = Default::default();
        let orders = space.orders();
        for (colour, first_source) in [space.cohorts_by_colour[0], 0].into_iter().enumerate() {
            for (count, set) in space.sets().filter(|&set| space.colour(set) == colour).enumerate()
            {
                if count % 4096 == 0 {
                    budget.check()?;
                }
                let here = Placement { cells: set, order: 0 };
                for region in space.regions_of(set) {
                    // Every slide can be undone, so those that lead in mirror those that lead out.
                    slides.extend(space.slides(set, region).map(|(from, to)| {
                        let there = here.slide(from, to);
                        Slide {
                            source: (space.cohort(there.cells, from) - first_source) as u32,
                            from_slot: there.slot(to) as u8,
                            to_slot: here.slot(from) as u8,
                        }
                    }));
                    starts.push(slides.len() as u32);
                }
            }
        }
        for &Slide { from_slot, to_slot, .. } in &slides {
            let shuffle = &mut shuffles[usize::from(from_slot)][usize::from(to_slot)];
            if shuffle.is_empty() && from_slot != to_slot {
                let rank = |&order| space.rank(reorder(order, from_slot.into(), to_slot.into()));
                shuffle.extend(orders.iter().map(|order| rank(order) as u16));
                shuffle.resize(space.row_words * 64, 0);
            }
        }
        Ok(Self { space, starts, slides, shuffles })
    }

    /// Bit 1 of every entry's distance from the tiles being on `home` and the blank at `blank`.
    pub(crate) fn table(&self, home: u32, blank: usize, meter: &Meter) -> Result<Bytes, Stop> {
        let space = self.space;
        debug_assert_eq!(members(home).count(), space.tiles as usize);
        let new_table = || zeroed(space.table_bytes());
        let (mut table, mut seen, mut newest) = (new_table()?, new_table()?, new_table()?);
        let mut is_live = vec![false; space.cohorts()];
        let start = space.cohort(home, blank);
        let first_byte = start * space.row_words * 8;
        (seen[first_byte], newest[first_byte], is_live[start]) = (1, 1, true);

        let share = (SHARE_WORDS / space.row_words).max(1);
        for distance in 1.. {
            let colour = (space.colour(home) + distance) % 2;
            let (rows, sources) = self.by_colour(newest.as_chunks_mut().0, colour);
            let (live, live_sources) = self.by_colour(&mut is_live, colour);
            let frontier = Frontier { rows: sources, is_live: live_sources };
            let seen = self.by_colour(seen.as_chunks_mut().0, colour).0;
            let table = self.by_colour(table.as_chunks_mut().0, colour).0;

            let words = share * space.row_words;
            let shares = (colour * space.cohorts_by_colour[0]..).step_by(share);
            let shares = shares.zip(live.chunks_mut(share)).zip(rows.chunks_mut(words));
            let shares = shares.zip(seen.chunks_mut(words).zip(table.chunks_mut(words)));
            let threads = meter.budget.threads();
            let found = parallel::map(threads, shares, |(((first, live), rows), (seen, table))| {
                meter.budget.check()?;
                let found = advance(self, &frontier, first, live, rows, seen);
                if distance & 2 != 0 && found > 0 {
                    merge(table, rows);
                }
                meter.advance(found).map(|()| found)
            });
            if found.into_iter().sum::<Result<u64, Stop>>()? == 0 {
                break;
            }
        }
        Ok(table)
    }

    /// Splits what is kept for each cohort into the part of `colour` and the rest.
    fn by_colour<'b, T>(&self, items: &'b mut [T], colour: usize) -> (&'b mut [T], &'b mut [T]) {
        let each = items.len() / self.space.cohorts();
        let (even, odd) = items.split_at_mut(self.space.cohorts_by_colour[0] * each);
        if colour == 0 { (even, odd) } else { (odd, even) }
    }
}

/// Fills `rows`, from cohort `first` on, with the unseen states next to the frontier; counts them.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn advance(
    sweeper: &Sweeper,
    frontier: &Frontier,
    first: usize,
    is_live: &mut [bool],
    rows: &mut [Word],
    seen: &mut [Word],
) -> u64 {
    let words = sweeper.space.row_words;
    // A rank is a `u16`, so no index into this needs a check.
    let mut reached = [0u64; 1 << 10];
    let mut total = 0;
    let rows = rows.chunks_exact_mut(words).zip(seen.chunks_exact_mut(words));
    for ((cohort, is_live), (row, seen)) in (first..).zip(is_live).zip(rows) {
        let slides = sweeper.starts[cohort] as usize..sweeper.starts[cohort + 1] as usize;
        let mut is_stale = *is_live;
        for slide in &sweeper.slides[slides] {
            if frontier.is_live[slide.source as usize] {
                is_stale = true;
                let source = &frontier.rows[slide.source as usize * words..][..words];
                let shuffles = &sweeper.shuffles[usize::from(slide.from_slot)];
                spread(source, &shuffles[usize::from(slide.to_slot)], &mut reached);
            }
        }
        if is_stale {
            let mut found = 0;
            for ((new, seen), reached) in row.iter_mut().zip(seen).zip(&mut reached) {
                let (known, reached) = (u64::from_le_bytes(*seen), std::mem::take(reached));
                (*new, *seen) = ((reached & !known).to_le_bytes(), (reached | known).to_le_bytes());
                found += u64::from((reached & !known).count_ones());
            }
            *is_live = found > 0;
            total += found;
        }
    }
    total
}

/// Sets the bits to which `shuffle` takes those of `source`. An empty shuffle moves none.
#[inline(always)]
fn spread(source: &[Word], shuffle: &[u16], reached: &mut [u64; 1 << 10]) {
    if shuffle.is_empty() {
        reached.iter_mut().zip(source).for_each(|(to, from)| *to |= u64::from_le_bytes(*from));
        return;
    }
    for (word, ranks) in source.iter().zip(shuffle.as_chunks::<64>().0) {
        let mut rest = u64::from_le_bytes(*word);
        while rest != 0 {
            let rank = usize::from(ranks[rest.trailing_zeros() as usize]);
            reached[rank / 64] |= 1 << (rank % 64);
            rest &= rest - 1;
        }
    }
}

fn merge(table: &mut [Word], rows: &[Word]) {
    table.as_flattened_mut().iter_mut().zip(rows.as_flattened()).for_each(|(to, from)| *to |= from);
}
