//! Lengths a + b√2, compared exactly as whole numbers.
//!
//! A straight step counts q and a diagonal p, where p/q is a convergent of √2. No fraction with a
//! denominator below q lies between the two, so while b stays below q, aq + bp sorts exactly as
//! a + b√2 does.

use crate::internal::CostsExt;
use gridways_core::internal::ErrorExt;
use std::f64::consts::SQRT_2;
use std::ops::{Add, Mul, Not, Sub};

use multiversion::multiversion;

use crate::{Cell, Costs, Error, Moves};

/// A whole number that holds any length of up to `MOST_UNITS` units of cost.
pub(super) trait Length:
    Copy
    + Ord
    + Default
    + From<u64>
    + Into<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Not<Output = Self>
{
    const MOST_UNITS: u64;

    /// The length without its lowest `bits`.
    fn coarse(self, bits: u32) -> u64;
}

impl Length for u64 {
    const MOST_UNITS: u64 = 3_000_000_000;

    #[inline]
    fn coarse(self, bits: u32) -> u64 {
        self >> bits
    }
}

impl Length for u128 {
    const MOST_UNITS: u64 = 1 << 60;

    #[inline]
    fn coarse(self, bits: u32) -> u64 {
        (self >> bits) as u64
    }
}

/// The first convergent of √2 whose denominator is past `bound`, as (p, q).
const fn convergent(bound: u64) -> (u64, u64) {
    let (mut p, mut q) = (1, 1);
    while q <= bound {
        (p, q) = (p + 2 * q, p + q);
    }
    (p, q)
}

/// What the two kinds of step count.
#[derive(Clone, Copy, Debug)]
pub(super) struct Metric<L> {
    pub(super) straight: L,
    /// With four moves, two straight steps.
    pub(super) diagonal: L,
}

impl<L: Length> Metric<L> {
    #[inline]
    pub(super) fn new(moves: Moves) -> Self {
        let (p, q) =
            if moves == Moves::Four { (2, 1) } else { const { convergent(L::MOST_UNITS) } };
        Self { straight: q.into(), diagonal: p.into() }
    }

    pub(super) fn times(self, units: u64) -> Self {
        Self { straight: self.straight * units.into(), diagonal: self.diagonal * units.into() }
    }

    /// The shortest way across so many rows and columns with nothing in between.
    #[inline]
    pub(super) fn across(self, rows: u32, cols: u32) -> L {
        let (less, more) = (u64::from(rows.min(cols)), u64::from(rows.max(cols)));
        self.straight * more.into() + (self.diagonal - self.straight) * less.into()
    }

    #[inline]
    pub(super) fn between(self, one: Cell, other: Cell) -> L {
        self.across(one.row.abs_diff(other.row), one.col.abs_diff(other.col))
    }

    /// The bits to drop from a length to get its bucket: about so many buckets `a_step`.
    #[inline]
    pub(super) fn bucket_bits(self, a_step: u32) -> u32 {
        self.straight.into().ilog2().saturating_sub(a_step.ilog2())
    }

    /// `length` in units of cost.
    pub(super) fn to_units(self, length: L) -> f64 {
        let (length, unit): (u128, u128) = (length.into(), self.straight.into());
        if (length | unit) >> f64::MANTISSA_DIGITS == 0 {
            return length as u64 as f64 / unit as u64 as f64;
        }
        let whole = length / unit;
        whole as u64 as f64 + (length - whole * unit) as u64 as f64 / unit as u64 as f64
    }
}

/// What a search needs to know about a map's costs as a whole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CostRange {
    /// No open cell is cheaper.
    pub(super) least: u64,
    /// The cells that cost just that.
    at_least: u64,
    /// No path with a step and an estimate added to it is dearer.
    most: u128,
}

impl CostRange {
    pub(super) const UNIFORM: Self = Self { least: 1, at_least: 1, most: 1 << 31 };

