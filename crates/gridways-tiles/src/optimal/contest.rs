//! The optimal search of one board, for one goal or for the nearest of several.
//!
//! A partial goal that leaves little open has few completions. Each gets its own IDA*, and the one
//! with the lowest bound always runs next.

use gridways_core::internal::{Budget, Halt};

use super::iterative_deepening::Deepening;
use super::{ShortestSolutions, Solver};
use crate::model::completion::few_completions;
use crate::model::parity::Parity;
use crate::pattern_db::Set;
use crate::search::Search;
use crate::{Board, Metric, Move, Moves, Stop, TableSet, Tables, UBig};

/// For each goal, the board and a solver. There is at least one.
pub(crate) struct Contest(pub(super) Vec<(Board, Solver)>);

/// How far the search for one goal has come.
struct Entrant<'a> {
    deepening: Deepening<'a>,
    solution: Option<Vec<Move>>,
}

impl Contest {
    /// As [`Solver::new`], for a board that can reach the goal.
    pub(crate) fn new(
        [board, goal]: [&Board; 2],
        metric: Metric,
        tables: (&Tables, Option<TableSet>),
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let entry = |board: &Board, goal: &Board| {
            Ok((board.clone(), Solver::new([board, goal], metric, tables, budget)?))
        };
        let Some((board, goals)) = few_completions(board, goal, metric) else {
            return entry(board, goal).map(|entry| Self(vec![entry]));
        };
        let reachable = goals.iter().filter(|goal| Parity::of(&board, goal).reachable);
        reachable.map(|goal| entry(&board, goal)).collect::<Result<_, _>>().map(Self)
    }

    /// The tables of each goal that has some.
    pub(crate) fn tables(&self) -> impl Iterator<Item = &Set> {
        self.0.iter().filter_map(|(_, solver)| solver.tables.as_ref())
    }

    /// A shortest solution. Expanding more than `max_nodes` ends with [`Stop::Effort`].
    pub(crate) fn solve(&self, max_nodes: Option<u64>, budget: &Budget) -> Search {
        if let [(board, solver)] = &self.0[..] {
            return solver.solve(board, max_nodes, budget);
        }
        let (entrants, stop) = self.run(max_nodes, budget);
        let known = entrants.iter().zip(&self.0).filter_map(|(entrant, (_, solver))| {
            let path = entrant.solution.as_ref().or(entrant.deepening.near_optimal.as_ref())?;
            Some(solver.moves(solver.restore(path)))
        });
        let (moves, expanded) = (known.min_by_key(Moves::length), expanded(&entrants));
        Search { moves, lower_bound: lowest_bound(&entrants), expanded, stop }
    }

    /// Counts the shortest solutions. If `list` is set, it also returns them.
    pub(crate) fn count(
        &self,
        list: bool,
        max_nodes: Option<u64>,
        budget: &Budget,
    ) -> Result<ShortestSolutions, Stop> {
        let (mut entrants, stop) = self.run(max_nodes, budget);
        stop.map_or(Ok(()), Err)?;
        let (length, mut count, mut paths) = (lowest_bound(&entrants), UBig::ZERO, Vec::new());
        for (at, (board, solver)) in self.0.iter().enumerate() {
            if entrants[at].deepening.bound == length {
                let left = max_nodes.map_or(u64::MAX, |most| most - expanded(&entrants));
                entrants[at].deepening.allow(left);
                let found =
                    solver.all_solutions(board, &mut entrants[at].deepening, list, budget)?;
                count += found.count;
                paths.extend(found.paths);
            }
        }
        paths.sort_unstable();
        let solutions = paths.into_iter().map(|path| self.0[0].1.moves(path)).collect();
        Ok(ShortestSolutions { length, count, expanded: expanded(&entrants), solutions })
    }

    /// Searches until a goal with the lowest bound has a solution, or a limit stops it.
    fn run<'a>(
        &self,
        max_nodes: Option<u64>,
        budget: &'a Budget,
    ) -> (Vec<Entrant<'a>>, Option<Stop>) {
        let trees: Vec<_> = self.0.iter().map(|(board, solver)| solver.tree(board, None)).collect();
        let entrant =
            |bound| Entrant { deepening: Deepening::new(bound, None, budget), solution: None };
        let mut entrants: Vec<_> = trees.iter().map(|tree| entrant(tree.estimate())).collect();
        loop {
            let left = max_nodes.map_or(u64::MAX, |most| most - expanded(&entrants));
            let next = entrants.iter_mut().zip(&trees);
            let next = next.min_by_key(|(it, _)| (it.deepening.bound, it.solution.is_none()));
            let Some((entrant, tree)) = next.filter(|(it, _)| it.solution.is_none()) else {
                return (entrants, None);
            };
            entrant.deepening.allow(left);
            match entrant.deepening.deepen(&**tree) {
                Ok(solution) => entrant.solution = solution,
                Err(stop) => return (entrants, Some(stop)),
            }
        }
    }
}

fn lowest_bound(entrants: &[Entrant]) -> u32 {
    entrants.iter().map(|it| it.deepening.bound).min().unwrap_or(0)
}

fn expanded(entrants: &[Entrant]) -> u64 {
    entrants.iter().map(|it| it.deepening.expanded).sum()
}
