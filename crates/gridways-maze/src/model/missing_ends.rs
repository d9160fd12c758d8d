//! Why a maze that was read from a file has no start or goal to fall back on.

use gridways_core::Error;

/// The refusals for a question that leaves out an end which the maze's file does not settle.
///
/// The reader knows why an end is missing, so it words them. They are raised only when a question
/// needs that end: `regions` never does.
#[derive(Clone, Debug, Default)]
pub struct MissingEnds {
    /// For a question with no start. Without it, the start is 0,0.
    pub start: Option<Error>,
    /// For a question with no goal.
    pub goal: Option<Error>,
    /// Set for the 0/1/9 matrix of the rat and the cheese. That exercise defines the answer of
    /// `reach` as false when 0,0 is a wall or there is no 9, so `reach` raises neither refusal.
    pub is_rat_matrix: bool,
}
