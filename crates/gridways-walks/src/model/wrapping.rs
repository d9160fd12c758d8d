//! Coordinates on a board whose edges are joined.

use crate::{Point, Size, Wrap};

/// The number of rows, and of columns, after which a board repeats. `None` where its edges are not
/// joined.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Wrapping {
    pub(crate) rows: Option<i64>,
    pub(crate) cols: Option<i64>,
}

impl Wrapping {
    pub(crate) fn new(wrap: Wrap, size: Size) -> Self {
        Self {
            rows: wrap.joins_rows().then_some(size.rows.into()),
            cols: wrap.joins_cols().then_some(size.cols.into()),
        }
    }

    /// Whether no edges are joined. Every method that relies on straight-line geometry tests this.
    #[inline]
    pub(crate) fn is_flat(self) -> bool {
        self == Self::default()
    }

    /// `point`, brought onto the board across the joined edges. Two offsets lead to the same cell
    /// exactly if they reduce to the same point.
    #[inline]
    pub(crate) fn reduce(self, Point { row, col }: Point) -> Point {
        let along = |at: i64, period: Option<i64>| match period {
            Some(period) if !(0..period).contains(&at) => at.rem_euclid(period),
            _ => at,
        };
        Point::new(along(row, self.rows), along(col, self.cols))
    }
}
