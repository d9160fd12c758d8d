//! The distance from one or many sources to every cell.

use gridways_core::internal::{Budget, Halt, LimitsExt, SizeExt, TableExt, conclude};

use crate::internal::MazeExt;
use crate::search::{Goals, uniform_field};
use crate::{Cell, Error, Limits, Maze, Outcome, Table};

/// The question for [`distances`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct DistancesOptions {
    from: Vec<Cell>,
}

impl DistancesOptions {
    /// From the maze's start.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a source. Those given take the place of the maze's start.
    pub fn from(mut self, source: impl Into<Cell>) -> Self {
        self.from.push(source.into());
        self
    }
}

/// The answer of [`distances`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Distances {
    /// The cost of a shortest path to each cell. A wall or a cell out of reach has infinity, which
    /// in JSON is `null`.
    pub distances: Table<f64>,
    /// A remark for the user, such as that a source is on a wall.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

/// The cost of a shortest path from the nearest source to every cell. O(cells), and 8 bytes a
/// cell; with costs, O(cells log cells) and about twice the memory.
///
/// ```
/// use gridways_maze::{self as maze, DistancesOptions, Grid, Limits, Maze, Size};
///
/// let maze = Maze::new(Grid::open(Size::new(1, 4))?);
/// let both_ends = DistancesOptions::new().from((0, 0)).from((0, 3));
/// let field = maze::distances(&maze, &both_ends, &Limits::new())?.answer()?;
/// assert_eq!(field.distances.values(), [0.0, 1.0, 1.0, 0.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("Dijkstra map", "distance field", "flow field", "cost distance"))]
pub fn distances(
    maze: &Maze,
    options: &DistancesOptions,
    limits: &Limits,
) -> Result<Outcome<Distances>, Error> {
    let start = [maze.start()];
    let sources = if options.from.is_empty() { &start } else { &options.from[..] };
    sources.iter().try_for_each(|&source| maze.size().check(source, "the start").map(drop))?;
    let on_wall = sources.iter().find(|&&source| !maze.is_open(source));
    let note = on_wall.map(|source| format!("the start {source} is on a wall"));
    let open = sources.iter().filter(|&&source| maze.is_open(source));
    let starts: Vec<Cell> = open.map(|&source| maze.to_grid(source)).collect();
    let values = measure(maze, &starts, &limits.start());
    conclude(values.map(|values| Distances { distances: Table::new(maze.size(), values), note }))
}

fn measure(maze: &Maze, starts: &[Cell], budget: &Budget) -> Result<Vec<f64>, Halt> {
    budget.check()?;
    let grid = maze.grid().size();
    if maze.costs().is_some() {
        let mut units = maze.astar(Goals::new(&[]), false, budget)?.field(starts)?;
        let in_one = maze.units_in_one();
        units.iter_mut().for_each(|units| *units /= in_one);
        return Ok(units);
    }
    let steps =
        uniform_field::distances(maze.padded_grid(budget)?, grid, maze.moves(), starts, budget)?;
    Ok(match maze.scale() {
        1 => steps,
        scale => {
            let own = maze.size().iter().map(|cell| steps[grid.index(maze.to_grid(cell))]);
            own.map(|steps| steps / f64::from(scale)).collect()
        }
    })
}
