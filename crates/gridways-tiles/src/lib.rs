//! Sliding-tile puzzles, such as the 15-puzzle: whether one can be solved, how, and in how many
//! shortest ways.
//!
//! ```
//! use gridways_tiles::{self as tiles, Board, Limits, SolveOptions};
//!
//! let board: Board = "0 1 3/4 2 5/7 8 6".parse()?;
//! let solution = tiles::solve(&board, &SolveOptions::new(), &Limits::new())?;
//! assert_eq!(solution.moves.map(|moves| moves.to_string()).as_deref(), Some("RDRD"));
//! # Ok::<(), gridways_tiles::Error>(())
//! ```
//!
//! To read files or draw, use the `gridways` crate, where this one is `gridways::tiles`.
//!
//! | Cargo feature | Adds |
//! |---|---|
//! | `threads` (default) | more than one thread |
//! | `serde` | answers as JSON |
//! | `system` | pattern databases cached on disk, and a default memory limit that fits the machine |

// Terms used throughout this crate:
//
// - A *place* is the index of a cell in reading order.
// - A tile's *home* is the cell that it has in the goal.
// - A *line* is a row or a column.
// - A *partial goal* has `*` for any tile, or repeats tiles. Any other is a *permutation*.
// - An *estimate* is a heuristic's lower bound on the moves that are left.

mod fast;
mod model;
mod notation;
mod optimal;
#[cfg(test)]
mod partial_tests;
mod pattern_db;
mod search;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod textbook;
mod verbs;

pub use gridways_core::{
    Cancel, Cell, Error, ErrorCode, Hint, Limits, Message, Outcome, Progress, Reading, Size,
    Status, Stop, UBig, VerdictCode,
};
pub use model::board::Board;
pub use model::goal::Goal;
pub use model::moves::{Letters, Metric, Move, Moves};
pub use notation::BoardOptions;
pub use pattern_db::{TableInfo, TableOptions, TableSet, Tables};
pub use textbook::heuristic::Heuristic;
pub use verbs::check::{Attempt, CheckOptions, Verdict, check, check_many};
pub use verbs::count::{Count, count, count_many};
pub use verbs::generate::{GenerateOptions, Generated, generate, generate_many};
pub use verbs::lengths::lengths;
pub use verbs::options::{CountOptions, SolveMethod, SolveOptions};
pub use verbs::reach::{Reach, ReachMethod, ReachOptions, judge, reach};
pub use verbs::solve::{Solution, solve, solve_many};

/// What the other gridways crates need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::model::board::{BoardExt, Label};
    pub use crate::notation::{
        MAX_MOVES, is_goal_name, is_title, not_a_tile, only_board, parse_attempt, parse_board,
        parse_boards, parse_moves, text_with_goal, tile,
    };
    pub use crate::verbs::options::SolveOptionsExt;
}
