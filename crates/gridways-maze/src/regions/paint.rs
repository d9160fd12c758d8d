//! From the labels of runs to a label in every cell.

use gridways_core::internal::{Budget, TableExt, parallel};

use super::kernel::Scalar;
use super::runs;
use super::strips::{Labelling, Strip};
use crate::huge_pages::ask_for_huge_pages;
use crate::{Stop, Table};

pub(super) fn table(labelling: &Labelling, budget: &Budget) -> Result<Table<u32>, Stop> {
    let (size, strips) = (labelling.grid.size(), &labelling.strips);
    let mut cells = vec![0; size.cells()];
    ask_for_huge_pages(&mut cells);
    let threads = if strips.len() > 1 { budget.threads() } else { 1 };
    // A thread paints several strips in a row, so that it seldom shares a huge page.
    let (together, strip_cells) =
        ((strips.len() / (4 * threads)).max(1), strips[0].rows.len() * size.cols as usize);
    let shares = strips.chunks(together).zip(cells.chunks_mut(together * strip_cells));
    let painted = parallel::map(threads, shares, |(strips, cells)| {
        strips.iter().zip(cells.chunks_mut(strip_cells)).try_for_each(|(strip, cells)| {
            budget.report("writing labels", strip.rows.start.into(), Some(size.rows.into()))?;
            paint(labelling, strip, cells);
            Ok(())
        })
    });
    painted.into_iter().collect::<Result<(), Stop>>()?;
    Ok(Table::new(size, cells))
}

fn paint(labelling: &Labelling, strip: &Strip, cells: &mut [u32]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = super::avx512::Avx512::detect() {
        let mut rows = cells.chunks_exact_mut(labelling.grid.size().cols as usize);
        return kernel.run(
            #[inline(always)]
            || {
                labelling.replay(
                    kernel,
                    strip,
                    #[inline(always)]
                    |words, labels| {
                        kernel.paint(words, labels, rows.next().unwrap_or_default());
                    },
                );
            },
        );
    }
    paint_run_by_run(labelling, strip, cells);
}

pub(super) fn paint_run_by_run(labelling: &Labelling, strip: &Strip, cells: &mut [u32]) {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: the CPU has the features that the function is compiled for.
        return unsafe { avx2::paint(labelling, strip, cells) };
    }
    paint_portably(labelling, strip, cells);
}

pub(super) fn paint_portably(labelling: &Labelling, strip: &Strip, cells: &mut [u32]) {
    let mut rows = cells.chunks_exact_mut(labelling.grid.size().cols as usize);
    labelling.replay(Scalar, strip, |words, labels| {
        paint_row(words, labels, rows.next().unwrap_or_default(), |open, starts, labels, eight| {
            paint_cells(open, starts, labels, eight);
        });
    });
}

/// Hands `paint_eight` each eight cells: which are open, which start a run, and the labels from
/// that of the last run to start before them.
#[inline(always)]
fn paint_row(
    words: &[u64],
    labels: &[u32],
    cells: &mut [u32],
    paint_eight: impl Fn(u8, u8, &[u32], &mut [u32; 8]),
) {
    let (mut run, mut carry) = (0, 0);
    for (&word, cells) in words.iter().zip(cells.chunks_mut(64)) {
        let starts = runs::starts(word, std::mem::replace(&mut carry, word >> 63));
        let (eights, rest) = cells.as_chunks_mut::<8>();
        let (mut open, mut starts) = (word, starts);
        for eight in eights {
            paint_eight(open as u8, starts as u8, &labels[run..], eight);
            run += (starts as u8).count_ones() as usize;
            (open, starts) = (open >> 8, starts >> 8);
        }
        paint_cells(open as u8, starts as u8, &labels[run..], rest);
    }
}

#[inline(always)]
fn paint_cells(open: u8, starts: u8, labels: &[u32], cells: &mut [u32]) {
    let mut run = 0;
    for (place, cell) in cells.iter_mut().enumerate() {
        run += usize::from(starts >> place & 1);
        *cell = labels[run] * u32::from(open >> place & 1);
    }
}

/// Eight cells hold at most five runs, so one shuffle of eight labels paints them.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Labelling, Scalar, Strip, paint_row};

    /// For each byte of run starts, how many there are up to each of its cells.
    static RUNS_SO_FAR: [i64; 256] = {
        let mut table = [0; 256];
        let mut entry = 0;
        while entry < 256 * 8 {
            let (starts, place) = (entry / 8, entry % 8);
            table[starts] |= ((starts & ((2 << place) - 1)).count_ones() as i64) << (8 * place);
            entry += 1;
        }
        table
    };

    pub(super) fn is_available() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt")
    }

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    pub(super) fn paint(labelling: &Labelling, strip: &Strip, cells: &mut [u32]) {
        let bits = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
        let paint_eight = |open: u8, starts: u8, labels: &[u32], eight: &mut [u32; 8]| {
            // SAFETY: the slice is eight labels, 32 bytes, and the load needs no alignment.
            let labels = unsafe { _mm256_loadu_si256(labels[..8].as_ptr().cast()) };
            let runs = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(RUNS_SO_FAR[usize::from(starts)]));
            let is_open = _mm256_and_si256(_mm256_set1_epi32(open.into()), bits);
            // `sign` zeroes each lane whose second operand is zero.
            let painted = _mm256_sign_epi32(_mm256_permutevar8x32_epi32(labels, runs), is_open);
            // SAFETY: `eight` is 32 bytes, and the store needs no alignment.
            unsafe { _mm256_storeu_si256(eight.as_mut_ptr().cast(), painted) };
        };
        let mut rows = cells.chunks_exact_mut(labelling.grid.size().cols as usize);
        labelling.replay(Scalar, strip, |words, labels| {
            paint_row(words, labels, rows.next().unwrap_or_default(), paint_eight);
        });
    }
}
