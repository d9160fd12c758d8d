//! Landmarks (ALT) for the visibility graph: each corner's distances to 16 far-apart corners.
//!
//! A corner that the landmarks do not reach has NaN entries. Every comparison with NaN is false, so
//! those never enter a bound.

use gridways_core::Stop;
use gridways_core::internal::{Budget, Checkpoint};

use crate::search::landmark_table::{self, Row, dijkstra};

const COUNT: usize = 16;

#[derive(Default)]
pub(super) struct Landmarks {
    rows: Vec<Row<f32, COUNT>>,
    /// An upper bound on the error that rounding adds to a bound.
    error: f32,
}

/// A goal's distances from the landmarks, computed through the corners that it sees.
pub(super) struct Target {
    /// Over the corners that the goal sees: the least sum of a corner's entry and its distance to
    /// the goal, and the greatest difference of those two.
    near: Row<f32, COUNT>,
    far: Row<f32, COUNT>,
}

impl Default for Target {
    fn default() -> Self {
        Self { near: Row([f32::INFINITY; COUNT]), far: Row([f32::NEG_INFINITY; COUNT]) }
    }
}

impl Landmarks {
    /// Each landmark is the corner farthest from the earlier landmarks, in the graph's largest
    /// connected component. `edges` gives the head and the length of each edge of a corner.
    pub(super) fn build<Edges: ExactSizeIterator<Item = (u32, f64)>>(
        count: usize,
        edges: impl Fn(u32) -> Edges,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut checkpoint =
            Checkpoint::new(budget, "measuring from landmarks", Some(COUNT as u64));
        // Fills in the distances from `source`, and gives the corners reached.
        let mut measure = |source, distances: &mut [f64], lane: usize| {
            let mut reached = Vec::new();
            dijkstra(source, distances, |corner| {
                reached.push(corner);
                checkpoint.spend(64 + edges(corner).len(), lane as u64).map(|()| edges(corner))
            })?;
            Ok::<_, Stop>(reached)
        };
        let (mut nearest, mut largest) = (vec![f64::INFINITY; count], Vec::new());
        for corner in 0..count as u32 {
            if nearest[corner as usize].is_finite() {
                continue;
            }
            let part = measure(corner, &mut nearest, 0)?;
            if part.len() > largest.len() {
                largest = part;
            }
        }
        let (mut rows, mut longest) = (landmark_table::rows(count, f32::NAN), 0f32);
        let mut distances = vec![f64::INFINITY; count];
        for lane in 0..COUNT {
            let farther = |&one: &u32, &other: &u32| {
                nearest[one as usize].total_cmp(&nearest[other as usize])
            };
            let Some(landmark) = largest.iter().copied().max_by(farther) else { break };
            for corner in measure(landmark, &mut distances, lane)? {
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

    /// A lower bound on any taut path from a corner to the target.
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
