//! Counts of the shortest walks, or of walks of any length.

use gridways_core::internal::{Budget, Halt, SizeExt, TableExt};

use super::acyclic::{self, Acyclic};
use super::monotone::{self, Order};
use super::per_cell::require_table;
use crate::algebra::Ring;
use crate::graph::arena::Arena;
use crate::model::setup::Setup;
use crate::{Count, Steps, Table, UBig};

pub(crate) fn of_all_lengths<R: Ring>(
    setup: &Setup,
    ring: &R,
    budget: &Budget,
) -> Result<Count, Halt> {
    let arena = acyclic::arena(setup, budget)?;
    if let Some(order) = Order::of(&arena).filter(|_| setup.steps == Steps::Any) {
        return in_one_pass(setup, &arena, order, ring, budget);
    }
    let acyclic = Acyclic::new(setup, arena, budget)?;
    let (graph, counts) = (&acyclic.graph, acyclic.counts(ring, setup.each, budget)?);
    if setup.each {
        require_table(&acyclic.arena, budget)?;
        let table = graph.table(&acyclic.arena, counts.into_iter().map(R::to_count));
        return Ok(Count { counts: Some(table), ..Count::default() });
    }
    let total = graph.total(ring, &counts);
    let end = graph.targets.first().filter(|_| setup.steps == Steps::Fewest);
    let steps = end.map(|&end| graph.depths[end as usize].into());
    Ok(Count { count: Some(R::to_count(total)), steps, ..Count::default() })
}

fn in_one_pass<R: Ring>(
    setup: &Setup,
    arena: &Arena,
    order: Order,
    ring: &R,
    budget: &Budget,
) -> Result<Count, Halt> {
    if !setup.each {
        let mut total = R::Value::default();
        monotone::each_count(arena, order, ring, budget, |_, count| {
            ring.add(&mut total, &count);
            0
        })?;
        return Ok(Count { count: Some(R::to_count(total)), ..Count::default() });
    }
    require_table(arena, budget)?;
    let mut counts = vec![UBig::ZERO; arena.size().cells()];
    monotone::each_count(arena, order, ring, budget, |cell, count| {
        let bytes = size_of::<UBig>() + 9 * R::words(&count);
        counts[arena.size().index(cell)] = R::to_count(count);
        bytes
    })?;
    Ok(Count { counts: Some(Table::new(arena.size(), counts)), ..Count::default() })
}
