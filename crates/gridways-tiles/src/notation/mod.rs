//! Boards and moves from text.

mod boards;
mod goals;
mod moves;
mod options;
mod rows;
mod scrambles;
#[cfg(test)]
mod tests;

pub(crate) use boards::parse_goal;
pub use boards::{only_board, parse_board, parse_boards};
pub use goals::{is_goal_name, text_with_goal};
pub use moves::{MAX_MOVES, parse_attempt, parse_moves};
pub use options::BoardOptions;
pub use rows::{is_title, not_a_tile, tile};
