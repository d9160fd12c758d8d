//! The optimal solver: IDA* over pattern databases, or over linear conflicts on big boards.
//!
//! The board is first turned or mirrored into a canonical orientation (see [`Symmetry::upright`]),
//! and each tile is renamed by its home. One set of tables then serves many goals. Which of the
//! shortest solutions is found depends on the tables, but not on the number of threads.

mod batch;
mod batched;
#[cfg(test)]
mod conformance;
mod iterative_deepening;
mod linear_conflict;
pub(crate) mod shallow;
mod subtree;
#[cfg(test)]
mod tests;
mod view_stack;

use std::sync::Arc;

use gridways_core::internal::{Budget, Halt};

use self::batched::Batched;
use self::iterative_deepening::Deepening;
use self::linear_conflict::Conflicts;
use self::subtree::{Keep, Tree};
use crate::internal::BoardExt;
use crate::pattern_db::{Automaton, Database, MAX_CELLS, Symmetry};
use crate::search::Search;
use crate::{Board, Move, Moves, Stop, TableSet, Tables};

/// All the shortest solutions of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ShortestSolutions {
    pub(crate) length: u32,
    pub(crate) count: u64,
    /// The solutions, sorted in the order `UDLR`. Empty unless a list was asked for.
    pub(crate) solutions: Vec<Moves>,
}

/// Solves boards for one goal, which must have at least two rows and two columns. The boards must
/// have the goal's size, and be solvable.
pub(crate) struct Solver {
    upright: Symmetry,
    /// For each tile, its place in the goal.
    homes: Vec<u32>,
    database: Option<Arc<Database>>,
}

impl Solver {
    /// Loads or builds the tables. With no `set`, it takes the large ones if they are cached, and
    /// else the small ones. Boards of more than 32 cells use no tables.
    pub(crate) fn new(
        goal: &Board,
        tables: &Tables,
        set: Option<TableSet>,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let size = goal.size();
        let database = (size.cells() <= MAX_CELLS).then(|| tables.database(goal, set, budget));
        let upright = Symmetry::upright(size, goal.blank());
        Ok(Self { upright, homes: goal.places(), database: database.transpose()? })
    }

    /// A shortest solution. Expanding more than `max_nodes` ends with [`Stop::Effort`].
    pub(crate) fn solve(&self, board: &Board, max_nodes: Option<u64>, budget: &Budget) -> Search {
        let tree = self.tree(board, None);
        let mut deepening = Deepening::new(tree.estimate(), max_nodes, budget);
        let found = deepening.first_solution(&*tree);
        Search {
            stop: found.as_ref().err().copied(),
            moves: found.ok().or(deepening.near_optimal).map(|path| self.restore(&path).collect()),
            lower_bound: deepening.bound,
            expanded: deepening.expanded,
        }
    }

    /// Counts the shortest solutions. If `list` is set, it also returns them.
    pub(crate) fn count(
        &self,
        board: &Board,
        list: bool,
        budget: &Budget,
    ) -> Result<ShortestSolutions, Stop> {
        // The length is found with the automaton that keeps one of each set of equivalent paths.
        // Only the last iteration needs the weaker automaton that keeps them all.
        let tree = self.tree(board, None);
        let mut deepening = Deepening::new(tree.estimate(), None, budget);
        deepening.first_solution(&*tree)?;
        let counting = self.database.as_ref().map(|tables| tables.counting_automaton(budget));
        let tree = self.tree(board, counting.transpose()?);
        let mut found =
            deepening.all_solutions(&*tree, if list { Keep::All } else { Keep::Count })?;
        found.paths.iter_mut().for_each(|path| *path = self.restore(path).collect());
        found.paths.sort_unstable();
        let solutions = found.paths.into_iter().map(Moves::from_iter).collect();
        Ok(ShortestSolutions { length: deepening.bound, count: found.count, solutions })
    }

    /// Converts `path` from the canonical orientation back to that of the caller's board.
    fn restore(&self, path: &[Move]) -> impl Iterator<Item = Move> {
        path.iter().map(|&step| self.upright.original(step))
    }

    fn tree<'a>(&'a self, board: &Board, pruning: Option<&'a Automaton>) -> Box<dyn Tree + 'a> {
        let homes: Vec<u32> = board.tiles().iter().map(|&tile| self.homes[tile as usize]).collect();
        let (homes, blank) = (self.upright.position(&homes), self.upright.place(board.blank()));
        let Some(database) = self.database.as_deref() else {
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
