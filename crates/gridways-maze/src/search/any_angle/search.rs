//! A* over corners. Successors come from the stored visibility graph, or else from a scan.

use gridways_core::internal::{Budget, Halt};
use gridways_core::{Cell, Grid};
use multiversion::multiversion;

use super::frontier::{Finish, Frontier, START};
use super::graph::{Corners, VisibilityGraph};
use super::landmarks::Target;
use super::line_of_sight::Lines;
use super::point::{Anchor, Corner, Point};
use super::scan::{Cone, Sight};
use crate::model::Moves;
use crate::search::connectivity::flood;

/// With up to this many goals, the heuristic is the distance to the nearest. With more, it is the
/// distance to their bounding box.
const FEW: usize = 8;
/// The budget is checked after this many corners and goals.
const CHECK_INTERVAL: u64 = 64;

#[derive(Default)]
pub(crate) struct Scratch {
    frontier: Frontier,
    /// The corners met so far, if there is no graph.
    corners: Corners,
    cones: Vec<Cone>,
    /// Each goal and its distance from the start in a straight line, the nearest first.
    goals: Vec<(f64, Cell)>,
    /// The path found.
    pub(crate) points: Vec<Point>,
    pub(crate) expanded: u64,
}

/// One any-angle query.
pub(crate) struct Search<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) sight: Sight<'a>,
    pub(crate) graph: Option<&'a VisibilityGraph>,
    pub(crate) anchor: Anchor,
    /// A longer path counts as none. It is in half cells, as every length here is.
    pub(crate) max_length: Option<f64>,
    pub(crate) budget: &'a Budget<'a>,
}

impl Search<'_> {
    /// Whether one of `goals` can be reached. There must be at least one, and they and `start` must
    /// be open.
    pub(crate) fn run(
        &self,
        start: Cell,
        goals: &[Cell],
        scratch: &mut Scratch,
    ) -> Result<bool, Halt> {
        let point = |cell| Point::of(cell, self.anchor);
        scratch.goals.clear();
        scratch.goals.extend(goals.iter().map(|&goal| (point(start).distance(point(goal)), goal)));
        scratch.goals.sort_by(|one, other| one.0.total_cmp(&other.0));
        scratch.frontier.reset();
        match self.graph {
            Some(graph) => scratch.frontier.make_room(graph.corners.list.len()),
            None => scratch.corners.clear(),
        }
        explore(self, start, goals, scratch)?;
        let Scratch { frontier, corners, goals, points, .. } = scratch;
        let Finish { length, mut corner, goal } = frontier.best;
        let corners = self.graph.map_or(&*corners, |graph| &graph.corners);
        points.clear();
        points.push(point(goals[goal as usize].1));
        while corner != START {
            push_turn(points, corners.list[corner as usize].at);
            corner = frontier.labels[corner as usize].parent;
        }
        push_turn(points, point(start));
        points.reverse();
        Ok(length.is_finite() && self.max_length.is_none_or(|most| length <= most))
    }
}

