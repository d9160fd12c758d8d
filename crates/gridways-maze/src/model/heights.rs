//! The height of each cell, and the time that a step up or down takes.

use gridways_core::internal::{ErrorExt, SizeExt, named};
use gridways_core::{Error, Size};

/// How a step's time in seconds follows from its rise and its level length, both in metres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slope {
    /// Tobler's hiking function: 6·exp(−3.5·|s + 0.05|) km/h on a slope of s. The terrain's cost
    /// multiplies the time.
    Tobler,
    /// Naismith's rule with Langmuir's corrections, as in GRASS's `r.walk` with its default
    /// coefficients. The terrain's cost is added, as seconds for each metre.
    Naismith,
}

named!(Slope, "rule for slopes", { Tobler => "tobler", Naismith => "naismith" });

/// Seconds for each level metre, and for each metre up. Each metre down gains `DESCENT` seconds, or
/// loses as many on a slope steeper than `STEEP`.
const LEVEL: f64 = 0.72;
const ASCENT: f64 = 6.0;
const DESCENT: f64 = 1.9998;
const STEEP: f64 = -0.2125;

/// Tobler's exponent is capped here, at a slope of about 170, so that sums of times stay finite.
const MAX_EXPONENT: f64 = 600.0;

impl Slope {
    /// The terrain's cost on a map that has no costs.
    pub(crate) fn without_friction(self) -> f64 {
        if self == Self::Tobler { 1.0 } else { 0.0 }
    }

    #[inline(always)]
    pub(crate) fn seconds(self, rise: f64, metres: f64, friction: f64) -> f64 {
        match self {
            Self::Tobler => {
                0.6 * metres
                    * friction
                    * libm::exp((3.5 * (rise / metres + 0.05).abs()).min(MAX_EXPONENT))
            }
            Self::Naismith => {
                let down = if rise < STEEP * metres { -DESCENT } else { DESCENT };
                (LEVEL + friction) * metres + rise * if rise >= 0.0 { ASCENT } else { down }
            }
        }
    }

    /// The seconds for one metre on the most favourable slope.
    pub(crate) fn least_pace(self, friction: f64) -> f64 {
        self.seconds(if self == Self::Tobler { -0.05 } else { STEEP }, 1.0, friction)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Heights {
    /// In reading order. NaN where a cell has none.
    pub(crate) values: Vec<f64>,
    /// The greatest difference between two cells that are side by side, or one above the other.
    pub(crate) steepest: f64,
}

impl Heights {
    /// An infinite value counts as none.
    pub(crate) fn new(size: Size, mut values: Vec<f64>) -> Result<Self, Error> {
        if values.len() != size.cells() {
            return Err(Error::invalid(format!(
                "{} heights do not fill a {size} maze; give one for each cell",
                values.len()
            )));
        }
        values.iter_mut().filter(|value| value.is_infinite()).for_each(|value| *value = f64::NAN);
        if let Some(index) = values.iter().position(|value| value.abs() > 1e15) {
            return Err(Error::invalid(format!(
                "the height at {} is {:e}; if that stands for no data, name it with <<wall>> or use NaN",
                size.cell(index),
                values[index]
            )));
        }
        let steepest = |line: &[f64], gap: usize| {
            line.iter()
                .zip(&line[gap..])
                .map(|(one, other)| (one - other).abs())
                .fold(0.0, f64::max)
        };
        let cols = size.cols as usize;
        let steepest =
            values.chunks(cols).map(|row| steepest(row, 1)).fold(steepest(&values, cols), f64::max);
        Ok(Self { values, steepest })
    }
}
