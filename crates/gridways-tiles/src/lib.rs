//! Sliding-tile puzzles: whether one can be solved, how, and in how many shortest ways.

mod astar;
mod board;
mod check;
mod count;
mod exhaustive;
mod fast;
mod generate;
mod goal;
mod idastar;
mod layers;
mod manhattan;
mod moves;
mod notation;
mod optimal;
mod options;
mod parity;
mod question;
mod reach;
mod solve;
mod tables;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use board::Board;
pub use check::{Attempt, CheckOptions, Verdict, check};
pub use count::{Count, count, count_many};
pub use generate::{GenerateOptions, Generated, generate, generate_many};
pub use goal::Goal;
pub use moves::{Letters, Move, Moves};
pub use options::{CountOptions, SolveMethod, SolveOptions};
pub use reach::{Reach, ReachMethod, ReachOptions, judge, reach};
pub use solve::{Solution, solve, solve_many};
pub use tables::{TableInfo, TableOptions, TableSet, Tables};

pub use gridways_core::{
    Cancel, Cell, Error, ErrorCode, ErrorKind, Hint, Limits, Message, Outcome, Progress, Size,
    Status, Stop, UBig,
};

/// What the other gridways crates need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::board::BoardExt;
    pub use crate::notation::{
        MOST_MOVES, is_title, not_a_tile, only_board, parse_boards, parse_moves, tile,
        without_comment, words,
    };
}
