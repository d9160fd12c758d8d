//! The algorithms that count walks, and the cost model that chooses among them.

pub(crate) mod acyclic;
pub(crate) mod all_lengths;
pub(crate) mod cost_model;
pub(crate) mod dp;
pub(crate) mod existence;
pub(crate) mod lattice;
pub(crate) mod listing;
pub(crate) mod monotone;
pub(crate) mod nth_term;
pub(crate) mod per_cell;
pub(crate) mod recursion;
pub(crate) mod riders;
pub(crate) mod stencil;
pub(crate) mod terms;
pub(crate) mod total;
