//! One count of walks with a given number of moves, by whichever algorithm is cheapest.

use dashu_int::ops::BitTest;
use gridways_core::internal::{Budget, Halt};

use super::cost_model::{self, Algorithm, CostModel};
use super::stencil::{self, Output};
use super::terms::{modular_terms, reduce};
use super::{dp, nth_term, recursion, riders};
use crate::algebra::{Integers, Modulus, Remainders, Ring, primes_below};
use crate::graph::arena::Arena;
use crate::graph::move_graph::Graph;
use crate::graph::{exact_length, infinite};
use crate::model::setup::Setup;
use crate::{Method, UBig};

/// The walks of `steps` moves to one cell or to any.
pub(crate) fn total(setup: &Setup, steps: u64, budget: &Budget) -> Result<UBig, Halt> {
    let coloured = setup.from.is_some() && setup.to.is_some() && !setup.rides() && !setup.at_most;
    if setup.method == Method::Auto && coloured && !infinite::may_end_after(setup, steps) {
        return Ok(UBig::ZERO);
    }
    let arena = &setup.counting_arena(Some(steps), budget)?;
    if setup.method == Method::Recursion {
        let mut total = 0u64;
        let counted = |length| setup.at_most || length == steps;
        recursion::each_walk(arena, steps, budget, |length, _| {
            total += u64::from(counted(length))
        })?;
        return Ok(reduce(total, setup.modulus));
    }
    if cost_model::is_stencil_cheap(setup, arena, steps)? {
        return by_stencil(setup, arena, steps, budget);
    }
    let first_terms = riders::first_terms(setup, arena, steps);
    if riders::is_best(setup, arena, first_terms, budget) {
        return match setup.modulus {
            Some(modulus) => riders::total(setup, arena, &modulus, (steps, first_terms), budget),
            None => riders::total(setup, arena, &Integers, (steps, first_terms), budget),
        };
    }
    cost_model::check_board(arena, steps)?;
    let costs = CostModel::new(
        arena,
        Graph::reduced_by_symmetry(arena, budget)?,
        setup.modulus,
        steps,
        budget,
    )?;
    let (graph, steps) = (&costs.graph, costs.steps);
    if graph.targets.is_empty() || !setup.at_most && !graph.may_end_after(steps, costs.period) {
        return Ok(UBig::ZERO);
    }
    let algorithm = match costs.check_digits().and_then(|()| costs.choose(setup, budget)) {
        Err(_) if !setup.at_most && !exact_length::exists(graph, steps, budget)? => {
            return Ok(UBig::ZERO);
        }
        algorithm => algorithm?,
    };
    let proof = nth_term::steps_to_prove(costs.period, setup.at_most);
    match (algorithm, setup.modulus) {
        (Algorithm::Stencil, _) => by_stencil(setup, arena, steps, budget),
        (Algorithm::Graph, Some(modulus)) => by_graph(setup, &costs, &modulus, budget),
        (Algorithm::Graph, None) => by_graph(setup, &costs, &Integers, budget),
        (Algorithm::NthTerm, Some(modulus)) => {
            let terms = modular_terms(arena, &costs, modulus, proof, budget)?;
            by_nth_term(setup, &costs, &modulus, terms, budget)
        }
        (Algorithm::NthTerm, None) => by_nth_term(
            setup,
            &costs,
            &Integers,
            dp::terms(graph, &Integers, proof, budget)?,
            budget,
        ),
    }
}

fn by_graph<R: Ring>(
    setup: &Setup,
    costs: &CostModel,
    ring: &R,
    budget: &Budget,
) -> Result<UBig, Halt> {
    let counts = dp::counts(&costs.graph, ring, costs.steps, setup.at_most, budget)?;
    Ok(R::to_count(costs.graph.total(ring, &counts)))
}

fn by_nth_term<R: Ring>(
    setup: &Setup,
    costs: &CostModel,
    ring: &R,
    mut terms: Vec<R::Value>,
    budget: &Budget,
) -> Result<UBig, Halt> {
    if setup.at_most {
        ring.accumulate(&mut terms);
    }
    nth_term::count(ring, terms, costs.period, costs.steps, budget).map(R::to_count)
}

/// Counts with the stencil. An exact count is rebuilt from its remainders modulo several primes.
fn by_stencil(setup: &Setup, arena: &Arena, steps: u64, budget: &Budget) -> Result<UBig, Halt> {
    let remainder = |modulus: Modulus| {
        let mut total = 0;
        if setup.at_most {
            let mut add = |term| modulus.add(&mut total, &term);
            stencil::run(arena, modulus, steps, Output::EveryStep(&mut add), budget)?;
        } else {
            stencil::run(arena, modulus, steps, Output::Last(&mut total), budget)?;
        }
        Ok::<_, Halt>(total)
    };
    if let Some(modulus) = setup.modulus {
        return Ok(remainder(modulus)?.into());
    }
    let (mut known, bits) =
        (Remainders::new(1), cost_model::max_bits(arena, steps).ceil() as usize);
    for prime in primes_below(stencil::NARROW_MODULUS) {
        known.add(prime, &[remainder(prime)?]);
        if known.is_enough_for(bits) {
            break;
        }
    }
    debug_assert!(known.values[0].bit_len() <= bits);
    Ok(Integers::to_count(known.values.remove(0)))
}
