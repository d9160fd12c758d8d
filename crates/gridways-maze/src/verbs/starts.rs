//! Choosing among the several starts that a maze may mark.

use gridways_core::internal::Halt;
use gridways_core::{Cell, Status};

use super::field::{self, Question};
use crate::cache::{Context, Scratch};
use crate::model::route;
use crate::strategy::Solver;

/// With up to this many starts, a search from each is faster than a field from the goals.
const FEW: usize = 4;

/// Float costs that differ by less than this fraction may be a tie.
const TOLERANCE: f64 = 1e-9;

/// Some of the `starts`, among which are all those that have a shortest path to a goal.
pub(super) fn candidates(
    context: Context,
    scratch: &mut Scratch,
    starts: &[Cell],
    goals: &[Cell],
) -> Result<Vec<Cell>, Halt> {
    if starts.len() <= FEW {
        return Ok(starts.into());
    }
    let map = context.map;
    let goals = Vec::from_iter(
        goals.iter().map(|&goal| map.to_grid(goal)).filter(|&goal| map.can_enter(goal)),
    );
    let field = field::whole(
        context,
        scratch,
        &Question { starts: goals, is_reversed: true, max_cost: None, initial: None },
    )?;
    let cost = |start: &Cell| {
        field.costs[start.row as usize * map.size().cols as usize + start.col as usize]
    };
    let open = starts.iter().copied().filter(|&start| map.is_open(start));
    let least = open.clone().map(|start| cost(&start)).fold(f64::MAX, f64::min);
    Ok(open.filter(|start| cost(start) <= least * (1.0 + TOLERANCE)).collect())
}

/// The start whose answer to the `solver`'s question is best. Of equally good ones it is the first.
pub(super) fn best(
    solver: &Solver,
    scratch: &mut Scratch,
    starts: &[Cell],
    goals: &[Cell],
) -> Result<Cell, Halt> {
    let (context, map) = (solver.context, solver.context.map);
    let mut chosen = if solver.options.any_angle {
        Vec::new()
    } else {
        candidates(context, scratch, starts, goals)?
    };
    if chosen.is_empty() && (solver.options.any_angle || solver.options.nearest) {
        chosen = starts.into();
    }
    let mut best = ((f64::INFINITY, f64::INFINITY), starts[0]);
    for start in chosen {
        // How far from a goal the path ends, and its cost.
        let rank = if solver.options.any_angle {
            solver
                .find_polyline(scratch, start, goals)?
                .map(|points| (0.0, crate::search::any_angle::Point::polyline_length(points)))
        } else {
            let (status, path) = solver.find(scratch, start, goals)?;
            let gap = |&end: &Cell| {
                if status == Status::Found { 0.0 } else { map.squared_gap(end, goals) }
            };
            path.last().map(|end| (gap(end), route::measure(map, path).cost))
        };
        best = rank.filter(|&rank| rank < best.0).map_or(best, |rank| (rank, start));
    }
    Ok(best.1)
}
