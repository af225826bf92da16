//! Helpers shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};

use crate::base::geometry::Rect;
use crate::base::rng::Random;
use crate::pattern::{Cells, Content, Format, Pattern, Run};
use crate::rule::Rule;

/// Property tests draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}

pub fn soup(area: Rect, seed: u64) -> Cells {
    Cells::soup(area, &mut Random::new(seed))
}

/// Half of its cells are in state 1, and the rest in any that `rule` has.
pub fn soup_in(rule: &Rule, area: Rect, seed: u64) -> Cells {
    let mut random = Random::new(!seed);
    let mut state = || ((2.0 * random.fraction() - 1.0) * f64::from(rule.states() - 1)) as u32 + 1;
    Cells::of_runs(
        soup(area, seed)
            .positions()
            .map(|cell| (cell.y, Run { x: cell.x, length: 1, state: state() }))
            .collect(),
    )
}

/// The x, y and state of each cell, in reading order.
pub fn states_of(cells: &Content) -> Vec<(i64, i64, u8)> {
    cells.within(Rect::EVERYWHERE).states().map(|(cell, state)| (cell.x, cell.y, state)).collect()
}

pub fn pattern(text: &str) -> Pattern {
    Pattern::read(text.as_bytes(), "", &Default::default()).unwrap().pattern
}

pub fn written(format: Format, pattern: &Pattern) -> String {
    let mut bytes = Vec::new();
    format.write(pattern, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}
