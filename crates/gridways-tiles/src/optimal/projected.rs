//! The search for a partial goal, or in multi-tile moves, over projection tables.
//!
//! It is depth-first, but expands several nodes of one depth together, so that their waits for
//! memory overlap.

use std::ops::ControlFlow;

use super::subtree::{Keep, Traversal, Tree, Visitor};
use super::transpositions::{Transpositions, Visit, hash_of};
use crate::internal::BoardExt;
use crate::pattern_db::{MAX_CELLS, Probe, ProjectedView, Projections, Successors, Table};
use crate::{Board, Metric, Move, Moves, UBig};

/// The most nodes that are expanded together.
const MAX_BATCH: usize = 64;
/// With this many tiles that repeat others, the search uses a transposition table.
const MIN_REPEATS: usize = 3;

/// The search tree of one board of `W` columns.
pub(super) struct Projected<'a, const W: usize> {
    /// With its tiles numbered by class, as are the goal's.
    board: Board,
    goal: Board,
    metric: Metric,
    views: Vec<View<'a>>,
    successors: &'a Successors,
    has_transpositions: bool,
}

struct View<'a> {
    table: &'a Table,
    /// The image of each move.
    steps: [Move; 4],
    root: Probe,
}

#[derive(Clone, Copy)]
struct Node {
    /// The index of its parent in the stack.
    parent: u32,
    estimate: i16,
    /// The move that led here. The root has the count 0.
    step: Move,
    count: u8,
    blank: u8,
}

/// A node's real position, which is kept only for the transposition table.
#[derive(Clone, Copy)]
struct Position {
    tiles: [u8; MAX_CELLS],
    hash: u128,
}

impl<'a, const W: usize> Projected<'a, W> {
    pub(super) fn new(projections: &'a Projections, [board, goal]: [Board; 2]) -> Self {
        let (size, metric) = (board.size(), projections.key.metric);
        let view = |view: &ProjectedView| {
            let table = &projections.tables[view.table];
            let steps = Move::ALL.map(|step| view.symmetry.image(step));
            View { table, steps, root: table.locate::<W>(&view.colours_of(&board), metric) }
        };
        let views = projections.views.iter().map(view).collect();
        let classes = board.tiles().iter().max().map_or(0, |&last| last as usize);
        let has_transpositions = size.cells() - 1 - classes >= MIN_REPEATS;
        Self { board, goal, metric, views, successors: &projections.successors, has_transpositions }
    }
}

impl<const W: usize> Tree for Projected<'_, W> {
    fn estimate(&self) -> u32 {
        let estimate = self.views.iter().map(|view| view.root.distance as u32).fold(0, u32::max);
        super::with_parity(estimate, &self.board, &self.goal, self.metric)
    }

    fn stride(&self) -> u32 {
        super::stride(&self.goal, self.metric)
    }

    fn can_split(&self) -> bool {
        !self.has_transpositions
    }

    fn explore(&self, traversal: Traversal, visitor: &mut Visitor) -> ControlFlow<()> {
        let mut stack = Stack::new(self, &traversal, visitor.keep());
        // A wide batch expands nodes past the first solution, which is a large waste in a small
        // search.
        let width = match visitor.keep() {
            Keep::All | Keep::Count if self.has_transpositions => 1,
            _ => (traversal.likely_nodes / 64).clamp(1, MAX_BATCH as u64) as usize,
        };
        let first_depth = stack.nodes.len() - 1;
        // For each depth, the nodes that are still to be visited. Each range ends where the nodes of
        // the next depth begin.
        let mut levels = Vec::new();
        levels.push(first_depth..first_depth + 1);
        let mut batch = Vec::with_capacity(width);
        while let depth = (first_depth + levels.len()).wrapping_sub(1) as u32
            && let Some(level) = levels.last_mut()
        {
            stack.nodes.truncate(level.end);
            batch.clear();
            for at in level.by_ref() {
                if stack.visit(at, depth, &traversal, visitor)? {
                    batch.push(at);
                }
                if batch.len() == width {
                    break;
                }
            }
            if batch.is_empty() {
                levels.pop();
                continue;
            }
            visitor.expand(std::iter::repeat_n(depth, batch.len()))?;
            let first = stack.nodes.len();
            batch.iter().for_each(|&parent| stack.list_moves(parent));
            evaluate(&mut stack, first, traversal.max_estimate(depth + 1) as i16);
            levels.push(first..stack.nodes.len());
        }
        ControlFlow::Continue(())
    }
}

/// The open nodes and their ancestors.
struct Stack<'a, const W: usize> {
    tree: &'a Projected<'a, W>,
    nodes: Vec<Node>,
    /// For each node, a probe for each view. It may be longer than that, as may `positions`.
    probes: Vec<Probe>,
    positions: Vec<Position>,
    seen: Option<Transpositions>,
    /// The indices of the new nodes that no view has pruned yet.
    alive: Vec<usize>,
}

