//! Builds a table by retrograde analysis: a breadth-first search from the goal that handles a whole
//! row of the table at a time.
//!
//! A slide leads from one cohort to another. It moves the tile in one slot of the reading order to
//! another slot, whichever tile that is. So it maps a whole row onto another row. Most slides leave
//! the order unchanged, and then one OR handles 64 states. The others apply one of a few fixed
//! permutations of the ranks. Both rows fit the CPU's cache.

use std::sync::atomic::{AtomicU64, Ordering};

use gridways_core::internal::{Budget, parallel};

use super::bytes::{Bytes, zeroed};
use super::ranking::{Placement, Ranking, members, reorder};
use crate::{Stop, TableSet};

/// How many words of the table a thread takes at a time. That is about a millisecond of work.
const WORDS_PER_TASK: usize = 1 << 13;

type Word = [u8; 8];

/// A slide into some cohort.
#[derive(Clone, Copy)]
struct Slide {
    /// The index of the cohort that it comes from, among the cohorts of that colour.
    source: u32,
    from_slot: u8,
    to_slot: u8,
}

/// Progress: how many entries of all the tables being built have their distance.
pub(crate) struct BuildProgress<'a> {
    pub(crate) budget: &'a Budget<'a>,
    stage: &'static str,
    done: AtomicU64,
    total: u64,
}

impl<'a> BuildProgress<'a> {
    pub(crate) fn start(set: TableSet, total: u64, budget: &'a Budget) -> Result<Self, Stop> {
        let stage = match set {
            TableSet::Small => "building tables",
            TableSet::Large => "building large tables",
            TableSet::Huge => "building huge tables",
        };
        let progress = Self { budget, stage, done: 0.into(), total };
        progress.advance(0).map(|()| progress)
    }

    pub(crate) fn advance(&self, entries: u64) -> Result<(), Stop> {
        let done = self.done.fetch_add(entries, Ordering::Relaxed) + entries;
        self.budget.report(self.stage, done, Some(self.total))
    }
}

/// The slides between the cohorts of one ranking, from which it builds tables.
pub(crate) struct TableBuilder<'a> {
    ranking: &'a Ranking,
    /// The slides into cohort `c` are `slides[starts[c]..starts[c + 1]]`.
    starts: Vec<u32>,
    slides: Vec<Slide>,
    /// `permutations[from_slot][to_slot][rank]` is the new rank.
    permutations: [[Vec<u16>; 8]; 8],
}

/// The states found at the previous distance. Every slide flips the colour, so each step reads the
/// rows of one colour and writes those of the other.
struct Frontier<'a> {
    rows: &'a [Word],
    /// For each cohort, whether its row has any bit set.
    is_live: &'a [bool],
}

impl<'a> TableBuilder<'a> {
    /// The most memory that building takes, beside the table itself.
    pub(crate) fn bytes(ranking: &Ranking) -> u64 {
        let slides = ranking.cohorts() * 4 * ranking.tiles as usize;
        (2 * ranking.table_bytes() + slides * size_of::<Slide>()) as u64
    }

    pub(crate) fn new(ranking: &'a Ranking, budget: &Budget) -> Result<Self, Stop> {
        let (mut starts, mut slides) = (vec![0], Vec::new());
        let mut permutations: [[Vec<u16>; 8]; 8] = Default::default();
        let orders = ranking.orders();
        for (colour, first_source) in [ranking.cohorts_by_colour[0], 0].into_iter().enumerate() {
            for (count, set) in
                ranking.sets().filter(|&set| ranking.colour(set) == colour).enumerate()
            {
                if count % 4096 == 0 {
                    budget.check()?;
                }
                let here = Placement { cells: set, order: 0 };
                for region in ranking.regions_of(set) {
                    // Every slide can be undone, so those that lead in mirror those that lead out.
                    slides.extend(ranking.slides(set, region).map(|(from, to)| {
                        let there = here.slide(from, to);
                        Slide {
                            source: (ranking.cohort(there.cells, from) - first_source) as u32,
                            from_slot: there.slot(to) as u8,
                            to_slot: here.slot(from) as u8,
                        }
                    }));
                    starts.push(slides.len() as u32);
                }
            }
        }
        for &Slide { from_slot, to_slot, .. } in &slides {
            let permutation = &mut permutations[usize::from(from_slot)][usize::from(to_slot)];
            if permutation.is_empty() && from_slot != to_slot {
                let rank = |&order| ranking.rank(reorder(order, from_slot.into(), to_slot.into()));
                permutation.extend(orders.iter().map(|order| rank(order) as u16));
                permutation.resize(ranking.row_words * 64, 0);
            }
        }
        Ok(Self { ranking, starts, slides, permutations })
    }

