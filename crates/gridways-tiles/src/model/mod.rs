//! Boards, goals and moves, and the parity that decides whether one leads to another.

pub(crate) mod board;
pub(crate) mod completion;
pub(crate) mod goal;
pub(crate) mod moves;
pub(crate) mod parity;
pub(crate) mod partial;
mod permutation;
