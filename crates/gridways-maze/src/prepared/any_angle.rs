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

    /// Counts the corners that searches expand without a graph, and builds one when it is due.
    pub(crate) fn count_corners(&self, sight: Sight, expanded: u64, budget: &Budget) {
        let Prepared { whole, building, .. } = self.prepared();
        // Only earlier searches count, so that a lone question never prepares.
        let earlier = whole.corners_expanded.fetch_add(expanded, Ordering::Relaxed);
        // Building scans both sides of every corner, and wider than a search does.
        let price = || 8 * get_or_make(&whole.corners, || sight.corners().count() as u64);
        if earlier > self.size().cells() as u64 / 256
            && earlier > price()
            && budget.time_left().is_none_or(|left| left > Duration::from_micros(earlier))
            && let Some(_building) = building.try_acquire()
        {
            whole.corners_expanded.store(0, Ordering::Relaxed);
            // The question has its answer, and a limit that stops this does not take it away.
            let _ = self.build_visibility_now(budget);
        }
    }
}
