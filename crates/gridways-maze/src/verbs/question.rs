//! What a question changes for itself alone: the cells that it avoids, and where its ends are.

use std::borrow::Cow;

use gridways_core::internal::{ErrorExt, SizeExt};
use gridways_core::{Cell, Error};

use super::maze::Maze;
use crate::model::{Map, Query, QueryExt, Snap, nearest_open};

/// The options `avoid` and `snap`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Adjustments {
    pub(super) avoid: Vec<Cell>,
    pub(super) snap: Option<Snap>,
}

/// A maze as one question sees it.
pub(super) struct Adjusted<'a> {
    own: &'a Maze,
    /// A copy in which the avoided cells are walls, if there are any.
    avoiding: Option<Box<Maze>>,
    /// The greatest squared distance that an end may move.
    snap: Option<f64>,
}

impl Adjustments {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.avoid.is_empty() && self.snap.is_none()
    }

    /// It leaves `maze` and all that it has prepared as they are.
    #[inline]
    pub(super) fn on<'a>(&self, maze: &'a Maze) -> Result<Adjusted<'a>, Error> {
        let snap = self.snap.map(|snap| snap.squared_on(maze.map())).transpose()?;
        let on_maze = |&cell| maze.size().check(maze.size().resolve(cell), "the cell to avoid");
        let walls: Vec<Cell> = self.avoid.iter().map(on_maze).collect::<Result<_, _>>()?;
        let avoiding = (!walls.is_empty()).then(|| Box::new(maze.with_walls(&walls)));
        Ok(Adjusted { own: maze, avoiding, snap })
    }
}

impl Adjusted<'_> {
    #[inline]
    pub(super) fn maze(&self) -> &Maze {
        self.avoiding.as_deref().unwrap_or(self.own)
    }

    #[inline]
    pub(super) fn avoids_cells(&self) -> bool {
        self.avoiding.is_some()
    }

    /// `end` is on the maze.
    #[inline]
    pub(super) fn end(&self, end: Cell) -> Cell {
        self.snap.map_or(end, |most| nearest_open(self.maze().map(), end, most))
    }

    #[inline]
    pub(super) fn ends<'e>(&self, (start, goals): (Cell, &'e [Cell])) -> (Cell, Cow<'e, [Cell]>) {
        (self.end(start), self.all(goals))
    }

    #[inline]
    pub(super) fn all<'e>(&self, ends: &'e [Cell]) -> Cow<'e, [Cell]> {
        match self.snap {
            Some(_) => ends.iter().map(|&end| self.end(end)).collect(),
            None => ends.into(),
        }
    }

    /// It is an error if an end of a query is off the maze.
    pub(super) fn queries<'q>(&self, queries: &'q [Query]) -> Result<Cow<'q, [Query]>, Error> {
        Query::check_all(queries, self.own.size())?;
        Ok(match self.snap {
            Some(_) => queries
                .iter()
                .map(|query| Query::new(self.end(query.from), self.end(query.to)))
                .collect(),
            None => queries.into(),
        })
    }
}

/// Refuses a question that is about cells alone, if the walker carries a state.
pub(super) fn refuse_states(map: &Map, what: &str) -> Result<(), Error> {
    map.rules().walker_option().map_or(Ok(()), |option| {
        Err(Error::conflict(format!("with {option}, where the walker can go depends on its path so far, so there are no {what}; leave it out")))
    })
}

/// The builder methods `avoid` and `snap`, for options that have `adjustments`.
macro_rules! adjustment_methods {
    () => {
        /// Adds a cell that is a wall for this question only.
        pub fn avoid(mut self, cell: impl Into<gridways_core::Cell>) -> Self {
            self.adjustments.avoid.push(cell.into());
            self
        }

        /// Moves a start or goal where the agent cannot stand to the nearest cell where it can, if
        /// that is near enough. Of equally near cells it takes the first in reading order.
        pub fn snap(mut self, snap: $crate::Snap) -> Self {
            self.adjustments.snap = Some(snap);
            self
        }
    };
}
pub(super) use adjustment_methods;
