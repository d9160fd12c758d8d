//! The elimination tree query: relax the arcs of every ancestor of each end, with no queue.

use gridways_core::internal::SizeExt;

use super::hierarchy::{DOWN, Hierarchy, STEP, UP};
use super::matrix::Weight;
use crate::model::direction;
use crate::{Cell, Size};

/// One thread's memory for queries.
#[derive(Default)]
pub(super) struct Scratch<W> {
    sides: [Side<W>; 2],
    /// The arcs and steps still to be unpacked, the next one last.
    stack: Vec<u32>,
}

/// The search from one end. All three tables go by depth, so they fit the fastest cache.
#[derive(Default)]
struct Side<W> {
    ancestors: Vec<u32>,
    distances: Vec<W>,
    /// The depth that each was reached from.
    sources: Vec<u32>,
}

impl<W: Weight> Hierarchy<W> {
    /// Whether there is a way between two open cells. If so, `route` is a cheapest one.
    pub(super) fn query(
        &self,
        size: Size,
        ends: [Cell; 2],
        scratch: &mut Scratch<W>,
        route: &mut Vec<Cell>,
    ) -> bool {
        let Scratch { sides: [forward, backward], stack } = scratch;
        forward.begin(self, self.numbers[size.index(ends[0])]);
        backward.begin(self, self.numbers[size.index(ends[1])]);
        let (mut best, mut meeting) = (W::INFINITE, None);
        for depth in (0..forward.ancestors.len().max(backward.ancestors.len())).rev() {
            if forward.ancestors.get(depth) == backward.ancestors.get(depth) {
                let through = forward.distances[depth] + backward.distances[depth];
                if through < best {
                    (best, meeting) = (through, Some(depth as u32));
                }
            }
            forward.relax(self, depth, UP, best);
            backward.relax(self, depth, DOWN, best);
        }
        let Some(meeting) = meeting else { return false };
        stack.clear();
        stack.extend(backward.descent(self, meeting, DOWN));
        stack.reverse();
        stack.extend(forward.descent(self, meeting, UP));
        route.clear();
        let mut cell = ends[0];
        route.push(cell);
        while let Some(mut next) = stack.pop() {
            while next & STEP == 0 {
                let [first, second] = self.halves[next as usize];
                stack.push(second);
                next = first;
            }
            cell = direction::advance(cell, next as usize % 8, 1);
            route.push(cell);
        }
        true
    }
}

impl<W: Weight> Side<W> {
    fn begin(&mut self, hierarchy: &Hierarchy<W>, mut node: u32) {
        let own = hierarchy.nodes[node as usize].depth as usize;
        self.ancestors.resize(own + 1, 0);
        for ancestor in self.ancestors.iter_mut().rev() {
            *ancestor = node;
            node = hierarchy.parents[node as usize];
        }
        self.sources.resize(own + 1, 0);
        self.distances.clear();
        self.distances.resize(own, W::INFINITE);
        self.distances.push(W::default());
    }

    #[inline]
    fn relax(&mut self, hierarchy: &Hierarchy<W>, depth: usize, list: usize, best: W) {
        let Some(&here) = self.distances.get(depth).filter(|&&here| here < best) else { return };
        let arcs = hierarchy.arcs(self.ancestors[depth], list);
        let (distances, sources) = (&mut self.distances[..depth], &mut self.sources[..depth]);
        for (&head, &length) in hierarchy.depths[arcs.clone()].iter().zip(&hierarchy.lengths[arcs])
        {
            let (known, source) = (&mut distances[head as usize], &mut sources[head as usize]);
            *source =
                std::hint::select_unpredictable(here + length < *known, depth as u32, *source);
            *known = (*known).min(here + length);
        }
    }

    /// The arcs from the ancestor at depth `top` back to this side's end.
    fn descent(
        &self,
        hierarchy: &Hierarchy<W>,
        top: u32,
        list: usize,
    ) -> impl Iterator<Item = u32> {
        let mut depth = top;
        std::iter::from_fn(move || {
            let source = *self.sources[..self.sources.len() - 1].get(depth as usize)?;
            let arc = hierarchy.arc(self.ancestors[source as usize], list, depth)?;
            depth = source;
            Some(hierarchy.reference(arc))
        })
    }
}
