//! A clock that the host supplies, for WebAssembly, where the standard clock panics.

use std::ops::Add;
use std::sync::OnceLock;
use std::time::Duration;

use super::Limits;

static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

impl Limits {
    /// On `wasm32-unknown-unknown`, gives time limits their clock: the time since any fixed moment,
    /// such as `performance.now()`. Only the first call has an effect. Without a clock, every time
    /// limit expires at once.
    pub fn set_clock(clock: fn() -> Duration) {
        CLOCK.get_or_init(|| clock);
    }
}

/// Stands in for [`std::time::Instant`].
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Instant(Duration);

impl Instant {
    pub(super) fn now() -> Self {
        Self(CLOCK.get().map_or(Duration::ZERO, |clock| clock()))
    }

    /// Without a clock no time passes, so the deadline is made the present, or it would never come.
    pub(super) fn checked_add(self, time: Duration) -> Option<Self> {
        if CLOCK.get().is_some() { self.0.checked_add(time).map(Self) } else { Some(self) }
    }

    pub(super) fn saturating_duration_since(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        self.checked_add(time).unwrap_or(Self(Duration::MAX))
    }
}
