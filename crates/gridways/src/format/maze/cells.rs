//! What numbers mean as cells. Text and arrays both build their maze here, a row at a time.

use gridways_core::internal::{Budget, ErrorExt, GridExt, SizeExt};

use super::MazeOptions;
use crate::maze::Maze;
use crate::{Cell, Error, Grid, Size};

/// A cell's code is its number, if that is 0, 1, 9 or 255.
pub(super) const GOAL: u8 = 9;
pub(super) const START: u8 = 10;
pub(super) const MASK: u8 = 255;
/// The code of any number that is no cell.
pub(super) const UNKNOWN: u8 = 2;

const READING: &str = "reading this maze";

pub(super) fn is_cell(code: u8) -> bool {
    matches!(code, 0 | 1 | GOAL | START | MASK)
}

pub(super) fn unknown_number(shown: &str, wall: u64) -> Error {
    Error::unreadable(format!(
        "{shown} is not a wall ({wall}), a path ({}) or a goal (9); \
         pass --costs to read numbers as terrain costs",
        1 - wall
    ))
}

/// A grid of walls, if its size and its memory are within the limits.
pub(super) fn new_grid(rows: usize, cols: usize, budget: &Budget) -> Result<Grid, Error> {
    let size = Size::checked(rows as u64, cols as u64)?;
    budget.require(Grid::bytes_for(size), READING)?;
    Grid::walled(size)
}

/// Room for a cost in each cell.
pub(super) fn new_costs(size: Size, budget: &Budget) -> Result<Vec<u64>, Error> {
    budget.require(8 * size.cells() as u64 + Grid::bytes_for(size), "reading these costs")?;
    Ok(Vec::with_capacity(size.cells()))
}

/// The start and the goals met so far.
#[derive(Clone, Default)]
pub(super) struct Marks {
    pub(super) start: Option<Cell>,
    pub(super) goals: Vec<Cell>,
}

impl Marks {
    pub(super) fn add_start(&mut self, cell: Cell) -> Result<(), Error> {
        match self.start.replace(cell) {
            Some(first) if first != cell => Err(Error::unreadable(format!(
                "there is a second start at {cell}, after the one at {first}; keep one S"
            ))),
            _ => Ok(()),
        }
    }

    pub(super) fn add_goal(&mut self, cell: Cell, budget: &Budget) -> Result<(), Error> {
        if self.goals.len() == self.goals.capacity() {
            budget.require(3 * size_of_val(&self.goals[..]) as u64, "listing the goals")?;
        }
        self.goals.push(cell);
        Ok(())
    }

    pub(super) fn put_on(self, maze: Maze) -> Result<Maze, Error> {
        maze.with_start(self.start.unwrap_or_default())?.with_goals(self.goals)
    }
}

/// Why a row was not taken.
pub(super) enum RowFault {
    /// The code in this column is no cell.
    Unknown(usize),
    Other(Error),
}

pub(super) struct Cells<'a> {
    pub(super) grid: Grid,
    pub(super) packer: Packer<'a>,
}

impl<'a> Cells<'a> {
    pub(super) fn new(
        size: Size,
        options: &MazeOptions,
        budget: &Budget<'a>,
    ) -> Result<Self, Error> {
        let packer = Packer {
            marks: Marks::default(),
            takes_start: true,
            swap: options.wall.wrapping_neg(),
            has_ones: false,
            has_mask: false,
            budget: *budget,
        };
        Ok(Self { grid: new_grid(size.rows as usize, size.cols as usize, budget)?, packer })
    }

    /// Takes one code for each cell of `row`.
    pub(super) fn set_row(&mut self, row: u32, codes: &[u8]) -> Result<(), RowFault> {
        self.packer.pack(row, codes, self.grid.row_mut(row))
    }

    /// The same cells with rows for columns.
    pub(super) fn transposed(mut self) -> Result<Self, Error> {
        let Size { rows, cols } = self.grid.size();
        let both = Grid::bytes_for(self.grid.size()) + Grid::bytes_for(Size::new(cols, rows));
        self.packer.budget.require(both, READING)?;
        self.grid = self.grid.transposed()?;
        let Marks { start, goals } = &mut self.packer.marks;
        for cell in start.iter_mut().chain(&mut *goals) {
            *cell = Cell::new(cell.col, cell.row);
        }
        goals.sort_unstable();
        Ok(self)
    }

    pub(super) fn finish(self) -> Result<Maze, Error> {
        self.packer.marks.put_on(Maze::new(self.grid))
    }
}

