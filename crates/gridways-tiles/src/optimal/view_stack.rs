//! The state that the batched search keeps for one view: the placement of each of the view's
//! groups, and the sum of their distances. `pattern_db/partition.rs` defines a view.

use std::array::from_fn;
use std::ops::Range;

use super::batch::{Child, MAX_BATCH, MAX_CHILDREN, Node, slots_mut};
use crate::pattern_db::{self, Database, Lookup, MAX_CELLS, Placement, Reader};

/// A position in one view. If the view has fewer than `GROUPS` groups, the others are empty and are
/// never looked up.
#[derive(Clone, Copy)]
struct ViewState<const GROUPS: usize> {
    groups: [Placement; GROUPS],
    estimate: i32,
}

/// What a move changes in one view. Only the moved tile's group changes: for every other group, the
/// blank stays in the same region.
#[derive(Clone, Copy)]
struct Change<'a> {
    lookup: Lookup<'a>,
    /// How much the estimate may grow before the child is pruned.
    slack: i32,
    group: u32,
}

pub(super) struct View<'a, const GROUPS: usize> {
    readers: [Reader<'a>; GROUPS],
    /// The image of each place under this view's symmetry.
    places: [u8; MAX_CELLS],
    root: ViewState<GROUPS>,
}

impl<'a, const GROUPS: usize> View<'a, GROUPS> {
    pub(super) fn new(database: &'a Database, view: &pattern_db::View, homes: &[u32]) -> Self {
        let mut root = ViewState { groups: [Placement::default(); GROUPS], estimate: 0 };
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

/// One view's data for each node of the stack.
pub(super) struct ViewStack<'a, const GROUPS: usize> {
    readers: [Reader<'a>; GROUPS],
    /// For each place of the blank and each move: the places in this view that the tile leaves and
    /// enters.
    slides: [[[u8; 2]; 4]; MAX_CELLS],
    states: Vec<ViewState<GROUPS>>,
    parents: [ViewState<GROUPS>; MAX_BATCH],
    changes: [Change<'a>; MAX_CHILDREN],
}

impl<'a, const GROUPS: usize> ViewStack<'a, GROUPS> {
    /// `offsets` says how far each move takes the blank in reading order.
    pub(super) fn new(view: &View<'a, GROUPS>, offsets: [i8; 4]) -> Self {
        let slide = |blank: usize, offset: i8| {
            let tile = blank.wrapping_add_signed(offset.into()) % MAX_CELLS;
            [view.places[tile], view.places[blank]]
        };
        Self {
            readers: view.readers,
            slides: from_fn(|blank| offsets.map(|offset| slide(blank, offset))),
            states: vec![view.root],
            parents: [view.root; MAX_BATCH],
            changes: [Change { lookup: Lookup::UNUSED, slack: 0, group: 0 }; MAX_CHILDREN],
        }
    }

    #[inline]
    pub(super) fn is_solved(&self, at: usize) -> bool {
        self.states[at].estimate == 0
    }

    /// Moves the children whose estimate is within the bound to the front of `alive`, and returns
    /// their number.
    #[inline(always)]
    pub(super) fn prune(
        &mut self,
        batch: Range<usize>,
        nodes: &[Node; MAX_BATCH],
        alive: &mut [Child],
    ) -> usize {
        self.parents[..batch.len()].copy_from_slice(&self.states[batch]);
        for &child in &*alive {
            self.slide(child, &nodes[child.parent()]);
        }
        for &child in &*alive {
            let change = &mut self.changes[child.index()];
            self.readers[change.group as usize].prefetch_entry(&mut change.lookup);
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

    /// Works out which group a move changes, and starts the look-up of its new distance.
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
        (change.slack, change.group) =
            (i32::from(node.max_estimate) - parent.estimate, group as u32);
        self.readers[group].prefetch_record(
            parent.groups[group].slide(from, to),
            from,
            &mut change.lookup,
        );
    }

    /// Pushes the children that no view has pruned, from index `first` on.
    #[inline(always)]
    pub(super) fn push(&mut self, first: usize, children: &[Child]) {
        let states = slots_mut(&mut self.states, first..first + children.len());
        for (state, child) in states.iter_mut().zip(children) {
            let Change { lookup, group, .. } = &self.changes[child.index()];
            let (parent, (placement, change)) = (&self.parents[child.parent()], lookup.finish());
            state.groups = parent.groups;
            state.groups[*group as usize] = placement;
            state.estimate = parent.estimate + change;
        }
    }
}
