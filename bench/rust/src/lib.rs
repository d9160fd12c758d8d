//! What the programs in `bin/` share. Each prints JSON for a suite to read.

pub mod maps;

use std::hint::black_box;
use std::time::Instant;

/// The seconds that one call of `work` takes, and what it returns.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = black_box(work());
    (began.elapsed().as_secs_f64(), result)
}
