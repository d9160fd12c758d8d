//! Pattern databases for partial goals and for multi-tile moves (Culberson and Schaeffer, 1998).
//!
//! A *projection* gives each class of tiles a *colour*, and forgets the difference between tiles of
//! one colour. Its table holds the exact distance from every arrangement of the colours and the
//! blank to the projected goal. Every move of the puzzle is a move of the projection, in either
//! metric, so that distance is a lower bound. Moves of tiles that the goal does not name count too.

mod build;
mod compact;
mod key;
mod multiset;
mod plan;
mod successors;
mod table;
#[cfg(test)]
mod tests;

use gridways_core::internal::{Budget, Halt, parallel};

pub(crate) use self::compact::{Compact, SHIFTS};
pub(crate) use self::key::ProjectedKey;
use self::plan::Plan;
pub(crate) use self::plan::View;
pub(crate) use self::successors::Successors;
pub(crate) use self::table::{Probe, Table};
use super::bytes::Bytes;
use super::retrograde::BuildProgress;

/// The tables for one goal and metric.
pub(crate) struct Projections {
    pub(crate) key: ProjectedKey,
    pub(crate) tables: Vec<Table>,
    /// The estimate is the greatest distance in any view.
    pub(crate) views: Vec<View>,
    pub(crate) successors: Successors,
    /// The number of entries in the next larger set, if it has more.
    pub(crate) larger_entries: Option<u64>,
}

impl Projections {
    pub(crate) fn build(key: ProjectedKey, budget: &Budget) -> Result<Self, Halt> {
        let plan = Plan::new(key);
        let scratch = plan.projections.iter().map(|it| build::scratch_bytes(it, key.metric));
        require(key, &plan, scratch.clone().max().unwrap_or(0), "building", budget)?;
        let fits_all = require(key, &plan, scratch.sum(), "building", budget).is_ok();
        let progress = BuildProgress::start(key.set, plan.entries(), budget)?;
        let build = |projection| build::table(projection, key.metric, &progress);
        let threads = if fits_all { budget.threads() } else { 1 };
        let tables = parallel::map(threads, &plan.projections, build);
        let tables = tables.into_iter().collect::<Result<_, _>>()?;
        Ok(Self::fill(key, plan, tables))
    }

    fn fill(key: ProjectedKey, plan: Plan, tables: Vec<Bytes>) -> Self {
        let larger = key.set.larger().map(|set| Plan::new(key.with_set(set)).entries());
        let larger_entries = larger.filter(|&larger| larger > plan.entries());
        let tables = plan.projections.into_iter().zip(tables);
        let tables =
            tables.map(|(projection, bytes)| Table::new(projection, key.metric, bytes)).collect();
        let successors = Successors::new(key.size, key.metric);
        Self { key, tables, views: plan.views, successors, larger_entries }
    }
}

#[cfg(feature = "system")]
impl Projections {
    /// Bytes that describe each projection for `key`, for the header of a file.
    pub(crate) fn description(key: ProjectedKey) -> Vec<u8> {
        let projections = Plan::new(key).projections;
        let described = projections.iter().flat_map(table::Projection::description);
        [projections.len() as u8].into_iter().chain(described).collect()
    }

    /// The tables that `read` gives, when it is told their lengths.
    pub(crate) fn load<E: From<Halt>>(
        key: ProjectedKey,
        budget: &Budget,
        read: impl FnOnce(Vec<usize>) -> Result<Vec<Bytes>, E>,
    ) -> Result<Self, E> {
        let plan = Plan::new(key);
        require(key, &plan, 0, "holding", budget)?;
        let tables = read(plan.projections.iter().map(table::Projection::table_bytes).collect())?;
        Ok(Self::fill(key, plan, tables))
    }
}

/// Refuses the work if the tables and `extra` more bytes do not fit the memory limit.
fn require(
    key: ProjectedKey,
    plan: &Plan,
    extra: u64,
    verb: &str,
    budget: &Budget,
) -> Result<(), Halt> {
    let tables: usize = plan.projections.iter().map(table::Projection::table_bytes).sum();
    let work = format!("{verb} the {} tables for {}", key.set, key.size);
    Ok(budget.require(tables as u64 + extra, &work)?)
}
