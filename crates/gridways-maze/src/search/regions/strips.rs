//! Labelling by runs of open cells. The grid is split into strips of about 2^19 cells, which is 64
//! KiB of bits, so that a strip stays in the CPU's cache. Each is labelled independently on any
//! thread. Then the strips are merged along their first and last rows.
//!
//! Only a run that touches no run above it, called an *orphan*, gets a new label. No label is
//! stored for the other runs: a second pass derives theirs again from those of the orphans.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use gridways_core::internal::{Budget, GridExt, Halt, parallel};
use gridways_core::{Grid, Stop};

use super::kernel::{AnyKernel, Kernel, LabelEquivalences, Row, SPARE, with_kernel};
use super::seams::{Seams, Strip, merge_strips};
use super::{forest, runs};
use crate::slice::Meter;

const STRIP_CELLS: u32 = 1 << 19;
/// The cells of a strip, when the labelling has to pause often.
const SLICED_STRIP_CELLS: u32 = 1 << 16;
/// Fewer rows would make the seams a large part of the work.
const MIN_STRIP_ROWS: u32 = 32;

pub(crate) struct Labelling<'a> {
    pub(super) grid: &'a Grid,
    corners: bool,
    pub(super) kernel: AnyKernel,
    pub(super) strips: Vec<Strip>,
    pub(crate) sizes: Vec<u32>,
}

/// One thread's memory, reused for each strip.
#[derive(Default)]
struct Scratch {
    parents: Vec<u32>,
    counts: Vec<u32>,
    /// Each has an entry for every run of a row.
    lists: [Vec<u32>; 4],
}

impl<'a> Labelling<'a> {
    /// `second_pass` is the number of bytes that the caller will fill through
    /// [`replay`](Self::replay), or `None` if it needs only the regions' sizes.
    pub(crate) fn new(
        grid: &'a Grid,
        corners: bool,
        second_pass: Option<u64>,
        kernel: AnyKernel,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let rows = (STRIP_CELLS / grid.size().cols).max(MIN_STRIP_ROWS);
        Self::with_strip_rows(grid, corners, second_pass, rows, kernel, budget)
    }

    pub(super) fn with_strip_rows(
        grid: &'a Grid,
        corners: bool,
        second_pass: Option<u64>,
        strip_rows: u32,
        kernel: AnyKernel,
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
                let task = Task {
                    grid,
                    rows,
                    corners,
                    keep_orphans: second_pass.is_some(),
                    reserve: &reserve,
                };
                let strip = with_kernel!(kernel, |kernel| label(kernel, task, &mut scratch))?;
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
        let sizes = merge_strips(grid, corners, &mut strips, second_pass.is_some());
        Ok(Self { grid, corners, kernel, strips, sizes })
    }

    /// As [`new`](Self::new) with a second pass, on one thread, pausing after each strip.
    pub(super) async fn in_slices(
        grid: &'a Grid,
        corners: bool,
        second_pass: u64,
        meter: &mut Meter,
    ) -> Option<Self> {
        let (size, kernel) = (grid.size(), AnyKernel::fastest());
        let strip_rows = (SLICED_STRIP_CELLS / size.cols).max(MIN_STRIP_ROWS);
        let (mut scratch, mut strips, mut held) = (Scratch::default(), Vec::new(), second_pass);
        for first in (0..size.rows).step_by(strip_rows as usize) {
            meter.reserve(held).await;
            let rows = first..size.rows.min(first.saturating_add(strip_rows));
            let strip = {
                let task = Task { grid, rows, corners, keep_orphans: true, reserve: &|_| Ok(()) };
                with_kernel!(kernel, |kernel| label(kernel, task, &mut scratch)).ok()?
            };
            held += strip.bytes();
            meter.work(strip.rows.len() * size.cols as usize / 64).await;
            strips.push(strip);
        }
        let sizes = merge_strips(grid, corners, &mut strips, true);
        Some(Self { grid, corners, kernel, strips, sizes })
    }

