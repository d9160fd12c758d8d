//! Where each place of a drawing lies, in pixels.

use std::ops::Range;

use super::Drawing;
use crate::Size;

/// Small boards are enlarged until their longer side is about this many pixels.
const PREFERRED_SIDE: i64 = 900;
const MAX_CELL_PIXELS: i64 = 56;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    size: Size,
    pub(super) cell: i64,
    /// The thickness of a thin wall; 0 where walls are whole cells.
    wall: i64,
    /// The thickness of a path.
    pub(super) stroke: i64,
    /// The radius of a mark, which stays visible on the largest maps.
    pub(super) radius: i64,
}

impl Layout {
    pub(super) fn of(drawing: &Drawing<'_>) -> Self {
        let size = drawing.size();
        let least = if drawing.scale == 1 { 1 } else { 3 };
        let cell =
            (PREFERRED_SIDE / i64::from(size.rows.max(size.cols))).clamp(least, MAX_CELL_PIXELS);
        let wall = if drawing.scale == 1 { 0 } else { (cell / 8).max(1) };
        let stroke = (cell / if drawing.is_board { 14 } else { 3 }).max(cell.min(2));
        Self { size, cell, wall, stroke, radius: (cell * 3 / 8).max(4) }
    }

    /// One pixel a cell, for drawing over a picture whose corridors are `corridor` pixels wide.
    #[cfg(feature = "pictures")]
    pub(super) fn of_picture(size: Size, corridor: i64) -> Self {
        let stroke = (corridor / 5).clamp(1, 7) | 1;
        Self { size, cell: 1, wall: 0, stroke, radius: (corridor / 3).clamp(1, 10) }
    }

    /// The pixels that a row or column of places covers. [`Drawing::grid`] explains places.
    #[inline]
    pub(super) fn span(&self, index: u32) -> Range<i64> {
        let index = i64::from(index);
        if self.wall == 0 {
            return index * self.cell..(index + 1) * self.cell;
        }
        let first = self.wall + index / 2 * (self.cell + self.wall);
        if index % 2 == 0 {
            first..first + self.cell
        } else {
            first + self.cell..first + self.cell + self.wall
        }
    }

    /// The pixel in the middle of a place, as x and y.
    #[cfg(feature = "pictures")]
    pub(super) fn centre(&self, place: crate::Cell) -> [i64; 2] {
        [place.col, place.row].map(|index| self.span(index).start + self.cell / 2)
    }

    /// Where a point lies, as x and y. Whole rows and columns are centres of places.
    pub(super) fn locate(&self, [row, col]: [f64; 2]) -> [f64; 2] {
        let cell = self.cell as f64;
        [col, row]
            .map(|at| self.span(at as u32).start as f64 + (at - f64::from(at as u32) + 0.5) * cell)
    }

    /// The width and height of the whole drawing, in pixels.
    pub(super) fn extent(&self) -> [i64; 2] {
        [self.size.cols, self.size.rows]
            .map(|cells| i64::from(cells) * (self.cell + self.wall) + self.wall)
    }
}
