//! The algorithms. `bfs`, `astar`, `path_dag` and what builds on them are generic over
//! `Graph`. The others are tuned for a flat grid of squares.
//!
//! Everything here works on the map's grid, which with thin walls is twice as fine as the map. A
//! *route* is a list of cells in which each is reached from the one before by repeating one step,
//! or on a map that is not flat by a [leg](crate::model::legs).

pub(crate) mod any_angle;
pub(crate) mod arrivals;
pub(crate) mod astar;
pub(crate) mod bfs;
pub(crate) mod cell_landmarks;
pub(crate) mod chokepoints;
pub(crate) mod components;
pub(crate) mod connectivity;
pub(crate) mod dead_ends;
pub(crate) mod fewest_turns;
pub(crate) mod jps;
pub(crate) mod landmark_table;
pub(crate) mod nearest;
pub(crate) mod nearest_source;
pub(crate) mod one_rule;
pub(crate) mod path_count;
pub(crate) mod path_dag;
mod queue;
pub(crate) mod regions;
pub(crate) mod tiled_field;
pub(crate) mod uniform_field;

/// A search checks its time and memory limits after this many nodes, which take about 50
/// microseconds.
const CHECK_INTERVAL: u64 = 1 << 10;
