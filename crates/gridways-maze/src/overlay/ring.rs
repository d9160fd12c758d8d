//! Operations on all 64 lanes of a ring, written so that the compiler vectorises them.

use super::layout::{LANES, Ring, SIDE};
use super::weight::Weight;

/// For each side, the least `key` among the lanes that may improve the neighbour on that side. Those are
/// the lanes whose `new` value is below both the `old` one and the one that the neighbour `offered`.
#[inline(always)]
pub(super) fn least_offers<W: Weight>(
    old: &Ring<W>,
    new: &Ring<W>,
    offered: &Ring<W>,
    key: impl Fn(usize) -> W,
) -> [W; 4] {
    let mut keys = [W::INFINITE; LANES];
    for lane in 0..LANES {
        // A corner is read from one neighbour but passed to another, whose value is not in `offered`.
        let theirs = if lane % SIDE == 0 { W::INFINITE } else { offered[lane] };
        let key = key(lane);
        keys[lane] = if new[lane] < old[lane].min(theirs) { key } else { W::INFINITE };
    }
    let mut least = [W::INFINITE; 4];
    for (least, keys) in least.iter_mut().zip(keys.as_chunks::<SIDE>().0) {
        *least = keys.iter().fold(W::INFINITE, |least, &key| least.min(key));
    }
    least
}

/// A bit for each lane that passes the `test`.
#[inline(always)]
pub(super) fn lanes_where(test: impl Fn(usize) -> bool) -> u64 {
    let half =
        |first: usize| (0..32).fold(0u32, |set, bit| set | u32::from(test(first + bit)) << bit);
    u64::from(half(0)) | u64::from(half(32)) << 32
}

#[inline(always)]
pub(super) fn each_lane(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = set.trailing_zeros() as usize % LANES;
        (set != 0).then(|| {
            set &= set - 1;
            first
        })
    })
}

/// Lowers each of `lengths` to `first` plus its lane of `rest`, where that is less.
#[inline(always)]
pub(super) fn lower_ring<W: Weight>(lengths: &mut Ring<W>, first: W, rest: &Ring<W>) {
    for lane in 0..LANES {
        lengths[lane] = lengths[lane].min(first + rest[lane]);
    }
}
