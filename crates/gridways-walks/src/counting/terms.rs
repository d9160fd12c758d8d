//! The counts for 0, 1, 2, … moves, by whichever algorithm is cheapest.

use gridways_core::internal::{Budget, Halt};

use super::cost_model::{self, Algorithm, CostModel};
use super::stencil::{self, Output};
use super::{dp, recursion, riders};
use crate::algebra::{Integers, Modulus, Ring};
use crate::feasibility::check_time;
use crate::graph::arena::Arena;
use crate::model::setup::Setup;
use crate::{Method, UBig};

/// The number of walks of each length from 0 to `steps`.
pub(crate) fn series(setup: &Setup, steps: u64, budget: &Budget) -> Result<Vec<UBig>, Halt> {
    match setup.modulus {
        Some(modulus) => series_in(setup, &modulus, steps, budget),
        None => series_in(setup, &Integers, steps, budget),
    }
}

fn series_in<R: Ring>(
    setup: &Setup,
    ring: &R,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<UBig>, Halt> {
    let arena = &setup.counting_arena(Some(steps), budget)?;
    let mut terms = match setup.modulus {
        _ if setup.method == Method::Recursion => {
            let mut terms = vec![0u64; steps as usize + 1];
            recursion::each_walk(arena, steps, budget, |length, _| terms[length as usize] += 1)?;
            terms.into_iter().map(|term| ring.small(term)).collect()
        }
        Some(modulus) if cost_model::is_stencil_cheap(setup, arena, steps)? => {
            by_stencil(arena, ring, modulus, steps, budget)?
        }
        _ if riders::is_best(setup, arena, steps, budget) => {
            riders::terms(arena, ring, steps, budget)?
        }
        _ => {
            let costs = CostModel::for_total(arena, setup.modulus, steps, budget)?;
            costs.check_digits()?;
            let numbers = 2.0 * costs.graph.len() as f64 + steps as f64 / 2.0;
            costs.require(numbers, costs.steps, budget)?;
            let cost = costs.stepping(costs.steps, setup.modulus.is_some()).1;
            check_time(cost, "this series", cost_model::advice(setup.modulus))?;
            first_terms(&costs, ring, costs.steps, budget)?
        }
    };
    // In a graph without cycles, the terms past the longest walk were not computed.
    terms.resize(steps as usize + 1, R::Value::default());
    if setup.at_most {
        ring.accumulate(&mut terms);
    }
    Ok(terms.into_iter().map(R::to_count).collect())
}

/// `count` modulo `modulus`, if there is one.
pub(crate) fn reduce(count: impl Into<UBig>, modulus: Option<Modulus>) -> UBig {
    modulus.into_iter().fold(count.into(), |count, modulus| (count % modulus.value()).into())
}

/// The number of walks of each length 0, 1, …, `steps`, by the stencil or the graph, whichever is
/// cheaper. `ring` must be that of the model's modulus.
pub(crate) fn first_terms<R: Ring>(
    costs: &CostModel,
    ring: &R,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<R::Value>, Halt> {
    match costs.modulus {
        Some(modulus) if costs.stepping(steps, true).0 == Algorithm::Stencil => {
            by_stencil(costs.arena, ring, modulus, steps, budget)
        }
        _ => Ok(dp::terms(&costs.graph, ring, steps, budget)?),
    }
}

fn by_stencil<R: Ring>(
    arena: &Arena,
    ring: &R,
    modulus: Modulus,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<R::Value>, Halt> {
    let mut terms = Vec::with_capacity(steps as usize + 1);
    let mut push = |term| terms.push(ring.small(term));
    stencil::run(arena, modulus, steps, Output::EveryStep(&mut push), budget)?;
    Ok(terms)
}
