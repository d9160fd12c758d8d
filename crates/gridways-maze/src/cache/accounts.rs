//! How much searches have cost, and so how much preparation they have earned.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// What a question is about. Each topic has its own preparation, and its own account.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    /// Whether one cell can reach another at all.
    Regions,
    /// Paths of steps.
    Paths,
    /// Any-angle paths.
    Polylines,
}

#[derive(Default)]
pub(super) struct Accounts {
    pub(super) regions: Account,
    pub(super) paths: Account,
    pub(super) polylines: Account,
    /// Set once an any-angle path has been asked for. `Maze::prepare` then prepares for those too.
    pub(super) wants_polylines: AtomicBool,
}

/// All work is in [nodes](crate::slice).
#[derive(Default)]
pub(super) struct Account {
    /// The work of the searches, less what has been spent on preparing.
    pub(super) credit: AtomicU64,
    /// The work of the latest search.
    pub(super) latest: AtomicU64,
    pub(super) has_started: AtomicBool,
    pub(super) is_finished: AtomicBool,
    /// The memory limit under which a part had to be left out, or 0 if none was.
    pub(super) too_little_memory: AtomicU64,
}

impl Accounts {
    #[inline]
    pub(super) fn of(&self, topic: Topic) -> &Account {
        match topic {
            Topic::Regions => &self.regions,
            Topic::Paths => &self.paths,
            Topic::Polylines => &self.polylines,
        }
    }
}

impl Account {
    pub(super) fn debit(&self, nodes: u64) {
        let _ =
            self.credit.try_update(Relaxed, Relaxed, |credit| Some(credit.saturating_sub(nodes)));
    }

    pub(super) fn finish(&self, too_little_memory: u64) {
        self.too_little_memory.store(too_little_memory, Relaxed);
        self.credit.store(0, Relaxed);
        self.has_started.store(true, Relaxed);
        self.is_finished.store(true, Relaxed);
    }

    /// For an edit that leaves something to repair.
    #[inline]
    pub(super) fn reopen(&mut self) {
        *self.is_finished.get_mut() = false;
    }

    #[inline]
    pub(super) fn forget_credit(&mut self) {
        *self.credit.get_mut() = 0;
    }

    /// For an edit that drops what was prepared.
    #[inline]
    pub(super) fn reset(&mut self) {
        *self = Self::default();
    }
}
