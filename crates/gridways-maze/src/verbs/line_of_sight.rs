//! Whether one cell can be seen from another.

use gridways_core::internal::ErrorExt;
use gridways_core::{Cell, Error};

use super::maze::Maze;
use super::maze_ext::MazeExt;
use crate::model::{Query, QueryExt};
use crate::search::any_angle::line_of_sight::Lines;
use crate::search::any_angle::{Anchor, Point};
use crate::strategy::refuse_thin_walls;

/// Whether the line between the centres of two cells is clear. It may touch a wall, but not
/// squeeze between two that meet at a corner. O(its length).
///
/// ```
/// use gridways_maze::{Grid, Maze, Size, line_of_sight};
///
/// let room = Maze::new(Grid::from_fn(Size::new(3, 3), |cell| (cell.row, cell.col) != (1, 1))?);
/// assert!(line_of_sight(&room, (0, 1), (1, 2))? && !line_of_sight(&room, (0, 0), (1, 2))?);
/// # Ok::<(), gridways_maze::Error>(())
/// ```
#[doc(alias("raycast", "visible"))]
pub fn line_of_sight(
    maze: &Maze,
    from: impl Into<Cell>,
    to: impl Into<Cell>,
) -> Result<bool, Error> {
    refuse_thin_walls(maze.map())?;
    if let Some(option) = maze.hex().map(|_| "hex").or(maze.wrap().map(|_| "wrap")) {
        return Err(Error::conflict(format!(
            "a line of sight crosses a flat grid of squares, so it does not go with <<{option}>>"
        )));
    }
    let Query { from, to } = Query::new(from, to).check(maze.size())?;
    let end = |cell| {
        let Point { y, x } = Point::of(cell, Anchor::Centre);
        ([y, x], cell)
    };
    Ok(maze.is_open(from) && Lines { grid: maze.grid(), unit: 2 }.sees(end(from), end(to)))
}
