//! Short solutions of boards of any size.
//!
//! The constructive solver finishes outer rows and columns until 256 cells are left. Ever wider
//! beams then try to beat its solution of those.

mod beam;
mod carry;
mod constructive;
mod frame;
mod level;
mod score;
#[cfg(test)]
mod tests;

use gridways_core::internal::{Budget, Halt, LimitsExt};

use self::beam::{Beam, Ending, Toil};
use self::constructive::Construction;
use crate::{Board, Moves};

/// The boards that the widest beam expands by default: some tenths of a second.
const DEFAULT_NODES: usize = 1 << 22;
/// The same for [`Effort::Glance`].
const NODES_OF_A_GLANCE: usize = 1 << 18;

/// On a longer one, the beam does no better than construction.
const MAX_STRIP_LENGTH: usize = 32;

/// How hard to try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// A few milliseconds, where the board is small.
    Glance,
    /// A fixed number of nodes.
    Default,
    /// The same, and then the rest of a time limit.
    Full,
}

pub(crate) struct Short {
    pub(crate) moves: Moves,
    pub(crate) expanded: u64,
}

/// Solves a solvable board of at least two rows and two columns, and tries no further once it has
/// met `lower_bound`. Only the construction of a big board can be stopped without a solution.
pub(crate) fn solve(
    board: &Board,
    goal: &Board,
    lower_bound: u32,
    effort: Effort,
    budget: &Budget,
) -> Result<Short, Halt> {
    let size = board.size();
    // Under three moves a tile and a step of the longer side, at four moves a byte.
    let bytes_a_cell = 3 * u64::from(size.rows.max(size.cols)) / 4 + 32;
    budget.require(bytes_a_cell * size.cells() as u64, "solving this board")?;
    let mut construction = Construction::new(board, goal);
    let breadth = size.rows.min(size.cols) as usize;
    construction.peel_to(score::MAX_CELLS.min(MAX_STRIP_LENGTH * breadth), budget)?;
    let (mut moves, [board, goal]) = construction.split()?;
    let untimed = budget.limits().untimed();
    let mut rest = Rest {
        best: Construction::new(&board, &goal).finish(&untimed.start())?,
        least: (lower_bound as usize).saturating_sub(moves.len()),
        board,
        goal,
        toil: Toil::default(),
    };
    // Where the rest is under a hundredth of the solution, more time would not show.
    let is_worth_time = effort == Effort::Full && moves.len() < 100 * rest.best.len();
    let nodes = match effort {
        Effort::Glance => NODES_OF_A_GLANCE,
        Effort::Default | Effort::Full => DEFAULT_NODES,
    };
    match rest.shorten(nodes, is_worth_time, budget) {
        Err(Halt::Refused(error)) => return Err(error.into()),
        Ok(()) | Err(Halt::Stopped(_)) => moves.join(rest.best.iter()),
    }
    Ok(Short { moves, expanded: rest.toil.expanded })
}

/// The part of a board that is left to the beam.
struct Rest {
    board: Board,
    goal: Board,
    best: Moves,
    /// No solution is shorter.
    least: usize,
    toil: Toil,
}

impl Rest {
    /// The narrow beams come first. They cost little, leave an answer if time runs out, and bound
    /// the wide ones. The first takes a few milliseconds, and runs even if time is up.
    fn shorten(&mut self, nodes: usize, uses_time: bool, budget: &Budget) -> Result<(), Halt> {
        // Small boards are solved well with far less.
        let nodes = nodes.min(self.board.size().cells().pow(3).saturating_mul(256));
        let untimed = budget.limits().untimed();
        let (mut width, mut time_before) = (0, None);
        for (share, budget) in [(64, &untimed.start()), (8, budget), (1, budget)] {
            width = (nodes / share / self.best.len().max(1)).max(1);
            time_before = budget.time_left();
            if !self.try_width(width, budget)? {
                return Ok(());
            }
        }
        while uses_time && let Some((before, left)) = time_before.zip(budget.time_left()) {
            // A wider beam misses the cache more, so leave a margin. If there is no time for two
            // more beams, make the next the last.
            let room =
                0.7 * left.as_secs_f64() / before.saturating_sub(left).as_secs_f64().max(1e-6);
            let growth = if room < 12.0 { room } else { 3.0 };
            (width, time_before) = ((width as f64 * growth).ceil() as usize, Some(left));
            if growth < 1.2 || width > Beam::WIDEST || !self.try_width(width, budget)? {
                break;
            }
        }
        Ok(())
    }

    /// Looks for a shorter solution, and says whether a wider beam might still find one.
    fn try_width(&mut self, width: usize, budget: &Budget) -> Result<bool, Halt> {
        let (mut board, mut goal) = (self.board.clone(), self.goal.clone());
        let mut moves = Moves::default();
        self.toil.was_crowded = false;
        let max_expanded = self.toil.expanded + width as u64 * self.best.len() as u64;
        while self.best.len() > self.least.max(moves.len()) {
            let max_moves = self.best.len() - moves.len() - 1;
            let beam = Beam { board: &board, goal: &goal, width, max_moves, budget };
            match beam.search(&mut self.toil)? {
                Ending::Beaten => break,
                Ending::Solved(way) => {
                    moves.join(way);
                    self.best = moves;
                    break;
                }
                // Some tiles are knotted. Finishing an outer line by rule makes sure of progress.
                Ending::Stuck(way) => {
                    way.iter().for_each(|&step| _ = board.slide(step));
                    let mut construction = Construction::new(&board, &goal);
                    let may_go_on = self.toil.expanded < max_expanded;
                    construction
                        .peel_to(if may_go_on { board.size().cells() - 1 } else { 4 }, budget)?;
                    let line;
                    (line, [board, goal]) = construction.split()?;
                    moves.join(way.into_iter().chain(line.iter()));
                }
            }
        }
        Ok(self.toil.was_crowded && self.best.len() > self.least)
    }
}
