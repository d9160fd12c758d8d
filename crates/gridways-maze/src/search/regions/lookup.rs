//! The region of any cell in constant time, from a label for each run.

use gridways_core::internal::{Budget, GridExt, Halt};
use gridways_core::{Cell, Grid};

use super::kernel::{AnyKernel, Kernel, with_kernel};
use super::runs;
use super::seams::Strip;
use super::strips::Labelling;
use crate::model::Moves;
use crate::slice::Meter;

/// The region labels of a grid. It takes two bits per cell and four bytes per run.
#[derive(Clone, Debug)]
pub struct RegionMap {
    words_per_row: usize,
    words: Vec<Word>,
    labels: Vec<u32>,
    sizes: Vec<u32>,
    largest: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Word {
    open: u64,
    /// The place in `labels` of the first run with a cell in this word.
    first_run: u32,
}

impl RegionMap {
    /// Nearly O(runs).
    pub fn new(grid: &Grid, moves: Moves, budget: &Budget) -> Result<Self, Halt> {
        let (run_count, bytes) = Self::measure(grid);
        let labelling =
            Labelling::new(grid, moves.joins_corners(), Some(bytes), AnyKernel::fastest(), budget)?;
        let mut map = Self::with_room(grid, run_count);
        for strip in &labelling.strips {
            budget.check()?;
            map.add_strip(&labelling, strip);
        }
        Ok(map.with_sizes(labelling.sizes))
    }

    /// As [`new`](Self::new), as a [`Task`](crate::slice::Task).
    pub(crate) async fn in_slices(grid: Grid, moves: Moves, mut meter: Meter) -> Option<Self> {
        let (run_count, bytes) = Self::measure(&grid);
        let labelling =
            Labelling::in_slices(&grid, moves.joins_corners(), bytes, &mut meter).await?;
        let mut map = Self::with_room(&grid, run_count);
        for strip in &labelling.strips {
            map.add_strip(&labelling, strip);
            meter.work(strip.rows.len() * grid.size().cols as usize / 64).await;
        }
        Some(map.with_sizes(labelling.sizes))
    }

    /// The number of runs in `grid`, and the bytes that its map takes.
    fn measure(grid: &Grid) -> (usize, u64) {
        let rows = grid.size().rows;
        let run_count: usize = (0..rows).map(|row| runs::count(grid.row(row))).sum();
        (
            run_count,
            (4 * run_count + size_of::<Word>() * rows as usize * grid.words_per_row()) as u64,
        )
    }

    fn with_room(grid: &Grid, run_count: usize) -> Self {
        let words_per_row = grid.words_per_row();
        let words = Vec::with_capacity(grid.size().rows as usize * words_per_row);
        Self {
            words_per_row,
            words,
            labels: Vec::with_capacity(run_count),
            sizes: Vec::new(),
            largest: None,
        }
    }

    fn add_strip(&mut self, labelling: &Labelling, strip: &Strip) {
        let Self { words, labels, .. } = self;
        let keep = |row: &[u64], row_labels: &[u32]| {
            let (mut run, mut carry) = (labels.len() as u32, 0);
            for &open in row {
                words.push(Word { open, first_run: run - (open & carry) as u32 });
                run += runs::starts(open, carry).count_ones();
                carry = open >> 63;
            }
            labels.extend_from_slice(&row_labels[1..=run as usize - labels.len()]);
        };
        with_kernel!(labelling.kernel, |kernel| labelling.replay(kernel, strip, keep));
    }

    fn with_sizes(self, sizes: Vec<u32>) -> Self {
        let largest = (1..).zip(&sizes).max_by_key(|&(_, size)| size).map(|(label, _)| label);
        Self { sizes, largest, ..self }
    }

    /// The label of the region with the most cells, unless the map is all wall.
    pub(crate) fn largest(&self) -> Option<u32> {
        self.largest
    }

    /// The number of cells in each region, starting with label 1.
    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    /// The label of `cell`, which is on the grid; 0 for a wall.
    #[inline]
    pub fn region(&self, cell: Cell) -> u32 {
        let word = self.words[cell.row as usize * self.words_per_row + cell.col as usize / 64];
        let up_to_cell = word.open << (63 - cell.col % 64);
        if up_to_cell >> 63 == 0 {
            return 0;
        }
        self.labels[(word.first_run + runs::starts(up_to_cell, 0).count_ones() - 1) as usize]
    }
}
