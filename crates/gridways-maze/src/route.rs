//! From a search's route to what the user is told: cost, steps, turns and cells.

use super::Maze;
use super::search::Tally;
use crate::Cell;
use crate::internal::MazeExt;

/// The step, -1, 0 or 1 each way, that leads from one cell towards another.
#[inline]
pub(super) fn heading(from: Cell, to: Cell) -> (i32, i32) {
    (to.row.cmp(&from.row) as i32, to.col.cmp(&from.col) as i32)
}

#[inline]
pub(super) fn steps_between(from: Cell, to: Cell) -> u32 {
    from.row.abs_diff(to.row).max(from.col.abs_diff(to.col))
}

/// The cells after `from` on the straight or diagonal line to `to`.
#[inline]
pub(super) fn line(from: Cell, to: Cell) -> impl ExactSizeIterator<Item = Cell> {
    let (down, right) = heading(from, to);
    let go = |at: u32, sign: i32, steps: u32| at.wrapping_add(steps.wrapping_mul(sign as u32));
    (0..steps_between(from, to))
        .map(move |done| Cell::new(go(from.row, down, done + 1), go(from.col, right, done + 1)))
}

/// Turns a route on the maze's grid into waypoints: the ends and the turns, in its own cells.
#[inline]
pub(super) fn keep_turns(maze: &Maze, route: &mut Vec<Cell>) {
    let (mut last, mut at, mut going) = (0, route[0], (0, 0));
    route[0] = maze.own_cell(at);
    for next in 1..route.len() {
        let to = route[next];
        let way = heading(at, to);
        let moves = way != (0, 0);
        last += usize::from(moves & (way != going));
        going = if moves { way } else { going };
        (at, route[last]) = (to, maze.own_cell(to));
    }
    route.truncate(last + 1);
}

/// The exact length of the path through `waypoints`, and its steps.
#[inline]
pub(super) fn measure(maze: &Maze, waypoints: &[Cell]) -> (Tally, u64) {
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
        return (Tally { straight: (steps - diagonal).into(), diagonal: diagonal.into() }, steps);
    }
    let mut tally = Tally::default();
    for (from, to, is_diagonal) in legs {
        line(from, to).for_each(|cell| tally.add(maze.units(cell), is_diagonal));
    }
    (tally, steps)
}

#[inline]
pub(super) fn cost(maze: &Maze, tally: Tally) -> f64 {
    tally.to_f64() / maze.units_in_one()
}

/// Every cell of the path through `waypoints`, which has this many `steps`.
pub(super) fn cells(waypoints: &[Cell], steps: u64) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(steps as usize + 1);
    cells.extend(waypoints.first());
    for leg in waypoints.windows(2) {
        cells.extend(line(leg[0], leg[1]));
    }
    cells
}
