//! Nested dissection (George, 1973): a line of cells cuts a rectangle in two, and so on down.
//!
//! No step crosses a line without stopping on it. So the only cells that matter to a rectangle are
//! those just outside it, all of which lie on the lines of earlier cuts.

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

    /// The open cells of the best line near the middle, and the two sides unless they are all wall.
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

    /// So many lines across its longer side, from line `first`.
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

/// The middle of a line first, then its quarters, and so on, as if it were cut too.
fn coarse_to_fine(line: Vec<Cell>) -> Vec<Cell> {
    let mut ranked: Vec<(u32, Cell)> = (1..).zip(line).collect();
    ranked.sort_by_key(|(place, _)| std::cmp::Reverse(place.trailing_zeros()));
    ranked.into_iter().map(|(_, cell)| cell).collect()
}
