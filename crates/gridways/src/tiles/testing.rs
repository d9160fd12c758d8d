//! Boards for the unit tests.

use super::Board;
use crate::Size;
use crate::random::Random;

/// Any arrangement, solvable or not.
pub(crate) fn shuffled(rows: u32, cols: u32, seed: u64) -> Board {
    let mut tiles: Vec<u32> = (0..rows * cols).collect();
    Random::new(seed).shuffle(&mut tiles);
    Board::new(Size::new(rows, cols), tiles).unwrap()
}
