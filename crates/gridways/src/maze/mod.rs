//! Mazes and game maps: connectivity, shortest paths, and how many there are.

mod costs;
mod generate;
mod index;
mod map;
mod moves;
mod query;
mod reach;
mod regions;

pub use costs::Costs;
pub use generate::{GenerateOptions, Generated, Kind, generate, generate_many};
pub use map::Maze;
pub use moves::{CutCorners, Moves};
pub use query::Query;
pub use reach::{Reach, ReachMethod, ReachOptions, reach, reach_many};
pub use regions::{Regions, RegionsOptions, regions};
