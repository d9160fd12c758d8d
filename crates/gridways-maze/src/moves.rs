//! The rules of moving.

use crate::{Cell, Error, Grid};
use gridways_core::internal::{ErrorExt, named};

/// How many walls a diagonal step may brush past.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CutCorners {
    /// None: both cells beside the step are open.
    #[default]
    Never,
    /// One.
    One,
    /// Two: a step may slip between walls that touch at a corner.
    Always,
}

named!(CutCorners, "corner rule", { Never => "never", One => "one", Always => "always" });

/// The steps allowed from a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Up, down, left and right.
    #[default]
    Four,
    /// Diagonals too, each √2 long.
    Eight(CutCorners),
}

impl Moves {
    /// The rules for `count` moves, 4 or 8. Only 8 moves can cut corners.
    pub fn new(count: u64, cut_corners: CutCorners) -> Result<Self, Error> {
        match (count, cut_corners) {
            (4, CutCorners::Never) => Ok(Self::Four),
            (4, _) => Err(Error::invalid("only diagonal steps cut corners; add --moves 8")),
            (8, _) => Ok(Self::Eight(cut_corners)),
            _ => Err(Error::invalid(format!("there is no rule of {count} moves; use 4 or 8"))),
        }
    }

    /// Where one step by `down` and `right`, each -1, 0 or 1, leads from `from`, if it is legal.
    /// This is the rule that every tuned search is held to.
    #[inline]
    pub(crate) fn step(self, grid: &Grid, from: Cell, down: i32, right: i32) -> Option<Cell> {
        let to = Cell::new(from.row.wrapping_add_signed(down), from.col.wrapping_add_signed(right));
        let beside = || [Cell::new(from.row, to.col), Cell::new(to.row, from.col)].into_iter();
        let allowed = match self {
            _ if down == 0 || right == 0 => true,
            Self::Four => false,
            Self::Eight(CutCorners::Never) => beside().all(|cell| grid.is_open(cell)),
            Self::Eight(CutCorners::One) => beside().any(|cell| grid.is_open(cell)),
            Self::Eight(CutCorners::Always) => true,
        };
        (allowed && grid.is_open(to)).then_some(to)
    }
}
