//! Quick ways to find a tour, or to prove that there is none.

mod blocks;
mod forced_moves;
mod rotations;
mod theorems;

pub(super) use blocks::knight_tour;
pub(super) use forced_moves::{ForcedMoves, Verdict};
pub(super) use rotations::by_rotations;
pub(super) use theorems::by_theorem;
