//! A* (Hart, Nilsson and Raphael, 1968).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use gridways_core::internal::Budget;

use super::heuristic::{Estimator, Heuristic};
use crate::search::Search;
use crate::{Board, Move, Moves};

/// For each board seen, the length and the last move of the shortest known path to it.
type BestPaths = HashMap<Board, (u32, Option<Move>)>;

/// Solves a solvable board. Time and memory are exponential in the length of the solution.
pub(crate) fn solve(start: &Board, goal: &Board, heuristic: Heuristic, budget: &Budget) -> Search {
    let estimator = Estimator::new(heuristic, start, goal);
    let cells = start.size().cells() as u64;
    let mut best = BestPaths::from([(start.clone(), (0, None))]);
    let mut boards = vec![start.clone()];
    // The lowest estimate first, and of those the deepest.
    let mut open = BinaryHeap::from([(Reverse(estimator.of(start)), 0, 0)]);
    let mut search = Search { moves: None, lower_bound: 0, expanded: 0, stop: None };
    while let Some((Reverse(estimate), depth, number)) = open.pop() {
        let board = boards[number].clone();
        search.lower_bound = estimate;
        if board.matches(goal) {
            search.moves = Some(path_to(board, &best));
            break;
        }
        if best[&board].0 < depth {
            continue;
        }
        search.expanded += 1;
        if search.expanded.is_multiple_of(1 + 8192 / cells) {
            // Two copies of each board, and room for the containers to double.
            let fits = budget.fits(boards.len() as u64 * (8 * cells + 400));
            search.stop = fits.and(budget.report("searching", search.expanded, None)).err();
            if search.stop.is_some() {
                break;
            }
        }
        for step in Move::ALL {
            let mut next = board.clone();
            if next.slide(step) && best.get(&next).is_none_or(|&(known, _)| known > depth + 1) {
                open.push((Reverse(depth + 1 + estimator.of(&next)), depth + 1, boards.len()));
                best.insert(next.clone(), (depth + 1, Some(step)));
                boards.push(next);
            }
        }
    }
    search
}

fn path_to(mut board: Board, best: &BestPaths) -> Moves {
    let mut backwards = Vec::new();
    while let (_, Some(step)) = best[&board] {
        backwards.push(step);
        board.slide(step.opposite());
    }
    backwards.into_iter().rev().collect()
}
