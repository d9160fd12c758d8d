//! The overlay's lengths: whole numbers, as narrow as the map allows.
//!
//! Narrow numbers take less memory, and more of them fit a vector register. They are sized for
//! the paths that the map is likely to have, and not for the longest possible one. So each answer
//! is checked with [`Scale::can_hold`], and a path that fails is left to A*.

use std::ops::{Add, BitAnd, Mul, Sub};
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::graph::Terrain;
use crate::model::{Length, Metric, Moves};

/// A length in the overlay.
pub(crate) trait Weight:
    Copy
    + Default
    + Ord
    + From<u32>
    + Into<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + Send
    + Sync
    + UnwindSafe
    + RefUnwindSafe
    + 'static
{
    /// Stands for any longer length too. The sum of two lengths does not overflow.
    const INFINITE: Self;

    /// `value`, or `INFINITE` if that is less.
    fn capped(value: u128) -> Self;

    /// As [`capped`](Self::capped), for a float of 0 or more.
    fn rounded_down(value: f64) -> Self;

    /// `self - other`, or 0 if that is negative.
    #[inline(always)]
    fn excess_over(self, other: Self) -> Self {
        self.max(other) - other
    }
}

macro_rules! weights {
    ($($type:ty),+) => {$(
        impl Weight for $type {
            const INFINITE: Self = Self::MAX / 2;

            #[inline(always)]
            fn capped(value: u128) -> Self {
                value.min(Self::INFINITE as u128) as Self
            }

            #[inline(always)]
            fn rounded_down(value: f64) -> Self {
                (value as Self).min(Self::INFINITE)
            }
        }
    )+};
}

weights!(u32, u64, u128);

/// Rounding float costs may change a path's length by one part in this many.
const FLOAT_PRECISION: u128 = 1 << 31;
/// Float costs are scaled so that a path this many times the expected one still fits.
const FLOAT_HEADROOM: f64 = 128.0;

/// How a terrain's costs become weights.
#[derive(Clone, Copy)]
pub(super) struct Scale<W> {
    /// The weights of a straight and a diagonal step, for one unit of cost.
    factors: Factors,
    /// Paths that weigh less than this are compared exactly.
    pub(super) limit: W,
    /// The weight of a straight step on typical terrain.
    pub(super) typical_step: W,
}

#[derive(Clone, Copy)]
enum Factors {
    Exact([u128; 2]),
    Float([f64; 2]),
}

impl<W: Weight> Scale<W> {
    /// `None` if `W` is too narrow for a path of typical steps all round the map.
    pub(super) fn new(terrain: &Terrain) -> Option<Self> {
        let Terrain { size, moves, pricing, range, .. } = *terrain;
        let infinite: u128 = W::INFINITE.into();
        let typical = range.typical * f64::from(pricing.cells_paid());
        let expected = 2.0 * typical * (f64::from(size.rows) + f64::from(size.cols));
        if !range.is_exact() {
            let unit = infinite as f64 / FLOAT_HEADROOM / expected;
            let metric = f64::metric(moves, pricing).times(unit);
            let scale = Self {
                factors: Factors::Float([metric.straight, metric.diagonal]),
                limit: W::INFINITE,
                typical_step: W::capped((typical * unit) as u128),
            };
            let is_precise = scale.typical_step.into() >= 8 * FLOAT_PRECISION;
            return (metric.diagonal.is_normal() && is_precise).then_some(scale);
        }
        // A search needs every step to weigh something. So a free step weighs 1, and the other
        // weights are multiplied by cells + 1, which exceeds the number of steps of any path.
        let spread = if range.has_free_cells { size.cells() as u128 + 1 } else { 1 };
        let (metric, limit) = match (moves, pricing.diagonal) {
            (Moves::Eight(_) | Moves::Sixteen(_), None) => finest_convergent(infinite / spread),
            _ => (Metric::new(moves).priced(pricing), infinite / spread),
        };
        let straight = metric.straight * spread;
        (expected * metric.straight as f64 <= limit as f64).then(|| Self {
            factors: Factors::Exact([straight, metric.diagonal * spread]),
            limit: W::capped(limit * spread),
            typical_step: W::capped((typical * straight as f64) as u128),
        })
    }

    /// What a straight and a diagonal step pay for a cell that costs so many `units`.
    #[inline(always)]
    pub(super) fn of_cell(self, units: u64) -> [W; 2] {
        match self.factors {
            Factors::Exact(factors) => {
                factors.map(|factor| W::capped(factor.saturating_mul(units.into())))
            }
            Factors::Float(factors) => {
                factors.map(|factor| W::rounded_down(factor * f64::from_bits(units)))
            }
        }
    }

    /// A weight above that of any path that pays at most this many `units` of cost.
    pub(super) fn above(self, terrain: &Terrain, units: f64) -> W {
        let straight = match self.factors {
            Factors::Exact([straight, _]) => straight as f64,
            Factors::Float([straight, _]) => straight,
        };
        // Each step that is free, or nearly, weighs 1.
        let free_steps = if self.has_free_steps(terrain) { terrain.size.cells() } else { 0 };
        W::rounded_down(units * straight + free_steps as f64 + 2.0)
    }

    fn has_free_steps(self, terrain: &Terrain) -> bool {
        terrain.range.has_free_cells || self.of_cell(terrain.range.least)[0] == W::default()
    }

    /// The steps on the cheapest terrain, or lighter ones if crossing the map would overflow.
    pub(super) fn cheapest(self, terrain: &Terrain) -> Metric<W> {
        let least = if terrain.range.has_free_cells { 0 } else { terrain.range.least };
        let paid = u128::from(terrain.pricing.cells_paid());
        let [straight, diagonal] = self.of_cell(least).map(|weight| weight.into() * paid);
        let across = u128::from(terrain.size.rows.max(terrain.size.cols)) + 32;
        let most = W::INFINITE.into() / across;
        // Rounding can make a diagonal dearer than two straight steps.
        let diagonal = diagonal.min(straight.saturating_mul(2));
        Metric { straight: W::capped(straight.min(most)), diagonal: W::capped(diagonal.min(most)) }
    }

    /// Whether a lightest path, of this `weight` and so many `steps`, is a cheapest one too.
    pub(super) fn can_hold(self, terrain: &Terrain, weight: W, steps: usize) -> bool {
        if terrain.range.is_exact() {
            return weight < self.limit;
        }
        // Rounding takes less than 2 from a step, and adds at most 1 to a step that is nearly free.
        let error = 2 * steps + if self.has_free_steps(terrain) { terrain.size.cells() } else { 0 };
        weight < self.limit && weight.into() >= FLOAT_PRECISION * error as u128
    }
}

/// The closest convergent p/q of √2 with pq at most `most`, and the weight below which it sorts
/// paths exactly: their diagonal steps pay fewer than q units of cost. See [`crate::model::Length`].
fn finest_convergent(most: u128) -> (Metric<u128>, u128) {
    let (mut p, mut q) = (1u128, 1u128);
    while (p + 2 * q).checked_mul(p + q).is_some_and(|product| product <= most) {
        (p, q) = (p + 2 * q, p + q);
    }
    (Metric { straight: q, diagonal: p }, p * (q - 1))
}
