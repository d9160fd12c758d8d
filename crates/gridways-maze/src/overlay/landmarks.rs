//! One landmark's distances to or from the cells of every ring (ALT: Goldberg and Harrelson, 2005).
//!
//! An *entry* is the distance that is stored for a ring cell. The bounds are true as long as
//! entry(b) ≤ entry(a) + length(a→b) within each block, with a and b swapped for distances to the
//! landmark. Raising a cost keeps that so. After a cost falls, entries are lowered outwards from its
//! block, by the same search that first measured them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridways_core::Stop;
use multiversion::multiversion;

use super::blocks::Blocks;
use super::layout::{LANES, Ring};
use super::placement::Place;
use super::ring::{each_lane, lanes_where, least_offers, lower_ring};
use super::weight::Weight;
use crate::slice::Slice;

/// Updating one block's entries takes about as long as A* takes to expand this many nodes.
const NODES_PER_UPDATE: u64 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sense {
    FromLandmark,
    ToLandmark,
}

pub(super) struct Landmark<W> {
    pub(super) sense: Sense,
    place: Place,
    /// A ring for each block, once they are all there.
    pub(super) entries: Vec<Ring<W>>,
    /// About the greatest finite entry.
    pub(super) farthest: W,
    /// The blocks whose inner paths may have become shorter, so that their entries must be checked again.
    suspects: Vec<u32>,
    /// The blocks to which a neighbour offers a lower entry, by the lowest such entry.
    queue: BinaryHeap<Reverse<(W, u32)>>,
}

impl<W: Weight> Landmark<W> {
    /// A landmark that has yet to be [measured](Self::measure).
    pub(super) fn new(sense: Sense, place: Place) -> Self {
        let suspects = vec![place.0 as u32];
        Self {
            sense,
            place,
            entries: Vec::new(),
            farthest: W::default(),
            suspects,
            queue: BinaryHeap::new(),
        }
    }

    /// Records that paths within these `blocks` may have become shorter. With more suspects than
    /// the map has blocks, measuring afresh is cheaper.
    pub(super) fn suspect(&mut self, blocks: &[usize]) {
        self.suspects.extend(blocks.iter().map(|&block| block as u32));
        if !blocks.is_empty() && self.suspects.len() > self.entries.len() {
            *self = Self::new(self.sense, self.place);
        }
    }

    /// Goes on until the bounds are true.
    pub(super) fn measure(&mut self, blocks: &Blocks<W>, slice: &Slice) -> Result<(), Stop> {
        let count = blocks.layout.blocks();
        self.entries.reserve_exact(count - self.entries.len());
        while self.entries.len() < count {
            slice.check()?;
            self.entries.resize(count.min(self.entries.len() + 256), [W::INFINITE; LANES]);
            slice.spend(512);
            if self.entries.len() == count {
                self.entries[self.place.0][self.place.1] = W::default();
            }
        }
        spread(self, blocks, slice)
    }

    /// Lowers the block's entries to its neighbours' entries for the shared cells, relaxes the paths
    /// across the block, and queues the neighbours that may improve. False if there was nothing to do.
    #[inline(always)]
    fn update(&mut self, blocks: &Blocks<W>, block: usize, is_suspect: bool) -> bool {
        let offered = blocks.layout.gather(block, |other| self.entries.get(other), W::INFINITE);
        let old = self.entries[block];
        let lower = lanes_where(|lane| offered[lane] < old[lane]);
        let reached = if is_suspect { lanes_where(|lane| old[lane] < W::INFINITE) } else { 0 };
        if lower | reached == 0 {
            return false;
        }
        let given: Ring<W> = std::array::from_fn(|lane| offered[lane].min(old[lane]));
        let (matrix, mut new) = (blocks.matrix(block), given);
        match self.sense {
            Sense::FromLandmark => {
                for lane in each_lane(lower | reached) {
                    lower_ring(&mut new, given[lane], &matrix[lane]);
                }
            }
            Sense::ToLandmark => {
                for (entry, row) in new.iter_mut().zip(matrix) {
                    *entry =
                        (0..LANES).fold(W::INFINITE, |least, to| least.min(row[to] + given[to]));
                }
            }
        }
        self.entries[block] = new;
        let before = if is_suspect { [W::INFINITE; LANES] } else { old };
        for (side, least) in
            least_offers(&before, &new, &offered, |lane| new[lane]).into_iter().enumerate()
        {
            if least < W::INFINITE {
                self.farthest = self.farthest.max(least);
                self.queue.push(Reverse((least, blocks.layout.beyond(block, side) as u32)));
            }
        }
        true
    }
}

#[multiversion(targets("x86_64+avx2+bmi1"))]
fn spread<W: Weight>(
    landmark: &mut Landmark<W>,
    blocks: &Blocks<W>,
    slice: &Slice,
) -> Result<(), Stop> {
    while !landmark.suspects.is_empty() || !landmark.queue.is_empty() {
        slice.check()?;
        let mut work = 0;
        for _ in 0..32 {
            let suspect = landmark.suspects.pop();
            let next = suspect.or_else(|| landmark.queue.pop().map(|Reverse((_, block))| block));
            let Some(block) = next else { break };
            let is_updated = landmark.update(blocks, block as usize, suspect.is_some());
            work += if is_updated { NODES_PER_UPDATE } else { 1 };
        }
        slice.spend(work);
    }
    Ok(())
}
