use crate::internal::{ErrorExt, SizeExt};
use crate::{Cell, Error, ErrorCode, Size};

/// Open cells and walls, one bit each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    /// Column `c` of a row is bit `c % 64` of its word `c / 64`; 1 is open. Spare bits are 0.
    words: Vec<u64>,
}

impl Grid {
    /// A grid with no walls. The size is from one cell to 2^31.
    pub fn open(size: Size) -> Result<Self, Error> {
        let mut grid = Self::walled(size)?;
        let words_per_row = grid.words_per_row();
        for row in grid.words.chunks_exact_mut(words_per_row) {
            row.fill(u64::MAX);
            row[words_per_row - 1] >>= size.cols.wrapping_neg() % 64;
        }
        Ok(grid)
    }

    /// A grid made by calling `is_open` for each cell, in reading order. O(cells).
    pub fn from_fn(size: Size, mut is_open: impl FnMut(Cell) -> bool) -> Result<Self, Error> {
        let mut grid = Self::walled(size)?;
        for row in 0..size.rows {
            for (word, first) in grid.row_mut(row).iter_mut().zip((0..size.cols).step_by(64)) {
                for col in first..size.cols.min(first + 64) {
                    *word |= u64::from(is_open(Cell::new(row, col))) << (col - first);
                }
            }
        }
        Ok(grid)
    }

    /// Its rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `cell` is on the grid and not a wall.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.words[self.word_of(cell)] >> (cell.col % 64) & 1 == 1
    }

    #[inline]
    fn word_of(&self, cell: Cell) -> usize {
        cell.row as usize * self.words_per_row() + cell.col as usize / 64
    }
}

/// What the other gridways crates need of [`Grid`], and users do not.
pub trait GridExt: Sized {
    /// A grid with no open cell.
    fn walled(size: Size) -> Result<Self, Error>;

    /// The memory that a grid of this size takes.
    fn bytes_for(size: Size) -> u64;

    /// Opens or closes `cell`, which is on the grid.
    fn set(&mut self, cell: Cell, open: bool);

    /// The same grid with rows for columns, transposed in blocks of 64x64 cells.
    fn transposed(&self) -> Result<Self, Error>;

    /// The number of open cells. O(cells / 64).
    fn count_open(&self) -> usize;

    /// The length of each [`row`](Self::row).
    fn words_per_row(&self) -> usize;

    /// Column `c` is bit `c % 64` of word `c / 64`, and 1 is open.
    fn row(&self, row: u32) -> &[u64];

    /// The caller keeps the bits past the last column at 0.
    fn row_mut(&mut self, row: u32) -> &mut [u64];

    /// All rows, one after another. The caller keeps the bits past the last column at 0.
    fn words_mut(&mut self) -> &mut [u64];
}

impl GridExt for Grid {
    fn walled(size: Size) -> Result<Self, Error> {
        let size = Size::checked(size.rows.into(), size.cols.into())?;
        let word_count = size.rows as usize * size.cols.div_ceil(64) as usize;
        let mut words = Vec::new();
        words.try_reserve_exact(word_count).map_err(|_| {
            Error::new(
                ErrorCode::MemoryLimit,
                format!("a {size} grid does not fit in memory; use a smaller one"),
            )
        })?;
        words.resize(word_count, 0);
        Ok(Self { size, words })
    }

    #[inline]
    fn bytes_for(size: Size) -> u64 {
        u64::from(size.rows) * u64::from(size.cols.div_ceil(64)) * 8
    }

    #[inline]
    fn set(&mut self, cell: Cell, open: bool) {
        debug_assert!(self.size.contains(cell));
        let (index, bit) = (self.word_of(cell), cell.col % 64);
        self.words[index] = self.words[index] & !(1 << bit) | u64::from(open) << bit;
    }

    fn transposed(&self) -> Result<Self, Error> {
        let Size { rows, cols } = self.size;
        let mut turned = Self::walled(Size::new(cols, rows))?;
        for top in (0..rows).step_by(64) {
            for left in (0..cols).step_by(64) {
                let mut block = [0; 64];
                for (word, row) in block.iter_mut().zip(top..rows) {
                    *word = self.row(row)[left as usize / 64];
                }
                // In ever smaller squares, swap the top right quarter with the bottom left.
                for side in [32, 16, 8, 4, 2, 1] {
                    let left_halves = u64::MAX / ((1 << side) + 1);
                    for upper in (0..64).filter(|upper| upper & side == 0) {
                        let changed = (block[upper] >> side ^ block[upper | side]) & left_halves;
                        block[upper] ^= changed << side;
                        block[upper | side] ^= changed;
                    }
                }
                for (&word, col) in block.iter().zip(left..cols) {
                    turned.row_mut(col)[top as usize / 64] = word;
                }
            }
        }
        Ok(turned)
    }

    #[inline]
    fn count_open(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    fn words_per_row(&self) -> usize {
        self.size.cols.div_ceil(64) as usize
    }

    #[inline]
    fn row(&self, row: u32) -> &[u64] {
        let width = self.words_per_row();
        &self.words[row as usize * width..][..width]
    }

    #[inline]
    fn row_mut(&mut self, row: u32) -> &mut [u64] {
        let width = self.words_per_row();
        &mut self.words[row as usize * width..][..width]
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }
}
