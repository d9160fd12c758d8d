//! The partial walks between two cells, grouped by their boundary.
//!
//! A partial walk's *slack* is the number of moves that it has to spare: the steps allowed, minus
//! its edges, minus the fewest that it still needs. Most boundaries have only a few values of slack.

use std::collections::HashMap;
use std::ops::Range;

use foldhash::fast::FixedState;

use super::boundary::{Boundary, Position};

/// The partial walks with one boundary.
pub(super) struct Group {
    pub(super) boundary: Boundary,
    /// The edges of a partial walk with no slack. It is negative if none can be short enough.
    pub(super) most_edges: i32,
    /// Where the counts for the slacks 0, 1, 2, … are.
    counts: Range<u32>,
}

#[derive(Default)]
pub(super) struct Layer {
    places: HashMap<Boundary, u32, FixedState>,
    groups: Vec<Group>,
    /// These cannot overflow: a count estimated to take over a day is refused, and any smaller one
    /// stays far below 2^128.
    counts: Vec<u128>,
}

impl Layer {
    /// Each group that has a walk, with its counts by slack.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&Group, &[u128])> {
        let groups = self.groups.iter().filter(|group| !group.counts.is_empty());
        groups.map(|group| {
            (group, &self.counts[group.counts.start as usize..group.counts.end as usize])
        })
    }

    /// Adds `counts[i]` partial walks of `edges − i` edges, except those that cannot become a walk
    /// of at most `steps` moves. `cell` is the next cell to decide.
    #[inline]
    pub(super) fn add(
        &mut self,
        boundary: Boundary,
        edges: i32,
        counts: &[u128],
        (cell, steps): (Position, u32),
    ) {
        let place = *self.places.entry(boundary).or_insert_with(|| {
            let most_edges =
                boundary.fewest_edges_left(cell).map_or(-1, |it| steps as i32 - it as i32);
            self.groups.push(Group { boundary, most_edges, counts: 0..0 });
            self.groups.len() as u32 - 1
        });
        let group = &mut self.groups[place as usize];
        let gained = group.most_edges - edges;
        let Some(counts) = counts.get((-gained).max(0) as usize..).filter(|it| !it.is_empty())
        else {
            return;
        };
        let first = gained.max(0) as usize;
        if group.counts.len() < first + counts.len() {
            // The group's counts move to the end, where they have room to grow.
            let start = self.counts.len();
            self.counts.extend_from_within(group.counts.start as usize..group.counts.end as usize);
            self.counts.resize(start + first + counts.len(), 0);
            group.counts = start as u32..self.counts.len() as u32;
        }
        let sums = &mut self.counts[group.counts.start as usize + first..];
        sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
    }

    pub(super) fn clear(&mut self) {
        self.places.clear();
        self.groups.clear();
        self.counts.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        20 * self.places.capacity()
            + size_of::<Group>() * self.groups.capacity()
            + 16 * self.counts.capacity()
    }
}
