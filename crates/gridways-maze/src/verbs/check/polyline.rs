//! Checking an any-angle path.

use gridways_core::internal::Halt;

use super::{Judge, Verdict};
use crate::internal::MazeExt;
use crate::search::any_angle::Point;
use crate::search::any_angle::line_of_sight::Lines;
use crate::verbs::any_angle::length;
use crate::{Cell, Searcher};

/// Points are whole numbers of these to a cell, so that halves are exact.
pub(super) const UNIT: i64 = 1 << 20;
/// A polyline this near the best is optimal, since lengths are floats.
const TOLERANCE: f64 = 1e-9;

/// What is no number, or far off every map, goes just far enough off.
pub(super) fn fixed(point: [f64; 2]) -> [i64; 2] {
    point.map(|cells| {
        if cells.abs() < 4e9 { ((cells + 0.5) * UNIT as f64).round() as i64 } else { -UNIT << 32 }
    })
}

pub(super) fn position(point: [i64; 2]) -> [f64; 2] {
    point.map(|units| units as f64 / UNIT as f64 - 0.5)
}

fn show(point: [i64; 2]) -> String {
    let [row, col] = position(point);
    format!("{row},{col}")
}

impl Judge<'_> {
    pub(super) fn polyline_between(
        self,
        searcher: &mut Searcher,
        start: Cell,
        goals: &[Cell],
    ) -> Result<Verdict, Halt> {
        let Self { maze, attempt, rules, budget } = self;
        let of_cells = attempt.path.iter().map(|&cell| self.end(cell));
        let points: Vec<_> = attempt.points.iter().copied().chain(of_cells).collect();
        if !attempt.unreachable
            && let Some((step, reason)) = self.polyline_fault(&points, start, goals)
        {
            return Ok(Verdict::wrong(step, reason));
        }
        let least =
            searcher.scratch().find_polyline(maze, rules, start, goals, budget)?.map(length);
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

    fn end(self, cell: Cell) -> [i64; 2] {
        let Point { y, x } = Point::of(cell, self.rules.anchor.unwrap_or_default());
        [y, x].map(|halves| halves * (UNIT / 2))
    }

    fn polyline_fault(
        self,
        points: &[[i64; 2]],
        start: Cell,
        goals: &[Cell],
    ) -> Option<(Option<usize>, String)> {
        let (Some(&first), Some(&last)) = (points.first(), points.last()) else {
            return Some((None, "there is no path to check".into()));
        };
        let begins =
            |fault| Some((Some(0), format!("the path starts at {}, {fault}", show(first))));
        if first != self.end(start) {
            return begins(format!("and the start is at {}", show(self.end(start))));
        } else if let Some(fault) = self.why_closed(start) {
            return begins(format!("which is {fault}"));
        }
        let (lines, mut here) = (Lines { grid: self.maze.grid(), unit: UNIT }, start);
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
            self.end(goal) == last && self.maze.is_open(goal) && lines.joins(last, here, goal)
        };
        (!goals.iter().any(is_reached))
            .then(|| (None, format!("the path ends at {}, which is not a goal", show(last))))
    }
}
