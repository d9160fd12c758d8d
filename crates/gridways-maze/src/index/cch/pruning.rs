//! The second pass, from the whole map down. It finds the true distances within each front, and the
//! arcs worth keeping.
//!
//! An arc is dropped if a way through a more important cell is as short. This is the *perfect
//! customisation* of Dibbelt, Strasser and Wagner, and only a few percent of the arcs survive it.

use gridways_core::Stop;
use gridways_core::internal::parallel;

use super::builder::Builder;
use super::elimination::{Front, Part};
use super::hierarchy::Hierarchy;
use super::matrix::{Matrix, Weight, lower};

impl<W: Weight> Builder<'_, W> {
    /// Adds the nodes of a rectangle to `hierarchy` in preorder. `distances` is the matrix of true
    /// distances between its boundary cells and that matrix's transpose, each with room for the
    /// cut.
    pub(super) fn prune(
        &self,
        front: Front<W>,
        mut distances: [Matrix<W>; 2],
        depth: u32,
        threads: usize,
        hierarchy: &mut Hierarchy<W>,
    ) -> Result<(), Stop> {
        let Front { nodes, boundary, arcs, parts } = front;
        let mut detours = Vec::new();
        for (place, both_ways) in (boundary..).zip(arcs.into_iter().rev()) {
            for (side, direct) in both_ways.iter().enumerate() {
                detours.clear();
                detours.resize(place, W::INFINITE);
                for (first, &length) in direct.iter().enumerate().rev() {
                    if length < detours[first] {
                        // A node's distance from itself is stored as infinite, so an arc does not
                        // count as a detour of itself.
                        lower(&mut detours, length, distances[side].row(first));
                    }
                }
                for (other, (&length, &detour)) in direct.iter().zip(&detours).enumerate() {
                    distances[side].row_mut(place)[other] = length.min(detour);
                    distances[1 - side].row_mut(other)[place] = length.min(detour);
                    if length < detour {
                        hierarchy.push_arc(nodes[other].depth, length)?;
                    }
                }
                hierarchy.end_list()?;
            }
            hierarchy.nodes.push(nodes[place]);
        }
        self.count_done(nodes.len() - boundary)?;
        self.budget.fits(self.bytes_beside(hierarchy))?;
        let below = depth + (nodes.len() - boundary) as u32;
        let descend = |Part { rectangle, places, front }, hierarchy: &mut Hierarchy<W>| {
            let boundary = || places.iter().map(|&place: &usize| nodes[place]).collect();
            let front = match front {
                Some(front) => front,
                None => self.eliminate(rectangle, boundary(), below, true, 1)?.0,
            };
            let distances = distances.each_ref().map(|all| all.select(&places, front.nodes.len()));
            self.prune(front, distances, below, threads / 2, hierarchy)
        };
        if threads <= 1 {
            return parts.into_iter().try_for_each(|part| descend(part, hierarchy));
        }
        let apart = parallel::map(threads, parts, |part| {
            let mut own = Hierarchy::new();
            descend(part, &mut own).map(|()| own)
        });
        apart.into_iter().try_for_each(|own| hierarchy.append(own?))
    }
}
