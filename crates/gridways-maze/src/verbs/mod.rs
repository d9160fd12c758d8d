//! The public functions, with their options and answers, and the [`Maze`](maze::Maze) that they
//! take.

mod batch;
mod bodies;
pub(crate) mod check;
pub(crate) mod chokepoints;
pub(crate) mod clearance;
pub(crate) mod count;
pub(crate) mod distances;
pub(crate) mod each;
mod edits;
mod field;
pub(crate) mod line_of_sight;
pub(crate) mod maze;
pub(crate) mod maze_ext;
pub(crate) mod planner;
mod preparing;
mod question;
pub(crate) mod reach;
pub(crate) mod regions;
pub(crate) mod searcher;
mod shapes;
pub(crate) mod solution;
pub(crate) mod solve;
pub(crate) mod solve_options;
mod starts;
pub(crate) mod trace;
mod walkers;

/// The builder methods `from`, `to`, `avoid` and `snap`, for options that have `ends` and
/// `adjustments`.
macro_rules! ends_methods {
    () => {
        /// Starts here, in place of the maze's start.
        pub fn from(mut self, start: impl Into<gridways_core::Cell>) -> Self {
            self.ends.from = Some(start.into());
            self
        }

        /// Adds a goal. Any given goals replace the maze's own, and reaching one of them is enough.
        pub fn to(mut self, goal: impl Into<gridways_core::Cell>) -> Self {
            self.ends.add_goal(goal.into());
            self
        }

        $crate::verbs::question::adjustment_methods!();
    };
}
use ends_methods;
