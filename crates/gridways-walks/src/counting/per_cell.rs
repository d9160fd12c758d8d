//! A count for each cell, of walks with a given number of moves.

use gridways_core::internal::{Budget, Halt, SizeExt, TableExt};

use super::cost_model::{self, Algorithm, CostModel};
use super::stencil::{self, Output};
use super::terms::reduce;
use super::{dp, nth_term, recursion, riders};
use crate::algebra::{Integers, Modulus, Ring};
use crate::graph::arena::Arena;
use crate::graph::move_graph::Graph;
use crate::model::setup::Setup;
use crate::{Count, Error, Method, Table, UBig};

pub(crate) fn require_table(arena: &Arena, budget: &Budget) -> Result<(), Error> {
    budget.require((arena.size().cells() * (size_of::<UBig>() + 8)) as u64, "a table of each cell")
}

pub(crate) fn to_each_cell(setup: &Setup, steps: u64, budget: &Budget) -> Result<Count, Halt> {
    let arena = &setup.arena(Some(steps), budget)?;
    require_table(arena, budget)?;
    let counts = match setup.modulus {
        _ if setup.method == Method::Recursion => {
            let mut counts = vec![0u64; arena.size().cells()];
            recursion::each_walk(arena, steps, budget, |length, cell| {
                counts[arena.size().index(cell)] += u64::from(setup.at_most || length == steps);
            })?;
            let counts = counts.into_iter().map(|count| reduce(count, setup.modulus));
            Table::new(arena.size(), counts.collect())
        }
        Some(modulus) if !setup.at_most && cost_model::is_stencil_cheap(setup, arena, steps)? => {
            table_by_stencil(arena, modulus, steps, budget)?
        }
        Some(modulus) => table(setup, arena, &modulus, steps, budget)?,
        None => table(setup, arena, &Integers, steps, budget)?,
    };
    let origin = setup.is_infinite().then_some(arena.origin);
    Ok(Count { counts: Some(counts), origin, ..Count::default() })
}

/// The total and the table of counts after each of 0, 1, …, `steps` moves.
pub(crate) fn after_each_move<R: Ring>(
    setup: &Setup,
    arena: &Arena,
    ring: &R,
    steps: u64,
    budget: &Budget,
) -> Result<(Vec<UBig>, Vec<Table<UBig>>), Halt> {
    let table_bytes = (arena.size().cells() as u64 + 4) * size_of::<UBig>() as u64;
    let mut bytes = table_bytes.saturating_mul(steps + 4);
    budget.require(bytes, "a table for each move")?;
    let graph = Graph::new(arena, Some(steps), budget)?;
    let mut layer = dp::Layer::new(&graph, ring, setup.at_most, steps, budget);
    let (mut sums, mut tables) = (Vec::new(), Vec::new());
    for step in 0..=steps {
        if step > 0 {
            layer.advance()?;
        }
        bytes += layer.counts.iter().map(|count| 9 * (R::words(count) as u64 - 1)).sum::<u64>();
        budget.fits(bytes + graph.bytes())?;
        sums.push(R::to_count(layer.total()));
        tables.push(graph.table(arena, layer.counts.iter().cloned().map(R::to_count)));
    }
    Ok((sums, tables))
}

fn table<R: Ring>(
    setup: &Setup,
    arena: &Arena,
    ring: &R,
    steps: u64,
    budget: &Budget,
) -> Result<Table<UBig>, Halt> {
    if riders::is_best(setup, arena, steps, budget) {
        return riders::table(setup, arena, ring, steps, budget);
    }
    cost_model::check_board(arena, steps)?;
    let graph = Graph::new(arena, Some(steps), budget)?;
    let costs = CostModel::new(arena, graph, setup.modulus, steps, budget)?;
    costs.check_digits()?;
    let counts = match (costs.choose(setup, budget)?, setup.modulus) {
        (Algorithm::Stencil, Some(modulus)) => {
            return table_by_stencil(arena, modulus, costs.steps, budget);
        }
        (Algorithm::NthTerm, _) => {
            nth_term::counts(&costs.graph, ring, costs.steps, setup.at_most, budget)?
        }
        _ => dp::counts(&costs.graph, ring, costs.steps, setup.at_most, budget)?,
    };
    Ok(costs.graph.table(arena, counts.into_iter().map(R::to_count)))
}

fn table_by_stencil(
    arena: &Arena,
    modulus: Modulus,
    steps: u64,
    budget: &Budget,
) -> Result<Table<UBig>, Halt> {
    let mut counts = vec![UBig::ZERO; arena.size().cells()];
    let mut set = |cell, count: u64| counts[arena.size().index(cell)] = count.into();
    stencil::run(arena, modulus, steps, Output::EveryCell(&mut set), budget)?;
    Ok(Table::new(arena.size(), counts))
}
