//! Cancellation, from another thread or by polling the host.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Instant;

/// The time between two calls of the callback given to [`Cancel::polling`].
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A cancellation token, which stops work from another thread. Its clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every query whose limits hold this token, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Runs `work`. While its queries run, `should_stop` is called on the calling thread about 20
    /// times a second, and the token is cancelled if it returns true. This is for hosts that can
    /// check for events on one thread only, such as an interpreter.
    ///
    /// ```
    /// use gridways_core::Cancel;
    ///
    /// let cancel = Cancel::new();
    /// let is_interrupted = || false; // Ask the host here.
    /// let answer = cancel.polling(is_interrupted, || "questions whose limits hold `cancel`");
    /// assert!(!cancel.is_cancelled() && !answer.is_empty());
    /// ```
    pub fn polling<T>(
        &self,
        should_stop: impl FnMut() -> bool + 'static,
        work: impl FnOnce() -> T,
    ) -> T {
        let poll = Poll { cancel: self.clone(), should_stop: Box::new(should_stop), due: None };
        let _outer = RestoreOnDrop(POLL.replace(Some(poll)));
        work()
    }
}

struct Poll {
    cancel: Cancel,
    should_stop: Box<dyn FnMut() -> bool>,
    due: Option<Instant>,
}

thread_local! {
    static POLL: Cell<Option<Poll>> = const { Cell::new(None) };
}

struct RestoreOnDrop(Option<Poll>);

impl Drop for RestoreOnDrop {
    fn drop(&mut self) {
        POLL.set(self.0.take());
    }
}

/// Calls this thread's `should_stop` callback, if it has one and the interval has passed.
pub(super) fn poll() {
    // The callback is removed while it runs, since it may itself call the library.
    let Some(mut poll) = POLL.take() else { return };
    let now = Instant::now();
    if now >= *poll.due.get_or_insert(now + POLL_INTERVAL) && !poll.cancel.is_cancelled() {
        if (poll.should_stop)() {
            poll.cancel.cancel();
        }
        poll.due = Some(Instant::now() + POLL_INTERVAL);
    }
    POLL.set(Some(poll));
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::sync::Barrier;
    use std::thread;

    use super::super::parallel;
    use super::*;

    fn wait_for(cancel: &Cancel) -> bool {
        let began = Instant::now();
        while !cancel.is_cancelled() && began.elapsed() < Duration::from_secs(60) {
            thread::sleep(Duration::from_millis(1));
        }
        cancel.is_cancelled()
    }

    #[test]
    fn a_thread_polls_while_it_waits_for_its_workers() {
        let (cancel, caller, both) = (Cancel::new(), thread::current().id(), Barrier::new(2));
        let work = || {
            both.wait();
            thread::current().id() == caller || wait_for(&cancel)
        };
        assert_eq!(cancel.polling(|| true, || parallel::workers(2, work)), [true, true]);
    }

    #[test]
    fn a_thread_polls_while_it_waits_for_a_stream() {
        let cancel = Cancel::new();
        let stream =
            || parallel::stream(2, 2, || (), |(), _| wait_for(&cancel), ControlFlow::Break);
        assert_eq!(cancel.polling(|| true, stream), ControlFlow::Break(true));
    }
}
