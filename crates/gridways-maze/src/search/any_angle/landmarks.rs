//! Landmarks (ALT) for the visibility graph: each corner's distances to 16 far-apart corners.
//!
//! A corner that the landmarks do not reach has NaN entries. Every comparison with NaN is false, so
//! those never enter a bound.

use crate::huge_pages::ask_for_huge_pages;
use crate::search::landmark_table::{Row, dijkstra};
use crate::slice::Meter;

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
    pub(super) async fn build<Edges: ExactSizeIterator<Item = (u32, f64)>>(
        count: usize,
        edges: impl Fn(u32) -> Edges,
        meter: &mut Meter,
    ) -> Self {
        let mut rows = Vec::with_capacity(count);
        ask_for_huge_pages(rows.spare_capacity_mut());
        let (mut nearest, mut largest, mut reached) =
            (vec![f64::INFINITY; count], Vec::new(), Vec::new());
        for corner in 0..count as u32 {
            rows.push(Row([f32::NAN; COUNT]));
            meter.work(1).await;
            if nearest[corner as usize].is_infinite() {
                measure(corner, &mut nearest, &edges, &mut reached, meter).await;
                if reached.len() > largest.len() {
                    std::mem::swap(&mut largest, &mut reached);
                }
            }
        }
        let (mut distances, mut longest) = (vec![f64::INFINITY; count], 0f32);
        // The corners of a component are listed from its first corner outwards.
        let mut farthest = largest.last().copied();
        for lane in 0..COUNT {
            let Some(landmark) = farthest.take() else { break };
            measure(landmark, &mut distances, &edges, &mut reached, meter).await;
            for corners in reached.chunks(64) {
                for &corner in corners {
                    let distance =
                        std::mem::replace(&mut distances[corner as usize], f64::INFINITY);
                    let least =
                        if lane == 0 { distance } else { distance.min(nearest[corner as usize]) };
                    nearest[corner as usize] = least;
                    if farthest.is_none_or(|other| least >= nearest[other as usize]) {
                        farthest = Some(corner);
                    }
                    rows[corner as usize].0[lane] = distance as f32;
                    longest = longest.max(distance as f32);
                }
                meter.work(16).await;
            }
        }
        Self { rows, error: 8.0 * f32::EPSILON * longest }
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

/// Fills in the `distances` from `source`, and lists the corners `reached`, nearest first.
async fn measure<Edges: ExactSizeIterator<Item = (u32, f64)>>(
    source: u32,
    distances: &mut [f64],
    edges: &impl Fn(u32) -> Edges,
    reached: &mut Vec<u32>,
    meter: &mut Meter,
) {
    reached.clear();
    for corner in dijkstra(source, distances, edges) {
        reached.push(corner);
        let work = 2 + edges(corner).len() / 16;
        meter.work(work).await;
    }
}
