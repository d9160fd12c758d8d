//! What a maze keeps between queries. `store` holds the parts and updates them after edits,
//! `context` builds them, and `policy` alone decides when an optional part is worth building.

mod context;
mod history;
mod policy;
mod scratch;
mod store;

pub(crate) use context::Context;
pub(crate) use history::Revision;
pub(crate) use policy::FLOODS_FOR_REGIONS;
pub(crate) use scratch::{BorrowedScratch, Scratch, Searches};
pub(crate) use store::{Cache, Part};
