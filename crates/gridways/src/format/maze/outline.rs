//! The outer wall of a pictured maze: its margin is closed, and its two gaps are the ends.

use crate::limits::Budget;
use crate::maze::Maze;
use crate::{Cell, Error, Grid};

pub(super) fn enclose(mut grid: Grid, _budget: &Budget) -> Result<Maze, Error> {
    let size = grid.size();
    let has_wall = |row: &u32| (0..size.cols).any(|col| !grid.is_open(Cell::new(*row, col)));
    let col_has_wall = |col: &u32| (0..size.rows).any(|row| !grid.is_open(Cell::new(row, *col)));
    let (Some(top), Some(bottom), Some(left), Some(right)) = (
        (0..size.rows).find(has_wall),
        (0..size.rows).rfind(has_wall),
        (0..size.cols).find(col_has_wall),
        (0..size.cols).rfind(col_has_wall),
    ) else {
        return Ok(Maze::new(grid));
    };
    let ring: Vec<Cell> = ((left..right).map(|col| Cell::new(top, col)))
        .chain((top..bottom).map(|row| Cell::new(row, right)))
        .chain((left + 1..=right).rev().map(|col| Cell::new(bottom, col)))
        .chain((top + 1..=bottom).rev().map(|row| Cell::new(row, left)))
        .collect();
    let stretches = ring.chunk_by(|a, b| grid.is_open(*a) == grid.is_open(*b));
    let mut gaps: Vec<Cell> =
        stretches.filter(|gap| grid.is_open(gap[0])).map(|gap| gap[gap.len() / 2]).collect();
    gaps.sort();
    let [start, goal] = gaps[..] else { return Ok(Maze::new(grid)) };
    for row in 0..size.rows {
        let inside = if (top..=bottom).contains(&row) { left..right + 1 } else { 0..0 };
        (0..inside.start)
            .chain(inside.end..size.cols)
            .for_each(|col| grid.set(Cell::new(row, col), false));
    }
    Maze::new(grid).with_start(start)?.with_goals(vec![goal])
}
