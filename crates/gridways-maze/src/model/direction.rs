//! The directions of steps, with one numbering for the whole crate. A set of them is a bit mask: a
//! byte for the eight neighbours, and 32 bits where there may be knight's steps.

use gridways_core::Cell;

pub(crate) const EAST: usize = 0;
pub(crate) const SOUTH: usize = 1;
pub(crate) const WEST: usize = 2;
pub(crate) const NORTH: usize = 3;
pub(crate) const SOUTH_EAST: usize = 4;
pub(crate) const SOUTH_WEST: usize = 5;
pub(crate) const NORTH_WEST: usize = 6;
pub(crate) const NORTH_EAST: usize = 7;
/// Stands in for the direction of the last step at a cell where a search begins.
pub(crate) const START: usize = 8;

/// Rows down and columns right. The diagonals come last.
pub(crate) const STEPS: [(i32, i32); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

/// The set of the knight's steps.
pub(crate) const KNIGHTS: u32 = 0xFF << 12;

/// Stands in for the direction of a link.
pub(crate) const LINK: usize = 20;

/// [`STEPS`], four unused entries from [`START`] on, and the knight's steps.
#[rustfmt::skip]
pub(crate) const OFFSETS: [(i32, i32); LINK] = [
    (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1),
    (0, 0), (0, 0), (0, 0), (0, 0),
    (1, 2), (2, 1), (-1, -2), (-2, -1), (1, -2), (2, -1), (-1, 2), (-2, 1),
];

/// The name of each direction.
#[rustfmt::skip]
pub(crate) const NAMES: [&str; LINK + 1] = [
    "R", "D", "L", "U", "DR", "DL", "UL", "UR",
    "", "", "", "",
    "DRR", "DDR", "ULL", "UUL", "DLL", "DDL", "URR", "UUR", "link",
];

/// The directions of the letters `UDLR`.
pub(crate) const LETTERED: [usize; 4] = [NORTH, SOUTH, WEST, EAST];

/// Each direction, with the two that are 45° from it.
pub(crate) const AHEAD: [[usize; 3]; 8] =
    [[0, 4, 7], [1, 4, 5], [2, 5, 6], [3, 6, 7], [4, 0, 1], [5, 1, 2], [6, 2, 3], [7, 3, 0]];

#[inline]
pub(crate) const fn is_diagonal(direction: usize) -> bool {
    direction >= 4
}

#[inline]
pub(crate) const fn is_knight(direction: usize) -> bool {
    KNIGHTS >> direction & 1 == 1
}

/// The offsets of the two cells beside a diagonal step, or of the two that a knight's step crosses.
#[inline]
pub(crate) fn passed(direction: usize) -> [(i32, i32); 2] {
    match OFFSETS[direction] {
        (down @ (-2 | 2), right) => [(down / 2, 0), (down / 2, right)],
        (down, right @ (-2 | 2)) => [(0, right / 2), (down, right / 2)],
        (down, right) => [(down, 0), (0, right)],
    }
}

/// The direction that has this offset, which is that of some step.
#[inline]
pub(crate) fn of_offset(down: i32, right: i32) -> usize {
    match down.abs().max(right.abs()) {
        ..=1 => of_step(down, right),
        _ => OFFSETS.iter().position(|&offset| offset == (down, right)).unwrap_or(START),
    }
}

/// One step in any direction but [`LINK`]. The result may be off the grid.
#[inline(always)]
pub(crate) fn leap(cell: Cell, direction: usize) -> Cell {
    let (down, right) = OFFSETS[direction];
    Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right))
}

/// The direction of a step of -1, 0 or 1 on each axis. [`START`] if both are 0.
#[inline]
pub(crate) const fn of_step(down: i32, right: i32) -> usize {
    [NORTH_WEST, NORTH, NORTH_EAST, WEST, START, EAST, SOUTH_WEST, SOUTH, SOUTH_EAST]
        [(3 * down + right + 4) as usize]
}

#[inline]
pub(crate) fn advance(cell: Cell, direction: usize, steps: u32) -> Cell {
    let (down, right) = STEPS[direction];
    let go = |at: u32, sign: i32| at.wrapping_add(steps.wrapping_mul(sign as u32));
    Cell::new(go(cell.row, down), go(cell.col, right))
}

/// `cell` and its eight neighbours, some of which may be off the grid.
pub(crate) fn neighbourhood(cell: Cell) -> impl Iterator<Item = Cell> {
    (0..8).map(move |dir| advance(cell, dir, 1)).chain([cell])
}

/// For each direction, what a step adds to an index into a table whose rows are `width` long.
#[inline]
pub(crate) fn offsets(width: usize) -> [isize; 8] {
    STEPS.map(|(down, right)| down as isize * width as isize + right as isize)
}

/// The directions in a set, which has a bit for each.
#[inline]
pub(crate) fn each(mut set: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = set.trailing_zeros() as usize % 8;
        (set != 0).then(|| {
            set &= set - 1;
            first
        })
    })
}

/// As [`each`], for a set that may hold knight's steps.
#[inline(always)]
pub(crate) fn each_of(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = set.trailing_zeros() as usize;
        (set != 0).then(|| {
            set &= set - 1;
            first
        })
    })
}

/// The directions of `set` that pass the `test`.
#[inline(always)]
pub(crate) fn those(set: u32, test: impl Fn(usize) -> bool) -> u32 {
    each_of(set).fold(0, |kept, dir| kept | u32::from(test(dir)) << dir)
}

#[inline]
pub(crate) const fn opposite(direction: usize) -> usize {
    direction ^ 2
}

/// The direction that leads from one cell towards another; [`START`] if they are the same.
#[inline]
pub(crate) fn towards(from: Cell, to: Cell) -> usize {
    of_step(to.row.cmp(&from.row) as i32, to.col.cmp(&from.col) as i32)
}
