//! Which cells are subgoals, derived from the movement rule.
//!
//! Two successive steps of a shortest path can usually be swapped. A turn is *forced* if its steps
//! can be neither swapped nor replaced by a shorter path, and a cell with a forced turn is a
//! subgoal. Repeated swaps either turn a shortest path into one with a forced turn, or show that
//! every ordering of its steps is legal. Those orderings then cover a parallelogram with no walls.
//!
//! A subgoal is recorded for each quadrant of travel, and only if a path heading into that quadrant
//! can make a forced turn there. That leaves out the corners that a path meets head-on, which are
//! most of those on a slanting wall.

use gridways_core::{Cell, Error, Grid, Size};

use crate::model::Moves;
use crate::model::direction::{
    self, EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST,
};

/// Each quadrant's vertical, horizontal and diagonal direction.
pub(crate) const QUADRANTS: [[usize; 3]; 4] = [
    [SOUTH, EAST, SOUTH_EAST],
    [SOUTH, WEST, SOUTH_WEST],
    [NORTH, EAST, NORTH_EAST],
    [NORTH, WEST, NORTH_WEST],
];

const CENTRE: Cell = Cell::new(1, 1);

/// The legal steps from a cell and whether it is a subgoal, which depend only on its eight
/// neighbours.
#[derive(Clone, Copy, Default)]
pub(crate) struct Surroundings {
    /// A bit for each direction that is legal.
    pub(crate) steps: u8,
    /// A bit for each of [`QUADRANTS`] in which it is a subgoal.
    pub(crate) quadrants: u8,
}

/// One entry for each 3x3 pattern, in which bit `3 * col + row` is set for an open cell.
pub(crate) fn surroundings(moves: Moves) -> Result<Vec<Surroundings>, Error> {
    let classify = |pattern: u32| {
        let is_open = |cell: Cell| pattern >> (3 * cell.col + cell.row) & 1 == 1;
        let grid = Grid::from_fn(Size::new(3, 3), is_open)?;
        if !grid.is_open(CENTRE) {
            return Ok(Surroundings::default());
        }
        let around: [_; 8] = std::array::from_fn(|dir| moves.step(&grid, CENTRE, dir));
        let forces_turn = |entry: &usize| {
            let from = moves.step(&grid, CENTRE, direction::opposite(*entry));
            from.is_some_and(|from| {
                around.iter().flatten().any(|&to| turn_is_forced(&grid, moves, from, to))
            })
        };
        Ok(Surroundings {
            steps: (0..8).map(|bit| u8::from(around[bit].is_some()) << bit).sum(),
            quadrants: (0..4)
                .map(|bit| u8::from(QUADRANTS[bit].iter().any(forces_turn)) << bit)
                .sum(),
        })
    };
    (0..512).map(classify).collect()
}

/// Whether the path `from`, centre, `to` turns, and no other path of one or two steps is as short.
fn turn_is_forced(grid: &Grid, moves: Moves, from: Cell, to: Cell) -> bool {
    let next = |cell| (0..8).filter_map(move |dir| moves.step(grid, cell, dir));
    let is_diagonal = |a: Cell, b: Cell| u8::from(a.row != b.row && a.col != b.col);
    let diagonals = |via| is_diagonal(from, via) + is_diagonal(via, to);
    let is_detour = |via| via != CENTRE && diagonals(via) <= diagonals(CENTRE);
    let goes_straight = from.row + to.row == 2 && from.col + to.col == 2;
    let avoidable = |via| via == to || is_detour(via) && next(via).any(|cell| cell == to);
    from != to && !goes_straight && !next(from).any(avoidable)
}
