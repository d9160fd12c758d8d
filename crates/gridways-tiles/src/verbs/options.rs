//! The options of solving and counting.

use gridways_core::internal::named;

use crate::{Goal, Heuristic, Letters, Metric, TableSet, Tables};

/// How [`solve`](crate::solve) searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SolveMethod {
    /// `Optimal` up to 16 cells. On larger boards, an optimal search of about a million nodes, and
    /// `Fast` if that fails.
    #[default]
    Auto,
    /// A shortest solution, by IDA* with pattern databases.
    Optimal,
    /// A short solution, for a board of any size. Given a time limit, it spends most of that time
    /// shortening the solution.
    Fast,
    /// The textbook A*, with a choice of [`Heuristic`].
    Astar,
    /// The textbook IDA*, with a choice of [`Heuristic`].
    Idastar,
}

named!(SolveMethod, "method", {
    Auto => "auto", Optimal => "optimal", Fast => "fast", Astar => "astar", Idastar => "idastar",
});

/// The options of [`solve`](crate::solve).
#[derive(Clone, Debug, Default)]
pub struct SolveOptions {
    pub(crate) goal: Option<Goal>,
    pub(crate) metric: Metric,
    pub(crate) method: SolveMethod,
    pub(crate) heuristic: Option<Heuristic>,
    pub(crate) letters: Option<Letters>,
    pub(crate) tables: Option<TableSet>,
    pub(crate) cache: Tables,
    pub(crate) is_brief: bool,
}

impl SolveOptions {
    /// The defaults: [each board's goal](crate::Board::goal), the method `Auto`, and letters that
    /// describe the blank. Tables are kept in memory for as long as these options or their clones
    /// exist.
    pub fn new() -> Self {
        Self::default()
    }

    /// The position to reach. It is an error if a board has another goal of its own.
    #[must_use]
    pub fn goal(mut self, goal: impl Into<Goal>) -> Self {
        self.goal = Some(goal.into());
        self
    }

    /// What counts as one move: by default, each tile that slides.
    #[must_use]
    pub fn metric(mut self, metric: Metric) -> Self {
        self.metric = metric;
        self
    }

    /// How to search.
    #[must_use]
    pub fn method(mut self, method: SolveMethod) -> Self {
        self.method = method;
        self
    }

    /// The heuristic of [`SolveMethod::Astar`] or [`SolveMethod::Idastar`]: by default, Manhattan
    /// distance. The other methods refuse it.
    #[must_use]
    pub fn heuristic(mut self, heuristic: impl Into<Option<Heuristic>>) -> Self {
        self.heuristic = heuristic.into();
        self
    }

    /// Whether the answer's letters describe the blank or the tile.
    #[must_use]
    pub fn letters(mut self, letters: Letters) -> Self {
        self.letters = Some(letters);
        self
    }

    /// Which tables to use. By default, the largest that are cached, or else the small ones; a search
    /// that turns out to be long then builds larger ones. Only the methods `Auto` and `Optimal` take it.
    #[must_use]
    pub fn tables(mut self, set: impl Into<Option<TableSet>>) -> Self {
        self.tables = set.into();
        self
    }

    /// Where tables are kept.
    #[must_use]
    pub fn cache(mut self, cache: Tables) -> Self {
        self.cache = cache;
        self
    }
}

/// What the other gridways crates need of [`SolveOptions`], and users do not.
pub trait SolveOptionsExt {
    /// Keeps the default effort even under a time limit, instead of spending that time on a shorter
    /// solution.
    #[must_use]
    fn brief(self) -> Self;
}

impl SolveOptionsExt for SolveOptions {
    fn brief(self) -> Self {
        Self { is_brief: true, ..self }
    }
}

/// The options of [`count`](crate::count).
#[derive(Clone, Debug, Default)]
pub struct CountOptions {
    pub(crate) search: SolveOptions,
    pub(crate) list: bool,
}

impl CountOptions {
    /// The defaults of [`SolveOptions`], and no list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also gives the solutions themselves.
    #[must_use]
    pub fn list(self, list: bool) -> Self {
        Self { list, ..self }
    }

    /// As [`SolveOptions::goal`].
    #[must_use]
    pub fn goal(self, goal: impl Into<Goal>) -> Self {
        Self { search: self.search.goal(goal), ..self }
    }

    /// As [`SolveOptions::metric`].
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { search: self.search.metric(metric), ..self }
    }

    /// As [`SolveOptions::letters`], for the [`list`](Self::list).
    #[must_use]
    pub fn letters(self, letters: Letters) -> Self {
        Self { search: self.search.letters(letters), ..self }
    }

    /// As [`SolveOptions::tables`].
    #[must_use]
    pub fn tables(self, set: impl Into<Option<TableSet>>) -> Self {
        Self { search: self.search.tables(set), ..self }
    }

    /// As [`SolveOptions::cache`].
    #[must_use]
    pub fn cache(self, cache: Tables) -> Self {
        Self { search: self.search.cache(cache), ..self }
    }
}