/// Looks up the nodes from index `first` on, and keeps those whose estimate is at most
/// `max_estimate`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn evaluate<const W: usize>(stack: &mut Stack<W>, first: usize, max_estimate: i16) {
    let Stack { tree, nodes, probes, alive, .. } = stack;
    let views = tree.views.len();
    if probes.len() < nodes.len() * views {
        probes.resize(2 * nodes.len() * views, Probe::default());
    }
    alive.clear();
    alive.extend(first..nodes.len());
    // A move that is horizontal in a view stays in the same cache line, so those views go first.
    let step = nodes.get(first).map_or(0, |node| node.step as usize);
    let is_slow = |&(_, view): &(usize, &View)| view.steps[step].is_vertical();
    let numbered = tree.views.iter().enumerate();
    for (number, view) in numbered.clone().filter(|it| !is_slow(it)).chain(numbered.filter(is_slow))
    {
        for &at in &*alive {
            let Node { parent, step, count, .. } = nodes[at];
            let mut probe = probes[parent as usize * views + number];
            (0..count).for_each(|_| view.table.slide::<W>(&mut probe, view.steps[step as usize]));
            view.table.prefetch(&probe);
            probes[at * views + number] = probe;
        }
        let mut kept = 0;
        for index in 0..alive.len() {
            let at = alive[index];
            let probe = &mut probes[at * views + number];
            view.table.update(probe);
            nodes[at].estimate = nodes[at].estimate.max(probe.distance);
            alive[kept] = at;
            kept += usize::from(probe.distance <= max_estimate);
        }
        alive.truncate(kept);
    }
    for (to, &from) in (first..).zip(&*alive) {
        nodes[to] = nodes[from];
        (0..views).for_each(|view| probes[to * views + view] = probes[from * views + view]);
    }
    nodes.truncate(first + alive.len());
}

impl<'a, const W: usize> Stack<'a, W> {
    /// A stack that holds the root, and a node for each move of the traversal's prefix.
    fn new(tree: &'a Projected<W>, traversal: &Traversal, keep: Keep) -> Self {
        let blank = tree.board.blank() as u8;
        let mut root = Position { tiles: [0; MAX_CELLS], hash: 0 };
        for (place, &class) in tree.board.tiles().iter().enumerate().filter(|it| *it.1 != 0) {
            (root.tiles[place], root.hash) = (class as u8, root.hash ^ hash_of(class, place));
        }
        let mut stack = Self {
            tree,
            nodes: vec![Node { parent: 0, estimate: 0, step: Move::Up, count: 0, blank }],
            probes: tree.views.iter().map(|view| view.root).collect(),
            positions: vec![root],
            seen: tree.has_transpositions.then(|| Transpositions::new(traversal, keep)),
            alive: Vec::new(),
        };
        let prefix = Moves::from_iter(traversal.prefix.iter().copied()).in_metric(tree.metric);
        for (parent, (step, count)) in prefix.runs().enumerate() {
            stack.list_moves(parent);
            let is_next = |node: &Node| (node.step, node.count.into()) == (step, count);
            let next = stack.nodes.drain(parent + 1..).find(is_next);
            stack.nodes.extend(next);
            evaluate(&mut stack, parent + 1, i16::MAX);
        }
        stack
    }

    /// Pushes a node for each move from `parent`.
    #[inline]
    fn list_moves(&mut self, parent: usize) {
        let Node { step, count, blank, .. } = self.nodes[parent];
        let moves = self.tree.successors.of(blank, (count > 0).then_some(step)).iter();
        let parent = parent as u32;
        self.nodes.extend(moves.map(|&(step, count, blank)| Node {
            parent,
            estimate: 0,
            step,
            count,
            blank,
        }));
    }

    /// Reports the node if it ends a path. Returns whether it must be expanded.
    #[inline]
    fn visit(
        &mut self,
        at: usize,
        depth: u32,
        traversal: &Traversal,
        visitor: &mut Visitor,
    ) -> ControlFlow<(), bool> {
        let solutions =
            if depth == traversal.depth || self.nodes[at].estimate == 0 && self.is_goal(at) {
                visitor.found_path(depth, || self.path(at))?;
                UBig::ONE
            } else if self.seen.is_none() {
                return ControlFlow::Continue(true);
            } else {
                let hash = self.locate(at);
                match self.seen.as_mut().map(|seen| seen.visit(hash, depth)) {
                    Some(Visit::Count(count)) => visitor.found_again(count),
                    visit => return ControlFlow::Continue(matches!(visit, Some(Visit::Expand))),
                }
            };
        if let Some(seen) = &mut self.seen {
            let hashes = lineage(&self.nodes, at).skip(1).map(|at| self.positions[at].hash);
            seen.add_solutions(&solutions, hashes.zip((0..depth).rev()), visitor)?;
        }
        ControlFlow::Continue(false)
    }

    /// Stores the node's real position, and returns its hash.
    #[inline]
    fn locate(&mut self, at: usize) -> u128 {
        let Node { parent, step, count, .. } = self.nodes[at];
        let mut position = self.positions[parent as usize];
        let mut blank = usize::from(self.nodes[parent as usize].blank);
        for _ in 0..count {
            let next = blank.wrapping_add_signed([-(W as isize), W as isize, -1, 1][step as usize]);
            let class = position.tiles[next % MAX_CELLS];
            position.tiles[blank % MAX_CELLS] = class;
            position.hash ^= hash_of(class.into(), next) ^ hash_of(class.into(), blank);
            blank = next;
        }
        if self.positions.len() <= at {
            self.positions.resize(2 * at, position);
        }
        self.positions[at] = position;
        position.hash
    }

    /// Whether the node matches the goal, by replaying its path. Distance 0 in the tables does not
    /// prove that, since they may give several classes one colour.
    fn is_goal(&self, at: usize) -> bool {
        let mut board = self.tree.board.clone();
        self.path(at).into_iter().all(|step| board.slide(step)) && board.matches(&self.tree.goal)
    }

    fn path(&self, at: usize) -> Vec<Move> {
        let slides =
            |at: usize| std::iter::repeat_n(self.nodes[at].step, self.nodes[at].count.into());
        let mut path: Vec<Move> = lineage(&self.nodes, at).flat_map(slides).collect();
        path.reverse();
        path
    }
}

/// The index of a node, of its parent, and so on up to the root.
fn lineage(nodes: &[Node], at: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(at), |&at| (at > 0).then(|| nodes[at].parent as usize))
}
