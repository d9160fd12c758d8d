//! The public questions: their options, validation and answers.

pub(crate) mod check;
pub(crate) mod common;
pub(crate) mod count;
mod explain;
pub(crate) mod generate;
pub(crate) mod lengths;
mod optimiser;
pub(crate) mod options;
pub(crate) mod reach;
pub(crate) mod replay;
pub(crate) mod solve;
