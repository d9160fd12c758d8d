//! What a step costs: whose terrain it pays for, and how long a diagonal is.

use std::f64::consts::SQRT_2;

use gridways_core::Error;
use gridways_core::internal::{ErrorExt, named};

/// Whose terrain a step pays for.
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

/// The rules of pricing, which the rules of moving leave open.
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
        let (mut above, mut below) = ((length * 1e9).round() as u32, 1_000_000_000);
        for prime in [2, 5] {
            while above % prime == 0 && below % prime == 0 {
                (above, below) = (above / prime, below / prime);
            }
        }
        let diagonal = ((length - SQRT_2).abs() > 1e-9).then_some((above, below));
        Ok(Self { diagonal, ..self })
    }

    pub(crate) fn diagonal_length(self) -> f64 {
        self.diagonal.map_or(SQRT_2, |(above, below)| f64::from(above) / f64::from(below))
    }

    /// The cells that a step pays for. Lengths count each in full, and are divided at the end.
    #[inline]
    pub(crate) fn cells_paid(self) -> u32 {
        match self.step_cost {
            StepCost::Entered => 1,
            StepCost::Mean => 2,
        }
    }
}
