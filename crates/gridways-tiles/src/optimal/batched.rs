//! A depth-first search over pattern databases that expands the top of its stack all at once.
//!
//! Node by node, the search would wait for memory at each look-up and then mispredict the branch
//! on its result. A batch goes through short passes with no such branch: list the moves, ask for
//! the entries, read them and close ranks. Children take their parents' place in order, so paths
//! come out as from a plain depth-first search.

use std::ops::{ControlFlow, Range};

use super::batch::{Child, MAX_CHILDREN, Node, WIDEST, room};
use super::lane::{Lane, View};
use super::subtree::{Tree, Visitor, Walk};
use crate::Move;
use crate::pattern_db::{Automaton, Database};

const MOVES_PER_WORD: usize = 32;

/// The ways from one board, judged by views of up to `GROUPS` groups each.
pub(super) struct Batched<'a, const GROUPS: usize> {
    views: Vec<View<'a, GROUPS>>,
    automaton: &'a Automaton,
    offsets: [i8; 4],
    blank: u8,
}

impl<'a, const GROUPS: usize> Batched<'a, GROUPS> {
    /// `homes` gives, for each place, the home of the tile there.
    pub(super) fn new(
        database: &'a Database,
        automaton: &'a Automaton,
        homes: &[u32],
        blank: usize,
    ) -> Self {
        let views = database.views.iter().map(|view| View::new(database, view, homes)).collect();
        let cols = database.size().cols as i8;
        Self { views, automaton, offsets: [-cols, cols, -1, 1], blank: blank as u8 }
    }
}

impl<const GROUPS: usize> Tree for Batched<'_, GROUPS> {
    fn estimate(&self) -> u32 {
        self.views.iter().map(View::estimate).fold(0, u32::max)
    }

    fn explore(&self, walk: Walk, visitor: &mut Visitor) -> ControlFlow<()> {
        // A wide batch runs ahead of the first solution, which a short walk would feel.
        let width = (walk.likely_nodes / 32).clamp(4, WIDEST as u64) as usize;
        let mut stack = Stack::new(self, walk);
        for &step in walk.prefix {
            expand(&mut stack, 1, Some(step));
        }
        while let Some(top) = stack.len.checked_sub(1) {
            let open = (0..stack.len).rev().take(width).take_while(|&at| !stack.is_end(at)).count();
            if open == 0 {
                visitor.arrive(stack.nodes[top].depth.into(), || stack.path(top))?;
                stack.len = top;
            } else {
                visitor
                    .expand(stack.nodes[stack.top(open)].iter().map(|node| node.depth.into()))?;
                expand(&mut stack, open, None);
            }
        }
        ControlFlow::Continue(())
    }
}

/// The nodes that wait, the next one last. Each column keeps room above `len`.
struct Stack<'a, const GROUPS: usize> {
    tree: &'a Batched<'a, GROUPS>,
    walk: Walk<'a>,
    len: usize,
    nodes: Vec<Node>,
    /// Each node's moves from the root, two bits each. A column for each word.
    paths: Vec<Vec<u64>>,
    lanes: Vec<Lane<'a, GROUPS>>,
    /// The batch that is being expanded, and those of its children that are not ruled out yet.
    parents: [Node; WIDEST],
    alive: [Child; MAX_CHILDREN],
}

/// Replaces the top `count` nodes by those of their children that the walk allows.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand<const GROUPS: usize>(stack: &mut Stack<GROUPS>, count: usize, only: Option<Move>) {
    let batch = stack.top(count);
    let mut count = stack.list_moves(batch.clone());
    if let Some(step) = only {
        (stack.alive[0], count) = (Child::new(0, step), 1);
    }
    for lane in &mut stack.lanes {
        count = lane.judge(batch.clone(), &stack.parents, &mut stack.alive[..count]);
    }
    stack.replace(batch, count);
}

impl<'a, const GROUPS: usize> Stack<'a, GROUPS> {
    fn new(tree: &'a Batched<GROUPS>, walk: Walk<'a>) -> Self {
        let allowance = walk.allowance(1) as i16;
        let root = Node { state: tree.blank.into(), depth: 0, allowance, blank: tree.blank };
        Self {
            tree,
            walk,
            len: 1,
            nodes: vec![root],
            paths: vec![vec![0]; walk.longest() as usize / MOVES_PER_WORD + 1],
            lanes: tree.views.iter().map(|view| Lane::new(view, tree.offsets)).collect(),
            parents: [root; WIDEST],
            alive: [Child::default(); MAX_CHILDREN],
        }
    }

    fn top(&self, count: usize) -> Range<usize> {
        self.len - count..self.len
    }

    #[inline]
    fn is_end(&self, at: usize) -> bool {
        u32::from(self.nodes[at].depth) == self.walk.depth || self.lanes[0].is_solved(at)
    }

    fn path(&self, at: usize) -> Vec<Move> {
        let bits =
            |made: usize| self.paths[made / MOVES_PER_WORD][at] >> (made % MOVES_PER_WORD * 2);
        (0..self.nodes[at].depth.into()).map(|made| Move::ALL[bits(made) as usize % 4]).collect()
    }

    /// Takes up a batch, lists the moves from it that the automaton allows, and counts them.
    #[inline(always)]
    fn list_moves(&mut self, batch: Range<usize>) -> usize {
        let parents = &mut self.parents[..batch.len()];
        parents.copy_from_slice(&self.nodes[batch]);
        let mut count = 0;
        for (parent, node) in parents.iter().enumerate() {
            let states = self.tree.automaton.after(node.state);
            for step in [Move::Right, Move::Left, Move::Down, Move::Up] {
                self.alive[count % MAX_CHILDREN] = Child::new(parent, step);
                count += usize::from(states[step as usize] != Automaton::REJECT);
            }
        }
        count
    }

    /// Puts the first `count` children alive where the batch was.
    #[inline(always)]
    fn replace(&mut self, batch: Range<usize>, count: usize) {
        let (alive, tree, walk) = (&self.alive[..count], self.tree, self.walk);
        self.len = batch.start + count;
        for (node, child) in room(&mut self.nodes, batch.start..self.len).iter_mut().zip(alive) {
            let (parent, step) = (&self.parents[child.parent()], child.step());
            *node = Node {
                state: tree.automaton.after(parent.state)[step],
                depth: parent.depth + 1,
                allowance: walk.allowance(u32::from(parent.depth) + 2) as i16,
                blank: parent.blank.wrapping_add_signed(tree.offsets[step]),
            };
            tree.automaton.prefetch(node.state);
        }
        let mut words = [0; WIDEST];
        for (place, column) in self.paths.iter_mut().enumerate() {
            words[..batch.len()].copy_from_slice(&column[batch.clone()]);
            for (word, child) in room(column, batch.start..self.len).iter_mut().zip(alive) {
                let made = usize::from(self.parents[child.parent()].depth);
                let step = child.step() as u64 * u64::from(made / MOVES_PER_WORD == place);
                *word = words[child.parent()] | step << (made % MOVES_PER_WORD * 2);
            }
        }
        for lane in &mut self.lanes {
            lane.push(batch.start, alive);
        }
    }
}
