//! Keeping tables in memory and on disk, so that each set is built once.

#[cfg(feature = "system")]
pub(super) mod file;
#[cfg_attr(not(feature = "system"), path = "no_folder.rs")]
mod folder;
pub(super) mod listing;
mod slot;
pub(super) mod store;

use folder::Folder;
