//! A summary of the costs that do not come from the terrain: those of links, and the fees of rules.

/// Costs of up to nine decimals are exact, and so are their halves and thirds.
const MAX_DECIMALS: u32 = 10;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ExtraCosts {
    /// The least cost above 0, or infinity.
    pub(crate) least: f64,
    pub(crate) most: f64,
    pub(crate) has_zero: bool,
    /// A common denominator: every cost times this is a whole number. `None` if some cost is not exact.
    denominator: Option<u64>,
}

impl ExtraCosts {
    pub(crate) const NONE: Self =
        Self { least: f64::INFINITY, most: 0.0, has_zero: false, denominator: Some(1) };

    /// The summary with one more `cost`, which is finite and not negative.
    pub(crate) fn with(self, cost: f64) -> Self {
        let is_whole_in = |&parts: &u64| {
            let scaled = cost * parts as f64;
            (scaled - scaled.round()).abs() <= scaled * 1e-15
        };
        let mut candidates = (0..=MAX_DECIMALS)
            .flat_map(|decimals| [1, 3].map(|thirds| thirds * 10u64.pow(decimals)));
        let least = if cost > 0.0 { cost } else { f64::INFINITY };
        self.and(Self {
            least,
            most: cost,
            has_zero: cost == 0.0,
            denominator: candidates.find(is_whole_in),
        })
    }

    /// The summary of both.
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
            has_zero: self.has_zero || other.has_zero,
            denominator: self.denominator.zip(other.denominator).map(|(a, b)| a / gcd(a, b) * b),
        }
    }

    /// Into how many parts to divide a unit of terrain cost, so that each of these costs is a whole
    /// number of parts. A cost of 1 is `units_in_one` units.
    pub(crate) fn parts_per_unit(self, units_in_one: f64) -> Option<u64> {
        self.denominator.map(|parts| parts / gcd(parts, units_in_one as u64))
    }
}

fn gcd(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { gcd(other, one % other) }
}
