//! Mazes and game maps: connectivity, shortest paths, and how many there are.
//!
//! Build a [`Maze`] once, then ask it: [`reach`], [`solve`], [`count`], [`distances`], [`regions()`].
//!
//! ```
//! use gridways_maze::{self as maze, CountOptions, Grid, Limits, Maze, Size, SolveOptions};
//!
//! let pillar = Grid::from_fn(Size::new(3, 3), |cell| (cell.row, cell.col) != (1, 1))?;
//! let (room, limits) = (Maze::new(pillar), Limits::new());
//! assert_eq!(maze::solve(&room, &SolveOptions::new().to((2, 2)), &limits)?.steps, Some(4));
//! let paths = maze::count(&room, &CountOptions::new().to((2, 2)), &limits)?;
//! assert_eq!(paths.count, Some(2u8.into()));
//! # Ok::<(), gridways_maze::Error>(())
//! ```
//!
//! To read files or draw, use the `gridways` crate, where this one is `gridways::maze`.
//!
//! | Cargo feature | Adds |
//! |---|---|
//! | `threads` (default) | more than one thread |
//! | `serde` | answers as JSON |
//! | `system` | a default memory limit that fits the machine, and huge pages for large tables |

mod generate;
mod huge_pages;
mod index;
mod model;
mod prepared;
mod regions;
mod search;
#[cfg(test)]
mod tests;
mod verbs;

pub use generate::{EndRule, GenerateOptions, Generated, Kind, Notation, generate, generate_many};
pub use gridways_core::{
    Cancel, Cell, Error, ErrorCode, ErrorKind, Grid, Hint, Limits, Message, Outcome, Progress,
    Reading, Size, Status, Stop, Table, UBig,
};
pub use model::body::Body;
pub use model::costs::Costs;
pub use model::frame::Frame;
pub use model::maze::Maze;
pub use model::moves::{CutCorners, Moves};
pub use model::pricing::StepCost;
pub use model::query::Query;
pub use regions::{Regions, RegionsOptions, regions};
pub use verbs::any_angle::{Anchor, line_of_sight};
pub use verbs::check::{Attempt, CheckOptions, Verdict, check, check_many};
pub use verbs::count::{Count, CountOptions, count, count_many};
pub use verbs::distances::{Distances, DistancesOptions, Reached, cells_within, distances};
pub use verbs::each::{Mazes, check_each, count_each, reach_each, solve_each};
pub use verbs::planner::Planner;
pub use verbs::reach::{Reach, ReachMethod, ReachOptions, reach, reach_many};
pub use verbs::searcher::Searcher;
pub use verbs::solve::{PathForm, Solution, SolveMethod, SolveOptions, solve, solve_many};
pub use verbs::trace::{Trace, TraceMethod, TraceOptions, trace};

/// What the other gridways crates need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::model::body::BodyExt;
    pub use crate::model::costs::CostsExt;
    pub use crate::model::maze::MazeExt;
    pub use crate::model::missing_ends::MissingEnds;
    pub use crate::model::query::QueryExt;
    pub use crate::regions::{RegionMap, regions_without_avx512};
}
