//! What numbers mean as cells. Text and arrays both build their maze here, a row at a time.

use super::MazeOptions;
use crate::limits::Budget;
use crate::maze::Maze;
use crate::{Cell, Error, Grid, Size};

/// A cell's code is its number, if that is 0, 1, 9 or 255.
pub(super) const GOAL: u8 = 9;
pub(super) const START: u8 = 10;
const MASK: u8 = 255;
/// The code of any number that is no cell.
pub(super) const UNKNOWN: u8 = 2;

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const READING: &str = "reading this maze";

pub(super) fn is_cell(code: u8) -> bool {
    matches!(code, 0 | 1 | GOAL | START | MASK)
}

pub(super) fn unknown_number(shown: &str, wall: u64) -> Error {
    Error::input(format!(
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
#[derive(Default)]
pub(super) struct Marks {
    pub(super) start: Option<Cell>,
    pub(super) goals: Vec<Cell>,
}

impl Marks {
    pub(super) fn add_start(&mut self, cell: Cell) -> Result<(), Error> {
        match self.start.replace(cell) {
            Some(first) if first != cell => Err(Error::input(format!(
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
    pub(super) marks: Marks,
    /// All ones if 1 is the wall.
    swap: u64,
    has_ones: bool,
    has_mask: bool,
    budget: Budget<'a>,
}

impl<'a> Cells<'a> {
    pub(super) fn new(
        size: Size,
        options: &MazeOptions,
        budget: &Budget<'a>,
    ) -> Result<Self, Error> {
        Ok(Self {
            grid: new_grid(size.rows as usize, size.cols as usize, budget)?,
            marks: Marks::default(),
            swap: options.wall.wrapping_neg(),
            has_ones: false,
            has_mask: false,
            budget: *budget,
        })
    }

    /// Takes one code for each cell of `row`.
    pub(super) fn set_row(&mut self, row: u32, codes: &[u8]) -> Result<(), RowFault> {
        let (blocks, rest) = codes.as_chunks::<64>();
        for (index, block) in blocks.iter().enumerate() {
            self.grid.row_mut(row)[index] = self.word(block, row, index)?;
        }
        if !rest.is_empty() {
            let mut block = [0; 64];
            block[..rest.len()].copy_from_slice(rest);
            let word = self.word(&block, row, blocks.len())?;
            self.grid.row_mut(row)[blocks.len()] = word & u64::MAX >> (64 - rest.len());
        }
        if self.has_ones && self.has_mask {
            return Err(RowFault::Other(Error::input(
                "255 is an open cell only in a mask of 0 and 255, and this grid has other numbers \
                 too; pass --costs to read numbers as terrain costs",
            )));
        }
        Ok(())
    }

    /// Packs eight codes at a time: one multiplication gathers their low bits in the top byte.
    #[inline(always)]
    fn word(&mut self, block: &[u8; 64], row: u32, index: usize) -> Result<u64, RowFault> {
        let (mut bits, mut high, mut not_mask) = (0, 0, 0);
        for (place, eight) in block.as_chunks::<8>().0.iter().enumerate() {
            let eight = u64::from_le_bytes(*eight);
            bits |= (eight & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * place);
            high |= eight;
            // A byte is 0 or 255 when each of its bits equals the next.
            not_mask |= eight ^ eight >> 1;
        }
        if high & !LOW_BITS == 0 {
            self.has_ones |= bits != 0;
        } else if not_mask & !(LOW_BITS << 7) == 0 {
            self.has_mask = true;
        } else {
            return self.word_with_marks(block, Cell::new(row, 64 * index as u32));
        }
        Ok(bits ^ self.swap)
    }

    #[cold]
    fn word_with_marks(&mut self, block: &[u8; 64], first: Cell) -> Result<u64, RowFault> {
        let mut bits = 0;
        for (place, &code) in block.iter().enumerate() {
            let cell = Cell::new(first.row, first.col + place as u32);
            let open = match code {
                0 | 1 | MASK => Ok(u64::from(code) & 1 ^ self.swap & 1),
                GOAL => self.marks.add_goal(cell, &self.budget).map(|()| 1),
                START => self.marks.add_start(cell).map(|()| 1),
                _ => return Err(RowFault::Unknown(cell.col as usize)),
            };
            self.has_ones |= code == 1 || code == GOAL;
            self.has_mask |= code == MASK;
            bits |= open.map_err(RowFault::Other)? << place;
        }
        Ok(bits)
    }

    pub(super) fn finish(self) -> Result<Maze, Error> {
        self.marks.put_on(Maze::new(self.grid))
    }
}
