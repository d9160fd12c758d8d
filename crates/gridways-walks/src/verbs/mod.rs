//! The public questions: their validation and answers.

pub(crate) mod chance;
pub(crate) mod count;
pub(crate) mod distances;
pub(crate) mod expect;
mod lengths;
pub(crate) mod list;
pub(crate) mod many;
pub(crate) mod reach;
pub(crate) mod recurrence;
pub(crate) mod sample;
pub(crate) mod series;
pub(crate) mod solve;
