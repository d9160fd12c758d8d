//! Checking the limits after a fixed amount of work, to avoid reading the clock in a tight loop.

use super::Budget;
use crate::Stop;

/// The number of simple operations between two checks. They take well under a millisecond.
const BETWEEN_CHECKS: u64 = 1 << 17;

/// Reports progress and checks the limits, once enough work has been done.
pub struct Checkpoint<'a> {
    budget: Budget<'a>,
    stage: &'static str,
    total: Option<u64>,
    work: u64,
}

impl<'a> Checkpoint<'a> {
    /// For a `stage` of `total` steps, if that is known.
    pub fn new(budget: &Budget<'a>, stage: &'static str, total: Option<u64>) -> Self {
        Self { budget: *budget, stage, total, work: 0 }
    }

    /// Records `work` more operations, which brought the stage to `done`.
    #[inline]
    pub fn spend(&mut self, work: usize, done: u64) -> Result<(), Stop> {
        self.work += work as u64 + 1;
        if self.work < BETWEEN_CHECKS {
            return Ok(());
        }
        self.work = 0;
        self.budget.report(self.stage, done, self.total)
    }
}
