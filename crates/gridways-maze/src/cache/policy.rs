//! When a maze prepares itself, and what it prepares.
//!
//! Preparing pays only if more questions follow, which nobody knows in advance. So searches earn
//! it: their work is credited to an account, and each later question first spends some of that
//! credit on a slice of preparation. Preparing then never takes longer than the searches did, as in
//! the ski rental problem, and no question does much more work than the one before it. Only
//! repairs of the overlay need no credit.

use std::sync::atomic::Ordering::Relaxed;

use gridways_core::Stop;
use gridways_core::internal::Halt;

use super::accounts::Topic;
use super::census::Census;
use super::context::{Context, Part};
use super::store::get_or_make;
use crate::model::Prepare;
use crate::overlay::Overlay;
use crate::slice::Slice;

/// A question may prepare for this many nodes, plus three quarters of the previous one's work.
const BASE_SLICE: u64 = 4096;
/// The slice for repairing the overlay. It covers the four blocks that one cell can lie in.
const REPAIR_SLICE: u64 = 7168;
/// A smaller slice is not worth starting.
const MIN_SLICE: u64 = 256;
/// Under a time limit, a slice has one node for every so many nanoseconds that are left. That
/// leaves about three quarters of the time for the search.
const NANOSECONDS_PER_NODE: u128 = 400;
/// The largest overlay that a maze builds unasked. On a weighted map, `prepare` ignores this limit.
const MAX_AUTO_OVERLAY_BYTES: u64 = 1 << 30;

/// What makes the searches for paths on a map faster.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Speedup {
    JumpGraph,
    Overlay,
    Potentials,
    None,
}

