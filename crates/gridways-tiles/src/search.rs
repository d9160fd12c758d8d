//! What every solver returns.

use crate::{Moves, Stop};

/// How a search for one shortest solution ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Search {
    /// A shortest solution. If `stop` is set, the best solution known instead, if there is one.
    pub(crate) moves: Option<Moves>,
    pub(crate) lower_bound: u32,
    pub(crate) expanded: u64,
    pub(crate) stop: Option<Stop>,
}
