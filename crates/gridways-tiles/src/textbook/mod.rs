//! The textbook algorithms. Tests compare the tuned ones with them, and users can choose them by
//! name.

pub(crate) mod astar;
pub(crate) mod bfs;
pub(crate) mod dfs;
pub(crate) mod heuristic;
pub(crate) mod idastar;
pub(crate) mod manhattan;
