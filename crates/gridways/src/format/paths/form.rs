//! What the readers of JSON and of lines share.

use gridways_core::internal::text::before_comment;
use gridways_core::internal::{ErrorExt, excerpt};

use crate::maze::Attempt;
use crate::{Cell, Error};

/// What a path is made of: cells, or the points of an any-angle path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Cells,
    Points,
}

pub(super) type Pair = [f64; 2];

impl Form {
    pub(super) fn accepts(self, number: &f64) -> bool {
        self == Self::Points || number.fract() == 0.0
    }

    /// A negative coordinate is kept. It is a step off the map, which the check reports.
    pub(super) fn attempt(self, pairs: &[Pair]) -> Attempt {
        let cell = |&[row, col]: &Pair| Cell::new(row as i32 as u32, col as i32 as u32);
        match self {
            Self::Cells => Attempt::new(pairs.iter().map(cell).collect()),
            Self::Points => Attempt::polyline(pairs),
        }
    }

    pub(super) fn bad_pair(self, text: &str) -> Error {
        let (pair, whole) = if self == Self::Cells { ("cell", "whole ") } else { ("point", "") };
        Error::unreadable(format!(
            "'{}' is not a {pair}; a path is a list of {whole}ROW,COL pairs, such as [[0, 0], [0, 1]]",
            excerpt(text)
        ))
    }
}

pub(super) fn is_blank(line: &str) -> bool {
    before_comment(line).trim_matches([' ', '\t', ',', ';', '"']).is_empty()
}
