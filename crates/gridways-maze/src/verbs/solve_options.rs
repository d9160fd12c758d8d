//! The options of `solve`.

use gridways_core::Error;
use gridways_core::internal::ErrorExt;

use super::question::Adjustments;
use crate::model::Ends;
use crate::search::any_angle::Anchor;
use crate::strategy::{PathForm, SearchOptions, SolveMethod};

/// The question for [`solve`](crate::solve()).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct SolveOptions {
    pub(super) ends: Ends,
    pub(super) adjustments: Adjustments,
    pub(crate) search_options: SearchOptions,
}

impl SolveOptions {
    /// From the maze's start to the nearest of its goals, as cells.
    pub fn new() -> Self {
        Self::default()
    }

    super::ends_methods!();

    /// A goal that costs more than this to reach is unreachable, and the search goes no further.
    pub fn max_cost(mut self, cost: f64) -> Self {
        self.search_options.max_cost = Some(cost.to_bits());
        self
    }

    /// Searches by this method.
    pub fn method(mut self, method: SolveMethod) -> Self {
        self.search_options.method = method;
        self
    }

    /// Gives the path in this form.
    pub fn path(mut self, form: PathForm) -> Self {
        self.search_options.path = form;
        self
    }

    /// If no goal can be reached, goes to the reachable cell that is nearest to a goal in a
    /// straight line. Ties go to the cell that is cheaper to reach. The status is still
    /// [`Unreachable`](crate::Status::Unreachable).
    pub fn nearest(mut self, nearest: bool) -> Self {
        self.search_options.nearest = nearest;
        self
    }

    /// Of all the shortest paths, gives one with the fewest changes of direction.
    pub fn fewest_turns(mut self, fewest: bool) -> Self {
        self.search_options.fewest_turns = fewest;
        self
    }

    /// Gives the shortest polyline, in [`points`](crate::Solution::points), in place of a path of
    /// steps. It may touch a wall, but not run between two walls or squeeze between diagonal ones.
    /// The maze must have no costs, and the polyline is not limited to its moves.
    #[doc(alias("theta*", "anya", "polyanya", "smoothing"))]
    pub fn any_angle(mut self, any_angle: bool) -> Self {
        self.search_options.any_angle = any_angle;
        self
    }

    /// Where in their cells the ends of that polyline lie.
    pub fn anchor(mut self, anchor: Anchor) -> Self {
        self.search_options.anchor = Some(anchor);
        self
    }

    /// Answers from the maze's index, in microseconds, or with costs in a fraction of a
    /// millisecond. The first such query builds it, as [`build_index`](crate::Maze::build_index)
    /// does, and so does the first after an edit. With [`any_angle`](Self::any_angle), the index is
    /// the visibility graph.
    pub fn index(mut self, index: bool) -> Self {
        self.search_options.index = index;
        self
    }
}

impl SolveOptions {
    /// The options of a searcher or a planner, which keeps them for many questions.
    pub(super) fn for_reuse(&self) -> Result<SearchOptions, Error> {
        if self.adjustments.is_empty() {
            return Ok(self.search_options);
        }
        Err(Error::conflict(
            "<<avoid>> and <<snap>> are for single questions and batches; use solve",
        ))
    }
}