/// Appends a point. It replaces the last point if the path runs straight through that one.
fn push_turn(points: &mut Vec<Point>, next: Point) {
    if matches!(points[..], [.., before, last] if before.to(last).cross(last.to(next)) == 0) {
        points.pop();
    }
    if points.last() != Some(&next) {
        points.push(next);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn explore(
    search: &Search,
    start: Cell,
    cells: &[Cell],
    scratch: &mut Scratch,
) -> Result<(), Halt> {
    let &Search { grid, sight, graph, anchor, max_length, budget } = search;
    let Scratch { frontier, corners, cones, goals, expanded, .. } = scratch;
    let number = |corners: &mut Corners, frontier: &mut Frontier, corner| match graph {
        Some(graph) => graph.corners.number(corner),
        None => {
            frontier.make_room(corners.list.len() + 1);
            corners.add(corner)
        }
    };
    let (origin, direct) = (Point::of(start, anchor), StraightLineHeuristic::new(goals, anchor));
    let landmarks = graph.filter(|_| goals.len() == 1).map(|graph| &graph.landmarks);
    let (mut target, mut next_goal, mut has_started) = (Target::default(), 0, false);
    let estimate = |target: &Target, corner: u32, at: Point, length: f64| {
        let (around, direct) =
            (landmarks.map_or(0.0, |all| all.bound(corner, target)), direct.from(at));
        length + if around > direct { around } else { direct }
    };
    let expansions_before_flood =
        (grid.size().cells() as u64 / 32 + 1).next_multiple_of(CHECK_INTERVAL);
    *expanded = 0;
    for turn in 1u64.. {
        if turn.is_multiple_of(CHECK_INTERVAL) {
            budget.fits(frontier.bytes() + corners.bytes())?;
            budget.report("searching", turn, None)?;
            // Once the search has cost as much as a few floods, one flood checks that there is a
            // way at all.
            if turn == expansions_before_flood
                && !flood::reaches(grid, Moves::Four, start, cells, budget)?
            {
                break;
            }
        }
        // A goal's visible corners are found only once its straight-line distance is the least
        // estimate.
        let goal_estimate = goals.get(next_goal).map_or(f64::INFINITY, |goal| goal.0);
        let least = if has_started { frontier.least_estimate() } else { goals[0].0 };
        let bound = least.min(goal_estimate);
        if bound >= frontier.best.length || max_length.is_some_and(|most| bound > most) {
            break;
        }
        if goal_estimate <= least {
            let (cell, goal) = (goals[next_goal].1, next_goal as u32);
            let (end, lines) = (Point::of(cell, anchor), Lines { grid, unit: 2 });
            next_goal += 1;
            if lines.sees(([origin.y, origin.x], start), ([end.y, end.x], cell)) {
                frontier.finish(Finish { length: goal_estimate, corner: START, goal });
                continue;
            }
            sight.all_around(end, cones, |corner| {
                let (exit, corner) = (corner.at.distance(end), number(corners, frontier, corner));
                frontier.add_exit(corner, exit, goal);
                landmarks.iter().for_each(|all| all.add_exit(&mut target, corner, exit));
            });
            continue;
        }
        let reach =
            |corners: &mut Corners, frontier: &mut Frontier, head: Corner, length: f64, parent| {
                let corner = number(corners, frontier, head);
                if frontier.relax(corner, length, parent) {
                    frontier.push(estimate(&target, corner, head.at, length), corner, parent);
                }
            };
        if !std::mem::replace(&mut has_started, true) {
            sight.all_around(origin, cones, |head| {
                reach(corners, frontier, head, origin.distance(head.at), START)
            });
            continue;
        }
        let Some(here) = frontier.pop() else { continue };
        *expanded += 1;
        let (label, list) =
            (frontier.labels[here as usize], &graph.map_or(&*corners, |graph| &graph.corners).list);
        let from = list.get(label.parent as usize).map_or(origin, |parent| parent.at);
        let corner = list[here as usize];
        let Some(graph) = graph else {
            sight.around(corner, from.to(corner.at), cones, |head| {
                reach(corners, frontier, head, label.length + corner.at.distance(head.at), here)
            });
            continue;
        };
        for edge in graph.taut_edges(here, from) {
            let length = label.length + edge.length;
            if frontier.relax(edge.head, length, here) && edge.leads_on {
                let at = list[edge.head as usize].at;
                frontier.push(estimate(&target, edge.head, at, length), edge.head, here);
            }
        }
    }
    Ok(())
}

/// The straight-line distance to the goals, ignoring walls.
struct StraightLineHeuristic<'a> {
    goals: &'a [(f64, Cell)],
    anchor: Anchor,
    /// The top left and bottom right corners of the goals' bounding box.
    bounds: [Point; 2],
}

impl<'a> StraightLineHeuristic<'a> {
    fn new(goals: &'a [(f64, Cell)], anchor: Anchor) -> Self {
        let points = goals.iter().map(|goal| Point::of(goal.1, anchor));
        let extreme = |pick: fn(i64, i64) -> i64| {
            let both = |one: Point, other: Point| Point {
                y: pick(one.y, other.y),
                x: pick(one.x, other.x),
            };
            points.clone().reduce(both).unwrap_or_default()
        };
        Self { goals, anchor, bounds: [extreme(i64::min), extreme(i64::max)] }
    }

    #[inline(always)]
    fn from(&self, at: Point) -> f64 {
        if (2..=FEW).contains(&self.goals.len()) {
            let each = self.goals.iter().map(|goal| at.distance(Point::of(goal.1, self.anchor)));
            return each.fold(f64::INFINITY, f64::min);
        }
        let [first, last] = self.bounds;
        at.distance(Point { y: at.y.max(first.y).min(last.y), x: at.x.max(first.x).min(last.x) })
    }
}
