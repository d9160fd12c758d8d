//! A bit grid with a border of walls, which can be read 56 bits at a time from any bit position.

use std::ops::Range;

use gridways_core::internal::GridExt;
use gridways_core::{Cell, Grid, Size};
use multiversion::multiversion;

/// How many low bits of a [`PaddedGrid::window`] are always valid.
const WINDOW: usize = 56;

#[derive(Clone, Debug)]
pub(crate) struct PaddedGrid {
    /// Little-endian words: one of padding, a row of wall, the rows, a row of wall, one of padding.
    /// Each row ends in at least one bit of wall, which is also the wall before the next row.
    pub(crate) words: Vec<[u8; 8]>,
    pub(crate) words_per_row: usize,
}

impl PaddedGrid {
    pub(crate) fn of(grid: &Grid) -> Self {
        let mut padded = Self::blank(grid.size());
        for row in 0..grid.size().rows {
            let first = padded.place(Cell::new(row, 0)) / 64;
            for (word, bits) in padded.words[first..].iter_mut().zip(grid.row(row)) {
                *word = bits.to_le_bytes();
            }
        }
        padded
    }

    /// The padded grid whose rows are the columns of `grid`.
    pub(crate) fn of_columns(grid: &Grid) -> Self {
        let Size { rows, cols } = grid.size();
        let mut padded = Self::blank(Size::new(cols, rows));
        transpose(grid, &mut padded);
        padded
    }

    pub(crate) fn blank(size: Size) -> Self {
        let words = vec![[0; 8]; (Self::bytes_for(size) / 8) as usize];
        Self { words, words_per_row: size.cols as usize / 64 + 1 }
    }

    pub(crate) fn bytes_for(size: Size) -> u64 {
        8 * ((u64::from(size.rows) + 2) * (u64::from(size.cols) / 64 + 1) + 2)
    }

    /// Bits from one row to the next.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.words_per_row * 64
    }

    /// The index of a cell's bit, which is called its *place*.
    #[inline]
    pub(crate) fn place(&self, cell: Cell) -> usize {
        (cell.row as usize + 1) * self.stride() + 64 + cell.col as usize
    }

    #[inline]
    pub(crate) fn get(&self, place: usize) -> bool {
        self.words.as_flattened()[place / 8] >> (place % 8) & 1 == 1
    }

    /// `cell` is on the grid.
    #[inline]
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.get(self.place(cell))
    }

    #[inline]
    pub(crate) fn clear(&mut self, place: usize) {
        self.words.as_flattened_mut()[place / 8] &= !(1 << (place % 8));
    }

    pub(crate) fn set(&mut self, cell: Cell, open: bool) {
        let place = self.place(cell);
        self.clear(place);
        self.words.as_flattened_mut()[place / 8] |= u8::from(open) << (place % 8);
    }

    /// The 3x3 bits around `place`, in reading order from bit 0.
    #[inline(always)]
    pub(crate) fn around(&self, place: usize) -> usize {
        let three = |middle: usize| (self.window(middle - 1) & 7) as usize;
        three(place - self.stride()) | three(place) << 3 | three(place + self.stride()) << 6
    }

    /// The steps from `place`, forward or back along its row, to the next wall.
    #[inline]
    pub(crate) fn steps_to_wall(&self, place: usize, forward: bool) -> usize {
        let mut passed = 0;
        loop {
            if forward {
                let ahead = !self.word_at((place + passed + 1) / 8) >> ((place + 1) % 8);
                if ahead != 0 {
                    return passed + 1 + ahead.trailing_zeros() as usize;
                }
            } else {
                let word = !self.word_at((place - passed - 1) / 8 - 7);
                let behind = word << (7 - (place - 1) % 8);
                if behind != 0 {
                    return passed + 1 + behind.leading_zeros() as usize;
                }
            }
            passed += WINDOW;
        }
    }

    /// The first of `places` whose bit equals `is_open`, or `places.end` if there is none.
    #[inline(always)]
    pub(crate) fn first(&self, is_open: bool, places: Range<usize>) -> usize {
        let mut place = places.start;
        while place < places.end {
            let window = if is_open { self.window(place) } else { !self.window(place) };
            let passed = window.trailing_zeros() as usize;
            if passed < WINDOW {
                return places.end.min(place + passed);
            }
            place += WINDOW;
        }
        places.end
    }

    /// For how many cells two rows both keep their first value, open or wall, up to `most`. The
    /// scan starts at the two `places` if `forward`, and otherwise runs backwards from the bits
    /// before them.
    #[inline]
    pub(crate) fn steps_unchanged(&self, places: [usize; 2], forward: bool, most: usize) -> usize {
        let firsts =
            places.map(|place| 0u64.wrapping_sub(self.get(place - usize::from(!forward)).into()));
        let mut passed = 0;
        while passed < most {
            let at = |place: usize| if forward { place + passed } else { place - passed - WINDOW };
            let unlike =
                self.window(at(places[0])) ^ firsts[0] | self.window(at(places[1])) ^ firsts[1];
            let alike = if forward {
                unlike.trailing_zeros()
            } else {
                (unlike << (64 - WINDOW)).leading_zeros()
            };
            if (alike as usize) < WINDOW {
                return most.min(passed + alike as usize);
            }
            passed += WINDOW;
        }
        most
    }

    /// Three equally long slices of the bytes, each starting one row after the previous one.
    #[inline(always)]
    pub(crate) fn side_by_side(&self) -> [&[u8]; 3] {
        let (bytes, row) = (self.words.as_flattened(), 8 * self.words_per_row);
        let length = bytes.len() - 2 * row;
        [&bytes[..length], &bytes[row..][..length], &bytes[2 * row..][..length]]
    }

    #[inline]
    pub(crate) fn window(&self, place: usize) -> u64 {
        self.word_at(place / 8) >> (place % 8)
    }

    #[inline]
    fn word_at(&self, byte: usize) -> u64 {
        let mut word = [0; 8];
        word.copy_from_slice(&self.words.as_flattened()[byte..byte + 8]);
        u64::from_le_bytes(word)
    }
}

