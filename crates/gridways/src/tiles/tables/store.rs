//! The store that finds, builds and keeps tables.

use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, TryLockError};
use std::time::Duration;

use super::database::Shape;
use super::key::Key;
use super::{Database, Folder, TableInfo, TableOptions, TableSet};
use crate::limits::Budget;
use crate::outcome::{Halt, conclude};
use crate::tiles::Board;
use crate::{Error, ErrorKind, Limits, Outcome};

/// Where the optimal solver keeps its tables. They are built on first use.
///
/// Clones share what is loaded, so keep one and hand it to every question. A table file that is
/// damaged is built again, and if the folder cannot be written the solver works from memory.
///
/// ```
/// use gridways::tiles::{TableOptions, Tables};
/// use gridways::{Limits, Size};
///
/// let tables = Tables::in_memory();
/// let options = TableOptions::new().size(Size::new(3, 3));
/// let built = tables.build(&options, &Limits::new())?.answer()?;
/// assert_eq!(tables.list(&options)?, [built]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Tables {
    folder: Option<Folder>,
    slots: Arc<Mutex<HashMap<Key, Arc<Slot>>>>,
}

#[derive(Default)]
struct Slot {
    database: OnceLock<Arc<Database>>,
    /// Held by the thread that loads or builds it.
    filling: Mutex<()>,
}

impl Tables {
    /// A store that touches no file.
    pub fn in_memory() -> Self {
        Self::default()
    }

    /// A store that also keeps its tables in `folder`, which it creates when it needs to.
    #[cfg(feature = "system")]
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(Folder(folder.into())), ..Self::default() }
    }

    /// A store in the folder that the command line uses: `$GRIDWAYS_CACHE`, else `gridways` in
    /// the platform's folder for caches. Nothing else in the library reads the environment.
    #[cfg(feature = "system")]
    pub fn user_cache() -> Self {
        Self { folder: Folder::of_user(), ..Self::default() }
    }

    /// The folder that holds the files, if there is one.
    pub fn folder(&self) -> Option<PathBuf> {
        self.folder.as_ref().map(Folder::location)
    }

    /// The tables that match `options`. Every file is read through, to check it: O(bytes).
    pub fn list(&self, options: &TableOptions) -> Result<Vec<TableInfo>, Error> {
        Ok(options.matching()?.filter_map(|key| self.info(key, true)).collect())
    }

    /// Makes sure of the tables for a size and a goal, the small ones unless `options` says
    /// otherwise. Small tables take up to a few seconds, and large ones up to a few minutes.
    /// Here, a folder that cannot be written is an error.
    pub fn build(
        &self,
        options: &TableOptions,
        limits: &Limits,
    ) -> Result<Outcome<TableInfo>, Error> {
        let key = options.key()?;
        if let Some(sound) = self.info(key, true).filter(|info| self.is_settled(info)) {
            return Ok(Outcome::Answered(sound));
        }
        self.folder.as_ref().map(Folder::check_writable).transpose()?;
        conclude(self.fill(key, &limits.start(), true).and_then(|database| {
            self.folder.as_ref().map(|folder| folder.save(&database)).transpose()?;
            Ok(self.info(key, false).unwrap_or_else(|| TableInfo::in_memory(&database)))
        }))
    }

    /// Removes the tables that match `options` from memory and from the folder, and lists them
    /// without checking them. No other file is touched.
    pub fn clear(&self, options: &TableOptions) -> Result<Vec<TableInfo>, Error> {
        let mut removed = Vec::new();
        for key in options.matching()? {
            let Some(info) = self.info(key, false) else { continue };
            if let (Some(folder), Some(_)) = (&self.folder, &info.file) {
                folder.remove(key)?;
            }
            self.slots.lock().unwrap_or_else(PoisonError::into_inner).remove(&key);
            removed.push(info);
        }
        Ok(removed)
    }

    /// With no `set`: the large tables if they are there and fit in memory, else the small.
    pub(crate) fn database(
        &self,
        goal: &Board,
        set: Option<TableSet>,
        budget: &Budget,
    ) -> Result<Arc<Database>, Halt> {
        let key = |set| Key::new(goal.size(), goal.blank(), set);
        if set.is_none() && self.info(key(TableSet::Large)?, false).is_some() {
            match self.fill(key(TableSet::Large)?, budget, false) {
                Err(Halt::Refused(error)) if error.kind() == ErrorKind::TooLarge => {}
                large => return large,
            }
        }
        self.fill(key(set.unwrap_or_default())?, budget, false)
    }

    /// From memory, else from the folder, else built. If `caller_saves`, the folder is left alone.
    fn fill(&self, key: Key, budget: &Budget, caller_saves: bool) -> Result<Arc<Database>, Halt> {
        let slot = self.slot(key);
        let _filling = loop {
            if let Some(database) = slot.database.get() {
                return Ok(database.clone());
            }
            match slot.filling.try_lock() {
                Ok(guard) => break guard,
                Err(TryLockError::Poisoned(guard)) => break guard.into_inner(),
                // Polled, so that a thread that waits still heeds its own limits.
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            }
            budget.check()?;
        };
        if let Some(database) = slot.database.get() {
            return Ok(database.clone());
        }
        let folder = self.folder.as_ref().filter(|_| !caller_saves);
        let stored = folder.map(|folder| folder.load(key, budget)).transpose()?.flatten();
        let database = match stored {
            Some(database) => database,
            None => {
                let database = Shape::new(key, budget)?.build(budget)?;
                // A folder that cannot be written only costs the next process some time.
                let _ = folder.map(|folder| folder.save(&database));
                database
            }
        };
        Ok(slot.database.get_or_init(|| Arc::new(database)).clone())
    }

    fn slot(&self, key: Key) -> Arc<Slot> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone()
    }

    /// The file for `key`, else what memory holds of it.
    fn info(&self, key: Key, verify: bool) -> Option<TableInfo> {
        let stored = self.folder.as_ref().and_then(|folder| folder.info(key, verify));
        stored.or_else(|| Some(TableInfo::in_memory(self.slot(key).database.get()?)))
    }

    /// Whether building again would change nothing.
    fn is_settled(&self, info: &TableInfo) -> bool {
        !info.damaged && info.file.is_some() == self.folder.is_some()
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("folder", &self.folder()).finish_non_exhaustive()
    }
}
