//! Labelling by runs. Each strip of rows is labelled by itself, in the cache and on any thread;
//! then the strips are sewn together along their first and last rows.
//!
//! Only a run that touches nothing above it, an orphan, gets a label of its own. Nothing is kept
//! for the other runs: a second pass finds their labels again from the orphans'.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use multiversion::multiversion;

use super::{forest, runs};
use crate::limits::{Budget, parallel};
use crate::outcome::Halt;
use crate::{Grid, Stop};

const STRIP_CELLS: u32 = 1 << 19;
/// Fewer rows would make the seams a large part of the work.
const LEAST_STRIP_ROWS: u32 = 32;

pub(super) struct Labelling<'a> {
    pub(super) grid: &'a Grid,
    corners: bool,
    pub(super) strips: Vec<Strip>,
    pub(super) sizes: Vec<u32>,
}

/// A piece is a region of one strip. Pieces are numbered from 0 within their strip.
pub(super) struct Strip {
    pub(super) rows: Range<u32>,
    /// The piece of each orphan, if a second pass is to come.
    orphans: Vec<u32>,
    /// The piece of each run of the first row, and of the last.
    top: Vec<u32>,
    bottom: Vec<u32>,
    /// The size of each piece; after sewing, the label of its region.
    pieces: Vec<u32>,
}

/// One thread's memory, used again for each strip.
#[derive(Default)]
struct Scratch {
    parents: Vec<u32>,
    counts: Vec<u32>,
    upper_labels: Vec<u32>,
    labels: Vec<u32>,
    /// The labels that meet in the current row.
    meetings: Vec<[u32; 2]>,
}

impl<'a> Labelling<'a> {
    /// `second_pass` is the memory that the caller will fill through [`replay`](Self::replay).
    pub(super) fn new(
        grid: &'a Grid,
        corners: bool,
        second_pass: Option<u64>,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let rows = (STRIP_CELLS / grid.size().cols).max(LEAST_STRIP_ROWS);
        Self::with_strip_rows(grid, corners, second_pass, rows, budget)
    }

    pub(super) fn with_strip_rows(
        grid: &'a Grid,
        corners: bool,
        second_pass: Option<u64>,
        strip_rows: u32,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let size = grid.size();
        let count = size.rows.div_ceil(strip_rows);
        let threads = if count > 1 { budget.threads().min(count as usize) } else { 1 };
        let row_bytes = 16 * u64::from(size.cols) * threads as u64;
        let held = Grid::bytes_for(size) + second_pass.unwrap_or(0) + row_bytes;
        budget.require(held, "labelling")?;

        let (next, held) = (AtomicU32::new(0), AtomicU64::new(held));
        let shares = parallel::workers(threads, || {
            let (mut scratch, mut strips) = (Scratch::default(), Vec::new());
            while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(|&index| index < count)
            {
                budget.report("labelling", index.into(), Some(count.into()))?;
                let rows = index * strip_rows..size.rows.min((index + 1) * strip_rows);
                let reserve = |bytes| {
                    budget.fits(held.load(Relaxed) + bytes * threads as u64).and(budget.check())
                };
                let strip =
                    label(grid, rows, corners, second_pass.is_some(), &mut scratch, &reserve)?;
                held.fetch_add(strip.bytes(), Relaxed);
                strips.push(strip);
            }
            Ok::<_, Stop>(strips)
        });
        let mut strips = Vec::new();
        for share in shares {
            strips.extend(share?);
        }
        strips.sort_unstable_by_key(|strip| strip.rows.start);
        budget.fits(held.into_inner())?;
        let sizes = sew(grid, corners, &mut strips, second_pass.is_some());
        Ok(Self { grid, corners, strips, sizes })
    }

    /// Shows `visit` each row of `strip` with the labels of its runs, from index 1. Eight more
    /// entries follow the last run's.
    #[inline(always)]
    pub(super) fn replay(&self, strip: &Strip, mut visit: impl FnMut(&[u64], &[u32])) {
        let regions = strip.orphans.iter().map(|&piece| strip.pieces[piece as usize]);
        let regions: Vec<u32> = regions.chain([0]).collect();
        let mut upper_labels = vec![0; self.grid.size().cols as usize / 2 + 10];
        let (mut labels, mut upper, mut orphans) = (upper_labels.clone(), &[][..], 0);
        for row in strip.rows.clone().map(|row| self.grid.row(row)) {
            let mut next = 1;
            for word in runs::contacts(upper, row, self.corners) {
                runs::inherit(
                    &word,
                    &upper_labels,
                    &mut labels,
                    &mut next,
                    &mut orphans,
                    |orphan| regions[orphan as usize],
                );
            }
            visit(row, &labels[..next + 8]);
            std::mem::swap(&mut labels, &mut upper_labels);
            upper = row;
        }
    }
}

