//! The cells within reach that are nearest, in a straight line, to goals that are not.

use std::cmp::Ordering;

use gridways_core::internal::Halt;

use super::bfs;
use super::successors::Successors;
use crate::{Cell, Moves};

/// The square of the straight line between two cells.
pub(crate) fn gap(one: Cell, other: Cell) -> u64 {
    let square = |one: u32, other| u64::from(one.abs_diff(other)).pow(2);
    square(one.row, other.row) + square(one.col, other.col)
}

/// Fills `nearest`, sorted. The `goals` may be walls. Only cells whose row and
/// column are multiples of `scale` count.
pub(crate) fn cells(
    search: bfs::Search,
    start: Cell,
    goals: &[Cell],
    scale: u32,
    scratch: &mut bfs::Scratch,
    nearest: &mut Vec<Cell>,
) -> Result<(), Halt> {
    let (goals, mut least) = (KdTree::new(goals), u64::MAX);
    nearest.clear();
    search.flood(start, scratch, |cell| {
        // From a cell that is open on all four sides, one step leads nearer.
        let sides = Successors::of(Moves::Four).legal(search.open.around(search.open.place(cell)));
        if sides != 0b1111 && (cell.row | cell.col) % scale == 0 {
            let gap = goals.least_gap(cell, least);
            match gap.cmp(&least) {
                Ordering::Less => {
                    least = gap;
                    nearest.clear();
                    nearest.push(cell);
                }
                Ordering::Equal => nearest.push(cell),
                Ordering::Greater => {}
            }
        }
        false
    })?;
    nearest.sort_unstable();
    Ok(())
}

/// A k-d tree (Bentley, 1975). A subtree is a slice, with its root in the middle.
struct KdTree(Vec<Node>);

#[derive(Clone, Copy)]
struct Node {
    cell: Cell,
    /// The corners of the box around its subtree.
    least: Cell,
    most: Cell,
}

impl KdTree {
    fn new(cells: &[Cell]) -> Self {
        fn arrange(nodes: &mut [Node]) {
            let corner = |pick: fn(u32, u32) -> u32| {
                let cells = nodes.iter().map(|node| node.cell);
                cells.reduce(|a, b| Cell::new(pick(a.row, b.row), pick(a.col, b.col)))
            };
            let Some((least, most)) = corner(u32::min).zip(corner(u32::max)) else { return };
            let is_tall = most.row - least.row > most.col - least.col;
            let along = |node: &Node| if is_tall { node.cell.row } else { node.cell.col };
            let (before, root, after) = nodes.select_nth_unstable_by_key(nodes.len() / 2, along);
            (root.least, root.most) = (least, most);
            arrange(before);
            arrange(after);
        }
        let mut nodes: Vec<_> =
            cells.iter().map(|&cell| Node { cell, least: cell, most: cell }).collect();
        arrange(&mut nodes);
        Self(nodes)
    }

    /// The gap to the nearest cell if that is at most `bound`, and else some larger number.
    fn least_gap(&self, from: Cell, bound: u64) -> u64 {
        fn search(nodes: &[Node], from: Cell, least: u64) -> u64 {
            let gap_to_box = |nodes: &[Node]| {
                nodes.get(nodes.len() / 2).map_or(u64::MAX, |Node { least, most, .. }| {
                    let row = from.row.clamp(least.row, most.row);
                    gap(from, Cell::new(row, from.col.clamp(least.col, most.col)))
                })
            };
            if gap_to_box(nodes) >= least {
                return least;
            }
            let middle = nodes.len() / 2;
            let mut halves = [&nodes[..middle], &nodes[middle + 1..]];
            halves.sort_by_key(|half| gap_to_box(half));
            let least = least.min(gap(from, nodes[middle].cell));
            halves.into_iter().fold(least, |least, half| search(half, from, least))
        }
        search(&self.0, from, bound.saturating_add(1))
    }
}
