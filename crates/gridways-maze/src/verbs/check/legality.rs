//! Whether each step of a path is legal, and the reason if one is not.

use gridways_core::internal::{Budget, Checkpoint};
use gridways_core::{Cell, Stop};

use super::attempt::Run;
use super::shaped;
use super::verdict::Fault;
use crate::model::{Map, direction, route};

/// The rules that a path of cells or moves is checked against.
#[derive(Clone, Copy)]
pub(super) struct Legality<'a> {
    pub(super) map: &'a Map,
    /// Whether a leg may be a straight or diagonal line of several steps.
    pub(super) allows_waypoints: bool,
}

impl Legality<'_> {
    /// The waypoints of the path that these moves take, or else the first that cannot be made.
    pub(super) fn follow(
        self,
        start: Cell,
        runs: &[Run],
        budget: &Budget,
    ) -> Result<Result<Vec<Cell>, Fault>, Stop> {
        if let Some(fault) = self.why_closed(start) {
            return Ok(Err(Fault::at(0, format!("the moves start at {start}, which is {fault}"))));
        } else if !self.map.is_flat() {
            return shaped::follow(self.map, start, runs, budget);
        }
        let (mut at, mut step, mut waypoints) = (start, 0, vec![start]);
        let mut checkpoint = Checkpoint::new(budget, "checking", None);
        for run in runs {
            for _ in 0..run.steps {
                let next = direction::advance(at, run.direction.into(), 1);
                step += 1;
                // A step onto an open cell needs a closer look only if there are thin walls.
                let is_plain = self.map.is_open(next) && self.map.scale() == 1;
                if !is_plain && let Some(fault) = self.fault_in_leg(at, next) {
                    return Ok(Err(Fault::in_step(step, at, next, &fault)));
                }
                at = next;
            }
            waypoints.push(at);
            checkpoint.spend(run.steps as usize, step as u64)?;
        }
        Ok(Ok(waypoints))
    }

    /// The first cell that the path cannot step to.
    pub(super) fn first_fault(self, start: Cell, path: &[Cell]) -> Option<Fault> {
        let first = *path.first()?;
        let begins = |fault: String| {
            Some(Fault::at(
                0,
                format!("the path starts at {}, {fault}", super::verdict::show(first)),
            ))
        };
        if let Some(fault) = self.why_closed(first) {
            return begins(format!("which is {fault}"));
        } else if first != start {
            return begins(format!("and the start is {start}"));
        } else if !self.map.is_flat() {
            return shaped::first_fault(self.map, path, self.allows_waypoints);
        }
        let mut legal_steps = 0;
        (1..).zip(path.windows(2)).find_map(|(step, leg)| {
            let fault = self.fault_in_leg(leg[0], leg[1]);
            let fault = fault
                .map(|fault| Fault { legal_steps, ..Fault::in_step(step, leg[0], leg[1], &fault) });
            legal_steps += u64::from(route::steps_between(leg[0], leg[1]));
            fault
        })
    }

    pub(super) fn why_closed(self, cell: Cell) -> Option<String> {
        match self.map.size() {
            size if !size.contains(cell) => Some(format!("off the {size} maze")),
            _ => self.map.why_closed(cell),
        }
    }

    /// Why the leg from the open cell `from` to `to` is illegal, if it is.
    fn fault_in_leg(self, from: Cell, to: Cell) -> Option<String> {
        if let Some(fault) = self.why_closed(to) {
            let is_too_tight = self.map.floor().is_open(to) && self.map.body().is_some();
            return Some(format!("ends {}{fault}", if is_too_tight { "where it is " } else { "" }));
        }
        let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        let is_line = rows == 0 || cols == 0 || rows == cols;
        let fault = match rows.max(cols) {
            0 => "stays where it is",
            2.. if !is_line && self.allows_waypoints => "is no straight or diagonal line",
            2.. if !is_line => "jumps over cells",
            2.. if !self.allows_waypoints => {
                "jumps over cells, and the path is not given as waypoints"
            }
            _ if rows == cols && !self.map.moves.has_diagonals() => {
                "is diagonal, which needs 8 moves"
            }
            _ => return self.obstacle(from, to),
        };
        Some(fault.into())
    }

    fn obstacle(self, from: Cell, to: Cell) -> Option<String> {
        let (map, dir) = (self.map, direction::towards(from, to));
        let mut at = map.to_grid(from);
        for next in route::line(at, map.to_grid(to)) {
            if map.moves.step(&map.grid, at, dir).is_none() {
                return Some(match map.grid.is_open(next) {
                    true => format!("cuts a corner after {at} that the corner rule does not allow"),
                    false if map.floor().is_open(next) => {
                        format!("passes {next}, which is {}", map.why_closed(next)?)
                    }
                    false if map.scale() == 1 => format!("goes through the wall at {next}"),
                    false => "goes through a wall".into(),
                });
            }
            at = next;
        }
        None
    }
}
