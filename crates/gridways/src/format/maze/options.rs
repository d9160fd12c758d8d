//! What a reader may be told about a maze's file.

use gridways_core::internal::{ErrorExt, named};

use crate::Error;

/// How a maze is saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeFormat {
    /// Told from the content.
    #[default]
    Auto,
    /// Numbers with separators between them, or an array pasted from a program.
    Numbers,
    /// One digit a cell, with nothing between them.
    Digits,
    /// One character a cell, such as `#` and `.`; a space is an open cell.
    Drawn,
    /// A drawn grid with a space after each cell.
    Spaced,
    /// Walls drawn between the cells: `+--+` or `o---o`.
    ThinWalls,
    /// A Moving AI map.
    Map,
    /// A NumPy array.
    Npy,
    /// PNG, JPEG, GIF, BMP or Netpbm. The gaps in the outer wall are the ends, and the margin
    /// around it is closed.
    Picture,
    /// A picture taken pixel for pixel, with no ends and with its margin open.
    Pixels,
}

named!(MazeFormat, "format", {
    Auto => "auto",
    Numbers => "numbers",
    Digits => "digits",
    Drawn => "drawn",
    Spaced => "spaced",
    ThinWalls => "thin-walls",
    Map => "map",
    Npy => "npy",
    Picture => "picture",
    Pixels => "pixels",
});

/// Which part of a text grid is not cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeHeader {
    /// Told from the content.
    #[default]
    Auto,
    /// Every number is a cell.
    None,
    /// The first line gives the size.
    Size,
    /// The first row names the columns.
    Row,
    /// The first column names the rows.
    Column,
    /// The first row and the first column are names.
    Both,
}

named!(MazeHeader, "header", {
    Auto => "auto",
    None => "none",
    Size => "size",
    Row => "row",
    Column => "column",
    Both => "both",
});

/// Options of [`read_maze`](super::read_maze) and [`read_array`](super::read_array).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MazeOptions {
    pub(super) wall: u64,
    pub(super) costs: bool,
    pub(super) format: MazeFormat,
    pub(super) header: MazeHeader,
}

impl MazeOptions {
    /// 0 is a wall, 1 is open and 9 is a goal; all else is told from the content.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number that is a wall, 0 or 1. In a picture, 1 makes the light pixels walls.
    #[must_use]
    pub fn wall(mut self, wall: u64) -> Self {
        self.wall = wall;
        self
    }

    /// Reads every number as the cost of entering its cell; 0 and infinity are walls.
    #[must_use]
    pub fn costs(mut self, costs: bool) -> Self {
        self.costs = costs;
        self
    }

    /// Says how the maze is saved.
    #[must_use]
    pub fn format(mut self, format: MazeFormat) -> Self {
        self.format = format;
        self
    }

    /// Says which part of a text grid is not cells.
    #[must_use]
    pub fn header(mut self, header: MazeHeader) -> Self {
        self.header = header;
        self
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        match self.wall {
            2.. => {
                Err(Error::unreadable(format!("a wall is 0 or 1, not {}; use --wall 1", self.wall)))
            }
            1 if self.costs => Err(Error::unreadable(
                "under --costs 0 is the wall and 1 is a cost; leave out --wall",
            )),
            _ => Ok(()),
        }
    }
}