    /// The table for a group whose goal has its tiles on `home` and the blank at `blank`: bit 1 of
    /// each entry's distance.
    pub(crate) fn table(
        &self,
        home: u32,
        blank: usize,
        progress: &BuildProgress,
    ) -> Result<Bytes, Stop> {
        let ranking = self.ranking;
        debug_assert_eq!(members(home).count(), ranking.tiles as usize);
        let new_table = || zeroed(ranking.table_bytes());
        let (mut table, mut seen, mut newest) = (new_table()?, new_table()?, new_table()?);
        let mut is_live = vec![false; ranking.cohorts()];
        let start = ranking.cohort(home, blank);
        let first_byte = start * ranking.row_words * 8;
        (seen[first_byte], newest[first_byte], is_live[start]) = (1, 1, true);

        let share = (WORDS_PER_TASK / ranking.row_words).max(1);
        for distance in 1.. {
            let colour = (ranking.colour(home) + distance) % 2;
            let (rows, sources) = self.by_colour(newest.as_chunks_mut().0, colour);
            let (live, live_sources) = self.by_colour(&mut is_live, colour);
            let frontier = Frontier { rows: sources, is_live: live_sources };
            let seen = self.by_colour(seen.as_chunks_mut().0, colour).0;
            let table = self.by_colour(table.as_chunks_mut().0, colour).0;

            let words = share * ranking.row_words;
            let shares = (colour * ranking.cohorts_by_colour[0]..).step_by(share);
            let shares = shares.zip(live.chunks_mut(share)).zip(rows.chunks_mut(words));
            let shares = shares.zip(seen.chunks_mut(words).zip(table.chunks_mut(words)));
            let threads = progress.budget.threads();
            let found = parallel::map(threads, shares, |(((first, live), rows), (seen, table))| {
                progress.budget.check()?;
                let found = advance(self, &frontier, first, live, rows, seen);
                if distance & 2 != 0 && found > 0 {
                    merge(table, rows);
                }
                progress.advance(found).map(|()| found)
            });
            if found.into_iter().sum::<Result<u64, Stop>>()? == 0 {
                break;
            }
        }
        Ok(table)
    }

    /// Splits an array that is indexed by cohort into the part of `colour` and the part of the
    /// other colour.
    fn by_colour<'b, T>(&self, items: &'b mut [T], colour: usize) -> (&'b mut [T], &'b mut [T]) {
        let each = items.len() / self.ranking.cohorts();
        let (even, odd) = items.split_at_mut(self.ranking.cohorts_by_colour[0] * each);
        if colour == 0 { (even, odd) } else { (odd, even) }
    }
}

/// Fills `rows`, from cohort `first` on, with the unseen states that are one slide from the
/// frontier. Returns their number.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn advance(
    builder: &TableBuilder,
    frontier: &Frontier,
    first: usize,
    is_live: &mut [bool],
    rows: &mut [Word],
    seen: &mut [Word],
) -> u64 {
    let words = builder.ranking.row_words;
    // This has a bit for every `u16`, so indexing it by a rank needs no bounds check.
    let mut reached = [0u64; 1 << 10];
    let mut total = 0;
    let rows = rows.chunks_exact_mut(words).zip(seen.chunks_exact_mut(words));
    for ((cohort, is_live), (row, seen)) in (first..).zip(is_live).zip(rows) {
        let slides = builder.starts[cohort] as usize..builder.starts[cohort + 1] as usize;
        let mut needs_update = *is_live;
        for slide in &builder.slides[slides] {
            if frontier.is_live[slide.source as usize] {
                needs_update = true;
                let source = &frontier.rows[slide.source as usize * words..][..words];
                let permutations = &builder.permutations[usize::from(slide.from_slot)];
                spread(source, &permutations[usize::from(slide.to_slot)], &mut reached);
            }
        }
        if needs_update {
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

/// For each set bit of `source`, sets the bit of `reached` that `permutation` maps it to. An empty
/// `permutation` is the identity.
#[inline(always)]
fn spread(source: &[Word], permutation: &[u16], reached: &mut [u64; 1 << 10]) {
    if permutation.is_empty() {
        reached.iter_mut().zip(source).for_each(|(to, from)| *to |= u64::from_le_bytes(*from));
        return;
    }
    for (word, ranks) in source.iter().zip(permutation.as_chunks::<64>().0) {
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
