//! IDA* (Korf, 1985), as in the textbook.

use gridways_core::internal::Budget;

use super::heuristic::{Estimator, Heuristic};
use super::manhattan::Manhattan;
use crate::search::Search;
use crate::{Board, Move, Stop};

struct Searcher<'a> {
    board: Board,
    goal: &'a Board,
    estimator: Estimator,
    path: Vec<Move>,
    expanded: u64,
    budget: &'a Budget<'a>,
}

/// Solves a solvable board. Time is exponential in the length of the solution.
pub(crate) fn solve(start: &Board, goal: &Board, heuristic: Heuristic, budget: &Budget) -> Search {
    let estimator = Estimator::new(heuristic, start, goal);
    // Every heuristic starts from this bound. If the goal is a permutation, all solutions have the
    // bound's parity.
    let mut bound = Manhattan::between(start, goal).with_conflicts(start);
    let stride = if goal.is_permutation() { 2 } else { 1 };
    let mut searcher =
        Searcher { board: start.clone(), goal, estimator, path: Vec::new(), expanded: 0, budget };
    let stop = loop {
        match searcher.finds_within(bound) {
            Ok(false) => bound += stride,
            ended => break ended.err(),
        }
    };
    let moves = stop.is_none().then(|| searcher.path.into_iter().collect());
    Search { moves, lower_bound: bound, expanded: searcher.expanded, stop }
}

impl Searcher<'_> {
    /// One depth-first iteration. It does not recurse, because on a big board the path can be very
    /// long.
    fn finds_within(&mut self, bound: u32) -> Result<bool, Stop> {
        let mut distance = self.estimator.of(&self.board);
        let mut untried = 0;
        while distance > 0 || !self.board.matches(self.goal) {
            let back = self.path.last().map(|last| last.opposite());
            let onward =
                Move::ALL[untried..].iter().filter(|&&step| Some(step) != back).find_map(|&step| {
                    let after = self.estimator.after(&mut self.board, step, distance)?;
                    (self.path.len() as u32 + 1 + after <= bound).then_some((step, after))
                });
            if let Some((step, after)) = onward {
                self.count_node()?;
                self.board.slide(step);
                self.path.push(step);
                (distance, untried) = (after, 0);
            } else if let Some(last) = self.path.pop() {
                distance = self
                    .estimator
                    .after(&mut self.board, last.opposite(), distance)
                    .unwrap_or(distance);
                self.board.slide(last.opposite());
                untried = last as usize + 1;
            } else {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn count_node(&mut self) -> Result<(), Stop> {
        self.expanded += 1;
        if self.expanded.is_multiple_of(1 << 14) {
            self.budget.report("searching", self.expanded, None)?;
        }
        Ok(())
    }
}
