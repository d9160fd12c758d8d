//! The searches behind the verbs.
//!
//! Everything here is in the cells of the maze's grid, which with thin walls is twice as fine as
//! the maze. A *route* is a list of cells of which each two in a row lie on one straight or
//! diagonal line.

pub(crate) mod any_angle;
pub(crate) mod astar;
pub(crate) mod bfs;
pub(crate) mod connectivity;
pub(crate) mod dead_ends;
pub(crate) mod dispatch;
pub(crate) mod fewest_turns;
pub(crate) mod jps;
pub(crate) mod landmarks;
pub(crate) mod nearest;
#[cfg(test)]
pub(crate) mod textbook;
pub(crate) mod uniform_field;

mod cost_range;
mod goals;
mod padded_grid;
mod path_dag;
mod queue;
mod successors;
mod terrain;

pub(crate) use cost_range::CostRange;
pub(crate) use goals::Goals;
pub(crate) use padded_grid::PaddedGrid;
pub(crate) use path_dag::PathDag;
pub(crate) use terrain::{LengthType, Terrain};

/// Cells that a search takes between two looks at its budget: some 50 microseconds.
const CHECK_INTERVAL: u64 = 1 << 10;
