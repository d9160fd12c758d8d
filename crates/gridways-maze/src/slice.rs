//! Long preparations that pause, so that no single call has to wait for one.
//!
//! Work is counted in *nodes*. A node is about the time in which A* expands one cell.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll, Waker};

use gridways_core::Stop;
use gridways_core::internal::Budget;

/// A [`Task`] can pause about this often, in nodes.
const NODES_PER_POLL: u64 = 512;

/// How much work a preparation may do before it pauses.
///
/// A preparation asks the slice before each small piece of work. If the answer is a [`Stop`], it
/// keeps its state and returns that. The next call goes on from there.
pub(crate) struct Slice<'a> {
    nodes: u64,
    spent: AtomicU64,
    pub(crate) budget: &'a Budget<'a>,
}

impl<'a> Slice<'a> {
    pub(crate) fn new(nodes: u64, budget: &'a Budget<'a>) -> Self {
        Self { nodes, spent: AtomicU64::new(0), budget }
    }

    /// A slice in which the work runs to its end, on all threads, and reports its progress.
    pub(crate) fn unlimited(budget: &'a Budget<'a>) -> Self {
        Self::new(u64::MAX, budget)
    }

    pub(crate) fn is_unlimited(&self) -> bool {
        self.nodes == u64::MAX
    }

    /// A limited slice has one thread, so that it pauses at the same point every time.
    pub(crate) fn threads(&self) -> usize {
        if self.is_unlimited() { self.budget.threads() } else { 1 }
    }

    pub(crate) fn spend(&self, nodes: u64) {
        self.spent.fetch_add(nodes, Relaxed);
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// [`Stop::Effort`] once the slice is used up, or else any limit that has been reached.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.spent() >= self.nodes { Err(Stop::Effort) } else { self.budget.check() }
    }

    /// As [`check`](Self::check). An unlimited slice also reports its progress.
    pub(crate) fn report(
        &self,
        stage: &'static str,
        done: u64,
        total: Option<u64>,
    ) -> Result<(), Stop> {
        if self.is_unlimited() { self.budget.report(stage, done, total) } else { self.check() }
    }
}

/// A preparation that is written as one `async` function, and run a slice at a time. The compiler
/// then keeps the state of its loops between slices. It owns a copy of what it reads.
pub(crate) struct Task<T> {
    stage: &'static str,
    future: Pin<Box<dyn Future<Output = Option<T>> + Send>>,
    usage: Arc<Usage>,
}

/// What a task has used so far.
#[derive(Default)]
struct Usage {
    nodes: AtomicU64,
    bytes: AtomicU64,
}

/// A task's handle for reporting its work and memory. The task pauses only in [`work`](Self::work)
/// and [`reserve`](Self::reserve).
pub(crate) struct Meter {
    usage: Arc<Usage>,
    unreported: u64,
}

impl<T> Task<T> {
    /// `stage` names it in reports of progress. Its function gives `None` if the result would be of
    /// no use.
    pub(crate) fn new<F>(stage: &'static str, function: impl FnOnce(Meter) -> F) -> Self
    where
        F: Future<Output = Option<T>> + Send + 'static,
    {
        let usage = Arc::<Usage>::default();
        let future = Box::pin(function(Meter { usage: usage.clone(), unreported: 0 }));
        Self { stage, future, usage }
    }

    /// Runs until the task ends, or until `slice` or a limit stops it.
    pub(crate) fn advance(&mut self, slice: &Slice) -> Result<Option<T>, Stop> {
        loop {
            let before = self.usage.nodes.load(Relaxed);
            slice.budget.fits(self.usage.bytes.load(Relaxed))?;
            slice.report(self.stage, before, None)?;
            let polled = self.future.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            slice.spend(self.usage.nodes.load(Relaxed) - before);
            if let Poll::Ready(result) = polled {
                return Ok(result);
            }
        }
    }
}

impl Meter {
    /// Records work that has been done, and may pause.
    #[inline]
    pub(crate) async fn work(&mut self, nodes: usize) {
        self.unreported += nodes as u64;
        if self.unreported >= NODES_PER_POLL {
            self.pause().await;
        }
    }

    /// Records the memory that the task holds or is about to take. The limit is checked at the
    /// next pause.
    #[inline]
    pub(crate) fn holds(&self, bytes: u64) {
        self.usage.bytes.store(bytes, Relaxed);
    }

    /// As [`holds`](Self::holds), and checks the limit now. Call it before a large allocation.
    pub(crate) async fn reserve(&mut self, bytes: u64) {
        self.holds(bytes);
        self.pause().await;
    }

    async fn pause(&mut self) {
        self.usage.nodes.fetch_add(std::mem::take(&mut self.unreported), Relaxed);
        let mut has_paused = false;
        poll_fn(|_| match std::mem::replace(&mut has_paused, true) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        })
        .await;
    }
}

/// The numbers of the pieces that await some work. Each is listed at most once.
#[derive(Debug)]
pub(crate) struct WorkList {
    items: Vec<u32>,
    is_listed: Vec<bool>,
}

impl WorkList {
    /// For pieces numbered below `count`.
    pub(crate) fn empty(count: usize) -> Self {
        Self { items: Vec::new(), is_listed: vec![false; count] }
    }

    /// Every piece, to be taken in ascending order.
    pub(crate) fn full(count: usize) -> Self {
        Self { items: (0..count as u32).rev().collect(), is_listed: vec![true; count] }
    }

    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub(crate) fn add(&mut self, item: usize) {
        if !std::mem::replace(&mut self.is_listed[item], true) {
            self.items.push(item as u32);
        }
    }

    pub(crate) fn pop(&mut self) -> Option<usize> {
        let item = self.items.pop()? as usize;
        self.is_listed[item] = false;
        Some(item)
    }
}
