//! Whether each step is legal on a map that is not flat, and under the rules of its walker.

use gridways_core::internal::Budget;
use gridways_core::{Cell, Stop};

use super::attempt::Run;
use super::verdict::Fault;
use crate::model::direction::{self, LINK, NAMES};
use crate::model::{Barrier, Map, Standing, legs, tidy};

/// A walker that takes the moves of a path one by one.
struct Walk<'a> {
    map: &'a Map,
    at: Cell,
    state: u32,
    steps: u64,
}

impl<'a> Walk<'a> {
    fn new(map: &'a Map, start: Cell) -> Self {
        Self {
            map,
            at: start,
            state: map.rules().machine.as_ref().map_or(0, |machine| machine.start(start)),
            steps: 0,
        }
    }

    fn standing(&self) -> Option<Standing<'a>> {
        let machine = self.map.rules().machine.as_deref()?;
        Some(Standing::new(self.map, machine, self.at, self.state, self.map.steps_from(self.at)))
    }

    /// Moves to the cell `to`, which lies in the direction `dir`. An error says why it cannot.
    fn go(&mut self, to: Cell, dir: usize) -> Result<(), String> {
        let dir = self.map.move_between(self.at, to).ok_or_else(|| self.obstacle(to, dir))?;
        if let Some(standing) = self.standing() {
            if standing.is_barred(to, dir) {
                return Err(format!("needs a key to get to {to}"));
            }
            self.state = standing
                .take(to, dir)
                .map_err(|rule| format!("breaks a rule: {}", rule.demand()))?
                .0;
        }
        (self.at, self.steps) = (to, self.steps + 1);
        Ok(())
    }

    fn obstacle(&self, to: Cell, dir: usize) -> String {
        let Self { map, at, .. } = *self;
        if !map.size().contains(to) {
            return format!("ends off the {} maze", map.size());
        } else if let Some(why) = map.why_closed(to).filter(|_| !map.can_enter(to)) {
            return format!("enters {to}, which is {why}");
        }
        match (dir != LINK).then(|| map.rules().barrier(map.size(), at, to, dir)).flatten() {
            Some(Barrier::OneWay(exits)) => {
                format!("leaves {at} by {}, and its exits are only '{exits}'", NAMES[dir])
            }
            Some(Barrier::ThinWall) => "goes through a wall".into(),
            Some(Barrier::Climb(rise)) => {
                format!("climbs {} after {at}, which is too much", tidy(rise))
            }
            Some(Barrier::Drop(fall)) => {
                format!("drops {} after {at}, which is too much", tidy(fall))
            }
            None if direction::is_knight(dir) => format!("crosses a wall after {at}"),
            None => format!("cuts a corner after {at} that the corner rule does not allow"),
        }
    }
}

/// `path` starts at an open cell.
pub(super) fn first_fault(map: &Map, path: &[Cell], allows_waypoints: bool) -> Option<Fault> {
    let (mut walk, lattice) = (Walk::new(map, path[0]), map.lattice());
    (1..).zip(path.windows(2)).find_map(|(number, ends)| {
        let (from, to) = (ends[0], ends[1]);
        let moves = map
            .size()
            .contains(to)
            .then(|| legs::moves(map, from, to))
            .flatten()
            .map(Vec::from_iter);
        let beside = || {
            direction::each_of(lattice.steps(from))
                .find(|&dir| lattice.neighbour(from, dir) == Some(to))
        };
        let fault = match moves.filter(|moves| allows_waypoints || moves.len() == 1) {
            _ if from == to => "stays where it is".into(),
            Some(moves) => {
                moves.into_iter().try_for_each(|(next, dir)| walk.go(next, dir)).err()?
            }
            None if !map.size().contains(to)
                || map.rules().links_at(from, false).iter().any(|link| link.0 == to) =>
            {
                walk.obstacle(to, LINK)
            }
            None => {
                beside().map_or("is neither a step nor a link".into(), |dir| walk.obstacle(to, dir))
            }
        };
        Some(Fault { legal_steps: walk.steps, ..Fault::in_step(number, from, to, &fault) })
    })
}

/// The cells of the path that these moves take from the open cell `start`. On ice, a run of one
/// letter may be shorter than the slide that it stands for.
pub(super) fn follow(
    map: &Map,
    start: Cell,
    runs: &[Run],
    budget: &Budget,
) -> Result<Result<Vec<Cell>, Fault>, Stop> {
    let (mut walk, mut cells, lattice) = (Walk::new(map, start), vec![start], map.lattice());
    for run in runs {
        let (dir, mut done) = (usize::from(run.direction), 0);
        // A slide round a cylinder would never end.
        let slides_on = |walk: &Walk, done: u64| {
            map.rules().walker.slides
                && done <= map.size().cells() as u64
                && walk.standing().is_some_and(|it| it.is_open(dir))
        };
        while done < u64::from(run.steps) || slides_on(&walk, done) {
            let (from, to) =
                (walk.at, lattice.neighbour(walk.at, dir).unwrap_or(direction::leap(walk.at, dir)));
            if let Err(fault) = walk.go(to, dir) {
                return Ok(Err(Fault::in_step(cells.len(), from, to, &fault)));
            }
            cells.push(to);
            done += 1;
            if cells.len().is_multiple_of(1024) {
                budget.fits(16 * cells.len() as u64)?;
                budget.check()?;
            }
        }
    }
    Ok(Ok(cells))
}

/// Why the walker may not stop at the end of a legal path, if it may not.
pub(super) fn why_unfinished(map: &Map, path: &[Cell]) -> Option<String> {
    map.rules().machine.as_ref()?;
    let mut walk = Walk::new(map, *path.first()?);
    legs::all_moves(map, path).try_for_each(|(_, to, dir)| walk.go(to, dir)).ok()?;
    let rule = walk.standing()?.forbids_stop()?;
    Some(format!("the path cannot end at {}: {}", walk.at, rule.demand()))
}
