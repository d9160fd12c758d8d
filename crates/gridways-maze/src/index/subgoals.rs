//! The subgoals of a map, and the sweep that finds those in direct reach of a cell: a simple
//! subgoal graph (Uras, Koenig and Hernández, 2013).
//!
//! A subgoal is *in direct reach* of a cell if the parallelogram covered by all shortest paths
//! between them on an empty map holds no wall and no other subgoal of that quadrant. Every ordering
//! of the steps is then legal.

use gridways_core::internal::{Budget, Halt, SizeExt};
use gridways_core::{Cell, Grid, Size};

use super::corners::{self, QUADRANTS, Surroundings};
use crate::model::Moves;
use crate::model::direction::{self, EAST, SOUTH, STEPS, WEST};

/// Subgoals are numbered in reading order. The bit sets have a border of walls.
pub(super) struct Subgoals {
    moves: Moves,
    width: usize,
    height: usize,
    /// For each cell, a bit for each direction that is legal.
    steps: Vec<u8>,
    /// For each quadrant, a bit set of the cells that stop a ray: walls, and that quadrant's
    /// subgoals. In row-major order.
    stops_by_row: Vec<[u64; 4]>,
    /// The same in column-major order.
    stops_by_col: Vec<[u64; 4]>,
    /// A row-major bit set of all subgoals. Each word is paired with the number of subgoals before
    /// it.
    marks: Vec<(u64, u32)>,
    count: usize,
}

/// The index of a cell's bit in the row-major and in the column-major bit sets.
#[derive(Clone, Copy)]
struct Place {
    by_row: usize,
    by_col: usize,
}

impl Subgoals {
    pub(super) fn bytes_for(size: Size) -> u64 {
        (u64::from(size.rows) + 2) * (u64::from(size.cols) + 2) * 9 / 4
    }

    pub(super) fn find(grid: &Grid, moves: Moves, budget: &Budget) -> Result<Self, Halt> {
        let Size { rows, cols } = grid.size();
        let (height, width) = (rows as usize + 2, cols as usize + 2);
        let words = (height * width).div_ceil(64);
        let mut found = Self {
            moves,
            width,
            height,
            steps: vec![0; height * width],
            stops_by_row: vec![[u64::MAX; 4]; words],
            stops_by_col: vec![[u64::MAX; 4]; words],
            marks: vec![(0, 0); words],
            count: 0,
        };
        let table = corners::surroundings(moves)?;
        for row in 0..rows {
            let open = |row, col| usize::from(grid.is_open(Cell::new(row, col)));
            let column = |col| {
                open(row.wrapping_sub(1), col) | open(row, col) << 1 | open(row + 1, col) << 2
            };
            let mut pattern = column(0) << 6;
            for col in 0..cols {
                let done = grid.size().index(Cell::new(row, col)) as u64;
                if done.is_multiple_of(1 << 16) {
                    budget.report("finding corners", done, Some(grid.size().cells() as u64))?;
                }
                pattern = pattern >> 3 | column(col + 1) << 6;
                if pattern & 1 << 4 != 0 {
                    found.open(Cell::new(row, col), table[pattern]);
                }
            }
        }
        for (word, before) in &mut found.marks {
            *before = found.count as u32;
            found.count += word.count_ones() as usize;
        }
        Ok(found)
    }

