//! Boards and moves from text.

mod boards;
mod goals;
mod moves;
mod rows;
#[cfg(test)]
mod tests;

pub use boards::{only_board, parse_boards};
pub use goals::{is_goal_name, text_with_goal};
pub use moves::{MAX_MOVES, parse_moves};
pub use rows::{is_title, not_a_tile, tile};
