//! A grid in the form that jump point search reads.

use gridways_core::{Cell, Grid, Size};

use crate::graph::{PaddedGrid, Successors};
use crate::model::Moves;
use crate::model::direction::STEPS;

/// Two bits per cell, or one with four moves.
#[derive(Debug)]
pub(crate) struct JumpMap {
    pub(crate) moves: Moves,
    pub(super) successors: &'static Successors,
    pub(crate) size: Size,
    pub(crate) rows: PaddedGrid,
    /// The transposed grid. With four moves no scan is vertical, so this is a 1x1 placeholder.
    pub(crate) columns: PaddedGrid,
}

fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.col, cell.row)
}

impl JumpMap {
    pub(crate) fn new(grid: &Grid, moves: Moves) -> Self {
        let columns = match moves {
            Moves::Four => PaddedGrid::blank(Size::new(1, 1)),
            Moves::Eight(_) => PaddedGrid::of_columns(grid),
        };
        Self {
            moves,
            successors: Successors::of(moves),
            size: grid.size(),
            rows: PaddedGrid::of(grid),
            columns,
        }
    }

    pub(crate) fn bytes_for(size: Size, moves: Moves) -> u64 {
        let columns = PaddedGrid::bytes_for(Size::new(size.cols, size.rows));
        PaddedGrid::bytes_for(size) + if moves.has_diagonals() { columns } else { 0 }
    }

    /// Opens or closes a cell. O(1).
    pub(crate) fn set(&mut self, cell: Cell, open: bool) {
        self.rows.set(cell, open);
        if self.moves.has_diagonals() {
            self.columns.set(transposed(cell), open);
        }
    }

    #[inline]
    pub(crate) fn successors_after(&self, arrival: usize, cell: Cell) -> u8 {
        self.successors.after(arrival, self.rows.around(self.rows.place(cell)))
    }

    /// For each straight direction, the length of the longest wall-free run that ends at `cell`
    /// heading that way.
    pub(crate) fn approaches(&self, cell: Cell) -> [u32; 4] {
        let clear = |padded: &PaddedGrid, cell, forward| {
            padded.steps_to_wall(padded.place(cell), forward) as u32 - 1
        };
        let in_column = |forward| match self.moves {
            Moves::Four => 0,
            Moves::Eight(_) => clear(&self.columns, transposed(cell), forward),
        };
        let in_row = |forward| clear(&self.rows, cell, forward);
        [in_row(false), in_column(false), in_row(true), in_column(true)]
    }

    /// Whether `steps` steps in one direction are all legal.
    #[inline]
    pub(crate) fn is_clear(&self, from: Cell, direction: usize, steps: u32) -> bool {
        let (open, (down, right)) = (&self.rows, STEPS[direction]);
        let offset = down as isize * open.stride() as isize + right as isize;
        let mut place = open.place(from);
        (0..steps).all(|_| {
            let legal = self.successors.legal(open.around(place));
            place = place.wrapping_add_signed(offset);
            legal >> direction & 1 == 1
        })
    }
}
