//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::random::Random;
use crate::{Grid, Size};

/// The same cases on every run: `#![proptest_config(seeded(200))]`.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1879), failure_persistence: None, ..Config::default() }
}

/// A grid whose cells are open independently.
pub fn random_grid(rows: u32, cols: u32, percent_open: u64, seed: u64) -> Grid {
    let mut random = Random::new(seed);
    Grid::from_fn(Size::new(rows, cols), |_| random.below(100) < percent_open).unwrap()
}
