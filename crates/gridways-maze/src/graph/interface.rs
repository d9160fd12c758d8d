//! The interface that a movement rule implements so that the generic searches work on it.

use gridways_core::internal::SizeExt;
use gridways_core::{Cell, Size};

use super::goals::Goals;
use crate::model::{Length, direction};

/// The most nodes that [`Graph::expand`] is given at once.
pub(crate) const BATCH: usize = 16;

/// A node is a position in a table of [`Graph::size`]. The table begins with the map's grid, so a
/// search that starts at a cell starts at the node with the same row and column. A rule whose walker
/// has a state, such as a heading, adds one more copy of the grid below it for each further state.
pub(crate) type Node = Cell;

/// One step out of a node, or into it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// The node at its other end.
    pub(crate) node: Node,
    /// A code that is unique among the steps out of a node, and among the steps into a node. For a
    /// step to a neighbour it is the direction, from 0 to 7. Other steps use codes from 12 to 251.
    pub(crate) dir: usize,
}

/// The magnitudes of a graph's lengths, from which a search chooses the width of its buckets.
#[derive(Clone, Copy)]
pub(crate) struct LengthRange {
    /// The shortest step that is not free.
    pub(crate) least_step: f64,
    pub(crate) typical_step: f64,
    /// An upper bound on a path's length plus the heuristic at its end.
    pub(crate) most: f64,
}

/// A directed graph with steps of length 0 or more. Steps need not go both ways.
pub(crate) trait Graph: Copy {
    type Length: Length;

    /// No node has more steps out of it.
    const MAX_SUCCESSORS: usize = usize::MAX;

    /// The dimensions of the table of nodes.
    fn size(&self) -> Size;

    /// The steps out of `node`.
    fn successors(&self, node: Node) -> impl Iterator<Item = Step>;

    /// The steps into `node`. Where paths tie, searches prefer the earlier steps.
    fn predecessors(&self, node: Node) -> impl Iterator<Item = Step>;

    /// `length` plus the length of a `step` out of `from`. Unless the graph
    /// [has free steps](Self::has_free_steps), the result is greater than `length`.
    fn extend(&self, length: Self::Length, from: Node, step: Step) -> Self::Length;

    /// A consistent lower bound on the length from `node` to the nearest goal.
    fn heuristic(&self, node: Node, goals: &Goals) -> Self::Length;

    /// The length of a step that pays one unit of cost.
    fn unit(&self) -> Self::Length;

    fn range(&self) -> LengthRange;

    /// Whether a step may have a length of 0.
    fn has_free_steps(&self) -> bool;

    /// The cell of the grid at which `node` stands.
    #[inline(always)]
    fn cell(&self, node: Node) -> Cell {
        node
    }

    #[inline(always)]
    fn is_goal(&self, node: Node, goals: &Goals) -> bool {
        goals.contains(self.cell(node))
    }

    /// The same graph with every step reversed.
    fn reversed(self) -> impl Graph<Length = Self::Length> {
        Reversed(self)
    }

    // The remaining methods have correct defaults. A graph overrides them only for speed.

    /// The source of the step into `node` that has the code `dir`.
    fn step_back(&self, node: Node, dir: usize) -> Node {
        let step = self.predecessors(node).find(|step| step.dir == dir);
        step.expect("a search goes back only by steps that it has taken").node
    }

    /// Whether steps lead from `node` up, down, left and right.
    fn has_all_straight_steps(&self, node: Node) -> bool {
        self.successors(node).filter(|step| step.dir < 4).count() == 4
    }

    /// A superset of the nodes whose steps change when `cell` is edited.
    fn affected_by(&self, _cell: Cell) -> impl Iterator<Item = Node> {
        self.size().iter()
    }

    /// A mask of the steps out of `node` that may improve on `_known`, which holds each node's best
    /// length so far, [flipped](Length::flipped). 0 selects no step. Any other value is interpreted
    /// only by [`expand`](Self::expand).
    fn select_steps(&self, _length: Self::Length, _node: Node, _known: &[Self::Length]) -> u8 {
        1
    }

    /// The `selected` steps out of a `batch` of nodes, each with the length at its end.
    fn expand(
        &self,
        batch: &[(Self::Length, Node); BATCH],
        selected: [u8; BATCH],
    ) -> impl Iterator<Item = (Self::Length, Step)> {
        let nodes = batch.iter().zip(selected).filter(|&(_, steps)| steps != 0);
        nodes.flat_map(move |(&(length, node), _)| {
            self.successors(node).map(move |step| (self.extend(length, node, step), step))
        })
    }
}

#[derive(Clone, Copy)]
struct Reversed<G>(G);

fn reverse_step(step: Step) -> Step {
    Step { dir: direction::opposite(step.dir), ..step }
}

impl<G: Graph> Graph for Reversed<G> {
    type Length = G::Length;

    fn size(&self) -> Size {
        self.0.size()
    }

    fn successors(&self, node: Node) -> impl Iterator<Item = Step> {
        self.0.predecessors(node).map(reverse_step)
    }

    fn predecessors(&self, node: Node) -> impl Iterator<Item = Step> {
        self.0.successors(node).map(reverse_step)
    }

    fn extend(&self, length: G::Length, from: Node, step: Step) -> G::Length {
        self.0.extend(length, step.node, Step { node: from, ..reverse_step(step) })
    }

    fn heuristic(&self, _: Node, _: &Goals) -> G::Length {
        G::Length::default()
    }

    fn unit(&self) -> G::Length {
        self.0.unit()
    }

    fn range(&self) -> LengthRange {
        self.0.range()
    }

    fn has_free_steps(&self) -> bool {
        self.0.has_free_steps()
    }

    fn cell(&self, node: Node) -> Cell {
        self.0.cell(node)
    }

    fn reversed(self) -> impl Graph<Length = G::Length> {
        self.0
    }
}
