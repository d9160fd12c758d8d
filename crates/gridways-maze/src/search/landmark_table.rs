//! What the three kinds of landmarks share (ALT: Goldberg and Harrelson, 2005).
//!
//! A landmark is a node whose distances to all others are stored. By the triangle inequality, the
//! difference between two nodes' distances from it is a lower bound on the path between them. The
//! overlay, the index and the visibility graph each keep such distances. They differ in the type of
//! an entry and in how they allow for rounding, so each has its own bound.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridways_core::Cell;

use crate::model::{Buckets, Length};

/// The number of landmarks, and so of columns in a table. They are placed around the edge of the
/// map.
pub(crate) const COLUMNS: usize = 32;

/// One node's entries, one for each landmark. It is aligned so that it fills whole cache lines.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(crate) struct Row<T, const N: usize = COLUMNS>(pub(crate) [T; N]);

/// [`COLUMNS`] evenly spaced points on the bounding box of `cells`, clockwise from its top left
/// corner, or none if there are no cells. A landmark is placed as near as possible to each.
pub(crate) fn rim_points(cells: impl Iterator<Item = Cell> + Clone) -> Vec<Cell> {
    const PER_SIDE: u64 = COLUMNS as u64 / 4;
    let marks = |along: fn(Cell) -> u32| {
        let (low, high) = (cells.clone().map(along).min()?, cells.clone().map(along).max()?);
        Some(move |mark: u64| low + (u64::from(high - low) * mark / PER_SIDE) as u32)
    };
    let Some((row, col)) = marks(|cell| cell.row).zip(marks(|cell| cell.col)) else {
        return Vec::new();
    };
    let point = |number: u64| match (number / PER_SIDE, number % PER_SIDE) {
        (0, mark) => Cell::new(row(0), col(mark)),
        (1, mark) => Cell::new(row(mark), col(PER_SIDE)),
        (2, mark) => Cell::new(row(PER_SIDE), col(PER_SIDE - mark)),
        (_, mark) => Cell::new(row(PER_SIDE - mark), col(0)),
    };
    (0..4 * PER_SIDE).map(point).collect()
}

/// Dijkstra's algorithm on a graph that is stored as lists of arcs. It lowers `distances` from
/// `source` outwards, and yields each node as it settles it, nearest first.
pub(crate) fn dijkstra<L: Length, Arcs: Iterator<Item = (u32, L)>>(
    source: u32,
    distances: &mut [L],
    arcs: impl Fn(u32) -> Arcs,
) -> impl Iterator<Item = u32> {
    let key = |distance: L| distance.bucket(Buckets::default());
    distances[source as usize] = L::default();
    let mut heap = BinaryHeap::from([Reverse((key(L::default()), source))]);
    std::iter::from_fn(move || {
        let mut popped = std::iter::from_fn(|| heap.pop());
        let Reverse((_, node)) =
            popped.find(|&Reverse((queued, node))| queued <= key(distances[node as usize]))?;
        let distance = distances[node as usize];
        for (head, length) in arcs(node) {
            if distance + length < distances[head as usize] {
                distances[head as usize] = distance + length;
                heap.push(Reverse((key(distance + length), head)));
            }
        }
        Some(node)
    })
}
