//! Optimal searches that move to larger tables when that pays.
//!
//! A search starts with the largest tables that are cached, and may expand a third as many nodes as
//! building the next set would cost. If that is not enough, that set is built and the search starts
//! again. So easy boards build nothing, and hard ones take about a third longer than with hindsight.
//!
//! The cost is counted in nodes, and a batch decides in the order of its boards. So the answers do
//! not depend on the machine's speed or on the number of threads.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::Duration;

use gridways_core::internal::{Batch, BatchAnswer, Budget, Halt, LimitsExt};

use super::common::contest;
use crate::optimal::{Contest, ShortestSolutions};
use crate::pattern_db::SetKey;
use crate::search::Search;
use crate::{Board, Error, Limits, Moves, SolveOptions, Stop};

/// A search may cost as much as building the next set, divided by this.
const SHARE: u64 = 3;
/// The assumed speed of a slow machine. A larger set is not built if, at this speed, building it would
/// exceed the time limit, since unfinished tables are of no use.
const NODES_PER_SECOND: u64 = 4_000_000;

/// Runs the optimal searches of one question.
pub(crate) struct Optimiser<'a> {
    pub(crate) options: &'a SolveOptions,
    /// The sets that have been asked for already. If one is not in use, a limit has prevented it.
    tried: RefCell<Vec<SetKey>>,
    /// A question in a batch builds no larger set. It ends with [`Stop::Effort`] instead, and the
    /// batch builds the set and asks again.
    is_in_batch: bool,
    usage: RefCell<Option<Box<Usage>>>,
}

/// Larger tables that a search could move to.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Upgrade {
    keys: Vec<SetKey>,
    /// The cost of building them, in nodes.
    cost: u64,
}

/// What one question cost without an upgrade.
struct Usage {
    upgrade: Upgrade,
    expanded: u64,
    /// Whether it used up its nodes, and so has no answer.
    is_exhausted: bool,
}

impl Upgrade {
    fn max_nodes(&self) -> u64 {
        self.cost / SHARE
    }

    /// If a limit prevents a set, the search goes on with the tables that it has.
    fn build(&self, options: &SolveOptions, budget: &Budget) {
        self.keys.iter().for_each(|&key| _ = options.cache.get(key, Some(key.set()), budget));
    }
}

impl<'a> Optimiser<'a> {
    pub(crate) fn new(options: &'a SolveOptions) -> Self {
        Self { options, tried: RefCell::default(), is_in_batch: false, usage: RefCell::default() }
    }

    /// A shortest solution. A search with `max_nodes` builds no larger tables.
    pub(crate) fn solve(
        &self,
        puzzle: [&Board; 2],
        max_nodes: Option<u64>,
        budget: &Budget,
    ) -> Result<Search, Halt> {
        let mut known = Search { moves: None, lower_bound: 0, expanded: 0, stop: None };
        loop {
            let contest = contest(puzzle, self.options, budget)?;
            let upgrade = max_nodes.is_none().then(|| self.upgrade(&contest, budget)).flatten();
            let search =
                contest.solve(upgrade.as_ref().map(Upgrade::max_nodes).or(max_nodes), budget);
            known = Search {
                moves: search.moves.into_iter().chain(known.moves).min_by_key(Moves::length),
                lower_bound: known.lower_bound.max(search.lower_bound),
                expanded: known.expanded + search.expanded,
                stop: search.stop,
            };
            if !self.must_retry(upgrade, search.expanded, search.stop, budget) {
                return Ok(known);
            }
        }
    }

    /// The number of shortest solutions, and if `list` is set the solutions.
    pub(crate) fn count(
        &self,
        puzzle: [&Board; 2],
        list: bool,
        budget: &Budget,
    ) -> Result<ShortestSolutions, Halt> {
        loop {
            let contest = contest(puzzle, self.options, budget)?;
            let upgrade = self.upgrade(&contest, budget);
            let found = contest.count(list, upgrade.as_ref().map(Upgrade::max_nodes), budget);
            let expanded = found.as_ref().map_or(0, |found| found.expanded);
            if !self.must_retry(upgrade, expanded, found.as_ref().err().copied(), budget) {
                return Ok(found?);
            }
        }
    }

    /// The larger tables that `contest` may move to, if there are any.
    fn upgrade(&self, contest: &Contest, budget: &Budget) -> Option<Upgrade> {
        let mut upgrade = Upgrade { keys: Vec::new(), cost: 0 };
        let tables = contest.tables().filter(|_| self.options.tables.is_none());
        for (key, cost) in tables.filter_map(|set| set.larger()) {
            if !upgrade.keys.contains(&key) && !self.tried.borrow().contains(&key) {
                upgrade.keys.push(key);
                upgrade.cost += cost;
            }
        }
        let needed = Duration::from_millis(upgrade.cost * 1000 / NODES_PER_SECOND);
        let has_time = budget.limits().max_time().is_none_or(|limit| limit >= needed);
        (has_time && !upgrade.keys.is_empty()).then_some(upgrade)
    }

