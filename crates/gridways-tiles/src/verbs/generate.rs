//! Making solvable boards.

use std::ops::{ControlFlow, Range};

use gridways_core::internal::{
    Batch, BatchAnswer, Budget, ErrorExt, Halt, LimitsExt, Random, conclude,
};

use super::question::solver;
use crate::internal::BoardExt;
use crate::model::parity::Parity;
use crate::optimal::Solver;
use crate::textbook::bfs::Layer;
use crate::textbook::manhattan::Manhattan;
use crate::{
    Board, Error, Goal, Limits, Move, Outcome, Size, SolveOptions, Stop, TableSet, Tables,
};

/// The options of [`generate`].
#[derive(Clone, Debug, Default)]
pub struct GenerateOptions {
    size: Option<Size>,
    search: SolveOptions,
    seed: u64,
    length: Option<u64>,
}

impl GenerateOptions {
    /// The defaults: the blank-last goal, seed 0, and any length.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rows and columns. By default those of the goal, if it is a board, and else 4x4.
    #[must_use]
    pub fn size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// The same seed gives the same boards everywhere.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes boards whose shortest solution has this many moves, on up to 16 cells.
    #[must_use]
    pub fn length(self, length: impl Into<Option<u64>>) -> Self {
        Self { length: length.into(), ..self }
    }

    /// The position that the boards can reach.
    #[must_use]
    pub fn goal(self, goal: impl Into<Goal>) -> Self {
        Self { search: self.search.goal(goal), ..self }
    }

    /// As [`SolveOptions::tables`]. The boards do not depend on it.
    #[must_use]
    pub fn tables(self, set: impl Into<Option<TableSet>>) -> Self {
        Self { search: self.search.tables(set), ..self }
    }

    /// As [`SolveOptions::cache`].
    #[must_use]
    pub fn cache(self, cache: Tables) -> Self {
        Self { search: self.search.cache(cache), ..self }
    }
}

/// A board that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Generated {
    /// It can reach the goal.
    pub board: Board,
}

/// A solvable board, each as likely as any other. O(cells).
///
/// With a [`length`](GenerateOptions::length), boards of 11 cells or more are not uniform, and
/// each costs some optimal searches. Lengths that hardly any board has end in [`Stop::Effort`].
///
/// ```
/// use gridways_tiles::{GenerateOptions, Limits, Size, generate};
///
/// let made = generate(&GenerateOptions::new().size(Size::new(2, 2)).length(6), &Limits::new())?;
/// assert_eq!(made.answer()?.board.to_string(), "0 3/2 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(options: &GenerateOptions, limits: &Limits) -> Result<Outcome<Generated>, Error> {
    let budget = limits.start();
    conclude(Maker::new(options, &budget).and_then(|maker| maker.make(0, &budget)))
}

/// Makes the boards with the given `numbers` on all threads, and hands them to `each` in order,
/// until it breaks. A board depends only on the options and its number, so a data set can be made
/// in pieces; [`generate`] makes number 0. The time limit is for each board.
pub fn generate_many(
    options: &GenerateOptions,
    numbers: Range<u64>,
    limits: &Limits,
    mut each: impl FnMut(Outcome<Generated>) -> ControlFlow<()>,
) -> Result<(), Error> {
    let whole = limits.start();
    let maker = match Maker::new(options, &whole) {
        Ok(maker) => maker,
        Err(Halt::Stopped(stop)) => {
            let _ = each(Outcome::Stopped(stop));
            return Ok(());
        }
        Err(Halt::Refused(error)) => return Err(error),
    };
    let count = numbers.end.saturating_sub(numbers.start);
    // Shuffling is quicker than handing its result to another thread.
    let searches = matches!(maker.source, Source::Walk(..)) && count > 1;
    let threads = if searches { limits.max_threads() } else { 1 };
    let make = |(): &mut (), place, share: &Limits| {
        conclude(maker.make(numbers.start + place, &if searches { share } else { limits }.start()))
    };
    Batch { stage: "making boards", count, chunk: 1, threads, limits }.run(|_| (), make, each)
}

impl BatchAnswer for Generated {}

struct Maker {
    goal: Board,
    seed: u64,
    source: Source,
}

enum Source {
    Shuffle,
    /// Every board of the length.
    Layer(Layer),
    Walk(Solver, u64),
}

impl Maker {
    fn new(options: &GenerateOptions, budget: &Budget) -> Result<Self, Halt> {
        let size = options.size.unwrap_or(match &options.search.goal {
            Goal::Board(goal) => goal.size(),
            _ => Size::new(4, 4),
        });
        Board::checked_size(size.rows.into(), size.cols.into())?;
        budget.require(17 * size.cells() as u64, "making this board")?;
        let goal = options.search.goal.board(size)?;
        let source = match options.length {
            None => Source::Shuffle,
            Some(_) if size.cells() > 16 => {
                let message = format!("<<length>> takes up to 16 cells, not {size}; leave it out");
                return Err(Error::too_large(message).into());
            }
            Some(length) if size.cells() <= 10 || goal.is_line() => {
                Source::Layer(layer(&goal, length, budget)?)
            }
            Some(length) if length > max_moves(&goal) => {
                let message = format!(
                    "no {size} board needs more than {} moves; lower <<length>>",
                    max_moves(&goal)
                );
                return Err(Error::invalid(message).into());
            }
            Some(length) => Source::Walk(solver(&goal, &options.search, budget)?, length),
        };
        Ok(Self { goal, seed: options.seed, source })
    }

