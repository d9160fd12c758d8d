//! The first pass, from the smallest rectangles up. For each pair of cells it finds the shortest
//! path that passes only less important cells.
//!
//! A rectangle's *front* is its boundary and then its cut, from the most important cell to the
//! least. The lengths between those are a dense matrix, as in a multifrontal solver, and each cell
//! of the cut is eliminated by one round of the Floyd-Warshall algorithm.

use gridways_core::Stop;
use gridways_core::internal::parallel;

use super::builder::Builder;
use super::dissection::Rectangle;
use super::hierarchy::TreeNode;
use super::matrix::{Matrix, Weight, lower};
use crate::model::direction;

/// The front of a rectangle of at most this area is dropped, and recomputed in the second pass.
/// That takes little time, and keeping these fronts would take most of the memory.
const MAX_RECOMPUTED_AREA: usize = 4096;

pub(super) struct Front<W> {
    pub(super) nodes: Vec<TreeNode>,
    /// The first `boundary` nodes are the boundary, and the rest are the cut.
    pub(super) boundary: usize,
    /// For each node of the cut, the last first: its lengths to the nodes before it, and from them.
    pub(super) arcs: Vec<[Vec<W>; 2]>,
    pub(super) parts: Vec<Part<W>>,
}

/// One side of a cut.
pub(super) struct Part<W> {
    pub(super) rectangle: Rectangle,
    /// The index in the parent's front of each of this side's boundary nodes.
    pub(super) places: Vec<usize>,
    pub(super) front: Option<Front<W>>,
}

impl<W: Weight> Builder<'_, W> {
    /// Returns the front of `rectangle`, and the lengths of the paths through it between its
    /// `boundary` cells. The nodes of its cut get depths from `depth` up. `keeps_all` is set when
    /// the second pass recomputes a dropped front.
    pub(super) fn eliminate(
        &self,
        rectangle: Rectangle,
        boundary: Vec<TreeNode>,
        depth: u32,
        keeps_all: bool,
        threads: usize,
    ) -> Result<(Front<W>, Matrix<W>), Stop> {
        let (cut, sides) = rectangle.cut(self.terrain.open);
        let (first, below) = (boundary.len(), depth + cut.len() as u32);
        let mut nodes = boundary;
        nodes.extend(cut.into_iter().zip(depth..).map(|(cell, depth)| TreeNode { cell, depth }));
        let sides = parallel::map(threads, sides, |side| {
            let places: Vec<usize> =
                (0..nodes.len()).filter(|&place| self.borders(nodes[place], side)).collect();
            let boundary = places.iter().map(|&place| nodes[place]).collect();
            let (front, lengths) = self.eliminate(side, boundary, below, keeps_all, threads / 2)?;
            let front = (keeps_all || side.area() > MAX_RECOMPUTED_AREA).then_some(front);
            Ok((Part { rectangle: side, places, front }, lengths))
        });
        let mut matrix = self.steps_at(&nodes, first);
        let mut parts = Vec::new();
        for side in sides {
            let (part, lengths) = side?;
            matrix.merge(&lengths, &part.places);
            parts.push(part);
        }
        let mut arcs = Vec::with_capacity(nodes.len() - first);
        for last in (first..nodes.len()).rev() {
            if last >= 64 {
                self.report()?;
            }
            let out = matrix.row(last)[..last].to_vec();
            let back: Vec<W> = (0..last).map(|from| matrix.row(from)[last]).collect();
            for (from, &length) in back.iter().enumerate().filter(|(_, to)| **to < W::INFINITE) {
                lower(matrix.row_mut(from), length, &out);
            }
            arcs.push([out, back]);
        }
        if !keeps_all {
            self.count_done(nodes.len() - first)?;
        }
        Ok((Front { nodes, boundary: first, arcs, parts }, matrix))
    }

    fn borders(&self, node: TreeNode, rectangle: Rectangle) -> bool {
        let mut dirs = direction::each(self.terrain.legal(node.cell));
        dirs.any(|dir| rectangle.contains(direction::advance(node.cell, dir, 1)))
    }

    /// The matrix of single steps between `nodes`, for the pairs with at least one index of `first`
    /// or more.
    fn steps_at(&self, nodes: &[TreeNode], first: usize) -> Matrix<W> {
        let mut matrix = Matrix::new(nodes.len());
        for (place, &TreeNode { cell, .. }) in nodes.iter().enumerate().skip(first) {
            for (other, &TreeNode { cell: next, .. }) in nodes[..place].iter().enumerate() {
                if cell.row.abs_diff(next.row) <= 1 && cell.col.abs_diff(next.col) <= 1 {
                    let dir = direction::towards(cell, next);
                    if self.terrain.legal(cell) >> dir & 1 == 1 {
                        matrix.row_mut(place)[other] = (self.weight)(cell, next);
                        matrix.row_mut(other)[place] = (self.weight)(next, cell);
                    }
                }
            }
        }
        matrix
    }
}
