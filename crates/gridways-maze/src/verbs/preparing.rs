//! Telling a maze when to prepare for many questions.

use gridways_core::internal::{Halt, LimitsExt, conclude};
use gridways_core::{Error, Limits, Outcome, Stop};

use super::maze::Maze;
use crate::index::Index;
use crate::model::Prepare;
use crate::slice::Slice;
use crate::strategy::SearchOptions;

impl Maze {
    /// The same maze, which prepares by itself or only when it is told to.
    #[must_use]
    pub fn with_prepare(mut self, prepare: Prepare) -> Self {
        self.map.prepare = prepare;
        self
    }

    /// Whether it prepares by itself.
    pub fn prepare_mode(&self) -> Prepare {
        self.map.prepare
    }

    /// Prepares for many questions now, or repairs that after edits, so that no question has to.
    /// [`reach`](crate::reach()) then takes O(1). If an any-angle path has been asked for, it
    /// prepares for those too.
    ///
    /// It is O(cells): milliseconds for a plain 512x512 map. With costs, a custom diagonal length or
    /// scattered obstacles, that map takes about 0.2 s and 135 bytes a cell, and later queries may return
    /// a different path of the same cost.
    pub fn prepare(&self, limits: &Limits) -> Result<Outcome<()>, Error> {
        Ok(self.prepare_nodes(u64::MAX, limits)?.map(drop))
    }

    /// As [`prepare`](Self::prepare), but it pauses after about as much work as A* does to expand
    /// this many `nodes`. True if nothing is left to do. Questions and edits may come in between.
    ///
    /// ```
    /// use gridways_maze::{Costs, Limits, Maze, Prepare, Size};
    ///
    /// let costs = Costs::from_fn(Size::new(100, 100), |cell| f64::from(1 + cell.row % 3))?;
    /// let maze = Maze::from_costs(costs)?.with_prepare(Prepare::Manual);
    /// while !maze.prepare_nodes(5000, &Limits::new())?.answer()? {
    ///     // Draw a frame.
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prepare_nodes(&self, nodes: u64, limits: &Limits) -> Result<Outcome<bool>, Error> {
        let budget = &limits.start();
        let (context, slice) = (self.context(budget), Slice::new(nodes, budget));
        conclude(
            match context.wanted_topics().try_for_each(|topic| context.prepare(topic, &slice)) {
                Err(Halt::Stopped(Stop::Effort)) => Ok(false),
                other => other.map(|()| true),
            },
        )
    }

    /// Builds the index that [`SolveOptions::index`](crate::SolveOptions::index) uses, unless it
    /// is there, and gives its size in bytes. It takes up to a few seconds for a 512x512 map. With
    /// costs, a diagonal of its own or any rule but the moves, the index is what [`prepare`](Self::prepare) builds.
    /// On hexagons it also has landmarks.
    pub fn build_index(&self, limits: &Limits) -> Result<Outcome<u64>, Error> {
        let budget = limits.start();
        let context = self.context(&budget);
        SearchOptions { index: true, ..SearchOptions::default() }.check(&self.map)?;
        if self.map.is_flat() && !self.map.is_weighted() {
            return conclude(context.index().map(|index| Index::bytes(index) as u64));
        }
        budget.require(context.least_bytes_to_prepare(), "the index")?;
        conclude(context.prepare_index().map(|()| self.cache.prepared_bytes()))
    }
}
