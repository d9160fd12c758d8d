//! A maze as a board for a piece.

use std::sync::Arc;

use gridways_maze::Maze;
use gridways_maze::internal::MazeExt;

use crate::{Board, Cell};

impl From<&Maze> for Board {
    /// Walls become blocked cells, or stay between the cells if they are thin. The marks become a
    /// question's defaults. Costs and rules of moving are passed over. O(cells).
    fn from(maze: &Maze) -> Self {
        let mut board;
        if maze.scale() == 1 {
            board = Self::from(maze.grid().clone());
        } else {
            board = Self::from(maze.size());
            board.thin_walls = Some(Arc::new(maze.grid().clone()));
        }
        board.start = Some(maze.start()).filter(|&start| start != Cell::default());
        board.goal = if let [goal] = maze.goals() { Some(*goal) } else { None };
        board
    }
}
