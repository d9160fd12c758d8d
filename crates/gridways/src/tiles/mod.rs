//! Sliding-tile puzzles: whether one can be solved, how, and in how many shortest ways.

mod board;
mod moves;

pub use board::Board;
pub use moves::{Move, Moves};
