//! A lock around long preparation: those who wait heed their own limits, and a fork is harmless.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use super::Budget;
use crate::Stop;

const FREE: u32 = 0;

/// It holds the number of the process that took it. A forked child does not inherit the thread
/// that would release it, so there it counts as free. It guards work, not data.
#[derive(Debug, Default)]
pub struct BuildLock(AtomicU32);

/// Releases its lock when dropped.
pub struct BuildGuard<'a>(&'a BuildLock);

impl BuildLock {
    /// `None` while another thread of this process has it.
    pub fn try_acquire(&self) -> Option<BuildGuard<'_>> {
        let process = if cfg!(unix) { std::process::id() } else { 1 };
        (self.0.swap(process, Ordering::Acquire) != process).then(|| BuildGuard(self))
    }

    /// Waits for it as long as `budget` allows.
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