    /// Calls `visit` with each row of `strip` and the labels of its runs. Those start at index 1,
    /// and are followed by [`SPARE`] entries.
    #[inline(always)]
    pub(super) fn replay(
        &self,
        kernel: impl Kernel,
        strip: &Strip,
        mut visit: impl FnMut(&[u64], &[u32]),
    ) {
        // In a connected map, such as most mazes, every run has the same label.
        let label = strip.pieces.first().copied().unwrap_or(0);
        if strip.pieces.iter().all(|&other| other == label) {
            let labels = vec![label; room_for_runs(self.grid)];
            for row in strip.rows.clone() {
                visit(self.grid.row(row), &labels);
            }
            return;
        }
        let regions = strip.orphans.iter().map(|&piece| strip.pieces[piece as usize]);
        let regions: Vec<u32> = regions.chain([0; SPARE]).collect();
        let mut upper_labels = vec![0; room_for_runs(self.grid)];
        let (mut labels, mut upper, mut orphans) = (upper_labels.clone(), &[][..], 0);
        for words in strip.rows.clone().map(|row| self.grid.row(row)) {
            let mut row =
                Row { upper_labels: &upper_labels, labels: &mut labels, next: 1, orphans };
            for word in runs::contacts(upper, words, self.corners) {
                kernel.inherit(&word, &mut row, Some(&regions));
            }
            (upper, orphans) = (words, row.orphans);
            visit(words, &labels);
            std::mem::swap(&mut labels, &mut upper_labels);
        }
    }
}

fn room_for_runs(grid: &Grid) -> usize {
    grid.size().cols as usize / 2 + 2 + SPARE
}

/// The labelling of one strip.
struct Task<'a> {
    grid: &'a Grid,
    rows: Range<u32>,
    corners: bool,
    keep_orphans: bool,
    /// Checks the limits before the scratch memory grows to the given number of bytes.
    reserve: &'a dyn Fn(u64) -> Result<(), Stop>,
}

#[inline(always)]
fn label(kernel: impl Kernel, task: Task, scratch: &mut Scratch) -> Result<Strip, Stop> {
    let Task { grid, rows, corners, keep_orphans, reserve } = task;
    let Scratch { parents, counts, lists } = scratch;
    lists.iter_mut().for_each(|list| list.resize(room_for_runs(grid), 0));
    let [upper_labels, labels, uppers, lowers] = lists;
    // `measure` reuses this list for both ends of each run, so it needs twice the room.
    uppers.resize(2 * room_for_runs(grid), 0);
    parents.clear();
    counts.clear();
    let (mut upper, mut orphans, mut run_count, mut top) = (&[][..], 0, 0, 0);
    for words in rows.clone().map(|row| grid.row(row)) {
        let mut row = Row { upper_labels, labels, next: 1, orphans };
        let mut equivalences = LabelEquivalences { labels: [uppers, lowers], count: 0 };
        for word in runs::contacts(upper, words, corners) {
            kernel.inherit(&word, &mut row, None);
            kernel.find_equivalences(&word, &row, &mut equivalences);
        }
        let pairs = equivalences.count;
        (run_count, orphans) = (row.next - 1, row.orphans);
        if orphans as usize > parents.capacity() {
            reserve(24 * u64::from(orphans))?;
        }
        parents.extend(parents.len() as u32..orphans);
        counts.resize(orphans as usize, 0);
        for (&first, &second) in uppers[..pairs].iter().zip(&*lowers) {
            forest::join(parents, first, second);
        }
        kernel.measure(words, labels, counts, [uppers, lowers]);
        std::mem::swap(labels, upper_labels);
        if upper.is_empty() {
            top = run_count;
        }
        upper = words;
    }
    let count = forest::flatten(parents, counts);
    let pieces = counts[..count].to_vec();
    let bottom = upper_labels[1..=run_count].iter().map(|&label| parents[label as usize]);
    let seams = Seams::new([parents[..top].to_vec(), bottom.collect()], &mut counts[..count]);
    let orphans = if keep_orphans { parents.clone() } else { Vec::new() };
    Ok(Strip { rows, orphans, seams, pieces })
}
