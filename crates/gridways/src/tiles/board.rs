//! A puzzle position that is known to be sound.

use super::Move;
use crate::{Error, Size};

/// Tiles 1 to n-1 and the blank, 0, each once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    tiles: Vec<u32>,
    blank: usize,
}

impl Board {
    /// A board from its tiles in reading order. A repeated or missing tile is named. O(cells).
    pub fn new(size: Size, tiles: Vec<u32>) -> Result<Self, Error> {
        let mut sorted = tiles.clone();
        sorted.sort_unstable();
        match tiles.iter().position(|&tile| tile == 0) {
            Some(blank) if sorted.into_iter().eq(0..size.cells() as u32) => {
                Ok(Self { size, tiles, blank })
            }
            _ => Err(Error::input("each tile must occur once")),
        }
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles in reading order; 0 is the blank.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// The place of the blank in reading order.
    pub(crate) fn blank(&self) -> usize {
        self.blank
    }

    /// Moves the blank, and says whether it could. O(1).
    pub fn slide(&mut self, direction: Move) -> bool {
        let Some(next) = direction.neighbour(self.size, self.blank) else { return false };
        self.tiles.swap(self.blank, next);
        self.blank = next;
        true
    }
}
