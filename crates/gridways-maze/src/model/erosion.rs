//! The cells where a shape fits: morphological erosion, 64 cells at a time.
//!
//! A shape is a stack of rows that get narrower with their distance from its position. So each
//! output row starts as the grid's row under the shape's widest row. Before each narrower row is
//! ANDed in, the output is eroded sideways by the difference in width.

use std::ops::Range;

use gridways_core::internal::{Budget, GridExt, Halt};
use gridways_core::{Cell, Grid};

use super::body::Shape;

/// The cells of `floor` where `shape` fits. O(cells / 64) for each row of the shape.
pub(super) fn erode(floor: &Grid, shape: Shape, budget: &Budget) -> Result<Grid, Halt> {
    budget.require(Grid::bytes_for(floor.size()), "fitting this body")?;
    // A row of the result reads a row of the grid for each row of the shape.
    let work = floor.words_per_row() * (1 + shape.reach()[0][1].min(floor.size().rows) as usize);
    let rows_per_check = ((1 << 16) / work).max(1) as u32;
    let mut fits = Grid::walled(floor.size())?;
    for row in 0..floor.size().rows {
        if row % rows_per_check == 0 {
            budget.check()?;
        }
        erode_row(floor, shape, row, 0..floor.words_per_row(), fits.row_mut(row));
    }
    Ok(fits)
}

/// The cells where `fits` is out of date after an edit of `cell`. It looks only near that cell.
pub(super) fn outdated(floor: &Grid, shape: Shape, fits: &Grid, cell: Cell) -> Vec<Cell> {
    let [[up, down], [left, right]] = shape.reach();
    let around = |cols: u32| {
        let last = (cell.col.saturating_add(cols) as usize / 64).min(floor.words_per_row() - 1);
        cell.col.saturating_sub(cols) as usize / 64..last + 1
    };
    // Everything outside these words counts as wall. That is too far away to affect the cells that
    // the edit can change.
    let (read, wanted) = (around(left.saturating_add(right)), left.max(right));
    let (mut words, mut cells) = (vec![0; read.len()], Vec::new());
    let last_row = cell.row.saturating_add(up).min(floor.size().rows - 1);
    for row in cell.row.saturating_sub(down)..=last_row {
        erode_row(floor, shape, row, read.clone(), &mut words);
        for index in around(wanted) {
            let mut changed = words[index - read.start] ^ fits.row(row)[index];
            while changed != 0 {
                let col = 64 * index as u32 + changed.trailing_zeros();
                if col.saturating_add(right) >= cell.col && col <= cell.col.saturating_add(left) {
                    cells.push(Cell::new(row, col));
                }
                changed &= changed - 1;
            }
        }
    }
    cells
}

fn erode_row(floor: &Grid, shape: Shape, row: u32, words: Range<usize>, fits: &mut [u64]) {
    let [[up, down], mut left_to_erode] = shape.reach();
    fits.fill(if row >= up && down < floor.size().rows - row { u64::MAX } else { 0 });
    for rows in 0..=down {
        if fits.iter().all(|&word| word == 0) {
            return;
        }
        let reach = shape.reach_at(rows);
        erode_sideways(fits, [left_to_erode[0] - reach[0], left_to_erode[1] - reach[1]]);
        left_to_erode = reach;
        for row in [row - rows.min(up), row + rows] {
            fits.iter_mut()
                .zip(&floor.row(row)[words.clone()])
                .for_each(|(fit, open)| *fit &= open);
        }
    }
    erode_sideways(fits, left_to_erode);
}

/// Keeps the cells that have `reach` open cells to their left and right. Each pass doubles the
/// distance covered, up to 63 more.
fn erode_sideways(words: &mut [u64], reach: [u32; 2]) {
    for (is_right, cells) in [false, true].into_iter().zip(reach) {
        let (cells, mut done) = (cells.min(64 * words.len() as u32), 0);
        while done < cells {
            let (shift, mut beside) = ((done + 1).min(cells - done).min(63), 0);
            if is_right {
                for word in words.iter_mut().rev() {
                    *word &= *word >> shift | std::mem::replace(&mut beside, *word) << (64 - shift);
                }
            } else {
                for word in words.iter_mut() {
                    *word &= *word << shift | std::mem::replace(&mut beside, *word) >> (64 - shift);
                }
            }
            done += shift;
        }
    }
}
