//! A query on the contraction hierarchy alone: bidirectional A* along upward arcs, with
//! stall-on-demand (Geisberger and others, 2008) and a core (Bauer and others, 2010).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridways_core::Cell;

use crate::index::build::graph::{INFINITE, NONE};
use crate::index::hierarchy::{Hierarchy, Leg, Link};
use crate::index::landmarks::{EndDistances, Landmarks};

/// The scratch memory of the searches from the start and from the goal.
#[derive(Default)]
pub(crate) struct ChSearch([Side; 2]);

#[derive(Default)]
struct Side {
    /// [`INFINITE`] except for the nodes in `touched`.
    distances: Vec<u64>,
    /// The node and the arc from which each node was reached.
    parents: Vec<(u32, u32)>,
    touched: Vec<u32>,
    heap: BinaryHeap<Reverse<Queued>>,
    relaxations: Vec<Relaxation>,
}

/// An improved distance to a node, waiting to be applied.
#[derive(Clone, Copy, Default)]
struct Relaxation {
    node: u32,
    arc: u32,
    distance: u64,
    bound: u64,
}

/// A node and its estimate, packed into one integer. On a tie the node nearer the target comes
/// first, which matters because open ground has many ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Queued(u128);

impl Queued {
    #[inline]
    fn new(Relaxation { node, distance, bound, .. }: Relaxation) -> Self {
        let rest = u64::from((bound as f32).to_bits()) << 32 | u64::from(node);
        Self(u128::from(distance + bound) << 64 | u128::from(rest))
    }

    #[inline]
    fn estimate(self) -> u64 {
        (self.0 >> 64) as u64
    }

    #[inline]
    fn node(self) -> u32 {
        self.0 as u32
    }
}

/// Lower bounds on the distance to the end that one side searches towards.
struct Heuristic<'a> {
    hierarchy: &'a Hierarchy,
    cell: Cell,
    landmarks: Option<(&'a Landmarks, EndDistances)>,
}

impl Heuristic<'_> {
    /// A lower bound on the distance from `node` to that end.
    #[inline]
    fn bound(&self, node: u32) -> u64 {
        let direct = self.hierarchy.metric.between(self.hierarchy.cells[node as usize], self.cell);
        let by_landmarks = self.landmarks.as_ref().map(|(all, end)| all.bound(node, end));
        direct.max(by_landmarks.unwrap_or(0))
    }
}

impl ChSearch {
    /// Finds a shortest path between the `ends`. Appends its legs to `legs`, and returns its first
    /// node.
    pub(crate) fn route(
        &mut self,
        hierarchy: &Hierarchy,
        landmarks: Option<&Landmarks>,
        ends: [Cell; 2],
        links: &[Vec<Link>; 2],
        legs: &mut Vec<Leg>,
    ) -> Option<u32> {
        let region = |link: &Link| hierarchy.regions[link.node as usize];
        if !links[0].iter().any(|first| links[1].iter().any(|last| region(first) == region(last))) {
            return None;
        }
        let [start, goal] = [0, 1].map(|end| Heuristic {
            hierarchy,
            cell: ends[end],
            landmarks: landmarks.map(|all| (all, all.end_distances(&links[end]))),
        });
        let [forward, backward] = &mut self.0;
        forward.begin(&links[0], &goal);
        backward.begin(&links[1], &start);
        let (mut best, mut meeting) = (INFINITE, NONE);
        while forward.bound().min(backward.bound()) < best {
            // Only the forward search needs to cross the core, so the backward one expands no core
            // node.
            let (side, other, heuristic, core) = if forward.bound() < backward.bound() {
                (&mut *forward, &*backward, &goal, 0)
            } else {
                (&mut *backward, &*forward, &start, hierarchy.core)
            };
            let Some(node) = side.pop(heuristic) else { continue };
            let through = side.distances[node as usize] + other.distances[node as usize];
            if through < best {
                (best, meeting) = (through, node);
            }
            if node >= core {
                side.expand(node, heuristic, best);
            }
        }
        if meeting == NONE {
            return None;
        }
        legs.extend(forward.descent(meeting).map(Leg::reversed));
        legs.reverse();
        let first = legs.first().map_or(meeting, |leg| leg.from);
        legs.extend(backward.descent(meeting));
        Some(first)
    }
}

impl Side {
    fn begin(&mut self, links: &[Link], heuristic: &Heuristic) {
        self.touched.drain(..).for_each(|node| self.distances[node as usize] = INFINITE);
        self.distances.resize(heuristic.hierarchy.cells.len(), INFINITE);
        self.parents.resize(heuristic.hierarchy.cells.len(), (NONE, NONE));
        self.heap.clear();
        let relax = |link: &Link| Relaxation {
            node: link.node,
            arc: NONE,
            distance: link.length,
            bound: 0,
        };
        self.relaxations.clear();
        self.relaxations.extend(links.iter().map(relax));
        self.relax_all(NONE, heuristic, INFINITE);
    }

    /// A lower bound on any path through a node that is still queued.
    #[inline]
    fn bound(&self) -> u64 {
        self.heap.peek().map_or(INFINITE, |top| top.0.estimate())
    }

    /// Pops the next node. `None` if the entry is stale, because the node was queued again with a
    /// shorter distance.
    fn pop(&mut self, heuristic: &Heuristic) -> Option<u32> {
        let Reverse(top) = self.heap.pop()?;
        let node = top.node();
        (top.estimate() == self.distances[node as usize] + heuristic.bound(node)).then_some(node)
    }

    fn expand(&mut self, node: u32, heuristic: &Heuristic, best: u64) {
        let (hierarchy, here) = (heuristic.hierarchy, self.distances[node as usize]);
        self.relaxations.resize(hierarchy.arcs(node).len(), Relaxation::default());
        let (mut count, mut is_stalled) = (0, false);
        for (arc, (head, length)) in hierarchy.arcs(node).zip(hierarchy.above(node)) {
            let (known, distance) = (self.distances[head as usize], here + length);
            self.relaxations[count] =
                Relaxation { node: head, arc: arc as u32, distance, bound: 0 };
            count += usize::from(distance < known);
            // Stall-on-demand: a node with a shorter path from above is on no shortest upward path.
            is_stalled |= known + length < here;
        }
        self.relaxations.truncate(count);
        if !is_stalled || node < hierarchy.core {
            self.relax_all(node, heuristic, best);
        }
    }

    /// Applies `relaxations`. All the bounds are computed first, so that their cache misses
    /// overlap.
    fn relax_all(&mut self, parent: u32, heuristic: &Heuristic, best: u64) {
        self.relaxations.iter_mut().for_each(|relax| relax.bound = heuristic.bound(relax.node));
        for &relax in self.relaxations.iter().filter(|relax| relax.distance + relax.bound < best) {
            self.distances[relax.node as usize] = relax.distance;
            self.parents[relax.node as usize] = (parent, relax.arc);
            self.touched.push(relax.node);
            self.heap.push(Reverse(Queued::new(relax)));
        }
    }

    /// The legs from `meeting` back to where this side began.
    fn descent(&self, meeting: u32) -> impl Iterator<Item = Leg> {
        let down = |from: u32| {
            let (to, arc) = self.parents[from as usize];
            (to != NONE).then_some(Leg { arc, from, to })
        };
        std::iter::successors(down(meeting), move |leg| down(leg.to))
    }
}
