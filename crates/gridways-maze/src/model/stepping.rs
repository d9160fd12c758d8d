//! Which steps are legal under any rules. This is the plain version, which looks at one cell at a time.
//!
//! A *move* is a step or a link. Where several moves lead from one cell to another, only the
//! cheapest counts, and of equally cheap ones the step. A path is then the same as its list of cells.

use gridways_core::Cell;

use super::direction::{self, LINK};
use super::lattice::Lattice;
use super::map::Map;
use super::prices::{Prices, Units};
use super::walker::{Machine, Move, Position, Rule, States};

impl Map {
    /// Whether a move may end at this cell of the grid.
    #[inline]
    pub(crate) fn can_enter(&self, cell: Cell) -> bool {
        self.grid.is_open(cell) || self.rules().breaks_walls() && self.grid.size().contains(cell)
    }

    /// Whether the cells that a diagonal or a knight's step passes are open enough for it.
    pub(crate) fn has_room(&self, from: Cell, dir: usize, is_open: impl Fn(Cell) -> bool) -> bool {
        let lattice = self.lattice();
        if !direction::is_diagonal(dir) || lattice.hex.is_some() {
            return true;
        }
        let [one, other] =
            direction::passed(dir).map(|by| lattice.shifted(from, by).is_some_and(&is_open));
        if direction::is_knight(dir) {
            one && other
        } else {
            self.moves.allows_diagonal(one, other)
        }
    }

    /// As [`step`](Self::step), even if another move to the same cell is cheaper.
    fn any_step(&self, lattice: Lattice, from: Cell, dir: usize) -> Option<Cell> {
        let to = lattice.neighbour(from, dir).filter(|&to| to != from && self.can_enter(to))?;
        let is_legal = lattice.steps(from) >> dir & 1 == 1
            && self.has_room(from, dir, |cell| self.grid.is_open(cell))
            && self.rules().barrier(lattice.size, from, to, dir).is_none();
        is_legal.then_some(to)
    }

    /// Where the step in the direction `dir` leads, if it is legal.
    pub(crate) fn step(&self, from: Cell, dir: usize) -> Option<Cell> {
        let lattice = self.lattice();
        let may_have_rival = lattice.has_short_axis() || self.rules().is_link_end(from);
        self.any_step(lattice, from, dir)
            .filter(|&to| !may_have_rival || self.move_between(from, to) == Some(dir))
    }

    /// The direction of the legal move from one cell to another, which is [`LINK`] for a link.
    pub(crate) fn move_between(&self, from: Cell, to: Cell) -> Option<usize> {
        let lattice = self.lattice();
        let leads_there = |&dir: &usize| {
            lattice.neighbour(from, dir) == Some(to) && self.any_step(lattice, from, dir).is_some()
        };
        let is_near = lattice.gaps(from, to).into_iter().all(|gap| gap <= 2);
        let steps =
            direction::each_of(if is_near { lattice.steps(from) } else { 0 }).filter(leads_there);
        let link = self
            .rules()
            .links
            .as_ref()
            .and_then(|links| links.cost(from, to))
            .filter(|_| self.can_enter(to));
        let price =
            |dir| Prices::<f64>::new(self, Units::of(self.costs.as_deref())).of_move(from, to, dir);
        steps
            .chain(link.map(|_| LINK))
            .reduce(|best, dir| if price(dir) < price(best) { dir } else { best })
    }

    /// A bit for the direction of each legal step out of `cell`.
    pub(crate) fn steps_from(&self, cell: Cell) -> u32 {
        direction::those(self.lattice().steps(cell), |dir| self.step(cell, dir).is_some())
    }

    /// A bit for each direction in which lies a neighbour with a legal step to `cell`.
    pub(crate) fn steps_to(&self, cell: Cell) -> u32 {
        let lattice = self.lattice();
        let leads_here = |from: Cell, dir| {
            self.can_enter(from) && self.step(from, direction::opposite(dir)).is_some()
        };
        direction::those(lattice.steps(cell), |dir| {
            lattice.neighbour(cell, dir).is_some_and(|from| leads_here(from, dir))
        })
    }