impl Strip {
    /// What it holds, and its share of what sewing will.
    fn bytes(&self) -> u64 {
        4 * (self.orphans.len() + 2 * self.pieces.len() + 4 * (self.top.len() + self.bottom.len()))
            as u64
    }
}

/// `reserve` is asked before the scratch memory grows to so many bytes.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt", "x86_64+popcnt"))]
fn label(
    grid: &Grid,
    rows: Range<u32>,
    corners: bool,
    keep_orphans: bool,
    scratch: &mut Scratch,
    reserve: &dyn Fn(u64) -> Result<(), Stop>,
) -> Result<Strip, Stop> {
    let most_runs = grid.size().cols as usize / 2 + 2;
    let Scratch { parents, counts, upper_labels, labels, meetings } = scratch;
    upper_labels.resize(most_runs, 0);
    labels.resize(most_runs, 0);
    meetings.resize(most_runs, [0; 2]);
    parents.clear();
    counts.clear();
    let (mut upper, mut orphans, mut run_count, mut top) = (&[][..], 0, 0, 0);
    for row in rows.clone().map(|row| grid.row(row)) {
        let (mut next, mut met) = (1, 0);
        let (above, here, meetings) = (&upper_labels[..], &mut labels[..], &mut meetings[..]);
        for word in runs::contacts(upper, row, corners) {
            runs::inherit(&word, above, here, &mut next, &mut orphans, |orphan| orphan);
            let mut later = word.all & !word.firsts;
            while later != 0 {
                let pair = [above[word.upper_run(later)], here[word.run(later)]];
                meetings[met] = pair;
                met += usize::from(pair[0] != pair[1]);
                later &= later - 1;
            }
        }
        if orphans as usize > parents.capacity() {
            reserve(24 * u64::from(orphans))?;
        }
        parents.extend(parents.len() as u32..orphans);
        counts.resize(orphans as usize, 0);
        for &[first, second] in &meetings[..met] {
            forest::join(parents, first, second);
        }
        runs::measure(row, here, counts);
        std::mem::swap(labels, upper_labels);
        if upper.is_empty() {
            top = next - 1;
        }
        (upper, run_count) = (row, next - 1);
    }
    let pieces = forest::flatten(parents, counts);
    Ok(Strip {
        rows,
        orphans: if keep_orphans { parents.clone() } else { Vec::new() },
        top: parents[..top].to_vec(),
        bottom: upper_labels[1..=run_count].iter().map(|&label| parents[label as usize]).collect(),
        pieces: counts[..pieces].to_vec(),
    })
}

/// Joins the pieces that touch across a seam, and returns the size of each region. With
/// `keep_labels`, each piece is left holding its region's label.
fn sew(grid: &Grid, corners: bool, strips: &mut [Strip], keep_labels: bool) -> Vec<u32> {
    // Only the pieces on a seam enter the forest, in the order of their first cells.
    let mut on_seams: Vec<Vec<u32>> = Vec::new();
    let mut parents: Vec<u32> = Vec::new();
    let mut above: Vec<u32> = Vec::new();
    for strip in strips.iter() {
        let mut pieces = [&strip.top[..], &strip.bottom[..]].concat();
        pieces.sort_unstable();
        pieces.dedup();
        let first = parents.len() as u32;
        parents.extend(first..first + pieces.len() as u32);
        let node = |piece: &u32| first + pieces.partition_point(|other| other < piece) as u32;
        if let Some(upper) = strip.rows.start.checked_sub(1) {
            for word in runs::contacts(grid.row(upper), grid.row(upper + 1), corners) {
                let mut bits = word.all;
                while bits != 0 {
                    forest::join(
                        &mut parents,
                        above[word.upper_run(bits) - 1],
                        node(&strip.top[word.run(bits) - 1]),
                    );
                    bits &= bits - 1;
                }
            }
        }
        above = strip.bottom.iter().map(node).collect();
        on_seams.push(pieces);
    }

    let mut sizes = Vec::with_capacity(strips.iter().map(|strip| strip.pieces.len()).sum());
    let mut node = 0;
    for (strip, on_seam) in strips.iter_mut().zip(on_seams) {
        let mut on_seam = on_seam.into_iter().peekable();
        for (entry, piece) in strip.pieces.iter_mut().zip(0..) {
            let mut region = sizes.len();
            if on_seam.next_if_eq(&piece).is_some() {
                // Earlier nodes hold their regions by now, in place of their parents.
                if parents[node] as usize != node {
                    region = parents[parents[node] as usize] as usize;
                }
                parents[node] = region as u32;
                node += 1;
            }
            match sizes.get_mut(region) {
                Some(size) => *size += *entry,
                None => sizes.push(*entry),
            }
            *entry = region as u32 + 1;
        }
        if !keep_labels {
            strip.pieces = Vec::new();
        }
    }
    sizes
}
