//! A flat grid of squares as the searches read it: the open cells as bits, and the costs.

use gridways_core::{Cell, Size};

use super::cost_range::CostRange;
use super::padded_grid::PaddedGrid;
use super::successors::Successors;
use crate::model::{Length, Moves, Pricing, StepCost, WholeLength};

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
    /// Whether lengths have to be floats, even if the costs are exact.
    pub(crate) needs_floats: bool,
}

impl Terrain<'_> {
    /// The directions of the legal steps from `cell`, which are also those of the steps into it.
    #[inline(always)]
    pub(crate) fn legal(&self, cell: Cell) -> u8 {
        Successors::of(self.moves).legal(self.open.around(self.open.place(cell)))
    }

    #[inline]
    pub(crate) fn units(&self, index: usize) -> u64 {
        self.units.get(index).copied().unwrap_or(self.range.least)
    }

    /// Whether every step costs the same as the step back.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.units.is_empty() || self.pricing.step_cost == StepCost::Mean
    }

    /// An upper bound on the units that a path pays.
    pub(crate) fn most_units(&self) -> f64 {
        self.range.most * f64::from(self.pricing.cells_paid())
    }

    /// The cost per cell that the heuristic assumes: the least, lowered if the heuristic could
    /// overflow.
    pub(super) fn least_for_estimates(&self) -> u64 {
        if self.range.has_free_cells {
            return 0;
        }
        let across = u64::from(self.size.rows) + u64::from(self.size.cols);
        self.range.least.min(if self.range.is_exact() { (1 << 60) / across } else { u64::MAX })
    }

    /// An upper bound, in units, on a path's length plus the heuristic at its end.
    pub(super) fn most_with_estimate(&self) -> f64 {
        let across = f64::from(self.size.rows) + f64::from(self.size.cols);
        let paid = f64::from(self.pricing.cells_paid());
        2.0 * self.most_units() + self.range.amount(self.least_for_estimates()) * across * paid
    }

    pub(crate) fn length_type(&self) -> LengthType {
        if self.needs_floats || !self.range.is_exact() {
            return LengthType::F64;
        }
        let metric = u64::metric(self.moves, self.pricing);
        let is_irrational = self.moves.has_diagonals() && self.pricing.diagonal.is_none();
        let is_too_fine = is_irrational && self.most_units() > u64::MAX_UNITS as f64;
        let overflows = self.most_with_estimate() * metric.diagonal as f64 > 0.99 * u64::MAX as f64;
        if is_too_fine || overflows { LengthType::U128 } else { LengthType::U64 }
    }

    /// Masks for the cell that a step leaves and the one that it enters: all ones if the step pays
    /// for that cell, and otherwise 0. Applying a mask needs no branch.
    #[inline]
    pub(crate) fn masks(&self) -> [u64; 2] {
        match (self.pricing.step_cost, self.is_reversed) {
            (StepCost::Mean, _) => [u64::MAX, u64::MAX],
            (StepCost::Entered, false) => [0, u64::MAX],
            (StepCost::Entered, true) => [u64::MAX, 0],
        }
    }
}
