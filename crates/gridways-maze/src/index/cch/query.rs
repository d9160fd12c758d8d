//! The elimination tree query, which relaxes the arcs of the ancestors of each end.
//!
//! An ancestor's *estimate* is its distance plus the landmarks' bound on the rest of the path. Each
//! sweep relaxes only the ancestors whose estimate is below a threshold. The threshold rises until
//! no remaining estimate is below the best path found.

use std::hint::select_unpredictable;

use gridways_core::internal::SizeExt;
use gridways_core::{Cell, Size};
use multiversion::multiversion;

use super::hierarchy::{DOWN, Hierarchy, STEP, UP};
use super::landmarks::Landmarks;
use super::matrix::Weight;
use super::upward::Upward;
use crate::model::direction;

/// The first threshold exceeds the lower bound between the two ends by this fraction.
const FIRST_MARGIN: f64 = 1.0 / 64.0;
/// The margin grows by this factor after each sweep.
const GROWTH: f64 = 1.5;

/// One thread's memory for queries.
#[derive(Default)]
pub(super) struct Scratch<W> {
    sides: [Side<W>; 2],
    /// The arcs and steps still to be unpacked, the next one last.
    stack: Vec<u32>,
}

#[derive(Default)]
struct Side<W> {
    search: Upward<W>,
    /// For each ancestor: the bound on the rest of the path, and its distance when it was last
    /// relaxed.
    states: Vec<[W; 2]>,
}

/// The hierarchy, and the bounds that steer its queries.
pub(crate) struct Cch<W> {
    pub(super) hierarchy: Hierarchy<W>,
    pub(super) landmarks: Landmarks,
}

impl<W: Weight> Cch<W> {
    pub(super) fn bytes(&self) -> usize {
        self.hierarchy.bytes() + Landmarks::BYTES_PER_NODE * self.hierarchy.nodes.len()
    }

    /// Whether there is a path between two open cells. If so, `route` is a cheapest one.
    pub(super) fn query(
        &self,
        size: Size,
        ends: [Cell; 2],
        scratch: &mut Scratch<W>,
        route: &mut Vec<Cell>,
    ) -> bool {
        let (hierarchy, Scratch { sides, stack }) = (&self.hierarchy, scratch);
        let nodes = ends.map(|end| hierarchy.numbers[size.index(end)]);
        let Some(meeting) = meet(self, nodes, sides) else { return false };
        stack.clear();
        stack.extend(sides[DOWN].search.descent(hierarchy, meeting, DOWN));
        stack.reverse();
        stack.extend(sides[UP].search.descent(hierarchy, meeting, UP));
        route.clear();
        let mut cell = ends[0];
        route.push(cell);
        while let Some(mut next) = stack.pop() {
            while next & STEP == 0 {
                let [first, second] = hierarchy.halves[next as usize];
                stack.push(second);
                next = first;
            }
            cell = direction::advance(cell, next as usize % 8, 1);
            route.push(cell);
        }
        true
    }
}

/// The depth of the most important node on a cheapest path, if there is a path.
#[multiversion(targets("x86_64+avx2"))]
fn meet<W: Weight>(index: &Cch<W>, ends: [u32; 2], sides: &mut [Side<W>; 2]) -> Option<u32> {
    let (Cch { hierarchy, landmarks }, [start, goal]) = (index, ends);
    for (list, Side { search, states }) in sides.iter_mut().enumerate() {
        search.begin(hierarchy, ends[list]);
        states.clear();
        for &node in &search.ancestors {
            let [from, to] = if list == UP { [node, goal] } else { [start, node] };
            states.push([landmarks.bound(from, to), W::INFINITE]);
        }
    }
    let [forward, backward] = sides.each_ref().map(|side| &side.search.ancestors);
    let common = forward.iter().zip(backward).take_while(|(one, other)| one == other).count();
    let least = landmarks.bound::<W>(start, goal).to_f64();
    let mut margin = (least * FIRST_MARGIN).max(1.0);
    let (mut best, mut meeting) = (W::INFINITE, None);
    loop {
        let threshold = W::from_f64(least + margin).min(best);
        let waiting = [UP, DOWN].map(|list| sides[list].sweep(hierarchy, list, threshold));
        let [up, down] = sides.each_ref().map(|side| &side.search.distances[..common]);
        for (depth, (&up, &down)) in (0..).zip(up.iter().zip(down)) {
            if up + down < best {
                (best, meeting) = (up + down, Some(depth));
            }
        }
        let waiting = waiting[UP].min(waiting[DOWN]);
        if waiting >= best {
            return meeting;
        }
        margin = GROWTH * margin.max(waiting.to_f64() - least);
    }
}

impl<W: Weight> Side<W> {
    /// Relaxes each ancestor whose estimate is below `threshold`. Returns the least remaining
    /// estimate.
    #[inline(always)]
    fn sweep(&mut self, hierarchy: &Hierarchy<W>, list: usize, threshold: W) -> W {
        let mut waiting = W::INFINITE;
        for (depth, [rest, relaxed_at]) in self.states.iter_mut().enumerate().rev() {
            let here = self.search.distances[depth];
            let estimate = select_unpredictable(here < *relaxed_at, here + *rest, W::INFINITE);
            if estimate < threshold {
                *relaxed_at = here;
                self.search.relax(hierarchy, depth, list);
            } else {
                waiting = waiting.min(estimate);
            }
        }
        waiting
    }
}
