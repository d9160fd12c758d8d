//! Short solutions of boards of any size.
//!
//! The constructive solver finishes outer rows and columns until at most 256 cells are left, and
//! also solves those. Beam searches of growing width then look for a shorter solution of the 256
//! cells. For a partial goal, the constructive solver stops once it has placed the named tiles.

mod beam;
mod carry;
mod constructive;
mod frame;
mod general_beam;
mod level;
mod reassign;
mod score;
#[cfg(test)]
mod tests;

use gridways_core::internal::{Budget, Halt, LimitsExt};

use self::beam::{Beam, BeamResult, SearchStats};
use self::constructive::Construction;
use crate::{Board, Metric, Moves};

/// How many boards the widest beam expands by default. That takes a few tenths of a second.
const DEFAULT_NODES: usize = 1 << 22;
/// How many boards the widest beam expands under [`Effort::Quick`].
const QUICK_NODES: usize = 1 << 18;

/// The longest side of the part that is left to the beam. On a longer strip, the beam finds nothing
/// shorter than the constructive solver does.
const MAX_STRIP_LENGTH: usize = 32;

/// How much work goes into shortening a solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// [`QUICK_NODES`] nodes: a few milliseconds on a small board.
    Quick,
    /// [`DEFAULT_NODES`] nodes.
    Default,
    /// As `Default`, and then wider beams until the time limit is nearly reached.
    Full,
}

pub(crate) struct FastSolution {
    pub(crate) moves: Moves,
    pub(crate) expanded: u64,
}

/// Solves a solvable board of at least two rows and two columns. It stops early if it finds a
/// solution of `lower_bound` moves. A limit gives [`Halt::Stopped`] only while the outer lines of a
/// big board are being finished; after that, the best solution so far is returned.
pub(crate) fn solve(
    [board, goal]: [&Board; 2],
    metric: Metric,
    lower_bound: u32,
    effort: Effort,
    budget: &Budget,
) -> Result<FastSolution, Halt> {
    let size = board.size();
    // Each tile takes at most about three moves for each cell of the longer side, and four moves
    // fit a byte.
    let bytes_per_cell = 3 * u64::from(size.rows.max(size.cols)) / 4 + 32;
    budget.require(bytes_per_cell * size.cells() as u64, "solving this board")?;
    let mut construction = Construction::new(board, goal);
    let breadth = size.rows.min(size.cols) as usize;
    construction.reduce_to(score::MAX_CELLS.min(MAX_STRIP_LENGTH * breadth), budget)?;
    if construction.has_placed_all() {
        let moves = construction.finish(budget)?.in_metric(metric);
        return Ok(FastSolution { moves, expanded: 0 });
    }
    let (moves, [board, goal]) = construction.split()?;
    let mut moves = moves.in_metric(metric);
    let untimed = budget.limits().untimed();
    let mut rest = Remainder {
        best: Construction::new(&board, &goal).finish(&untimed.start())?.in_metric(metric),
        metric,
        lower_bound: (lower_bound as usize).saturating_sub(moves.length()),
        board,
        goal,
        stats: SearchStats::default(),
    };
    // If the beam's part is under 1% of the solution, shortening it further is not worth the time.
    let is_worth_time = effort == Effort::Full && moves.len() < 100 * rest.best.len();
    let nodes = match effort {
        Effort::Quick => QUICK_NODES,
        Effort::Default | Effort::Full => DEFAULT_NODES,
    };
    // A node of the general beam costs more.
    let nodes = if metric == Metric::Stm && rest.goal.is_permutation() { nodes } else { nodes / 4 };
    match rest.shorten(nodes, is_worth_time, budget) {
        Err(Halt::Refused(error)) => return Err(error.into()),
        Ok(()) | Err(Halt::Stopped(_)) => moves.join(rest.best.iter()),
    }
    Ok(FastSolution { moves, expanded: rest.stats.expanded })
}

/// The part of a board that is left to the beam.
struct Remainder {
    board: Board,
    goal: Board,
    metric: Metric,
    best: Moves,
    /// A lower bound on the length of `best`.
    lower_bound: usize,
    stats: SearchStats,
}

impl Remainder {
    /// Runs beams of growing width. The narrow ones cost little, give an answer if time runs out,
    /// and set a length for the wide ones to beat. The first takes a few milliseconds, and runs
    /// even if the time limit has passed.
    fn shorten(&mut self, nodes: usize, uses_time: bool, budget: &Budget) -> Result<(), Halt> {
        // Small boards need far fewer nodes for a good solution.
        let nodes = nodes.min(self.board.size().cells().pow(3).saturating_mul(256));
        let untimed = budget.limits().untimed();
        let (mut width, mut time_before) = (0, None);
        for (divisor, budget) in [(64, &untimed.start()), (8, budget), (1, budget)] {
            width = (nodes / divisor / self.best.length().max(1)).max(1);
            time_before = budget.time_left();
            if !self.try_width(width, budget)? {
                return Ok(());
            }
        }
        while uses_time && let Some((before, left)) = time_before.zip(budget.time_left()) {
            // `max_growth` is how many times wider a beam could be and still finish in time. A
            // wider beam has more cache misses, hence the margin of 0.7. If there is no time for
            // two more beams, the next beam grows by all of `max_growth`.
            let max_growth =
                0.7 * left.as_secs_f64() / before.saturating_sub(left).as_secs_f64().max(1e-6);
            let growth = if max_growth < 12.0 { max_growth } else { 3.0 };
            (width, time_before) = ((width as f64 * growth).ceil() as usize, Some(left));
            if growth < 1.2 || width > Beam::MAX_WIDTH || !self.try_width(width, budget)? {
                break;
            }
        }
        Ok(())
    }

    /// Looks for a shorter solution with a beam of `width`. Returns whether a wider beam might find
    /// a still shorter one.
    fn try_width(&mut self, width: usize, budget: &Budget) -> Result<bool, Halt> {
        let (mut board, mut goal) = (self.board.clone(), self.goal.clone());
        let (metric, mut moves) = (self.metric, Moves::default().in_metric(self.metric));
        self.stats.has_dropped_boards = false;
        let max_expanded = self.stats.expanded + width as u64 * self.best.length() as u64;
        while self.best.length() > self.lower_bound.max(moves.length()) {
            let max_moves = self.best.length() - moves.length() - 1;
            let beam = Beam { board: &board, goal: &goal, metric, width, max_moves, budget };
            match beam.search(&mut self.stats)? {
                BeamResult::NothingShorter => break,
                BeamResult::Solved(path) => {
                    moves.join(path);
                    self.best = moves;
                    break;
                }
                // The beam made no progress. Finishing one outer line constructively leaves a
                // smaller board for the next beam.
                BeamResult::Stuck(path) => {
                    path.iter().for_each(|&step| _ = board.slide(step));
                    let mut construction = Construction::new(&board, &goal);
                    let may_go_on = self.stats.expanded < max_expanded;
                    construction
                        .reduce_to(if may_go_on { board.size().cells() - 1 } else { 4 }, budget)?;
                    if construction.has_placed_all() {
                        moves.join(path.into_iter().chain(construction.finish(budget)?.iter()));
                        if moves.length() < self.best.length() {
                            self.best = moves;
                        }
                        break;
                    }
                    let line;
                    (line, [board, goal]) = construction.split()?;
                    moves.join(path.into_iter().chain(line.iter()));
                }
            }
        }
        Ok(self.stats.has_dropped_boards && self.best.length() > self.lower_bound)
    }
}
