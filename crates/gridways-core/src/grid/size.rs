use std::fmt;
use std::str::FromStr;

use crate::internal::{ErrorExt, excerpt};
use crate::{Cell, Error, ErrorCode};

/// The height and width of a board. As text it is `ROWSxCOLS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The height.
    pub rows: u32,
    /// The width.
    pub cols: u32,
}

impl Size {
    /// On a 32-bit target the limit is lower, so that tables of several bytes per cell fit in memory.
    const MAX_CELLS_LOG2: u32 = if usize::BITS < 64 { 26 } else { 31 };
    const MAX_CELLS: u128 = 1 << Self::MAX_CELLS_LOG2;

    /// `rows` by `cols`.
    #[inline]
    pub const fn new(rows: u32, cols: u32) -> Self {
        Self { rows, cols }
    }

    /// Rows times columns.
    #[inline]
    pub const fn cells(self) -> usize {
        (self.rows as usize).saturating_mul(self.cols as usize)
    }

    /// Whether `cell` is on a board of this size.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The bottom right cell.
    pub const fn last(self) -> Cell {
        Cell::new(self.rows.saturating_sub(1), self.cols.saturating_sub(1))
    }

    #[cold]
    fn off_the_board(self, cell: Cell, role: &str) -> Error {
        let last = self.last();
        let swapped = Cell::new(cell.col, cell.row);
        let hint =
            if self.contains(swapped) { format!(" (did you mean {swapped}?)") } else { "".into() };
        Error::new(
            ErrorCode::OffBoard,
            format!(
                "{role} {cell} is off the {self} board; cells are ROW,COL from 0,0 to {last}{hint}"
            ),
        )
    }
}

/// Stands for the bottom right cell until the board's size is known. It lies off every board.
pub const LAST: Cell = Cell::new(u32::MAX, u32::MAX);

/// Reads a cell, or the word `last`, which [`SizeExt::resolve`] then turns into one.
pub fn cell_or_last(text: &str) -> Result<Cell, Error> {
    if text.trim().eq_ignore_ascii_case("last") { Ok(LAST) } else { text.parse() }
}

/// What the other gridways crates need of [`Size`], and users do not.
pub trait SizeExt: Sized {
    /// A size that a grid may have: from one cell to 2^31, or to 2^26 on a 32-bit target.
    fn checked(rows: u64, cols: u64) -> Result<Self, Error>;

    /// Returns `cell` if it is on the board. Otherwise the error names it by its `role`, such as
    /// "the start".
    fn check(self, cell: Cell, role: &str) -> Result<Cell, Error>;

    /// The bottom right cell if `cell` came from the word `last`, and otherwise `cell`.
    fn resolve(self, cell: Cell) -> Cell;

    /// The index of `cell` in reading order.
    fn index(self, cell: Cell) -> usize;

    /// The cell at `index` in reading order.
    fn cell(self, index: usize) -> Cell;

    /// Every cell, in reading order.
    fn iter(self) -> impl Iterator<Item = Cell>;
}

impl SizeExt for Size {
    fn checked(rows: u64, cols: u64) -> Result<Self, Error> {
        match u128::from(rows) * u128::from(cols) {
            0 => Err(Error::invalid(format!(
                "a {rows}x{cols} board is empty; it needs at least one row and one column"
            ))),
            1..=Self::MAX_CELLS => Ok(Self::new(rows as u32, cols as u32)),
            _ => Err(too_many_cells(&format!("{rows}x{cols}"))),
        }
    }

    #[inline]
    fn check(self, cell: Cell, role: &str) -> Result<Cell, Error> {
        if self.contains(cell) { Ok(cell) } else { Err(self.off_the_board(cell, role)) }
    }

    #[inline]
    fn resolve(self, cell: Cell) -> Cell {
        if cell == LAST { self.last() } else { cell }
    }

    #[inline]
    fn index(self, cell: Cell) -> usize {
        cell.row as usize * self.cols as usize + cell.col as usize
    }

    #[inline]
    fn cell(self, index: usize) -> Cell {
        Cell::new(index as u32 / self.cols, index as u32 % self.cols)
    }

    #[inline]
    fn iter(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell::new(row, col)))
    }
}

fn too_many_cells(size: &str) -> Error {
    let (log2, reason) =
        (Size::MAX_CELLS_LOG2, if usize::BITS < 64 { " in 32-bit memory" } else { "" });
    Error::too_large(format!(
        "{size} is past the limit of 2^{log2} cells{reason}; use a smaller board"
    ))
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = Error;

    /// Takes `10x9`, or `8` for a square.
    fn from_str(text: &str) -> Result<Self, Error> {
        let side = |side: &str| {
            let digits = side.trim().replace('_', "");
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(Error::unreadable(format!(
                    "'{}' is not a size; write ROWSxCOLS, such as 10x9",
                    excerpt(text)
                )));
            }
            digits.parse().map_err(|_| too_many_cells(&excerpt(text)))
        };
        let (rows, cols) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
        Self::checked(side(rows)?, side(cols)?)
    }
}