    fn open(&mut self, cell: Cell, surroundings: Surroundings) {
        let Place { by_row, by_col } = self.place(cell);
        self.steps[by_row] = surroundings.steps;
        self.marks[by_row / 64].0 |= u64::from(surroundings.quadrants != 0) << (by_row % 64);
        for quadrant in 0..4 {
            let free = u64::from(!surroundings.quadrants >> quadrant & 1);
            self.stops_by_row[by_row / 64][quadrant] ^= free << (by_row % 64);
            self.stops_by_col[by_col / 64][quadrant] ^= free << (by_col % 64);
        }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn bytes(&self) -> usize {
        self.steps.len() + 2 * size_of_val(&*self.stops_by_row) + size_of_val(&*self.marks)
    }

    /// Where each subgoal is.
    pub(super) fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.count);
        for (index, &(mut word, _)) in self.marks.iter().enumerate() {
            while word != 0 {
                let bit = index * 64 + word.trailing_zeros() as usize;
                cells.push(Cell::new((bit / self.width - 1) as u32, (bit % self.width - 1) as u32));
                word &= word - 1;
            }
        }
        cells
    }

    /// The number of the subgoal on `cell`.
    pub(super) fn on(&self, cell: Cell) -> Option<u32> {
        self.number(self.place(cell))
    }

    /// Replaces `found` by the subgoals in direct reach of `cell`, sorted. Returns the work done,
    /// in steps.
    pub(super) fn sweep(&self, cell: Cell, found: &mut Vec<u32>) -> usize {
        let origin = self.place(cell);
        found.clear();
        let steps = self.fan::<0>(origin, found)
            + self.fan::<1>(origin, found)
            + self.fan::<2>(origin, found)
            + self.fan::<3>(origin, found);
        found.sort_unstable();
        found.dedup();
        steps
    }

    /// Whether the two legs from `from` by `bend` to `to` are legal.
    pub(super) fn is_clear(&self, from: Cell, bend: Cell, to: Cell) -> bool {
        [(from, bend), (bend, to)].into_iter().all(|(start, end)| {
            let direction = direction::towards(start, end);
            let mut place = self.place(start);
            (0..start.row.abs_diff(end.row).max(start.col.abs_diff(end.col))).all(|_| {
                let legal = self.steps[place.by_row] >> direction & 1 == 1;
                place = self.advance(place, direction, 1);
                legal
            })
        })
    }

    /// Sweeps one quadrant. It walks diagonally, or vertically with four moves, and casts rays from
    /// every cell that it passes. No ray is longer than the previous one, since whatever stopped
    /// that ray lies in the parallelogram of every cell beyond.
    fn fan<const QUADRANT: usize>(&self, mut place: Place, found: &mut Vec<u32>) -> usize {
        let [vertical, horizontal, diagonal] = QUADRANTS[QUADRANT];
        let (spine, mut height) = match self.moves {
            Moves::Four => (vertical, 0),
            _ => (diagonal, usize::MAX),
        };
        let (mut width, mut steps) = (usize::MAX, 0);
        loop {
            width = self.ray(QUADRANT, place, horizontal, width, found);
            height = self.ray(QUADRANT, place, vertical, height, found);
            steps += 1 + (width + height) / 128;
            if self.steps[place.by_row] >> spine & 1 == 0 {
                return steps;
            }
            place = self.advance(place, spine, 1);
            if self.stops_by_row[place.by_row / 64][QUADRANT] >> (place.by_row % 64) & 1 == 1 {
                found.extend(self.number(place));
                return steps;
            }
        }
    }

    /// Counts the cells before the next wall or subgoal, up to `most`. Adds such a subgoal to
    /// `found`.
    #[inline(always)]
    fn ray(
        &self,
        quadrant: usize,
        from: Place,
        dir: usize,
        most: usize,
        found: &mut Vec<u32>,
    ) -> usize {
        let by_row = |word: usize| self.stops_by_row[word][quadrant];
        let by_col = |word: usize| self.stops_by_col[word][quadrant];
        let free = match dir {
            EAST => zeros_after(by_row, from.by_row, most),
            WEST => zeros_before(by_row, from.by_row, most),
            SOUTH => zeros_after(by_col, from.by_col, most),
            _ => zeros_before(by_col, from.by_col, most),
        };
        if free < most
            && let Some(subgoal) = self.number(self.advance(from, dir, free + 1))
        {
            found.push(subgoal);
        }
        free.min(most)
    }

    #[inline]
    fn place(&self, cell: Cell) -> Place {
        let (row, col) = (cell.row as usize + 1, cell.col as usize + 1);
        Place { by_row: row * self.width + col, by_col: col * self.height + row }
    }

    #[inline]
    fn advance(&self, place: Place, direction: usize, count: usize) -> Place {
        let (down, right) = STEPS[direction];
        let (down, right) = (down as isize * count as isize, right as isize * count as isize);
        Place {
            by_row: place.by_row.wrapping_add_signed(down * self.width as isize + right),
            by_col: place.by_col.wrapping_add_signed(right * self.height as isize + down),
        }
    }

    #[inline]
    fn number(&self, place: Place) -> Option<u32> {
        let (word, before) = self.marks[place.by_row / 64];
        let bit = 1 << (place.by_row % 64);
        (word & bit != 0).then(|| before + (word & (bit - 1)).count_ones())
    }
}

/// The number of consecutive zeros just above `bit`. It may stop counting once it reaches `enough`.
#[inline(always)]
fn zeros_after(words: impl Fn(usize) -> u64, bit: usize, enough: usize) -> usize {
    let mut run = 0;
    loop {
        let next = bit + 1 + run;
        let word = words(next / 64) >> (next % 64);
        if word != 0 {
            return run + word.trailing_zeros() as usize;
        }
        run += 64 - next % 64;
        if run >= enough {
            return run;
        }
    }
}

/// As [`zeros_after`], just below `bit`.
#[inline(always)]
fn zeros_before(words: impl Fn(usize) -> u64, bit: usize, enough: usize) -> usize {
    let mut run = 0;
    loop {
        let next = bit - 1 - run;
        let word = words(next / 64) << (63 - next % 64);
        if word != 0 {
            return run + word.leading_zeros() as usize;
        }
        run += next % 64 + 1;
        if run >= enough {
            return run;
        }
    }
}
