//! From a search's route to what the user is told: cost, steps, turns and cells.

use super::direction::{self, START};
use crate::internal::MazeExt;
use crate::model::length::PathLength;
use crate::{Cell, Maze};

#[inline]
pub(crate) fn steps_between(from: Cell, to: Cell) -> u32 {
    from.row.abs_diff(to.row).max(from.col.abs_diff(to.col))
}

/// The cells after `from` on the straight or diagonal line to `to`.
#[inline]
pub(crate) fn line(from: Cell, to: Cell) -> impl ExactSizeIterator<Item = Cell> {
    let way = direction::towards(from, to) % 8;
    (0..steps_between(from, to)).map(move |done| direction::advance(from, way, done + 1))
}

/// Turns a route on the maze's grid into waypoints: the ends and the turns, in its own cells.
#[inline]
pub(crate) fn keep_turns(maze: &Maze, route: &mut Vec<Cell>) {
    let (mut last, mut at, mut going) = (0, route[0], START);
    route[0] = maze.own_cell(at);
    for next in 1..route.len() {
        let to = route[next];
        let way = direction::towards(at, to);
        let moves = way != START;
        last += usize::from(moves & (way != going));
        going = if moves { way } else { going };
        (at, route[last]) = (to, maze.own_cell(to));
    }
    route.truncate(last + 1);
}

/// The exact length of the path through `waypoints`, and its steps.
#[inline]
pub(crate) fn measure(maze: &Maze, waypoints: &[Cell]) -> (PathLength, u64) {
    let legs = waypoints.windows(2).map(|leg| {
        let is_diagonal = (leg[0].row != leg[1].row) & (leg[0].col != leg[1].col);
        (leg[0], leg[1], is_diagonal)
    });
    let (steps, diagonal) =
        legs.clone().fold((0, 0), |(all, diagonal), (from, to, is_diagonal)| {
            let steps = u64::from(steps_between(from, to));
            (all + steps, diagonal + steps * u64::from(is_diagonal))
        });
    if maze.costs().is_none() {
        return (
            PathLength { straight: (steps - diagonal).into(), diagonal: diagonal.into() },
            steps,
        );
    }
    let mut tally = PathLength::default();
    for (from, to, is_diagonal) in legs {
        line(from, to).for_each(|cell| tally.add(maze.units(cell), is_diagonal));
    }
    (tally, steps)
}

#[inline]
pub(crate) fn cost(maze: &Maze, tally: PathLength) -> f64 {
    tally.to_f64() / maze.units_in_one()
}

/// Every cell of the path through `waypoints`, which has this many `steps`.
pub(crate) fn cells(waypoints: &[Cell], steps: u64) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(steps as usize + 1);
    cells.extend(waypoints.first());
    for leg in waypoints.windows(2) {
        cells.extend(line(leg[0], leg[1]));
    }
    cells
}
