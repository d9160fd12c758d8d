//! Decides how far a search backtracks.
//!
//! Testing whether a walk can be finished costs much more than a move. So a test is made only after
//! an equal amount of backtracking has found no walk. The current walk is then cut back to its
//! longest prefix that is not ruled out, which is found by binary search.

use gridways_core::internal::Budget;

use super::instance::Instance;
use super::pruning::Pruning;
use super::tour::{ForcedMoves, Verdict};
use crate::Stop;

/// [`ForcedMoves`] may do this many of its operations for each fruitless backtrack.
const WORK_PER_BACKTRACK: i64 = 16;
/// [`ForcedMoves`] is first used after this many rounds of [`Pruning`] have led to no walk.
const ROUNDS_BEFORE_FORCING: i64 = 16;

pub(super) struct DeadEnds<'a> {
    instance: &'a Instance,
    pruning: &'a Pruning<'a>,
    /// The number of fruitless backtracks between two rounds of tests.
    interval: usize,
    /// The backtracks since the last round of tests, or the last walk found.
    wasted: usize,
    /// `pruning` rules out no prefix of up to this many cells.
    unpruned: usize,
    /// The stronger test, for tours only. It is built when it is first needed.
    forced_moves: Option<ForcedMoves<'a>>,
    /// The prefix of this many cells is known to begin a tour.
    completable: usize,
    /// The rounds of tests since the last walk found.
    rounds: i64,
    /// The operations that `forced_moves` may still do. It is not used while this is negative.
    credit: i64,
    /// The operations allowed for one of its tests.
    effort: u64,
}

impl<'a> DeadEnds<'a> {
    pub(super) fn new(instance: &'a Instance, pruning: &'a Pruning<'a>) -> Self {
        let interval = instance.len() + instance.successors.edges() / 2;
        Self {
            instance,
            pruning,
            interval,
            wasted: 0,
            unpruned: 0,
            forced_moves: None,
            completable: 0,
            rounds: 0,
            credit: 0,
            effort: 64 * interval as u64,
        }
    }

    /// Records that `walk` is one of those wanted.
    #[inline]
    pub(super) fn found(&mut self, walk: &[u32]) {
        (self.unpruned, self.completable) = (walk.len(), walk.len());
        (self.wasted, self.rounds) = (0, 0);
    }

    /// How many cells of `walk` to keep, now that all the moves from its last cell have been tried.
    #[inline]
    pub(super) fn backtrack(&mut self, walk: &[u32], budget: &Budget) -> Result<usize, Stop> {
        let mut length = walk.len().saturating_sub(1);
        self.wasted += 1;
        if self.wasted > self.interval {
            length = self.test(&walk[..length], budget)?;
        }
        self.unpruned = self.unpruned.min(length);
        self.completable = self.completable.min(length);
        Ok(length)
    }

    /// The length of the longest prefix of `walk` that no test rules out.
    fn test(&mut self, walk: &[u32], budget: &Budget) -> Result<usize, Stop> {
        budget.check()?;
        let rules_out = |prefix: &[u32]| Ok(self.pruning.rules_out(prefix));
        self.unpruned = longest_prefix(walk, self.unpruned, rules_out)?;
        (self.wasted, self.rounds) = (0, self.rounds + 1);
        if !self.instance.visits.is_tour() || self.rounds < ROUNDS_BEFORE_FORCING {
            return Ok(self.unpruned);
        }
        self.credit += WORK_PER_BACKTRACK * self.interval as i64;
        if self.credit < 0 || budget.fits(128 * self.interval as u64).is_err() {
            return Ok(self.unpruned);
        }
        let colours = self.pruning.colours.as_deref();
        let forced_moves =
            self.forced_moves.get_or_insert_with(|| ForcedMoves::new(self.instance, colours));
        let (work_before, mut gave_up) = (forced_moves.work, false);
        let length = longest_prefix(&walk[..self.unpruned], self.completable, |prefix| {
            let verdict = forced_moves.test(prefix, self.effort, budget)?;
            if verdict == Verdict::Possible {
                self.completable = prefix.len();
            }
            gave_up |= verdict == Verdict::Unknown;
            Ok(verdict == Verdict::Impossible)
        })?;
        self.credit = self.credit.min(0) - (forced_moves.work - work_before) as i64;
        if gave_up && length == self.unpruned {
            self.effort *= 2;
        }
        Ok(length)
    }
}

/// The length of the longest prefix of `walk` that is not ruled out, by binary search. The caller
/// guarantees that the prefix of `known` cells is not ruled out.
fn longest_prefix(
    walk: &[u32],
    known: usize,
    mut rules_out: impl FnMut(&[u32]) -> Result<bool, Stop>,
) -> Result<usize, Stop> {
    let (mut low, mut high) = (known.min(walk.len()), walk.len());
    while low < high {
        let middle = (low + high).div_ceil(2);
        if rules_out(&walk[..middle])? {
            high = middle - 1;
        } else {
            low = middle;
        }
    }
    Ok(low)
}
