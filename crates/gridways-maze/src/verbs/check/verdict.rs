//! The answer of `check`.

use gridways_core::internal::BatchAnswer;

/// The answer of [`check`](crate::check()).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the path leads legally from the start to a goal, or rightly says that none does.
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
}

impl Verdict {
    pub(super) const RIGHT: Self = Self {
        valid: true,
        optimal: true,
        cost: None,
        optimal_cost: None,
        bad_step: None,
        reason: None,
    };

    pub(super) fn wrongly_unreachable(cost: f64) -> Self {
        Self::wrong(None, format!("it says unreachable, but a path of cost {cost} exists"))
    }

    pub(super) fn wrong(bad_step: Option<usize>, reason: String) -> Self {
        let (bad_step, reason) = (bad_step.map(|step| step as u64), Some(reason));
        Self { valid: false, optimal: false, bad_step, reason, ..Self::RIGHT }
    }
}

impl BatchAnswer for Verdict {}