    /// The other ends of the legal links out of `cell`, or into it if `is_reversed`, with their costs.
    #[inline]
    pub(crate) fn legal_links(
        &self,
        cell: Cell,
        is_reversed: bool,
    ) -> impl Iterator<Item = (Cell, f64)> {
        self.rules().links_at(cell, is_reversed).iter().copied().filter(move |&(other, _)| {
            let (from, to) = if is_reversed { (other, cell) } else { (cell, other) };
            let is_far = self.lattice().gaps(from, to).into_iter().any(|gap| gap > 2);
            self.can_enter(other) && (is_far || self.move_between(from, to) == Some(LINK))
        })
    }

    /// The cells that one legal move leads to.
    pub(crate) fn successors(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let steps = direction::each_of(self.lattice().steps(cell))
            .filter_map(move |dir| self.step(cell, dir));
        steps.chain(self.legal_links(cell, false).map(|(to, _)| to))
    }
}

/// A walker at a cell, in a state.
pub(crate) struct Standing<'a> {
    map: &'a Map,
    machine: &'a Machine,
    states: States,
    parity: usize,
    position: Position<'a>,
    /// A bit for the direction of each step that is legal on the map and not barred by a door.
    pub(crate) steps: u32,
}

impl<'a> Standing<'a> {
    /// `steps` are the map's legal [steps from](Map::steps_from) the cell.
    #[inline(always)]
    pub(crate) fn new(
        map: &'a Map,
        machine: &'a Machine,
        cell: Cell,
        state: u32,
        mut steps: u32,
    ) -> Self {
        let (states, rules) = (machine.split(state), map.rules());
        if machine.has_doors {
            let (lattice, is_free) = (map.lattice(), |cell| !machine.closes(&states, cell));
            let has_room = |dir| {
                dir < 4 || map.has_room(cell, dir, |side| map.grid.is_open(side) && is_free(side))
            };
            steps = direction::those(steps, |dir| {
                lattice.neighbour(cell, dir).is_some_and(is_free) && has_room(dir)
            });
        }
        let mut open = steps;
        if rules.breaks_walls() {
            let lattice = map.lattice();
            open = direction::those(steps, |dir| {
                lattice.neighbour(cell, dir).is_some_and(|to| map.grid.is_open(to))
            });
        }
        let parity = rules.hex.map_or(0, |hex| hex.parity(cell));
        Self { map, machine, states, parity, position: machine.position(cell, parity, open), steps }
    }

    /// Whether a door bars a move that the map allows.
    #[inline(always)]
    pub(crate) fn is_barred(&self, to: Cell, dir: usize) -> bool {
        if dir == LINK { self.machine.closes(&self.states, to) } else { self.steps >> dir & 1 == 0 }
    }

    /// The state after a move that is not barred, and its fees. Or else the rule that forbids it.
    #[inline(always)]
    pub(crate) fn take(&self, to: Cell, dir: usize) -> Result<(u32, f64), &'a dyn Rule> {
        let enters_wall = if dir == LINK {
            !self.map.grid.is_open(to)
        } else {
            self.position.open >> dir & 1 == 0
        };
        let heading = self.machine.heading(self.parity, dir);
        self.machine.step(&self.states, &Move { from: self.position, to, heading, enters_wall })
    }

    /// Whether the step in the direction `dir` is legal and enters no wall.
    pub(crate) fn is_open(&self, dir: usize) -> bool {
        self.position.open >> dir & 1 == 1
    }

    /// A rule that does not let the path end here, if there is one.
    #[inline(always)]
    pub(crate) fn forbids_stop(&self) -> Option<&'a dyn Rule> {
        self.machine.forbids_stop(&self.states, &self.position)
    }
}
