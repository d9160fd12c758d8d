//! A puzzle and its moves, checked and ready for any medium.

use gridways_core::internal::SizeExt;

use crate::Cell;
use crate::draw::colour::Colour;
use crate::tiles::Board;

/// The start position and the slides that follow it, which every medium draws.
pub(super) struct Animation<'a> {
    pub(super) start: &'a Board,
    pub(super) goal: Board,
    pub(super) slides: Vec<Slide>,
}

pub(super) struct Slide {
    pub(super) tile: u32,
    pub(super) from: Cell,
    pub(super) to: Cell,
    pub(super) letter: char,
}

impl Animation<'_> {
    /// The colours of the background, of a misplaced tile, and of a tile on its goal cell.
    pub(super) const TRAY: Colour = Colour::WALL;
    pub(super) const AWAY: Colour = Colour::FLOOR;
    pub(super) const HOME: Colour = Colour::GOAL;
    /// Hundredths of a second for a move, and for the pause at either end.
    pub(super) const MOVE_TIME: u16 = 30;
    pub(super) const PAUSE: u16 = 120;

    pub(super) fn is_home(&self, tile: u32, cell: Cell) -> bool {
        self.goal.tiles()[self.goal.size().index(cell)] == tile
    }

    pub(super) fn colour(&self, tile: u32, cell: Cell) -> Colour {
        if self.is_home(tile, cell) { Self::HOME } else { Self::AWAY }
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
        (self.start.size().cells() - 1).to_string().len()
    }
}
