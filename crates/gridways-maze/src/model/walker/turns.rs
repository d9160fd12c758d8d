//! A cost for turning.

use super::rule::{Move, Next, Rule};

/// The state is the heading of the last step plus 1, or 0 before the first. A link keeps it.
#[derive(Debug)]
pub(super) struct Turns {
    /// The cost of a quarter turn.
    pub(super) cost: f64,
    /// The angle of each heading, and that of the walker at the start, in degrees.
    pub(super) angles: Vec<f64>,
    pub(super) facing: Option<f64>,
}

impl Rule for Turns {
    fn states(&self) -> u32 {
        1 + self.angles.len() as u32
    }

    fn step(&self, state: u32, step: &Move) -> Option<Next> {
        let turn =
            |heading| Next::state(heading + 1).paying(state * self.angles.len() as u32 + heading);
        Some(step.heading.map_or(Next::state(state), turn))
    }

    /// A fee for each state and each heading.
    fn fees(&self) -> Vec<f64> {
        let before = [self.facing].into_iter().chain(self.angles.iter().copied().map(Some));
        let fee = |from: Option<f64>, to: f64| {
            from.map_or(0.0, |from| self.cost * angle_between(from, to) / 90.0)
        };
        before.flat_map(|from| self.angles.iter().map(move |&to| fee(from, to))).collect()
    }
}

/// From 0 to 180 degrees. It is rounded, so that turns which mirror each other cost exactly the same.
pub(super) fn angle_between(one: f64, other: f64) -> f64 {
    let angle = (one - other).abs();
    (angle.min(360.0 - angle) * 1e10).round() / 1e10
}
