//! The ends of a question, as cells or in metres, and what they tell the maze's reader.

use std::borrow::Cow;
use std::sync::Arc;

use gridways_core::internal::{ErrorExt, LAST, SizeExt};
use gridways_maze::internal::MazeExt;
use smallvec::SmallVec;

use crate::api::verb::VerbSpec;
use crate::api::walks;
use crate::format::options::types::{CELL, POINT, TABLE};
use crate::format::options::{Args, option_table};
use crate::format::{MazeOptions, QueryFile, Raster};
use crate::maze::{CutCorners, Maze, Moves};
use crate::{Cell, Error};

/// The starts and the goals that the options give.
#[derive(Clone, Debug, Default)]
pub struct Ends {
    from: Places,
    to: Places,
}

#[derive(Clone, Debug, Default)]
struct Places {
    cells: SmallVec<[Cell; 2]>,
    points: Vec<[f64; 2]>,
    /// A table that selects every cell whose value is neither 0 nor no-data (NaN).
    mask: Option<Arc<Raster>>,
}

impl Places {
    fn on(&self, maze: &Maze) -> Result<Cow<'_, [Cell]>, Error> {
        if self.points.is_empty() && self.mask.is_none() && !self.cells.contains(&LAST) {
            return Ok(Cow::Borrowed(&self.cells));
        }
        let points = self.points.iter().map(|&xy| maze.cell_at(xy));
        let masked = self.mask.as_deref().map(|mask| cells_in(mask, maze)).transpose()?;
        let cells = self.cells.iter().map(|&cell| Ok(maze.size().resolve(cell)));
        cells.chain(points).chain(masked.into_iter().flatten().map(Ok)).collect()
    }
}

fn cells_in(mask: &Raster, maze: &Maze) -> Result<Vec<Cell>, Error> {
    let cells = maze.size().iter().zip(mask.values_on(maze, "sources")?);
    let cells = Vec::from_iter(cells.filter(|it| it.1 != 0.0 && it.1.is_finite()).map(|it| it.0));
    if cells.is_empty() {
        return Err(Error::invalid(
            "the <<sources>> table holds only 0 and no data; mark a cell in it",
        ));
    }
    Ok(cells)
}

option_table! {
    /// The ends of a question about one path.
    pub static ENDS: Ends as "Ends" {
        /// Start here
        "from": CELL.default("the marked start, or 0,0") => Ends::add_start,
        /// A goal, or last for the bottom right cell; of several, any one will do
        "to": CELL.repeats().default("the marked goals") => Ends::add_goal,
        /// Start at this point in the map's coordinates, such as metres
        "from-xy": POINT.conflicts(&["from"]) => Ends::add_start_xy,
        /// A goal at this point in the map's coordinates
        "to-xy": POINT.repeats() => Ends::add_goal_xy,
    }
}

option_table! {
    /// The cells that a distance field is measured from.
    pub static SOURCES: Ends as "Sources" {
        /// Measure from here; of several cells, from the nearest
        "from": CELL.repeats().default("the marked start, or 0,0") => Ends::add_start,
        /// Measure from this point in the map's coordinates, such as metres
        "from-xy": POINT.repeats() => Ends::add_start_xy,
        /// Measure from every cell that is neither 0 nor no data in this table
        "sources": TABLE => |mut ends, mask| {
            ends.from.mask = Some(mask);
            ends
        },
    }
}

impl Ends {
    fn add_start(mut self, cell: Cell) -> Self {
        self.from.cells.push(cell);
        self
    }

    fn add_goal(mut self, cell: Cell) -> Self {
        self.to.cells.push(cell);
        self
    }

    fn add_start_xy(mut self, point: [f64; 2]) -> Self {
        self.from.points.push(point);
        self
    }

    fn add_goal_xy(mut self, point: [f64; 2]) -> Self {
        self.to.points.push(point);
        self
    }

    /// The starts that are given, as cells of `maze`.
    pub fn starts(&self, maze: &Maze) -> Result<Cow<'_, [Cell]>, Error> {
        self.from.on(maze)
    }

    /// The goals that are given, as cells of `maze`.
    pub fn goals(&self, maze: &Maze) -> Result<Cow<'_, [Cell]>, Error> {
        self.to.on(maze)
    }

    pub(super) fn has_goals(&self) -> bool {
        !self.to.cells.is_empty() || !self.to.points.is_empty()
    }

    /// `maze` with these ends in place of its own marks.
    pub fn mark(&self, maze: Maze) -> Result<Maze, Error> {
        let (starts, goals) = (self.starts(&maze)?, self.goals(&maze)?);
        let maze = starts.iter().copied().try_fold(maze, Maze::with_start)?;
        if goals.is_empty() { Ok(maze) } else { maze.with_goals(goals.into_owned()) }
    }
}

/// Removes from `args` the options for reading a maze for one question of `verb`. The reader
/// is told the ends too, since ends that lie on walls make a file ambiguous. For a maze that is
/// kept for many questions, `verb` is `None`.
pub fn reading(
    verb: Option<&VerbSpec>,
    args: &mut Args,
    queries: Option<&QueryFile>,
) -> Result<MazeOptions, Error> {
    let options = MazeOptions::new().take(args)?;
    let has = |table| {
        verb.is_some_and(|verb| verb.groups.iter().any(|&group| std::ptr::eq(group, table)))
    };
    let options = match queries {
        Some(queries) => options.for_queries(queries),
        None if has(&ENDS.group) => {
            let Ends { from, to } = ENDS.peek(Ends::default(), args)?;
            options.for_ends(from.cells.first().copied(), &to.cells)
        }
        None if has(&SOURCES.group) => {
            options.for_sources(&SOURCES.peek(Ends::default(), args)?.from.cells)
        }
        None if has(&walks::WALK.group) => {
            let (from, to) = walks::ends(args)?;
            options.for_walk(from, to)
        }
        None => options,
    };
    Ok(options.snapping(args.has("snap")))
}

/// A copy of `maze` with the moves that `queries` imply, unless an option chose its moves. This is
/// for a maze that was built earlier. One that is read for `queries` has those moves already, since
/// options such as `cut-corners` are checked against them.
pub fn with_implied_moves(maze: &Maze, queries: &QueryFile) -> Result<Option<Maze>, Error> {
    let count = queries.moves().filter(|_| !maze.has_given_moves() && maze.hex().is_none());
    count.map(|count| maze.clone().with_moves(Moves::new(count, CutCorners::Never)?)).transpose()
}
