//! Which directions a search follows from a cell: all legal ones, or the canonical ordering.
//!
//! Of the many equally short paths, a search needs only those that take their diagonal steps
//! first (with four moves, their vertical steps). So after a step few directions matter: the
//! *natural* ones, and those that a wall *forces* (Harabor and Grastien, 2011 and 2012).
//!
//! A search needs to keep only one of the equally short arrivals at a cell. If that arrival prunes
//! a step, then either the step is on no shortest path, or swapping it with the step before gives
//! an equally short path that ends in a straight step. A straight step is pruned only where a
//! strictly shorter path exists.

use crate::model::direction::{self, START, STEPS, is_diagonal};
use crate::model::{CutCorners, Moves};

/// Masks of directions, indexed by the direction of arrival and by the 3x3 bits of
/// [`PaddedGrid::around`](super::padded_grid::PaddedGrid::around).
#[derive(Debug)]
pub(crate) struct Successors {
    follow: [[u8; 512]; 9],
    natural: [u8; 8],
}

impl Successors {
    pub(crate) fn of(moves: Moves) -> &'static Self {
        static FOUR: Successors = Successors::new(Moves::Four);
        static NEVER: Successors = Successors::new(Moves::Eight(CutCorners::Never));
        static ONE: Successors = Successors::new(Moves::Eight(CutCorners::One));
        static ALWAYS: Successors = Successors::new(Moves::Eight(CutCorners::Always));
        match moves {
            Moves::Four => &FOUR,
            Moves::Eight(CutCorners::Never) | Moves::Sixteen(CutCorners::Never) => &NEVER,
            Moves::Eight(CutCorners::One) | Moves::Sixteen(CutCorners::One) => &ONE,
            Moves::Eight(CutCorners::Always) | Moves::Sixteen(CutCorners::Always) => &ALWAYS,
        }
    }

    /// For hexagons in axial coordinates. The six directions are alternately *runs* and *sweeps*, which
    /// act like the straight and diagonal directions on squares (see `jps::hexagons`). A sweep may be
    /// followed by either adjacent run. A run is followed by an adjacent sweep only if a wall prevents
    /// taking the sweep first.
    pub(crate) fn of_hexagons() -> &'static Self {
        const ROUND: [(i32, i32); 6] = [(0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0)];
        static HEXAGONS: Successors = {
            let (mut table, mut count) = (Successors { follow: [[0; 512]; 9], natural: [0; 8] }, 0);
            while count < 512 * 6 * 6 {
                let (around, before, after) = (count / 36, count / 6 % 6, count % 6);
                let ((down, right), next) = (ROUND[before], ROUND[after]);
                let is_beside = (before + 1) % 6 == after || (after + 1) % 6 == before;
                let is_natural = before == after || is_beside && before % 2 == 1;
                let is_forced = is_beside && !is_open(around, next.0 - down, next.1 - right);
                let (arrival, step) = (direction::of_step(down, right), only(next.0, next.1));
                let legal = if is_open(around, next.0, next.1) { step } else { 0 };
                table.follow[START][around] |= legal;
                table.follow[arrival][around] |= if is_natural || is_forced { legal } else { 0 };
                table.natural[arrival] |= if is_natural { step } else { 0 };
                count += 1;
            }
            table
        };
        &HEXAGONS
    }

    /// Every legal step.
    #[inline]
    pub(crate) fn legal(&self, around: usize) -> u8 {
        self.follow[START][around]
    }

    /// The legal steps that are natural or forced after `arrival`.
    #[inline]
    pub(crate) fn after(&self, arrival: usize, around: usize) -> u8 {
        self.follow[arrival][around]
    }

    /// Whether a wall forces a turn after `arrival`, which makes the cell a jump point.
    #[inline]
    pub(crate) fn is_forced(&self, arrival: usize, around: usize) -> bool {
        self.follow[arrival][around] & !self.natural[arrival] != 0
    }

    const fn new(moves: Moves) -> Self {
        let mut table = Self { follow: [[0; 512]; 9], natural: [0; 8] };
        let mut around = 0;
        while around < 512 {
            let legal = legal(moves, around);
            table.follow[START][around] = legal;
            let mut arrival = 0;
            while arrival < 8 {
                table.natural[arrival] = natural(moves, STEPS[arrival]);
                let forced = forced(moves, STEPS[arrival], around);
                table.follow[arrival][around] = legal & (table.natural[arrival] | forced);
                arrival += 1;
            }
            around += 1;
        }
        table
    }
}

const fn is_open(around: usize, down: i32, right: i32) -> bool {
    around >> (3 * down + right + 4) & 1 == 1
}

const fn only(down: i32, right: i32) -> u8 {
    (1u16 << direction::of_step(down, right)) as u8
}

const fn legal(moves: Moves, around: usize) -> u8 {
    let (mut set, mut direction) = (0, 0);
    while direction < 8 {
        let (down, right) = STEPS[direction];
        let (one, other) = (is_open(around, down, 0), is_open(around, 0, right));
        let allowed = !is_diagonal(direction) || moves.allows_diagonal(one, other);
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
