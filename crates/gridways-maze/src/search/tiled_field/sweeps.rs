//! Solving one tile by the fast sweeping method (Zhao, 2005): its rows are relaxed from the top down
//! and from the bottom up, until no distance falls.

use super::weights::{HEIGHT, RIM, Table, WIDTH, Weights};
use crate::model::direction::{self, EAST, KNIGHTS, OFFSETS, WEST};

/// The arrival of a cell whose distance is that of the neighbour from which it is reached.
pub(super) const NO_ARRIVAL: u8 = u8::MAX;

/// The minimum, which ignores an `other` that is NaN, as it may be for a step from beyond the rim.
#[inline(always)]
fn lesser(known: f64, other: f64) -> f64 {
    if other < known { other } else { known }
}

/// Returns how many times a row was relaxed.
#[inline(always)]
pub(super) fn solve(weights: &Weights, lengths: &mut Table) -> u64 {
    let going =
        |sign: i32| direction::those(weights.directions, |dir| OFFSETS[dir].0.signum() == sign);
    let reach = if weights.directions & KNIGHTS == 0 { 1 } else { RIM };
    // A bit for each row that may be lowered from above, from below, and along itself.
    let reached = (0..HEIGHT).fold(0u64, |set, row| {
        set | u64::from(
            lengths
                .behind(row, (0, 0))
                .iter()
                .fold(false, |any, length| any | (*length < f64::INFINITY)),
        ) << row
    });
    let spread = |rows: u64| {
        [rows << 1 | rows << reach, rows >> 1 | rows >> reach].map(|set| set & ((1 << HEIGHT) - 1))
    };
    let (mut due, mut due_along, mut relaxations) = (spread(reached), reached, 0);
    // The sweep that leads away from the nearer half comes first.
    let least =
        |row: usize| lengths.behind(row, (0, 0)).iter().copied().fold(f64::INFINITY, lesser);
    let mut side = usize::from(least(HEIGHT - 1 - RIM / 2) < least(RIM / 2));
    while due != [0, 0] || due_along != 0 {
        let directions = going(if side == 0 { 1 } else { -1 });
        for row in (0..HEIGHT).map(|count| if side == 0 { count } else { HEIGHT - 1 - count }) {
            let bit = 1 << row;
            if (due[side] | due_along) & bit == 0 {
                continue;
            }
            let mut has_fallen = due[side] & bit != 0 && relax(weights, lengths, row, directions);
            if has_fallen || due_along & bit != 0 {
                has_fallen |= relax_along(weights, lengths, row);
            }
            (due[side], due_along, relaxations) =
                (due[side] & !bit, due_along & !bit, relaxations + 1);
            if has_fallen {
                due = [0, 1].map(|side| due[side] | spread(bit)[side]);
            }
        }
        side ^= 1;
    }
    relaxations
}

/// Takes the steps in these `directions` into one row. True if a distance has fallen.
#[inline(always)]
fn relax(weights: &Weights, lengths: &mut Table, row: usize, directions: u32) -> bool {
    let mut least = *lengths.behind(row, (0, 0));
    for dir in direction::each_of(directions) {
        let (before, steps) =
            (lengths.behind(row, OFFSETS[dir]), weights.steps[dir].behind(row, (0, 0)));
        (0..WIDTH).for_each(|col| least[col] = lesser(least[col], before[col] + steps[col]));
    }
    let own = lengths.row_mut(row);
    let has_fallen = (0..WIDTH).fold(false, |any, col| any | (least[col] < own[col]));
    *own = least;
    has_fallen
}

/// Takes every run of steps along one row. Each of those depends on the one before, so a test in
/// vectors first finds the cells at which a run can begin.
#[inline(always)]
fn relax_along(weights: &Weights, lengths: &mut Table, row: usize) -> bool {
    let mut has_fallen = false;
    for dir in [EAST, WEST] {
        let (steps, before, own) = (
            weights.steps[dir].behind(row, (0, 0)),
            lengths.behind(row, OFFSETS[dir]),
            lengths.behind(row, (0, 0)),
        );
        let lowered = (0..WIDTH)
            .fold(0u64, |set, col| set | u64::from(before[col] + steps[col] < own[col]) << col);
        if lowered == 0 {
            continue;
        }
        has_fallen = true;
        let own = lengths.row_mut(row);
        if dir == EAST {
            let first = lowered.trailing_zeros() as usize;
            (first..WIDTH).fold(own[first - 1], |length, col| {
                own[col] = lesser(own[col], length + steps[col]);
                own[col]
            });
        } else {
            let last = lowered.ilog2() as usize;
            (0..=last).rev().fold(own[last + 1], |length, col| {
                own[col] = lesser(own[col], length + steps[col]);
                own[col]
            });
        }
    }
    has_fallen
}

/// For each cell of a solved row, the direction of a last step on a shortest path to it, from a
/// cell that is nearer to a source. Straight steps are preferred.
#[inline(always)]
pub(super) fn arrivals(weights: &Weights, lengths: &Table, row: usize) -> [u64; WIDTH] {
    let (own, mut found) = (lengths.behind(row, (0, 0)), [u64::from(NO_ARRIVAL); WIDTH]);
    for dir in (0..OFFSETS.len()).rev().filter(|dir| weights.directions >> dir & 1 == 1) {
        let (before, steps) =
            (lengths.behind(row, OFFSETS[dir]), weights.steps[dir].behind(row, (0, 0)));
        for col in 0..WIDTH {
            let is_shortest = (before[col] + steps[col] == own[col]) & (before[col] < own[col]);
            found[col] = if is_shortest { dir as u64 } else { found[col] };
        }
    }
    found
}
