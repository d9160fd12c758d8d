//! The public questions: their options, validation and answers. `search` does the work.

pub(crate) mod any_angle;
pub(crate) mod batch;
pub(crate) mod check;
pub(crate) mod count;
pub(crate) mod distances;
pub(crate) mod each;
pub(crate) mod planner;
pub(crate) mod reach;
pub(crate) mod searcher;
pub(crate) mod solve;
pub(crate) mod trace;
