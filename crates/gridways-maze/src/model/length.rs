//! Lengths a + b√2, compared exactly as whole numbers.
//!
//! A straight step counts q and a diagonal p, where p/q is a convergent of √2. No fraction with a
//! denominator below q lies between the two, so while b stays below q, aq + bp sorts exactly as
//! a + b√2 does.

use std::f64::consts::SQRT_2;
use std::ops::{Add, Mul, Not, Sub};

use crate::{Cell, Moves};

/// A whole number that holds any length of up to `MAX_UNITS` units of cost.
pub(crate) trait Length:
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
    const MAX_UNITS: u64;

    /// The length without its lowest `bits`.
    fn coarse(self, bits: u32) -> u64;
}

impl Length for u64 {
    const MAX_UNITS: u64 = 3_000_000_000;

    #[inline]
    fn coarse(self, bits: u32) -> u64 {
        self >> bits
    }
}

impl Length for u128 {
    const MAX_UNITS: u64 = 1 << 60;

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
pub(crate) struct Metric<L> {
    pub(crate) straight: L,
    /// With four moves, two straight steps.
    pub(crate) diagonal: L,
}

impl<L: Length> Metric<L> {
    #[inline]
    pub(crate) fn new(moves: Moves) -> Self {
        Self::with_diagonal(moves, const { convergent(L::MAX_UNITS) })
    }

    /// The smallest numbers that are exact for paths without costs among so many open cells.
    pub(crate) fn for_paths_within(moves: Moves, open_cells: usize) -> Self {
        Self::with_diagonal(moves, convergent(open_cells.max(2) as u64 - 1))
    }

    #[inline]
    fn with_diagonal(moves: Moves, (p, q): (u64, u64)) -> Self {
        match moves {
            Moves::Four => Self { straight: 1.into(), diagonal: 2.into() },
            Moves::Eight(_) => Self { straight: q.into(), diagonal: p.into() },
        }
    }

    pub(crate) fn times(self, units: u64) -> Self {
        Self { straight: self.straight * units.into(), diagonal: self.diagonal * units.into() }
    }

    /// The shortest way across so many rows and columns with nothing in between.
    #[inline]
    pub(crate) fn across(self, rows: u32, cols: u32) -> L {
        let (less, more) = (u64::from(rows.min(cols)), u64::from(rows.max(cols)));
        self.straight * more.into() + (self.diagonal - self.straight) * less.into()
    }

    #[inline]
    pub(crate) fn between(self, one: Cell, other: Cell) -> L {
        self.across(one.row.abs_diff(other.row), one.col.abs_diff(other.col))
    }

    /// The bits to drop from a length to get its bucket: about so many buckets `a_step`.
    #[inline]
    pub(crate) fn bucket_bits(self, a_step: u32) -> u32 {
        self.straight.into().ilog2().saturating_sub(a_step.ilog2())
    }

    /// `length` in units of cost.
    pub(crate) fn to_units(self, length: L) -> f64 {
        let (length, unit): (u128, u128) = (length.into(), self.straight.into());
        if (length | unit) >> f64::MANTISSA_DIGITS == 0 {
            return length as u64 as f64 / unit as u64 as f64;
        }
        let whole = length / unit;
        whole as u64 as f64 + (length - whole * unit) as u64 as f64 / unit as u64 as f64
    }
}

/// The length of a path: the units of cost that it enters straight, and diagonally.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PathLength {
    pub(crate) straight: u128,
    pub(crate) diagonal: u128,
}

impl PathLength {
    #[inline]
    pub(crate) fn add(&mut self, units: u64, diagonal: bool) {
        self.straight += u128::from(if diagonal { 0 } else { units });
        self.diagonal += u128::from(if diagonal { units } else { 0 });
    }

    /// A key that sorts the lengths of paths exactly, if they visit no cell twice.
    pub(crate) fn order(self) -> u128 {
        let (p, q) = const { convergent(u128::MAX_UNITS) };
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
        while b <= L::MAX_UNITS {
            let exact = u128::from(a).pow(2).cmp(&(2 * u128::from(b).pow(2)));
            assert_eq!((metric.straight * a.into()).cmp(&(metric.diagonal * b.into())), exact);
            (a, b) = (a + 2 * b, a + b);
        }
        let longest = metric.diagonal.into() * u128::from(L::MAX_UNITS);
        assert!(longest < (!L::default()).into());
    }

    #[test]
    fn a_small_map_gets_small_numbers_that_sort_as_exactly() {
        for cells in [1, 2, 3, 29, 30, 70, 5741, 262_144, 1 << 30] {
            let metric = Metric::<u64>::for_paths_within(Moves::Eight(CutCorners::Never), cells);
            let hardest = (1..30).flat_map(|power| <[u64; 2]>::from(convergent(1 << power)));
            for diagonals in (1..6000).chain(hardest).filter(|&count| count < cells as u64) {
                let below = (2 * diagonals * diagonals).isqrt();
                assert!(below * metric.straight < diagonals * metric.diagonal);
                assert!((below + 1) * metric.straight > diagonals * metric.diagonal);
            }
            assert!(cells as u64 * metric.diagonal < 1 << 61);
        }
    }

    #[test]
    fn lengths_sort_exactly_up_to_their_limit() {
        sorts_the_closest_calls::<u64>();
        sorts_the_closest_calls::<u128>();
    }
}
