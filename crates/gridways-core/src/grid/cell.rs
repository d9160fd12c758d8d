use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::internal::{ErrorExt, excerpt};

/// A position on a grid, counted from zero at the top left. As text it is `ROW,COL`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Cell {
    /// The row, from 0 at the top.
    pub row: u32,
    /// The column, from 0 at the left.
    pub col: u32,
}

impl Cell {
    /// The cell at `row` and `col`.
    #[inline]
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }
}

impl From<(u32, u32)> for Cell {
    #[inline]
    fn from((row, col): (u32, u32)) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

impl FromStr for Cell {
    type Err = Error;

    /// Takes `3,4`, and also `(3, 4)` or `[3, 4]` as pasted from a program.
    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
        bare.split_once([',', '，'])
            .and_then(|(row, col)| Some((row.trim().parse().ok()?, col.trim().parse().ok()?)))
            .map(|(row, col)| Self { row, col })
            .ok_or_else(|| {
                Error::unreadable(format!(
                    "'{}' is not a cell; write ROW,COL counted from zero, such as 3,4",
                    excerpt(text)
                ))
            })
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.col].serialize(serializer)
    }
}
