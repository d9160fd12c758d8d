//! A file of many mazes, each of which is asked the same question.

use gridways::format::MazeFile;
use gridways::maze::{Maze, Mazes};
use gridways::{Error, Limits};

use super::ends::OwnEndArgs;

/// The mazes, each with the ends that the flags give.
pub(crate) struct Many<'a> {
    pub(crate) name: String,
    pub(crate) file: MazeFile,
    pub(crate) ends: &'a OwnEndArgs,
}

impl Mazes for Many<'_> {
    fn count(&self) -> usize {
        self.file.count()
    }

    fn maze(&self, number: usize, limits: &Limits) -> Result<Maze, Error> {
        self.ends.mark(self.file.maze(number, limits).map_err(|error| error.in_file(&self.name))?)
    }
}
