//! Mazes and game maps: connectivity, shortest paths, and how many there are.

mod batch;
mod check;
mod costs;
mod count;
mod distances;
mod generate;
mod index;
mod map;
mod moves;
mod prepared;
mod query;
mod reach;
mod regions;
mod route;
mod search;
mod searcher;
mod solve;
#[cfg(test)]
mod tests;
mod trace;

pub use check::{Attempt, CheckOptions, Verdict, check, check_many};
pub use costs::Costs;
pub use count::{Count, CountOptions, count, count_many};
pub use distances::{Distances, DistancesOptions, distances};
pub use generate::{GenerateOptions, Generated, Kind, generate, generate_many};
pub use map::Maze;
pub use moves::{CutCorners, Moves};
pub use query::Query;
pub use reach::{Reach, ReachMethod, ReachOptions, reach, reach_many};
pub use regions::{Regions, RegionsOptions, regions};
pub use searcher::Searcher;
pub use solve::{PathForm, Solution, SolveMethod, SolveOptions, solve, solve_many};
pub use trace::{Trace, TraceMethod, TraceOptions, trace};

pub use gridways_core::{
    Cancel, Cell, Error, ErrorCode, ErrorKind, Grid, Hint, Limits, Message, Outcome, Progress,
    Size, Status, Stop, Table, UBig,
};

/// What the other gridways crates need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::costs::{CostsExt, DECIMALS_READ};
    pub use crate::map::MazeExt;
    pub use crate::query::QueryExt;
    pub use crate::regions::RegionMap;
}
