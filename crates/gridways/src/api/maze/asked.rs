//! What a verb of `maze` is asked about: one maze, queries on one maze, or many mazes.

use std::ops::Deref;

use gridways_core::internal::ErrorExt;

use super::ends::{ENDS, Ends, with_implied_moves};
use crate::api::request::{Request, Subject};
use crate::format::option_tables::{BODY, WALKER};
use crate::format::options::Args;
use crate::maze::{Body, Maze, Mazes, Query};
use crate::{Cell, Error, Limits};

/// The caller's maze, or a version of it for this question. Unlike a `Cow`, it is small to move.
pub(super) enum MazeRef<'a> {
    Borrowed(&'a Maze),
    Made(Box<Maze>),
}

impl Deref for MazeRef<'_> {
    type Target = Maze;

    fn deref(&self) -> &Maze {
        match self {
            Self::Borrowed(maze) => maze,
            Self::Made(maze) => maze,
        }
    }
}

/// A request's subject, with the options for its ends and its agent's size applied.
pub(super) enum Asked<'a> {
    One(One<'a>),
    Queries(MazeRef<'a>, Vec<Query>),
    Each(Each<'a>),
}

pub(super) struct One<'a> {
    pub(super) maze: MazeRef<'a>,
    pub(super) ends: Ends,
}

/// Many mazes, each with the same ends and body.
pub(super) struct Each<'a> {
    mazes: &'a dyn Mazes,
    ends: Ends,
    body: Option<Body>,
    /// The options for the walker, which add to each maze's own.
    walker: Args,
}

impl<'a> Asked<'a> {
    /// Takes the ends and the agent's size from the request, and refuses any option that is left.
    pub(super) fn new(
        Request { subject, mut args, .. }: Request<'a>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let body = BODY.take(None, &mut args)?;
        let walker = WALKER.split_off(&mut args);
        let sized = |maze: &'a Maze| -> Result<_, Error> {
            let mut maze = MazeRef::Borrowed(maze);
            if let Some(body) = body {
                let made = maze.for_body_within(body, limits)?.answer().map_err(Error::stopped)?;
                maze = MazeRef::Made(Box::new(made));
            }
            if WALKER.is_in(&walker) {
                maze = MazeRef::Made(
                    maze.for_walker(WALKER.peek(maze.walker().clone(), &walker)?)?.into(),
                );
            }
            Ok(maze)
        };
        let asked = match subject {
            Subject::Maze(maze) => {
                Self::One(One { maze: sized(maze)?, ends: ENDS.take(Ends::default(), &mut args)? })
            }
            Subject::Mazes(mazes) => Self::Each(Each {
                mazes,
                ends: ENDS.take(Ends::default(), &mut args)?,
                body,
                walker,
            }),
            Subject::Queries(maze, file) => {
                refuse_ends(&args)?;
                let maze = sized(maze)?;
                let maze =
                    with_implied_moves(&maze, &file)?.map(Box::new).map_or(maze, MazeRef::Made);
                let queries = file.on(&maze)?;
                Self::Queries(maze, queries)
            }
            Subject::None | Subject::Puzzles(_) => return Err(Error::missing("give a maze")),
        };
        args.finish("is set when a maze is read, and this one has been read; give it where the maze is built")?;
        Ok(asked)
    }

    pub(super) fn one(self) -> Result<One<'a>, Error> {
        match self {
            Self::One(one) => Ok(one),
            _ => Err(Error::conflict("this question takes one maze and no queries")),
        }
    }

    /// The number of answers, if this is a batch.
    pub(super) fn count(&self) -> Option<usize> {
        match self {
            Self::One(_) => None,
            Self::Queries(_, queries) => Some(queries.len()),
            Self::Each(mazes) => Some(mazes.count()),
        }
    }
}

fn refuse_ends(args: &Args) -> Result<(), Error> {
    ENDS.group.specs.iter().find(|spec| args.has(spec.name)).map_or(Ok(()), |spec| {
        Err(Error::conflict(format!("each query has its own ends; leave out <<{}>>", spec.name)))
    })
}

impl One<'_> {
    pub(super) fn with_ends<O>(
        &self,
        options: O,
        from: fn(O, Cell) -> O,
        to: fn(O, Cell) -> O,
    ) -> Result<O, Error> {
        let options = self.ends.starts(&self.maze)?.iter().copied().fold(options, from);
        Ok(self.ends.goals(&self.maze)?.iter().copied().fold(options, to))
    }
}

impl Mazes for Each<'_> {
    fn count(&self) -> usize {
        self.mazes.count()
    }

    fn maze(&self, number: usize, limits: &Limits) -> Result<Maze, Error> {
        let maze = self.ends.mark(self.mazes.maze(number, limits)?)?;
        let maze = self.body.into_iter().try_fold(maze, Maze::with_body)?;
        let walker = WALKER.peek(maze.walker().clone(), &self.walker)?;
        if self.ends.has_goals() && walker.settings().iter().any(|it| it.0 == "all-keys") {
            return Err(Error::conflict("in a batch, <<all-keys>> takes no <<to>>; leave one out"));
        }
        maze.with_walker(walker)
    }
}
