//! What every reader of text shares.

mod comment;

pub use comment::{before_comment, error_value, refuse_error_value};
