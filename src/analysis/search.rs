//! Finds out whether a pattern repeats, and how.
//!
//! Each generation is compared with one that is remembered, and the remembered one moves up at
//! every power of two (Brent's method). Nothing is hashed, so what is found is certain.

use std::time::Duration;

use glam::I64Vec2;

use super::run::{Run, Runner, SearchLimits, Stop};
use super::{Identity, cycle};
use crate::engine::{Limit, Options};
use crate::pattern::{Cells, Content, Pattern};
use crate::rule::Rule;

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// Whether `to` is exactly `from`, moved by `by`.
fn is_translation(from: &Cells, to: &Cells, by: I64Vec2) -> bool {
    from.states().map(|(cell, state)| (cell + by, state)).eq(to.states())
}

/// Whether cells that are the same after `period` and `shift` must go on in the same way.
fn is_symmetry(rule: &Rule, period: u64, shift: I64Vec2) -> bool {
    let [even, odd] = rule.phases();
    let can_move = rule.grid.is_none_or(|grid| grid.is_flat() && !grid.is_plane());
    (even == odd || period.is_multiple_of(2))
        && rule.nearest_shift(shift) == shift
        && (can_move || shift == I64Vec2::ZERO)
}

/// The pattern without its pastes, and without the History trails and marks that would keep it from
/// repeating.
pub(super) fn without_events_and_marks(pattern: &Pattern) -> Pattern {
    /// History's one dead state that acts on live cells.
    const KILLER: u8 = 6;
    let pattern = Pattern { events: Default::default(), ..pattern.clone() };
    match (pattern.rule.without_marks(), &pattern.cells) {
        (Some(rule), Content::Runs(cells)) if cells.states().all(|(_, state)| state != KILLER) => {
            let alive =
                cells.states().filter(|(_, state)| state % 2 == 1).map(|(cell, _)| cell).collect();
            Pattern { cells: Content::Runs(alive), rule, ..pattern }
        }
        _ => pattern,
    }
}

/// Runs `pattern` until it repeats, dies or reaches the `limits`. Its script's later pastes are
/// ignored.
pub fn identify(
    pattern: &Pattern,
    options: Options,
    limits: SearchLimits<'_>,
) -> Result<Identity, Limit> {
    let pattern = without_events_and_marks(pattern);
    let runner = Runner::new(&pattern, options, limits)?;
    let start = || runner.start(pattern.cells.clone(), 0);
    let mut searched = 0;
    let found = start().and_then(|mut run| {
        let found = search(&mut run, &pattern.rule);
        searched = run.generation;
        found
    });
    let found = found.and_then(|found| match found {
        Some((period, shift)) => {
            runner.renew();
            let run = find_start([start()?, start()?], period, shift)?;
            cycle::measure(run, period, shift).map(Identity::Repeats)
        }
        None => Ok(Identity::Empty(searched)),
    });
    match found {
        Ok(identity) => Ok(identity),
        Err(Stop::LimitReached) => Ok(Identity::Unknown(searched)),
        Err(Stop::Limit(limit)) => Err(limit.of_whole(options.max_memory)),
    }
}

/// Steps two fresh runs, one period apart, to the generation in which the cycle begins.
fn find_start(
    [mut run, mut ahead]: [Run<'_>; 2],
    period: u64,
    shift: I64Vec2,
) -> Result<Run<'_>, Stop> {
    for _ in 0..period {
        ahead.step()?;
    }
    while run.outline().0 != ahead.outline().0
        || !is_translation(&run.cells()?, &ahead.cells()?, shift)
    {
        run.step()?;
        ahead.step()?;
    }
    Ok(run)
}

/// Finds the period and the displacement, or `None` if the pattern dies.
fn search(run: &mut Run<'_>, rule: &Rule) -> Result<Option<(u64, I64Vec2)>, Stop> {
    while !run.universe.is_over() {
        let start = run.generation;
        let (population, area) = run.outline();
        let cells = run.cells()?;
        while run.generation <= 2 * start + 64 && !run.universe.is_over() {
            run.step()?;
            let period = run.generation - start;
            let (now, moved) = run.outline();
            let shift = moved.min - area.min;
            if (now, moved.size()) == (population, area.size())
                && !rule.is_random()
                && is_symmetry(rule, period, shift)
                && is_translation(&cells, &run.cells()?, shift)
            {
                return Ok(Some((period, shift)));
            }
        }
    }
    Ok(None)
}
