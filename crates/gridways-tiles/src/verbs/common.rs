//! The steps that solving and counting share: validation, the cases that need no search, and
//! batches.

use std::ops::ControlFlow;

use gridways_core::internal::{Batch, BatchAnswer, Budget, ErrorExt, Halt, LimitsExt};

use super::optimiser::{Optimiser, run_batch};
use crate::internal::BoardExt;
use crate::optimal::Contest;
use crate::{Board, Error, Limits, Metric, Move, Moves, Size, SolveMethod, SolveOptions, judge};

const MAX_SIDE: u32 = 512;

/// Whether a board needs a search.
pub(crate) enum Precheck {
    /// The goal cannot be reached, for this reason.
    Unreachable(String),
    /// The board is solved already, or is a single line. These moves are its only shortest
    /// solution.
    Trivial(Moves),
    /// The goal of a solvable board. It is a single line only if the goal is partial.
    NeedsSearch(Board),
}

impl Precheck {
    pub(crate) fn new(board: &Board, options: &SolveOptions) -> Result<Self, Error> {
        check_options(board.size(), options)?;
        let goal = board.goal(options.goal.as_ref())?;
        let reach = judge(board, &goal)?;
        Ok(if !reach.reachable {
            Self::Unreachable(reach.reason())
        } else if board.matches(&goal) {
            Self::Trivial(Moves::default().in_metric(options.metric))
        } else if board.is_line() && goal.is_permutation() {
            let [back, on] = if board.size().rows == 1 {
                [Move::Left, Move::Right]
            } else {
                [Move::Up, Move::Down]
            };
            let step = if goal.blank() < board.blank() { back } else { on };
            let moves: Moves = (0..reach.blank_distance).map(|_| step).collect();
            Self::Trivial(moves.in_metric(options.metric))
        } else {
            Self::NeedsSearch(goal)
        })
    }
}

pub(crate) fn check_options(size: Size, options: &SolveOptions) -> Result<(), Error> {
    if size.rows.max(size.cols) > MAX_SIDE {
        return Err(Error::too_large(format!(
            "a {size} puzzle is past the limit of {MAX_SIDE} on a side for solving; \
             `tiles reach` still says whether it can be solved"
        )));
    }
    let is_textbook = matches!(options.method, SolveMethod::Astar | SolveMethod::Idastar);
    if options.heuristic.is_some() && !is_textbook {
        return Err(Error::conflict(
            "<<heuristic>> steers only the textbook searches; add <<method=astar>> or \
             <<method=idastar>>",
        ));
    }
    if is_textbook && options.metric == Metric::Mtm {
        return Err(Error::conflict(format!(
            "the heuristics of <<method={}>> count single tiles, so they do not suit \
             <<metric=mtm>>; leave out <<method>>",
            options.method
        )));
    }
    if options.tables.is_some() && (is_textbook || options.method == SolveMethod::Fast) {
        return Err(Error::conflict(format!(
            "<<method={}>> uses no tables; leave out <<tables>>",
            options.method
        )));
    }
    Ok(())
}

pub(crate) fn contest(
    puzzle: [&Board; 2],
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Contest, Halt> {
    Contest::new(puzzle, options.metric, (&options.cache, options.tables), budget)
}

/// Many boards with one set of options.
pub(crate) struct BoardBatch<'a> {
    pub(crate) boards: &'a [Board],
    pub(crate) options: &'a SolveOptions,
    pub(crate) limits: &'a Limits,
}

impl BoardBatch<'_> {
    /// Calls `ask` for each board, with one board on each thread, and passes the answers to `each`
    /// in order.
    pub(crate) fn answer<T: BatchAnswer>(
        &self,
        needs_tables: impl Fn(Size) -> bool,
        ask: impl Fn(&Board, &Optimiser, &Limits) -> Result<T, Error> + Sync,
        mut each: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let Self { boards, limits, .. } = *self;
        if let [board] = boards {
            return ask(board, &Optimiser::new(self.options), limits)
                .map(|answer| _ = each(answer));
        }
        boards.iter().try_for_each(|board| check_options(board.size(), self.options))?;
        self.check_goals()?;
        self.load_tables(needs_tables)?;
        let (count, threads) = (boards.len() as u64, limits.max_threads());
        let batch = Batch { stage: "solving boards", count, chunk: 1, threads, limits };
        run_batch(batch, self.options, |at, with, limits| ask(&boards[at], with, limits), each)
    }

    /// Checks every board's goal, so that a bad one is refused before any answer is given.
    pub(crate) fn check_goals(&self) -> Result<(), Error> {
        let mut sizes_checked = Vec::new();
        for (number, board) in (1..).zip(self.boards) {
            if board.stated_goal.is_none() && board.is_permutation() {
                if sizes_checked.contains(&board.size()) {
                    continue;
                }
                sizes_checked.push(board.size());
            }
            let named = |error: Error| error.reworded(|fault| format!("board {number}: {fault}"));
            board.goal(self.options.goal.as_ref()).map_err(named)?;
        }
        Ok(())
    }

    /// Loads or builds the tables before the batch starts. At this point a build can use every
    /// thread, all the memory and the progress bar.
    pub(crate) fn load_tables(&self, needs_tables: impl Fn(Size) -> bool) -> Result<(), Error> {
        let mut loaded = Vec::new();
        for board in self.boards.iter().filter(|board| needs_tables(board.size())) {
            // Full goals that have the blank in the same place share their tables. Partial ones may
            // not, and then the worker that needs the tables builds them.
            let key = (board.size(), board.own_goal().map(Board::blank));
            if !loaded.contains(&key)
                && let Precheck::NeedsSearch(goal) = Precheck::new(board, self.options)?
            {
                loaded.push(key);
                if let Err(Halt::Refused(error)) =
                    contest([board, &goal], self.options, &self.limits.start())
                {
                    return Err(error);
                }
            }
        }
        Ok(())
    }
}
