//! What a step costs: which cells it pays for, and how long a diagonal is.

use std::f64::consts::SQRT_2;

use gridways_core::Error;
use gridways_core::internal::{ErrorExt, named};

/// Which cell's cost a step pays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepCost {
    /// The cell that it enters.
    #[default]
    Entered,
    /// The mean of the cell that it leaves and the one that it enters, as in GIS tools.
    Mean,
}

named!(StepCost, "step cost", { Entered => "entered", Mean => "mean" });

/// How the length of a legal step is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pricing {
    pub(crate) step_cost: StepCost,
    /// A diagonal's length as a fraction in its lowest terms, unless it is √2.
    pub(crate) diagonal: Option<(u32, u32)>,
}

impl Pricing {
    /// The `length` is rounded to nine decimals, so that ties are exact.
    pub(crate) fn with_diagonal(self, length: f64) -> Result<Self, Error> {
        if !(1.0..=2.0).contains(&length) {
            return Err(Error::invalid(format!(
                "a diagonal step cannot be {length} long; give <<diagonal>> a number from 1 to 2"
            )));
        }
        let (mut numerator, mut denominator) = ((length * 1e9).round() as u32, 1_000_000_000);
        for prime in [2, 5] {
            while numerator % prime == 0 && denominator % prime == 0 {
                (numerator, denominator) = (numerator / prime, denominator / prime);
            }
        }
        let diagonal = ((length - SQRT_2).abs() > 1e-9).then_some((numerator, denominator));
        Ok(Self { diagonal, ..self })
    }

    pub(crate) fn diagonal_length(self) -> f64 {
        self.diagonal.map_or(SQRT_2, |(numerator, denominator)| {
            f64::from(numerator) / f64::from(denominator)
        })
    }

    /// How many cells a step pays for. A search adds the full cost of each, and its result is
    /// divided by this number at the end.
    #[inline]
    pub(crate) fn cells_paid(self) -> u32 {
        match self.step_cost {
            StepCost::Entered => 1,
            StepCost::Mean => 2,
        }
    }
}
