//! Lower bounds on the visibility graph, from each corner's distances to a few far ones.
//!
//! They work as those of `search::landmarks` do. A corner that the landmarks do not reach has NaN,
//! which no comparison lets into a bound.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridways_core::internal::{Budget, Checkpoint};

use super::graph::VisibilityGraph;
use crate::Stop;

const COUNT: usize = 16;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; COUNT]);

#[derive(Default)]
pub(super) struct Landmarks {
    rows: Vec<Row>,
    /// More than rounding can add to a bound.
    error: f32,
}

/// A goal's distances from the landmarks, by way of the corners that it sees.
pub(super) struct Target {
    /// The least of a corner's distance plus its last leg, and the greatest minus it.
    near: Row,
    far: Row,
}

impl Default for Target {
    fn default() -> Self {
        Self { near: Row([f32::INFINITY; COUNT]), far: Row([f32::NEG_INFINITY; COUNT]) }
    }
}

impl Landmarks {
    /// Each landmark is the corner farthest from those before it, in the graph's largest part.
    pub(super) fn build(graph: &VisibilityGraph, budget: &Budget) -> Result<Self, Stop> {
        let count = graph.corners.list.len();
        let mut pace = Checkpoint::new(budget, "measuring from landmarks", Some(COUNT as u64));
        let (mut nearest, mut largest) = (vec![f64::INFINITY; count], Vec::new());
        for corner in 0..count as u32 {
            let part = spread(graph, corner, &mut nearest, |work| pace.spend(work, 0))?;
            if part.len() > largest.len() {
                largest = part;
            }
        }
        let (mut rows, mut longest) = (vec![Row([f32::NAN; COUNT]); count], 0f32);
        let mut distances = vec![f64::INFINITY; count];
        for lane in 0..COUNT {
            let farther = |&one: &u32, &other: &u32| {
                nearest[one as usize].total_cmp(&nearest[other as usize])
            };
            let Some(landmark) = largest.iter().copied().max_by(farther) else { break };
            for corner in
                spread(graph, landmark, &mut distances, |work| pace.spend(work, lane as u64))?
            {
                let (corner, least) = (corner as usize, nearest[corner as usize]);
                let distance = std::mem::replace(&mut distances[corner], f64::INFINITY);
                nearest[corner] = if lane == 0 { distance } else { least.min(distance) };
                rows[corner].0[lane] = distance as f32;
                longest = longest.max(distance as f32);
            }
        }
        Ok(Self { rows, error: 8.0 * f32::EPSILON * longest })
    }

    #[inline]
    pub(super) fn add_exit(&self, target: &mut Target, corner: u32, exit: f64) {
        let (Row(row), exit) = (&self.rows[corner as usize], exit as f32);
        for (lane, distance) in row.iter().enumerate() {
            target.near.0[lane] = target.near.0[lane].min(distance + exit);
            target.far.0[lane] = target.far.0[lane].max(distance - exit);
        }
    }

    /// No taut way from a corner to the target is shorter.
    #[inline(always)]
    pub(super) fn bound(&self, corner: u32, target: &Target) -> f64 {
        let greater = |one: f32, other: f32| if one > other { one } else { other };
        let Row(row) = &self.rows[corner as usize];
        let mut gaps: [f32; COUNT] = std::array::from_fn(|lane| {
            greater(target.near.0[lane] - row[lane], greater(row[lane] - target.far.0[lane], 0.0))
        });
        for half in [8, 4, 2, 1] {
            (0..half).for_each(|lane| gaps[lane] = greater(gaps[lane], gaps[lane + half]));
        }
        f64::from(gaps[0] * (1.0 - 4.0 * f32::EPSILON) - self.error)
    }
}

/// Dijkstra's algorithm from a corner that `distances` has not reached. Gives the corners that it does.
fn spread(
    graph: &VisibilityGraph,
    source: u32,
    distances: &mut [f64],
    mut spend: impl FnMut(usize) -> Result<(), Stop>,
) -> Result<Vec<u32>, Stop> {
    let (mut heap, mut reached) = (BinaryHeap::new(), Vec::new());
    if distances[source as usize].is_infinite() {
        distances[source as usize] = 0.0;
        heap.push(Reverse((0, source)));
    }
    while let Some(Reverse((bits, corner))) = heap.pop() {
        let distance = f64::from_bits(bits);
        if distance > distances[corner as usize] {
            continue;
        }
        reached.push(corner);
        spend(64 + graph.edges(corner).len())?;
        for edge in graph.edges(corner) {
            let known = &mut distances[edge.head as usize];
            if distance + edge.length < *known {
                *known = distance + edge.length;
                heap.push(Reverse((known.to_bits(), edge.head)));
            }
        }
    }
    Ok(reached)
}
