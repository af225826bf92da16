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

/// When to give up.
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

pub(super) struct Run<'a> {
    pub universe: Universe,
    pub generation: u64,
    limits: SearchLimits<'a>,
}

impl<'a> Run<'a> {
    /// What a generation costs apart from its cells.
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

    /// What is quick to compare, and the corner of the cells.
    fn outline(&mut self) -> ((u128, I64Vec2), Cell) {
        let stats = self.universe.stats();
        let live = stats.live.unwrap_or(Rect::at(Cell::ZERO, Cell::ZERO));
        ((stats.population, live.size()), live.min)
    }
}

fn is_moved(from: &Cells, to: &Cells, by: I64Vec2) -> bool {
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

/// The pattern under its rule alone, and without the trails and marks that would keep it from repeating.
pub(super) fn bare(pattern: &Pattern) -> Pattern {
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

/// Pastes that are still to come are left out.
pub fn identify(
    pattern: &Pattern,
    options: Options,
    limits: SearchLimits<'_>,
) -> Result<Identity, Limit> {
    let pattern = bare(pattern);
    let start = || Run::new(&pattern, options, limits);
    let mut run = start()?;
    let found = search(&mut run, &pattern.rule).and_then(|found| match found {
        Some((period, shift)) => {
            describe([start()?, start()?], period, shift).map(Identity::Repeats)
        }
        None => Ok(Identity::Empty(run.generation)),
    });
    match found {
        Ok(identity) => Ok(identity),
        Err(Stop::LimitReached | Stop::Limit(Limit::TooManyToList)) => {
            Ok(Identity::Unknown(run.generation))
        }
        Err(Stop::Limit(limit)) => Err(limit),
    }
}

/// The period and the displacement, or `None` if the pattern dies.
fn search(run: &mut Run<'_>, rule: &Rule) -> Result<Option<(u64, I64Vec2)>, Stop> {
    while !run.universe.is_over() {
        let (start, (outline, corner), cells) = (run.generation, run.outline(), run.cells()?);
        while run.generation <= 2 * start + 64 && !run.universe.is_over() {
            run.step()?;
            let (period, (now, moved)) = (run.generation - start, run.outline());
            let shift = moved - corner;
            if now == outline
                && !rule.is_random()
                && is_symmetry(rule, period, shift)
                && is_moved(&cells, &run.cells()?, shift)
            {
                return Ok(Some((period, shift)));
            }
        }
    }
    Ok(None)
}

fn describe(
    [mut run, mut ahead]: [Run<'_>; 2],
    period: u64,
    shift: I64Vec2,
) -> Result<Cycle, Stop> {
    (0..period).try_for_each(|_| ahead.step())?;
    while run.outline().0 != ahead.outline().0 || !is_moved(&run.cells()?, &ahead.cells()?, shift) {
        run.step()?;
        ahead.step()?;
    }
    let mut encoder = ApgcodeEncoder::new(run.universe.rule());
    let (settles, mut population, mut size, mut changes) =
        (run.generation, [u64::MAX, 0], I64Vec2::ZERO, 0);
    let mut cells = run.cells()?;
    for _ in 0..period {
        population = [population[0].min(cells.population()), population[1].max(cells.population())];
        size = size.max(run.outline().0.1);
        encoder.iter_mut().for_each(|encoder| encoder.see(&cells));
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

/// How many cells are in another state.
fn differences(before: &Cells, after: &Cells) -> u64 {
    let (mut later, mut count) = (after.states().peekable(), 0);
    for (cell, state) in before.states() {
        while later.next_if(|(other, _)| (other.y, other.x) < (cell.y, cell.x)).is_some() {
            count += 1;
        }
        count += u64::from(later.next_if(|(other, _)| *other == cell) != Some((cell, state)));
    }
    count + later.count() as u64
}
