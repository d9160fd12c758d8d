//! A depth-first search over pattern databases that expands many nodes of one depth at a time.
//!
//! Node by node, the search would wait for memory at each look-up and then mispredict the branch
//! on its result. A batch goes through short passes with no such branch: list the moves, ask for
//! the entries, read them and close ranks. Batches keep their order, so paths come out as from a
//! plain depth-first search.

use std::ops::{ControlFlow, Range};

use super::deepen::{Tree, Visitor, Walk};
use crate::tiles::Move;
use crate::tiles::tables::{Automaton, Database, MOST_CELLS, Pattern, Placement};

/// The most nodes in a batch. Their children are numbered by a `u8`.
const WIDEST: usize = 64;
const MOST_CHILDREN: usize = 4 * WIDEST;

/// A position, as the `GROUPS` tables see it and as they see its reflection.
#[derive(Clone, Copy)]
struct Node<const GROUPS: usize> {
    views: [[Placement; GROUPS]; 2],
    estimates: [i16; 2],
    link: Link,
}

/// The move that made a node.
#[derive(Clone, Copy)]
struct Link {
    state: u32,
    /// A place in the level above.
    parent: u8,
    step: Move,
    blank: u8,
}

/// What a move changes in one view: one group, since in the others the blank keeps its region.
#[derive(Clone, Copy, Default)]
struct Change {
    placement: Placement,
    entry: u32,
    estimate: i16,
    group: u8,
}

/// The children of one batch, before they are judged.
struct Brood {
    links: [Link; MOST_CHILDREN],
    changes: [[Change; MOST_CHILDREN]; 2],
    /// Those that no view has ruled out yet.
    alive: [u8; MOST_CHILDREN],
}

/// The children of the batch that was last expanded one level up.
struct Level<const GROUPS: usize> {
    nodes: Vec<Node<GROUPS>>,
    expanded: usize,
}

pub(super) struct Batched<'a, const GROUPS: usize> {
    patterns: [&'a Pattern; GROUPS],
    automaton: &'a Automaton,
    /// For each view, where it sees each place.
    places: Vec<[u8; MOST_CELLS]>,
    offsets: [i8; 4],
    root: Node<GROUPS>,
}

impl<'a, const GROUPS: usize> Batched<'a, GROUPS> {
    /// `homes` gives, for each place, the home of the tile there.
    pub(super) fn new(
        database: &'a Database,
        automaton: &'a Automaton,
        homes: &[u32],
        blank: usize,
    ) -> Self {
        let link = Link { state: blank as u32, parent: 0, step: Move::Up, blank: blank as u8 };
        let mut root = Node { views: [[Placement::default(); GROUPS]; 2], estimates: [0; 2], link };
        let mut places = vec![std::array::from_fn(|place| place as u8)];
        let mut positions = vec![homes.to_vec()];
        if let Some(reflection) = database.reflection {
            places.push(std::array::from_fn(|place| reflection.place(place % homes.len()) as u8));
            positions.push(reflection.position(homes));
        }
        for (view, homes) in positions.iter().enumerate() {
            for (group, (placement, distance)) in database.locate(homes).enumerate() {
                root.views[view][group] = placement;
                root.estimates[view] += distance as i16;
            }
        }
        // Spare groups have no tiles, so they are never looked up.
        let patterns = std::array::from_fn(|at| &database.patterns[at % database.patterns.len()]);
        let cols = database.size().cols as i8;
        Self { patterns, automaton, places, offsets: [-cols, cols, -1, 1], root }
    }

    /// Lists the moves from a batch that the automaton allows, and counts them.
    #[inline(always)]
    fn list_moves(&self, nodes: &[Node<GROUPS>], batch: Range<usize>, brood: &mut Brood) -> usize {
        let mut count = 0;
        for (parent, node) in batch.clone().zip(&nodes[batch]) {
            let states = self.automaton.after(node.link.state);
            for step in Move::ALL {
                let state = states[step as usize];
                let blank = node.link.blank.wrapping_add_signed(self.offsets[step as usize]);
                brood.links[count % MOST_CHILDREN] =
                    Link { state, parent: parent as u8, step, blank };
                count += usize::from(state != Automaton::REJECT);
            }
        }
        brood.alive = std::array::from_fn(|child| child as u8);
        count
    }

