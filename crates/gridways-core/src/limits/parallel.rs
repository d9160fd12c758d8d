//! Sharing work between scoped threads.
//!
//! No pool outlives a call, so a process may fork between calls, as Python's `multiprocessing`
//! does. A thread takes about 30 µs to start, so share only work that takes much longer.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::cancel::{POLL_INTERVAL, poll};

/// Locks `mutex`, even if a thread panicked while it held it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on up to `threads` threads, this one among them, and gathers what each returns.
/// The system may start fewer threads, so the workers must not wait for one another.
pub fn workers<R: Send>(threads: usize, work: impl Fn() -> R + Sync) -> Vec<R> {
    if threads <= 1 {
        return vec![work()];
    }
    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last worker ends, and can be waited on.
        let ((alive, ended), work) = (mpsc::channel::<()>(), &work);
        let spawn = |alive| {
            let worker = move || {
                let _alive = alive;
                work()
            };
            thread::Builder::new().spawn_scoped(scope, worker).ok()
        };
        let others: Vec<_> = std::iter::repeat_n(alive, threads - 1).map_while(spawn).collect();
        let mut results = vec![work()];
        while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            poll();
        }
        for other in others {
            results.push(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

/// `items.map(work)` in order, on up to `threads` threads. Items may be `chunks_mut`.
pub fn map<T: Send, R: Send>(
    threads: usize,
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    if threads <= 1 {
        return items.into_iter().map(work).collect();
    }
    let items: Vec<T> = items.into_iter().collect();
    let threads = threads.min(items.len());
    let queue = Mutex::new(items.into_iter().enumerate());
    let shares = workers(threads, || {
        let taken = std::iter::from_fn(|| lock(&queue).next());
        taken.map(|(place, item)| (place, work(item))).collect::<Vec<_>>()
    });
    let mut results: Vec<_> = shares.into_iter().flatten().collect();
    results.sort_unstable_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Calls `work(scratch, index)` for each index below `count`, and passes the results in order to
/// `sink` on this thread, until it breaks. Workers run at most 32 items per thread ahead of the
/// sink, so memory does not grow with `count`. Each item takes a lock, so queries of a few
/// microseconds should be grouped into larger items.
pub fn stream<S, R: Send, B>(
    threads: usize,
    count: u64,
    new_scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, u64) -> R + Sync,
    sink: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    stream_within((threads, count), (0, |_: &R| 0), new_scratch, work, sink)
}

/// As [`stream`], but no new item starts while the undelivered results take more than `max_bytes`.
pub(super) fn stream_within<S, R: Send, B>(
    (threads, count): (usize, u64),
    (max_bytes, bytes_of): (u64, impl Fn(&R) -> u64 + Sync),
    new_scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, u64) -> R + Sync,
    mut sink: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let threads = (threads as u64).min(count);
    let buffer = ReorderBuffer { state: Mutex::default(), changed: Condvar::new() };
    let worker = || {
        let _closer = CloseOnPanic(&buffer);
        let mut scratch = new_scratch();
        while let Some(index) = buffer.claim(count, 32 * threads, max_bytes) {
            let result = work(&mut scratch, index);
            buffer.update(|state| {
                state.bytes += bytes_of(&result);
                state.ready.insert(index, result);
            });
        }
    };
    thread::scope(|scope| {
        let wanted = if threads > 1 { threads } else { 0 };
        let spawned =
            (0..wanted).map_while(|_| thread::Builder::new().spawn_scoped(scope, worker).ok());
        if spawned.count() == 0 {
            let mut scratch = new_scratch();
            return (0..count).try_for_each(|index| sink(work(&mut scratch, index)));
        }
        let _closer = CloseOnPanic(&buffer);
        let flow = (0..count).map_while(|_| buffer.take(&bytes_of)).try_for_each(sink);
        buffer.update(|state| state.closed = true);
        flow
    })
}

/// Hands out item numbers to the workers, and gives their results to the sink in order.
struct ReorderBuffer<R> {
    state: Mutex<BufferState<R>>,
    changed: Condvar,
}

struct BufferState<R> {
    /// How many items the workers have started, and how many results the sink has received.
    claimed: u64,
    taken: u64,
    ready: BTreeMap<u64, R>,
    /// The memory that the results in `ready` hold.
    bytes: u64,
    closed: bool,
}

impl<R> Default for BufferState<R> {
    fn default() -> Self {
        Self { claimed: 0, taken: 0, ready: BTreeMap::new(), bytes: 0, closed: false }
    }
}

impl<R> ReorderBuffer<R> {
    fn update(&self, change: impl FnOnce(&mut BufferState<R>)) {
        change(&mut lock(&self.state));
        self.changed.notify_all();
    }

    fn wait_until(
        &self,
        ready: impl Fn(&BufferState<R>) -> bool,
    ) -> MutexGuard<'_, BufferState<R>> {
        let waiting = |state: &mut BufferState<R>| !state.closed && !ready(state);
        loop {
            poll();
            let waited = self.changed.wait_timeout_while(lock(&self.state), POLL_INTERVAL, waiting);
            let (state, wait) = waited.unwrap_or_else(PoisonError::into_inner);
            if !wait.timed_out() {
                return state;
            }
        }
    }

    fn claim(&self, count: u64, max_ahead: u64, max_bytes: u64) -> Option<u64> {
        let mut state = self.wait_until(|state| {
            state.claimed - state.taken < max_ahead && state.bytes <= max_bytes
        });
        (!state.closed && state.claimed < count).then(|| {
            state.claimed += 1;
            state.claimed - 1
        })
    }

    fn take(&self, bytes_of: impl Fn(&R) -> u64) -> Option<R> {
        let mut state = self.wait_until(|state| state.ready.contains_key(&state.taken));
        let next = state.taken;
        let result = state.ready.remove(&next)?;
        state.taken += 1;
        state.bytes -= bytes_of(&result);
        self.changed.notify_all();
        Some(result)
    }
}

/// Closes the buffer if its thread panics, so that the other threads do not wait for ever.
struct CloseOnPanic<'a, R>(&'a ReorderBuffer<R>);

impl<R> Drop for CloseOnPanic<'_, R> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.update(|state| state.closed = true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_at_any_thread_count() {
        let squares: Vec<u64> = (0..500).map(|n| n * n).collect();
        for threads in [1, 2, 7] {
            assert_eq!(map(threads, 0..500, |n: u64| n * n), squares);
            let mut seen = Vec::new();
            let flow = stream(
                threads,
                u64::MAX,
                || (),
                |(), n| n * n,
                |square| {
                    seen.push(square);
                    if seen.len() == 500 {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            );
            assert!(flow.is_break());
            assert_eq!(seen, squares);
        }
    }
}
