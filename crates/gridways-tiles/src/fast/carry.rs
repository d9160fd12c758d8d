//! Bringing one tile home.
//!
//! Every move of the blank shifts some other tile too. Of the ways that cost about the same, these
//! take the one that leaves the other tiles nearest their homes.

use super::frame::{Coordinates, Frame, beside, distance};
use crate::Move;

/// Costs are in these parts of a move.
const MOVE: i32 = 4;

/// The moves that it takes to carry a tile by `[rows, cols]`: three a step on a staircase, and
/// five in a straight line.
#[inline]
fn haul(from: Coordinates, to: Coordinates) -> i32 {
    let (rows, cols) = (i32::from((from[0] - to[0]).abs()), i32::from((from[1] - to[1]).abs()));
    5 * rows.max(cols) + rows.min(cols)
}

/// What it costs to move the blank from `from` to `to`, now and later, unless that is wall.
#[inline]
fn toll(frame: &Frame, from: Coordinates, to: Coordinates) -> Option<i32> {
    let home = frame.home(to)?;
    Some(MOVE + SHARE * (distance(from, home) - distance(to, home)))
}
const SHARE: i32 = 8;

/// The moves that bring `from` nearer to `to`.
#[inline]
fn towards(from: Coordinates, to: Coordinates) -> [Option<Move>; 2] {
    let pick = |axis: usize, less, more| {
        (to[axis] != from[axis]).then_some(if to[axis] < from[axis] { less } else { more })
    };
    [pick(0, Move::Up, Move::Down), pick(1, Move::Left, Move::Right)]
}

/// Brings the blank beside `tile`. The open cells are a rectangle less part of one side, so some
/// step towards it is always open.
pub(super) fn approach(frame: &mut Frame, tile: Coordinates) {
    while distance(frame.blank_at, tile) > 1 {
        let from = frame.blank_at;
        let steps = towards(from, tile).into_iter().flatten();
        let priced = steps.filter_map(|step| Some((toll(frame, from, beside(from, step))?, step)));
        let Some((_, step)) = priced.min() else { return };
        frame.slide(step);
    }
}

/// Carries the tile that belongs at `home` until it is at most `slack` steps from there.
pub(super) fn carry(frame: &mut Frame, home: Coordinates, slack: i32) {
    let mut tile = frame.find(home);
    if distance(tile, home) > 0 {
        approach(frame, tile);
    }
    while distance(tile, home) > slack {
        let Some(circuit) = best_circuit(frame, tile, home) else { return };
        let (mut step, mut inward) = (circuit.first, circuit.inward);
        for _ in 0..circuit.quarters {
            frame.slide(step);
            frame.slide(inward);
            (step, inward) = (inward, step.opposite());
        }
        tile = frame.blank_at;
        frame.slide(inward);
    }
}

/// The blank goes some quarters of the way round the tile, then changes places with it.
struct Circuit {
    /// From the blank to the tile.
    inward: Move,
    first: Move,
    quarters: u32,
}

/// The cheapest circuit that brings `tile`, which the blank is beside, nearer `home`.
#[inline]
fn best_circuit(frame: &Frame, tile: Coordinates, home: Coordinates) -> Option<Circuit> {
    let inward = towards(frame.blank_at, tile).into_iter().flatten().next()?;
    let is_nearer = |place| distance(place, home) < distance(tile, home);
    // After this step, going straight on takes two moves more than turning.
    let rest = |place: Coordinates| {
        let axis = usize::from(place[0] == tile[0]);
        let must_go_on =
            (place[axis] - home[axis]).abs() > (place[1 - axis] - home[1 - axis]).abs();
        MOVE * (haul(place, home) - 2 * i32::from(!must_go_on))
    };
    let mut best = (i32::MAX, None);
    if is_nearer(frame.blank_at) {
        best = (rest(frame.blank_at), Some(Circuit { inward, first: inward, quarters: 0 }));
    }
    let sideways = Move::ALL[inward as usize ^ 2];
    for first in [sideways, sideways.opposite()] {
        let (mut place, mut cost) = (frame.blank_at, 0);
        let (mut step, mut turn) = (first, inward);
        for quarters in 1..=3 {
            let corner = beside(place, step);
            let side = beside(corner, turn);
            let Some((out, back)) = toll(frame, place, corner).zip(toll(frame, corner, side))
            else {
                break;
            };
            (place, cost) = (side, cost + out + back);
            (step, turn) = (turn, step.opposite());
            if is_nearer(place) && cost + rest(place) < best.0 {
                best = (cost + rest(place), Some(Circuit { inward, first, quarters }));
            }
        }
    }
    best.1
}
