//! The visibility graph of a map's corners. It has only the edges that are tangent to the wall at
//! both ends.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use gridways_core::Size;

use super::landmarks::Landmarks;
use super::point::{Corner, Point};
use super::scan::Sight;
use crate::graph::PaddedGrid;
use crate::slice::Meter;

/// In a large room with ragged walls, the number of edges grows with the square of the corners.
/// Above this many edges no graph is kept, and each search scans for visible corners itself.
const MAX_EDGES: usize = 1 << 25;

/// Corners, numbered in the order in which they are added.
#[derive(Default)]
pub(super) struct Corners {
    pub(super) list: Vec<Corner>,
    numbers: HashMap<u64, u32, FixedState>,
}

impl Corners {
    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.numbers.clear();
        // Reserving avoids repeated rehashing during a first search.
        self.numbers.reserve(1024);
    }

    #[inline]
    pub(super) fn add(&mut self, corner: Corner) -> u32 {
        *self.numbers.entry(key(corner)).or_insert_with(|| {
            self.list.push(corner);
            self.list.len() as u32 - 1
        })
    }

    #[inline]
    pub(super) fn number(&self, corner: Corner) -> u32 {
        self.numbers[&key(corner)]
    }

    pub(super) fn bytes(&self) -> u64 {
        128 * self.list.len() as u64
    }
}

#[inline]
fn key(corner: Corner) -> u64 {
    (corner.at.y as u64) << 31 | corner.at.x as u64 >> 1
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) length: f64,
    pub(super) head: u32,
    /// Whether a taut path can continue from `head` to another corner.
    pub(super) leads_on: bool,
}

pub(crate) struct VisibilityGraph {
    pub(super) corners: Corners,
    /// Each corner has two lists of edges: those that wrap its vertical face, then those that wrap
    /// its horizontal face. This holds where each list starts. A list is sorted by angle from its
    /// face, so the taut edges are a prefix of it.
    firsts: Vec<u32>,
    edges: Vec<Edge>,
    pub(super) landmarks: Landmarks,
}

impl VisibilityGraph {
    /// `None` if it would have too many edges. The grid is given by its `rows` and its `columns`.
    pub(crate) async fn build(
        size: Size,
        rows: PaddedGrid,
        columns: PaddedGrid,
        mut meter: Meter,
    ) -> Option<Self> {
        let (sight, mut corners, mut points) =
            (Sight::new(size, &rows, &columns), Corners::default(), Vec::new());
        for row in 1..size.rows {
            let before = points.len();
            points.extend(sight.corners_above(row));
            meter.holds(128 * points.len() as u64);
            meter.work(1 + size.cols as usize / 512 + (points.len() - before) / 2).await;
        }
        meter.reserve(128 * points.len() as u64).await;
        corners.numbers.reserve(points.len());
        for at in points {
            corners.add(sight.corner(at));
            meter.work(1).await;
        }
        let count = corners.list.len();
        let (mut firsts, mut edges) = (vec![0], Vec::new());
        let (mut cones, mut seen) = (Vec::new(), Vec::new());
        for &corner in &corners.list {
            for is_horizontal in [false, true] {
                seen.clear();
                sight.around(corner, corner.widest_heading(is_horizontal), &mut cones, |head| {
                    seen.push(head)
                });
                let is_wider = |one: &Corner, other: &Corner| {
                    corner.is_wider(is_horizontal, corner.at.to(one.at), corner.at.to(other.at))
                };
                let away = |head: &Corner| corner.at.distance(head.at);
                seen.sort_unstable_by(|one, other| {
                    is_wider(one, other)
                        .cmp(&is_wider(other, one))
                        .then_with(|| away(one).total_cmp(&away(other)))
                });
                // Of several corners on one ray only the nearest gets an edge, since the others are
                // reached through it.
                seen.dedup_by(|farther, nearer| !is_wider(farther, nearer));
                let edge =
                    |head| Edge { length: away(head), head: corners.number(*head), leads_on: true };
                edges.extend(seen.iter().map(edge));
                firsts.push(edges.len() as u32);
                meter.work(8 + 3 * seen.len()).await;
            }
            meter.holds(2 * (corners.bytes() + size_of_val(&edges[..]) as u64));
            if edges.len() > MAX_EDGES {
                return None;
            }
        }
        let mut graph = Self { corners, firsts, edges, landmarks: Landmarks::default() };
        for tail in 0..count {
            for edge in graph.firsts[2 * tail] as usize..graph.firsts[2 * tail + 2] as usize {
                let (head, from) = (graph.edges[edge].head, graph.corners.list[tail].at);
                let leads_on = graph.taut_edges(head, from).next().is_some();
                graph.edges[edge].leads_on = leads_on;
            }
            meter.work(1 + graph.edges(tail as u32).len() / 2).await;
        }
        let edges = |corner| graph.edges(corner).iter().map(|edge| (edge.head, edge.length));
        graph.landmarks = Landmarks::build(count, edges, &mut meter).await;
        Some(graph)
    }

    pub(super) fn edges(&self, corner: u32) -> &[Edge] {
        let list = 2 * corner as usize;
        &self.edges[self.firsts[list] as usize..self.firsts[list + 2] as usize]
    }

    /// The edges by which a path that arrives `from` a point can leave the corner and stay taut.
    #[inline(always)]
    pub(super) fn taut_edges(&self, number: u32, from: Point) -> impl Iterator<Item = &Edge> {
        let corner = self.corners.list[number as usize];
        let heading = from.to(corner.at);
        let is_horizontal = corner.wraps_horizontal(heading);
        let list = 2 * number as usize + usize::from(is_horizontal);
        self.edges[self.firsts[list] as usize..self.firsts[list + 1] as usize].iter().take_while(
            move |edge| {
                !corner.is_wider(
                    is_horizontal,
                    corner.at.to(self.corners.list[edge.head as usize].at),
                    heading,
                )
            },
        )
    }
}
