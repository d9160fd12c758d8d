//! Lengths a + b√2, compared exactly as integers.
//!
//! A straight step counts q and a diagonal p, where p/q is a convergent of √2. No fraction with a
//! denominator below q lies between the two, so while b stays below q, aq + bp sorts exactly as
//! a + b√2 does. Where costs are not exact decimals, lengths are floats.

use std::f64::consts::SQRT_2;
use std::ops::{Add, Mul, Sub};
use std::panic::{RefUnwindSafe, UnwindSafe};

use gridways_core::Cell;

use super::moves::{CutCorners, Moves};
use super::pricing::Pricing;

/// The numeric type of a search's path lengths.
pub(crate) trait Length:
    Copy
    + Default
    + PartialOrd
    + From<u32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Send
    + Sync
    + UnwindSafe
    + RefUnwindSafe
    + 'static
{
    /// Whether sums are exact, so that ties can be detected.
    const IS_EXACT: bool;

    /// The step lengths, scaled to stay exact for the longest path that this type can hold.
    fn metric(moves: Moves, pricing: Pricing) -> Metric<Self>;

    /// From the units that [`Costs`](crate::Costs) keeps.
    fn from_units(units: u64) -> Self;

    /// Rounds down.
    fn from_f64(value: f64) -> Self;

    fn to_f64(self) -> f64;

    /// `self / unit`, as exactly as a float can be.
    fn ratio(self, unit: Self) -> f64;

    /// With every bit flipped. Tables store lengths this way, so that a stored 0 means "not
    /// reached".
    fn flipped(self) -> Self;

    /// Whether it is shorter than `known`, which may be the value for "not reached", `flipped(0)`.
    #[inline]
    fn is_below(self, known: Self) -> bool {
        self < known
    }

    /// `self`, or the next value above `before` if rounding has left `self` no greater. A path is
    /// traced back by following falling lengths, so every step must add something.
    #[inline]
    fn strictly_above(self, _before: Self) -> Self {
        self
    }

    #[inline]
    fn lesser(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    /// About 15/16 of `self`. Applied to a consistent heuristic, it gives a consistent one.
    fn deflated(self) -> Self;

    /// The number of the bucket that it lies in.
    fn bucket(self, buckets: Buckets) -> u64;
}

/// How lengths are sorted into buckets of one width.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Buckets {
    /// The bucket of an integer length is the length shifted right by this many bits.
    bits: u32,
    /// The bucket of a float is `(length - origin) * scale`. Without a scale, each float has its
    /// own bucket.
    origin: f64,
    scale: Option<f64>,
}

impl Buckets {
    /// Buckets that are at most `width` wide if possible, for lengths that begin at `origin` and
    /// whose absolute value is at most `most`.
    pub(crate) fn new<L: Length>(width: f64, origin: f64, most: f64) -> Self {
        if L::IS_EXACT {
            let exponent = |value: f64| (value.to_bits() >> 52).saturating_sub(1023) as u32;
            let bits = exponent(width).max(exponent(most).saturating_sub(61));
            return Self { bits, ..Self::default() };
        }
        // Narrower buckets than this would be no wider than the errors of rounding.
        let scale = Some(1.0 / width).filter(|scale| most * scale < (1u64 << 46) as f64);
        Self { bits: 0, origin, scale }
    }

    /// Whether each float has a bucket of its own, because the lengths differ too much in size for
    /// buckets of one width.
    pub(crate) fn are_single_floats<L: Length>(self) -> bool {
        !L::IS_EXACT && self.scale.is_none()
    }
}

/// An integer type that holds any length of up to `MAX_UNITS` units of cost.
pub(crate) trait WholeLength: Length + Ord + From<u64> + Into<u128> {
    const MAX_UNITS: u64;

    /// The length without its lowest `bits`.
    fn coarse(self, bits: u32) -> u64;
}

