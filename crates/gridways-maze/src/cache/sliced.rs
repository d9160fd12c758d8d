//! A slot for a part of the cache that is built a slice at a time.

use std::sync::{Mutex, OnceLock, PoisonError};

use gridways_core::Stop;

use crate::slice::{Slice, Task};

/// A finished part `T`, which is read without a lock, and the state `B` of its building.
pub(super) struct Sliced<T, B = Task<T>> {
    /// `Some(None)` if the part proved to be of no use.
    finished: OnceLock<Option<T>>,
    builder: Mutex<Option<B>>,
}

impl<T, B> Default for Sliced<T, B> {
    fn default() -> Self {
        Self { finished: OnceLock::new(), builder: Mutex::new(None) }
    }
}

impl<T, B> Sliced<T, B> {
    #[inline]
    pub(super) fn get(&self) -> Option<&T> {
        self.finished.get()?.as_ref()
    }

    /// Unless the part is finished, calls `work` with its builder, which is `None` at first.
    /// If memory runs out, the builder is dropped, and a later call starts again.
    pub(super) fn advance(
        &self,
        work: impl FnOnce(&mut Option<B>) -> Result<Option<T>, Stop>,
    ) -> Result<(), Stop> {
        // The caller holds the maze's lock for building. So `try_lock` fails only in a process
        // that was forked while another thread was building.
        if self.finished.get().is_none()
            && let Ok(mut builder) = self.builder.try_lock()
        {
            let part = work(&mut builder);
            builder.take_if(|_| matches!(part, Ok(None) | Err(Stop::Memory)));
            let part = part?;
            self.finished.get_or_init(|| part);
        }
        Ok(())
    }

    /// Drops the part and its builder. False if there was neither.
    pub(super) fn clear(&mut self) -> bool {
        let builder = self.builder.get_mut().unwrap_or_else(PoisonError::into_inner).take();
        self.finished.take().is_some() | builder.is_some()
    }

    /// Takes the finished part, for an edit that outdates it, and gives it with its builder.
    #[inline]
    pub(super) fn reopen(&mut self) -> (Option<T>, Option<&mut B>) {
        let builder = self.builder.get_mut().unwrap_or_else(PoisonError::into_inner);
        (self.finished.take().flatten(), builder.as_mut())
    }
}

impl<T> Sliced<T> {
    /// Runs the task that `start` makes, from where it paused.
    pub(super) fn run(&self, start: impl FnOnce() -> Task<T>, slice: &Slice) -> Result<(), Stop> {
        self.advance(|task| task.get_or_insert_with(start).advance(slice))
    }
}
