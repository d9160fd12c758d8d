//! The board as one long row, with the cells of the wrong colour left out.
//!
//! Rows are laid end to end with blocked padding between, so a leap is a fixed shift. If all the
//! shifts agree modulo some stride, then after each move the piece is on one residue, its phase,
//! and only every stride-th cell is stored. For a knight an odd width makes the phase the colour.

use crate::algebra::gcd;
use crate::effort::Pace;
use crate::field::Field;
use crate::piece::Leap;
use crate::{Cell, Stop};
use gridways_core::internal::{Budget, GridExt, SizeExt};

/// Every range of places starts and ends on a multiple of this: a whole vector.
pub(super) const ALIGN: usize = 16;
const LONGEST_STRIDE: u64 = 8;

pub(super) struct Layout {
    pub(super) width: usize,
    pub(super) stride: usize,
    /// The places that hold one phase.
    pub(super) places: usize,
    /// No leap shifts a count by more places than this.
    pub(super) radius: usize,
    /// For each phase, where its counts come from: `radius` is the same place.
    pub(super) sources: Vec<Vec<usize>>,
    first_phase: usize,
    drift: usize,
}

impl Layout {
    pub(super) fn new(field: &Field) -> Self {
        let offsets = || field.leaps.iter().map(|leap| leap.offset);
        let shifts = |width: usize| offsets().map(move |it| it.row * width as i64 + it.col);
        let stride_of = |width| {
            let first = shifts(width).next().unwrap_or(0);
            let common = shifts(width).fold(0, |common, shift| gcd(common, shift.abs_diff(first)));
            let longest = if field.from.is_some() { LONGEST_STRIDE } else { 1 };
            (1..=longest).rfind(|&stride| common.is_multiple_of(stride)).unwrap_or(1) as usize
        };
        let padding = offsets().fold(0, |most, offset| offset.col.abs().max(most));
        let narrowest = field.size().cols as usize + padding as usize;
        let widths = narrowest..narrowest + LONGEST_STRIDE as usize;
        let width = widths.min_by_key(|&width| 840 * width / stride_of(width)).unwrap_or(narrowest);
        let stride = stride_of(width);
        let drift = shifts(width).next().unwrap_or(0).rem_euclid(stride as i64) as usize;
        let longest = shifts(width).fold(0, |most, shift| shift.abs().max(most)) as usize;
        let radius = (longest / stride + 1).next_multiple_of(ALIGN);
        let sources_of = |phase: usize| {
            let earlier = |shift: i64| (phase as i64 - shift).div_euclid(stride as i64);
            shifts(width).map(|shift| (radius as i64 + earlier(shift)) as usize).collect()
        };
        let start = field.from.unwrap_or_default();
        Self {
            width,
            stride,
            places: (field.size().rows as usize * width).div_ceil(stride).next_multiple_of(ALIGN),
            radius,
            sources: (0..stride).map(sources_of).collect(),
            first_phase: (start.row as usize * width + start.col as usize) % stride,
            drift,
        }
    }

    #[inline]
    pub(super) fn phase(&self, steps: u64) -> usize {
        (self.first_phase + (steps % self.stride as u64) as usize * self.drift) % self.stride
    }

    /// The phase and the place of `cell`.
    #[inline]
    pub(super) fn locate(&self, cell: Cell) -> (usize, usize) {
        let along = cell.row as usize * self.width + cell.col as usize;
        (along % self.stride, along / self.stride)
    }

    /// For each phase, −1 at the places of open cells and 0 elsewhere.
    pub(super) fn masks(&self, field: &Field, budget: &Budget) -> Result<Vec<Vec<i8>>, Stop> {
        let mut pace = Pace::new(budget, "laying out the board", Some(field.size().rows.into()));
        let mut masks = vec![vec![0; self.places]; self.stride];
        for row in 0..field.size().rows {
            let words = field.grid.row(row);
            for first in 0..field.size().cols.min(self.stride as u32) {
                let (phase, place) = self.locate(Cell::new(row, first));
                let cols = (first as usize..field.size().cols as usize).step_by(self.stride);
                for (mask, col) in masks[phase][place..].iter_mut().zip(cols) {
                    *mask = -((words[col / 64] >> (col % 64) & 1) as i8);
                }
            }
            pace.spend(field.size().cols as usize, row.into())?;
        }
        Ok(masks)
    }

    /// For each phase and place, a bit for each leap that can land there.
    pub(super) fn gates(&self, field: &Field, budget: &Budget) -> Result<Vec<Vec<i8>>, Stop> {
        let mut pace = Pace::new(budget, "laying out the board", Some(field.size().rows.into()));
        let mut gates = vec![vec![0; self.places]; self.stride];
        let backwards: Vec<Leap> = field.leaps.iter().map(Leap::reversed).collect();
        for cell in field.size().iter().filter(|&cell| field.grid.is_open(cell)) {
            let (phase, place) = self.locate(cell);
            let bit = |bits: i8, leap| bits << 1 | i8::from(field.leap(cell, leap).is_some());
            gates[phase][place] = backwards.iter().rev().fold(0, bit);
            pace.spend(32, cell.row.into())?;
        }
        Ok(gates)
    }
}
