//! The place in memory of one set of tables, which one thread fills while the others wait.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use gridways_core::internal::{Budget, BuildLock, Halt};

use crate::pattern_db::Database;

#[derive(Default)]
pub(crate) struct Slot {
    database: OnceLock<Arc<Database>>,
    /// Held by the thread that loads or builds it.
    filling: BuildLock,
    /// So that a batch does not read a damaged file once for each board.
    has_damaged_file: AtomicBool,
}

impl Slot {
    pub(crate) fn get(&self) -> Option<Arc<Database>> {
        self.database.get().cloned()
    }

    /// What the slot holds, else what `make` gives. If that fails, the next caller tries again.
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
