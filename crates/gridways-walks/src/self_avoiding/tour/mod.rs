//! Quick ways to find a tour, or to prove that there is none.

mod blocks;
mod rotations;
mod theorems;

pub(super) use blocks::knight_tour;
pub(super) use rotations::by_rotations;
pub(super) use theorems::by_theorem;
