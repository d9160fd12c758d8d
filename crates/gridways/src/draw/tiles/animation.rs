//! A puzzle and its moves, checked and ready for any medium.

use gridways_core::internal::SizeExt;

use crate::Cell;
use crate::draw::colour::Colour;
use crate::tiles::Board;

/// The start position and the moves that follow it, which every medium draws.
pub(super) struct Animation<'a> {
    pub(super) start: &'a Board,
    pub(super) goal: Board,
    /// For each number, whether the goal has it.
    pub(super) is_named: Vec<bool>,
    pub(super) steps: Vec<Step>,
}

/// One move, in which the tiles of `slides` slide together.
pub(super) struct Step {
    /// As it is written, such as `R` or `R2`.
    pub(super) name: String,
    pub(super) slides: Vec<Slide>,
}

pub(super) struct Slide {
    pub(super) tile: u32,
    /// The tile's place at the start, which tells it from others with the same number.
    pub(super) origin: usize,
    pub(super) from: Cell,
    pub(super) to: Cell,
}

impl Animation<'_> {
    /// The colours of the background, of a misplaced tile, of a tile on its goal cell, and of a tile
    /// that the goal does not name.
    pub(super) const TRAY: Colour = Colour::WALL;
    pub(super) const AWAY: Colour = Colour::FLOOR;
    pub(super) const HOME: Colour = Colour::GOAL;
    pub(super) const UNNAMED: Colour = Colour::TOO_TIGHT;
    /// Hundredths of a second for a move, and for the pause at either end.
    pub(super) const MOVE_TIME: u16 = 30;
    pub(super) const PAUSE: u16 = 120;

    pub(super) fn is_home(&self, tile: u32, cell: Cell) -> bool {
        tile != Board::ANY && self.goal.tiles()[self.goal.size().index(cell)] == tile
    }

    pub(super) fn is_named(&self, tile: u32) -> bool {
        self.is_named.get(tile as usize) == Some(&true)
    }

    pub(super) fn colour(&self, tile: u32, cell: Cell) -> Colour {
        match (self.is_home(tile, cell), self.is_named(tile)) {
            (true, _) => Self::HOME,
            (false, true) => Self::AWAY,
            (false, false) => Self::UNNAMED,
        }
    }

    /// The tiles at the start, without the blank.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.start
            .size()
            .iter()
            .zip(self.start.tiles().iter().copied())
            .filter(|&(_, tile)| tile != 0)
    }

    /// The number of digits on the largest tile.
    pub(super) fn digits(&self) -> usize {
        let numbers = self.start.tiles().iter().filter(|&&tile| tile != Board::ANY);
        numbers.max().map_or(1, |largest| largest.to_string().len())
    }
}
