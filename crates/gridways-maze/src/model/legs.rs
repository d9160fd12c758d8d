//! Routes on a map that is not flat.
//!
//! Between two waypoints lies a *leg*: the move between those cells if there is one, and otherwise a
//! straight run. So a link, and a step across a joined edge, are always legs of their own.

use gridways_core::Cell;

use super::direction::{self, LINK};
use super::lattice::{Lattice, Run};
use super::map::Map;
use super::prices::{Prices, Units};
use super::stepping::Standing;

#[derive(Clone, Copy)]
enum Leg {
    Run(Run),
    /// A link or a step across a joined edge, with its direction.
    Jump(usize),
}

/// `None` if neither a legal move nor a straight line leads there. The line's steps may be illegal.
#[inline]
fn leg(map: &Map, lattice: Lattice, from: Cell, to: Cell) -> Option<Leg> {
    let run = lattice.run(from, to);
    let may_jump = map.rules().is_link_end(from)
        || lattice.wrap.is_some()
            && (lattice.has_short_axis() || run.is_none_or(|run| run.steps > 1));
    match may_jump.then(|| map.move_between(from, to)).flatten() {
        Some(dir) if dir == LINK || direction::leap(from, dir) != to => Some(Leg::Jump(dir)),
        _ => run.map(Leg::Run),
    }
}

/// Each move of the leg between two cells: the cell that it enters, and its direction. `None` if
/// there is no such leg.
pub(crate) fn moves(
    map: &Map,
    from: Cell,
    to: Cell,
) -> Option<impl Iterator<Item = (Cell, usize)>> {
    let (lattice, mut at) = (map.lattice(), from);
    let (jump, run) = match leg(map, lattice, from, to)? {
        Leg::Jump(dir) => (Some((to, dir)), Run { course: 0, steps: 0 }),
        Leg::Run(run) => (None, run),
    };
    Some(jump.into_iter().chain(lattice.cells(from, run).map(move |next| {
        let before = std::mem::replace(&mut at, next);
        (
            next,
            direction::of_offset(
                next.row.wrapping_sub(before.row) as i32,
                next.col.wrapping_sub(before.col) as i32,
            ),
        )
    })))
}

/// Every move of a legal path: the cell that it leaves, the cell that it enters, and its direction.
pub(crate) fn all_moves(
    map: &Map,
    waypoints: &[Cell],
) -> impl Iterator<Item = (Cell, Cell, usize)> {
    let mut at = waypoints.first().copied().unwrap_or_default();
    let all =
        waypoints.windows(2).flat_map(|ends| moves(map, ends[0], ends[1]).into_iter().flatten());
    all.map(move |(to, dir)| (std::mem::replace(&mut at, to), to, dir))
}

/// The course of the move between two cells.
pub(crate) fn course(map: &Map, from: Cell, to: Cell) -> usize {
    match leg(map, map.lattice(), from, to) {
        Some(Leg::Run(run)) => run.course,
        Some(Leg::Jump(dir)) => map.lattice().course(from, dir),
        None => LINK,
    }
}

/// Merges the legs of `route` that continue one straight line, unless a single move joins the ends
/// of that line too.
pub(super) fn merge(map: &Map, route: &mut Vec<Cell>) {
    route.dedup();
    let (lattice, mut last, mut going) = (map.lattice(), 0, None);
    let course = |from, to| match leg(map, lattice, from, to) {
        Some(Leg::Run(run)) => Some(run.course),
        _ => None,
    };
    for next in 1..route.len() {
        let (to, now) = (route[next], course(route[last], route[next]));
        let goes_on = now.is_some() && now == going && course(route[last - 1], to) == now;
        last += usize::from(!goes_on);
        (route[last], going) = (to, now);
    }
    route.truncate(last + 1);
}

/// What a legal path adds up to.
pub(super) struct Totals {
    pub(super) steps: u64,
    pub(super) turns: u64,
    /// In cell widths. A link has no length.
    pub(super) length: f64,
    /// The scale of the amounts passed to `pay`: this much equals a cost of 1.
    pub(super) one: f64,
}

/// Calls `pay` with each part of the path's cost.
pub(super) fn add_up(map: &Map, waypoints: &[Cell], mut pay: impl FnMut(f64)) -> Totals {
    let (lattice, rules) = (map.lattice(), map.rules());
    let prices = Prices::<f64>::new(map, Units::of(map.costs.as_deref()));
    let (mut totals, mut going) =
        (Totals { steps: 0, turns: 0, length: 0.0, one: prices.one }, None);
    let is_even = map.costs.is_none() && rules.slope.is_none();
    for ends in waypoints.windows(2) {
        let (dir, course, steps) = match leg(map, lattice, ends[0], ends[1]) {
            Some(Leg::Run(run)) => (run.course, run.course, run.steps),
            Some(Leg::Jump(dir)) => (dir, lattice.course(ends[0], dir), 1),
            None => continue,
        };
        totals.steps += u64::from(steps);
        totals.turns += u64::from(going.replace(course).is_some_and(|before| before != course));
        totals.length +=
            if dir == LINK { 0.0 } else { f64::from(steps) * lattice.step_length(dir) };
        if is_even {
            pay(f64::from(steps) * prices.of_move(ends[0], ends[1], dir));
        } else {
            all_moves(map, ends).for_each(|(from, to, dir)| pay(prices.of_move(from, to, dir)));
        }
    }
    if let Some((machine, &start)) = rules.machine.as_deref().zip(waypoints.first()) {
        all_moves(map, waypoints).try_fold(machine.start(start), |state, (from, to, dir)| {
            let (next, fees) = Standing::new(map, machine, from, state, map.steps_from(from))
                .take(to, dir)
                .ok()?;
            pay(prices.extra(fees));
            Some(next)
        });
    }
    totals
}
