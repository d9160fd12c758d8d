//! One view's part in a batched search: where it sees the tiles, and how far from home.

use std::array::from_fn;
use std::ops::Range;

use super::batch::{Child, MAX_CHILDREN, Node, WIDEST, room};
use crate::pattern_db::{self, Database, Lookup, MAX_CELLS, Placement, Reader};

/// A position as one view sees it. Groups to spare have no tiles, so they are never looked up.
#[derive(Clone, Copy)]
struct Sight<const GROUPS: usize> {
    groups: [Placement; GROUPS],
    estimate: i32,
}

/// What a move changes in one view: one group, since in the others the blank keeps its region.
#[derive(Clone, Copy)]
struct Change<'a> {
    lookup: Lookup<'a>,
    /// By how much the estimate may grow.
    slack: i32,
    group: u32,
}

pub(super) struct View<'a, const GROUPS: usize> {
    readers: [Reader<'a>; GROUPS],
    /// Where it sees each place.
    places: [u8; MAX_CELLS],
    root: Sight<GROUPS>,
}

impl<'a, const GROUPS: usize> View<'a, GROUPS> {
    pub(super) fn new(database: &'a Database, view: &pattern_db::View, homes: &[u32]) -> Self {
        let mut root = Sight { groups: [Placement::default(); GROUPS], estimate: 0 };
        for (group, (placement, distance)) in database.locate(view, homes).enumerate() {
            root.groups[group] = placement;
            root.estimate += distance as i32;
        }
        Self {
            readers: from_fn(|at| database.patterns[view.groups[at % view.groups.len()]].reader()),
            places: from_fn(|place| view.symmetry.place(place % homes.len()) as u8),
            root,
        }
    }

    pub(super) fn estimate(&self) -> u32 {
        self.root.estimate as u32
    }
}

/// A view's column of the stack.
pub(super) struct Lane<'a, const GROUPS: usize> {
    readers: [Reader<'a>; GROUPS],
    /// For each place of the blank and each move: where this view sees a tile leave and arrive.
    slides: [[[u8; 2]; 4]; MAX_CELLS],
    sights: Vec<Sight<GROUPS>>,
    parents: [Sight<GROUPS>; WIDEST],
    changes: [Change<'a>; MAX_CHILDREN],
}

impl<'a, const GROUPS: usize> Lane<'a, GROUPS> {
    /// `offsets` says how far each move takes the blank in reading order.
    pub(super) fn new(view: &View<'a, GROUPS>, offsets: [i8; 4]) -> Self {
        let slide = |blank: usize, offset: i8| {
            let tile = blank.wrapping_add_signed(offset.into()) % MAX_CELLS;
            [view.places[tile], view.places[blank]]
        };
        Self {
            readers: view.readers,
            slides: from_fn(|blank| offsets.map(|offset| slide(blank, offset))),
            sights: vec![view.root],
            parents: [view.root; WIDEST],
            changes: [Change { lookup: Lookup::UNUSED, slack: 0, group: 0 }; MAX_CHILDREN],
        }
    }

    #[inline]
    pub(super) fn is_solved(&self, at: usize) -> bool {
        self.sights[at].estimate == 0
    }

    /// Moves the children that are within their allowance to the front of `alive`; counts them.
    #[inline(always)]
    pub(super) fn judge(
        &mut self,
        batch: Range<usize>,
        nodes: &[Node; WIDEST],
        alive: &mut [Child],
    ) -> usize {
        self.parents[..batch.len()].copy_from_slice(&self.sights[batch]);
        for &child in &*alive {
            self.slide(child, &nodes[child.parent()]);
        }
        for &child in &*alive {
            let change = &mut self.changes[child.index()];
            self.readers[change.group as usize].aim(&mut change.lookup);
        }
        let mut kept = 0;
        for at in 0..alive.len() {
            let child = alive[at];
            let change = &self.changes[child.index()];
            alive[kept] = child;
            kept += usize::from(change.lookup.change() <= change.slack);
        }
        kept
    }

    /// Works out what a move changes, and begins the look-up that will judge it.
    #[inline(always)]
    fn slide(&mut self, child: Child, node: &Node) {
        let parent = &self.parents[child.parent()];
        let [from, to] = self.slides[usize::from(node.blank) % MAX_CELLS][child.step()];
        let (from, to) = (usize::from(from), usize::from(to));
        let mut group = 0;
        for other in 1..GROUPS {
            group |= other * (parent.groups[other].cells >> from & 1) as usize;
        }
        let change = &mut self.changes[child.index()];
        (change.slack, change.group) = (i32::from(node.allowance) - parent.estimate, group as u32);
        self.readers[group].begin(parent.groups[group].slide(from, to), from, &mut change.lookup);
    }

    /// Writes children that every view has judged into the column, from `first` on.
    #[inline(always)]
    pub(super) fn push(&mut self, first: usize, children: &[Child]) {
        let sights = room(&mut self.sights, first..first + children.len());
        for (sight, child) in sights.iter_mut().zip(children) {
            let Change { lookup, group, .. } = &self.changes[child.index()];
            let (parent, (placement, change)) = (&self.parents[child.parent()], lookup.settle());
            sight.groups = parent.groups;
            sight.groups[*group as usize] = placement;
            sight.estimate = parent.estimate + change;
        }
    }
}
