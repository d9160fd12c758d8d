//! Landmarks (ALT) for the search of the hierarchy. An entry is a distance, rounded down to 16
//! bits.

use gridways_core::internal::{Budget, parallel};
use gridways_core::{Cell, Stop};

use super::build::graph::INFINITE;
use super::hierarchy::{Hierarchy, Link};
use crate::search::landmark_table::{COLUMNS, Row, dijkstra, rim_points};

pub(super) struct Landmarks {
    rows: Vec<Row<i16>>,
    /// How many low bits are dropped from each distance.
    shift: u32,
}

/// The distances between the landmarks and a query's start or goal, computed through its links.
#[derive(Clone, Copy)]
pub(super) struct EndDistances {
    /// The least, over its links, of the node's distance plus the link's length.
    ahead: Row<i16>,
    /// The greatest, over its links, of the node's distance minus the link's length.
    behind: Row<i16>,
}

impl Landmarks {
    /// `None` if they would take more than `room` bytes.
    pub(super) fn build(
        hierarchy: &Hierarchy,
        room: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let count = hierarchy.cells.len();
        if count == 0 || count > room / size_of::<Row<i16>>() {
            return Ok(None);
        }
        let places = choose(hierarchy, budget)?;
        // No distance in a region is more than twice the longest from any one of its nodes.
        let reached =
            distances(hierarchy, places[0], budget)?.into_iter().filter(|&far| far < INFINITE);
        let shift = (2 * reached.max().unwrap_or(0) + 1).ilog2().saturating_sub(i16::BITS - 2);
        let columns = parallel::map(budget.threads(), (0..).zip(places), |(done, place)| {
            budget.report("measuring from landmarks", done, Some(COLUMNS as u64))?;
            let exact = distances(hierarchy, place, budget)?;
            Ok(exact.iter().map(|&distance| round_down(distance, shift)).collect())
        });
        let columns = columns.into_iter().collect::<Result<Vec<Vec<i16>>, Stop>>()?;
        let row = |node: usize| Row(std::array::from_fn(|landmark| columns[landmark][node]));
        Ok(Some(Self { rows: (0..count).map(row).collect(), shift }))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.rows)
    }

    pub(super) fn end_distances(&self, links: &[Link]) -> EndDistances {
        let (mut ahead, mut behind) = (Row([i16::MAX; COLUMNS]), Row([i16::MIN; COLUMNS]));
        for link in links {
            let length = round_down(link.length, self.shift);
            for (landmark, distance) in self.rows[link.node as usize].0.into_iter().enumerate() {
                ahead.0[landmark] = ahead.0[landmark].min(distance.saturating_add(length));
                behind.0[landmark] = behind.0[landmark].max(distance - length);
            }
        }
        EndDistances { ahead, behind }
    }

    /// A lower bound on the distance from `node` to the `end`.
    #[inline]
    pub(super) fn bound(&self, node: u32, end: &EndDistances) -> u64 {
        let Row(row) = &self.rows[node as usize];
        let gap = |landmark: usize| {
            let past = row[landmark].saturating_sub(end.behind.0[landmark]);
            past.max(end.ahead.0[landmark] - row[landmark])
        };
        let widest = (0..COLUMNS).map(gap).fold(0, i16::max) as u64;
        // Rounding can widen a difference, but by less than one.
        widest.saturating_sub((self.shift > 0).into()) << self.shift
    }
}

/// Scales a distance and caps it. Capping only shrinks differences, so the bounds stay admissible,
/// even for an unreachable landmark.
#[inline]
fn round_down(distance: u64, shift: u32) -> i16 {
    (distance >> shift).min(i16::MAX as u64) as i16
}

/// The nodes of the largest region that are nearest to evenly spaced points of its bounding box.
fn choose(hierarchy: &Hierarchy, budget: &Budget) -> Result<Vec<u32>, Stop> {
    let mut sizes = vec![0u32; hierarchy.cells.len()];
    hierarchy.regions.iter().for_each(|&region| sizes[region as usize] += 1);
    let largest = (0..sizes.len() as u32).max_by_key(|&region| sizes[region as usize]);
    let members: Vec<(u32, Cell)> = (0..)
        .zip(hierarchy.cells.iter().copied())
        .filter(|&(node, _)| Some(hierarchy.regions[node as usize]) == largest)
        .collect();
    let nearest = |point| {
        budget.check()?;
        let member = members.iter().min_by_key(|(_, cell)| hierarchy.metric.between(*cell, point));
        Ok(member.map_or(0, |&(node, _)| node))
    };
    rim_points(members.iter().map(|&(_, cell)| cell)).into_iter().map(nearest).collect()
}

/// The distances from `source` to every node: Dijkstra's algorithm upward and across the core, then
/// one downward pass.
fn distances(hierarchy: &Hierarchy, source: u32, budget: &Budget) -> Result<Vec<u64>, Stop> {
    let mut distances = vec![INFINITE; hierarchy.cells.len()];
    for node in dijkstra(source, &mut distances, |node| hierarchy.above(node)) {
        if node.is_multiple_of(1024) {
            budget.check()?;
        }
    }
    for node in hierarchy.core..distances.len() as u32 {
        if node.is_multiple_of(1 << 14) {
            budget.check()?;
        }
        let by = hierarchy.above(node).map(|(head, length)| distances[head as usize] + length);
        distances[node as usize] = by.fold(distances[node as usize], u64::min);
    }
    Ok(distances)
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::LimitsExt;
    use gridways_core::internal::testing::random_grid;

    use super::*;
    use crate::index::Index;
    use crate::{CutCorners, Limits, Moves};

    #[test]
    fn bounds_are_never_too_high_and_mostly_close() {
        let limits = Limits::new().threads(1);
        let (grid, budget) = (random_grid(30, 30, 70, 5), limits.start());
        for moves in [Moves::Four, Moves::Eight(CutCorners::Never)] {
            let hierarchy = Index::build(&grid, moves, &budget).unwrap().hierarchy;
            let landmarks = Landmarks::build(&hierarchy, usize::MAX, &budget).unwrap().unwrap();
            let (mut bounds, mut truths) = (0, 0);
            for end in 0..hierarchy.cells.len() as u32 {
                let length = u64::from(end % 3);
                let end_distances = landmarks.end_distances(&[Link { node: end, length }]);
                let all = (0..).zip(distances(&hierarchy, end, &budget).unwrap());
                for (node, distance) in all.filter(|&(_, distance)| distance < INFINITE) {
                    let bound = landmarks.bound(node, &end_distances);
                    assert!(bound <= distance + length);
                    (bounds, truths) = (bounds + bound, truths + distance + length);
                }
            }
            assert!(bounds > truths / 10 * 9);
        }
    }
}
