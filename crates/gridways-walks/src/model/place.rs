//! Cells as the user writes them: coordinates that may be negative, chess squares, `last`, `any`
//! and `each`.

use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;

use gridways_core::internal::{ErrorExt, excerpt};

use crate::{Cell, Error, Size};

/// A cell of a board that may be infinite. Rows count down from 0 and columns to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Rows below row 0.
    pub row: i64,
    /// Columns right of column 0.
    pub col: i64,
}

impl Point {
    /// The cell at `row` and `col`.
    pub const fn new(row: i64, col: i64) -> Self {
        Self { row, col }
    }

    /// Reads `3,-4`, `(3, -4)` or `1e18,0`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
        let (row, col) = bare.split_once([',', '，'])?;
        Some(Self::new(coordinate(row)?, coordinate(col)?))
    }
}

/// What the other gridways crates need of [`Point`], and users do not.
pub trait PointExt: Sized {
    /// This point as a cell of a grid whose top left is at `origin`. `None` if it is above or left
    /// of `origin`.
    fn cell_from(self, origin: Self) -> Option<Cell>;
}

impl PointExt for Point {
    fn cell_from(self, origin: Self) -> Option<Cell> {
        let along = |to: i64, from| u32::try_from(to.checked_sub(from)?).ok();
        Some(Cell::new(along(self.row, origin.row)?, along(self.col, origin.col)?))
    }
}

/// Reads one coordinate. A huge one saturates, so that the caller's range check reports it.
fn coordinate(text: &str) -> Option<i64> {
    let plain = text.trim().replace('−', "-").replace('_', "").to_ascii_lowercase();
    let digits = |text: &str| {
        let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| text.parse().unwrap_or(i64::MAX))
    };
    let power = |base: i64, exponent| Some(base.saturating_pow(digits(exponent)?.min(64) as u32));
    let size = plain.strip_prefix(['-', '+']).unwrap_or(&plain);
    let size = match (size.split_once('e'), size.split_once('^')) {
        (Some((factor, exponent)), _) => digits(factor)?.saturating_mul(power(10, exponent)?),
        (_, Some((base, exponent))) => power(digits(base)?, exponent)?,
        _ => digits(size)?,
    };
    Some(if plain.starts_with('-') { -size } else { size })
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.row + other.row, self.col + other.col)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.row, -self.col)
    }
}

impl From<(i64, i64)> for Point {
    fn from((row, col): (i64, i64)) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self::new(cell.row.into(), cell.col.into())
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// Where walks start or end. Its text is `ROW,COL`, a square such as `b3`, `last`, `any` or
/// `each`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// One cell.
    Cell(Point),
    /// One cell in chess notation. `a1` is the bottom left, or 0,0 of the infinite board.
    Square {
        /// The number of columns to its left: 0 for `a`.
        file: u32,
        /// The number of rows below it: 0 for rank `1`.
        rank: u32,
    },
    /// The bottom right cell.
    Last,
    /// Any open cell. A count is the sum over all of them.
    Any,
    /// Each open cell separately, which gives a table. Only the target can be `Each`.
    Each,
}

impl Place {
    /// Parses a chess square. Files run a to z, then aa, ab and so on.
    fn square(text: &str) -> Option<Self> {
        let (letters, number) = text.split_at(text.find(|c: char| !c.is_ascii_lowercase())?);
        let file = (letters.bytes())
            .try_fold(0u32, |file, c| file.checked_mul(26)?.checked_add((c - b'a' + 1).into()))?;
        let rank: u32 = number.parse().ok().filter(|_| !number.starts_with('+'))?;
        Some(Self::Square { file: file.checked_sub(1)?, rank: rank.checked_sub(1)? })
    }
}

/// What the other gridways crates need of [`Place`], and users do not.
pub trait PlaceExt {
    /// The cell that this place names on a board of `size`. `None` if it is not a single cell, or
    /// is above or left of the board. The cell may be below or right of the board.
    fn cell_on(self, size: Size) -> Option<Cell>;
}

impl PlaceExt for Place {
    fn cell_on(self, size: Size) -> Option<Cell> {
        match self {
            Self::Cell(point) => point.cell_from(Point::default()),
            Self::Square { file, rank } => {
                Some(Cell::new(size.rows.checked_sub(rank)?.checked_sub(1)?, file))
            }
            Self::Last => Some(Cell::new(size.rows.checked_sub(1)?, size.cols.checked_sub(1)?)),
            Self::Any | Self::Each => None,
        }
    }
}

pub(crate) fn file_name(file: u32) -> String {
    let earlier = if file >= 26 { file_name(file / 26 - 1) } else { String::new() };
    format!("{earlier}{}", char::from(b'a' + (file % 26) as u8))
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let place = match text.trim().to_ascii_lowercase().as_str() {
            "last" => Some(Self::Last),
            "any" => Some(Self::Any),
            "each" => Some(Self::Each),
            lower => Point::parse(lower).map(Self::Cell).or_else(|| Self::square(lower)),
        };
        place.ok_or_else(|| {
            Error::invalid(format!(
                "'{}' is not a cell; write ROW,COL counted from zero, such as 7,7, \
                 a square such as b3, last, or any",
                excerpt(text)
            ))
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cell(point) => point.fmt(f),
            Self::Square { file, rank } => write!(f, "{}{}", file_name(file), u64::from(rank) + 1),
            Self::Last => f.write_str("last"),
            Self::Any => f.write_str("any"),
            Self::Each => f.write_str("each"),
        }
    }
}

impl<T: Into<Point>> From<T> for Place {
    fn from(point: T) -> Self {
        Self::Cell(point.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_read_and_printed() {
        for text in ["-3,4", "a1", "z26", "aa3", "ba10", "last", "any", "each"] {
            assert_eq!(text.parse::<Place>().unwrap().to_string(), text);
        }
        assert_eq!("( −2, 1e18)".parse(), Ok(Place::from((-2, 10i64.pow(18)))));
        assert_eq!("-10^3,1_000".parse(), Ok(Place::from((-1000, 1000))));
        assert_eq!(" B3".parse(), Ok(Place::Square { file: 1, rank: 2 }));
        for text in ["", "7", "a0", "a", "a+1", "1,2,3", "--1,2", "1.5,2", "é1", "zzzzzzzzzz1"] {
            assert!(text.parse::<Place>().is_err(), "{text}");
        }
    }
}