/// Turns rows of codes into bits, and remembers what else they held.
#[derive(Clone)]
pub(super) struct Packer<'a> {
    marks: Marks,
    /// In an array of numbers, the code of the start is just the number 10.
    pub(super) takes_start: bool,
    /// All ones if 1 is the wall.
    swap: u64,
    has_ones: bool,
    has_mask: bool,
    budget: Budget<'a>,
}

impl Packer<'_> {
    pub(super) fn pack(
        &mut self,
        row: u32,
        codes: &[u8],
        words: &mut [u64],
    ) -> Result<(), RowFault> {
        let (blocks, rest) = codes.as_chunks::<64>();
        for (index, block) in blocks.iter().enumerate() {
            words[index] = self.word(block, row, index)?;
        }
        if !rest.is_empty() {
            let mut block = [0; 64];
            block[..rest.len()].copy_from_slice(rest);
            let word = self.word(&block, row, blocks.len())?;
            words[blocks.len()] = word & u64::MAX >> (64 - rest.len());
        }
        self.check_mask().map_err(RowFault::Other)
    }

    /// Goes on as if it had also packed the later rows that `other` did.
    pub(super) fn append(&mut self, other: Self) -> Result<(), Error> {
        other.marks.start.map_or(Ok(()), |start| self.marks.add_start(start))?;
        other.marks.goals.iter().try_for_each(|&goal| self.marks.add_goal(goal, &self.budget))?;
        self.has_ones |= other.has_ones;
        self.has_mask |= other.has_mask;
        self.check_mask()
    }

    fn check_mask(&self) -> Result<(), Error> {
        if self.has_ones && self.has_mask {
            return Err(Error::unreadable(
                "255 is an open cell only in a mask of 0 and 255, and this grid has other numbers \
                 too; pass --costs to read numbers as terrain costs",
            ));
        }
        Ok(())
    }

    #[inline(always)]
    fn word(&mut self, block: &[u8; 64], row: u32, index: usize) -> Result<u64, RowFault> {
        let zeros = places_of(0, block);
        if zeros | places_of(1, block) == u64::MAX {
            self.has_ones |= zeros != u64::MAX;
        } else if zeros | places_of(MASK, block) == u64::MAX {
            self.has_mask = true;
        } else {
            return self.word_with_marks(block, Cell::new(row, 64 * index as u32));
        }
        Ok(!zeros ^ self.swap)
    }

    #[cold]
    fn word_with_marks(&mut self, block: &[u8; 64], first: Cell) -> Result<u64, RowFault> {
        let mut bits = 0;
        for (place, &code) in block.iter().enumerate() {
            let cell = Cell::new(first.row, first.col + place as u32);
            let open = match code {
                0 | 1 | MASK => Ok(u64::from(code) & 1 ^ self.swap & 1),
                GOAL => self.marks.add_goal(cell, &self.budget).map(|()| 1),
                START if self.takes_start => self.marks.add_start(cell).map(|()| 1),
                _ => return Err(RowFault::Unknown(cell.col as usize)),
            };
            self.has_ones |= code == 1 || code == GOAL;
            self.has_mask |= code == MASK;
            bits |= open.map_err(RowFault::Other)? << place;
        }
        Ok(bits)
    }
}

/// A bit for each byte of `block` that is `code`.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
fn places_of(code: u8, block: &[u8; 64]) -> u64 {
    use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi8};

    block.as_chunks::<16>().0.iter().rfold(0, |places, sixteen| {
        // SAFETY: this is compiled only for CPUs with SSE2, and the load is of these 16 bytes.
        let equal = unsafe {
            let bytes = _mm_loadu_si128(sixteen.as_ptr().cast());
            _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(code as i8)))
        };
        places << 16 | u64::from(equal as u16)
    })
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
use places_of_portably as places_of;

/// One multiplication gathers the low bits of eight bytes in the top one.
#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
#[inline(always)]
fn places_of_portably(code: u8, block: &[u8; 64]) -> u64 {
    block.map(|byte| u8::from(byte == code)).as_chunks().0.iter().rfold(0, |places, &eight| {
        places << 8 | u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

#[cfg(test)]
#[test]
fn every_cpu_finds_the_same_places() {
    let block = std::array::from_fn(|at| [0, 1, MASK][at * at % 7 % 3]);
    for code in [0, 1, MASK] {
        let places = (0..64).map(|at| u64::from(block[at] == code) << at).sum::<u64>();
        assert_eq!([places_of(code, &block), places_of_portably(code, &block)], [places; 2]);
    }
}
