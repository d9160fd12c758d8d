//! A query on the hierarchy alone: A* upward from both ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::NONE;
use super::hierarchy::{Hierarchy, Leg, Link};
use super::landmarks::{Bearings, Landmarks};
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
    heap: BinaryHeap<Reverse<Queued>>,
    offers: Vec<Offer>,
}

/// A shorter way to a node.
#[derive(Clone, Copy, Default)]
struct Offer {
    node: u32,
    arc: u32,
    distance: u64,
    bound: u64,
}

/// A node under its estimate. Of equals the nearest to the aim comes first, since open ground is
/// full of ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Queued(u128);

impl Queued {
    #[inline]
    fn new(Offer { node, distance, bound, .. }: Offer) -> Self {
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

/// The end that one side makes for.
struct Aim<'a> {
    hierarchy: &'a Hierarchy,
    cell: Cell,
    landmarks: Option<(&'a Landmarks, Bearings)>,
}

impl Aim<'_> {
    /// No way there from `node` is shorter.
    #[inline]
    fn bound(&self, node: u32) -> u64 {
        let direct = self.hierarchy.metric.between(self.hierarchy.cells[node as usize], self.cell);
        let by_landmarks = self.landmarks.as_ref().map(|(all, end)| all.bound(node, end));
        direct.max(by_landmarks.unwrap_or(0))
    }
}

impl Climb {
    /// The first node of a shortest path between the `ends`. The rest is added to `legs`.
    pub(super) fn route(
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
        let [start, goal] = [0, 1].map(|end| Aim {
            hierarchy,
            cell: ends[end],
            landmarks: landmarks.map(|all| (all, all.bearings(&links[end]))),
        });
        let [forward, backward] = &mut self.0;
        forward.begin(&links[0], &goal);
        backward.begin(&links[1], &start);
        let (mut best, mut summit) = (FAR, NONE);
        while forward.bound().min(backward.bound()) < best {
            // One search across the core is enough, so the backward one stops at its rim.
            let (side, other, aim, rim) = if forward.bound() < backward.bound() {
                (&mut *forward, &*backward, &goal, 0)
            } else {
                (&mut *backward, &*forward, &start, hierarchy.core)
            };
            let Some(node) = side.pop(aim) else { continue };
            let through = side.distances[node as usize] + other.distances[node as usize];
            if through < best {
                (best, summit) = (through, node);
            }
            if node >= rim {
                side.expand(node, aim, best);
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
    fn begin(&mut self, links: &[Link], aim: &Aim) {
        self.touched.drain(..).for_each(|node| self.distances[node as usize] = FAR);
        self.distances.resize(aim.hierarchy.cells.len(), FAR);
        self.parents.resize(aim.hierarchy.cells.len(), (NONE, NONE));
        self.heap.clear();
        let offer =
            |link: &Link| Offer { node: link.node, arc: NONE, distance: link.length, bound: 0 };
        self.offers.clear();
        self.offers.extend(links.iter().map(offer));
        self.take_offers(NONE, aim, FAR);
    }

    /// No path by a node that is still queued is shorter.
    #[inline]
    fn bound(&self) -> u64 {
        self.heap.peek().map_or(FAR, |top| top.0.estimate())
    }

    /// The next node, unless it has been queued again since.
    fn pop(&mut self, aim: &Aim) -> Option<u32> {
        let Reverse(top) = self.heap.pop()?;
        let node = top.node();
        (top.estimate() == self.distances[node as usize] + aim.bound(node)).then_some(node)
    }

    fn expand(&mut self, node: u32, aim: &Aim, best: u64) {
        let (hierarchy, here) = (aim.hierarchy, self.distances[node as usize]);
        self.offers.resize(hierarchy.arcs(node).len(), Offer::default());
        let (mut count, mut is_stalled) = (0, false);
        for (arc, (head, length)) in hierarchy.arcs(node).zip(hierarchy.above(node)) {
            let (known, distance) = (self.distances[head as usize], here + length);
            self.offers[count] = Offer { node: head, arc: arc as u32, distance, bound: 0 };
            count += usize::from(distance < known);
            // A node that is reached sooner from above is on no shortest way up.
            is_stalled |= known + length < here;
        }
        self.offers.truncate(count);
        if !is_stalled || node < hierarchy.core {
            self.take_offers(node, aim, best);
        }
    }

    /// Most of a query is spent waiting for memory. Fetching all bounds first overlaps the waits.
    fn take_offers(&mut self, parent: u32, aim: &Aim, best: u64) {
        self.offers.iter_mut().for_each(|offer| offer.bound = aim.bound(offer.node));
        for &offer in self.offers.iter().filter(|offer| offer.distance + offer.bound < best) {
            self.distances[offer.node as usize] = offer.distance;
            self.parents[offer.node as usize] = (parent, offer.arc);
            self.touched.push(offer.node);
            self.heap.push(Reverse(Queued::new(offer)));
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
