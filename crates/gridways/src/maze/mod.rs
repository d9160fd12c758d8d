//! Mazes and game maps: connectivity, shortest paths, and how many there are.

mod costs;
mod index;
mod map;
mod moves;
mod query;

pub use costs::Costs;
pub use map::Maze;
pub use moves::{CutCorners, Moves};
pub use query::Query;
