//! One pattern database: how many moves of its own a group of tiles needs to get home.
//!
//! A slide changes that distance by exactly one, and d + 1 and d - 1 differ in bit 1. So that one
//! bit an entry is enough to follow the distance from move to move.

use std::sync::Arc;

use super::bytes::Bytes;
use super::space::{Placement, Space, members};

/// The low bits of a distance ride in the top byte of [`Placement::order`].
const DISTANCE_SHIFT: u32 = 24;

/// No group is this far from home: a walk through a forged table still ends.
const FARTHEST: u32 = 1000;

pub(crate) struct Pattern {
    pub(super) space: Arc<Space>,
    /// The home cells of the group.
    pub(super) home: u32,
    pub(super) bits: Bytes,
}

impl Pattern {
    /// The group's tiles, and their distance, in a position given as each place's tile's home.
    pub(super) fn locate(&self, homes: &[u32], blank: usize, goal: usize) -> (Placement, u32) {
        let places = (0..homes.len()).filter(|&place| self.home >> homes[place] & 1 == 1);
        let at_home = self.at_home();
        let mut placement = Placement {
            cells: places.clone().fold(0, |cells, place| cells | 1 << place),
            order: Placement::order_of(places.map(|place| at_home.slot(homes[place] as usize))),
        };
        let odd = self.space.colour(placement.cells) != self.space.colour(self.home);
        let low_bits = 2 * self.bit(self.entry(placement, blank)) + u32::from(odd);
        placement.order |= low_bits << DISTANCE_SHIFT;
        (placement, self.walk_home(placement, blank, goal))
    }

    /// Counts the slides of a way that always goes downhill.
    fn walk_home(&self, mut placement: Placement, mut blank: usize, goal: usize) -> u32 {
        let end = self.entry(self.at_home(), goal);
        let mut distance = 0;
        while self.entry(placement, blank) != end && distance < FARTHEST {
            let mut regions = self.space.regions_of(placement.cells);
            let region = regions.find(|region| region >> blank & 1 == 1).unwrap_or(0);
            let downhill = self.space.slides(placement.cells, region).find_map(|(from, to)| {
                let mut moved = placement.slide(from, to);
                (self.follow(self.entry(moved, from), &mut moved) < 0).then_some((moved, from))
            });
            let Some(next) = downhill else { break };
            (placement, blank) = next;
            distance += 1;
        }
        distance
    }

    fn at_home(&self) -> Placement {
        let order = Placement::order_of(0..members(self.home).count() as u32);
        Placement { cells: self.home, order }
    }

    #[inline(always)]
    pub(crate) fn entry(&self, placement: Placement, blank: usize) -> usize {
        self.space.entry(placement, blank)
    }

    /// Brings the distance in a placement that has just slid up to date, and gives the change.
    #[inline(always)]
    pub(crate) fn follow(&self, entry: usize, moved: &mut Placement) -> i32 {
        let if_farther = ((moved.order >> DISTANCE_SHIFT) + 1) >> 1 & 1;
        let change = 1 - 2 * (self.bit(entry) ^ if_farther) as i32;
        moved.order = moved.order.wrapping_add_signed(change << DISTANCE_SHIFT);
        change
    }

    #[inline(always)]
    fn bit(&self, entry: usize) -> u32 {
        u32::from(self.bits[entry / 8]) >> (entry % 8) & 1
    }

    /// Starts fetching an entry that will be read soon.
    #[inline(always)]
    pub(crate) fn prefetch(&self, entry: usize) {
        let address = self.bits.as_ptr().wrapping_add(entry / 8);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 has SSE, and a prefetch of any address is harmless.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(address.cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = address;
    }
}
