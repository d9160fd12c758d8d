//! What the programs in `bin/` share. Each prints JSON for a suite to read.

pub mod maps;
pub mod mesh;

use std::hint::black_box;
use std::time::Instant;

/// The seconds that one call of `work` takes, and what it returns.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = black_box(work());
    (began.elapsed().as_secs_f64(), result)
}

/// The most memory that this process has held, by Linux's count.
pub fn peak_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(1024 * line.split_whitespace().next()?.parse::<u64>().ok()?)
}
