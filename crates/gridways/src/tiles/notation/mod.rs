//! Boards and moves from text.

mod boards;
mod moves;
mod rows;
#[cfg(test)]
mod tests;

#[cfg(feature = "formats")]
pub(crate) use boards::{only_board, parse_boards};
#[cfg(feature = "formats")]
pub(crate) use moves::{MOST_MOVES, parse_moves};
#[cfg(feature = "formats")]
pub(crate) use rows::{is_title, not_a_tile, tile, without_comment, words};
