//! The plain algorithms. Tests hold the tuned ones to them, and users can choose them by name.

pub(crate) mod astar;
pub(crate) mod bfs;
pub(crate) mod dfs;
pub(crate) mod heuristic;
pub(crate) mod idastar;
pub(crate) mod manhattan;
