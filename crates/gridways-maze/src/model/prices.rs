//! What each step costs under any rules, in the numbers of a search.

use gridways_core::Cell;
use gridways_core::internal::SizeExt;

use super::costs::{Costs, CostsExt};
use super::direction::{self, LINK};
use super::frame::Frame;
use super::lattice::Lattice;
use super::length::{Length, Metric};
use super::map::Map;
use super::moves::{CutCorners, Moves};
use super::pricing::StepCost;

/// The terrain's costs as a search reads them.
#[derive(Clone, Copy)]
pub(crate) struct Units<'a> {
    /// In reading order. Empty if every cell costs 1.
    pub(crate) values: &'a [u64],
    /// Whether the values are whole numbers. Otherwise they are the bits of floats.
    pub(crate) are_exact: bool,
    /// The units in a cost of 1.
    pub(crate) in_one: f64,
}

impl<'a> Units<'a> {
    pub(crate) fn of(costs: Option<&'a Costs>) -> Self {
        let values = costs.map_or(&[][..], Costs::units);
        Self {
            values,
            are_exact: costs.is_none_or(Costs::is_exact),
            in_one: costs.map_or(1.0, Costs::units_in_one),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Prices<'a, L> {
    map: &'a Map,
    lattice: Lattice,
    units: Units<'a>,
    /// The value of a cell that costs 1, as a wall does for a walker that breaks it.
    unit_cell: u64,
    /// For each direction, the length of a step for each unit that it pays.
    lengths: [L; LINK],
    /// The same for a straight and for a diagonal step between squares.
    pub(crate) metric: Metric<L>,
    /// Set if the costs of links and fees are exact, and so are multiples of 1/n for some n. It holds the
    /// search length that stands for a cost of 1/n, and n.
    parts: Option<(L, f64)>,
    /// The length of a cost of 1.
    pub(crate) one: f64,
    /// The width of a cell in metres, if steps are priced by their slope.
    pub(crate) metres: f64,
}

impl<'a, L: Length> Prices<'a, L> {
    pub(crate) fn new(map: &'a Map, units: Units<'a>) -> Self {
        let (lattice, paid) = (map.lattice(), units.in_one * f64::from(map.pricing.cells_paid()));
        let parts = map.rules().extra_costs().parts_per_unit(paid);
        // If lengths must be rounded, use the metric for eight moves even with four. Its fraction for √2
        // makes a step a large integer, so the relative rounding error is small.
        let is_rounded = parts.is_none() || map.has_rounded_steps();
        let moves = if is_rounded { Moves::Eight(CutCorners::Never) } else { map.square_moves() };
        let base = L::metric(moves, map.square_pricing());
        let base = if is_rounded && L::IS_EXACT && map.square_pricing().diagonal.is_some() {
            base.times((1u32 << 31).into())
        } else {
            base
        };
        let metric = base.times(L::from_f64(parts.unwrap_or(1) as f64));
        let length = |dir: usize| match map.has_uneven_steps() {
            false => metric.step(dir),
            // A knight's step pays for twice as many cells as any other step does.
            true if direction::is_knight(dir) && map.pricing.step_cost == StepCost::Mean => {
                L::from_f64(metric.straight.to_f64() * lattice.step_length(dir) / 2.0)
            }
            true => L::from_f64(metric.straight.to_f64() * lattice.step_length(dir)),
        };
        Self {
            map,
            lattice,
            units,
            unit_cell: if units.are_exact { units.in_one as u64 } else { units.in_one.to_bits() },
            lengths: std::array::from_fn(length),
            metric,
            parts: parts.map(|parts| (base.straight, parts as f64 * paid)),
            one: metric.straight.to_f64() * paid,
            metres: map
                .rules()
                .slope
                .and_then(|_| Frame::cell_metres(map.frame, "").ok())
                .unwrap_or(1.0),
        }
    }

    /// One of the terrain's values as a length.
    #[inline(always)]
    pub(crate) fn amount(&self, units: u64) -> L {
        if !L::IS_EXACT && self.units.are_exact {
            L::from_f64(units as i64 as f64)
        } else {
            L::from_units(units)
        }
    }

    /// The terrain's value at an open cell.
    #[inline(always)]
    pub(crate) fn units_of(&self, cell: Cell) -> u64 {
        self.units.values.get(self.lattice.size.index(cell)).copied().unwrap_or(self.unit_cell)
    }

    /// The length of a level step that pays these two values, of which one may be 0.
    #[inline(always)]
    pub(crate) fn for_units(&self, dir: usize, one: u64, other: u64) -> L {
        self.lengths[dir] * (self.amount(one) + self.amount(other))
    }

    #[inline(always)]
    fn of_cell(&self, cell: Cell) -> L {
        let own = self.units.values.get(self.lattice.size.index(cell));
        let is_broken = || self.map.rules().breaks_walls() && !self.map.grid.is_open(cell);
        self.amount(own.filter(|_| !is_broken()).copied().unwrap_or(self.unit_cell))
    }

    /// The length of the legal step in the direction `dir`, which is no link.
    #[inline(always)]
    pub(crate) fn step(&self, from: Cell, to: Cell, dir: usize) -> L {
        let mut paid = self.of_cell(to);
        if self.map.pricing.step_cost == StepCost::Mean {
            paid = paid + self.of_cell(from);
            if direction::is_knight(dir) {
                let crossed = direction::passed(dir)
                    .into_iter()
                    .filter_map(|by| self.lattice.shifted(from, by));
                paid = crossed.fold(paid, |sum, cell| sum + self.of_cell(cell));
            }
        }
        let level = self.lengths[dir] * paid;
        if self.map.rules().slope.is_none() { level } else { self.on_slope(from, to, dir, level) }
    }

    /// `level` is what the step would cost without the slope.
    fn on_slope(&self, from: Cell, to: Cell, dir: usize, level: L) -> L {
        let (rules, size, cells) =
            (self.map.rules(), self.lattice.size, self.lattice.step_length(dir));
        let Some((slope, heights)) = rules.slope.zip(rules.heights.as_ref()) else { return level };
        let friction = if self.map.costs.is_some() {
            level.to_f64() / self.one / cells
        } else {
            slope.without_friction()
        };
        let rise = heights.values[size.index(to)] - heights.values[size.index(from)];
        L::from_f64(slope.seconds(rise, cells * self.metres, friction) * self.one)
    }

    /// The length of a link or a fee that has this `cost`.
    #[inline(always)]
    pub(crate) fn extra(&self, cost: f64) -> L {
        match self.parts {
            Some((part, in_one)) if L::IS_EXACT => part * L::from_f64(cost * in_one + 0.5),
            Some((_, in_one)) => L::from_f64((cost * in_one).round()),
            None => L::from_f64(cost * self.one),
        }
    }

    /// The length of a legal step or link.
    #[inline(always)]
    pub(crate) fn of_move(&self, from: Cell, to: Cell, dir: usize) -> L {
        if dir != LINK {
            return self.step(from, to, dir);
        }
        self.extra(
            self.map
                .rules()
                .links
                .as_ref()
                .and_then(|links| links.cost(from, to))
                .unwrap_or_default(),
        )
    }
}
