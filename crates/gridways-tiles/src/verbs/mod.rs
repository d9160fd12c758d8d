//! The public questions: their options, validation and answers.

pub(crate) mod check;
pub(crate) mod common;
pub(crate) mod count;
pub(crate) mod generate;
pub(crate) mod lengths;
pub(crate) mod options;
pub(crate) mod reach;
pub(crate) mod solve;