macro_rules! whole_length {
    ($type:ty, $max_units:expr) => {
        impl WholeLength for $type {
            const MAX_UNITS: u64 = $max_units;

            #[inline]
            fn coarse(self, bits: u32) -> u64 {
                (self >> bits) as u64
            }
        }

        impl Length for $type {
            const IS_EXACT: bool = true;

            #[inline]
            fn metric(moves: Moves, pricing: Pricing) -> Metric<Self> {
                Metric::new(moves).priced(pricing)
            }

            #[inline]
            fn from_units(units: u64) -> Self {
                units.into()
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                value as Self
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn ratio(self, unit: Self) -> f64 {
                if (self | unit) >> f64::MANTISSA_DIGITS == 0 {
                    return self as i64 as f64 / unit as i64 as f64;
                }
                let whole = self / unit;
                whole as u64 as f64 + (self - whole * unit) as u64 as f64 / unit as u64 as f64
            }

            #[inline]
            fn flipped(self) -> Self {
                !self
            }

            #[inline]
            fn deflated(self) -> Self {
                self - self.div_ceil(16)
            }

            #[inline]
            fn bucket(self, buckets: Buckets) -> u64 {
                self.coarse(buckets.bits)
            }
        }
    };
}

whole_length!(u64, 3_000_000_000);
whole_length!(u128, 1 << 62);

impl Length for f64 {
    const IS_EXACT: bool = false;

    fn metric(moves: Moves, pricing: Pricing) -> Metric<Self> {
        let diagonal = if moves.has_diagonals() { pricing.diagonal_length() } else { 2.0 };
        Metric { straight: 1.0, diagonal }
    }

    #[inline]
    fn from_units(units: u64) -> Self {
        Self::from_bits(units)
    }

    #[inline]
    fn from_f64(value: f64) -> Self {
        value
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self
    }

    #[inline]
    fn ratio(self, unit: Self) -> f64 {
        self / unit
    }

    #[inline]
    fn flipped(self) -> Self {
        Self::from_bits(!self.to_bits())
    }

    #[inline]
    #[expect(clippy::neg_cmp_op_on_partial_ord, reason = "flipped zero is NaN")]
    fn is_below(self, known: Self) -> bool {
        !(self >= known)
    }

    #[inline]
    fn strictly_above(self, before: Self) -> Self {
        if self > before { self } else { before.next_up() }
    }

    #[inline]
    fn deflated(self) -> Self {
        self * (15.0 / 16.0)
    }

    #[inline]
    fn bucket(self, buckets: Buckets) -> u64 {
        match buckets.scale {
            Some(scale) => ((self - buckets.origin) * scale) as i64 as u64,
            // The bits sort as the floats do, once those of negative floats are inverted.
            None if self.is_sign_negative() => !self.to_bits(),
            None => self.to_bits() | 1 << 63,
        }
    }
}

/// The first convergent of √2 whose denominator exceeds `bound`, as (p, q).
const fn convergent(bound: u64) -> (u64, u64) {
    let (mut p, mut q) = (1, 1);
    while q <= bound {
        (p, q) = (p + 2 * q, p + q);
    }
    (p, q)
}

/// The lengths of a straight step and of a diagonal one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Metric<L> {
    pub(crate) straight: L,
    /// With four moves, two straight steps.
    pub(crate) diagonal: L,
}

impl<L: WholeLength> Metric<L> {
    #[inline]
    pub(crate) fn new(moves: Moves) -> Self {
        Self::with_diagonal(moves, const { convergent(L::MAX_UNITS) })
    }

    /// The smallest step lengths that order exactly all paths which pay fewer than `units` units of
    /// cost.
    pub(crate) fn for_paths_within(moves: Moves, units: u64) -> Self {
        Self::with_diagonal(moves, convergent(units.max(2) - 1))
    }

    #[inline]
    fn with_diagonal(moves: Moves, (p, q): (u64, u64)) -> Self {
        match moves {
            Moves::Four => Self { straight: 1u32.into(), diagonal: 2u32.into() },
            _ => Self { straight: q.into(), diagonal: p.into() },
        }
    }

