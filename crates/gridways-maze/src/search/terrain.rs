//! A maze as a weighted graph: its legal steps, and what each one costs.

use gridways_core::internal::SizeExt;

use super::successors::Successors;
use super::{CostRange, PaddedGrid};
use crate::model::length::{Length, Metric, WholeLength};
use crate::model::pricing::Pricing;
use crate::{Cell, Moves, Size, StepCost};

/// Floats are scaled down by this if their sums might overflow. It is a power of two.
const SHRINK: f64 = 1.0 / (1u64 << 40) as f64;

/// The type that holds a terrain's lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LengthType {
    U64,
    U128,
    F64,
}

#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub(crate) open: &'a PaddedGrid,
    pub(crate) size: Size,
    pub(crate) moves: Moves,
    pub(crate) pricing: Pricing,
    /// In reading order. Empty if every cell costs `range.least`.
    pub(crate) units: &'a [u64],
    pub(crate) range: CostRange,
    /// Whether each step is priced as the step back would be.
    pub(crate) is_reversed: bool,
}

impl<'a> Terrain<'a> {
    /// The directions of the legal steps from `cell`, which are also those of the steps into it.
    #[inline(always)]
    pub(crate) fn legal(&self, cell: Cell) -> u8 {
        Successors::of(self.moves).legal(self.open.around(self.open.place(cell)))
    }

    #[inline]
    pub(crate) fn units(&self, index: usize) -> u64 {
        self.units.get(index).copied().unwrap_or(self.range.least)
    }

    /// The units that a step between two neighbours pays for the cell that it leaves, and for the
    /// one that it enters.
    #[inline]
    pub(crate) fn paid(&self, from: Cell, to: Cell) -> [u64; 2] {
        let [leaving, entering] = self.masks();
        [self.units(self.size.index(from)) & leaving, self.units(self.size.index(to)) & entering]
    }

    /// No path pays more units.
    pub(crate) fn most_units(&self) -> f64 {
        self.range.most * f64::from(self.pricing.cells_paid())
    }

    /// The units of the cheapest cell, or fewer if an estimate from that could overflow.
    pub(crate) fn least_for_estimates(&self) -> u64 {
        if self.range.has_free_cells {
            return 0;
        }
        let across = u64::from(self.size.rows) + u64::from(self.size.cols);
        self.range.least.min(if self.range.is_exact() { (1 << 60) / across } else { u64::MAX })
    }

    /// No length with an estimate added to it is greater, in units.
    pub(crate) fn most_with_estimate(&self) -> f64 {
        let across = f64::from(self.size.rows) + f64::from(self.size.cols);
        let paid = f64::from(self.pricing.cells_paid());
        2.0 * self.most_units() + self.range.amount(self.least_for_estimates()) * across * paid
    }

    pub(crate) fn length_type(&self) -> LengthType {
        if !self.range.is_exact() {
            return LengthType::F64;
        }
        let metric = u64::metric(self.moves, self.pricing);
        let is_irrational = self.moves.has_diagonals() && self.pricing.diagonal.is_none();
        let is_too_fine = is_irrational && self.most_units() > u64::MAX_UNITS as f64;
        let overflows = self.most_with_estimate() * metric.diagonal as f64 > 0.99 * u64::MAX as f64;
        if is_too_fine || overflows { LengthType::U128 } else { LengthType::U64 }
    }

    /// `L` is the [`length_type`](Self::length_type), or a float on a terrain without costs.
    #[inline]
    pub(crate) fn weights<L: Length>(&self) -> Weights<'a, L> {
        let mut metric = L::metric(self.moves, self.pricing);
        if !L::IS_EXACT && self.range.most > f64::MAX * SHRINK {
            metric = metric.times(L::from_f64(SHRINK));
        }
        let uniform = match L::IS_EXACT {
            true => self.range.least,
            false => self.range.amount(self.range.least).to_bits(),
        };
        let [leaving, entering] = self.masks();
        Weights {
            metric,
            units: self.units,
            uniform,
            leaving,
            entering,
            has_free_cells: self.range.has_free_cells,
        }
    }

    /// All ones for a cell that a step pays for, so that choosing takes no branch.
    #[inline]
    fn masks(&self) -> [u64; 2] {
        match (self.pricing.step_cost, self.is_reversed) {
            (StepCost::Mean, _) => [u64::MAX, u64::MAX],
            (StepCost::Entered, false) => [0, u64::MAX],
            (StepCost::Entered, true) => [u64::MAX, 0],
        }
    }
}

/// The lengths of a terrain's steps. Cells are given by their places in reading order.
#[derive(Clone, Copy)]
pub(crate) struct Weights<'a, L> {
    pub(crate) metric: Metric<L>,
    units: &'a [u64],
    uniform: u64,
    leaving: u64,
    entering: u64,
    has_free_cells: bool,
}

impl<L: Length> Weights<'_, L> {
    /// `length`, and after it a step in direction `way`.
    #[inline(always)]
    pub(crate) fn extend(&self, length: L, from: usize, way: usize, to: usize) -> L {
        let sum = self.add(length, self.units(from), way, self.units(to));
        if self.has_free_cells { sum } else { sum.past(length) }
    }

    /// The directions from a cell at this `length` that may shorten the way to a neighbour, legal
    /// or not. `flipped` holds the lengths known, in rows of `cols`.
    #[inline(always)]
    pub(crate) fn improving(&self, length: L, here: usize, cols: usize, flipped: &[L]) -> u8 {
        let Some(known) = neighbours(flipped, here, cols) else { return u8::MAX };
        let units = neighbours(self.units, here, cols).unwrap_or([self.uniform; 8]);
        let own = self.units(here);
        (0..8).rev().fold(0, |set, way| {
            let further = self.add(length, own, way, units[way]);
            set << 1 | u8::from(further.is_below(known[way].flipped()))
        })
    }

    #[inline(always)]
    fn add(&self, length: L, left: u64, way: usize, entered: u64) -> L {
        let step = self.metric.step(way);
        length
            + step * L::from_units(left & self.leaving)
            + step * L::from_units(entered & self.entering)
    }

    #[inline(always)]
    fn units(&self, index: usize) -> u64 {
        self.units.get(index).copied().unwrap_or(self.uniform)
    }
}

/// The values around `index` in each direction, unless it is too near either end of the table.
#[inline(always)]
fn neighbours<T: Copy>(table: &[T], index: usize, cols: usize) -> Option<[T; 8]> {
    let three = |middle: usize| table.get(middle.wrapping_sub(1)..)?.first_chunk::<3>();
    let (above, own, below) =
        (three(index.wrapping_sub(cols))?, three(index)?, three(index + cols)?);
    Some([own[2], below[1], own[0], above[1], below[2], below[0], above[0], above[2]])
}