impl Context<'_> {
    /// Credits the `work` of a search to the preparation that would have made it faster.
    #[inline]
    pub(crate) fn charge(self, topic: Topic, work: u64) {
        let (accounts, account) = (&self.cache.accounts, self.cache.accounts.of(topic));
        if !account.is_finished.load(Relaxed) {
            account.credit.fetch_add(work, Relaxed);
            account.latest.store(work, Relaxed);
            if topic == Topic::Polylines {
                accounts.wants_polylines.store(true, Relaxed);
            }
        }
    }

    /// Prepares for at most `max_nodes`, if earlier questions have earned it. A limit that ends the
    /// slice is not reported, since the search checks it again.
    #[inline]
    pub(crate) fn prepare_if_due(self, topic: Topic, max_nodes: u64) {
        let account = self.cache.accounts.of(topic);
        // Repairs of the overlay need no credit: it saves far more than a slice in a single query.
        let is_urgent = topic == Topic::Paths && self.cache.has_used_overlay.load(Relaxed);
        if !account.is_finished.load(Relaxed)
            && (is_urgent || account.credit.load(Relaxed) >= MIN_SLICE)
        {
            self.spend_credit(topic, if is_urgent { REPAIR_SLICE } else { 0 }, max_nodes);
        }
    }

    #[cold]
    fn spend_credit(self, topic: Topic, grant: u64, max_nodes: u64) {
        let account = self.cache.accounts.of(topic);
        let credit = account.credit.load(Relaxed);
        if self.map.prepare == Prepare::Manual
            || !account.has_started.load(Relaxed) && !self.is_worth_starting(topic, credit)
        {
            return;
        }
        let Some(_building) = self.cache.building.try_acquire() else { return };
        account.has_started.store(true, Relaxed);
        let share = credit.min(BASE_SLICE + account.latest.load(Relaxed) / 4 * 3).max(grant);
        let in_time = self.budget.time_left().map_or(u64::MAX, |left| {
            u64::try_from(left.as_nanos() / NANOSECONDS_PER_NODE).unwrap_or(u64::MAX)
        });
        let slice = Slice::new(share.min(in_time).min(max_nodes), self.budget);
        let _ = self.advance_topic(topic, MAX_AUTO_OVERLAY_BYTES, &slice);
        account.debit(slice.spent());
    }

    /// Whether `work` has reached about a quarter of what preparing costs. A maze with few queries
    /// builds nothing.
    fn is_worth_starting(self, topic: Topic, work: u64) -> bool {
        let cells = self.map.grid.size().cells() as u64;
        // The census reads the whole map, so it waits until the work is at least that large.
        match topic {
            Topic::Regions => {
                work >= if self.map.has_grid_regions() { cells / 64 } else { cells / 2 }
            }
            _ if work < cells / 32 => false,
            Topic::Polylines => work >= 24 * self.census().corners,
            Topic::Paths => match self.speedup() {
                Speedup::JumpGraph => work >= cells / 32 + 2 * self.census().corners,
                Speedup::Overlay => work >= 2 * cells,
                Speedup::Potentials | Speedup::None => work >= 4 * cells,
            },
        }
    }

    /// Prepares for a batch whose searches would do this much `work` unprepared, and returns whether the
    /// preparation is finished. If `work` reaches about the cost of preparing, it prepares fully now.
    /// Otherwise it credits `work` and runs at most one slice.
    pub(crate) fn prepare_for(self, topic: Topic, work: u64) -> Result<bool, Halt> {
        let account = self.cache.accounts.of(topic);
        if self.map.prepare == Prepare::Auto && self.is_worth_starting(topic, work / 4) {
            let _building = self.cache.building.acquire(self.budget)?;
            self.advance_topic(topic, MAX_AUTO_OVERLAY_BYTES, &Slice::unlimited(self.budget))?;
        } else {
            self.charge(topic, work);
            self.prepare_if_due(topic, u64::MAX);
        }
        Ok(account.is_finished.load(Relaxed))
    }

    /// What `Maze::prepare` prepares for.
    pub(crate) fn wanted_topics(self) -> impl Iterator<Item = Topic> {
        let polylines =
            self.cache.accounts.wants_polylines.load(Relaxed).then_some(Topic::Polylines);
        [Topic::Regions, Topic::Paths].into_iter().chain(polylines)
    }

    /// Prepares for `topic` now, in any mode, until it is finished or the `slice` is used up.
    pub(crate) fn prepare(self, topic: Topic, slice: &Slice) -> Result<(), Halt> {
        let account = self.cache.accounts.of(topic);
        let too_little = account.too_little_memory.load(Relaxed);
        let has_more_memory = too_little != 0 && self.budget.limits().max_memory() > too_little;
        if account.is_finished.load(Relaxed) && !has_more_memory {
            return Ok(());
        }
        let _building = self.cache.building.acquire(self.budget)?;
        account.has_started.store(true, Relaxed);
        self.advance_topic(topic, u64::MAX, slice)
    }

    /// Builds the index of a map that has costs or rules. That is its usual preparation, and on plain
    /// hexagons also the potentials, if they fit in memory.
    pub(crate) fn prepare_index(self) -> Result<(), Halt> {
        let (slice, rules) = (&Slice::unlimited(self.budget), self.map.rules());
        self.prepare(Topic::Paths, slice)?;
        if rules.hex.is_none()
            || rules.links.is_some()
            || !self.can_jump()
            || self.cache.potentials().is_some()
        {
            return Ok(());
        }
        let _building = self.cache.building.acquire(self.budget)?;
        match self.build(Part::Potentials { max_bytes: u64::MAX }, slice) {
            Err(Halt::Refused(_) | Halt::Stopped(Stop::Memory)) => Ok(()),
            other => other,
        }
    }

    pub(crate) fn speedup(self) -> Speedup {
        let (map, size) = (self.map, self.map.grid.size());
        let fits = || Overlay::suits(map) && Overlay::least_bytes(size) <= MAX_AUTO_OVERLAY_BYTES;
        if self.can_jump()
            && self.cache.overlay.get().is_none()
            && !(self.census().is_cluttered() && fits())
        {
            Speedup::JumpGraph
        } else if map.is_flat() || Overlay::suits(map) {
            Speedup::Overlay
        } else if map.has_states() {
            Speedup::None
        } else {
            Speedup::Potentials
        }
    }

    pub(crate) fn least_bytes_to_prepare(self) -> u64 {
        match self.speedup() {
            Speedup::Overlay => Overlay::least_bytes(self.map.grid.size()),
            Speedup::Potentials => crate::search::cell_landmarks::bytes_for(self.map.grid.size()),
            Speedup::JumpGraph | Speedup::None => 0,
        }
    }

    /// Builds the parts for `topic`, and leaves out any that does not fit in memory, or an overlay of over `max_bytes`.
    /// The caller holds the lock for building.
    fn advance_topic(self, topic: Topic, max_bytes: u64, slice: &Slice) -> Result<(), Halt> {
        let (overlay, mut too_little_memory) = (Part::Overlay { max_bytes }, 0);
        let parts: &[Part] = match topic {
            Topic::Regions if self.map.has_grid_regions() => &[Part::Regions],
            Topic::Regions if self.map.has_states() => &[],
            Topic::Regions => &[Part::Components],
            Topic::Polylines => &[Part::Visibility],
            // The overlay is built before the dead ends, since most of it survives an edit and they do
            // not.
            Topic::Paths => {
                match (self.speedup(), self.map.is_flat() && self.census().is_like_a_tree()) {
                    (Speedup::Overlay, true) => &[overlay, Part::DeadEnds],
                    (Speedup::Overlay, false) => &[overlay],
                    (Speedup::JumpGraph, true) => &[Part::DeadEnds, Part::JumpGraph],
                    (Speedup::JumpGraph, false) => &[Part::JumpGraph],
                    (Speedup::Potentials, _) => &[Part::Potentials { max_bytes }],
                    (Speedup::None, _) => &[],
                }
            }
        };
        for &part in parts {
            match self.build(part, slice) {
                Ok(()) => {}
                Err(Halt::Refused(_) | Halt::Stopped(Stop::Memory)) => {
                    too_little_memory = max_bytes.min(self.budget.limits().max_memory()).max(1)
                }
                Err(halt) => return Err(halt),
            }
        }
        self.cache.accounts.of(topic).finish(too_little_memory);
        Ok(())
    }

    fn census(self) -> Census {
        *get_or_make(&self.cache.census, || Census::of(&self.map.grid))
    }
}
