//! Notices when the whole of a run repeats.
//!
//! Each generation is compared with the first, and with a remembered one that moves up at every
//! power of two (Brent's method). Nothing is hashed, so what is found is certain.

use glam::I64Vec2;

use crate::analysis::run::{Run, Stop};
use crate::base::geometry::Rect;
use crate::pattern::Cells;
use crate::rule::Rule;

/// A run's cells are those of `since` again, moved by `displacement`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    pub since: u64,
    pub period: u64,
    pub displacement: I64Vec2,
}

/// One generation of a run, kept for comparing later ones with.
struct Remembered {
    generation: u64,
    population: u128,
    area: Rect,
    cells: Cells,
}

impl Remembered {
    fn of(run: &mut Run<'_>) -> Result<Remembered, Stop> {
        let (population, area) = run.outline();
        Ok(Remembered { generation: run.generation, population, area, cells: run.cells()? })
    }
}

pub struct RepeatDetector {
    first: Remembered,
    latest: Option<Remembered>,
    /// How many generations the first is compared with before another is remembered.
    first_wait: u64,
}

impl RepeatDetector {
    pub fn new(run: &mut Run<'_>, first_wait: u64) -> Result<RepeatDetector, Stop> {
        Ok(RepeatDetector { first: Remembered::of(run)?, latest: None, first_wait })
    }

    /// Looks at the generation that `run` has just stepped to.
    pub fn check(&mut self, run: &mut Run<'_>) -> Result<Option<Repeat>, Stop> {
        let (population, area) = run.outline();
        for earlier in [&self.first].into_iter().chain(&self.latest) {
            let period = run.generation - earlier.generation;
            let displacement = area.min - earlier.area.min;
            if (population, area.size()) == (earlier.population, earlier.area.size())
                && is_symmetry(run.universe.rule(), period, displacement)
                && is_translation(&earlier.cells, &run.cells()?, displacement)
            {
                return Ok(Some(Repeat { since: earlier.generation, period, displacement }));
            }
        }
        let age = |generation: u64| generation - self.first.generation;
        let latest_age = self.latest.as_ref().map_or(0, |latest| age(latest.generation));
        if age(run.generation) > 2 * latest_age + self.first_wait {
            self.latest = Some(Remembered::of(run)?);
        }
        Ok(None)
    }
}

/// Whether `to` is exactly `from`, moved by `by`.
pub fn is_translation(from: &Cells, to: &Cells, by: I64Vec2) -> bool {
    from.states().map(|(cell, state)| (cell + by, state)).eq(to.states())
}

/// Whether cells that are the same after `period` and `shift` must go on in the same way.
pub fn is_symmetry(rule: &Rule, period: u64, shift: I64Vec2) -> bool {
    let [even, odd] = rule.phases();
    let can_move = rule.grid.is_none_or(|grid| grid.is_flat() && !grid.is_plane());
    !rule.is_random()
        && (period.is_multiple_of(2) || even == odd)
        && rule.nearest_shift(shift) == shift
        && (can_move || shift == I64Vec2::ZERO)
}
