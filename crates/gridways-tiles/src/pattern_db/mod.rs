//! Additive pattern databases (Korf and Felner, 2002) and a pruning automaton: the tables that the
//! optimal solver looks up. Partial goals and multi-tile moves have other tables, in `projection`.

mod automaton;
mod bytes;
mod cache;
mod database;
mod key;
mod partition;
mod pattern;
mod projection;
mod ranking;
mod retrograde;
mod set;
mod symmetry;
#[cfg(test)]
mod tests;

pub(crate) use automaton::Automaton;
pub(crate) use bytes::prefetch;
pub use cache::listing::{TableInfo, TableOptions};
pub use cache::store::Tables;
pub(crate) use database::Database;
#[cfg(test)]
pub(crate) use database::TableLayout;
#[cfg(test)]
pub(crate) use key::Key;
pub(crate) use key::MAX_CELLS;
pub use key::TableSet;
pub(crate) use partition::View;
pub(crate) use pattern::{Lookup, Reader};
pub(crate) use projection::{
    Compact, Probe, Projections, SHIFTS, Successors, Table, View as ProjectedView,
};
pub(crate) use ranking::Placement;
pub(crate) use set::{Set, SetKey};
pub(crate) use symmetry::Symmetry;
