//! Checking an any-angle path.

use gridways_core::internal::Halt;
use gridways_core::{Cell, VerdictCode};

use super::attempt::{Attempt, UNIT, position};
use super::legality::Legality;
use super::verdict::{Fault, Verdict};
use crate::cache::Scratch;
use crate::search::any_angle::Point;
use crate::search::any_angle::line_of_sight::Lines;
use crate::strategy::Solver;

/// Lengths are floats, so a polyline within this fraction of the shortest counts as optimal.
const TOLERANCE: f64 = 1e-9;

fn show(point: [i64; 2]) -> String {
    let [row, col] = position(point);
    format!("{row},{col}")
}

pub(super) fn begins_at(solver: &Solver, attempt: &Attempt, start: Cell) -> bool {
    attempt.points.first() == Some(&end(solver, start))
}

/// The polyline is the attempt's points, or else goes through the `cells`. It begins at `start`, and
/// a shortest one begins at `best`.
pub(super) fn judge(
    solver: &Solver,
    scratch: &mut Scratch,
    attempt: &Attempt,
    cells: &[Cell],
    [start, best]: [Cell; 2],
    goals: &[Cell],
) -> Result<Verdict, Halt> {
    let of_cells = cells.iter().map(|&cell| end(solver, cell));
    let points: Vec<_> = attempt.points.iter().copied().chain(of_cells).collect();
    if !attempt.unreachable
        && let Some((step, reason)) = first_fault(solver, &points, start, goals)
    {
        return Ok(match (step, points.len().checked_sub(1)) {
            (Some(step), _) => Fault::at(step, reason).into(),
            (None, Some(legs)) => Verdict::wrong(VerdictCode::WrongEnd, legs as u64, reason),
            (None, None) => Verdict::wrong(VerdictCode::Unreadable, 0, reason),
        });
    }
    let least = solver.find_polyline(scratch, best, goals)?.map(Point::polyline_length);
    let leg = |ends: &[[i64; 2]]| {
        ((ends[1][0] - ends[0][0]) as f64).hypot((ends[1][1] - ends[0][1]) as f64)
    };
    let cost = points.windows(2).fold(0.0, |sum, ends| sum + leg(ends)) / UNIT as f64;
    Ok(match least {
        None => Verdict::RIGHT,
        Some(least) if attempt.unreachable => Verdict::wrongly_unreachable(least),
        Some(least) => {
            let optimal = cost <= least * (1.0 + TOLERANCE);
            Verdict { optimal, cost: Some(cost), optimal_cost: Some(least), ..Verdict::RIGHT }
        }
    })
}

fn end(solver: &Solver, cell: Cell) -> [i64; 2] {
    let Point { y, x } = Point::of(cell, solver.options.anchor.unwrap_or_default());
    [y, x].map(|halves| halves * (UNIT / 2))
}

fn first_fault(
    solver: &Solver,
    points: &[[i64; 2]],
    start: Cell,
    goals: &[Cell],
) -> Option<(Option<usize>, String)> {
    let map = solver.context.map;
    let (Some(&first), Some(&last)) = (points.first(), points.last()) else {
        return Some((None, "there is no path to check".into()));
    };
    let begins = |fault| Some((Some(0), format!("the path starts at {}, {fault}", show(first))));
    if first != end(solver, start) {
        return begins(format!("and the start is at {}", show(end(solver, start))));
    } else if let Some(fault) = (Legality { map, allows_waypoints: true }).why_closed(start) {
        return begins(format!("which is {fault}"));
    }
    let (lines, mut here) = (Lines { grid: &map.grid, unit: UNIT }, start);
    for (step, leg) in (1..).zip(points.windows(2)).filter(|(_, leg)| leg[0] != leg[1]) {
        match lines.trace(leg[0], leg[1]).filter(|ends| lines.joins(leg[0], here, ends[0])) {
            Some([_, next]) => here = next,
            None => {
                let (from, to) = (show(leg[0]), show(leg[1]));
                let reason = format!(
                    "leg {step}, from {from} to {to}, leaves the open cells or squeezes between walls"
                );
                return Some((Some(step), reason));
            }
        }
    }
    let is_reached = |&goal: &Cell| {
        end(solver, goal) == last && map.is_open(goal) && lines.joins(last, here, goal)
    };
    (!goals.iter().any(is_reached))
        .then(|| (None, format!("the path ends at {}, which is not a goal", show(last))))
}
