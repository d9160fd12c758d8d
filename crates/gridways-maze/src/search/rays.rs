//! The eight directions, and which of them a search follows from a cell.
//!
//! Of the many equally short paths, a search needs only those that take their diagonal steps
//! first (with four moves, their vertical steps). So after a step few directions matter: the
//! *natural* ones, and those that a wall *forces* (Harabor and Grastien, 2011 and 2012).
//!
//! One arrival at a cell is enough, whichever of the equally short ones it is. A step that it
//! prunes is either no part of a shortest path, or can be swapped with the step before to end in
//! a straight one, and those are pruned only for something strictly shorter.

use crate::{Cell, CutCorners, Moves};

pub(super) const EAST: usize = 0;
pub(super) const SOUTH: usize = 1;
pub(super) const WEST: usize = 2;
pub(super) const NORTH: usize = 3;
/// The arrival at a cell where a search begins.
pub(super) const START: usize = 8;

/// Rows down and columns right. The diagonals come last, and `direction ^ 2` is the way back.
pub(super) const STEPS: [(i32, i32); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

#[inline]
pub(super) const fn is_diagonal(direction: usize) -> bool {
    direction >= 4
}

/// The direction of a step by -1, 0 or 1 each way; [`START`] for none.
#[inline]
pub(super) const fn direction(down: i32, right: i32) -> usize {
    [6, NORTH, 7, WEST, START, EAST, 5, SOUTH, 4][(3 * down + right + 4) as usize]
}

#[inline]
pub(super) fn advance(cell: Cell, direction: usize, steps: u32) -> Cell {
    let (down, right) = STEPS[direction];
    let go = |at: u32, sign: i32| at.wrapping_add(steps.wrapping_mul(sign as u32));
    Cell::new(go(cell.row, down), go(cell.col, right))
}

/// What a step in each direction adds to a place in rows of this `width`.
#[inline]
pub(super) fn offsets(width: usize) -> [isize; 8] {
    STEPS.map(|(down, right)| down as isize * width as isize + right as isize)
}

/// The directions in a set, which has a bit for each.
#[inline]
pub(super) fn each(mut set: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = set.trailing_zeros() as usize % 8;
        (set != 0).then(|| {
            set &= set - 1;
            first
        })
    })
}

/// Sets of directions, by arrival and by the 3x3 cells of [`Plane::around`](super::Plane::around).
#[derive(Debug)]
pub(super) struct Rays {
    follow: [[u8; 512]; 9],
    natural: [u8; 8],
}

impl Rays {
    pub(super) fn of(moves: Moves) -> &'static Self {
        static FOUR: Rays = Rays::new(Moves::Four);
        static NEVER: Rays = Rays::new(Moves::Eight(CutCorners::Never));
        static ONE: Rays = Rays::new(Moves::Eight(CutCorners::One));
        static ALWAYS: Rays = Rays::new(Moves::Eight(CutCorners::Always));
        match moves {
            Moves::Four => &FOUR,
            Moves::Eight(CutCorners::Never) => &NEVER,
            Moves::Eight(CutCorners::One) => &ONE,
            Moves::Eight(CutCorners::Always) => &ALWAYS,
        }
    }

    /// Every legal step.
    #[inline]
    pub(super) fn legal(&self, around: usize) -> u8 {
        self.follow[START][around]
    }

    /// The legal steps that are natural or forced after `arrival`.
    #[inline]
    pub(super) fn after(&self, arrival: usize, around: usize) -> u8 {
        self.follow[arrival][around]
    }

    /// Whether a wall forces a turn after `arrival`, which makes the cell a jump point.
    #[inline]
    pub(super) fn is_forced(&self, arrival: usize, around: usize) -> bool {
        self.follow[arrival][around] & !self.natural[arrival] != 0
    }

    const fn new(moves: Moves) -> Self {
        let mut rays = Self { follow: [[0; 512]; 9], natural: [0; 8] };
        let mut around = 0;
        while around < 512 {
            let legal = legal(moves, around);
            rays.follow[START][around] = legal;
            let mut arrival = 0;
            while arrival < 8 {
                rays.natural[arrival] = natural(moves, STEPS[arrival]);
                let forced = forced(moves, STEPS[arrival], around);
                rays.follow[arrival][around] = legal & (rays.natural[arrival] | forced);
                arrival += 1;
            }
            around += 1;
        }
        rays
    }
}

const fn is_open(around: usize, down: i32, right: i32) -> bool {
    around >> (3 * down + right + 4) & 1 == 1
}

const fn only(down: i32, right: i32) -> u8 {
    (1u16 << direction(down, right)) as u8
}

const fn legal(moves: Moves, around: usize) -> u8 {
    let (mut set, mut direction) = (0, 0);
    while direction < 8 {
        let (down, right) = STEPS[direction];
        let (one, other) = (is_open(around, down, 0), is_open(around, 0, right));
        let allowed = match moves {
            _ if !is_diagonal(direction) => true,
            Moves::Four => false,
            Moves::Eight(CutCorners::Never) => one && other,
            Moves::Eight(CutCorners::One) => one || other,
            Moves::Eight(CutCorners::Always) => true,
        };
        set |= ((allowed && is_open(around, down, right)) as u8) << direction;
        direction += 1;
    }
    set
}

const fn natural(moves: Moves, (down, right): (i32, i32)) -> u8 {
    match moves {
        Moves::Four if down != 0 => only(down, 0) | only(0, 1) | only(0, -1),
        _ => only(down, right) | only(down, 0) | only(0, right),
    }
}

const fn forced(moves: Moves, step: (i32, i32), around: usize) -> u8 {
    forced_on_side(moves, step, around, 1) | forced_on_side(moves, step, around, -1)
}

const fn forced_on_side(moves: Moves, (down, right): (i32, i32), around: usize, side: i32) -> u8 {
    let cuts = matches!(moves, Moves::Eight(CutCorners::One | CutCorners::Always));
    if down != 0 && right != 0 {
        return match side {
            1 if cuts && !is_open(around, -down, 0) => only(-down, right),
            -1 if cuts && !is_open(around, 0, -right) => only(down, -right),
            _ => 0,
        };
    }
    let (side_down, side_right) = (right * side, down * side);
    let beside = is_open(around, side_down, side_right);
    let behind = is_open(around, side_down - down, side_right - right);
    let ahead = only(side_down + down, side_right + right);
    match (cuts, beside, behind) {
        (true, false, _) => ahead,
        (false, true, false) => ahead | only(side_down, side_right),
        _ => 0,
    }
}
