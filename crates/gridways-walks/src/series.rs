//! The counts for 0, 1, 2, … moves.

use super::algebra::{Integers, Modulus, Ring};
use super::effort::check_time;
use super::field::Field;
use super::graph::Graph;
use super::plan::{self, Plan, Road};
use super::setup::Setup;
use super::stencil::{self, Reading};
use super::{Method, Question, dp, rays, recursion};
use crate::{Error, Limits, Outcome, UBig};
use gridways_core::internal::{Budget, Halt, LimitsExt, conclude};

/// The answer of [`series`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Series {
    /// The number of walks of 0, 1, 2, … moves, up to the steps given.
    #[cfg_attr(feature = "serde", serde(serialize_with = "super::json::counts"))]
    pub terms: Vec<UBig>,
    /// A remark for the user.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub note: Option<String>,
}

/// Counts the walks of each length up to the given steps. O(steps × moves on the board) additions.
///
/// ```
/// use gridways_walks::{self as walks, Limits, Size};
///
/// let question = walks::Question::new().board(Size::new(8, 8)).steps(3);
/// let answer = walks::series(&question, &Limits::new())?.answer()?;
/// assert_eq!(answer.terms, [1u8, 2, 12, 64].map(Into::into));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn series(question: &Question, limits: &Limits) -> Result<Outcome<Series>, Error> {
    let (setup, budget) = (&Setup::new(question)?, &limits.start());
    setup.refuse_each("series")?;
    let steps = setup.need_steps("series")?;
    budget.require(steps.saturating_mul(48), "a series this long")?;
    let field = &setup.counting_field(Some(steps), budget)?;
    let terms = match setup.modulus {
        _ if setup.method == Method::Recursion => by_recursion(setup, field, steps, budget),
        Some(modulus) if plan::is_short(setup, field, steps)? => {
            by_stencil(field, modulus, steps, budget)
                .map(|terms| finish(setup, &modulus, terms, steps))
        }
        Some(modulus) if rays::suit(setup, field, steps, budget) => {
            rays::terms(field, &modulus, steps, budget)
                .map(|terms| finish(setup, &modulus, terms, steps))
        }
        None if rays::suit(setup, field, steps, budget) => {
            rays::terms(field, &Integers, steps, budget)
                .map(|terms| finish(setup, &Integers, terms, steps))
        }
        _ => by_plan(setup, field, steps, budget),
    };
    conclude(terms.map(|terms| Series { terms, note: setup.note() }))
}

pub(super) fn reduce(count: u64, modulus: Option<Modulus>) -> UBig {
    modulus.map_or(count, |modulus| modulus.reduce(count)).into()
}

fn by_recursion(
    setup: &Setup,
    field: &Field,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<UBig>, Halt> {
    let mut terms = vec![0; steps as usize + 1];
    recursion::each_walk(field, steps, budget, |length, _| terms[length as usize] += 1)?;
    let mut sum = 0;
    let terms = terms.into_iter().map(|term| {
        sum += term;
        reduce(if setup.at_most { sum } else { term }, setup.modulus)
    });
    Ok(terms.collect())
}

fn by_plan(setup: &Setup, field: &Field, steps: u64, budget: &Budget) -> Result<Vec<UBig>, Halt> {
    plan::check_board(field, steps)?;
    let plan = Plan::new(field, Graph::folded(field, budget)?, setup.modulus, steps, budget)?;
    plan.check_digits()?;
    plan.require(2.0 * plan.graph.len() as f64 + steps as f64 / 2.0, plan.steps, budget)?;
    let cost = plan.stepwise(plan.steps, setup.modulus.is_some()).1;
    check_time(cost, "this series", plan::mend(setup.modulus))?;
    Ok(match setup.modulus {
        Some(modulus) => finish(
            setup,
            &modulus,
            modular_terms(field, &plan, modulus, plan.steps, budget)?,
            steps,
        ),
        None => {
            finish(setup, &Integers, dp::terms(&plan.graph, &Integers, plan.steps, budget)?, steps)
        }
    })
}

/// Adds the zeros past the longest walk, and the running sums if they were asked for.
fn finish<R: Ring>(setup: &Setup, ring: &R, mut terms: Vec<R::Value>, steps: u64) -> Vec<UBig> {
    terms.resize(steps as usize + 1, R::Value::default());
    if setup.at_most {
        ring.accumulate(&mut terms);
    }
    terms.into_iter().map(R::to_count).collect()
}

/// The walks of exactly 0, 1, …, `steps` moves, by the cheaper road.
pub(super) fn modular_terms(
    field: &Field,
    plan: &Plan,
    modulus: Modulus,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<u64>, Halt> {
    match plan.stepwise(steps, true).0 {
        Road::Stencil => by_stencil(field, modulus, steps, budget),
        _ => Ok(dp::terms(&plan.graph, &modulus, steps, budget)?),
    }
}

fn by_stencil(
    field: &Field,
    modulus: Modulus,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<u64>, Halt> {
    let mut terms = Vec::with_capacity(steps as usize + 1);
    stencil::run(field, modulus, steps, Reading::EveryStep(&mut |term| terms.push(term)), budget)?;
    Ok(terms)
}
