//! Each built-in rule as a list of moves. A move is a straight line of one or more steps.

use gridways_core::internal::SizeExt;
use gridways_core::{Cell, Size};

use crate::graph::{PaddedGrid, Terrain};
use crate::model::direction::{EAST, NORTH, SOUTH, WEST, leap, opposite};
use crate::model::walker::{Keys, Rule};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) cell: Cell,
    pub(super) state: u32,
}

pub(super) trait Moves: Copy {
    /// Whether nodes are laid out as one grid for each state, instead of with each cell's states
    /// adjacent. That suits a state that seldom changes.
    const HAS_LAYERS: bool = false;

    /// For dominance pruning: state s is skipped if one of the states from s - 1 down to s -
    /// `BETTER_STATES` has reached the same cell at no greater length.
    const BETTER_STATES: u32 = 0;

    fn states(&self) -> u32;

    /// The most times that one expansion calls `each`.
    fn most_moves(&self) -> usize {
        4
    }

    /// The least cost of a step.
    fn least_step(&self) -> u64;

    /// Calls `each` with the end and the cost of each move, and whether it is legal. Even an illegal move
    /// ends at a node that exists. Returns the work done, in nodes.
    fn expand(&self, node: Node, is_start: bool, each: impl FnMut(Node, u64, bool)) -> u64;

    fn first_state(&self, _start: Cell) -> u32 {
        0
    }

    fn can_stop(&self, _state: u32) -> bool {
        true
    }
}

/// The open cells and their costs.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    open: &'a PaddedGrid,
    size: Size,
    /// Empty if every cell costs `least`.
    units: &'a [u64],
    least: u64,
}

impl<'a> Ground<'a> {
    pub(super) fn new(terrain: &Terrain<'a>) -> Self {
        Self {
            open: terrain.open,
            size: terrain.size,
            units: terrain.units,
            least: terrain.range.least,
        }
    }

    #[inline(always)]
    fn cost(&self, cell: Cell) -> u64 {
        self.units.get(self.size.index(cell)).copied().unwrap_or(self.least)
    }

    /// Calls `each` for the four directions, with the neighbour and whether it is open. In place of a
    /// neighbour off the map, it gives `cell` itself.
    #[inline(always)]
    fn around(&self, cell @ Cell { row, col }: Cell, mut each: impl FnMut(usize, Cell, bool)) {
        let around = self.open.around(self.open.place(cell));
        each(EAST, Cell::new(row, (col + 1).min(self.size.cols - 1)), around >> 5 & 1 == 1);
        each(SOUTH, Cell::new((row + 1).min(self.size.rows - 1), col), around >> 7 & 1 == 1);
        each(WEST, Cell::new(row, col.saturating_sub(1)), around >> 3 & 1 == 1);
        each(NORTH, Cell::new(row.saturating_sub(1), col), around >> 1 & 1 == 1);
    }

    /// The open cells in a line from `cell`, each with the cost of getting there.
    #[inline(always)]
    fn line(&self, mut cell: Cell, dir: usize) -> impl Iterator<Item = (Cell, u64)> {
        let stride = self.open.stride() as isize;
        let (mut place, step, mut cost) = (self.open.place(cell), [1, stride, -1, -stride][dir], 0);
        std::iter::from_fn(move || {
            (place, cell) = (place.wrapping_add_signed(step), leap(cell, dir));
            self.open.get(place).then(|| {
                cost += self.cost(cell);
                (cell, cost)
            })
        })
    }
}

/// 0 along a row, and 1 along a column.
#[inline(always)]
fn axis(dir: usize) -> u32 {
    dir as u32 & 1
}

/// The quarter turns from `facing`, if it is given, to `dir`.
fn quarters(facing: Option<usize>, dir: usize) -> u64 {
    facing.map_or(0, |facing| [0, 1, 2, 1][(4 + dir - facing) % 4])
}

/// A cost for each turn. The state is only the axis of the last step, so turning back is free here. That
/// never pays: it leads back to a cell that the path has visited, and leaving out the loop saves steps and adds
/// no turn. Only a loop back to the start would evade a turn, so none may enter that cell.
#[derive(Clone, Copy)]
pub(super) struct Turns<'a> {
    pub(super) ground: Ground<'a>,
    pub(super) quarter: u64,
    pub(super) facing: Option<usize>,
    pub(super) start: Cell,
}

