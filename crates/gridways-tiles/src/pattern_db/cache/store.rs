//! The store that finds, builds and keeps tables.

use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use gridways_core::internal::parallel::lock;
use gridways_core::internal::{Budget, ErrorExt, Halt, LimitsExt, conclude};

use super::Folder;
use super::slot::Slot;
use crate::pattern_db::key::Key;
use crate::pattern_db::{Set, SetKey, TableInfo, TableOptions, TableSet};
use crate::{Error, Limits, Outcome};

/// The most small sets of projections that are kept in memory. Each partial goal may need its own.
const MAX_SMALL_PROJECTIONS: usize = 32;

/// Where the optimal solver keeps its tables. They are built on first use.
///
/// Clones share the loaded tables, so keep one `Tables` and pass it to every call. A damaged table
/// file is rebuilt. If the folder cannot be written, the solver keeps its tables in memory.
///
/// ```
/// use gridways_tiles::{Limits, Size, TableOptions, Tables};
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
    slots: Arc<Mutex<HashMap<SetKey, Arc<Slot>>>>,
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

    /// Lists the tables that match `options`. Each file is read in full, to verify its checksum:
    /// O(bytes).
    pub fn list(&self, options: &TableOptions) -> Result<Vec<TableInfo>, Error> {
        Ok(self.matching(options)?.into_iter().filter_map(|key| self.info(key, true)).collect())
    }

    /// Builds the tables for a size and a goal, unless they are already there. They are the small
    /// ones unless `options` says otherwise. Small tables take up to a few seconds, and large ones
    /// up to a few minutes. It is an error if the folder cannot be written.
    pub fn build(
        &self,
        options: &TableOptions,
        limits: &Limits,
    ) -> Result<Outcome<TableInfo>, Error> {
        let key = options.key()?;
        if let Some(existing) = self.info(key, true).filter(|info| self.is_up_to_date(info)) {
            return Ok(Outcome::Answered(existing));
        }
        self.folder.as_ref().map(Folder::check_writable).transpose()?;
        let budget = limits.start();
        let built = self.slot(key).fill(&budget, || key.build(&budget));
        conclude(built.and_then(|set| {
            self.folder.as_ref().map(|folder| folder.save(&set)).transpose()?;
            Ok(self.info(key, false).unwrap_or_else(|| TableInfo::in_memory(&set)))
        }))
    }

    /// Removes the tables that match `options` from memory and from the folder, and lists them
    /// without checking them. No other file is touched.
    pub fn clear(&self, options: &TableOptions) -> Result<Vec<TableInfo>, Error> {
        let mut removed = Vec::new();
        for key in self.matching(options)? {
            let Some(info) = self.info(key, false) else { continue };
            if let (Some(folder), Some(_)) = (&self.folder, &info.file) {
                folder.remove(key)?;
            }
            lock(&self.slots).remove(&key);
            removed.push(info);
        }
        Ok(removed)
    }

    /// The keys that match `options` and may have tables, in the order of a listing.
    fn matching(&self, options: &TableOptions) -> Result<Vec<SetKey>, Error> {
        let mut projected = self.folder.as_ref().map(Folder::projected_keys).unwrap_or_default();
        projected
            .extend(lock(&self.slots).keys().filter(|key| matches!(key, SetKey::Projected(_))));
        projected.sort_by_key(|key| {
            if let SetKey::Projected(key) = key { Some(key.order()) } else { None }
        });
        projected.dedup();
        options.select(Key::all().map(SetKey::Additive).chain(projected))
    }

    /// The tables for `key`: from memory, else from the folder, else newly built. They are of the
    /// given `set`. With none, they are the largest that are cached, or else the small.
    pub(crate) fn get(
        &self,
        key: SetKey,
        set: Option<TableSet>,
        budget: &Budget,
    ) -> Result<Set, Halt> {
        let key = key.with_set(set.unwrap_or_default());
        for larger in [TableSet::Huge, TableSet::Large] {
            if set.is_some() || key.with_set(larger).set() != larger {
                continue;
            }
            match self.if_cached(key.with_set(larger), budget) {
                Err(Halt::Refused(_)) | Ok(None) => {}
                Err(stopped) => return Err(stopped),
                Ok(Some(large)) => return Ok(large),
            }
        }
        self.slot(key).fill(budget, || match &self.folder {
            Some(folder) => {
                folder.load(key, budget)?.map_or_else(|| build_and_save(folder, key, budget), Ok)
            }
            None => key.build(budget),
        })
    }

    /// The tables for `key`, if they are cached and fit in memory. The user did not ask for these
    /// tables, so a missing file is not built. A damaged one is rebuilt.
    fn if_cached(&self, key: SetKey, budget: &Budget) -> Result<Option<Set>, Halt> {
        if let Some(set) = self.loaded(key) {
            return Ok(Some(set));
        }
        let fits = |info: TableInfo| budget.fits(info.bytes).is_ok();
        let is_stored = |folder: &&Folder| folder.info(key, false).is_some_and(fits);
        let Some(folder) = self.folder.as_ref().filter(is_stored) else { return Ok(None) };
        let slot = self.slot(key);
        let filled = slot.fill(budget, || {
            if !slot.has_damaged_file()
                && let Some(set) = folder.load(key, budget)?
            {
                return Ok(set);
            }
            slot.note_damaged_file();
            // Rebuild only if the result will be saved. A rebuild that a time limit interrupts, or
            // that cannot be written, would be repeated by every later process.
            if budget.time_left().is_some() {
                return Err(Error::invalid("there is no time to rebuild damaged tables").into());
            }
            folder.check_writable()?;
            build_and_save(folder, key, budget)
        });
        filled.map(Some)
    }

    fn slot(&self, key: SetKey) -> Arc<Slot> {
        let mut slots = lock(&self.slots);
        let is_small =
            |key: &SetKey| matches!(key, SetKey::Projected(it) if it.set == TableSet::Small);
        if !slots.contains_key(&key)
            && slots.keys().filter(|key| is_small(key)).count() >= MAX_SMALL_PROJECTIONS
        {
            slots.retain(|key, _| !is_small(key));
        }
        slots.entry(key).or_default().clone()
    }

    fn loaded(&self, key: SetKey) -> Option<Set> {
        lock(&self.slots).get(&key)?.get()
    }

    /// Describes the file for `key`, or else the tables in memory.
    fn info(&self, key: SetKey, verify: bool) -> Option<TableInfo> {
        let stored = self.folder.as_ref().and_then(|folder| folder.info(key, verify));
        stored.or_else(|| Some(TableInfo::in_memory(&self.loaded(key)?)))
    }

    /// Whether building again would change nothing.
    fn is_up_to_date(&self, info: &TableInfo) -> bool {
        !info.damaged && info.file.is_some() == self.folder.is_some()
    }
}

/// Builds tables and tries to save them. If saving fails, the next process builds them again.
fn build_and_save(folder: &Folder, key: SetKey, budget: &Budget) -> Result<Set, Halt> {
    let set = key.build(budget)?;
    let _ = folder.save(&set);
    Ok(set)
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("folder", &self.folder()).finish_non_exhaustive()
    }
}
