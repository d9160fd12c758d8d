//! From a question to the algorithm that answers it. `plan` chooses, and `solver` runs its choice.

mod batch;
mod options;
pub(crate) mod plan;
mod solver;

pub(crate) use batch::prepare_for_batch;
#[cfg(test)]
pub(crate) use options::Preparing;
pub use options::{PathForm, SolveMethod};
pub(crate) use options::{SearchOptions, refuse_thin_walls};
pub(crate) use solver::Solver;
