//! Finds out whether a pattern repeats, and how.
//!
//! Each generation is compared with one that is remembered, and the remembered one moves up at
//! every power of two (Brent's method). Nothing is hashed, so what is found is certain.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use glam::I64Vec2;
use num_bigint::BigUint;

use super::apgcode::ApgcodeEncoder;
use super::{Cycle, Identity};
use crate::base::geometry::{Cell, Rect};
use crate::engine::{Limit, Options, RunControl, Universe};
use crate::pattern::{Cells, Content, Pattern};
use crate::rule::Rule;

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// When a search gives up.
#[derive(Clone, Copy)]
pub struct SearchLimits<'a> {
    pub deadline: Option<Instant>,
    /// The most cells to look at, in all generations together.
    pub cells: u128,
    pub control: RunControl<'a>,
}

/// Why a run ends early.
pub(super) enum Stop {
    LimitReached,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        Stop::Limit(limit)
    }
}

/// A copy of the pattern that is stepped a generation at a time, within the search's limits.
pub(super) struct Run<'a> {
    pub universe: Universe,
    pub generation: u64,
    limits: SearchLimits<'a>,
}

impl<'a> Run<'a> {
    /// The cost of a generation apart from its cells, counted in cells.
    const OVERHEAD: u128 = 200;

    pub fn new(
        pattern: &Pattern,
        options: Options,
        limits: SearchLimits<'a>,
    ) -> Result<Run<'a>, Limit> {
        let universe = Universe::new(pattern, Options { shades: false, ..options })?;
        Ok(Run { universe, generation: 0, limits })
    }

    pub fn step(&mut self) -> Result<(), Stop> {
        let SearchLimits { deadline, cells, control } = &mut self.limits;
        *cells = cells
            .checked_sub(self.universe.stats().population + Self::OVERHEAD)
            .ok_or(Stop::LimitReached)?;
        self.universe.advance_fully(&mut BigUint::from(1u8), *control)?;
        if control.cancel.load(Ordering::Relaxed)
            || deadline.is_some_and(|deadline| Instant::now() > deadline)
        {
            return Err(Stop::LimitReached);
        }
        self.generation += 1;
        Ok(())
    }

    fn cells(&self) -> Result<Cells, Limit> {
        self.universe.cells_within(Rect::EVERYWHERE)
    }

    /// The population and the size of the bounding box, which are quick to compare, and then the
    /// box's top left corner.
    fn outline(&mut self) -> ((u128, I64Vec2), Cell) {
        let stats = self.universe.stats();
        let live = stats.live.unwrap_or(Rect::at(Cell::ZERO, Cell::ZERO));
        ((stats.population, live.size()), live.min)
    }
}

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
    let mut run = Run::new(&pattern, options, limits)?;
    let found = search(&mut run, &pattern.rule);
    let searched = run.generation;
    // Describing a cycle takes two runs, which share the memory that the search had.
    drop(run);
    let start =
        || Run::new(&pattern, Options { max_memory: options.max_memory / 2, ..options }, limits);
    let found = found.and_then(|found| match found {
        Some((period, shift)) => {
            describe([start()?, start()?], period, shift).map(Identity::Repeats)
        }
        None => Ok(Identity::Empty(searched)),
    });
    match found {
        Ok(identity) => Ok(identity),
        Err(Stop::LimitReached | Stop::Limit(Limit::TooManyToList)) => {
            Ok(Identity::Unknown(searched))
        }
        Err(Stop::Limit(limit)) => Err(limit.of_whole(options.max_memory)),
    }
}

/// Finds the period and the displacement, or `None` if the pattern dies.
fn search(run: &mut Run<'_>, rule: &Rule) -> Result<Option<(u64, I64Vec2)>, Stop> {
    while !run.universe.is_over() {
        let start = run.generation;
        let (outline, corner) = run.outline();
        let cells = run.cells()?;
        while run.generation <= 2 * start + 64 && !run.universe.is_over() {
            run.step()?;
            let period = run.generation - start;
            let (now, moved) = run.outline();
            let shift = moved - corner;
            if now == outline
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

/// Measures a cycle whose period and shift are known. Two fresh runs, one period apart, find the
/// generation at which it begins.
fn describe(
    [mut run, mut ahead]: [Run<'_>; 2],
    period: u64,
    shift: I64Vec2,
) -> Result<Cycle, Stop> {
    for _ in 0..period {
        ahead.step()?;
    }
    while run.outline().0 != ahead.outline().0
        || !is_translation(&run.cells()?, &ahead.cells()?, shift)
    {
        run.step()?;
        ahead.step()?;
    }
    let mut encoder = ApgcodeEncoder::new(run.universe.rule());
    let settles = run.generation;
    let mut population = [u64::MAX, 0];
    let mut size = I64Vec2::ZERO;
    let mut changes = 0;
    let mut cells = run.cells()?;
    for _ in 0..period {
        population = [population[0].min(cells.population()), population[1].max(cells.population())];
        size = size.max(run.outline().0.1);
        if let Some(encoder) = &mut encoder {
            encoder.add_phase(&cells);
        }
        run.step()?;
        let before = std::mem::replace(&mut cells, run.cells()?);
        changes += differences(&before, &cells);
    }
    let period = if changes == 0 { 1 } else { period };
    let apgcode = encoder.map(|encoder| match period {
        _ if shift != I64Vec2::ZERO => encoder.finish('q', period.into()),
        1 => encoder.finish('s', population[0].into()),
        _ => encoder.finish('p', period.into()),
    });
    Ok(Cycle {
        settles,
        period,
        displacement: shift,
        population,
        size,
        heat: changes as f64 / period as f64,
        apgcode,
    })
}

/// How many cells have different states in `before` and `after`.
fn differences(before: &Cells, after: &Cells) -> u64 {
    let mut later = after.states().peekable();
    let mut count = 0;
    for (cell, state) in before.states() {
        while later.next_if(|(other, _)| (other.y, other.x) < (cell.y, cell.x)).is_some() {
            count += 1;
        }
        count += u64::from(later.next_if(|(other, _)| *other == cell) != Some((cell, state)));
    }
    count + later.count() as u64
}
