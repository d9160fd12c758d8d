//! `--from`, `--to` and `--queries`, which `reach`, `solve`, `count` and `check` share.

use std::path::PathBuf;

use clap::Args;
use gridways::format::{MazeOptions, QueryFile, read_queries};
use gridways::maze::{Maze, Query};
use gridways::{Cell, Error};

use crate::console::Console;
use crate::failure::Failure;
use crate::input::Input;

#[derive(Args)]
pub(crate) struct OwnEndArgs {
    /// Start here [default: the marked start, or 0,0]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    from: Option<Cell>,
    /// A goal, in place of the marked ones; repeat it, and any one will do
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    to: Vec<Cell>,
    /// On a ROS map, start at this point, in metres
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = xy, conflicts_with = "from")]
    from_xy: Option<[f64; 2]>,
    /// The same for a goal
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = xy)]
    to_xy: Vec<[f64; 2]>,
}

#[derive(Args)]
pub(crate) struct EndArgs {
    #[command(flatten)]
    pub(crate) own: OwnEndArgs,
    /// Many questions: rows of ROW,COL,ROW,COL, or a .scen file, which implies --moves 8
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "from_xy", "to_xy"])]
    pub(crate) queries: Option<PathBuf>,
}

/// The file of `--queries`. It is read before the maze, whose rules it may imply.
pub(crate) struct Batch {
    name: String,
    pub(crate) file: QueryFile,
}

impl EndArgs {
    pub(crate) fn batch(&self, console: &Console) -> Result<Option<Batch>, Failure> {
        let Some(path) = &self.queries else { return Ok(None) };
        let input = Input::read(Some(path), &console.limits)?;
        let file = input.parse(|bytes| read_queries(bytes, &console.limits))?;
        Ok(Some(Batch { file, name: input.name }))
    }
}

impl OwnEndArgs {
    /// Tells the reader which ends the flags give.
    pub(crate) fn declare(&self, options: MazeOptions) -> MazeOptions {
        options.for_ends(self.from, &self.to)
    }

    /// The start, if a flag gives it.
    pub(crate) fn start(&self, maze: &Maze) -> Result<Option<Cell>, Error> {
        Ok(self.from.or(self.from_xy.map(|xy| maze.cell_at(xy)).transpose()?))
    }

    /// `maze` with the ends that the flags give in place of its own marks.
    pub(crate) fn mark(&self, maze: Maze) -> Result<Maze, Error> {
        let (start, goals) = (self.start(&maze)?, cells_on(&maze, &self.to, &self.to_xy)?);
        let maze = start.into_iter().try_fold(maze, Maze::with_start)?;
        if goals.is_empty() { Ok(maze) } else { maze.with_goals(goals) }
    }
}

/// Reads `X,Y`.
pub(crate) fn xy(text: &str) -> Result<[f64; 2], &'static str> {
    let number = |text: &str| text.trim_matches([' ', '(', ')', '[', ']']).parse().ok();
    let pair = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    pair.ok_or("write X,Y in metres, such as 1.5,-2")
}

/// These cells, and those at these points.
pub(crate) fn cells_on(
    maze: &Maze,
    cells: &[Cell],
    points: &[[f64; 2]],
) -> Result<Vec<Cell>, Error> {
    cells.iter().copied().map(Ok).chain(points.iter().map(|&xy| maze.cell_at(xy))).collect()
}

impl Batch {
    pub(crate) fn on(self, maze: &Maze) -> Result<Vec<Query>, Failure> {
        Ok(self.file.on(maze).map_err(|error| error.in_file(self.name))?)
    }
}
