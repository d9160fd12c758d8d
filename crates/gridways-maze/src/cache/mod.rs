//! What a maze keeps between questions. `store` holds it and follows edits, `context` builds each
//! part, and `policy` alone decides when an optional part is worth building.

mod accounts;
mod census;
mod context;
mod history;
mod policy;
mod scratch;
mod sliced;
mod store;

pub(crate) use accounts::Topic;
pub(crate) use context::Context;
pub(crate) use history::Revision;
pub(crate) use policy::Speedup;
pub(crate) use scratch::{BorrowedScratch, Scratch, Searches};
pub(crate) use store::Cache;