    /// Records a search. If it used up its nodes outside a batch, builds the larger tables and
    /// returns `true`.
    fn must_retry(
        &self,
        upgrade: Option<Upgrade>,
        expanded: u64,
        stop: Option<Stop>,
        budget: &Budget,
    ) -> bool {
        let Some(upgrade) = upgrade else { return false };
        let is_exhausted = stop == Some(Stop::Effort);
        if self.is_in_batch {
            let expanded = expanded + self.usage.take().map_or(0, |earlier| earlier.expanded);
            self.usage.replace(Some(Box::new(Usage { upgrade, expanded, is_exhausted })));
        } else if is_exhausted {
            upgrade.build(self.options, budget);
            self.tried.borrow_mut().extend(upgrade.keys);
        }
        is_exhausted && !self.is_in_batch
    }
}

/// An answer of a batch, and what it cost.
struct Metered<T>(T, Option<Box<Usage>>);

impl<T: BatchAnswer> BatchAnswer for Metered<T> {
    fn bytes(&self) -> u64 {
        self.0.bytes()
    }

    fn lacked_memory(&self) -> bool {
        self.0.lacked_memory()
    }
}

/// Calls `ask` for each number of the batch, and passes the answers to `each` in order. It pauses to
/// build larger tables, with all threads, in two cases: one question has reached `Upgrade::max_nodes`;
/// or the questions so far have together exceeded that limit, and at their average cost the remaining
/// ones would cost more than building the tables.
pub(crate) fn run_batch<T: BatchAnswer>(
    batch: Batch,
    options: &SolveOptions,
    ask: impl Fn(usize, &Optimiser, &Limits) -> Result<T, Error> + Sync,
    mut each: impl FnMut(T) -> ControlFlow<()>,
) -> Result<(), Error> {
    let (mut tried, mut done) = (Vec::new(), 0);
    loop {
        let (first, mut totals, mut wanted) = (done, HashMap::new(), None);
        let answer = |(): &mut (), number: u64, limits: &Limits| {
            let tried = RefCell::new(tried.clone());
            let optimiser = Optimiser { tried, is_in_batch: true, ..Optimiser::new(options) };
            let answer = ask((first + number) as usize, &optimiser, limits)?;
            Ok(Metered(answer, optimiser.usage.take()))
        };
        let hand_over = |Metered(answer, usage): Metered<T>| {
            if !usage.as_ref().is_some_and(|usage| usage.is_exhausted) {
                done += 1;
                each(answer)?;
            }
            let Some(usage) = usage else { return ControlFlow::Continue(()) };
            let Usage { upgrade, expanded, is_exhausted } = *usage;
            let total: &mut u64 = totals.entry(upgrade.clone()).or_default();
            *total += expanded;
            let to_come = (*total / (done - first).max(1)).saturating_mul(batch.count - done);
            if is_exhausted || *total > upgrade.max_nodes() && to_come > upgrade.cost {
                wanted = Some(upgrade);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        Batch { count: batch.count - first, ..batch }.run(|_| (), answer, hand_over)?;
        let Some(upgrade) = wanted else { return Ok(()) };
        upgrade.build(options, &batch.limits.start());
        tried.extend(upgrade.keys);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::testing::shuffled;
    use crate::{
        Goal, Metric, Size, Solution, TableOptions, TableSet, Tables, judge, solve, solve_many,
    };

    /// On 5x2 the large tables cost so little that a few boards earn them.
    #[test]
    fn long_searches_move_to_the_large_tables_unless_that_is_forbidden() {
        let goal = Goal::Last.board(Size::new(5, 2)).unwrap();
        let boards: Vec<Board> = (0..16_000)
            .map(|seed| shuffled(5, 2, seed))
            .filter(|board| judge(board, &goal).unwrap().reachable)
            .collect();
        let run = |boards: &[Board], set: Option<TableSet>, limits: Limits| {
            let (cache, mut solutions) = (Tables::in_memory(), Vec::new());
            let options = SolveOptions::new().tables(set).cache(cache.clone());
            let keep = |solution| {
                solutions.push(solution);
                ControlFlow::Continue(())
            };
            solve_many(boards, &options, &limits, keep).unwrap();
            (cache.list(&TableOptions::new().tables(TableSet::Large)).unwrap().len(), solutions)
        };
        let lengths = |all: &[Solution]| all.iter().map(|it| it.length).collect::<Vec<_>>();
        let (built, alone) = run(&boards, None, Limits::new().threads(1));
        assert_eq!((built, alone.len()), (1, boards.len()));
        assert_eq!(run(&boards, None, Limits::new().threads(3)), (1, alone.clone()));
        assert_eq!(run(&boards[..3], None, Limits::new()).0, 0);
        for (set, limits) in
            [(Some(TableSet::Small), Limits::new()), (None, Limits::new().memory_limit(1 << 19))]
        {
            let (built, solutions) = run(&boards, set, limits);
            assert_eq!((built, lengths(&solutions)), (0, lengths(&alone)));
        }
    }

    #[test]
    #[ignore = "slow: builds the larger 4x4 tables for both metrics"]
    fn slow_the_transposed_board_is_solved_from_an_empty_cache() {
        let board: Board = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0".parse().unwrap();
        for (metric, length) in [(Metric::Stm, 72), (Metric::Mtm, 43)] {
            static STAGES: Mutex<Vec<&str>> = Mutex::new(Vec::new());
            let limits = Limits::new().progress(|it| STAGES.lock().unwrap().push(it.stage));
            let solution = solve(&board, &SolveOptions::new().metric(metric), &limits).unwrap();
            assert_eq!((solution.length, solution.optimal), (Some(length), Some(true)));
            assert!(
                std::mem::take(&mut *STAGES.lock().unwrap()).contains(&"building large tables")
            );
        }
    }
}
