//! Helpers shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};

use crate::geometry::Rect;
use crate::pattern::{Cells, Format, Pattern};
use crate::random::Random;

/// Property tests draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}

pub fn soup(area: Rect, seed: u64) -> Cells {
    Random::new(seed).soup(area)
}

pub fn pattern(text: &str) -> Pattern {
    Pattern::read(text.as_bytes(), "", Default::default()).unwrap().pattern
}

pub fn written(format: Format, pattern: &Pattern) -> String {
    let mut bytes = Vec::new();
    format.write(pattern, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}
