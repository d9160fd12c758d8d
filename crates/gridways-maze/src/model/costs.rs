//! Terrain costs, as exact decimals.

use gridways_core::internal::{ErrorExt, SizeExt};

use crate::{Error, Size};

/// Costs from files and floats are rounded to this many decimals.
pub const DECIMALS_READ: u32 = 9;

/// The cost of entering each cell; 0 is a wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Costs {
    size: Size,
    /// In reading order, in units of 10^-`decimals`.
    units: Vec<u64>,
    decimals: u32,
}

impl Costs {
    const MAX_DECIMALS: u32 = 18;

    /// Costs in reading order, in units of 10^-`decimals`: 25 with one decimal is 2.5.
    /// There are at most 18 decimals.
    pub fn new(size: Size, units: Vec<u64>, decimals: u32) -> Result<Self, Error> {
        let size = Size::checked(size.rows.into(), size.cols.into())?;
        if units.len() != size.cells() {
            return Err(Error::invalid(format!(
                "{} costs do not fill a {size} grid; give one for each cell",
                units.len()
            )));
        }
        if decimals > Self::MAX_DECIMALS {
            return Err(Error::invalid(format!(
                "costs have at most 18 decimals, not {decimals}; round them"
            )));
        }
        Ok(Self { size, units, decimals })
    }

    /// Gives one cell a positive cost, and the whole map more decimals if that cost needs them.
    pub(crate) fn set(&mut self, index: usize, cost: f64) -> Result<(), Error> {
        let unfit = || {
            Error::invalid(format!(
                "{cost} cannot be a cost here; give 0 for a wall, or from 0.000000001 to 1e9"
            ))
        };
        if !(1e-9..=1e9).contains(&cost) {
            return Err(unfit());
        }
        let (mut units, mut decimals) = ((cost * 1e9).round() as u64, DECIMALS_READ);
        while decimals > self.decimals && units % 10 == 0 {
            (units, decimals) = (units / 10, decimals - 1);
        }
        if decimals > self.decimals {
            let factor = 10u64.pow(decimals - self.decimals);
            let finer = self.units.iter().map(|units| units.checked_mul(factor));
            (self.units, self.decimals) =
                (finer.collect::<Option<_>>().ok_or_else(unfit)?, decimals);
        }
        self.units[index] =
            units.checked_mul(10u64.pow(self.decimals - decimals)).ok_or_else(unfit)?;
        Ok(())
    }
}

/// What the other gridways crates need of [`Costs`], and users do not.
pub trait CostsExt: Sized {
    /// Keeps only the decimals that some cost needs, so that searches add small numbers.
    fn from_values(size: Size, values: Vec<f64>) -> Result<Self, Error>;

    /// Its rows and columns.
    fn size(&self) -> Size;

    /// The costs in reading order, in units of 10^-`decimals`.
    fn units(&self) -> &[u64];

    /// The decimals of a unit.
    fn decimals(&self) -> u32;
}

impl CostsExt for Costs {
    fn from_values(size: Size, values: Vec<f64>) -> Result<Self, Error> {
        let mut units: Vec<u64> =
            values.into_iter().map(|cost| (cost * 1e9).round() as u64).collect();
        let mut unit = 10u64.pow(DECIMALS_READ);
        for &cost in &units {
            while cost % unit != 0 {
                unit /= 10;
            }
        }
        units.iter_mut().for_each(|cost| *cost /= unit);
        Self::new(size, units, DECIMALS_READ - unit.ilog10())
    }

    #[inline]
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn units(&self) -> &[u64] {
        &self.units
    }

    #[inline]
    fn decimals(&self) -> u32 {
        self.decimals
    }
}
