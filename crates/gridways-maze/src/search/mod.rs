//! The searches behind `solve`, `count`, `distances` and `check`.
//!
//! Everything here is in the cells of [`Maze::grid`](super::Maze::grid). A *route* is a list of
//! cells of which each two in a row lie on one straight or diagonal line.

pub(super) mod astar;
pub(super) mod bfs;
pub(super) mod field;
pub(super) mod jps;
pub(super) mod nearest;
pub(super) mod turns;

mod cell_table;
mod goals;
mod jump_graph;
mod jump_map;
mod length;
mod plane;
mod queue;
mod rays;
mod scan;
mod shortest;

pub(super) use goals::Goals;
pub(super) use jump_graph::JumpGraph;
pub(super) use jump_map::JumpMap;
pub(super) use length::{CostRange, Tally};
pub(super) use plane::Plane;
pub(super) use shortest::ShortestPaths;

/// Cells that a search takes between two looks at its budget: about a millisecond.
const CHECK_INTERVAL: u64 = 1 << 14;
