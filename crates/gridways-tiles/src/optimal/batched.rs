//! A depth-first search over pattern databases that expands up to 64 nodes from the top of its
//! stack at once.
//!
//! Expanding one node at a time, the search would wait for memory at each look-up, and then
//! mispredict the branch on its result. A batch instead goes through three short loops without such
//! a branch: list the moves, prefetch the table entries, then read them and drop the pruned
//! children. The children replace their parents in order, so paths are found in the same order as
//! by a plain depth-first search.

use std::ops::{ControlFlow, Range};

use super::batch::{Child, MAX_BATCH, MAX_CHILDREN, Node, slots_mut};
use super::subtree::{Traversal, Tree, Visitor};
use super::view_choice::choose;
use super::view_stack::{View, ViewStack};
use crate::Move;
use crate::pattern_db::{Automaton, Database};

const MOVES_PER_WORD: usize = 32;

/// The search tree of one board. Its estimate is the greatest of several views, each the sum of up
/// to `GROUPS` pattern databases.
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
        let views = choose(database, homes, blank)
            .into_iter()
            .map(|view| View::new(database, view, homes))
            .collect();
        let cols = database.size().cols as i8;
        Self { views, automaton, offsets: [-cols, cols, -1, 1], blank: blank as u8 }
    }
}

impl<const GROUPS: usize> Tree for Batched<'_, GROUPS> {
    fn estimate(&self) -> u32 {
        self.views.iter().map(View::estimate).fold(0, u32::max)
    }

    fn explore(&self, traversal: Traversal, visitor: &mut Visitor) -> ControlFlow<()> {
        // A wide batch expands nodes past the first solution. In a small search that waste would be
        // a large share, so small searches get narrow batches.
        let width = (traversal.likely_nodes / 32).clamp(4, MAX_BATCH as u64) as usize;
        let mut stack = Stack::new(self, traversal);
        for &step in traversal.prefix {
            expand(&mut stack, 1, Some(step));
        }
        while let Some(top) = stack.len.checked_sub(1) {
            let open = (0..stack.len).rev().take(width).take_while(|&at| !stack.is_end(at)).count();
            if open == 0 {
                visitor.found_path(stack.nodes[top].depth.into(), || stack.path(top))?;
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

/// The open nodes, with the next one to expand last. Each field is a separate vector, and may be
/// longer than `len`.
struct Stack<'a, const GROUPS: usize> {
    tree: &'a Batched<'a, GROUPS>,
    traversal: Traversal<'a>,
    len: usize,
    nodes: Vec<Node>,
    /// Each node's moves from the root, at two bits each. `paths[w][node]` is word w of that node's
    /// path.
    paths: Vec<Vec<u64>>,
    view_stacks: Vec<ViewStack<'a, GROUPS>>,
    /// The batch that is being expanded.
    parents: [Node; MAX_BATCH],
    /// The children of `parents` that have not been pruned yet.
    alive: [Child; MAX_CHILDREN],
}

/// Replaces the top `count` nodes by those of their children that are within the bound. If `only`
/// is given, no other move is tried.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand<const GROUPS: usize>(stack: &mut Stack<GROUPS>, count: usize, only: Option<Move>) {
    let batch = stack.top(count);
    let mut count = stack.list_moves(batch.clone());
    if let Some(step) = only {
        (stack.alive[0], count) = (Child::new(0, step), 1);
    }
    for view_stack in &mut stack.view_stacks {
        count = view_stack.prune(batch.clone(), &stack.parents, &mut stack.alive[..count]);
    }
    stack.replace(batch, count);
}

impl<'a, const GROUPS: usize> Stack<'a, GROUPS> {
    fn new(tree: &'a Batched<GROUPS>, traversal: Traversal<'a>) -> Self {
        let max_estimate = traversal.max_estimate(1) as i16;
        let root = Node { state: tree.blank.into(), depth: 0, max_estimate, blank: tree.blank };
        Self {
            tree,
            traversal,
            len: 1,
            nodes: vec![root],
            paths: vec![vec![0]; traversal.longest() as usize / MOVES_PER_WORD + 1],
            view_stacks: tree.views.iter().map(|view| ViewStack::new(view, tree.offsets)).collect(),
            parents: [root; MAX_BATCH],
            alive: [Child::default(); MAX_CHILDREN],
        }
    }

    fn top(&self, count: usize) -> Range<usize> {
        self.len - count..self.len
    }

    /// Whether a node ends a path: it is the goal, or is at the traversal's depth limit.
    #[inline]
    fn is_end(&self, at: usize) -> bool {
        u32::from(self.nodes[at].depth) == self.traversal.depth || self.view_stacks[0].is_solved(at)
    }

    fn path(&self, at: usize) -> Vec<Move> {
        let bits =
            |depth: usize| self.paths[depth / MOVES_PER_WORD][at] >> (depth % MOVES_PER_WORD * 2);
        (0..self.nodes[at].depth.into()).map(|depth| Move::ALL[bits(depth) as usize % 4]).collect()
    }

    /// Copies a batch into `parents`, lists in `alive` the moves that the automaton allows, and
    /// returns their number.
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

    /// Replaces the batch by the first `count` children in `alive`.
    #[inline(always)]
    fn replace(&mut self, batch: Range<usize>, count: usize) {
        let (alive, tree, traversal) = (&self.alive[..count], self.tree, self.traversal);
        self.len = batch.start + count;
        for (node, child) in slots_mut(&mut self.nodes, batch.start..self.len).iter_mut().zip(alive)
        {
            let (parent, step) = (&self.parents[child.parent()], child.step());
            *node = Node {
                state: tree.automaton.after(parent.state)[step],
                depth: parent.depth + 1,
                max_estimate: traversal.max_estimate(u32::from(parent.depth) + 2) as i16,
                blank: parent.blank.wrapping_add_signed(tree.offsets[step]),
            };
            tree.automaton.prefetch(node.state);
        }
        let mut words = [0; MAX_BATCH];
        for (place, column) in self.paths.iter_mut().enumerate() {
            words[..batch.len()].copy_from_slice(&column[batch.clone()]);
            for (word, child) in slots_mut(column, batch.start..self.len).iter_mut().zip(alive) {
                let depth = usize::from(self.parents[child.parent()].depth);
                let step = child.step() as u64 * u64::from(depth / MOVES_PER_WORD == place);
                *word = words[child.parent()] | step << (depth % MOVES_PER_WORD * 2);
            }
        }
        for view_stack in &mut self.view_stacks {
            view_stack.push(batch.start, alive);
        }
    }
}