impl Moves for Turns<'_> {
    fn states(&self) -> u32 {
        2
    }

    fn least_step(&self) -> u64 {
        self.ground.least
    }

    #[inline(always)]
    fn expand(&self, node: Node, is_start: bool, mut each: impl FnMut(Node, u64, bool)) -> u64 {
        self.ground.around(
            node.cell,
            #[inline(always)]
            |dir, cell, is_open| {
                let turns = if is_start {
                    quarters(self.facing, dir)
                } else {
                    (axis(dir) ^ node.state).into()
                };
                let cost = self.ground.cost(cell) + turns * self.quarter;
                each(Node { cell, state: axis(dir) }, cost, is_open & (cell != self.start));
            },
        );
        1
    }
}

/// Straight runs of a limited length, perhaps with a cost for each turn. A move is a whole run, and the
/// state is its axis.
#[derive(Clone, Copy)]
pub(super) struct Runs<'a> {
    pub(super) ground: Ground<'a>,
    pub(super) least: u32,
    pub(super) most: u32,
    pub(super) quarter: u64,
    pub(super) facing: Option<usize>,
}

impl Moves for Runs<'_> {
    fn most_moves(&self) -> usize {
        4 * self.most as usize
    }

    fn states(&self) -> u32 {
        2
    }

    fn least_step(&self) -> u64 {
        self.ground.least
    }

    #[inline(always)]
    fn expand(&self, node: Node, is_start: bool, mut each: impl FnMut(Node, u64, bool)) -> u64 {
        for dir in 0..4 {
            let is_legal =
                if is_start { self.facing != Some(opposite(dir)) } else { axis(dir) != node.state };
            if is_legal {
                let fee = self.quarter * if is_start { quarters(self.facing, dir) } else { 1 };
                for (steps, (cell, cost)) in (1..=self.most).zip(self.ground.line(node.cell, dir)) {
                    if steps >= self.least {
                        each(Node { cell, state: axis(dir) }, cost + fee, true);
                    }
                }
            }
        }
        4
    }
}

/// Ice. A move is a whole slide, so the walker has no state.
#[derive(Clone, Copy)]
pub(super) struct Slides<'a> {
    pub(super) ground: Ground<'a>,
}

impl Moves for Slides<'_> {
    fn states(&self) -> u32 {
        1
    }

    fn least_step(&self) -> u64 {
        self.ground.least
    }

    #[inline(always)]
    fn expand(&self, node: Node, _: bool, mut each: impl FnMut(Node, u64, bool)) -> u64 {
        let mut steps = 0;
        for dir in 0..4 {
            if let Some((cell, cost)) =
                self.ground.line(node.cell, dir).inspect(|_| steps += 1).last()
            {
                each(Node { cell, state: 0 }, cost, true);
            }
        }
        1 + steps / 8
    }
}

/// The state is the number of walls entered.
#[derive(Clone, Copy)]
pub(super) struct Breaking<'a> {
    pub(super) ground: Ground<'a>,
    pub(super) most: u32,
    /// The cost of entering a wall.
    pub(super) wall: u64,
}

impl Moves for Breaking<'_> {
    /// Fewer walls are better. Looking at two such states finds most of the paths that are beaten.
    const BETTER_STATES: u32 = 2;

    fn states(&self) -> u32 {
        self.most + 1
    }

    fn least_step(&self) -> u64 {
        self.ground.least.min(self.wall)
    }

    #[inline(always)]
    fn expand(&self, node: Node, _: bool, mut each: impl FnMut(Node, u64, bool)) -> u64 {
        self.ground.around(
            node.cell,
            #[inline(always)]
            |_, cell, is_open| {
                let state = node.state + u32::from(!is_open);
                let cost = if is_open { self.ground.cost(cell) } else { self.wall };
                each(
                    Node { cell, state: state.min(self.most) },
                    cost,
                    (state <= self.most) & (cell != node.cell),
                );
            },
        );
        1
    }
}

/// The state has a bit for each kind of key that is held.
#[derive(Clone, Copy)]
pub(super) struct Doors<'a> {
    pub(super) ground: Ground<'a>,
    pub(super) keys: &'a Keys,
}

impl Moves for Doors<'_> {
    const HAS_LAYERS: bool = true;

    fn states(&self) -> u32 {
        self.keys.states()
    }

    fn least_step(&self) -> u64 {
        self.ground.least
    }

    #[inline(always)]
    fn expand(&self, node: Node, _: bool, mut each: impl FnMut(Node, u64, bool)) -> u64 {
        self.ground.around(
            node.cell,
            #[inline(always)]
            |_, cell, is_open| {
                let next = Node { cell, state: node.state | self.keys.key_at(cell) };
                each(next, self.ground.cost(cell), is_open & !self.keys.closes(node.state, cell));
            },
        );
        1
    }

    fn first_state(&self, start: Cell) -> u32 {
        self.keys.key_at(start)
    }

    fn can_stop(&self, held: u32) -> bool {
        self.keys.suffice(held)
    }
}
