//! Hub labels (Abraham, Delling, Goldberg and Werneck, 2011).
//!
//! Each node lists its distances to a few nodes above it, its hubs, such that any two
//! nodes share a hub on a shortest path between them. A query then needs no search.

use std::ops::Range;

use gridways_core::Stop;
use gridways_core::internal::Budget;

use super::build::graph::INFINITE;
use super::hierarchy::{Hierarchy, Leg, Link};

/// An entry is `distance << HUB_BITS | hub`.
const HUB_BITS: u32 = 20;
const HUB_MASK: u64 = (1 << HUB_BITS) - 1;
/// The sum of four distances below this, shifted as in an entry, is below [`INFINITE`].
const TOO_LONG: u64 = 1 << (61 - HUB_BITS);
const ENTRY_BYTES: usize = size_of::<u64>() + size_of::<NextHop>();

pub(super) struct HubLabels {
    starts: Vec<u32>,
    /// Each node's entries, in order of hub. The last is for the node itself.
    entries: Vec<u64>,
    next_hops: Vec<NextHop>,
    /// No distance in an entry or a link is greater.
    longest: u64,
}

/// The first hop towards an entry's hub: the position of the arc among the node's arcs, and the
/// position of the hub in the label at the arc's head.
#[derive(Clone, Copy, Default)]
struct NextHop {
    arc: u16,
    place: u16,
}

/// The scratch memory of a query: for each hub, its best distance from the start.
///
/// It is not cleared between queries. Each query adds a lower `floor` to its values, so those of
/// earlier queries are always too large to matter.
#[derive(Default)]
pub(super) struct HubDistances {
    slots: Vec<u64>,
    floor: u64,
}

impl HubDistances {
    /// The slots and the floor for a query whose values are below `range`.
    fn begin(&mut self, hubs: usize, range: u64) -> (&mut [u64], u64) {
        if self.floor < range || self.slots.len() < hubs {
            self.floor = INFINITE + 1;
            self.slots.clear();
            self.slots.resize(hubs, self.floor);
        }
        self.floor -= range;
        (&mut self.slots, self.floor)
    }
}

impl HubLabels {
    /// Builds the labels from the most important node down. `None` once it is clear that they need
    /// more than `room` bytes.
    pub(super) fn build(
        hierarchy: &Hierarchy,
        longest_link: u64,
        room: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let count = hierarchy.cells.len();
        if hierarchy.core > 0 || count > 1 << HUB_BITS || longest_link >= TOO_LONG {
            return Ok(None);
        }
        let mut labels = Self {
            starts: vec![0],
            entries: Vec::new(),
            next_hops: Vec::new(),
            longest: longest_link,
        };
        let mut builder = LabelBuilder {
            distances: vec![INFINITE; count],
            next_hops: vec![NextHop::default(); count],
            hubs: Vec::new(),
        };
        for node in 0..count {
            if node.is_multiple_of(64) {
                budget.report("labelling hubs", node as u64, Some(count as u64))?;
            }
            builder.gather(&labels, hierarchy, node as u32);
            // Less important nodes have larger labels, so the mean size so far underestimates the
            // rest.
            let expected = labels.entries.len() / (node + 1) * count * ENTRY_BYTES;
            if expected > room || !builder.prune_into(&mut labels) {
                return Ok(None);
            }
        }
        labels.entries.shrink_to_fit();
        labels.next_hops.shrink_to_fit();
        Ok(Some(labels))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.starts) + self.entries.len() * ENTRY_BYTES
    }

    /// Finds a shortest path between the two sets of `links`. Appends its legs to `legs`, and
    /// returns its first node.
    pub(super) fn route(
        &self,
        hierarchy: &Hierarchy,
        links: &[Vec<Link>; 2],
        nearest: &mut HubDistances,
        legs: &mut Vec<Leg>,
    ) -> Option<u32> {
        let range = (4 * self.longest + 1) << HUB_BITS;
        let (nearest, floor) = nearest.begin(hierarchy.cells.len(), range);
        for link in &links[0] {
            // In the sum, the high bits are the distance, and the low bits are the link's node in
            // place of the hub.
            let offset = floor + (link.length << HUB_BITS | u64::from(link.node));
            for entry in self.of(link.node) {
                let slot = &mut nearest[(entry & HUB_MASK) as usize];
                *slot = (*slot).min((entry & !HUB_MASK) + offset);
            }
        }
        let (mut best, mut last) = (u64::MAX, 0);
        for link in &links[1] {
            let through = |entry: &u64| (nearest[(entry & HUB_MASK) as usize] & !HUB_MASK) + entry;
            let least = self.of(link.node).iter().map(through).fold(floor + range, u64::min);
            (best, last) = (best, last).min((least + (link.length << HUB_BITS), link.node));
        }
        if best >= floor + range {
            return None;
        }
        let hub = (best & HUB_MASK) as u32;
        let first = (nearest[hub as usize] & HUB_MASK) as u32;
        self.ascend(hierarchy, first, hub, legs);
        let meeting = legs.len();
        self.ascend(hierarchy, last, hub, legs);
        legs[meeting..].reverse();
        legs[meeting..].iter_mut().for_each(|leg| *leg = leg.reversed());
        Some(first)
    }

    fn ascend(&self, hierarchy: &Hierarchy, mut from: u32, hub: u32, legs: &mut Vec<Leg>) {
        let mut place = self.of(from).partition_point(|entry| entry & HUB_MASK < u64::from(hub));
        while from != hub {
            let next_hops = self.next_hops[self.starts[from as usize] as usize + place];
            let arc = hierarchy.arcs(from).start + usize::from(next_hops.arc);
            let to = hierarchy.heads[arc];
            legs.push(Leg { arc: arc as u32, from, to });
            (from, place) = (to, next_hops.place.into());
        }
    }

    #[inline]
    fn of(&self, node: u32) -> &[u64] {
        &self.entries[self.span(node)]
    }

    #[inline]
    fn span(&self, node: u32) -> Range<usize> {
        self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize
    }
}

