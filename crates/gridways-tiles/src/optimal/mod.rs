//! The optimal solver: IDA* over pattern databases, or over linear conflicts on big boards.
//!
//! Partial goals and multi-tile moves have their own trees: `projected`, and on big boards
//! `distances`.
//!
//! The board is first turned or mirrored into a canonical orientation (see [`Symmetry::upright`]),
//! and each tile is renamed by its home. One set of tables then serves many goals. Which of the
//! shortest solutions is found depends on the tables, but not on the number of threads.

mod batch;
mod batched;
#[cfg(test)]
mod conformance;
mod contest;
mod distances;
mod iterative_deepening;
mod linear_conflict;
mod lines;
mod projected;
pub(crate) mod shallow;
mod subtree;
#[cfg(test)]
mod tests;
mod transpositions;
mod view_choice;
mod view_stack;

use gridways_core::internal::{Budget, Halt, SizeExt};

use self::batched::Batched;
pub(crate) use self::contest::Contest;
use self::distances::Distances;
use self::iterative_deepening::Deepening;
use self::linear_conflict::Conflicts;
use self::lines::Lines;
use self::projected::Projected;
use self::subtree::{Found, Keep, Tree};
use crate::internal::BoardExt;
use crate::model::partial::by_class;
use crate::pattern_db::{Automaton, MAX_CELLS, Set, SetKey, Symmetry};
use crate::search::Search;
use crate::textbook::manhattan::Manhattan;
use crate::{Board, Metric, Move, Moves, Stop, TableSet, Tables, UBig};

/// All the shortest solutions of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ShortestSolutions {
    pub(crate) length: u32,
    pub(crate) count: UBig,
    pub(crate) expanded: u64,
    /// The solutions, sorted in the order `UDLR`. Empty unless a list was asked for.
    pub(crate) solutions: Vec<Moves>,
}

/// Solves boards for one goal. They must have the goal's size and the same tiles as each other, and
/// be solvable. Only a partial goal may be a single row or column.
#[derive(Clone)]
pub(crate) struct Solver {
    upright: Symmetry,
    goal: Board,
    metric: Metric,
    tables: Option<Set>,
}

impl Solver {
    /// Loads or builds the tables for boards with the tiles of `board`. With no `set`, it takes the
    /// largest that are cached, or else the small ones. Boards of more than 32 cells use no
    /// tables.
    pub(crate) fn new(
        [board, goal]: [&Board; 2],
        metric: Metric,
        (cache, set): (&Tables, Option<TableSet>),
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let (upright, tables) = if goal.size().cells() > MAX_CELLS || goal.is_line() {
            (Symmetry::upright(goal.size(), goal.fixed_blank().unwrap_or(0)), None)
        } else {
            let (key, upright) = SetKey::new(board, goal, metric)?;
            (upright, Some(cache.get(key, set, budget)?))
        };
        Ok(Self { upright, goal: goal.clone(), metric, tables })
    }

    /// A shortest solution. Expanding more than `max_nodes` ends with [`Stop::Effort`].
    pub(crate) fn solve(&self, board: &Board, max_nodes: Option<u64>, budget: &Budget) -> Search {
        let tree = self.tree(board, None);
        let mut deepening = Deepening::new(tree.estimate(), max_nodes, budget);
        let found = deepening.first_solution(&*tree);
        Search {
            stop: found.as_ref().err().copied(),
            moves: found
                .ok()
                .or(deepening.near_optimal)
                .map(|path| self.moves(self.restore(&path))),
            lower_bound: deepening.bound,
            expanded: deepening.expanded,
        }
    }

    /// The solutions whose length is the bound of `deepening`. No solution may be shorter.
    fn all_solutions(
        &self,
        board: &Board,
        deepening: &mut Deepening,
        list: bool,
        budget: &Budget,
    ) -> Result<Found, Stop> {
        // The length is found with the automaton that keeps one of each set of equivalent paths.
        // Only this iteration needs the weaker automaton that keeps them all.
        let counting = match &self.tables {
            Some(Set::Additive(tables)) => Some(tables.counting_automaton(budget)?),
            _ => None,
        };
        let keep = if list { Keep::All } else { Keep::Count };
        let mut found = deepening.all_solutions(&*self.tree(board, counting), keep)?;
        found.paths.iter_mut().for_each(|path| *path = self.restore(path).collect());
        Ok(found)
    }

    fn moves(&self, path: impl IntoIterator<Item = Move>) -> Moves {
        Moves::from_iter(path).in_metric(self.metric)
    }

    /// Converts `path` from the canonical orientation back to that of the caller's board.
    fn restore(&self, path: &[Move]) -> impl Iterator<Item = Move> {
        path.iter().map(|&step| self.upright.original(step))
    }

    fn tree<'a>(&'a self, board: &Board, pruning: Option<&'a Automaton>) -> Box<dyn Tree + 'a> {
        if self.metric == Metric::Mtm || !self.goal.is_permutation() {
            let puzzle = by_class(&self.upright.board(board), &self.upright.board(&self.goal));
            let Some(Set::Projected(tables)) = &self.tables else {
                return Box::new(Distances::new(puzzle, self.metric));
            };
            if let Some(tree) = Lines::<3>::new(tables, &puzzle) {
                return Box::new(tree);
            } else if let Some(tree) = Lines::<4>::new(tables, &puzzle) {
                return Box::new(tree);
            }
            return match self.upright.size().cols {
                2 => Box::new(Projected::<2>::new(tables, puzzle)),
                3 => Box::new(Projected::<3>::new(tables, puzzle)),
                4 => Box::new(Projected::<4>::new(tables, puzzle)),
                _ => Box::new(Projected::<5>::new(tables, puzzle)),
            };
        }
        let places = self.goal.places();
        let homes: Vec<u32> = board.tiles().iter().map(|&tile| places[tile as usize]).collect();
        let (homes, blank) = (self.upright.position(&homes), self.upright.place(board.blank()));
        let Some(Set::Additive(database)) = &self.tables else {
            return Box::new(Conflicts::new(self.upright.size(), homes, blank));
        };
        let automaton = pruning.unwrap_or(&database.automaton);
        match database.views.iter().map(|view| view.groups.len()).fold(0, usize::max) {
            ..=3 => Box::new(Batched::<3>::new(database, automaton, &homes, blank)),
            4 => Box::new(Batched::<4>::new(database, automaton, &homes, blank)),
            5 => Box::new(Batched::<5>::new(database, automaton, &homes, blank)),
            _ => Box::new(Batched::<8>::new(database, automaton, &homes, blank)),
        }
    }
}

/// A lower bound that needs no tables and no search. O(cells log cells).
pub(crate) fn lower_bound(board: &Board, goal: &Board, metric: Metric) -> u32 {
    if metric == Metric::Stm && goal.is_permutation() {
        return Manhattan::new(goal).with_conflicts(board);
    }
    Distances::new(by_class(board, goal), metric).estimate()
}

/// As [`Tree::stride`]. Each single-tile move flips the parity of the blank's distance from a cell.
fn stride(goal: &Board, metric: Metric) -> u32 {
    if metric == Metric::Stm && goal.fixed_blank().is_some() { 2 } else { 1 }
}

/// Raises `estimate` to the parity that all solutions have, if they have one.
fn with_parity(estimate: u32, board: &Board, goal: &Board, metric: Metric) -> u32 {
    if stride(goal, metric) == 1 {
        return estimate;
    }
    let [from, to] = [board, goal].map(|it| it.size().cell(it.blank()));
    estimate + (estimate + from.row + from.col + to.row + to.col) % 2
}
