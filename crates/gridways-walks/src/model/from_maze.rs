//! A maze as a board for a piece.

use std::sync::Arc;

use gridways_maze::Maze;
use gridways_maze::internal::MazeExt;

use crate::Board;

impl From<&Maze> for Board {
    /// Walls become blocked cells, except that thin walls stay between the cells. The marked start
    /// and goals become a question's defaults. The maze's rules for steps are ignored, since the
    /// piece decides the moves. Every verb refuses a board made from a maze with costs. O(cells).
    fn from(maze: &Maze) -> Self {
        let mut board;
        if maze.scale() == 1 {
            board = Self::from(maze.grid().clone());
        } else {
            board = Self::from(maze.size());
            board.thin_walls = Some(Arc::new(maze.grid().clone()));
        }
        board.start = maze.marked_start();
        board.missing_start = maze.default_start().err();
        board.goals = maze.goals().to_vec();
        board.goals.sort_unstable();
        board.goals.dedup();
        board.has_costs = maze.has_costs();
        board
    }
}
