//! A query on the hierarchy alone: A* upward from both ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::NONE;
use super::hierarchy::{Hierarchy, Leg, Link};
use super::metric::FAR;
use crate::Cell;

/// The scratch memory of the searches from the start and from the goal.
#[derive(Default)]
pub(super) struct Climb([Side; 2]);

#[derive(Default)]
struct Side {
    /// [`FAR`] but for the nodes `touched`.
    distances: Vec<u64>,
    /// The node and arc by which each was reached.
    parents: Vec<(u32, u32)>,
    touched: Vec<u32>,
    heap: BinaryHeap<Reverse<(u64, u32)>>,
    aim: Cell,
}

impl Climb {
    /// The first node of a shortest path between the `ends`. The rest is added to `legs`.
    pub(super) fn route(
        &mut self,
        hierarchy: &Hierarchy,
        ends: [Cell; 2],
        links: &[Vec<Link>; 2],
        legs: &mut Vec<Leg>,
    ) -> Option<u32> {
        let [forward, backward] = &mut self.0;
        forward.begin(hierarchy, &links[0], ends[1]);
        backward.begin(hierarchy, &links[1], ends[0]);
        let (mut best, mut summit) = (FAR, NONE);
        while forward.bound().min(backward.bound()) < best {
            // One search across the core is enough, so the backward one stops at its rim.
            let (side, other, rim) = if forward.bound() < backward.bound() {
                (&mut *forward, &*backward, 0)
            } else {
                (&mut *backward, &*forward, hierarchy.core)
            };
            let Some(node) = side.pop(hierarchy) else { continue };
            let through = side.distances[node as usize] + other.distances[node as usize];
            if through < best {
                (best, summit) = (through, node);
            }
            if node >= rim {
                side.expand(hierarchy, node, best);
            }
        }
        if summit == NONE {
            return None;
        }
        legs.extend(forward.descent(summit).map(Leg::reversed));
        legs.reverse();
        let first = legs.first().map_or(summit, |leg| leg.from);
        legs.extend(backward.descent(summit));
        Some(first)
    }
}

impl Side {
    fn begin(&mut self, hierarchy: &Hierarchy, links: &[Link], aim: Cell) {
        self.touched.drain(..).for_each(|node| self.distances[node as usize] = FAR);
        self.distances.resize(hierarchy.cells.len(), FAR);
        self.parents.resize(hierarchy.cells.len(), (NONE, NONE));
        self.heap.clear();
        self.aim = aim;
        for link in links {
            self.reach(hierarchy, link.node, link.length, (NONE, NONE), FAR);
        }
    }

    /// No path by a node that is still queued is shorter.
    fn bound(&self) -> u64 {
        self.heap.peek().map_or(FAR, |top| top.0.0)
    }

    #[inline]
    fn estimate(&self, hierarchy: &Hierarchy, node: u32, distance: u64) -> u64 {
        distance + hierarchy.metric.between(hierarchy.cells[node as usize], self.aim)
    }

    /// The next node, unless it has been queued again since.
    fn pop(&mut self, hierarchy: &Hierarchy) -> Option<u32> {
        let Reverse((key, node)) = self.heap.pop()?;
        (key == self.estimate(hierarchy, node, self.distances[node as usize])).then_some(node)
    }

    fn expand(&mut self, hierarchy: &Hierarchy, node: u32, best: u64) {
        let (arcs, distance) = (hierarchy.arcs(node), self.distances[node as usize]);
        let upward = hierarchy.heads[arcs.clone()].iter().zip(&hierarchy.lengths[arcs.clone()]);
        // Stall on demand: a node that is reached sooner from above is on no shortest way up.
        let sooner =
            |(&head, length): (&u32, &u64)| self.distances[head as usize] + length < distance;
        if node >= hierarchy.core && upward.clone().any(sooner) {
            return;
        }
        for (arc, (&head, length)) in arcs.zip(upward) {
            if distance + length < self.distances[head as usize] {
                self.reach(hierarchy, head, distance + length, (node, arc as u32), best);
            }
        }
    }

    #[inline]
    fn reach(
        &mut self,
        hierarchy: &Hierarchy,
        node: u32,
        distance: u64,
        parent: (u32, u32),
        best: u64,
    ) {
        let estimate = self.estimate(hierarchy, node, distance);
        if estimate < best {
            self.distances[node as usize] = distance;
            self.parents[node as usize] = parent;
            self.touched.push(node);
            self.heap.push(Reverse((estimate, node)));
        }
    }

    /// The legs from `summit` back to where this side began.
    fn descent(&self, summit: u32) -> impl Iterator<Item = Leg> {
        let down = |from: u32| {
            let (to, arc) = self.parents[from as usize];
            (to != NONE).then_some(Leg { arc, from, to })
        };
        std::iter::successors(down(summit), move |leg| down(leg.to))
    }
}
