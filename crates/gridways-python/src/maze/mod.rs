//! The classes and functions about mazes.

mod each;
mod edits;
mod flow;
mod kept;
mod pickle;
mod planner;
mod queries;
mod reading;
mod rules;
mod saving;

pub(crate) use self::each::Mazes;
pub(crate) use self::edits::Undo;
pub(crate) use self::flow::follow_flow;
pub(crate) use self::kept::Maze;
pub(crate) use self::pickle::{load_maze, maze_rules, save_maze};
pub(crate) use self::planner::Planner;
pub(crate) use self::queries::{Queries, queries_in};
pub(crate) use self::reading::read_maze;