    fn make(&self, number: u64, budget: &Budget) -> Result<Generated, Halt> {
        budget.check()?;
        let random = &mut Random::for_item(self.seed, number);
        let board = match &self.source {
            Source::Shuffle => shuffle(&self.goal, random, budget)?,
            Source::Layer(layer) => layer.board(random.below(layer.len() as u64) as usize)?,
            Source::Walk(solver, length) => walk(&self.goal, solver, *length, random, budget)?,
        };
        Ok(Generated { board })
    }
}

/// No board of 11 to 16 cells is further from `goal`: the published maximum for a blank in a
/// corner (OEIS A151944), and the blank's way from there.
fn max_moves(goal: &Board) -> u64 {
    let Size { rows, cols } = goal.size();
    let from_corner = match (rows.min(cols), rows.max(cols)) {
        (3, 4) => 53,
        (2, 6) | (4, 4) => 80,
        (3, 5) => 84,
        (2, 7) => 108,
        _ => 140,
    };
    let (row, col) = (goal.blank() as u32 / cols, goal.blank() as u32 % cols);
    from_corner + u64::from(row.min(rows - 1 - row) + col.min(cols - 1 - col))
}

fn layer(goal: &Board, length: u64, budget: &Budget) -> Result<Layer, Halt> {
    let mut layer = Layer::of_goal(goal);
    for longest in 0..length {
        layer.advance(budget)?;
        if layer.len() == 0 {
            return Err(Halt::Refused(Error::invalid(format!(
                "no {} board needs {length} moves, since the hardest needs {longest}; lower <<length>>",
                goal.size()
            ))));
        }
    }
    Ok(layer)
}

fn shuffle(goal: &Board, random: &mut Random, budget: &Budget) -> Result<Board, Halt> {
    const BETWEEN_CHECKS: usize = 1 << 16;
    let mut tiles = goal.tiles().to_vec();
    if goal.is_line() {
        tiles.remove(goal.blank());
        tiles.insert(random.below(tiles.len() as u64 + 1) as usize, 0);
        return Ok(Board::new(goal.size(), tiles)?);
    }
    for left in (1..=tiles.len()).rev().step_by(BETWEEN_CHECKS) {
        random.shuffle_tail(&mut tiles[..left], BETWEEN_CHECKS);
        budget.check()?;
    }
    let board = Board::new(goal.size(), tiles)?;
    if Parity::of(&board, goal).reachable {
        return Ok(board);
    }
    budget.check()?;
    // Exchanging tiles 1 and 2 pairs each unsolvable board with a solvable one.
    let exchanged =
        board.tiles().iter().map(|&tile| if tile == 1 || tile == 2 { 3 - tile } else { tile });
    Ok(Board::new(goal.size(), exchanged.collect())?)
}

/// Walks away from the goal by as many moves as are still lacking, so never too far, and measures.
/// The longer that fails, the more it favours moves that take a tile from its home.
fn walk(
    goal: &Board,
    solver: &Solver,
    length: u64,
    random: &mut Random,
    budget: &Budget,
) -> Result<Board, Stop> {
    const MAX_ROUNDS: u64 = 2000;
    const MAX_NODES: u64 = 1 << 30;
    let manhattan = Manhattan::new(goal);
    let (mut board, mut back) = (goal.clone(), None);
    let (mut distance, mut nodes) = (0, 0);
    for round in 0..MAX_ROUNDS {
        for _ in distance..length {
            let mut choices = Vec::new();
            for step in Move::ALL.into_iter().filter(|&step| Some(step) != back) {
                let Some(place) = step.neighbour(board.size(), board.blank()) else { continue };
                let tile = board.tiles()[place];
                let leaves =
                    manhattan.of_tile(tile, board.blank()) > manhattan.of_tile(tile, place);
                choices.extend((0..if leaves { 1 + round.min(7) } else { 1 }).map(|_| step));
            }
            let step = choices[random.below(choices.len() as u64) as usize];
            board.slide(step);
            back = Some(step.opposite());
        }
        let search = solver.solve(&board, Some(MAX_NODES.saturating_sub(nodes)), budget);
        search.stop.map_or(budget.check(), Err)?;
        (distance, nodes) = (search.lower_bound.into(), nodes + search.expanded);
        if distance == length {
            return Ok(board);
        }
    }
    Err(Stop::Effort)
}
