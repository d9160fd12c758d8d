//! `--from`, `--to` and `--queries`, which `reach`, `solve`, `count` and `check` share.

use std::path::PathBuf;

use clap::Args;
use gridways::Cell;
use gridways::format::{QueryFile, read_queries};
use gridways::maze::{Maze, Query};

use crate::console::Console;
use crate::failure::Failure;
use crate::input::Input;

#[derive(Args)]
pub(crate) struct EndArgs {
    /// Start here [default: the marked start, or 0,0]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    pub(crate) from: Option<Cell>,
    /// A goal, in place of the marked ones; repeat it, and any one will do
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    pub(crate) to: Vec<Cell>,
    /// Many questions: rows of ROW,COL,ROW,COL, or a .scen file, which implies --moves 8
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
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
        console.advise(file.notes());
        Ok(Some(Batch { file, name: input.name }))
    }

    /// `maze` with `--from` and `--to` in place of its own marks.
    pub(crate) fn mark(&self, mut maze: Maze) -> Result<Maze, Failure> {
        if let Some(start) = self.from {
            maze = maze.with_start(start)?;
        }
        Ok(if self.to.is_empty() { maze } else { maze.with_goals(self.to.clone())? })
    }
}

impl Batch {
    pub(crate) fn on(self, maze: &Maze) -> Result<Vec<Query>, Failure> {
        Ok(self.file.on(maze).map_err(|error| error.in_file(self.name))?)
    }
}
