//! Checking a path that is given as moves.

use gridways_core::internal::Checkpoint;

use super::attempt::Run;
use super::{Judge, show};
use crate::internal::MazeExt;
use crate::model::direction;
use crate::{Cell, Stop};

impl Judge<'_> {
    /// The number of the first move that cannot be made, and why not.
    pub(super) fn first_bad_move(
        self,
        start: Cell,
        runs: &[Run],
    ) -> Result<Option<(usize, String)>, Stop> {
        if let Some(fault) = self.why_closed(start) {
            return Ok(Some((0, format!("the moves start at {start}, which is {fault}"))));
        }
        let (mut at, mut step) = (start, 0);
        let mut checkpoint = Checkpoint::new(self.budget, "checking", None);
        for run in runs {
            for _ in 0..run.steps {
                let next = direction::advance(at, run.direction.into(), 1);
                step += 1;
                // Only thin walls stand between two open cells.
                let is_plain = self.maze.is_open(next) && self.maze.scale() == 1;
                if !is_plain && let Some(fault) = self.fault_in_leg(at, next) {
                    return Ok(Some((
                        step,
                        format!("step {step}, from {at} to {}, {fault}", show(next)),
                    )));
                }
                at = next;
            }
            checkpoint.spend(run.steps as usize, step as u64)?;
        }
        Ok(None)
    }
}
