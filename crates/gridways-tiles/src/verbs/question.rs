//! What solving and counting do before they search.

use std::ops::ControlFlow;

use gridways_core::internal::{Budget, ErrorExt, Halt, LimitsExt, parallel};

use crate::internal::BoardExt;
use crate::optimal::Solver;
use crate::{Board, Error, Limits, Move, Moves, Size, SolveOptions, judge};

const MAX_SIDE: u32 = 512;

/// A board, once the answers that need no search are known.
pub(crate) enum Question {
    /// With the reason.
    Unreachable(String),
    /// The only shortest solution.
    Plain(Moves),
    /// A solvable board of at least two rows and columns, and its goal.
    Open(Board),
}

impl Question {
    pub(crate) fn new(board: &Board, options: &SolveOptions) -> Result<Self, Error> {
        admit(board.size(), options)?;
        let goal = options.goal.board(board.size())?;
        let reach = judge(board, &goal)?;
        Ok(if !reach.reachable {
            Self::Unreachable(reach.reason())
        } else if board.is_line() || *board == goal {
            let [back, on] = if board.size().rows == 1 {
                [Move::Left, Move::Right]
            } else {
                [Move::Up, Move::Down]
            };
            let step = if goal.blank() < board.blank() { back } else { on };
            Self::Plain((0..reach.blank_distance).map(|_| step).collect())
        } else {
            Self::Open(goal)
        })
    }
}

fn admit(size: Size, options: &SolveOptions) -> Result<(), Error> {
    if size.rows.max(size.cols) > MAX_SIDE {
        return Err(Error::too_large(format!(
            "a {size} puzzle is past the limit of {MAX_SIDE} on a side for solving; \
             `tiles reach` still says whether it can be solved"
        )));
    }
    options.goal.suits(size)
}

pub(crate) fn solver(
    goal: &Board,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Solver, Halt> {
    Solver::new(goal, &options.cache, options.tables, budget)
}

/// Many boards with one set of options.
pub(crate) struct Batch<'a> {
    pub(crate) boards: &'a [Board],
    pub(crate) options: &'a SolveOptions,
    pub(crate) limits: &'a Limits,
}

impl Batch<'_> {
    /// Asks of each board, a board a thread, and hands over the answers in order.
    pub(crate) fn answer<T: Send>(
        &self,
        needs_tables: impl Fn(Size) -> bool,
        ask: impl Fn(&Board, &Limits) -> Result<T, Error> + Sync,
        mut each: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        /// Above this, the solutions that wait for their turn would fill the memory.
        const MAX_CELLS_IN_PARALLEL: usize = 128 * 128;
        let Self { boards, limits, .. } = *self;
        if let [board] = boards {
            return ask(board, limits).map(|answer| _ = each(answer));
        }
        boards.iter().try_for_each(|board| admit(board.size(), self.options))?;
        self.load_tables(needs_tables)?;
        let are_huge = boards.iter().any(|board| board.size().cells() > MAX_CELLS_IN_PARALLEL);
        let workers = if are_huge { 1 } else { limits.max_threads().min(boards.len()) };
        let shared = if are_huge { limits.clone() } else { limits.for_worker(workers) };
        let work = |index| ask(&boards[index as usize], &shared);
        stream("solving boards", boards.len() as u64, workers, limits, work, each)
    }

    /// Here the tables get every thread, all the memory and the progress bar.
    fn load_tables(&self, needs_tables: impl Fn(Size) -> bool) -> Result<(), Error> {
        let mut loaded = Vec::new();
        for board in self.boards.iter().filter(|board| needs_tables(board.size())) {
            if !loaded.contains(&board.size())
                && let Question::Open(goal) = Question::new(board, self.options)?
            {
                loaded.push(board.size());
                if let Err(Halt::Refused(error)) = solver(&goal, self.options, &self.limits.start())
                {
                    return Err(error);
                }
            }
        }
        Ok(())
    }
}

/// Hands `work(0..count)` to `each` in order and reports progress, until an error or a break.
pub(crate) fn stream<T: Send>(
    stage: &'static str,
    count: u64,
    workers: usize,
    limits: &Limits,
    work: impl Fn(u64) -> Result<T, Error> + Sync,
    mut each: impl FnMut(T) -> ControlFlow<()>,
) -> Result<(), Error> {
    let (whole, mut done) = (limits.start(), 0);
    let deliver = |answer: Result<T, Error>| {
        match answer {
            Ok(answer) => each(answer).map_break(Ok)?,
            Err(error) => return ControlFlow::Break(Err(error)),
        }
        done += 1;
        // Each question looks to its own limits.
        let _ = whole.report(stage, done, Some(count));
        ControlFlow::Continue(())
    };
    let flow = parallel::stream(workers, count, || (), |(), index| work(index), deliver);
    flow.break_value().unwrap_or(Ok(()))
}
