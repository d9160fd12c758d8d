//! The graph of a walker that carries a state. It has a node for each cell and each state, and its
//! steps are those of the map that the walker's rules allow.

use gridways_core::{Cell, Size};

use super::goals::Goals;
use super::interface::{BATCH, Graph, LengthRange, Node, Step};
use super::shaped::{Shaped, turned};
use super::terrain::Terrain;
use crate::model::walker::Machine;
use crate::model::{Length, Standing};

#[derive(Clone, Copy)]
pub(crate) struct Stateful<'a, L> {
    /// Never reversed.
    cells: Shaped<'a, L>,
    machine: &'a Machine,
    is_reversed: bool,
}

impl<'a, L: Length> Stateful<'a, L> {
    /// The terrain's map [has states](crate::model::Map::has_states).
    pub(crate) fn new(terrain: Terrain<'a>) -> Self {
        let machine = terrain.map.rules().machine.as_deref().expect("the map has states");
        Self { cells: Shaped::new(terrain), machine, is_reversed: false }
    }

    #[inline(always)]
    fn node(&self, cell: Cell, state: u32) -> Node {
        Cell::new(state * self.cells.size().rows + cell.row, cell.col)
    }

    #[inline(always)]
    fn split(&self, node: Node) -> (Cell, u32) {
        let rows = self.cells.size().rows;
        (Cell::new(node.row % rows, node.col), node.row / rows)
    }

    #[inline(always)]
    fn standing(&self, cell: Cell, state: u32) -> Standing<'a> {
        Standing::new(
            self.cells.terrain.map,
            self.machine,
            cell,
            state,
            self.cells.steps(cell, false),
        )
    }

    #[inline(always)]
    fn length(&self, from: Cell, step: Step, fees: f64) -> L {
        let own = self.cells.prices.of_move(from, step.node, step.dir);
        if fees == 0.0 { own } else { own + self.cells.prices.extra(fees) }
    }

    /// Calls `each` with every step that the walker may take from `node`, and its length.
    #[inline(always)]
    fn onward(&self, node: Node, mut each: impl FnMut(Step, L)) {
        let (cell, state) = self.split(node);
        let standing = self.standing(cell, state);
        for step @ Step { node: to, dir } in self.cells.moves(cell, standing.steps, false) {
            if !standing.is_barred(to, dir)
                && let Ok((next, fees)) = standing.take(to, dir)
            {
                each(Step { node: self.node(to, next), dir }, self.length(cell, step, fees));
            }
        }
    }

    /// Calls `each` with every step by which the walker may come to `node`, and its length.
    fn backward(&self, node: Node, mut each: impl FnMut(Step, L)) {
        let (to, state) = self.split(node);
        let candidates = self.machine.states_before(state, to);
        for Step { node: from, dir } in self.cells.predecessors(to) {
            let steps = self.cells.steps(from, false);
            for &before in &candidates {
                let standing =
                    Standing::new(self.cells.terrain.map, self.machine, from, before, steps);
                if !standing.is_barred(to, dir)
                    && let Ok((next, fees)) = standing.take(to, dir)
                    && next == state
                {
                    each(
                        Step { node: self.node(from, before), dir },
                        self.length(from, Step { node: to, dir }, fees),
                    );
                }
            }
        }
    }

    /// The steps out of `node` or into it, as this graph takes them.
    fn list(&self, node: Node, is_into: bool) -> Vec<Step> {
        let mut steps = Vec::with_capacity(8);
        let add = |step: Step, _| {
            steps.push(Step {
                dir: if self.is_reversed { turned(step.dir) } else { step.dir },
                ..step
            })
        };
        if is_into == self.is_reversed {
            self.onward(node, add)
        } else {
            self.backward(node, add)
        }
        steps
    }

    fn is_start(&self, node: Node) -> bool {
        let (cell, state) = self.split(node);
        self.machine.start(cell) == state
    }

    fn can_stop(&self, node: Node) -> bool {
        let (cell, state) = self.split(node);
        self.standing(cell, state).forbids_stop().is_none()
    }
}

impl<L: Length> Graph for Stateful<'_, L> {
    type Length = L;

    const HAS_STATES: bool = true;

    #[inline(always)]
    fn size(&self) -> Size {
        Size::new(self.machine.states * self.cells.size().rows, self.cells.size().cols)
    }

    fn successors(&self, node: Node) -> impl Iterator<Item = Step> {
        self.list(node, false).into_iter()
    }

    fn predecessors(&self, node: Node) -> impl Iterator<Item = Step> {
        self.list(node, true).into_iter()
    }

    fn extend(&self, length: L, from: Node, Step { node, dir }: Step) -> L {
        let (from, to, dir) =
            if self.is_reversed { (node, from, turned(dir)) } else { (from, node, dir) };
        let ((from, state), to) = (self.split(from), self.cell(to));
        let fees = self.standing(from, state).take(to, dir).map_or(0.0, |(_, fees)| fees);
        self.cells.add(length, self.length(from, Step { node: to, dir }, fees))
    }

    fn aimed_at(self, goals: &Goals) -> Self {
        Self { cells: self.cells.aimed_at(goals), ..self }
    }

    /// Rules only forbid steps and add fees, so the bound for the map alone holds.
    #[inline(always)]
    fn heuristic(&self, node: Node, goals: &Goals) -> L {
        self.cells.heuristic(self.cell(node), goals)
    }

    fn unit(&self) -> L {
        self.cells.unit()
    }

    fn range(&self) -> LengthRange {
        self.cells.range()
    }

    #[inline(always)]
    fn has_free_steps(&self) -> bool {
        self.cells.has_free_steps()
    }

    fn has_links(&self) -> bool {
        self.cells.has_links()
    }

    fn reversed(self) -> Self {
        Self { is_reversed: !self.is_reversed, ..self }
    }

    fn is_surrounded(&self, _: Node) -> bool {
        false
    }

    fn affected_by(&self, cell: Cell) -> impl Iterator<Item = Node> {
        self.cells
            .affected_by(cell)
            .flat_map(|cell| (0..self.machine.states).map(move |state| (cell, state)))
            .map(|(cell, state)| self.node(cell, state))
    }

    #[inline(always)]
    fn cell(&self, node: Node) -> Cell {
        self.split(node).0
    }

    fn starts(&self, cell: Cell) -> impl Iterator<Item = Node> {
        let start = self.machine.start(cell);
        let states = if self.is_reversed { 0..self.machine.states } else { start..start + 1 };
        states
            .map(move |state| self.node(cell, state))
            .filter(|&node| !self.is_reversed || self.can_stop(node))
    }

    fn is_end(&self, node: Node) -> bool {
        if self.is_reversed { self.is_start(node) } else { self.can_stop(node) }
    }

    #[inline(always)]
    fn expand(
        &self,
        batch: &[(L, Node); BATCH],
        selected: [u8; BATCH],
        mut each: impl FnMut(L, Node, Step),
    ) {
        for (&(length, node), _) in batch.iter().zip(selected).filter(|&(_, steps)| steps != 0) {
            if self.is_reversed {
                self.backward(node, |step, own| {
                    each(self.cells.add(length, own), node, Step { dir: turned(step.dir), ..step })
                });
            } else {
                self.onward(
                    node,
                    #[inline(always)]
                    |step, own| each(self.cells.add(length, own), node, step),
                );
            }
        }
    }
}
