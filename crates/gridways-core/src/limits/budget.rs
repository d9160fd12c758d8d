//! The limits of one running query, and the checks that its algorithm makes against them.

use std::time::Duration;

use super::{Cancel, Instant, Limits, Progress};
use crate::internal::ErrorExt;
use crate::{Error, ErrorCode, Stop};

/// Up to this many bytes are allowed without looking up the default limit, which takes system calls.
const ALWAYS_FITS: u64 = 16 << 20;

/// The [`Limits`] of a query that has started, with its deadline.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    limits: &'a Limits,
    deadline: Option<Instant>,
}

impl<'a> Budget<'a> {
    #[inline]
    fn new(limits: &'a Limits) -> Self {
        Self { limits, deadline: limits.time.and_then(|time| Instant::now().checked_add(time)) }
    }

    /// The same deadline under other `limits`, such as a worker's share of these.
    pub fn within<'b>(&self, limits: &'b Limits) -> Budget<'b> {
        Budget { limits, deadline: self.deadline }
    }

    /// Stops if the query was cancelled or is out of time. It may read the clock, so loops call it
    /// only at intervals.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        let is_cancelled = |cancel: &Cancel| {
            super::cancel::poll();
            cancel.is_cancelled()
        };
        if self.limits.cancel.as_ref().is_some_and(is_cancelled) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Calls the progress callback, then [`check`](Self::check).
    pub fn report(&self, stage: &'static str, done: u64, total: Option<u64>) -> Result<(), Stop> {
        if let Some(report) = &self.limits.progress {
            report(Progress { stage, done, total });
        }
        self.check()
    }

    /// An error if a total of `bytes` would exceed the memory limit. Call it before the work
    /// starts. `work` names that work in the message, such as "labelling".
    pub fn require(&self, bytes: u64, work: &str) -> Result<(), Error> {
        self.fits(bytes).map_err(|_| {
            Error::new(
                ErrorCode::MemoryLimit,
                format!(
                    "{work} needs about {} of memory, and the limit is {}; \
                 raise <<memory-limit>> or ask a smaller question",
                    show_bytes(bytes),
                    show_bytes(self.limits.max_memory())
                ),
            )
        })
    }

    /// As [`require`](Self::require), for work that has already started: it gives a [`Stop`].
    #[inline]
    pub fn fits(&self, bytes: u64) -> Result<(), Stop> {
        let small = self.limits.memory.is_none() && bytes <= ALWAYS_FITS;
        if small || bytes <= self.limits.max_memory() { Ok(()) } else { Err(Stop::Memory) }
    }

    /// The time until the deadline, or `None` without a time limit.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The number of threads that the question may use.
    pub fn threads(&self) -> usize {
        self.limits.max_threads()
    }

    /// The limits that it was started from.
    pub fn limits(&self) -> &'a Limits {
        self.limits
    }
}

/// What the other gridways crates need of [`Limits`], and users do not.
pub trait LimitsExt: Sized {
    /// Starts the clock for one question.
    fn start(&self) -> Budget<'_>;

    /// The same limits without the time limit, which applies to each question and not to a batch.
    fn untimed(&self) -> Self;

    /// The limits for one query of a batch that runs on `workers` threads: one thread, an equal
    /// share of the memory, and no progress reports.
    fn for_worker(&self, workers: usize) -> Self;
}

impl LimitsExt for Limits {
    #[inline]
    fn start(&self) -> Budget<'_> {
        Budget::new(self)
    }

    #[inline]
    fn untimed(&self) -> Self {
        Self { time: None, ..self.clone() }
    }

    fn for_worker(&self, workers: usize) -> Self {
        let memory = Some(self.max_memory() / workers.max(1) as u64);
        Self { memory, threads: 1, progress: None, ..self.clone() }
    }
}

/// Formats a number of bytes, as in `1.5 GiB`.
pub fn show_bytes(bytes: u64) -> String {
    const UNITS: [&str; 7] = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    match bytes.max(1).ilog2() / 10 {
        0 => format!("{bytes} bytes"),
        power => {
            format!("{:.1} {}", bytes as f64 / (1u64 << (10 * power)) as f64, UNITS[power as usize])
        }
    }
}
