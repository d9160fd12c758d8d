//! A submitted answer to a maze: cells, moves or a polyline.

use gridways_core::internal::text::read_runs;
use gridways_core::{Cell, Error, Status};

use crate::model::{direction, route};
use crate::verbs::solution::Solution;

/// The longest run of one move. No maze is wider than this.
const MAX_RUN_LENGTH: usize = i32::MAX as usize;

/// The coordinates of a polyline are fixed-point integers, with this many units per cell.
pub(super) const UNIT: i64 = 1 << 20;

/// A point in [`UNIT`]s. NaN and huge values become a value that is off every map and cannot overflow.
fn fixed(point: [f64; 2]) -> [i64; 2] {
    point.map(|cells| {
        if cells.abs() < 4e9 { ((cells + 0.5) * UNIT as f64).round() as i64 } else { -UNIT << 32 }
    })
}

pub(super) fn position(point: [i64; 2]) -> [f64; 2] {
    point.map(|units| units as f64 / UNIT as f64 - 0.5)
}

/// Consecutive steps in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run {
    pub(super) direction: u8,
    pub(super) steps: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    Reachable,
    /// The bits of the cost of a shortest path.
    Cost(u64),
}

/// An answer to be checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Attempt {
    pub(super) path: Vec<Cell>,
    /// Set in place of `path` for a polyline: rows and columns in [`UNIT`]s from the top left
    /// corner.
    pub(super) points: Vec<[i64; 2]>,
    /// Set in place of `path` for moves from the query's start.
    pub(super) runs: Option<Vec<Run>>,
    /// Set in place of `path` if the text could not be parsed: the reason.
    pub(super) unreadable: Option<String>,
    /// Set in place of `path` for an answer that gives no path.
    pub(super) claim: Option<Claim>,
    waypoints: bool,
    claimed_steps: Option<u64>,
    pub(super) unreachable: bool,
}

impl Attempt {
    /// A path of cells, both ends included. A negative row or column can be given by wrapping, as
    /// in `-1i32 as u32`, and is reported as off the maze.
    pub fn new(path: Vec<Cell>) -> Self {
        Self { path, ..Self::default() }
    }

    /// A polyline, for [`any_angle`](crate::CheckOptions::any_angle). A cell's centre is its row and column, and
    /// points are rounded to about a millionth of a cell.
    pub fn polyline(points: &[[f64; 2]]) -> Self {
        Self { points: points.iter().map(|&point| fixed(point)).collect(), ..Self::default() }
    }

    /// Moves from the question's start, as letters, words or arrows, with or without repeat counts:
    /// `DRRD`, `d r2 d`, `down, right`, `↓→`.
    pub fn moves(text: &str) -> Result<Self, Error> {
        let mut runs: Vec<Run> = Vec::new();
        read_runs(text, MAX_RUN_LENGTH, |letter, steps| {
            let (direction, steps) = (direction::LETTERED[letter] as u8, steps as u32);
            match runs.last_mut() {
                Some(run) if run.direction == direction => {
                    run.steps = run.steps.saturating_add(steps)
                }
                _ => runs.extend((steps > 0).then_some(Run { direction, steps })),
            }
            Ok(())
        })?;
        Ok(Self { runs: Some(runs), ..Self::default() })
    }

    /// Only the claim that a goal can be reached, or that none can.
    pub fn reachable(is_reachable: bool) -> Self {
        Self {
            claim: is_reachable.then_some(Claim::Reachable),
            unreachable: !is_reachable,
            ..Self::default()
        }
    }

    /// Only the cost of a shortest path. A cost that is not whole may be rounded to six digits.
    pub fn cost(cost: f64) -> Self {
        Self { claim: Some(Claim::Cost(cost.to_bits())), ..Self::default() }
    }

    /// Whether it says that there is a path, or what one costs, and gives none.
    #[doc(hidden)]
    pub fn is_bare_claim(&self) -> bool {
        self.claim.is_some()
    }

    /// An attempt whose text could not be parsed. Its verdict is invalid, with this `reason`.
    pub fn unreadable(reason: impl Into<String>) -> Self {
        Self { unreadable: Some(reason.into()), ..Self::default() }
    }

    /// The cells to draw: those of its path, or the ends and turns of its moves from `start`.
    pub fn cells_from(&self, start: Cell) -> Vec<Cell> {
        let Some(runs) = &self.runs else { return self.path.clone() };
        let turns = runs.iter().scan(start, |at, run| {
            *at = direction::advance(*at, run.direction.into(), run.steps);
            Some(*at)
        });
        std::iter::once(start).chain(turns).collect()
    }

    /// The points of a polyline.
    pub fn points(&self) -> Vec<[f64; 2]> {
        self.points.iter().map(|&point| position(point)).collect()
    }

    /// The cells of its path. Empty for moves or a polyline.
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// Lets the path leave out the cells of a straight or diagonal line.
    pub fn waypoints(mut self, waypoints: bool) -> Self {
        self.waypoints = waypoints;
        self
    }

    /// Treats the path as waypoints if it has the `claimed` number of steps when read that way.
    pub fn steps(self, claimed: u64) -> Self {
        Self { claimed_steps: Some(claimed), ..self }
    }

    /// Whether its path may leave out cells, on a map that `is_flat` or not.
    pub(super) fn has_waypoints(&self, is_flat: bool) -> bool {
        let legs = self.path.windows(2).map(|leg| u64::from(route::steps_between(leg[0], leg[1])));
        let fits = |claimed| {
            if is_flat { legs.sum::<u64>() == claimed } else { claimed >= self.path.len() as u64 }
        };
        self.waypoints || self.claimed_steps.is_some_and(fits)
    }

    /// Claims that no goal can be reached. The path is then empty, or leads as near to a goal as
    /// possible.
    pub fn unreachable(mut self, unreachable: bool) -> Self {
        self.unreachable = unreachable;
        self
    }
}

impl From<Solution> for Attempt {
    fn from(solution: Solution) -> Self {
        let points = Self::polyline(&solution.points.unwrap_or_default()).points;
        let attempt = Self { points, ..Self::new(solution.path.unwrap_or_default()) };
        attempt
            .steps(solution.steps.unwrap_or(0))
            .unreachable(solution.status == Status::Unreachable)
    }
}