    /// Replaces the step lengths if `pricing` has a diagonal other than √2.
    #[inline]
    pub(crate) fn priced(self, pricing: Pricing) -> Self {
        pricing.diagonal.map_or(self, |(p, q)| Self { straight: q.into(), diagonal: p.into() })
    }

    /// How many low bits to drop from a length to get its bucket, so that a straight step spans
    /// about `per_step` buckets.
    #[inline]
    pub(crate) fn bucket_bits(self, per_step: u32) -> u32 {
        self.straight.into().ilog2().saturating_sub(per_step.ilog2())
    }
}

impl<L: Length> Metric<L> {
    #[inline]
    pub(crate) fn times(self, factor: L) -> Self {
        Self { straight: self.straight * factor, diagonal: self.diagonal * factor }
    }

    /// The length of a step in `direction`.
    #[inline]
    pub(crate) fn step(self, direction: usize) -> L {
        if super::direction::is_diagonal(direction) { self.diagonal } else { self.straight }
    }

    /// The distance between two cells on a map with no walls: octile, or Manhattan with four moves.
    #[inline]
    pub(crate) fn between(self, one: Cell, other: Cell) -> L {
        self.across([one.row.abs_diff(other.row), one.col.abs_diff(other.col)])
    }

    /// The same for two cells that are so many rows and columns apart.
    #[inline]
    pub(crate) fn across(self, [rows, cols]: [u32; 2]) -> L {
        self.straight * rows.max(cols).into()
            + (self.diagonal - self.straight) * rows.min(cols).into()
    }
}

/// The exact length of a path: the units of cost paid on its straight steps, and on its diagonal
/// ones.
#[derive(Clone, Copy, Debug, Default)]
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
    #[inline]
    pub(crate) fn order(self, pricing: Pricing) -> u128 {
        let metric = u128::metric(Moves::Eight(CutCorners::Never), pricing);
        let straight = self.straight.saturating_mul(metric.straight);
        straight.saturating_add(self.diagonal.saturating_mul(metric.diagonal))
    }

    #[inline]
    pub(crate) fn to_f64(self, pricing: Pricing) -> f64 {
        if let Some((_, below)) = pricing.diagonal {
            return self.order(pricing).ratio(below.into());
        }
        // Converting 128 bits to a float is a slow library call, and is rarely needed.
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

    fn sorts_the_closest_calls<L: WholeLength>() {
        let metric = Metric::<L>::new(Moves::Eight(CutCorners::Never));
        let (mut a, mut b) = (1u64, 1u64);
        while b <= L::MAX_UNITS {
            let exact = u128::from(a).pow(2).cmp(&(2 * u128::from(b).pow(2)));
            assert_eq!((metric.straight * a.into()).cmp(&(metric.diagonal * b.into())), exact);
            (a, b) = (a + 2 * b, a + b);
        }
        let longest = metric.diagonal.into() * u128::from(L::MAX_UNITS);
        assert!(longest < L::default().flipped().into());
    }

    #[test]
    fn a_small_map_gets_small_numbers_that_sort_as_exactly() {
        for cells in [1, 2, 3, 29, 30, 70, 5741, 262_144, 1 << 30] {
            let metric = Metric::<u64>::for_paths_within(Moves::Eight(CutCorners::Never), cells);
            let hardest = (1..30).flat_map(|power| <[u64; 2]>::from(convergent(1 << power)));
            for diagonals in (1..6000).chain(hardest).filter(|&count| count < cells) {
                let below = (2 * diagonals * diagonals).isqrt();
                assert!(below * metric.straight < diagonals * metric.diagonal);
                assert!((below + 1) * metric.straight > diagonals * metric.diagonal);
            }
            assert!(cells * metric.diagonal < 1 << 61);
        }
    }

    #[test]
    fn lengths_sort_exactly_up_to_their_limit() {
        sorts_the_closest_calls::<u64>();
        sorts_the_closest_calls::<u128>();
    }
}
