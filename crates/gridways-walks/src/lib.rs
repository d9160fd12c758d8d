//! A piece on a board: where it can go, in how few moves, and in how many ways.
//!
//! Build a [`Question`] and pass it to a function such as [`count`] or [`solve`]. A walk is a
//! sequence of cells, each one move from the last. It may visit a cell any number of times, unless
//! it is [self-avoiding](Question::self_avoiding) or a [tour](Question::tour).
//!
//! ```
//! use gridways_walks::{self as walks, Limits, Question};
//!
//! let ten_moves = Question::new().to((7, 7)).steps(10);
//! let answer = walks::count(&ten_moves, &Limits::new())?.answer()?;
//! assert_eq!(answer.count, Some(515_813u32.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To read files or draw, use the `gridways` crate, where this one is `gridways::walks`.
//!
//! | Cargo feature | Adds |
//! |---|---|
//! | `threads` | more than one thread |
//! | `maze` | a [`Board`] from a maze of `gridways-maze` |
//! | `serde` | answers as JSON |
//! | `system` | a default memory limit that fits the machine |

// Terms used throughout this crate:
//
// - A *leaper* moves by one fixed offset at a time, as a knight does. A *rider* may repeat the
//   offset in one move, as a rook does. A *lame* leaper is stopped by a blocked cell on its way,
//   and such a cell is one of its *legs*.
// - The *horizon* of a search is the most moves that its walks may have.
// - The *arena* is the part of the board that those walks can touch.
//
// Each folder imports only those before it: `algebra`, `model`, `graph`, `counting`,
// `self_avoiding`, `random_walk`, `verbs`.

mod algebra;
mod answers;
mod counting;
mod feasibility;
mod graph;
#[cfg(feature = "serde")]
mod json;
mod model;
mod random_walk;
mod self_avoiding;
#[cfg(test)]
mod tests;
mod verbs;

pub use algebra::decimal::decimal;
pub use algebra::fraction::Fraction;
pub use answers::{Count, Solution};
pub use gridways_core::{
    Cancel, Cell, Error, ErrorCode, Grid, Hint, IBig, Limits, Message, Outcome, Progress, Reading,
    Size, Status, Stop, Table, UBig, Wrap,
};
pub use model::board::Board;
pub use model::path_form::PathForm;
pub use model::piece::Piece;
pub use model::place::{Place, Point};
pub use model::question::{Method, Question, Steps};
pub use verbs::chance::{Chance, chance};
pub use verbs::count::count;
pub use verbs::distances::{Distances, distances};
pub use verbs::expect::{Expectation, Expected, expect};
pub use verbs::list::list;
pub use verbs::many::{chance_many, count_many, expect_many, reach_many, solve_many};
pub use verbs::reach::{Reach, reach};
pub use verbs::recurrence::{Recurrence, recurrence};
pub use verbs::sample::{sample, sample_many};
pub use verbs::series::{Series, series};
pub use verbs::solve::solve;

/// What the other gridways crates need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::model::board::BoardExt;
    pub use crate::model::place::{PlaceExt, PointExt};
    pub use crate::model::setup::Setup;
}
