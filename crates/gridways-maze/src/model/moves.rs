//! The movement rules: four, eight or sixteen moves, and corner cutting.

use gridways_core::internal::{ErrorExt, named};
use gridways_core::{Cell, Error, Grid};

use super::direction;

/// How many of the two cells beside a diagonal step may be walls.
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
    /// The knight's steps too, each √5 long. The two cells that such a step crosses must be open.
    Sixteen(CutCorners),
}

impl Moves {
    /// The rules for `count` moves, 4, 8 or 16. Four moves cannot cut corners.
    pub fn new(count: u64, cut_corners: CutCorners) -> Result<Self, Error> {
        match (count, cut_corners) {
            (4, CutCorners::Never) => Ok(Self::Four),
            (4, _) => Err(Error::conflict("only diagonal steps cut corners; add <<moves=8>>")),
            (8, _) => Ok(Self::Eight(cut_corners)),
            (16, _) => Ok(Self::Sixteen(cut_corners)),
            (6, _) => Err(Error::invalid(
                "six moves are those of hexagons; give their layout with <<hex>>",
            )),
            _ => Err(Error::invalid(format!("there is no rule of {count} moves; use 4, 8 or 16"))),
        }
    }

    /// Whether any step may be diagonal.
    #[inline]
    pub(crate) const fn has_diagonals(self) -> bool {
        match self {
            Self::Four => false,
            Self::Eight(_) | Self::Sixteen(_) => true,
        }
    }

    /// The corner rule: whether a diagonal step is legal, given which of the two cells beside it
    /// are open.
    #[inline]
    pub(crate) const fn allows_diagonal(self, one_side: bool, other_side: bool) -> bool {
        match self {
            Self::Four => false,
            Self::Eight(CutCorners::Never) | Self::Sixteen(CutCorners::Never) => {
                one_side && other_side
            }
            Self::Eight(CutCorners::One) | Self::Sixteen(CutCorners::One) => one_side || other_side,
            Self::Eight(CutCorners::Always) | Self::Sixteen(CutCorners::Always) => true,
        }
    }

    /// Whether cells that touch only at a corner are connected. A diagonal step beside an open
    /// cell can be made as two straight steps, so only a step between two walls connects anything new.
    pub(crate) fn joins_corners(self) -> bool {
        self.allows_diagonal(false, false)
    }

    /// Where one step in `direction` leads from `from`, if it is legal.
    #[inline]
    pub(crate) fn step(self, grid: &Grid, from: Cell, direction: usize) -> Option<Cell> {
        let to = direction::advance(from, direction, 1);
        let is_open = |row, col| grid.is_open(Cell::new(row, col));
        let allowed = !direction::is_diagonal(direction)
            || self.allows_diagonal(is_open(from.row, to.col), is_open(to.row, from.col));
        (allowed && grid.is_open(to)).then_some(to)
    }

    /// Where the canonical path between two cells turns. It takes its diagonal steps first, or
    /// with four moves its vertical steps.
    #[inline]
    pub(crate) fn bend(self, from: Cell, to: Cell) -> Cell {
        match self {
            Self::Four => Cell::new(to.row, from.col),
            _ => {
                let steps = from.row.abs_diff(to.row).min(from.col.abs_diff(to.col));
                let go = |from: u32, to: u32| if to > from { from + steps } else { from - steps };
                Cell::new(go(from.row, to.row), go(from.col, to.col))
            }
        }
    }
}
