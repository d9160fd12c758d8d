//! What the optimal solver looks up: pattern databases and a pruning automaton, built and cached.

mod automaton;
mod bytes;
mod database;
#[cfg(feature = "system")]
mod file;
#[cfg_attr(not(feature = "system"), path = "no_folder.rs")]
mod folder;
mod key;
mod listing;
mod partition;
mod pattern;
mod slot;
mod space;
mod store;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;

pub(super) use automaton::Automaton;
pub(super) use database::Database;
use folder::Folder;
pub(super) use key::MOST_CELLS;
pub use key::TableSet;
pub use listing::{TableInfo, TableOptions};
pub(super) use partition::View;
pub(super) use pattern::{Lookup, Reader};
pub(super) use space::Placement;
pub use store::Tables;
pub(super) use symmetry::Symmetry;
