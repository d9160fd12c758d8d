//! Files of sliding puzzles, of attempts at them, and of contest cases.

mod attempts;
mod boards;
mod cases;
mod digits;
mod numbers;
mod write;

pub use attempts::{extract_moves, read_moves, read_moves_leniently};
pub use boards::{read_board, read_boards, read_goal, read_puzzle, read_puzzles};
pub use cases::{Cases, read_cases};
pub use write::write_case;
