//! One pattern database: for each placement of a group of tiles, the fewest moves of those tiles
//! that bring them home. Moves of other tiles are free.
//!
//! A slide changes that distance d by exactly one, and d + 1 and d - 1 differ in bit 1. So the
//! table stores only bit 1 of each distance, which is enough to update a known distance after each
//! move.

use std::sync::Arc;

use super::bytes::{Bytes, prefetch};
use super::ranking::{Placement, Ranking, Record, members};

/// The low bits of a group's distance are kept in the top byte of [`Placement::order`].
const DISTANCE_SHIFT: u32 = 24;

/// More than any real distance. It makes [`Pattern::distance_home`] end even on a table with wrong
/// contents.
const MAX_DISTANCE: u32 = 1000;

pub(crate) struct Pattern {
    pub(crate) ranking: Arc<Ranking>,
    /// The home cells of the group.
    pub(crate) home: u32,
    pub(crate) bits: Bytes,
}

impl Pattern {
    /// The group's placement and its distance. `homes` gives, for each place, the home of the tile
    /// there.
    pub(crate) fn locate(&self, homes: &[u32], blank: usize, goal: usize) -> (Placement, u32) {
        let places = (0..homes.len()).filter(|&place| self.home >> homes[place] & 1 == 1);
        let at_home = self.at_home();
        let mut placement = Placement {
            cells: places.clone().fold(0, |cells, place| cells | 1 << place),
            order: Placement::order_of(places.map(|place| at_home.slot(homes[place] as usize))),
        };
        let odd = self.ranking.colour(placement.cells) != self.ranking.colour(self.home);
        let low_bits = 2 * self.look_up(placement, blank).bit() + u32::from(odd);
        placement.order |= low_bits << DISTANCE_SHIFT;
        (placement, self.distance_home(placement, blank, goal))
    }

    /// The group's whole distance. The table has only one bit of it, so this walks home by slides
    /// that each lower the distance, and counts them.
    fn distance_home(&self, mut placement: Placement, mut blank: usize, goal: usize) -> u32 {
        let entry = |placement: Placement, blank| {
            self.ranking.entry(self.ranking.record(placement.cells, blank), placement.order)
        };
        let (end, mut distance) = (entry(self.at_home(), goal), 0);
        while entry(placement, blank) != end && distance < MAX_DISTANCE {
            let mut regions = self.ranking.regions_of(placement.cells);
            let region = regions.find(|region| region >> blank & 1 == 1).unwrap_or(0);
            let downhill = self.ranking.slides(placement.cells, region).find_map(|(from, to)| {
                let (moved, change) = self.look_up(placement.slide(from, to), from).finish();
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
        self.reader().prefetch_record(placement, blank, &mut lookup);
        self.reader().prefetch_entry(&mut lookup);
        lookup
    }

    pub(crate) fn reader(&self) -> Reader<'_> {
        Reader { ranking: &self.ranking, bits: &self.bits }
    }
}

/// Direct references to a [`Pattern`]'s data, which save an indirection in each look-up.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    ranking: &'a Ranking,
    bits: &'a [u8],
}

impl<'a> Reader<'a> {
    /// The first step of a look-up: prefetches the record that gives the table's row.
    #[inline(always)]
    pub(crate) fn prefetch_record(
        self,
        placement: Placement,
        blank: usize,
        lookup: &mut Lookup<'a>,
    ) {
        (lookup.placement, lookup.record) =
            (placement, self.ranking.record(placement.cells, blank));
    }

    /// The second step: prefetches the table's entry.
    #[inline(always)]
    pub(crate) fn prefetch_entry(self, lookup: &mut Lookup<'a>) {
        let entry = self.ranking.entry(lookup.record, lookup.placement.order);
        (lookup.byte, lookup.shift) = (&self.bits[entry / 8], entry as u8);
        prefetch(lookup.byte);
    }
}

/// The look-up of a placement after a slide. It reads memory twice, so it is split into steps, and
/// other look-ups run while each read is prefetched.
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
        // The value that bit 1 has if the distance grew by one.
        let if_farther = ((self.placement.order >> DISTANCE_SHIFT) + 1) >> 1 & 1;
        1 - 2 * (self.bit() ^ if_farther) as i32
    }

    /// The placement with its distance brought up to date, and the change.
    #[inline(always)]
    pub(crate) fn finish(&self) -> (Placement, i32) {
        let change = self.change();
        let order = self.placement.order.wrapping_add_signed(change << DISTANCE_SHIFT);
        (Placement { order, ..self.placement }, change)
    }
}
