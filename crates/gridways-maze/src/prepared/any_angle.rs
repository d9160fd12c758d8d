//! What a maze keeps for any-angle paths, and when it builds that.

use std::sync::atomic::Ordering;
use std::time::Duration;

use gridways_core::internal::{Budget, Halt};

use super::Prepared;
use super::on_demand::get_or_make;
use crate::internal::MazeExt;
use crate::search::PaddedGrid;
use crate::search::any_angle::{Sight, VisibilityGraph};
use crate::{Error, Maze, Size, Stop};

/// What building costs: it scans both sides of every corner, and far wider than a search does.
const EXPANSIONS_A_CORNER: u64 = 24;

impl Maze {
    #[inline]
    pub(crate) fn sight(&self, budget: &Budget) -> Result<Sight<'_>, Error> {
        let (columns, size) = (&self.prepared().columns, self.size());
        if columns.get().is_none() {
            let bytes = PaddedGrid::bytes_for(Size::new(size.cols, size.rows));
            budget.require(bytes, "searching this maze")?;
        }
        let columns = get_or_make(columns, || PaddedGrid::of_columns(self.grid()));
        Ok(Sight::new(size, self.padded_grid(budget)?, columns))
    }

    /// Builds the visibility graph, unless it is there or proves too large.
    pub(crate) fn build_visibility(&self, budget: &Budget) -> Result<(), Halt> {
        let Prepared { whole, building, .. } = self.prepared();
        if whole.visibility.get().is_none() {
            let _building = building.acquire(budget)?;
            self.build_visibility_now(budget)?;
        }
        Ok(())
    }

    fn build_visibility_now(&self, budget: &Budget) -> Result<(), Halt> {
        let graph = &self.prepared().whole.visibility;
        if graph.get().is_none() {
            self.build_regions(budget)?;
            let built = match VisibilityGraph::build(self.sight(budget)?, budget) {
                Err(Stop::Memory) => None,
                other => Some(other?),
            };
            graph.get_or_init(|| built);
        }
        Ok(())
    }

    /// Whether searches that expand so many corners in all would cost more than the graph does.
    pub(crate) fn pays_for_visibility(&self, sight: Sight, expanded: u64) -> bool {
        let corners =
            || get_or_make(&self.prepared().whole.corners, || sight.corners().count() as u64);
        expanded > self.size().cells() as u64 / 256 && expanded > EXPANSIONS_A_CORNER * corners()
    }

    /// Counts the corners that searches expand without a graph, and builds one when it is due.
    pub(crate) fn count_corners(&self, sight: Sight, expanded: u64, budget: &Budget) {
        let Prepared { whole, building, .. } = self.prepared();
        // Only earlier searches count, so that a lone question never prepares.
        let earlier = whole.corners_expanded.fetch_add(expanded, Ordering::Relaxed);
        if self.pays_for_visibility(sight, earlier)
            && budget.time_left().is_none_or(|left| left > Duration::from_micros(earlier / 4))
            && let Some(_building) = building.try_acquire()
        {
            whole.corners_expanded.store(0, Ordering::Relaxed);
            // The question has its answer, and a limit that stops this does not take it away.
            let _ = self.build_visibility_now(budget);
        }
    }
}
