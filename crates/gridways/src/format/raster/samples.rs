//! The numbers of a raster or of an array.

use gridways_maze::internal::CostsExt;

use crate::format::numpy::Dtype;
use crate::maze::Costs;
use crate::{Error, Size};

/// In reading order. Numbers that fit in 32-bit floats stay that size, to halve a large map's memory.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Samples {
    Narrow(Vec<f32>),
    Wide(Vec<f64>),
}

impl Samples {
    pub(crate) fn any(&self, is_wanted: impl Fn(f64) -> bool) -> bool {
        // Folding without an early exit lets the compiler use vector instructions.
        match self {
            Self::Narrow(values) => {
                values.iter().fold(false, |any, &it| any | is_wanted(it.into()))
            }
            Self::Wide(values) => values.iter().fold(false, |any, &it| any | is_wanted(it)),
        }
    }

    /// If every 32-bit float was rounded from a short decimal, such as 0.1, they become those decimals.
    fn with_short_decimals(self) -> Self {
        let decimal = |&value: &f32| Dtype::FLOAT32.short_decimal(value.into());
        match &self {
            Self::Narrow(values) if values.iter().any(|value| value.fract().abs() > 0.0) => {
                values.iter().map(decimal).collect::<Option<_>>().map_or(self, Self::Wide)
            }
            _ => self,
        }
    }

    pub(crate) fn into_wide(self) -> Vec<f64> {
        match self.with_short_decimals() {
            Self::Narrow(values) => values.into_iter().map(f64::from).collect(),
            Self::Wide(values) => values,
        }
    }

    /// With `keeps_zeros`, 0 is a cell that costs nothing, and otherwise a wall.
    pub(crate) fn into_costs(self, size: Size, keeps_zeros: bool) -> Result<Costs, Error> {
        match self.with_short_decimals() {
            Self::Narrow(values) => Costs::from_narrow(size, values, keeps_zeros),
            Self::Wide(values) if keeps_zeros => Costs::from_values_keeping_zeros(size, values),
            Self::Wide(values) => Costs::from_values(size, values),
        }
    }
}
