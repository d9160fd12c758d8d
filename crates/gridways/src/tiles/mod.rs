//! Sliding-tile puzzles: whether one can be solved, how, and in how many shortest ways.

mod board;
mod exhaustive;
mod goal;
mod moves;
pub(crate) mod notation;
mod optimal;
mod parity;
mod reach;
mod tables;
#[cfg(test)]
pub(crate) mod testing;

pub use board::Board;
pub use goal::Goal;
pub use moves::{Letters, Move, Moves};
pub use reach::{Reach, ReachMethod, ReachOptions, judge, reach};
pub use tables::{TableInfo, TableOptions, TableSet, Tables};
