//! One pattern database: how many moves of its own a group of tiles needs to get home.
//!
//! A slide changes that distance by exactly one, and d + 1 and d - 1 differ in bit 1. So that one
//! bit an entry is enough to follow the distance from move to move.

use std::sync::Arc;

use super::bytes::{Bytes, prefetch};
use super::ranking::{Placement, Record, Space, members};

/// The low bits of a distance ride in the top byte of [`Placement::order`].
const DISTANCE_SHIFT: u32 = 24;

/// No group is this far from home: a walk through a forged table still ends.
const FARTHEST: u32 = 1000;

pub(crate) struct Pattern {
    pub(crate) space: Arc<Space>,
    /// The home cells of the group.
    pub(crate) home: u32,
    pub(crate) bits: Bytes,
}

impl Pattern {
    /// The group's tiles, and their distance, in a position given as each place's tile's home.
    pub(crate) fn locate(&self, homes: &[u32], blank: usize, goal: usize) -> (Placement, u32) {
        let places = (0..homes.len()).filter(|&place| self.home >> homes[place] & 1 == 1);
        let at_home = self.at_home();
        let mut placement = Placement {
            cells: places.clone().fold(0, |cells, place| cells | 1 << place),
            order: Placement::order_of(places.map(|place| at_home.slot(homes[place] as usize))),
        };
        let odd = self.space.colour(placement.cells) != self.space.colour(self.home);
        let low_bits = 2 * self.look_up(placement, blank).bit() + u32::from(odd);
        placement.order |= low_bits << DISTANCE_SHIFT;
        (placement, self.walk_home(placement, blank, goal))
    }

    /// Counts the slides of a way that always goes downhill.
    fn walk_home(&self, mut placement: Placement, mut blank: usize, goal: usize) -> u32 {
        let entry = |placement: Placement, blank| {
            self.space.entry(self.space.record(placement.cells, blank), placement.order)
        };
        let (end, mut distance) = (entry(self.at_home(), goal), 0);
        while entry(placement, blank) != end && distance < FARTHEST {
            let mut regions = self.space.regions_of(placement.cells);
            let region = regions.find(|region| region >> blank & 1 == 1).unwrap_or(0);
            let downhill = self.space.slides(placement.cells, region).find_map(|(from, to)| {
                let (moved, change) = self.look_up(placement.slide(from, to), from).settle();
                (change < 0).then_some((moved, from))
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

    fn look_up(&self, placement: Placement, blank: usize) -> Lookup<'_> {
        let mut lookup = Lookup::UNUSED;
        self.reader().begin(placement, blank, &mut lookup);
        self.reader().aim(&mut lookup);
        lookup
    }

    pub(crate) fn reader(&self) -> Reader<'_> {
        Reader { space: &self.space, bits: &self.bits }
    }
}

/// A [`Pattern`] with no pointer left to chase.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    space: &'a Space,
    bits: &'a [u8],
}

impl<'a> Reader<'a> {
    /// The first step of a look-up: it starts fetching the number of the row.
    #[inline(always)]
    pub(crate) fn begin(self, placement: Placement, blank: usize, lookup: &mut Lookup<'a>) {
        (lookup.placement, lookup.record) = (placement, self.space.record(placement.cells, blank));
    }

    /// The second: it starts fetching the entry.
    #[inline(always)]
    pub(crate) fn aim(self, lookup: &mut Lookup<'a>) {
        let entry = self.space.entry(lookup.record, lookup.placement.order);
        (lookup.byte, lookup.shift) = (&self.bits[entry / 8], entry as u8);
        prefetch(lookup.byte);
    }
}

/// The look-up of a placement that has just slid. It waits for memory twice, so it is taken in
/// steps, between which other look-ups can go on.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    placement: Placement,
    record: Record<'a>,
    byte: &'a u8,
    shift: u8,
}

impl Lookup<'_> {
    pub(crate) const UNUSED: Self = Self {
        placement: Placement { cells: 0, order: 0 },
        record: Record::UNUSED,
        byte: &0,
        shift: 0,
    };

    #[inline(always)]
    fn bit(&self) -> u32 {
        u32::from(*self.byte) >> (self.shift % 8) & 1
    }

    /// How the slide changed the distance: by 1 or by -1.
    #[inline(always)]
    pub(crate) fn change(&self) -> i32 {
        let if_farther = ((self.placement.order >> DISTANCE_SHIFT) + 1) >> 1 & 1;
        1 - 2 * (self.bit() ^ if_farther) as i32
    }

    /// The placement with its distance brought up to date, and the change.
    #[inline(always)]
    pub(crate) fn settle(&self) -> (Placement, i32) {
        let change = self.change();
        let order = self.placement.order.wrapping_add_signed(change << DISTANCE_SHIFT);
        (Placement { order, ..self.placement }, change)
    }
}
