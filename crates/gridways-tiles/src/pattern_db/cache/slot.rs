//! Holds one set of tables in memory. One thread loads or builds it while the others wait.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use gridways_core::internal::{Budget, BuildLock, Halt};

use crate::pattern_db::Set;

#[derive(Default)]
pub(crate) struct Slot {
    set: OnceLock<Set>,
    /// Held by the thread that loads or builds it.
    filling: BuildLock,
    /// Set once the file is found damaged, so that a batch does not read it again for each board.
    has_damaged_file: AtomicBool,
}

impl Slot {
    pub(crate) fn get(&self) -> Option<Set> {
        self.set.get().cloned()
    }

    /// The tables in the slot, after calling `make` if it is empty. If `make` fails, the next
    /// caller tries again.
    pub(crate) fn fill(
        &self,
        budget: &Budget,
        make: impl FnOnce() -> Result<Set, Halt>,
    ) -> Result<Set, Halt> {
        if let Some(set) = self.get() {
            return Ok(set);
        }
        let _filling = self.filling.acquire(budget)?;
        let set = self.get().map_or_else(make, Ok)?;
        Ok(self.set.get_or_init(|| set).clone())
    }

    pub(crate) fn has_damaged_file(&self) -> bool {
        self.has_damaged_file.load(Ordering::Relaxed)
    }

    pub(crate) fn note_damaged_file(&self) {
        self.has_damaged_file.store(true, Ordering::Relaxed);
    }
}
