//! A lock that lets one thread at a time build a large table. A waiting thread still stops at its
//! own time limit, and a forked process does not deadlock.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use super::Budget;
use crate::Stop;

const FREE: u32 = 0;

/// Stores the ID of the process that holds the lock. A forked child has another ID, and lacks the
/// thread that would release the lock, so it treats the lock as free. It protects no data: it only
/// keeps the same work from being done twice.
#[derive(Debug, Default)]
pub struct BuildLock(AtomicU32);

/// Releases its lock when dropped.
pub struct BuildGuard<'a>(&'a BuildLock);

impl BuildLock {
    /// Takes the lock, or returns `None` if another thread of this process holds it.
    pub fn try_acquire(&self) -> Option<BuildGuard<'_>> {
        let process = if cfg!(unix) { std::process::id() } else { 1 };
        (self.0.swap(process, Ordering::Acquire) != process).then(|| BuildGuard(self))
    }

    /// Waits for the lock, until `budget` is cancelled or out of time.
    pub fn acquire(&self, budget: &Budget) -> Result<BuildGuard<'_>, Stop> {
        loop {
            if let Some(guard) = self.try_acquire() {
                return Ok(guard);
            }
            budget.check()?;
            std::thread::sleep(Duration::from_micros(500));
        }
    }
}

impl Drop for BuildGuard<'_> {
    fn drop(&mut self) {
        self.0.0.store(FREE, Ordering::Release);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::internal::LimitsExt;

    #[test]
    fn a_waiter_heeds_its_time_limit() {
        let (lock, limits) = (BuildLock::default(), Limits::new().time_limit(Duration::ZERO));
        let held = lock.try_acquire().unwrap();
        assert_eq!(lock.acquire(&limits.start()).err(), Some(Stop::Time));
        drop(held);
        assert!(lock.acquire(&limits.start()).is_ok());
    }

    #[test]
    fn a_lock_from_before_a_fork_is_free() {
        let lock = BuildLock(AtomicU32::new(std::process::id() + 1));
        let held = lock.try_acquire();
        assert!(held.is_some() && lock.try_acquire().is_none());
    }
}
