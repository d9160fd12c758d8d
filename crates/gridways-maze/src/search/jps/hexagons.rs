//! Jump points on hexagons.
//!
//! In axial coordinates, hexagons are a square grid with six of its eight steps. Three of them are
//! *runs*: east, north and south-west. The other three are *sweeps*, and each lies between two runs.
//! A shortest path across open ground needs one sweep and one run, and the canonical path takes the
//! sweep first. So a scan steps along each sweep, and reads a word of cells along both of its runs.

use gridways_core::internal::GridExt;
use gridways_core::{Cell, Error, Grid, Size};

use crate::model::Hex;
use crate::model::direction::{self, EAST, NORTH, SOUTH_WEST};

/// Their offsets add up to nothing. The sweep between any two is the opposite of the third.
pub(super) const RUNS: [usize; 3] = [EAST, NORTH, SOUTH_WEST];

/// Converts between a map's cells and the axial coordinates of the search, which are never negative.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axial {
    hex: Hex,
    /// What is added to each axial column.
    shift: i64,
    pub(super) size: Size,
}

impl Axial {
    /// `None` for a map so long that its sheared copies would be mostly padding.
    pub(super) fn new(hex: Hex, size: Size) -> Option<Self> {
        let [lines, length] = hex.orient([size.rows, size.cols]).map(i64::from);
        let shift = hex.shear(lines - 1);
        let padded = lines * (length + shift + lines);
        (padded
            <= (16 * size.cells() as i64 + (1 << 20))
                .min(1 << if usize::BITS < 64 { 26 } else { 31 }))
        .then(|| Self { hex, shift, size: Size::new(lines as u32, (length + shift) as u32) })
    }

    #[inline]
    pub(super) fn of(self, cell: Cell) -> Cell {
        let [line, along] = self.hex.orient([cell.row, cell.col]);
        Cell::new(line, along + (self.shift - self.hex.shear(line.into())) as u32)
    }

    #[inline]
    pub(super) fn cell(self, axial: Cell) -> Cell {
        let along = axial.col - (self.shift - self.hex.shear(axial.row.into())) as u32;
        let [row, col] = self.hex.orient([axial.row, along]);
        Cell::new(row, col)
    }

    /// A map's grid in axial coordinates.
    pub(super) fn grid(self, grid: &Grid) -> Result<Grid, Error> {
        let transposed = self.hex.has_columns().then(|| grid.transposed()).transpose()?;
        sheared(transposed.as_ref().unwrap_or(grid), self.size.cols, |row| {
            (self.shift - self.hex.shear(row.into())) as u32
        })
    }
}

/// The grid whose columns are the lines from north-east to south-west of an axial `grid`.
pub(super) fn diagonals_upright(grid: &Grid) -> Result<Grid, Error> {
    sheared(grid, grid.size().cols + grid.size().rows, |row| row)
}

/// A grid of so many `cols`, in which each row of `grid` is moved right `by` some cells.
fn sheared(grid: &Grid, cols: u32, by: impl Fn(u32) -> u32) -> Result<Grid, Error> {
    let mut moved = Grid::walled(Size::new(grid.size().rows, cols))?;
    for row in 0..grid.size().rows {
        let (words, bits, mut carry) = (by(row) as usize / 64, by(row) % 64, 0);
        for (to, &word) in
            moved.row_mut(row)[words..].iter_mut().zip(grid.row(row).iter().chain(&[0]))
        {
            *to = word << bits | carry;
            carry = word >> 1 >> (63 - bits);
        }
    }
    Ok(moved)
}

/// The canonical path between two cells: so many steps of a sweep, and then so many of a run.
pub(super) struct Canonical {
    pub(super) sweep: usize,
    pub(super) swept: u32,
    /// The run's place in [`RUNS`].
    pub(super) run: usize,
    pub(super) ran: u32,
}

#[inline(always)]
pub(super) fn canonical(from: Cell, to: Cell) -> Canonical {
    // Write the offset as a number of steps in each of the three `RUNS`. Those sum to zero, so
    // subtracting the same amount from all three counts gives the same offset.
    let counts =
        [i64::from(to.col) - i64::from(from.col), i64::from(from.row) - i64::from(to.row), 0];
    let (least, most) = (counts[0].min(counts[1]).min(0), counts[0].max(counts[1]).max(0));
    let middle = counts[0] + counts[1] - least - most;
    let place = |count: i64| {
        usize::from(counts[0] != count) + usize::from((counts[0] != count) & (counts[1] != count))
    };
    Canonical {
        sweep: direction::opposite(RUNS[place(least)]),
        swept: (middle - least) as u32,
        run: place(most),
        ran: (most - middle) as u32,
    }
}

/// The steps between two cells on a map without walls.
#[inline(always)]
pub(super) fn steps(from: Cell, to: Cell) -> u32 {
    let lines = |cell: Cell| cell.row + cell.col;
    from.row.abs_diff(to.row).max(from.col.abs_diff(to.col)).max(lines(from).abs_diff(lines(to)))
}
