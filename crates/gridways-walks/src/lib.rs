//! A piece on a board: where it can go, in how few moves, and in how many ways.
//!
//! Build a [`Question`] and hand it to a verb. A walk is a sequence of cells, each one move from
//! the last, and may visit a cell any number of times.
//!
//! ```
//! use gridways_walks::{self as walks, Limits, Question};
//!
//! let question = Question::new().to((7, 7)).steps(10u64.pow(18)).modulus(998_244_353);
//! let answer = walks::count(&question, &Limits::new())?.answer()?;
//! assert_eq!(answer.count, Some(828_306_413u32.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// What is asked.
mod betza;
mod board;
#[cfg(feature = "maze")]
mod from_maze;
mod piece;
mod place;
mod question;
mod setup;

// What it is asked of.
mod components;
mod field;
mod graph;
mod plane;
mod symmetry;

// The methods.
mod acyclic;
mod algebra;
mod bfs;
mod dp;
mod effort;
mod exact_length;
mod jump;
mod onward;
mod plan;
mod rays;
mod recursion;
mod stencil;

// The verbs.
mod chance;
mod count;
mod decimal;
mod distances;
mod reach;
mod recurrence;
mod sample;
mod series;
mod solve;

#[cfg(feature = "serde")]
mod json;
#[cfg(test)]
mod tests;

pub use board::Board;
pub use chance::{Chance, Fraction, chance};
pub use count::{Count, count};
pub use decimal::decimal;
pub use distances::{Distances, distances};
pub use piece::Piece;
pub use place::{Place, Point};
pub use question::{Method, Question, Steps};
pub use reach::{Reach, reach};
pub use recurrence::{Recurrence, recurrence};
pub use sample::{sample, sample_many};
pub use series::{Series, series};
pub use solve::{Solution, solve};

pub use gridways_core::{
    Cancel, Cell, Error, ErrorCode, ErrorKind, Grid, Hint, IBig, Limits, Message, Outcome,
    Progress, Size, Status, Stop, Table, UBig,
};

/// What the other gridways crates need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::board::BoardExt;
    pub use crate::place::PointExt;
    pub use crate::setup::Setup;
}
