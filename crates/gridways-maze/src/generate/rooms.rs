//! A maze being carved: rooms at odd rows and columns, with a wall between each two.

use gridways_core::internal::{Budget, GridExt, Random, SizeExt};
use gridways_core::{Cell, Grid, Size, Stop};

/// Left, right, up or down, as 0 to 3. `dir ^ 1` is the opposite direction.
pub(super) type Dir = u8;

/// For each mask of directions, its number of directions and their list.
const LISTS: [(u8, [Dir; 4]); 16] = {
    let (mut lists, mut entry) = ([(0, [0; 4]); 16], 0);
    while entry < 16 * 4 {
        let ((count, list), dir) = (&mut lists[entry / 4], entry % 4);
        list[*count as usize] = dir as Dir;
        *count += ((entry / 4) >> dir & 1) as u8;
        entry += 1;
    }
    lists
};

/// The cell `distance` steps away. Past the top or the left edge it wraps to a cell outside any
/// grid.
#[inline]
pub(super) fn towards(cell: Cell, dir: Dir, distance: i32) -> Cell {
    let (down, right) = [(0, -1), (0, 1), (-1, 0), (1, 0)][usize::from(dir & 3)];
    Cell::new(
        cell.row.wrapping_add_signed(down * distance),
        cell.col.wrapping_add_signed(right * distance),
    )
}

pub(super) struct Rooms<'a> {
    pub(super) grid: Grid,
    /// Rooms down and across.
    pub(super) count: Size,
    pub(super) random: &'a mut Random,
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

    /// A mask of the directions that lead from `room` to another room and satisfy `is_wanted`.
    #[inline]
    pub(super) fn dirs(&self, room: Cell, is_wanted: impl Fn(Dir) -> bool) -> u8 {
        let (Cell { row, col }, Size { rows, cols }) = (room, self.count);
        let bit = |dir: Dir, is_room: bool| u8::from(is_room & is_wanted(dir)) << dir;
        bit(0, col > 1) | bit(1, col < 2 * cols - 1) | bit(2, row > 1) | bit(3, row < 2 * rows - 1)
    }

    /// A direction drawn uniformly from the mask `dirs`, or `None` if it is empty.
    #[inline]
    pub(super) fn choose(&mut self, dirs: u8) -> Option<Dir> {
        let (count, list) = &LISTS[usize::from(dirs & 15)];
        let place = (dirs != 0).then(|| self.random.below((*count).into()))?;
        Some(list[place as usize])
    }

    /// Opens `room` and its wall on one side, and returns the room behind that wall.
    #[inline]
    pub(super) fn open(&mut self, room: Cell, dir: Dir) -> Cell {
        self.grid.set(room, true);
        self.grid.set(towards(room, dir, 1), true);
        towards(room, dir, 2)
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

    /// Opens a gap above the first room and another below the last, and returns the grid with those
    /// two cells.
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
