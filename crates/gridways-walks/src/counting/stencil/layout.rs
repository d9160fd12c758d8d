//! The board as one long array, without the cells that the piece cannot be on after a given move.
//!
//! Rows are laid end to end, with blocked padding between them, so each leap is a fixed shift of
//! the index. If all the shifts are equal modulo some *stride*, then after each move the piece's
//! index has one known remainder, its *phase*. Only the cells of that phase are stored, and a
//! *place* is an index among them. For a knight and an odd width, the stride is 2 and the phase is
//! the colour.

use gridways_core::internal::{Budget, Checkpoint, GridExt, SizeExt};

use crate::algebra::gcd;
use crate::graph::arena::Arena;
use crate::model::leap::Leap;
use crate::{Cell, Stop};

/// Every range of places starts and ends on a multiple of this, so that loops run over whole
/// vectors.
pub(crate) const ALIGN: usize = 16;
const MAX_STRIDE: u64 = 8;

pub(crate) struct Layout {
    pub(crate) width: usize,
    pub(crate) stride: usize,
    /// The number of places in one phase.
    pub(crate) places: usize,
    /// No leap shifts a count by more places than this.
    pub(crate) radius: usize,
    /// For each phase, the offset of the place that each leap comes from, plus `radius`.
    pub(crate) sources: Vec<Vec<usize>>,
    first_phase: usize,
    /// What each move adds to the phase, modulo `stride`.
    drift: usize,
}

impl Layout {
    pub(crate) fn new(arena: &Arena) -> Self {
        let offsets = || arena.leaps.iter().map(|leap| leap.offset);
        let shifts = |width: usize| offsets().map(move |it| it.row * width as i64 + it.col);
        let stride_of = |width| {
            let first = shifts(width).next().unwrap_or(0);
            let common = shifts(width).fold(0, |common, shift| gcd(common, shift.abs_diff(first)));
            let longest = if arena.from.is_some() { MAX_STRIDE } else { 1 };
            (1..=longest).rfind(|&stride| common.is_multiple_of(stride)).unwrap_or(1) as usize
        };
        let padding = offsets().fold(0, |most, offset| offset.col.abs().max(most));
        let narrowest = arena.size().cols as usize + padding as usize;
        let widths = narrowest..narrowest + MAX_STRIDE as usize;
        // 840 is divisible by every stride from 1 to 8, so the comparison is exact.
        let width = widths
            .min_by_key(|&width| 840 * width as u64 / stride_of(width) as u64)
            .unwrap_or(narrowest);
        let stride = stride_of(width);
        let drift = shifts(width).next().unwrap_or(0).rem_euclid(stride as i64) as usize;
        let longest = shifts(width).fold(0, |most, shift| shift.abs().max(most)) as usize;
        let radius = (longest / stride + 1).next_multiple_of(ALIGN);
        let sources_of = |phase: usize| {
            let earlier = |shift: i64| (phase as i64 - shift).div_euclid(stride as i64);
            shifts(width).map(|shift| (radius as i64 + earlier(shift)) as usize).collect()
        };
        let start = arena.from.unwrap_or_default();
        Self {
            width,
            stride,
            places: (arena.size().rows as usize * width).div_ceil(stride).next_multiple_of(ALIGN),
            radius,
            sources: (0..stride).map(sources_of).collect(),
            first_phase: (start.row as usize * width + start.col as usize) % stride,
            drift,
        }
    }

    #[inline]
    pub(crate) fn phase(&self, steps: u64) -> usize {
        (self.first_phase + (steps % self.stride as u64) as usize * self.drift) % self.stride
    }

    /// The phase and the place of `cell`.
    #[inline]
    pub(crate) fn locate(&self, cell: Cell) -> (usize, usize) {
        let along = cell.row as usize * self.width + cell.col as usize;
        (along % self.stride, along / self.stride)
    }

    /// For each phase, −1 at the places of open cells and 0 elsewhere.
    pub(crate) fn masks(&self, arena: &Arena, budget: &Budget) -> Result<Vec<Vec<i8>>, Stop> {
        let mut checkpoint =
            Checkpoint::new(budget, "laying out the board", Some(arena.size().rows.into()));
        let mut masks = vec![vec![0; self.places]; self.stride];
        for row in 0..arena.size().rows {
            let words = arena.grid.row(row);
            for first in 0..arena.size().cols.min(self.stride as u32) {
                let (phase, place) = self.locate(Cell::new(row, first));
                let cols = (first as usize..arena.size().cols as usize).step_by(self.stride);
                for (mask, col) in masks[phase][place..].iter_mut().zip(cols) {
                    *mask = -((words[col / 64] >> (col % 64) & 1) as i8);
                }
            }
            checkpoint.spend(arena.size().cols as usize, row.into())?;
        }
        Ok(masks)
    }

    /// For each phase and place, a bit for each leap that can land there.
    pub(crate) fn gates(&self, arena: &Arena, budget: &Budget) -> Result<Vec<Vec<i8>>, Stop> {
        let mut checkpoint =
            Checkpoint::new(budget, "laying out the board", Some(arena.size().rows.into()));
        let mut gates = vec![vec![0; self.places]; self.stride];
        let backwards: Vec<Leap> = arena.leaps.iter().map(Leap::reversed).collect();
        for cell in arena.size().iter().filter(|&cell| arena.grid.is_open(cell)) {
            let (phase, place) = self.locate(cell);
            let bit = |bits: i8, leap| bits << 1 | i8::from(arena.leap(cell, leap).is_some());
            gates[phase][place] = backwards.iter().rev().fold(0, bit);
            checkpoint.spend(32, cell.row.into())?;
        }
        Ok(gates)
    }
}
