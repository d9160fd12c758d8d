//! Terrain costs, as exact decimals.

use crate::{Error, Size};

/// The cost of entering each cell; 0 is a wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Costs {
    size: Size,
    /// In reading order, in units of 10^-`decimals`.
    units: Vec<u64>,
    decimals: u32,
}

impl Costs {
    /// Costs from files and floats are rounded to this many decimals.
    #[cfg(feature = "formats")]
    pub(crate) const DECIMALS_READ: u32 = 9;
    const MOST_DECIMALS: u32 = 18;

    /// Costs in reading order, in units of 10^-`decimals`: 25 with one decimal is 2.5.
    /// There are at most 18 decimals.
    pub fn new(size: Size, units: Vec<u64>, decimals: u32) -> Result<Self, Error> {
        let size = Size::checked(size.rows.into(), size.cols.into())?;
        if units.len() != size.cells() {
            return Err(Error::input(format!(
                "{} costs do not fill a {size} grid; give one for each cell",
                units.len()
            )));
        }
        if decimals > Self::MOST_DECIMALS {
            return Err(Error::input(format!(
                "costs have at most 18 decimals, not {decimals}; round them"
            )));
        }
        Ok(Self { size, units, decimals })
    }

    /// Keeps only the decimals that some cost needs, so that searches add small numbers.
    #[cfg(feature = "formats")]
    pub(crate) fn from_billionths(size: Size, mut units: Vec<u64>) -> Result<Self, Error> {
        let mut unit = 10u64.pow(Self::DECIMALS_READ);
        for &cost in &units {
            while cost % unit != 0 {
                unit /= 10;
            }
        }
        units.iter_mut().for_each(|cost| *cost /= unit);
        Self::new(size, units, Self::DECIMALS_READ - unit.ilog10())
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn units(&self) -> &[u64] {
        &self.units
    }

    pub(crate) fn decimals(&self) -> u32 {
        self.decimals
    }
}