/// How many blocks of 64x64 bits are transposed together, one in each lane of a vector.
const LANES: usize = 4;

#[multiversion(targets("x86_64+avx2"))]
fn transpose(grid: &Grid, columns: &mut PaddedGrid) {
    let Size { rows, cols } = grid.size();
    for top in (0..rows).step_by(64) {
        for left in (0..cols).step_by(64 * LANES) {
            let mut blocks = [[0; LANES]; 64];
            for (lanes, row) in blocks.iter_mut().zip(top..rows) {
                let words = &grid.row(row)[left as usize / 64..];
                *lanes = match words.first_chunk() {
                    Some(&whole) => whole,
                    None => std::array::from_fn(|lane| words.get(lane).copied().unwrap_or(0)),
                };
            }
            swap_quarters::<32>(&mut blocks);
            swap_quarters::<16>(&mut blocks);
            swap_quarters::<8>(&mut blocks);
            swap_quarters::<4>(&mut blocks);
            swap_quarters::<2>(&mut blocks);
            swap_quarters::<1>(&mut blocks);
            let width = columns.words_per_row;
            for (lane, first) in (left..cols).step_by(64).take(LANES).enumerate() {
                let start = columns.place(Cell::new(first, top)) / 64;
                // Past the last column, this writes only zeros over the wall.
                for (line, lanes) in columns.words[start..].chunks_exact_mut(width).zip(&blocks) {
                    line[0] = lanes[lane].to_le_bytes();
                }
            }
        }
    }
}

/// In every square of twice `SIDE` bits, swaps the top right quarter with the bottom left.
#[inline(always)]
fn swap_quarters<const SIDE: usize>(blocks: &mut [[u64; LANES]; 64]) {
    let left_halves = u64::MAX / ((1 << SIDE) + 1);
    for square in blocks.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = square.split_at_mut(SIDE);
        for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
            let differing = (*upper >> SIDE ^ *lower) & left_halves;
            *upper ^= differing << SIDE;
            *lower ^= differing;
        }
    }
}

#[cfg(test)]
mod tests {
    use gridways_core::internal::SizeExt;
    use gridways_core::internal::testing::random_grid;

    use super::*;

    #[test]
    fn rows_and_columns_hold_the_grid_at_every_width() {
        for (rows, cols) in [(1, 63), (64, 1), (65, 255), (256, 64), (63, 257), (129, 256)] {
            let grid = random_grid(rows, cols, 97, cols.into());
            let (by_rows, by_columns) = (PaddedGrid::of(&grid), PaddedGrid::of_columns(&grid));
            for cell in grid.size().iter() {
                let turned = by_columns.place(Cell::new(cell.col, cell.row));
                assert_eq!(by_columns.get(turned), grid.is_open(cell));
                for (sign, forward) in [(1, true), (-1, false)] {
                    let at =
                        |steps| Cell::new(cell.row, cell.col.wrapping_add_signed(sign * steps));
                    let wall = (1..).find(|&steps| !grid.is_open(at(steps))).unwrap();
                    let steps = by_rows.steps_to_wall(by_rows.place(cell), forward);
                    assert_eq!(steps, wall as usize);
                }
            }
        }
    }
}
