//! Nested dissection (George, 1973): a line of cells, the *cut*, splits a rectangle in two,
//! recursively.
//!
//! No step can jump over a cut. So a path enters or leaves a rectangle only through the cells just
//! outside it, its *boundary*, which all lie on earlier cuts.

use gridways_core::{Cell, Size};

use crate::graph::PaddedGrid;

/// A rectangle of at most this many cells is not cut.
const SMALLEST: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    corner: Cell,
    size: Size,
}

impl Rectangle {
    pub(super) fn whole(size: Size) -> Self {
        Self { corner: Cell::default(), size }
    }

    pub(super) fn area(self) -> usize {
        self.size.cells()
    }

    #[inline]
    pub(super) fn contains(self, cell: Cell) -> bool {
        cell.row.wrapping_sub(self.corner.row) < self.size.rows
            && cell.col.wrapping_sub(self.corner.col) < self.size.cols
    }

    /// Picks a cut with few open cells near the middle. Returns those cells, and each side that has
    /// an open cell.
    pub(super) fn cut(self, open: &PaddedGrid) -> (Vec<Cell>, Vec<Self>) {
        if self.area() <= SMALLEST {
            return (self.open_cells(open).collect(), Vec::new());
        }
        let length = self.size.rows.max(self.size.cols);
        let middle = (length - 1) / 2;
        let price = |&at: &u32| {
            let crossed = self.slice(at, 1).open_cells(open).count() as u64;
            // An uneven cut has to cross fewer cells to be worth it.
            (crossed * u64::from(length + 2 * at.abs_diff(middle)), at.abs_diff(middle))
        };
        let at = (middle - length / 6..=middle + length / 6).min_by_key(price).unwrap_or(middle);
        let sides = [self.slice(0, at), self.slice(at + 1, length - at - 1)];
        let sides = sides.into_iter().filter(|side| side.open_cells(open).next().is_some());
        (coarse_to_fine(self.slice(at, 1).open_cells(open).collect()), sides.collect())
    }

    /// The strip of `lines` rows that starts at row `first`, or of columns if the rectangle is
    /// wider than tall.
    fn slice(self, first: u32, lines: u32) -> Self {
        let Self { corner: Cell { row, col }, size: Size { rows, cols } } = self;
        match rows >= cols {
            true => Self { corner: Cell::new(row + first, col), size: Size::new(lines, cols) },
            false => Self { corner: Cell::new(row, col + first), size: Size::new(rows, lines) },
        }
    }

    fn open_cells(self, open: &PaddedGrid) -> impl Iterator<Item = Cell> {
        let Self { corner, size } = self;
        let row =
            move |row| (corner.col..corner.col + size.cols).map(move |col| Cell::new(row, col));
        (corner.row..corner.row + size.rows).flat_map(row).filter(|&cell| open.is_open(cell))
    }
}

/// Orders a cut's cells as a recursive bisection would: the middle first, then the quarters, and so
/// on.
fn coarse_to_fine(line: Vec<Cell>) -> Vec<Cell> {
    let mut ranked: Vec<(u32, Cell)> = (1..).zip(line).collect();
    ranked.sort_by_key(|(place, _)| std::cmp::Reverse(place.trailing_zeros()));
    ranked.into_iter().map(|(_, cell)| cell).collect()
}
