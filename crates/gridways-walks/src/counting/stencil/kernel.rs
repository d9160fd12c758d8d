//! One move for a span of places: add up shifted copies of the counts, and clear blocked cells.

use std::ops::BitAnd;

/// A residue in a vector lane. `u32` serves moduli up to 2^30, and `u64` those up to 2^63.
pub(crate) trait Lane:
    Copy + Default + Ord + Send + Sync + Into<u64> + BitAnd<Output = Self>
{
    /// Whether four residues add up without overflow.
    const HAS_HEADROOM: bool;

    /// Converts `value`, dropping the bits that do not fit.
    fn new(value: u64) -> Self;

    fn plus(self, other: Self) -> Self;

    /// Subtracts `bound` if the value is at least that. If the subtraction wraps around, `min`
    /// keeps the value.
    fn fold(self, bound: Self) -> Self;
}

macro_rules! lane {
    ($type:ty, $has_headroom:literal) => {
        impl Lane for $type {
            const HAS_HEADROOM: bool = $has_headroom;

            #[inline(always)]
            fn new(value: u64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn fold(self, bound: Self) -> Self {
                self.min(self.wrapping_sub(bound))
            }
        }
    };
}
lane!(u32, true);
lane!(u64, false);

/// Sets `new` to the sum of the slices of `old` that begin at each of the `sources`, with blocked
/// cells cleared by `mask`. `zeros` is as long as `new`. If `gated`, there are at most eight
/// sources, and bit i of the mask says whether source i can reach that place.
#[inline(always)]
pub(crate) fn advance<L: Lane>(
    new: &mut [L],
    old: &[L],
    sources: &[usize],
    zeros: &[L],
    (mask, gated): (&[i8], bool),
    modulus: L,
) {
    let group = |first: usize| {
        let shifted = |which: usize| sources.get(first + which).map_or(zeros, |&at| &old[at..]);
        [shifted(0), shifted(1), shifted(2), shifted(3)]
    };
    if gated {
        add::<L, true, false, true>(new, group(0), group(4), mask, modulus);
    } else if sources.len() <= 4 {
        add::<L, false, false, false>(new, group(0), group(4), mask, modulus);
    } else {
        add::<L, true, false, false>(new, group(0), group(4), mask, modulus);
    }
    for first in (8..sources.len()).step_by(8) {
        add::<L, true, true, false>(new, group(first), group(first + 4), mask, modulus);
    }
}

/// Sets `new` to the sum of the first four rows. `BOTH` adds the second four rows, and `ONTO` adds
/// the old contents of `new`.
#[inline(always)]
fn add<L: Lane, const BOTH: bool, const ONTO: bool, const GATED: bool>(
    new: &mut [L],
    [a, b, c, d]: [&[L]; 4],
    [e, f, g, h]: [&[L]; 4],
    mask: &[i8],
    modulus: L,
) {
    let (count, twice) = (new.len(), modulus.plus(modulus));
    let (a, b, c, d) = (&a[..count], &b[..count], &c[..count], &d[..count]);
    let (e, f, g, h) = (&e[..count], &f[..count], &g[..count], &h[..count]);
    let mask = &mask[..count];
    // If four residues fit in a lane, sums are reduced only to below twice the modulus until the
    // end.
    let pair = |x: L, y: L| if L::HAS_HEADROOM { x.plus(y) } else { x.plus(y).fold(modulus) };
    let join = |x: L, y: L| x.plus(y).fold(if L::HAS_HEADROOM { twice } else { modulus });
    for at in 0..count {
        let bits = mask[at];
        let mut sum = join(
            pair(gate::<L, GATED>(a[at], bits, 0), gate::<L, GATED>(b[at], bits, 1)),
            pair(gate::<L, GATED>(c[at], bits, 2), gate::<L, GATED>(d[at], bits, 3)),
        );
        if BOTH {
            let rest = join(
                pair(gate::<L, GATED>(e[at], bits, 4), gate::<L, GATED>(f[at], bits, 5)),
                pair(gate::<L, GATED>(g[at], bits, 6), gate::<L, GATED>(h[at], bits, 7)),
            );
            sum = join(sum, rest);
        }
        if ONTO {
            sum = join(sum, new[at]);
        }
        new[at] = if L::HAS_HEADROOM { sum.fold(modulus) } else { sum }
            & L::new(if GATED { !0 } else { bits as u64 });
    }
}

#[inline(always)]
fn gate<L: Lane, const GATED: bool>(count: L, bits: i8, which: u32) -> L {
    if GATED && bits >> which & 1 == 0 { L::new(0) } else { count }
}