    pub(crate) fn of(costs: &Costs) -> Self {
        let (least, greatest, sum) = survey(costs.units());
        let (least, size) = (least.min(greatest), costs.size());
        let estimate = u128::from(least) * (u128::from(size.rows) + u128::from(size.cols));
        let at_least = costs.units().iter().filter(|&&units| units == least).count() as u64;
        Self { least, at_least, most: sum + u128::from(greatest) + estimate }
    }

    /// Follows a change of one cost. False if the range has to be measured again: `least` steers
    /// the search, so it has to be what a fresh map would have.
    pub(crate) fn follow(&mut self, old: u64, new: u64) -> bool {
        self.at_least = self.at_least + u64::from(new == self.least) - u64::from(old == self.least);
        self.most += 2 * u128::from(new.saturating_sub(old));
        new >= self.least && self.at_least > 0 && self.most <= u128::MOST_UNITS.into()
    }

    /// Whether lengths need 128 bits. Costs too great even for those are refused.
    pub(super) fn is_wide(self, moves: Moves) -> Result<bool, Error> {
        if self.most > u128::MOST_UNITS.into() {
            return Err(Error::too_large(
                "these costs, counted in their last decimal place, add up to more than 2^60, past \
                 which lengths cannot be compared exactly; round them, or write 0 for a wall",
            ));
        }
        Ok(moves != Moves::Four && self.most > u64::MOST_UNITS.into())
    }
}

/// The least and the greatest of the costs that are not 0, and their sum.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn survey(costs: &[u64]) -> (u64, u64, u128) {
    // Wrapping puts the walls last. The halves of 2^31 costs cannot overflow their sums.
    let (mut below_least, mut greatest, mut low, mut high) = (u64::MAX - 1, 1, 0, 0);
    for &units in costs {
        (below_least, greatest) = (below_least.min(units.wrapping_sub(1)), units.max(greatest));
        (low, high) = (low + (units & 0xFFFF_FFFF), high + (units >> 32));
    }
    (below_least + 1, greatest, (u128::from(high) << 32) + u128::from(low))
}

/// The length of a path: the units of cost that it enters straight, and diagonally.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) straight: u128,
    pub(crate) diagonal: u128,
}

impl Tally {
    #[inline]
    pub(crate) fn add(&mut self, units: u64, diagonal: bool) {
        self.straight += u128::from(if diagonal { 0 } else { units });
        self.diagonal += u128::from(if diagonal { units } else { 0 });
    }

    /// A key that sorts the lengths of paths exactly, if they visit no cell twice.
    pub(crate) fn order(self) -> u128 {
        let (p, q) = const { convergent(u128::MOST_UNITS) };
        self.straight * u128::from(q) + self.diagonal * u128::from(p)
    }

    #[inline]
    pub(crate) fn to_f64(self) -> f64 {
        // Converting 128 bits is a library call, and next to never needed.
        match (u64::try_from(self.straight), u64::try_from(self.diagonal)) {
            (Ok(straight), Ok(diagonal)) => straight as f64 + diagonal as f64 * SQRT_2,
            _ => self.straight as f64 + self.diagonal as f64 * SQRT_2,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::CutCorners;

    fn sorts_the_closest_calls<L: Length>() {
        let metric = Metric::<L>::new(Moves::Eight(CutCorners::Never));
        let (mut a, mut b) = (1u64, 1u64);
        while b <= L::MOST_UNITS {
            let exact = u128::from(a).pow(2).cmp(&(2 * u128::from(b).pow(2)));
            assert_eq!((metric.straight * a.into()).cmp(&(metric.diagonal * b.into())), exact);
            (a, b) = (a + 2 * b, a + b);
        }
        let longest = metric.diagonal.into() * u128::from(L::MOST_UNITS);
        assert!(longest < (!L::default()).into());
    }

    #[test]
    fn lengths_sort_exactly_up_to_their_limit() {
        sorts_the_closest_calls::<u64>();
        sorts_the_closest_calls::<u128>();
    }
}
