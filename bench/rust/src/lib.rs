//! What the programs in `bin/` share. Each prints JSON for a suite to read.

pub mod maps;
pub mod mesh;
pub mod terrain;

use std::hint::black_box;
use std::time::Instant;

/// The seconds that one call of `work` takes, and what it returns.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = black_box(work());
    (began.elapsed().as_secs_f64(), result)
}

/// The seconds that some calls took.
#[derive(Clone, Copy)]
pub struct Times {
    pub mean: f64,
    pub slowest: f64,
}

impl Times {
    pub fn of(seconds: &[f64]) -> Self {
        let mean = seconds.iter().sum::<f64>() / seconds.len() as f64;
        Self { mean, slowest: seconds.iter().copied().fold(0.0, f64::max) }
    }

    /// From `rounds` runs of the same calls. Each call counts with its best time, so that a pause of
    /// the machine is not taken for a slow call.
    pub fn best_of(rounds: usize, mut run: impl FnMut() -> Vec<f64>) -> Self {
        let lesser =
            |best: Vec<f64>, next: Vec<f64>| best.iter().zip(next).map(|(a, b)| a.min(b)).collect();
        Self::of(&(0..rounds).map(|_| run()).reduce(lesser).unwrap_or_default())
    }
}

/// The most memory that this process has held, by Linux's count.
pub fn peak_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(1024 * line.split_whitespace().next()?.parse::<u64>().ok()?)
}
