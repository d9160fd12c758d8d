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
    /// Costs in reading order, in units of 10^-`decimals`: 25 with one decimal is 2.5.
    pub fn new(size: Size, units: Vec<u64>, decimals: u32) -> Result<Self, Error> {
        let size = Size::checked(size.rows.into(), size.cols.into())?;
        if units.len() != size.cells() {
            return Err(Error::input(format!(
                "{} costs do not fill a {size} grid; give one for each cell",
                units.len()
            )));
        }
        Ok(Self { size, units, decimals })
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
