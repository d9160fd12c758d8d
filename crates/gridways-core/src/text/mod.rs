//! The lexer that every reader of text shares: comments, separators, numbers and moves.

mod comment;
mod moves;
mod number;
mod words;

pub use comment::{before_comment, error_value, refuse_error_value};
pub use moves::{MOVE_LETTERS, begins_move, read_runs};
pub use number::{number, whole_number};
pub use words::{CLOSERS, OPENERS, bare_words, is_rule, is_separator, name_words, words};
