//! The public questions: their options, validation and answers.

pub(crate) mod check;
pub(crate) mod count;
pub(crate) mod generate;
pub(crate) mod lengths;
pub(crate) mod options;
pub(crate) mod question;
pub(crate) mod reach;
pub(crate) mod solve;
