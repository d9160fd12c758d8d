//! The layouts of hexagons in a table of rows and columns.

use gridways_core::Cell;
use gridways_core::internal::named;

use super::direction::{NORTH_EAST, NORTH_WEST, SOUTH_EAST, SOUTH_WEST};

/// How the rows and columns of a maze stand for hexagons. Each cell has six neighbours: those above,
/// below, left and right of it in the table, and two of the diagonal ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hex {
    /// The odd rows are shifted right by half a cell.
    OddR,
    /// The even rows are shifted right by half a cell.
    EvenR,
    /// The odd columns are shifted down by half a cell.
    OddQ,
    /// The even columns are shifted down by half a cell.
    EvenQ,
    /// Each row lies half a cell further right than the one above it.
    Axial,
}

named!(Hex, "layout of hexagons", {
    OddR => "odd-r", EvenR => "even-r", OddQ => "odd-q", EvenQ => "even-q", Axial => "axial",
});

impl Hex {
    /// The centre of a cell's hexagon as rows down and columns right, if neighbours are 1 apart.
    pub fn centre(self, cell: Cell) -> [f64; 2] {
        let [line, along] = self.orient([cell.row, cell.col].map(i64::from));
        let halves = 2 * (along - self.shear(line)) + line;
        self.orient([line as f64 * 0.75f64.sqrt(), halves as f64 / 2.0])
    }

    /// Whether the hexagons stand in columns and have flat tops. Otherwise they stand in rows.
    pub fn has_columns(self) -> bool {
        matches!(self, Self::OddQ | Self::EvenQ)
    }

    /// Turns a row and a column into the number of a line of hexagons and a place along it, or back.
    #[inline]
    pub(crate) fn orient<T>(self, [row, col]: [T; 2]) -> [T; 2] {
        if self.has_columns() { [col, row] } else { [row, col] }
    }

    /// What to subtract from a place along this `line` to get its axial coordinate.
    #[inline]
    pub(crate) fn shear(self, line: i64) -> i64 {
        match self {
            Self::OddR | Self::OddQ => line >> 1,
            Self::EvenR | Self::EvenQ => (line + 1) >> 1,
            Self::Axial => 0,
        }
    }

    /// The axial coordinates of a row and a column. In them, every cell has the same six steps.
    #[inline]
    pub(crate) fn to_axial(self, place: [i64; 2]) -> [i64; 2] {
        let [line, along] = self.orient(place);
        self.orient([line, along - self.shear(line)])
    }

    /// The inverse of [`to_axial`](Self::to_axial).
    #[inline]
    pub(crate) fn to_table(self, axial: [i64; 2]) -> [i64; 2] {
        let [line, along] = self.orient(axial);
        self.orient([line, along + self.shear(line)])
    }

    /// 0 or 1. Cells of the same parity have the same steps.
    #[inline]
    pub(crate) fn parity(self, cell: Cell) -> usize {
        self.orient([cell.row, cell.col])[0] as usize % 2
    }

    /// A bit for the direction of each of the cell's six steps.
    #[inline]
    pub(crate) fn steps(self, cell: Cell) -> u8 {
        let diagonals = match (self, self.parity(cell)) {
            (Self::Axial, _) => [NORTH_EAST, SOUTH_WEST],
            (Self::OddR, 1) | (Self::EvenR, 0) => [NORTH_EAST, SOUTH_EAST],
            (Self::OddR | Self::EvenR, _) => [NORTH_WEST, SOUTH_WEST],
            (Self::OddQ, 1) | (Self::EvenQ, 0) => [SOUTH_WEST, SOUTH_EAST],
            (Self::OddQ | Self::EvenQ, _) => [NORTH_WEST, NORTH_EAST],
        };
        0b1111 | 1 << diagonals[0] | 1 << diagonals[1]
    }
}

/// The number of steps in a difference of axial coordinates.
#[inline]
pub(crate) fn steps_in([down, right]: [i64; 2]) -> u64 {
    down.abs().max(right.abs()).max((down + right).abs()) as u64
}
