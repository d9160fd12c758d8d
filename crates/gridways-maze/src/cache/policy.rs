//! When a maze builds the optional parts of its cache, which the manual calls preparing.
//!
//! Preparing pays only if more questions follow, which nobody knows in advance. So each search is
//! charged to the part that would have made it faster, and a part is built once the charges reach
//! what building it costs. As in the ski rental problem, the total is then never much more than
//! twice the least possible.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gridways_core::internal::Halt;

use super::context::Context;
use super::store::{Account, Part, get_or_make};
use crate::search::landmark_table::COLUMNS;
use crate::search::landmarks::Landmarks;
use crate::search::regions::RegionMap;

/// Labelling the regions costs about this many floods. A search that fails costs more.
pub(crate) const FLOODS_FOR_REGIONS: u64 = 4;
/// Building a visibility graph costs about this many expansions for each corner.
const EXPANSIONS_PER_CORNER: u64 = 24;
/// Landmarks that need more memory than this are built only by an explicit `prepare`.
const MAX_AUTO_LANDMARK_BYTES: u64 = 1 << 30;

impl<'a> Context<'a> {
    /// Whether `part` is missing, and `work` exceeds the estimated cost of building it.
    ///
    /// | Part | A unit of work |
    /// |---|---|
    /// | regions | a flood |
    /// | jump graph | a label made by jump point search |
    /// | landmarks | a cell expanded by A* |
    /// | visibility graph | a corner expanded by an any-angle search |
    #[inline]
    pub(crate) fn pays_for(self, part: Part, work: u64) -> bool {
        let Some(Account { size, .. }) = self.cache.open_account(part) else { return false };
        let (grid, cells) = (self.map.grid.size(), self.map.grid.size().cells() as u64);
        // Counting corners reads the whole map, so a cheap test against the number of cells comes
        // first.
        match part {
            Part::Regions => work >= FLOODS_FOR_REGIONS,
            Part::JumpGraph => {
                let arrivals = || self.jump_map().map_or(0, |jumps| jumps.estimate_arrivals());
                work > cells / 32 && work > cells / 32 + 2 * get_or_make(size, arrivals)
            }
            Part::Landmarks => {
                work > COLUMNS as u64 * cells / 2
                    && self.map.is_weighted()
                    && Landmarks::bytes_for(grid) <= MAX_AUTO_LANDMARK_BYTES
            }
            Part::Visibility => {
                let corners = || self.sight().map_or(0, |sight| sight.corners().count() as u64);
                work > cells / 256 && work > EXPANSIONS_PER_CORNER * get_or_make(size, corners)
            }
        }
    }

    /// Records the `work` of a search that ran without `part`, and builds the part if that now
    /// pays. Only the work of earlier searches counts, so a single query never triggers a build.
    #[inline]
    pub(crate) fn charge(self, part: Part, work: u64) {
        let Some(account) = self.cache.open_account(part) else { return };
        let earlier = account.work.fetch_add(work, Relaxed);
        // The regions are labelled by the next question, in `known_regions`.
        if part != Part::Regions && self.pays_for(part, earlier) {
            // The query is already answered, so a limit that stops the build is not an error.
            let _ = self.build_due(part, account, earlier);
        }
    }

    /// The regions, if they are cached or now worth labelling.
    #[inline]
    pub(crate) fn known_regions(self) -> Result<Option<&'a RegionMap>, Halt> {
        if let Some(account) = self.cache.open_account(Part::Regions)
            && let work = account.work.load(Relaxed)
            && self.pays_for(Part::Regions, work)
        {
            self.build_due(Part::Regions, account, work)?;
        }
        Ok(self.cache.regions())
    }

    /// Builds `part`, unless another thread is building or the time limit is too near.
    #[cold]
    fn build_due(self, part: Part, account: &Account, work: u64) -> Result<(), Halt> {
        let expected = Duration::from_micros(match part {
            Part::Regions => 0,
            Part::JumpGraph => work,
            Part::Landmarks => work / 8,
            Part::Visibility => work / 4,
        });
        if self.budget.time_left().is_none_or(|left| left > expected)
            && let Some(_building) = self.cache.building.try_acquire()
        {
            // If a limit stops the building, the next question does not try again at once.
            account.work.store(0, Relaxed);
            self.build_locked(part)?;
        }
        Ok(())
    }
}
