//! The input that a front end gives to a verb.

use gridways_core::internal::{ErrorExt, LimitsExt};

use crate::format::options::Args;
use crate::format::{PathOptions, QueryFile, WalkQueries, read_paths};
use crate::maze::{self, Maze, Mazes};
use crate::tiles::{self, Tables};
use crate::{Error, Limits};

/// The board or boards that a verb is asked about.
#[derive(Default)]
pub enum Subject<'a> {
    /// No board is given, or the options describe it.
    #[default]
    None,
    /// One question about a maze. For `walks`, the maze is the board.
    Maze(&'a Maze),
    /// Many questions about one maze.
    Queries(&'a Maze, QueryFile),
    /// The same question about each of many mazes.
    Mazes(&'a dyn Mazes),
    /// The same question about each of these puzzles.
    Puzzles(&'a [tiles::Board]),
}

/// One call of a verb.
#[derive(Default)]
pub struct Request<'a> {
    /// What it is about.
    pub subject: Subject<'a>,
    /// The options, except the limits and those that the front end used to read the subject.
    pub args: Args,
    /// For `check`, the answers to grade.
    pub solutions: Option<&'a dyn Solutions>,
    /// For `walks`, the starts and targets of many questions.
    pub walk_queries: Option<WalkQueries>,
    /// For `tiles`, where pattern databases are kept. Without it, each call builds its own.
    pub cache: Option<&'a Tables>,
    /// For `generate`, the index of the first item, so that workers can split a data set.
    pub first: u64,
}

impl<'a> Request<'a> {
    /// A request with no solutions and no cache.
    pub fn new(subject: Subject<'a>, args: Args) -> Self {
        Self { subject, args, ..Self::default() }
    }

    pub(super) fn solutions(&self) -> Result<&'a dyn Solutions, Error> {
        self.solutions.ok_or_else(|| Error::missing("there is nothing to check; give <<solution>>"))
    }
}

/// One of the readers of puzzle solutions, such as [`read_moves`](crate::format::read_moves).
pub type MovesReader = fn(&[u8], usize, &Limits) -> Result<Vec<tiles::Attempt>, Error>;

/// Somebody's answers, not yet read. How to read them depends on the options of `check`.
pub trait Solutions: Sync {
    /// Reads them as paths through mazes.
    fn paths(&self, options: &PathOptions, limits: &Limits) -> Result<Vec<maze::Attempt>, Error>;

    /// Reads them as the moves for `count` puzzles.
    fn moves(
        &self,
        count: usize,
        read: MovesReader,
        limits: &Limits,
    ) -> Result<Vec<tiles::Attempt>, Error>;
}

/// A file or a text that holds all the answers.
pub struct SolutionFile<'a> {
    /// Its content.
    pub bytes: &'a [u8],
    /// What an error calls it.
    pub name: Option<&'a str>,
}

impl SolutionFile<'_> {
    fn named(&self, error: Error) -> Error {
        self.name.into_iter().fold(error, Error::in_file)
    }
}

impl Solutions for SolutionFile<'_> {
    fn paths(&self, options: &PathOptions, limits: &Limits) -> Result<Vec<maze::Attempt>, Error> {
        read_paths(self.bytes, options, limits).map_err(|error| self.named(error))
    }

    fn moves(
        &self,
        count: usize,
        read: MovesReader,
        limits: &Limits,
    ) -> Result<Vec<tiles::Attempt>, Error> {
        read(self.bytes, count, limits).map_err(|error| self.named(error))
    }
}

/// A text for each answer.
pub struct SolutionTexts<'a, T>(pub &'a [T]);

impl<T: AsRef<[u8]>> SolutionTexts<'_, T> {
    fn read_each<A>(
        &self,
        limits: &Limits,
        read: impl Fn(SolutionFile) -> Result<Vec<A>, Error>,
    ) -> Result<Vec<A>, Error> {
        let untimed = limits.untimed();
        let read_one = |text: &T| {
            untimed.start().check().map_err(Error::stopped)?;
            match <[A; 1]>::try_from(read(SolutionFile { bytes: text.as_ref(), name: None })?) {
                Ok([attempt]) => Ok(attempt),
                Err(many) => Err(Error::invalid(format!(
                    "there are {} paths here; check one at a time",
                    many.len()
                ))),
            }
        };
        let numbered = |error: Error, number| match self.0 {
            [_] => error,
            _ => error.in_file(format!("solution {number}")),
        };
        self.0
            .iter()
            .zip(1u64..)
            .map(|(text, number)| read_one(text).map_err(|error| numbered(error, number)))
            .collect()
    }
}

impl<T: AsRef<[u8]> + Sync> Solutions for SolutionTexts<'_, T> {
    fn paths(&self, options: &PathOptions, limits: &Limits) -> Result<Vec<maze::Attempt>, Error> {
        let options = options.clone().count(1);
        self.read_each(limits, |text| text.paths(&options, limits))
    }

    fn moves(
        &self,
        _: usize,
        read: MovesReader,
        limits: &Limits,
    ) -> Result<Vec<tiles::Attempt>, Error> {
        self.read_each(limits, |text| text.moves(1, read, limits))
    }
}

/// Paths that the front end has read itself.
impl Solutions for Vec<maze::Attempt> {
    fn paths(&self, _: &PathOptions, _: &Limits) -> Result<Vec<maze::Attempt>, Error> {
        Ok(self.clone())
    }

    fn moves(&self, _: usize, _: MovesReader, _: &Limits) -> Result<Vec<tiles::Attempt>, Error> {
        Err(Error::invalid("a path through a maze is no solution of a puzzle; give its moves"))
    }
}
