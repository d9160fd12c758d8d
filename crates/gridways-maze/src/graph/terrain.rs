//! A map as the searches read it: the open cells as bits, the costs, and how large lengths can get.

use gridways_core::{Cell, Size};

use super::cost_range::CostRange;
use super::padded_grid::PaddedGrid;
use super::potentials::Potentials;
use super::successors::Successors;
use crate::model::{Frame, Length, Map, Moves, Pricing, StepCost, Units, WholeLength, direction};

/// The type that holds a terrain's lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LengthType {
    U64,
    U128,
    F64,
}

#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub(crate) map: &'a Map,
    pub(crate) open: &'a PaddedGrid,
    pub(crate) size: Size,
    /// The map's [`square_moves`](Map::square_moves) and their pricing.
    pub(crate) moves: Moves,
    pub(crate) pricing: Pricing,
    /// In reading order. Empty if every cell costs `range.least`.
    pub(crate) units: &'a [u64],
    pub(crate) units_in_one: f64,
    pub(crate) range: CostRange,
    /// Whether each step is priced as the step back would be.
    pub(crate) is_reversed: bool,
    /// Whether lengths have to be floats, even if the costs are exact.
    pub(crate) needs_floats: bool,
    /// Whether lengths have to be whole numbers, even if steps must be rounded for that.
    pub(crate) needs_ties: bool,
    /// What may steer a search on a map that is not flat.
    pub(crate) potentials: Option<&'a Potentials>,
}

impl<'a> Terrain<'a> {
    #[inline]
    pub(crate) fn new(map: &'a Map, open: &'a PaddedGrid, range: CostRange) -> Self {
        let Units { values, in_one, .. } = Units::of(map.costs.as_deref());
        Self {
            map,
            open,
            size: map.grid.size(),
            moves: map.square_moves(),
            pricing: map.square_pricing(),
            units: values,
            units_in_one: in_one,
            range,
            is_reversed: false,
            needs_floats: false,
            needs_ties: false,
            potentials: None,
        }
    }

    pub(crate) fn units_for_prices(&self) -> Units<'a> {
        Units { values: self.units, are_exact: self.range.is_exact(), in_one: self.units_in_one }
    }

    /// A bit for each of the eight neighbours from which a legal step leads to `cell`, by the
    /// direction in which it lies. The map does not wrap.
    #[inline(always)]
    pub(crate) fn entrances(&self, cell: Cell) -> u8 {
        let steps = Successors::of(self.moves).legal(self.open.around(self.open.place(cell)));
        if self.map.is_flat() { steps } else { self.entrances_by_rules(cell, steps) }
    }

    fn entrances_by_rules(&self, cell: Cell, steps: u8) -> u8 {
        let rules = self.map.rules();
        let steps = rules.hex.map_or(steps, |hex| steps & hex.steps(cell));
        let is_free = |dir| match (direction::leap(cell, dir), self.is_reversed) {
            (from, false) => {
                rules.barrier(self.size, from, cell, direction::opposite(dir)).is_none()
            }
            (to, true) => rules.barrier(self.size, cell, to, dir).is_none(),
        };
        if rules.has_barriers() { direction::those(steps.into(), is_free) as u8 } else { steps }
    }

    #[inline]
    pub(crate) fn units(&self, index: usize) -> u64 {
        self.units.get(index).copied().unwrap_or(self.range.least)
    }

    /// Whether every step costs the same as the step back.
    pub(crate) fn is_symmetric(&self) -> bool {
        (self.units.is_empty() || self.pricing.step_cost == StepCost::Mean)
            && !self.map.rules().is_directed()
    }

    /// An upper bound on the units that a path pays.
    pub(crate) fn most_units(&self) -> f64 {
        let cells = if self.map.is_flat() { self.range.most } else { self.most_by_rules() };
        cells * f64::from(self.pricing.cells_paid())
    }

    /// As [`CostRange::most`], with all that the rules add.
    fn most_by_rules(&self) -> f64 {
        let (rules, one, cells) = (self.map.rules(), self.units_in_one, self.size.cells() as f64);
        let mut most = self.range.most
            + if rules.breaks_walls() || rules.slope.is_some() { cells * one } else { 0.0 };
        if self.map.has_uneven_steps() {
            most *= 4.0 * self.map.lattice().aspect.max(1.0);
        }
        if let Some((slope, heights)) = rules.slope.zip(rules.heights.as_ref()) {
            let metres = Frame::cell_metres(self.map.frame, "").unwrap_or(1.0);
            let shortest = metres * self.map.lattice().aspect.min(1.0);
            most *= slope.seconds(1.5 * heights.steepest, shortest, 1.0) * metres / shortest;
        }
        most += rules
            .links
            .as_ref()
            .map_or(0.0, |links| (links.len() as f64).min(cells) * links.costs.most * one);
        rules.machine.as_ref().map_or(most, |machine| {
            (most + cells * machine.most_per_step * one) * f64::from(machine.states)
        })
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
    pub(crate) fn most_with_estimate(&self) -> f64 {
        let across = f64::from(self.size.rows) + f64::from(self.size.cols);
        let paid = f64::from(self.pricing.cells_paid());
        2.0 * self.most_units() + self.range.amount(self.least_for_estimates()) * across * paid
    }

    pub(crate) fn length_type(&self) -> LengthType {
        if self.needs_floats || !self.range.is_exact() {
            return LengthType::F64;
        }
        // The costs of links and fees may need finer units than those of the terrain.
        let mut parts = 1.0;
        if !self.map.is_flat() {
            let paid = self.units_in_one * f64::from(self.pricing.cells_paid());
            let exact = self.map.rules().extra_costs().parts_per_unit(paid);
            let is_rounded = exact.is_none() || self.map.has_rounded_steps();
            parts = exact.unwrap_or(1) as f64;
            if is_rounded && !self.needs_ties
                || self.most_with_estimate() * parts > u128::MAX_UNITS as f64
            {
                return LengthType::F64;
            } else if is_rounded {
                return LengthType::U128;
            }
        }
        let metric = u64::metric(self.moves, self.pricing);
        let is_irrational = self.moves.has_diagonals() && self.pricing.diagonal.is_none();
        let is_too_fine = is_irrational && self.most_units() * parts > u64::MAX_UNITS as f64;
        let overflows =
            self.most_with_estimate() * parts * metric.diagonal as f64 > 0.99 * u64::MAX as f64;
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
