//! Time, memory, threads, cancelling and progress: one mechanism for every question.

mod batch;
mod budget;
mod build_lock;
mod cancel;
mod checkpoint;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod host_clock;
mod machine;
pub(crate) mod parallel;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

pub use batch::{Batch, BatchAnswer};
pub use budget::{Budget, LimitsExt, show_bytes};
pub use build_lock::BuildLock;
pub use cancel::Cancel;
pub use checkpoint::Checkpoint;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use host_clock::Instant;

/// The limits on one query's time, memory and threads. In a batch, the time limit applies to each
/// query.
///
/// By default there is no time limit, all cores are used, and the memory limit is half of what
/// the machine or the process's control group has (none without the `system` feature).
/// On `wasm32-unknown-unknown`, a time limit needs the clock that `Limits::set_clock` gives it.
///
/// ```
/// use std::time::Duration;
///
/// let limits = gridways_core::Limits::new().time_limit(Duration::from_secs(5)).memory_limit(1 << 30);
/// assert_eq!(limits.max_memory(), 1 << 30);
/// ```
#[derive(Clone, Default)]
pub struct Limits {
    time: Option<Duration>,
    memory: Option<u64>,
    threads: usize,
    cancel: Option<Cancel>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Limits {
    /// The defaults.
    pub const fn new() -> Self {
        Self { time: None, memory: None, threads: 0, cancel: None, progress: None }
    }

    /// Stops a question after this long.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time = Some(limit);
        self
    }

    /// Refuses or stops work that needs more bytes than this.
    #[must_use]
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Uses at most this many threads; 0 means one for each core.
    #[must_use]
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = count;
        self
    }

    /// Stops once `cancel` is triggered.
    #[must_use]
    pub fn cancel(mut self, cancel: Cancel) -> Self {
        self.cancel = Some(cancel);
        self
    }

    /// Calls `report` during long work, from any of its threads.
    #[must_use]
    pub fn progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// The effective memory limit, in bytes.
    pub fn max_memory(&self) -> u64 {
        self.memory.map_or_else(machine::default_memory_limit, machine::within_address_space)
    }

    /// The time that one question may take, if it is limited.
    pub fn max_time(&self) -> Option<Duration> {
        self.time
    }

    /// The effective number of threads.
    pub fn max_threads(&self) -> usize {
        const MAX_THREADS: usize = 256;
        match self.threads {
            _ if cfg!(not(feature = "threads")) => 1,
            0 => machine::cores(),
            count => count.min(MAX_THREADS),
        }
    }
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
impl Limits {
    /// On `wasm32-unknown-unknown`, gives time limits their clock: the time since any fixed moment,
    /// such as `performance.now()`. Only the first call has an effect. Without a clock, every time
    /// limit expires at once.
    pub fn set_clock(clock: fn() -> Duration) {
        host_clock::CLOCK.get_or_init(|| clock);
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("time", &self.time)
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// How far the current stage of a question has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// A short description for display, such as "building tables".
    pub stage: &'static str,
    /// Units of work done in this stage.
    pub done: u64,
    /// Units in the whole stage, where that is known.
    pub total: Option<u64>,
}
