//! What solving and counting do before they search.

use std::ops::ControlFlow;

use gridways_core::internal::{Batch, BatchAnswer, Budget, ErrorExt, Halt, LimitsExt};

use crate::internal::BoardExt;
use crate::optimal::Solver;
use crate::{Board, Error, Limits, Move, Moves, Size, SolveMethod, SolveOptions, judge};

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

pub(crate) fn admit(size: Size, options: &SolveOptions) -> Result<(), Error> {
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
pub(crate) struct Boards<'a> {
    pub(crate) boards: &'a [Board],
    pub(crate) options: &'a SolveOptions,
    pub(crate) limits: &'a Limits,
}

impl Boards<'_> {
    /// Asks of each board, a board a thread, and hands over the answers in order.
    pub(crate) fn answer<T: BatchAnswer>(
        &self,
        needs_tables: impl Fn(Size) -> bool,
        ask: impl Fn(&Board, &Limits) -> Result<T, Error> + Sync,
        mut each: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let Self { boards, limits, .. } = *self;
        if let [board] = boards {
            return ask(board, limits).map(|answer| _ = each(answer));
        }
        boards.iter().try_for_each(|board| admit(board.size(), self.options))?;
        self.load_tables(needs_tables)?;
        let answer = |(): &mut (), place, limits: &Limits| ask(&boards[place as usize], limits);
        let (count, threads) = (boards.len() as u64, limits.max_threads());
        Batch { stage: "solving boards", count, chunk: 1, threads, limits }.run(
            |_| (),
            answer,
            each,
        )
    }

    /// Here the tables get every thread, all the memory and the progress bar.
    pub(crate) fn load_tables(&self, needs_tables: impl Fn(Size) -> bool) -> Result<(), Error> {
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
