//! One count of walks with a given number of moves, by whichever algorithm is cheapest.

use dashu_int::ops::BitTest;
use gridways_core::internal::{Budget, Halt};

use super::cost_model::{self, Algorithm, CostModel};
use super::stencil::{self, Output};
use super::terms::{first_terms, reduce};
use super::{dp, nth_term, recursion, riders};
use crate::algebra::{Integers, Modulus, Remainders, Ring, primes_below};
use crate::graph::arena::Arena;
use crate::graph::{exact_length, infinite};
use crate::model::setup::Setup;
use crate::{Method, UBig};

/// The number of walks of `steps` moves to the target, which may be any cell.
pub(crate) fn total(setup: &Setup, steps: u64, budget: &Budget) -> Result<UBig, Halt> {
    match setup.modulus {
        Some(modulus) => total_in(setup, &modulus, steps, budget),
        None => total_in(setup, &Integers, steps, budget),
    }
}

fn total_in<R: Ring>(setup: &Setup, ring: &R, steps: u64, budget: &Budget) -> Result<UBig, Halt> {
    // A leaper can end only on a certain lattice of cells: for a knight, those of one colour.
    let has_ends = setup.from.is_some() && setup.to.is_some();
    let has_lattice = has_ends && setup.is_flat() && !setup.rides() && !setup.at_most;
    if setup.method == Method::Auto && has_lattice && !infinite::may_end_after(setup, steps) {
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
    let moves_to_make = riders::moves_to_make(setup, arena, steps);
    if riders::is_best(setup, arena, moves_to_make, budget) {
        return riders::total(setup, arena, ring, (steps, moves_to_make), budget);
    }
    let costs = CostModel::for_total(arena, setup.modulus, steps, budget)?;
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
    let total = match algorithm {
        Algorithm::Stencil => return by_stencil(setup, arena, steps, budget),
        Algorithm::Graph => {
            graph.total(ring, &dp::counts(graph, ring, steps, setup.at_most, budget)?)
        }
        Algorithm::NthTerm => {
            let proof = nth_term::steps_to_prove(costs.period, setup.at_most);
            let mut terms = first_terms(&costs, ring, proof, budget)?;
            if setup.at_most {
                ring.accumulate(&mut terms);
            }
            nth_term::count(ring, terms, costs.period, steps, budget)?
        }
    };
    Ok(R::to_count(total))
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
