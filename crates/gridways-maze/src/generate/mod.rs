//! Random mazes, each with the length of its solution.

use gridways_core::internal::{Batch, BatchAnswer, ErrorExt, GridExt, LimitsExt, SizeExt};
mod backtracker;
mod braid;
mod rooms;
mod scatter;
mod steps;
#[cfg(test)]
mod tests;
mod wilson;

use std::ops::{ControlFlow, Range};

use gridways_core::internal::{Budget, Halt, Random, conclude, named};
use rooms::Rooms;

use crate::{Cell, Error, Grid, Limits, Maze, Outcome, Size, Stop};

/// How a maze is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Long winding corridors, with one way between any two cells.
    #[default]
    Backtracker,
    /// One way between any two cells, and every such maze as likely as any other.
    Wilson,
    /// A backtracker's maze with its dead ends opened into loops.
    Braid,
    /// Obstacles scattered over open ground.
    Scatter,
}

named!(Kind, "kind", { Backtracker => "backtracker", Wilson => "wilson", Braid => "braid", Scatter => "scatter" });

/// Options of [`generate`] and [`generate_many`].
#[derive(Clone, Debug, PartialEq)]
pub struct GenerateOptions {
    size: Size,
    kind: Kind,
    seed: u64,
    density: Option<f64>,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self { size: Size::new(21, 21), kind: Kind::default(), seed: 0, density: None }
    }
}

impl GenerateOptions {
    /// A backtracker's maze of 21x21, from the seed 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// The size of the grid, walls included. An even side makes the last wall two cells thick.
    #[must_use]
    pub fn size(mut self, size: Size) -> Self {
        self.size = size;
        self
    }

    /// Chooses how the maze is made.
    #[must_use]
    pub fn kind(mut self, kind: Kind) -> Self {
        self.kind = kind;
        self
    }

    /// The same seed gives the same mazes, on any platform.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// For [`Kind::Scatter`], each cell's chance of being a wall: 0.3 by default.
    #[must_use]
    pub fn density(mut self, density: f64) -> Self {
        self.density = Some(density);
        self
    }

    fn check(&self, budget: &Budget) -> Result<(), Error> {
        let size = Size::checked(self.size.rows.into(), self.size.cols.into())?;
        match (self.kind, self.density) {
            (Kind::Scatter, Some(density)) if !(0.0..1.0).contains(&density) => {
                Err(Error::invalid(format!(
                    "a density is at least 0 and below 1, not {density}; try 0.3"
                )))
            }
            (Kind::Scatter, _) => Ok(()),
            (_, Some(_)) => Err(Error::conflict(
                "only scattered obstacles have a density; add <<kind=scatter>>",
            )),
            _ if size.rows.min(size.cols) < 3 => Err(Error::invalid(format!(
                "a {size} maze has no room inside its walls; \
                 the size counts them, so use 3x3 or more"
            ))),
            _ => Ok(()),
        }?;
        budget.require(3 * Grid::bytes_for(size) + size.cells() as u64 / 2, "generating")
    }
}

/// A maze that [`generate`] made. It can always be solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Generated {
    /// Its cells. In JSON, rows of 0 for a wall and 1 for an open cell.
    #[cfg_attr(feature = "serde", serde(serialize_with = "rows_of_numbers"))]
    pub grid: Grid,
    /// The start.
    pub from: Cell,
    /// The goal.
    pub to: Cell,
    /// The length of a shortest path from the start to the goal, with four moves.
    pub steps: u64,
}

impl Generated {
    /// The maze, with its start and its goal marked. It is an error if either is off the grid.
    pub fn into_maze(self) -> Result<Maze, Error> {
        Maze::new(self.grid).with_start(self.from)?.with_goals(vec![self.to])
    }
}

#[cfg(feature = "serde")]
fn rows_of_numbers<S: serde::Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    let Size { rows, cols } = grid.size();
    let numbers =
        |row| (0..cols).map(|col| u8::from(grid.is_open(Cell::new(row, col)))).collect::<Vec<_>>();
    serializer.collect_seq((0..rows).map(numbers))
}

/// Makes a maze: number 0 of its seed's series. O(cells); for Wilson's, O(cells log cells) on a
/// square, and O(length²) on a strip.
///
/// ```
/// use gridways_maze::{self as maze, Cell, GenerateOptions, Kind, Limits, Size};
///
/// let options = GenerateOptions::new().size(Size::new(9, 15)).kind(Kind::Wilson).seed(7);
/// let made = maze::generate(&options, &Limits::new())?.answer()?;
/// assert_eq!((made.from, made.to), (Cell::new(0, 1), Cell::new(8, 13)));
/// assert!(made.steps >= 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(options: &GenerateOptions, limits: &Limits) -> Result<Outcome<Generated>, Error> {
    let budget = limits.start();
    options.check(&budget)?;
    conclude(make(options, 0, &budget))
}

/// Hands `each` the mazes with these `numbers` in the seed's series, in order, until it breaks.
/// A maze depends only on the options and its number, so a series can be made in parts.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use gridways_maze::{self as maze, GenerateOptions, Limits};
///
/// let mut mazes = Vec::new();
/// maze::generate_many(&GenerateOptions::new(), 100..150, &Limits::new(), |outcome| {
///     mazes.extend(outcome.answer());
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(mazes.len(), 50);
/// # Ok::<(), gridways_maze::Error>(())
/// ```
pub fn generate_many(
    options: &GenerateOptions,
    numbers: Range<u64>,
    limits: &Limits,
    mut each: impl FnMut(Outcome<Generated>) -> ControlFlow<()>,
) -> Result<(), Error> {
    const CHUNK_CELLS: usize = 1 << 16;
    options.check(&limits.start())?;
    let count = numbers.end.saturating_sub(numbers.start);
    let chunk = (CHUNK_CELLS / options.size.cells()).clamp(1, 256) as u64;
    let answer = |(): &mut (), place: u64, limits: &Limits| {
        let budget = limits.start();
        options.check(&budget)?;
        conclude(make(options, numbers.start + place, &budget))
    };
    let batch = Batch { stage: "generating", count, chunk, threads: limits.max_threads(), limits };
    batch.run(
        |_| (),
        answer,
        |outcome| {
            let is_cancelled = outcome == Outcome::Stopped(Stop::Cancelled);
            each(outcome)?;
            if is_cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        },
    )
}

impl BatchAnswer for Generated {
    fn bytes(&self) -> u64 {
        Grid::bytes_for(self.grid.size())
    }
}

fn make(options: &GenerateOptions, number: u64, budget: &Budget) -> Result<Generated, Halt> {
    budget.check()?;
    let mut random = Random::for_item(options.seed, number);
    let (grid, from, to) = if options.kind == Kind::Scatter {
        scatter::make(options.size, options.density.unwrap_or(0.3), &mut random, budget)?
    } else {
        let mut rooms = Rooms::new(options.size, random, budget)?;
        match options.kind {
            // A single lane has one spanning tree, which random walks take quadratic time to find.
            Kind::Wilson if rooms.count.rows.min(rooms.count.cols) > 1 => {
                wilson::carve(&mut rooms)?
            }
            _ => backtracker::carve(&mut rooms)?,
        }
        if options.kind == Kind::Braid {
            braid::open_dead_ends(&mut rooms)?;
        }
        rooms.with_doors()
    };
    let steps = steps::between(&grid, from, to, budget)?;
    Ok(Generated { grid, from, to, steps })
}
