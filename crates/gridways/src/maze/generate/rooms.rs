//! A maze being carved: rooms at odd rows and columns, with a wall between each two.

use crate::limits::Budget;
use crate::random::Random;
use crate::{Cell, Error, Grid, Size, Stop};

/// Left, right, up or down, as 0 to 3; `way ^ 1` is the way back.
pub(super) type Way = u8;

/// The cell `distance` away. Past the top or the left, it is off every grid.
#[inline]
pub(super) fn towards(cell: Cell, way: Way, distance: i32) -> Cell {
    let (down, right) = [(0, -1), (0, 1), (-1, 0), (1, 0)][usize::from(way & 3)];
    Cell::new(
        cell.row.wrapping_add_signed(down * distance),
        cell.col.wrapping_add_signed(right * distance),
    )
}

pub(super) struct Rooms<'a> {
    pub(super) grid: Grid,
    /// Rooms down and across.
    pub(super) count: Size,
    random: Random,
    budget: Budget<'a>,
    steps: u64,
}

impl<'a> Rooms<'a> {
    /// `size` is at least 3x3.
    pub(super) fn new(size: Size, random: Random, budget: &Budget<'a>) -> Result<Self, Error> {
        let count = Size::new((size.rows - 1) / 2, (size.cols - 1) / 2);
        Ok(Self { grid: Grid::walled(size)?, count, random, budget: *budget, steps: 0 })
    }

    /// Every room, in reading order.
    pub(super) fn iter(&self) -> impl Iterator<Item = Cell> + use<> {
        self.count.iter().map(|room| Cell::new(2 * room.row + 1, 2 * room.col + 1))
    }

    pub(super) fn any_room(&mut self) -> Cell {
        let room = self.count.cell(self.random.below(self.count.cells() as u64) as usize);
        Cell::new(2 * room.row + 1, 2 * room.col + 1)
    }

    /// The ways from `room` to another room for which `is_wanted` holds, a bit each.
    #[inline]
    pub(super) fn ways(&self, room: Cell, is_wanted: impl Fn(Way) -> bool) -> u8 {
        let is_room = |cell: Cell| self.count.contains(Cell::new(cell.row / 2, cell.col / 2));
        (0..4).map(|way| u8::from(is_room(towards(room, way, 2)) && is_wanted(way)) << way).sum()
    }

    /// One of `ways`, each as likely, or `None` if there is none.
    #[inline]
    pub(super) fn choose(&mut self, ways: u8) -> Option<Way> {
        let skipped = (ways != 0).then(|| self.random.below(ways.count_ones().into()))?;
        let drop_first =
            |rest: u8, step| if step < skipped { rest & rest.wrapping_sub(1) } else { rest };
        Some((0..3).fold(ways, drop_first).trailing_zeros() as Way)
    }

    /// Opens `room` and its wall on one side, and returns the room behind that wall.
    #[inline]
    pub(super) fn open(&mut self, room: Cell, way: Way) -> Cell {
        self.grid.set(room, true);
        self.grid.set(towards(room, way, 1), true);
        towards(room, way, 2)
    }

    /// Counts a step of work, and now and then asks whether to go on.
    #[inline]
    pub(super) fn tick(&mut self) -> Result<(), Stop> {
        self.steps += 1;
        if self.steps.is_multiple_of(1 << 15) {
            self.budget.report("carving", self.steps, None)
        } else {
            Ok(())
        }
    }

    /// The grid, with its gap above the first room and its gap below the last.
    pub(super) fn with_doors(mut self) -> (Grid, Cell, Cell) {
        let (from, to) =
            (Cell::new(0, 1), Cell::new(self.grid.size().rows - 1, 2 * self.count.cols - 1));
        self.grid.set(from, true);
        for row in 2 * self.count.rows..=to.row {
            self.grid.set(Cell::new(row, to.col), true);
        }
        (self.grid, from, to)
    }
}