/// The label under construction, in tables that are indexed by hub.
struct LabelBuilder {
    distances: Vec<u64>,
    next_hops: Vec<NextHop>,
    hubs: Vec<u32>,
}

impl LabelBuilder {
    /// Merges the labels of the upward neighbours of `node`.
    fn gather(&mut self, labels: &HubLabels, hierarchy: &Hierarchy, node: u32) {
        for (nth, arc) in hierarchy.arcs(node).enumerate() {
            for (place, entry) in labels.of(hierarchy.heads[arc]).iter().enumerate() {
                let hub = (entry & HUB_MASK) as usize;
                let distance = (entry >> HUB_BITS) + hierarchy.lengths[arc];
                if self.distances[hub] == INFINITE {
                    self.hubs.push(hub as u32);
                }
                if distance < self.distances[hub] {
                    self.distances[hub] = distance;
                    self.next_hops[hub] = NextHop { arc: nth as u16, place: place as u16 };
                }
            }
        }
        self.hubs.sort_unstable();
    }

    /// Appends the label to `labels`, leaving out each hub that is reached as cheaply through a
    /// more important hub. The most important node on all shortest paths between two nodes is never
    /// left out. Returns false if a distance or the label's size overflows its field.
    fn prune_into(&mut self, labels: &mut HubLabels) -> bool {
        for &hub in &self.hubs {
            let distance = self.distances[hub as usize];
            let is_as_short = |entry: &u64| {
                self.distances[(entry & HUB_MASK) as usize] + (entry >> HUB_BITS) <= distance
            };
            if !labels.of(hub).iter().rev().skip(1).any(is_as_short) {
                labels.longest = labels.longest.max(distance);
                labels.entries.push(distance << HUB_BITS | u64::from(hub));
                labels.next_hops.push(self.next_hops[hub as usize]);
            }
        }
        labels.entries.push(labels.starts.len() as u64 - 1);
        labels.next_hops.push(NextHop::default());
        labels.starts.push(labels.entries.len() as u32);
        let fits = self.hubs.len() < u16::MAX.into() && labels.longest < TOO_LONG;
        self.hubs.drain(..).for_each(|hub| self.distances[hub as usize] = INFINITE);
        fits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_earlier_queries_left_is_out_of_range_also_when_the_floor_runs_out() {
        let mut nearest = HubDistances::default();
        for (query, range) in
            [INFINITE / 3, INFINITE / 5, 7, INFINITE].repeat(4).into_iter().enumerate()
        {
            let (slots, floor) = nearest.begin(2 + query / 9, range);
            assert!(slots.iter().all(|&slot| slot >= floor + range));
            slots[query % 2] = floor;
        }
    }
}
