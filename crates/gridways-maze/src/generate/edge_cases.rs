//! Mazes on which the usual wrong programs fail.

use gridways_core::internal::{GridExt, Random};
use gridways_core::{Cell, Error, Grid, Size};

/// The start is always 0,0.
#[derive(Clone, Copy)]
pub(super) enum EdgeCase {
    /// A wall down the whole maze, so that a way exists only for a program that steps off the left
    /// edge onto the right one, as a negative index does in Python.
    AcrossTheSide,
    /// The same with a wall across, for the top edge.
    AcrossTheTop,
    OneRow,
    OneColumn,
    /// The two sides of a diagonal wall touch only at corners.
    OnlyDiagonal,
    /// One corridor that spirals inwards through the whole maze, so the path also has to go up and left.
    Winding,
    /// An open floor with only the goal walled in. A depth-first search that unmarks cells as it
    /// backtracks takes exponential time here.
    WalledIn,
    StartOnWall,
    NoGoal,
    StartIsGoal,
}

use EdgeCase::*;

/// Only a matrix of numbers can hold the last three.
const ALL: [EdgeCase; 10] = [
    AcrossTheSide,
    OneRow,
    AcrossTheTop,
    OneColumn,
    OnlyDiagonal,
    Winding,
    WalledIn,
    StartOnWall,
    NoGoal,
    StartIsGoal,
];

impl EdgeCase {
    /// Every second maze of a series is an edge case, and the kinds take turns.
    pub(super) fn of(number: u64, is_matrix: bool) -> Option<Self> {
        let kinds = &ALL[..if is_matrix { ALL.len() } else { ALL.len() - 3 }];
        (number % 2 == 1).then(|| kinds[(number / 2 % kinds.len() as u64) as usize])
    }

    /// The grid, which is at most `size`, and the goal. A goal on a wall stands for none. `size` is at least 3x3.
    pub(super) fn make(self, size: Size, random: &mut Random) -> Result<(Grid, Cell), Error> {
        let last = Cell::new(size.rows - 1, size.cols - 1);
        let mut inner = |count: u32| 1 + random.below((count - 2).into()) as u32;
        let (row, col, is_cut) = (inner(size.rows), inner(size.cols), random.below(2) == 0);
        let within =
            |size: Size, is_wall: &dyn Fn(Cell) -> bool| Grid::from_fn(size, |cell| !is_wall(cell));
        Ok(match self {
            AcrossTheSide => (within(size, &|cell| cell.col == col)?, Cell::new(row, last.col)),
            AcrossTheTop => (within(size, &|cell| cell.row == row)?, Cell::new(last.row, col)),
            OneRow => (
                within(Size::new(1, size.cols), &|cell| is_cut && cell.col == col)?,
                Cell::new(0, last.col),
            ),
            OneColumn => (
                within(Size::new(size.rows, 1), &|cell| is_cut && cell.row == row)?,
                Cell::new(last.row, 0),
            ),
            OnlyDiagonal => (within(size, &|cell| cell.row + cell.col == row.min(col))?, last),
            Winding => winding(size)?,
            WalledIn => {
                (within(size, &|cell| last.row - cell.row + last.col - cell.col == 1)?, last)
            }
            StartOnWall => (within(size, &|cell| cell == Cell::default())?, Cell::new(row, col)),
            NoGoal => (within(size, &|cell| cell == last)?, last),
            StartIsGoal => {
                (Grid::open(if is_cut { Size::new(1, 1) } else { size })?, Cell::default())
            }
        })
    }
}

/// A spiral from the top left corner inwards.
fn winding(size: Size) -> Result<(Grid, Cell), Error> {
    let (mut grid, mut at) = (Grid::walled(size)?, Cell::default());
    grid.set(at, true);
    for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().cycle().take(size.cells()) {
        let ahead = |at: Cell, steps: i32| {
            Cell::new(
                at.row.wrapping_add_signed(down * steps),
                at.col.wrapping_add_signed(right * steps),
            )
        };
        let before = at;
        while size.contains(ahead(at, 1))
            && !grid.is_open(ahead(at, 1))
            && !grid.is_open(ahead(at, 2))
        {
            at = ahead(at, 1);
            grid.set(at, true);
        }
        // After a side of one step, the next would run along the side before it.
        if at == before || at == ahead(before, 1) {
            break;
        }
    }
    Ok((grid, at))
}
