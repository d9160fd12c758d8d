//! The finished hierarchy: each node's arcs to and from its ancestors, and how to unpack each arc.

use std::ops::Range;

use gridways_core::internal::{Budget, SizeExt};
use gridways_core::{Cell, Size, Stop};

use super::matrix::Weight;
use crate::model::direction;

/// A node's two lists of arcs: those that lead up from it, and those that lead down to it.
pub(super) const UP: usize = 0;
pub(super) const DOWN: usize = 1;
/// This bit is set in an entry of `halves` that is a single step. The low bits are then its
/// direction.
pub(super) const STEP: u32 = 1 << 31;
const UNKNOWN: u32 = u32::MAX;

/// A cell, and its depth in the elimination tree: the number of its ancestors, which are the cells
/// before it on its own cut and on the cuts that enclose it.
#[derive(Clone, Copy)]
pub(super) struct TreeNode {
    pub(super) cell: Cell,
    pub(super) depth: u32,
}

/// The nodes are in preorder. An arc's other end is always an ancestor, so it is identified by its
/// depth.
#[derive(Default)]
pub(super) struct Hierarchy<W> {
    pub(super) nodes: Vec<TreeNode>,
    /// The node of each open cell, in reading order.
    pub(super) numbers: Vec<u32>,
    pub(super) parents: Vec<u32>,
    /// The first arc of each list, at `2 * node + list`. A list is sorted by depth.
    firsts: Vec<u32>,
    depths: Vec<u16>,
    lengths: Vec<W>,
    /// The two arcs or steps that each shortcut stands for. For a single step, the second is
    /// `UNKNOWN`.
    pub(super) halves: Vec<[u32; 2]>,
}

impl<W: Weight> Hierarchy<W> {
    pub(super) fn new() -> Self {
        Self { firsts: vec![0], ..Self::default() }
    }

    /// The memory that the hierarchy takes after `finish`.
    pub(super) fn bytes(&self) -> usize {
        24 * self.nodes.len() + 4 * self.numbers.len() + (10 + size_of::<W>()) * self.depths.len()
    }

    #[inline]
    fn arcs(&self, node: u32, list: usize) -> Range<usize> {
        let place = 2 * node as usize + list;
        self.firsts[place] as usize..self.firsts[place + 1] as usize
    }

    /// The depth of the other end of each arc in a list, and its length.
    #[inline]
    pub(super) fn heads(&self, node: u32, list: usize) -> impl Iterator<Item = (usize, W)> {
        let arcs = self.arcs(node, list);
        let heads = self.depths[arcs.clone()].iter().zip(&self.lengths[arcs]);
        heads.map(|(&depth, &length)| (depth.into(), length))
    }

    /// The arc between `node` and its ancestor at `depth`, if it was kept.
    #[inline]
    pub(super) fn arc(&self, node: u32, list: usize, depth: u32) -> Option<usize> {
        let arcs = self.arcs(node, list);
        Some(arcs.start + self.depths[arcs].binary_search(&(depth as u16)).ok()?)
    }

    /// The encoding of `arc` in `halves` and in paths: its step if it is a single step, else its
    /// index.
    #[inline]
    pub(super) fn reference(&self, arc: usize) -> u32 {
        if self.halves[arc][1] == UNKNOWN { self.halves[arc][0] } else { arc as u32 }
    }

    /// Depths are stored in 16 bits. A map with greater depths would need terabytes.
    pub(super) fn push_arc(&mut self, depth: u32, length: W) -> Result<(), Stop> {
        self.depths.push(depth.try_into().map_err(|_| Stop::Memory)?);
        self.lengths.push(length);
        Ok(())
    }

    pub(super) fn end_list(&mut self) -> Result<(), Stop> {
        self.firsts.push(self.arc_count()?);
        Ok(())
    }

    pub(super) fn append(&mut self, other: Self) -> Result<(), Stop> {
        let before = self.arc_count()?;
        self.nodes.extend(other.nodes);
        self.firsts.extend(other.firsts[1..].iter().map(|first| before + first));
        self.depths.extend(other.depths);
        self.lengths.extend(other.lengths);
        self.arc_count().map(drop)
    }

    fn arc_count(&self) -> Result<u32, Stop> {
        u32::try_from(self.depths.len()).ok().filter(|&count| count < STEP).ok_or(Stop::Memory)
    }

    /// Links each node to its parent, and each shortcut to its halves.
    ///
    /// Among the inner cells of a shortcut's shortest paths, the most important one has kept its
    /// arcs to both ends. So every shortcut is the sum of two arcs that survived pruning.
    pub(super) fn finish(&mut self, size: Size, budget: &Budget) -> Result<(), Stop> {
        self.depths.shrink_to_fit();
        self.lengths.shrink_to_fit();
        self.numbers = vec![0; size.cells()];
        self.halves = vec![[UNKNOWN; 2]; self.depths.len()];
        let mut ancestors: Vec<u32> = Vec::new();
        for node in 0..self.nodes.len() as u32 {
            if node.is_multiple_of(256) {
                budget.report("linking shortcuts", node.into(), Some(self.nodes.len() as u64))?;
            }
            let TreeNode { cell, depth } = self.nodes[node as usize];
            ancestors.truncate(depth as usize);
            self.parents.push(ancestors.last().copied().unwrap_or(node));
            self.numbers[size.index(cell)] = node;
            for list in [UP, DOWN] {
                for arc in self.arcs(node, list) {
                    let other = self.nodes[ancestors[self.depths[arc] as usize] as usize].cell;
                    let (from, to) = if list == UP { (cell, other) } else { (other, cell) };
                    self.halves[arc][0] = STEP | direction::towards(from, to) as u32;
                }
            }
            self.split_shortcuts_at(node, &ancestors);
            ancestors.push(node);
        }
        for arc in 0..self.halves.len() {
            if self.halves[arc][1] != UNKNOWN {
                self.halves[arc] = self.halves[arc].map(|half| self.reference(half as usize));
            }
        }
        Ok(())
    }

    /// Finds the shortcuts that go down to `via` and up again.
    fn split_shortcuts_at(&mut self, via: u32, ancestors: &[u32]) {
        for down in self.arcs(via, DOWN) {
            for up in self.arcs(via, UP) {
                let (from, to) = (u32::from(self.depths[down]), u32::from(self.depths[up]));
                let (lower, list) = if from > to { (from, UP) } else { (to, DOWN) };
                if let Some(arc) = self.arc(ancestors[lower as usize], list, from.min(to))
                    && self.lengths[arc] == self.lengths[down] + self.lengths[up]
                {
                    self.halves[arc] = [down as u32, up as u32];
                }
            }
        }
    }
}
