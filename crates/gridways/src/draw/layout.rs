//! Where each place of a drawing lies, in pixels.

use std::ops::Range;

use super::{Drawing, hexagons};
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
    /// For hexagons, their [bounds](hexagons::bounds).
    bounds: Option<[[f64; 2]; 2]>,
}

impl Layout {
    pub(super) fn of(drawing: &Drawing<'_>) -> Self {
        let size = drawing.size();
        let bounds = drawing.hex().map(|hex| hexagons::bounds(hex, size));
        let least = if drawing.scale == 1 { 1 + i64::from(bounds.is_some()) } else { 3 };
        let side = bounds.map_or(size.rows.max(size.cols).into(), |[_, [height, width]]| {
            height.max(width) as i64
        });
        let cell = (PREFERRED_SIDE / side.max(1)).clamp(least, MAX_CELL_PIXELS);
        let wall = if drawing.scale == 1 { 0 } else { (cell / 8).max(1) };
        let stroke = (cell / if drawing.is_board { 14 } else { 3 }).max(cell.min(2));
        Self { size, cell, wall, stroke, radius: (cell * 3 / 8).max(4), bounds }
    }

    /// One pixel a cell, for drawing over a picture whose corridors are `corridor` pixels wide.
    #[cfg(feature = "pictures")]
    pub(super) fn of_picture(size: Size, corridor: i64) -> Self {
        let stroke = (corridor / 5).clamp(1, 7) | 1;
        Self { size, cell: 1, wall: 0, stroke, radius: (corridor / 3).clamp(1, 10), bounds: None }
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

    /// The thickness of a sign, such as an arrow.
    pub(super) fn thin_stroke(&self) -> i64 {
        (self.cell / 14).max(1)
    }

    /// The share of its width at which a hexagon is drawn. Large ones have a line between them.
    pub(super) fn hexagon_share(&self) -> f64 {
        if self.cell >= 8 { 1.0 - 1.5 / self.cell as f64 } else { 1.0 }
    }

    /// Where a point lies, as x and y. Whole rows and columns are centres of places.
    pub(super) fn locate(&self, [row, col]: [f64; 2]) -> [f64; 2] {
        let cell = self.cell as f64;
        match self.bounds {
            Some([[top, left], _]) => [(col - left) * cell, (row - top) * cell],
            None if self.wall == 0 => [col, row].map(|at| (at + 0.5) * cell),
            // A cell and the wall after it are two places.
            None => [col, row]
                .map(|at| self.wall as f64 + (cell + at * (cell + self.wall as f64)) / 2.0),
        }
    }

    /// The width and height of the whole drawing, in pixels.
    pub(super) fn extent(&self) -> [i64; 2] {
        if let Some([_, [height, width]]) = self.bounds {
            return [width, height].map(|cells| (cells * self.cell as f64).ceil() as i64);
        }
        [self.size.cols, self.size.rows]
            .map(|cells| i64::from(cells) * (self.cell + self.wall) + self.wall)
    }
}
