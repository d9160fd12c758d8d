//! The least cost of a map and the sum of all, which choose a search's heuristic and integer type.

use gridways_core::internal::ErrorExt;
use multiversion::multiversion;

use crate::internal::CostsExt;
use crate::model::length::Length;
use crate::{Costs, Error, Moves};

/// What a search needs to know about a map's costs as a whole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CostRange {
    /// No open cell is cheaper.
    pub(crate) least: u64,
    /// The cells that cost just that.
    at_least: u64,
    /// No path with a step and an estimate added to it is dearer.
    most: u128,
}

impl CostRange {
    pub(crate) const UNIFORM: Self = Self { least: 1, at_least: 1, most: 1 << 31 };

    pub(crate) fn of(costs: &Costs) -> Self {
        let (least, greatest, sum) = survey(costs.units());
        let (least, size) = (least.min(greatest), costs.size());
        let estimate = u128::from(least) * (u128::from(size.rows) + u128::from(size.cols));
        let at_least = costs.units().iter().filter(|&&units| units == least).count() as u64;
        Self { least, at_least, most: sum + u128::from(greatest) + estimate }
    }

    /// Follows a change of one cost. False if the range has to be measured again: `least` steers
    /// the search, so it has to be what a fresh map would have.
    pub(crate) fn follow(&mut self, old: u64, new: u64) -> bool {
        self.at_least = self.at_least + u64::from(new == self.least) - u64::from(old == self.least);
        self.most += 2 * u128::from(new.saturating_sub(old));
        new >= self.least && self.at_least > 0 && self.most <= u128::MAX_UNITS.into()
    }

    /// Whether lengths need 128 bits. Costs too great even for those are refused.
    pub(crate) fn is_wide(self, moves: Moves) -> Result<bool, Error> {
        if self.most > u128::MAX_UNITS.into() {
            return Err(Error::too_large(
                "these costs, counted in their last decimal place, add up to more than 2^60, past \
                 which lengths cannot be compared exactly; round them, or write 0 for a wall",
            ));
        }
        Ok(moves.has_diagonals() && self.most > u64::MAX_UNITS.into())
    }
}

/// The least and the greatest of the costs that are not 0, and their sum.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn survey(costs: &[u64]) -> (u64, u64, u128) {
    // Wrapping puts the walls last. The halves of 2^31 costs cannot overflow their sums.
    let (mut below_least, mut greatest, mut low, mut high) = (u64::MAX - 1, 1, 0, 0);
    for &units in costs {
        (below_least, greatest) = (below_least.min(units.wrapping_sub(1)), units.max(greatest));
        (low, high) = (low + (units & 0xFFFF_FFFF), high + (units >> 32));
    }
    (below_least + 1, greatest, (u128::from(high) << 32) + u128::from(low))
}
