//! IDA* on Manhattan distance (Korf, 1985): a plain twin.

use gridways_core::internal::Budget;

use super::manhattan::Manhattan;
use crate::internal::BoardExt;
use crate::optimal::Search;
use crate::{Board, Move, Stop};

struct Searcher<'a> {
    board: Board,
    manhattan: Manhattan,
    path: Vec<Move>,
    expanded: u64,
    budget: &'a Budget<'a>,
}

/// Solves a solvable board. Time is exponential in the length of the solution.
pub(crate) fn solve(start: &Board, goal: &Board, budget: &Budget) -> Search {
    let manhattan = Manhattan::new(goal);
    let mut bound = manhattan.with_conflicts(start);
    let mut searcher =
        Searcher { board: start.clone(), manhattan, path: Vec::new(), expanded: 0, budget };
    let stop = loop {
        match searcher.finds_within(bound) {
            // All solutions of a board have one parity.
            Ok(false) => bound += 2,
            ended => break ended.err(),
        }
    };
    let moves = stop.is_none().then(|| searcher.path.into_iter().collect());
    Search { moves, lower_bound: bound, expanded: searcher.expanded, stop }
}

impl Searcher<'_> {
    /// Depth-first, with the path as its stack: on a big board it can be very long.
    fn finds_within(&mut self, bound: u32) -> Result<bool, Stop> {
        let mut distance = self.manhattan.of(&self.board);
        let mut untried = 0;
        while distance > 0 {
            let back = self.path.last().map(|last| last.opposite());
            let onward = Move::ALL[untried..].iter().find_map(|&step| {
                let after = self.distance_after(step, distance).filter(|_| Some(step) != back)?;
                (self.path.len() as u32 + 1 + after <= bound).then_some((step, after))
            });
            if let Some((step, after)) = onward {
                self.count_node()?;
                self.board.slide(step);
                self.path.push(step);
                (distance, untried) = (after, 0);
            } else if let Some(last) = self.path.pop() {
                distance = self.distance_after(last.opposite(), distance).unwrap_or(distance);
                self.board.slide(last.opposite());
                untried = last as usize + 1;
            } else {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline]
    fn distance_after(&self, step: Move, distance: u32) -> Option<u32> {
        let blank = self.board.blank();
        let place = step.neighbour(self.board.size(), blank)?;
        let tile = self.board.tiles()[place];
        Some(distance + self.manhattan.of_tile(tile, blank) - self.manhattan.of_tile(tile, place))
    }

    fn count_node(&mut self) -> Result<(), Stop> {
        self.expanded += 1;
        if self.expanded.is_multiple_of(1 << 14) {
            self.budget.report("searching", self.expanded, None)?;
        }
        Ok(())
    }
}