    /// Keeps those of the first `count` alive that `view` puts within `moves_left` of the goal.
    #[inline(always)]
    fn judge(
        &self,
        view: usize,
        nodes: &[Node<GROUPS>],
        brood: &mut Brood,
        count: usize,
        moves_left: i32,
    ) -> usize {
        let (places, changes) = (&self.places[view], &mut brood.changes[view]);
        let place = |place: u8| usize::from(places[usize::from(place) % MOST_CELLS]) % MOST_CELLS;
        for &child in &brood.alive[..count] {
            let link = &brood.links[usize::from(child)];
            let parent = &nodes[usize::from(link.parent)];
            let (from, to) = (place(link.blank), place(parent.link.blank));
            let groups = &parent.views[view];
            let group: usize =
                (1..GROUPS).map(|at| at * (groups[at].cells >> from & 1) as usize).sum();
            let placement = groups[group].slide(from, to);
            let entry = self.patterns[group].entry(placement, from);
            self.patterns[group].prefetch(entry);
            let (entry, estimate, group) = (entry as u32, parent.estimates[view], group as u8);
            changes[usize::from(child)] = Change { placement, entry, estimate, group };
        }
        let mut kept = 0;
        for at in 0..count {
            let child = brood.alive[at % MOST_CHILDREN];
            let change = &mut changes[usize::from(child)];
            let pattern = self.patterns[usize::from(change.group)];
            change.estimate += pattern.follow(change.entry as usize, &mut change.placement) as i16;
            brood.alive[kept % MOST_CHILDREN] = child;
            kept += usize::from(i32::from(change.estimate) <= moves_left);
        }
        kept
    }
}

/// Replaces `children` by those of a batch of `nodes` that may be `moves_left` from the goal.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand<const GROUPS: usize>(
    tree: &Batched<GROUPS>,
    nodes: &[Node<GROUPS>],
    batch: Range<usize>,
    moves_left: i32,
    brood: &mut Brood,
    children: &mut Vec<Node<GROUPS>>,
) {
    let is_reflected = tree.places.len() == 2;
    let mut count = tree.list_moves(nodes, batch, brood);
    count = tree.judge(0, nodes, brood, count, moves_left);
    if is_reflected {
        count = tree.judge(1, nodes, brood, count, moves_left);
    }
    let alive = brood.alive[..count].iter().map(|&child| usize::from(child));
    children.clear();
    children.extend(alive.clone().map(|child| nodes[usize::from(brood.links[child].parent)]));
    for (node, child) in children.iter_mut().zip(alive) {
        node.link = brood.links[child];
        // Without a reflection the second change is all zeros, and harmless.
        for view in 0..2 {
            let change = &brood.changes[view][child];
            node.views[view][usize::from(change.group)] = change.placement;
            node.estimates[view] = change.estimate;
        }
    }
}

impl<const GROUPS: usize> Tree for Batched<'_, GROUPS> {
    fn estimate(&self) -> u32 {
        self.root.estimates[0].max(self.root.estimates[1]) as u32
    }

    fn explore(&self, walk: Walk, visitor: &mut Visitor) -> ControlFlow<()> {
        // A wide batch runs ahead of the first solution, which a short walk would feel.
        let width = (walk.likely_nodes / 64).clamp(8, WIDEST as u64) as usize;
        let mut brood = Brood {
            links: [self.root.link; MOST_CHILDREN],
            changes: [[Change::default(); MOST_CHILDREN]; 2],
            alive: [0; MOST_CHILDREN],
        };
        let mut levels = vec![Level { nodes: vec![self.root], expanded: 0 }];
        let mut depth = 0;
        loop {
            let level = &mut levels[depth];
            let batch = level.expanded..level.nodes.len().min(level.expanded + width);
            level.expanded = batch.end;
            if batch.is_empty() {
                let Some(above) = depth.checked_sub(1) else { return ControlFlow::Continue(()) };
                depth = above;
            } else if depth == walk.depth as usize {
                batch
                    .into_iter()
                    .try_for_each(|at| visitor.arrive(|| path(&levels[..=depth], at)))?;
            } else {
                let forced = walk.prefix.get(depth);
                visitor.expand(if forced.is_some() { 0 } else { batch.len() })?;
                depth += 1;
                if levels.len() == depth {
                    levels.push(Level { nodes: Vec::with_capacity(2 * width), expanded: 0 });
                }
                let (above, below) = levels.split_at_mut(depth);
                let (nodes, children) = (&above[depth - 1].nodes, &mut below[0]);
                let moves_left = walk.bound as i32 - depth as i32;
                expand(self, nodes, batch, moves_left, &mut brood, &mut children.nodes);
                children.expanded = 0;
                if let Some(&step) = forced {
                    children.nodes.retain(|node| node.link.step == step);
                }
            }
        }
    }
}

/// The moves that lead to the node at place `at` in the last of `levels`.
fn path<const GROUPS: usize>(levels: &[Level<GROUPS>], mut at: usize) -> Vec<Move> {
    let mut path = vec![Move::Up; levels.len() - 1];
    for (step, level) in path.iter_mut().zip(&levels[1..]).rev() {
        let link = level.nodes[at].link;
        (*step, at) = (link.step, link.parent.into());
    }
    path
}
