//! A clock supplied by the host, for `wasm32-unknown-unknown`, where the standard clock panics.

use std::ops::Add;
use std::sync::OnceLock;
use std::time::Duration;

pub(super) static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Stands in for [`std::time::Instant`].
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Instant(Duration);

impl Instant {
    pub(super) fn now() -> Self {
        Self(CLOCK.get().map_or(Duration::ZERO, |clock| clock()))
    }

    /// Without a clock a later deadline would never come, so this returns `self` and the limit
    /// expires at once.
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
