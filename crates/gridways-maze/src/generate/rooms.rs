//! A maze being carved: rooms at odd rows and columns, with a wall between each two.

use gridways_core::internal::{Budget, GridExt, Random, SizeExt};
use gridways_core::{Cell, Grid, Size, Stop};

/// Left, right, up or down, as 0 to 3; `way ^ 1` is the way back.
pub(super) type Way = u8;

/// For each set of ways, how many it holds and which.
const LISTS: [(u8, [Way; 4]); 16] = {
    let (mut lists, mut entry) = ([(0, [0; 4]); 16], 0);
    while entry < 16 * 4 {
        let ((count, list), way) = (&mut lists[entry / 4], entry % 4);
        list[*count as usize] = way as Way;
        *count += ((entry / 4) >> way & 1) as u8;
        entry += 1;
    }
    lists
};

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
    random: &'a mut Random,
    budget: Budget<'a>,
    steps: u64,
}

impl<'a> Rooms<'a> {
    /// `grid` is at least 3x3.
    pub(super) fn new(grid: Grid, random: &'a mut Random, budget: &Budget<'a>) -> Self {
        let size = grid.size();
        let count = Size::new((size.rows - 1) / 2, (size.cols - 1) / 2);
        Self { grid, count, random, budget: *budget, steps: 0 }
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
        let (Cell { row, col }, Size { rows, cols }) = (room, self.count);
        let bit = |way: Way, is_room: bool| u8::from(is_room & is_wanted(way)) << way;
        bit(0, col > 1) | bit(1, col < 2 * cols - 1) | bit(2, row > 1) | bit(3, row < 2 * rows - 1)
    }

    /// One of `ways`, each as likely, or `None` if there is none.
    #[inline]
    pub(super) fn choose(&mut self, ways: u8) -> Option<Way> {
        let (count, list) = &LISTS[usize::from(ways & 15)];
        let place = (ways != 0).then(|| self.random.below((*count).into()))?;
        Some(list[place as usize])
    }

    /// Opens `room` and its wall on one side, and returns the room behind that wall.
    #[inline]
    pub(super) fn open(&mut self, room: Cell, way: Way) -> Cell {
        self.grid.set(room, true);
        self.grid.set(towards(room, way, 1), true);
        towards(room, way, 2)
    }

    /// Counts a step of work, and checks the budget after every 32,768.
    #[inline]
    pub(super) fn tick(&mut self) -> Result<(), Stop> {
        self.steps += 1;
        if self.steps.is_multiple_of(1 << 15) {
            self.budget.report("carving", self.steps, None)
        } else {
            Ok(())
        }
    }

    /// The grid, with its first room and its last.
    pub(super) fn without_doors(self) -> (Grid, Cell, Cell) {
        (self.grid, Cell::new(1, 1), Cell::new(2 * self.count.rows - 1, 2 * self.count.cols - 1))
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
