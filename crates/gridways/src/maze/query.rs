//! The two ends of a question.

use crate::{Cell, Error, Size};

/// One question of a batch: from this cell to that one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Query {
    /// The start.
    pub from: Cell,
    /// The goal.
    pub to: Cell,
}

impl Query {
    /// From one cell to another, each a [`Cell`] or `(row, col)`.
    pub fn new(from: impl Into<Cell>, to: impl Into<Cell>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    /// Refuses an end that is off a maze of this size.
    #[inline]
    pub(crate) fn check(self, size: Size) -> Result<Self, Error> {
        size.check(self.from, "the start")?;
        size.check(self.to, "the goal")?;
        Ok(self)
    }

    /// As [`check`](Self::check) for a whole batch, naming the query at fault.
    pub(crate) fn check_all(queries: &[Self], size: Size) -> Result<(), Error> {
        queries.iter().enumerate().try_for_each(|(place, query)| match query.check(size) {
            Ok(_) => Ok(()),
            Err(error) => Err(Error::input(format!("query {}: {error}", place + 1))),
        })
    }
}
