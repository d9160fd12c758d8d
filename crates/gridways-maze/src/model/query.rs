//! The start and the goals of a query.

use gridways_core::internal::{ErrorExt, SizeExt};
use gridways_core::{Cell, Error, Size};

use super::map::Map;

/// One query of a batch: a start and a goal.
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
}

/// What the other gridways crates need of [`Query`], and users do not.
pub trait QueryExt: Sized {
    /// Refuses an end that is off a maze of this size.
    fn check(self, size: Size) -> Result<Self, Error>;

    /// As [`check`](Self::check) for a whole batch, naming the query at fault.
    fn check_all(queries: &[Self], size: Size) -> Result<(), Error>;
}

impl QueryExt for Query {
    #[inline]
    fn check(self, size: Size) -> Result<Self, Error> {
        size.check(self.from, "the start")?;
        size.check(self.to, "the goal")?;
        Ok(self)
    }

    fn check_all(queries: &[Self], size: Size) -> Result<(), Error> {
        queries.iter().enumerate().try_for_each(|(place, query)| match query.check(size) {
            Ok(_) => Ok(()),
            Err(error) => Err(error.reworded(|fault| format!("query {}: {fault}", place + 1))),
        })
    }
}

/// The `from` and `to` of a verb's options. One goal takes no allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ends {
    pub(crate) from: Option<Cell>,
    first_goal: Option<Cell>,
    /// All the goals, if there are several.
    goals: Vec<Cell>,
}

impl Ends {
    #[inline]
    pub(crate) fn add_goal(&mut self, goal: Cell) {
        match self.first_goal {
            None => self.first_goal = Some(goal),
            Some(first) if self.goals.is_empty() => self.goals = vec![first, goal],
            Some(_) => self.goals.push(goal),
        }
    }

    pub(crate) fn has_goals(&self) -> bool {
        self.first_goal.is_some()
    }

    /// The marked starts, if there are several and none is given.
    #[inline]
    pub(crate) fn several_starts<'a>(&self, map: &'a Map) -> Option<&'a [Cell]> {
        (self.from.is_none() && map.starts.len() > 1).then_some(&map.starts)
    }

    /// As [`with_goal`](Self::with_goal), for a question that cannot choose between several starts.
    pub(crate) fn with_one_start<'a>(&'a self, map: &'a Map) -> Result<(Cell, &'a [Cell]), Error> {
        match self.several_starts(map) {
            None => self.with_goal(map),
            Some(starts) => Err(Error::conflict(format!(
                "{} starts are marked, and this question takes one; choose with <<from={}>>",
                starts.len(),
                starts[0]
            ))),
        }
    }

    /// The start and the goals: those given, or else those marked on `map`. It is an error if
    /// either is missing.
    #[inline]
    pub(crate) fn with_goal<'a>(&'a self, map: &'a Map) -> Result<(Cell, &'a [Cell]), Error> {
        let (start, goals) = self.given_or_marked(map)?;
        if self.from.is_none() {
            map.default_start()?;
        }
        if !goals.is_empty() {
            return Ok((start, goals));
        }
        let refusal = map.missing_ends.as_ref().and_then(|missing| missing.goal.clone());
        Err(refusal.unwrap_or_else(|| {
            Error::missing(
                "this maze has no goal; mark one with 9, E or G, or name a cell with <<to>>",
            )
        }))
    }

    /// As [`with_goal`](Self::with_goal), except that a 0/1/9 matrix or a maze built in code may
    /// have no goal, and may start on a wall at 0,0. `reach` then answers false.
    #[inline]
    pub(crate) fn for_reach<'a>(&'a self, map: &'a Map) -> Result<(Cell, &'a [Cell]), Error> {
        match &map.missing_ends {
            Some(missing) if !missing.is_rat_matrix => self.with_goal(map),
            _ => self.given_or_marked(map),
        }
    }

    #[inline]
    fn given_or_marked<'a>(&'a self, map: &'a Map) -> Result<(Cell, &'a [Cell]), Error> {
        let start = self.from.or(map.starts.first().copied()).unwrap_or_default();
        let start = map.size().check(start, "the start")?;
        let given = if self.goals.is_empty() { self.first_goal.as_slice() } else { &self.goals };
        given.iter().try_for_each(|&goal| map.size().check(goal, "the goal").map(drop))?;
        Ok((start, if given.is_empty() { map.default_goals() } else { given }))
    }
}
