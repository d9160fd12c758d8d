//! The upward search from one node. It visits only the node's ancestors, in order, so it needs no
//! queue.

use super::hierarchy::Hierarchy;
use super::matrix::Weight;

/// Its tables are indexed by depth, so they are small enough for the L1 cache.
#[derive(Default)]
pub(super) struct Upward<W> {
    pub(super) ancestors: Vec<u32>,
    pub(super) distances: Vec<W>,
    /// For each ancestor, the depth of the node that it was reached from.
    sources: Vec<u32>,
}

impl<W: Weight> Upward<W> {
    pub(super) fn begin(&mut self, hierarchy: &Hierarchy<W>, mut node: u32) {
        let own = hierarchy.nodes[node as usize].depth as usize;
        self.ancestors.resize(own + 1, 0);
        for ancestor in self.ancestors.iter_mut().rev() {
            *ancestor = node;
            node = hierarchy.parents[node as usize];
        }
        self.sources.resize(own + 1, 0);
        self.distances.clear();
        self.distances.resize(own, W::INFINITE);
        self.distances.push(W::default());
    }

    /// The known distance to `node`, whose depth is `depth`. Infinite if it is not an ancestor.
    #[inline]
    pub(super) fn to(&self, node: u32, depth: usize) -> W {
        if self.ancestors.get(depth) == Some(&node) { self.distances[depth] } else { W::INFINITE }
    }

    /// Follows the arcs in this `list` of the ancestor at `depth`.
    #[inline]
    pub(super) fn relax(&mut self, hierarchy: &Hierarchy<W>, depth: usize, list: usize) {
        let here = self.distances[depth];
        let (distances, sources) = (&mut self.distances[..depth], &mut self.sources[..depth]);
        for (head, length) in hierarchy.heads(self.ancestors[depth], list) {
            let (known, source) = (&mut distances[head], &mut sources[head]);
            *source =
                std::hint::select_unpredictable(here + length < *known, depth as u32, *source);
            *known = (*known).min(here + length);
        }
    }

    /// The arcs from the ancestor at depth `top` back to this side's end.
    pub(super) fn descent(
        &self,
        hierarchy: &Hierarchy<W>,
        top: u32,
        list: usize,
    ) -> impl Iterator<Item = u32> {
        let mut depth = top;
        std::iter::from_fn(move || {
            let source = *self.sources[..self.sources.len() - 1].get(depth as usize)?;
            let arc = hierarchy.arc(self.ancestors[source as usize], list, depth)?;
            depth = source;
            Some(hierarchy.reference(arc))
        })
    }
}
