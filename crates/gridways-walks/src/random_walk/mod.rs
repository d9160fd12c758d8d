//! A piece that picks evenly among its legal moves, as a Markov chain.

mod band;
mod chain;
mod distribution;
mod exact;
mod hitting_time;
mod iterative;

pub(crate) use distribution::legal_chance;
pub(crate) use hitting_time::hitting_time;
#[cfg(test)]
pub(crate) use hitting_time::in_floating_point;

/// An answer is exact if that is estimated to take at most this many nanoseconds.
const MAX_EXACT_COST: f64 = 2e9;
