//! The interface that a movement rule implements so that the generic searches work on it.

use gridways_core::{Cell, Size};

use super::goals::Goals;
use crate::model::Length;

/// The most nodes that [`Graph::expand`] is given at once.
pub(crate) const BATCH: usize = 16;

/// A node is a position in a table of [`Graph::size`]. That table is the map's grid, or if the
/// walker has states, one copy of the grid for each state, one below the other.
pub(crate) type Node = Cell;

/// One step out of a node, or into it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// The node at its other end.
    pub(crate) node: Node,
    /// The direction in which it is taken, or [`LINK`](crate::model::direction::LINK).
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

/// A directed graph with steps of length 0 or more. At most one step leads from any node to any other.
pub(crate) trait Graph: Copy {
    type Length: Length;

    /// Whether every step leads to one of the eight neighbours, and a route may leave out the cells
    /// of a straight run.
    const IS_FLAT: bool = false;

    /// Whether a cell has several nodes.
    const HAS_STATES: bool = false;

    /// The dimensions of the table of nodes.
    fn size(&self) -> Size;

    /// The steps out of `node`.
    fn successors(&self, node: Node) -> impl Iterator<Item = Step>;

    /// The steps into `node`. Where paths tie, searches prefer the earlier steps.
    fn predecessors(&self, node: Node) -> impl Iterator<Item = Step>;

    /// `length` plus the length of a `step` out of `from`. Unless the graph
    /// [has free steps](Self::has_free_steps), the result is greater than `length`.
    fn extend(&self, length: Self::Length, from: Node, step: Step) -> Self::Length;

    /// The same graph, ready for calls of [`heuristic`](Self::heuristic) with these goals.
    #[inline(always)]
    fn aimed_at(self, _goals: &Goals) -> Self {
        self
    }

    /// A lower bound on the length from `node` to the nearest goal.
    fn heuristic(&self, node: Node, goals: &Goals) -> Self::Length;

    /// The length of a step that pays one unit of cost.
    fn unit(&self) -> Self::Length;

    fn range(&self) -> LengthRange;

    /// Whether a step may have a length of 0.
    fn has_free_steps(&self) -> bool;

    /// Whether a step may be a link.
    fn has_links(&self) -> bool;

    /// The same graph with every step reversed.
    fn reversed(self) -> Self;

    /// Whether steps lead from `node` in enough directions that one of them gets nearer to any other cell.
    fn is_surrounded(&self, node: Node) -> bool;

    /// A superset of the nodes whose steps change when `cell` is edited.
    fn affected_by(&self, cell: Cell) -> impl Iterator<Item = Node>;

    // The defaults of the next three are right for a graph without states.

    /// The cell of the grid at which `node` stands.
    #[inline(always)]
    fn cell(&self, node: Node) -> Cell {
        node
    }

    /// The nodes at which a path from `cell` may begin. Unless the graph is reversed, there is one.
    #[inline(always)]
    fn starts(&self, cell: Cell) -> impl Iterator<Item = Node> {
        std::iter::once(cell)
    }

    /// Whether a path may end at `node`.
    #[inline(always)]
    fn is_end(&self, _node: Node) -> bool {
        true
    }

    #[inline(always)]
    fn is_goal(&self, node: Node, goals: &Goals) -> bool {
        goals.contains(self.cell(node)) && self.is_end(node)
    }

    // A graph overrides the remaining methods only for speed.

    /// A mask of the steps out of `node` that may improve on `_known`, which holds each node's best
    /// length so far, [flipped](Length::flipped). 0 selects no step. Any other value is interpreted
    /// only by [`expand`](Self::expand).
    #[inline(always)]
    fn select_steps(&self, _length: Self::Length, _node: Node, _known: &[Self::Length]) -> u8 {
        1
    }

    /// Calls `each` for the `selected` steps out of a `batch` of nodes: with the length at the end
    /// of the step, the node that it leaves, and the step.
    #[inline(always)]
    fn expand(
        &self,
        batch: &[(Self::Length, Node); BATCH],
        selected: [u8; BATCH],
        mut each: impl FnMut(Self::Length, Node, Step),
    ) {
        for (&(length, node), _) in batch.iter().zip(selected).filter(|&(_, steps)| steps != 0) {
            for step in self.successors(node) {
                each(self.extend(length, node, step), node, step);
            }
        }
    }
}
