//! Building the subgoal graph, and contracting it.

pub(crate) mod contraction;
pub(crate) mod graph;
pub(crate) mod priority;
pub(crate) mod witness;
