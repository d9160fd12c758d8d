//! Why a maze that was read from a file has no default start or goal.

use gridways_core::Error;

/// The errors for a query that gives no start or no goal, when the maze's file does not supply one
/// either.
///
/// The reader writes them, since it knows why the start or goal is missing. They are raised only
/// when a query needs that cell, which `regions` never does.
#[derive(Clone, Debug, Default)]
pub struct MissingEnds {
    /// For a question with no start. Without it, the start is 0,0.
    pub start: Option<Error>,
    /// For a question with no goal.
    pub goal: Option<Error>,
    /// Set for the 0/1/9 matrix of the "rat in a maze" exercise. It defines the answer of `reach`
    /// as false when 0,0 is a wall or there is no 9, so `reach` raises neither error.
    pub is_rat_matrix: bool,
}
