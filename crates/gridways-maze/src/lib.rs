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

mod cache;
mod generate;
mod graph;
mod huge_pages;
mod index;
mod model;
mod overlay;
mod search;
mod slice;
mod strategy;
#[cfg(test)]
mod tests;
mod verbs;

pub use generate::{EndRule, GenerateOptions, Generated, Kind, Notation, generate, generate_many};
pub use gridways_core::{
    Cancel, Cell, Error, ErrorCode, Grid, Hint, Limits, Message, Outcome, Progress, Reading, Size,
    Status, Stop, Table, UBig, VerdictCode, Wrap,
};
pub use model::walker::{Facing, Key, Move, Next, Position, Rule, Walker};
pub use model::{
    Body, Costs, CutCorners, Exits, Frame, Hex, Inflation, Link, Moves, Prepare, Query, Slope,
    Snap, StepCost,
};
pub use search::any_angle::Anchor;
pub use strategy::{PathForm, SolveMethod};
pub use verbs::check::{Attempt, CheckOptions, Verdict, check, check_many};
pub use verbs::chokepoints::{Chokepoints, ChokepointsOptions, chokepoints};
pub use verbs::clearance::clearance;
pub use verbs::count::{Count, CountOptions, count, count_many};
pub use verbs::distances::{Distances, DistancesOptions, Reached, cells_within, distances};
pub use verbs::each::{Mazes, check_each, count_each, reach_each, solve_each};
pub use verbs::line_of_sight::line_of_sight;
pub use verbs::maze::Maze;
pub use verbs::planner::Planner;
pub use verbs::reach::{Reach, ReachMethod, ReachOptions, reach, reach_many};
pub use verbs::regions::{Regions, RegionsOptions, regions};
pub use verbs::searcher::Searcher;
pub use verbs::solution::Solution;
pub use verbs::solve::{solve, solve_many};
pub use verbs::solve_options::SolveOptions;
pub use verbs::trace::{Trace, TraceMethod, TraceOptions, trace};

/// What the other gridways crates need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::model::{
        BodyExt, CostsExt, MissingEnds, Projection, QueryExt, cost_of_nav2_value,
    };
    pub use crate::search::regions::RegionMap;
    pub use crate::verbs::maze_ext::MazeExt;
    pub use crate::verbs::regions::regions_without_avx512;
}
