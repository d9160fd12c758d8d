//! The answer of `check`.

use gridways_core::internal::BatchAnswer;
use gridways_core::{Cell, VerdictCode};

/// The answer of [`check`](crate::check()).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the path leads legally from the start to a goal, or the claim is true.
    pub valid: bool,
    /// Whether it is valid and no path is cheaper.
    pub optimal: bool,
    /// The cost of a valid path.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub cost: Option<f64>,
    /// For a valid path, the cost of a shortest one.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub optimal_cost: Option<f64>,
    /// The index in the path of the first cell that cannot be stepped to. The start is 0.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub bad_step: Option<u64>,
    /// Why it is not valid.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub reason: Option<String>,
    /// The kind of fault, if it is not valid.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub code: Option<VerdictCode>,
    /// If it is not valid, how many legal steps came before the fault.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub legal_steps: Option<u64>,
}

impl Verdict {
    pub(super) const RIGHT: Self = Self {
        valid: true,
        optimal: true,
        cost: None,
        optimal_cost: None,
        bad_step: None,
        reason: None,
        code: None,
        legal_steps: None,
    };

    pub(super) fn wrongly_unreachable(cost: f64) -> Self {
        Self::wrong(
            VerdictCode::FalseClaim,
            0,
            format!("it says unreachable, but a path of cost {cost} exists"),
        )
    }

    pub(super) fn wrong(code: VerdictCode, legal_steps: u64, reason: String) -> Self {
        Self {
            valid: false,
            optimal: false,
            reason: Some(reason),
            code: Some(code),
            legal_steps: Some(legal_steps),
            ..Self::RIGHT
        }
    }
}

impl BatchAnswer for Verdict {}

/// A cell that a path cannot step to.
pub(super) struct Fault {
    /// Its index in the path.
    pub(super) index: usize,
    pub(super) legal_steps: u64,
    pub(super) reason: String,
}

impl Fault {
    pub(super) fn at(index: usize, reason: String) -> Self {
        Self { index, legal_steps: index.saturating_sub(1) as u64, reason }
    }

    pub(super) fn in_step(index: usize, from: Cell, to: Cell, fault: &str) -> Self {
        Self::at(index, format!("step {index}, from {from} to {}, {fault}", show(to)))
    }
}

impl From<Fault> for Verdict {
    fn from(Fault { index, legal_steps, reason }: Fault) -> Self {
        Self {
            bad_step: Some(index as u64),
            ..Self::wrong(VerdictCode::IllegalStep, legal_steps, reason)
        }
    }
}

/// A cell whose row or column may be a negative number, wrapped.
pub(super) fn show(cell: Cell) -> String {
    format!("{},{}", cell.row as i32, cell.col as i32)
}
