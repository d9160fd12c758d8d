//! Holds one set of tables in memory. One thread loads or builds it while the others wait.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use gridways_core::internal::{Budget, BuildLock, Halt};

use crate::pattern_db::Database;

#[derive(Default)]
pub(crate) struct Slot {
    database: OnceLock<Arc<Database>>,
    /// Held by the thread that loads or builds it.
    filling: BuildLock,
    /// Set once the file is found damaged, so that a batch does not read it again for each board.
    has_damaged_file: AtomicBool,
}

impl Slot {
    pub(crate) fn get(&self) -> Option<Arc<Database>> {
        self.database.get().cloned()
    }

    /// The tables in the slot, after calling `make` if it is empty. If `make` fails, the next
    /// caller tries again.
    pub(crate) fn fill(
        &self,
        budget: &Budget,
        make: impl FnOnce() -> Result<Database, Halt>,
    ) -> Result<Arc<Database>, Halt> {
        if let Some(database) = self.get() {
            return Ok(database);
        }
        let _filling = self.filling.acquire(budget)?;
        let database = self.get().map_or_else(|| make().map(Arc::new), Ok)?;
        Ok(self.database.get_or_init(|| database).clone())
    }

    pub(crate) fn has_damaged_file(&self) -> bool {
        self.has_damaged_file.load(Ordering::Relaxed)
    }

    pub(crate) fn note_damaged_file(&self) {
        self.has_damaged_file.store(true, Ordering::Relaxed);
    }
}
