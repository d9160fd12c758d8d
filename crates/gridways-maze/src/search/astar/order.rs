//! The order in which a search expands cells: its heuristic, and the width of its buckets.
//!
//! A bucket is a stack, so a cell may be expanded before its best way is known, and then again.
//! Wide buckets and the full heuristic are fastest on most terrain, and a search starts with
//! those. On smooth terrain they can take quadratic time. So once expansions outnumber the cells
//! reached, the search turns *careful*: the heuristic is deflated by a sixteenth, which makes every
//! step raise the estimate by a sixteenth of the least cost, and buckets are no wider than that.
//! No cell can then improve another in its bucket (Dinitz, 1978), so each is expanded at most once
//! more.

use gridways_core::internal::SizeExt;

use super::{Guide, Search};
use crate::Cell;
use crate::model::direction;
use crate::model::length::{Buckets, Length, Metric};
use crate::search::Goals;
use crate::search::landmarks::Bounds;

/// While a search is not careful, a typical step spans at most this many buckets.
const BUCKETS_A_STEP: f64 = 64.0;
/// Landmarks put many cells at nearly the same estimate, so their buckets are this much narrower.
const FINER_WITH_LANDMARKS: f64 = 16.0;

pub(super) struct Order<'a, L> {
    goals: Goals<'a>,
    /// The length of steps on the cheapest terrain, unless there is no heuristic.
    cheapest: Option<Metric<L>>,
    /// The landmarks' bounds, and the length of one of their units.
    landmarks: Option<(Bounds<'a>, f64)>,
    is_careful: bool,
    buckets: Buckets,
    search: &'a Search<'a>,
}

impl<'a, L: Length> Order<'a, L> {
    /// The lengths at the starts lie within `first`.
    #[inline]
    pub(super) fn new(search: &'a Search<'a>, first: [f64; 2], is_careful: bool) -> Self {
        let Search { terrain, goals, guide, .. } = search;
        let (metric, range) = (terrain.weights::<L>().metric, terrain.range);
        let step = metric.straight.to_f64() * f64::from(terrain.pricing.cells_paid());
        let least = range.amount(range.least) * step;
        let width = match (is_careful, guide) {
            (false, Guide::Landmarks { .. }) => {
                least.max(range.typical * step / BUCKETS_A_STEP) / FINER_WITH_LANDMARKS
            }
            (false, _) => least.max(range.typical * step / BUCKETS_A_STEP),
            (true, _) if range.has_free_cells => 0.0,
            (true, Guide::None) => least,
            (true, _) => least / 16.0,
        };
        let most = terrain.most_with_estimate() * metric.diagonal.to_f64();
        let buckets = Buckets::new::<L>(width, first[0], most + first[0].abs() + first[1].abs());
        let is_guided = !matches!(guide, Guide::None) && !buckets.are_single_floats::<L>();
        let cheapest = is_guided.then(|| {
            let least = L::from_units(terrain.least_for_estimates());
            metric.times(least).times(terrain.pricing.cells_paid().into())
        });
        let landmarks = match guide {
            Guide::Landmarks { landmarks, units_in_one } if is_guided => {
                let unit = landmarks.unit() * units_in_one * metric.straight.to_f64();
                Some((landmarks.bounds(goals.cells(), terrain.size), unit))
            }
            _ => None,
        };
        Self { goals: *goals, cheapest, landmarks, is_careful, buckets, search }
    }

    /// A consistent lower bound on the length from `cell` to a goal.
    #[inline(always)]
    pub(super) fn heuristic(&self, cell: Cell) -> L {
        let Some(cheapest) = self.cheapest else { return L::default() };
        let direct = self.goals.quick_heuristic(cheapest, cell);
        let Some((bounds, unit)) = &self.landmarks else { return direct };
        let around = L::from_f64(f64::from(bounds.at(self.search.terrain.size.index(cell))) * unit);
        if around > direct { around } else { direct }
    }

    /// Gets ready for the three cells ahead of one that was entered in direction `way`.
    #[inline(always)]
    pub(super) fn look_ahead(&self, cell: Cell, way: usize) {
        let Some((bounds, _)) = &self.landmarks else { return };
        let cols = self.search.terrain.size.cols as usize;
        for way in direction::AHEAD[way % 8] {
            let Cell { row, col } = direction::advance(cell, way, 1);
            bounds.prefetch((row as usize).wrapping_mul(cols).wrapping_add(col as usize));
        }
    }

    /// The bucket of a cell at this `length`.
    #[inline(always)]
    pub(super) fn bucket(&self, length: L, cell: Cell) -> u64 {
        let rest = self.heuristic(cell);
        (length + if self.is_careful { rest.deflated() } else { rest }).bucket(self.buckets)
    }

    /// No cell in a later bucket than this is on a path of this `length`.
    pub(super) fn last_bucket(&self, length: L) -> u64 {
        length.bucket(self.buckets)
    }
}
