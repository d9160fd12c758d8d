//! The counts for 0, 1, 2, … moves, by whichever algorithm is cheapest.

use gridways_core::internal::{Budget, Halt};

use super::cost_model::{self, Algorithm, CostModel};
use super::stencil::{self, Output};
use super::{dp, recursion, riders};
use crate::algebra::{Integers, Modulus, Ring};
use crate::feasibility::check_time;
use crate::graph::arena::Arena;
use crate::graph::move_graph::Graph;
use crate::model::setup::Setup;
use crate::{Method, UBig};

/// The number of walks of each length from 0 to `steps`.
pub(crate) fn series(setup: &Setup, steps: u64, budget: &Budget) -> Result<Vec<UBig>, Halt> {
    let arena = &setup.counting_arena(Some(steps), budget)?;
    match setup.modulus {
        _ if setup.method == Method::Recursion => by_recursion(setup, arena, steps, budget),
        Some(modulus) if cost_model::is_stencil_cheap(setup, arena, steps)? => {
            by_stencil(arena, modulus, steps, budget)
                .map(|terms| finish(setup, &modulus, terms, steps))
        }
        Some(modulus) if riders::is_best(setup, arena, steps, budget) => {
            riders::terms(arena, &modulus, steps, budget)
                .map(|terms| finish(setup, &modulus, terms, steps))
        }
        None if riders::is_best(setup, arena, steps, budget) => {
            riders::terms(arena, &Integers, steps, budget)
                .map(|terms| finish(setup, &Integers, terms, steps))
        }
        _ => by_plan(setup, arena, steps, budget),
    }
}

/// `count` modulo `modulus`, if there is one.
pub(crate) fn reduce(count: impl Into<UBig>, modulus: Option<Modulus>) -> UBig {
    modulus.into_iter().fold(count.into(), |count, modulus| (count % modulus.value()).into())
}

fn by_recursion(
    setup: &Setup,
    arena: &Arena,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<UBig>, Halt> {
    let mut terms = vec![0u64; steps as usize + 1];
    recursion::each_walk(arena, steps, budget, |length, _| terms[length as usize] += 1)?;
    let mut sum = 0;
    let terms = terms.into_iter().map(|term| {
        sum += term;
        reduce(if setup.at_most { sum } else { term }, setup.modulus)
    });
    Ok(terms.collect())
}

fn by_plan(setup: &Setup, arena: &Arena, steps: u64, budget: &Budget) -> Result<Vec<UBig>, Halt> {
    cost_model::check_board(arena, steps)?;
    let costs = CostModel::new(
        arena,
        Graph::reduced_by_symmetry(arena, budget)?,
        setup.modulus,
        steps,
        budget,
    )?;
    costs.check_digits()?;
    costs.require(2.0 * costs.graph.len() as f64 + steps as f64 / 2.0, costs.steps, budget)?;
    let cost = costs.stepping(costs.steps, setup.modulus.is_some()).1;
    check_time(cost, "this series", cost_model::fix(setup.modulus))?;
    Ok(match setup.modulus {
        Some(modulus) => finish(
            setup,
            &modulus,
            modular_terms(arena, &costs, modulus, costs.steps, budget)?,
            steps,
        ),
        None => finish(
            setup,
            &Integers,
            dp::terms(&costs.graph, &Integers, costs.steps, budget)?,
            steps,
        ),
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

/// The walks of exactly 0, 1, …, `steps` moves, by the cheaper algorithm.
pub(crate) fn modular_terms(
    arena: &Arena,
    costs: &CostModel,
    modulus: Modulus,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<u64>, Halt> {
    match costs.stepping(steps, true).0 {
        Algorithm::Stencil => by_stencil(arena, modulus, steps, budget),
        _ => Ok(dp::terms(&costs.graph, &modulus, steps, budget)?),
    }
}

fn by_stencil(
    arena: &Arena,
    modulus: Modulus,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<u64>, Halt> {
    let mut terms = Vec::with_capacity(steps as usize + 1);
    stencil::run(arena, modulus, steps, Output::EveryStep(&mut |term| terms.push(term)), budget)?;
    Ok(terms)
}
