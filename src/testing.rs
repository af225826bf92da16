//! Helpers shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};

/// Property tests draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}

pub fn soup(area: crate::geometry::Rect, seed: u64) -> crate::pattern::Cells {
    crate::random::Random::new(seed).soup(area)
}
