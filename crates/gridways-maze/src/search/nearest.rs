//! For unreachable goals: the reachable cells that are nearest to them in a straight line.

use std::cmp::Ordering;

use gridways_core::Cell;
use gridways_core::internal::{Budget, Halt};

use super::bfs;
use crate::graph::Graph;
use crate::model::{Map, route};

/// Fills `nearest`, sorted. The `goals` may be walls. All cells are positions on the map's grid.
pub(crate) fn cells(
    graph: &impl Graph,
    map: &Map,
    start: Cell,
    goals: &[Cell],
    scratch: &mut bfs::Scratch,
    nearest: &mut Vec<Cell>,
    budget: &Budget,
) -> Result<(), Halt> {
    let (tree, lattice, scale, mut least) =
        (KdTree::new(goals), map.lattice(), map.scale(), u64::MAX);
    let is_square = lattice.hex.is_none() && lattice.wrap.is_none() && lattice.aspect == 1.0;
    // The bits of floats that are not negative sort as the floats do.
    let on_lattice = |cell| {
        goals
            .iter()
            .map(|&goal| lattice.squared_distance(cell, goal).to_bits())
            .fold(u64::MAX, u64::min)
    };
    nearest.clear();
    bfs::flood(graph, start, scratch, budget, |node| {
        // A cell with a step on every side has a neighbour nearer to the goal, so it is skipped.
        let (cell, is_surrounded) = (graph.cell(node), graph.is_surrounded(node));
        if !is_surrounded && (cell.row | cell.col) % scale == 0 {
            let distance =
                if is_square { tree.least_squared_distance(cell, least) } else { on_lattice(cell) };
            match distance.cmp(&least) {
                Ordering::Less => {
                    least = distance;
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
    nearest.dedup();
    Ok(())
}

/// A k-d tree (Bentley, 1975). A subtree is a slice, with its root in the middle.
struct KdTree(Vec<KdNode>);

#[derive(Clone, Copy)]
struct KdNode {
    cell: Cell,
    /// The corners of the box around its subtree.
    least: Cell,
    most: Cell,
}

impl KdTree {
    fn new(cells: &[Cell]) -> Self {
        fn arrange(nodes: &mut [KdNode]) {
            let corner = |pick: fn(u32, u32) -> u32| {
                let cells = nodes.iter().map(|node| node.cell);
                cells.reduce(|a, b| Cell::new(pick(a.row, b.row), pick(a.col, b.col)))
            };
            let Some((least, most)) = corner(u32::min).zip(corner(u32::max)) else { return };
            let is_tall = most.row - least.row > most.col - least.col;
            let along = |node: &KdNode| if is_tall { node.cell.row } else { node.cell.col };
            let (before, root, after) = nodes.select_nth_unstable_by_key(nodes.len() / 2, along);
            (root.least, root.most) = (least, most);
            arrange(before);
            arrange(after);
        }
        let mut nodes: Vec<_> =
            cells.iter().map(|&cell| KdNode { cell, least: cell, most: cell }).collect();
        arrange(&mut nodes);
        Self(nodes)
    }

    /// The squared distance to the nearest cell if that is at most `bound`, and otherwise some
    /// larger number.
    fn least_squared_distance(&self, from: Cell, bound: u64) -> u64 {
        fn search(nodes: &[KdNode], from: Cell, least: u64) -> u64 {
            let to_box = |nodes: &[KdNode]| {
                nodes.get(nodes.len() / 2).map_or(u64::MAX, |KdNode { least, most, .. }| {
                    let row = from.row.clamp(least.row, most.row);
                    route::squared_distance(
                        from,
                        Cell::new(row, from.col.clamp(least.col, most.col)),
                    )
                })
            };
            if to_box(nodes) >= least {
                return least;
            }
            let middle = nodes.len() / 2;
            let mut halves = [&nodes[..middle], &nodes[middle + 1..]];
            halves.sort_by_key(|half| to_box(half));
            let least = least.min(route::squared_distance(from, nodes[middle].cell));
            halves.into_iter().fold(least, |least, half| search(half, from, least))
        }
        search(&self.0, from, bound.saturating_add(1))
    }
}
