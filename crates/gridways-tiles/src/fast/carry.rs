//! The constructive solver's basic step: moving one tile to its home.
//!
//! Every move of the blank also shifts some other tile. Among routes of about the same length, the
//! blank takes the one that leaves those tiles nearest their homes.

use super::frame::{Coordinates, Frame, beside, distance};
use crate::Move;

/// The cost of one move. Costs are integers, in quarters of a move.
const MOVE: i32 = 4;
/// The cost of shifting another tile one step away from its home.
const DISPLACEMENT: i32 = 8;

/// About how many moves it takes to carry a tile from `from` to `to`. A step costs three moves
/// while rows and columns alternate, and five in a straight line.
#[inline]
fn tile_cost(from: Coordinates, to: Coordinates) -> i32 {
    let (rows, cols) = (i32::from((from[0] - to[0]).abs()), i32::from((from[1] - to[1]).abs()));
    5 * rows.max(cols) + rows.min(cols)
}

/// The cost of moving the blank from `from` to `to`: the move itself, plus a charge if it shifts a
/// tile away from home, or a credit if towards home. `None` if `to` is off the board or finished.
#[inline]
fn blank_cost(frame: &Frame, from: Coordinates, to: Coordinates) -> Option<i32> {
    let home = frame.home(to)?;
    Some(MOVE + DISPLACEMENT * (distance(from, home) - distance(to, home)))
}

/// The moves that bring `from` nearer to `to`.
#[inline]
pub(super) fn towards(from: Coordinates, to: Coordinates) -> [Option<Move>; 2] {
    let pick = |axis: usize, less, more| {
        (to[axis] != from[axis]).then_some(if to[axis] < from[axis] { less } else { more })
    };
    [pick(0, Move::Up, Move::Down), pick(1, Move::Left, Move::Right)]
}

/// Moves the blank to a cell next to `tile`. The unfinished cells are a rectangle with part of one
/// side missing, so some step towards the tile is always possible.
pub(super) fn approach(frame: &mut Frame, tile: Coordinates) {
    while distance(frame.blank_at, tile) > 1 {
        let from = frame.blank_at;
        let steps = towards(from, tile).into_iter().flatten();
        let priced =
            steps.filter_map(|step| Some((blank_cost(frame, from, beside(from, step))?, step)));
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

/// One step of the carried tile: the blank goes `quarters` quarter turns round the tile, and then
/// swaps with it.
struct Circuit {
    /// The direction from the blank to the tile, before the circuit.
    inward: Move,
    /// The blank's first move.
    first: Move,
    quarters: u32,
}

/// The cheapest circuit that moves `tile` one step nearer `home`. The blank must be next to the
/// tile.
#[inline]
fn best_circuit(frame: &Frame, tile: Coordinates, home: Coordinates) -> Option<Circuit> {
    let inward = towards(frame.blank_at, tile).into_iter().flatten().next()?;
    let is_nearer = |place| distance(place, home) < distance(tile, home);
    // The cost of the rest of the way. After this step, going straight on takes two more moves than
    // turning.
    let rest = |place: Coordinates| {
        let axis = usize::from(place[0] == tile[0]);
        let must_go_on =
            (place[axis] - home[axis]).abs() > (place[1 - axis] - home[1 - axis]).abs();
        MOVE * (tile_cost(place, home) - 2 * i32::from(!must_go_on))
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
            let Some((out, back)) =
                blank_cost(frame, place, corner).zip(blank_cost(frame, corner, side))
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
