//! Statistics of a map's costs: the least, the median and the sum. A search uses them to choose its
//! heuristic, its bucket width and the numeric type of its lengths.

use crate::model::{Costs, CostsExt};

/// The typical cost is the median of about this many cells.
const SAMPLE: usize = 127;

/// What a search needs to know about a map's costs as a whole. All are in the map's units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CostRange {
    /// The lowest cost above 0.
    pub(crate) least: u64,
    /// How many cells have that cost.
    least_count: u64,
    /// About the median.
    pub(crate) typical: f64,
    /// The sum of all costs plus the greatest: an upper bound on what a path and one more step pay
    /// for the cells that they enter.
    pub(crate) most: f64,
    /// Whether some cell costs nothing.
    pub(crate) has_free_cells: bool,
    is_exact: bool,
}

impl CostRange {
    pub(crate) fn uniform(cells: usize) -> Self {
        Self {
            least: 1,
            least_count: 1,
            typical: 1.0,
            most: cells as f64 + 1.0,
            has_free_cells: false,
            is_exact: true,
        }
    }

    pub(crate) fn of(costs: &Costs) -> Self {
        let (units, is_exact) = (costs.units(), costs.is_exact());
        let mut range = Self {
            least: u64::MAX,
            least_count: 0,
            typical: 1.0,
            most: 0.0,
            has_free_cells: costs.has_free_cells(),
            is_exact,
        };
        let (mut greatest, mut open) = (1, 0usize);
        // There is no branch on walls, since it would be mispredicted where they are scattered.
        for &units in units {
            range.least = range.least.min(if units == 0 { u64::MAX } else { units });
            range.most += range.amount(units);
            (greatest, open) = (greatest.max(units), open + usize::from(units != 0));
        }
        range.least = range.least.min(greatest);
        range.least_count = units.iter().filter(|&&units| units == range.least).count() as u64;
        range.most += range.amount(greatest);
        let gap = (open / SAMPLE) | 1;
        let mut sample: Vec<u64> =
            units.iter().copied().filter(|&units| units != 0).step_by(gap).collect();
        sample.sort_unstable();
        range.typical = range.amount(*sample.get(sample.len() / 2).unwrap_or(&range.least));
        range
    }

    /// Updates the statistics after one cost changes. Returns false if they must be recomputed.
    pub(crate) fn follow(&mut self, old: u64, new: u64) -> bool {
        self.least_count -= u64::from(old == self.least && self.least_count > 0);
        if new != 0 {
            self.include(new);
        }
        let before = self.most;
        self.most += 2.0 * (self.amount(new) - self.amount(old)).max(0.0);
        // Edits never lower `most`, so it is recomputed whenever it passes a power of two.
        self.least_count > 0 && before.to_bits() >> 52 == self.most.to_bits() >> 52
    }

    pub(crate) fn is_exact(self) -> bool {
        self.is_exact
    }

    /// One cell's `units` as a float.
    #[inline]
    pub(crate) fn amount(self, units: u64) -> f64 {
        if self.is_exact { units as i64 as f64 } else { f64::from_bits(units) }
    }

    #[inline]
    fn include(&mut self, units: u64) {
        if units < self.least {
            (self.least, self.least_count) = (units, 0);
        }
        self.least_count += u64::from(units == self.least);
    }
}
