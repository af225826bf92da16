//! Finds out whether a pattern repeats, and how.
//!
//! Each generation is compared with one that is remembered, and the remembered one moves up at
//! every power of two (Brent's method). Nothing is hashed, so what is found is certain.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use glam::I64Vec2;
use num_bigint::BigUint;
use serde_json::{Value, json};

use super::apgcode::Speller;
use crate::engine::{Limit, Options, Universe, Watch};
use crate::geometry::{Cell, Rect};
use crate::pattern::{Cells, Content, Pattern};
use crate::rule::{Rule, Tiling};

#[derive(Clone, Debug, PartialEq)]
pub enum Identity {
    /// No cell is left after this many generations.
    Empty(u64),
    Repeats(Cycle),
    /// It has not repeated in this many generations.
    Unknown(u64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cycle {
    /// The generations before it starts to repeat.
    pub settles: u64,
    pub period: u64,
    pub displacement: I64Vec2,
    /// The least and the most.
    pub population: [u64; 2],
    /// The greatest width and height of any phase.
    pub size: I64Vec2,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    pub apgcode: Option<String>,
}

pub const USUAL_PATIENCE: Duration = Duration::from_secs(10);

/// When to give up.
#[derive(Clone, Copy)]
pub struct Patience<'a> {
    pub deadline: Option<Instant>,
    /// The most cells to look at, in all generations together.
    pub cells: u128,
    pub watch: Watch<'a>,
}

/// Why a run ends early.
pub(super) enum Stop {
    OutOfPatience,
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
    patience: Patience<'a>,
}

impl<'a> Run<'a> {
    /// What a generation costs apart from its cells.
    const OVERHEAD: u128 = 200;

    pub fn new(
        pattern: &Pattern,
        options: Options,
        patience: Patience<'a>,
    ) -> Result<Run<'a>, Limit> {
        let universe = Universe::new(pattern, Options { shades: false, ..options })?;
        Ok(Run { universe, generation: 0, patience })
    }

    pub fn step(&mut self) -> Result<(), Stop> {
        let Patience { deadline, cells, watch } = &mut self.patience;
        *cells = cells
            .checked_sub(self.universe.census().population + Self::OVERHEAD)
            .ok_or(Stop::OutOfPatience)?;
        self.universe.advance_fully(&mut BigUint::from(1u8), *watch)?;
        if watch.cancel.load(Ordering::Relaxed)
            || deadline.is_some_and(|deadline| Instant::now() > deadline)
        {
            return Err(Stop::OutOfPatience);
        }
        self.generation += 1;
        Ok(())
    }

    fn cells(&self) -> Result<Cells, Limit> {
        self.universe.cells_within(Rect::EVERYWHERE)
    }

    /// What is quick to compare, and the corner of the cells.
    fn outline(&mut self) -> ((u128, I64Vec2), Cell) {
        let census = self.universe.census();
        let live = census.live.unwrap_or(Rect::at(Cell::ZERO, Cell::ZERO));
        ((census.population, live.size()), live.min)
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
    patience: Patience<'_>,
) -> Result<Identity, Limit> {
    let pattern = bare(pattern);
    let start = || Run::new(&pattern, options, patience);
    let mut run = start()?;
    let found = search(&mut run, &pattern.rule).and_then(|found| match found {
        Some((period, shift)) => {
            describe([start()?, start()?], period, shift).map(Identity::Repeats)
        }
        None => Ok(Identity::Empty(run.generation)),
    });
    match found {
        Ok(identity) => Ok(identity),
        Err(Stop::OutOfPatience | Stop::Limit(Limit::TooManyToList)) => {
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
    let mut speller = Speller::new(run.universe.rule());
    let (settles, mut population, mut size, mut changes) =
        (run.generation, [u64::MAX, 0], I64Vec2::ZERO, 0);
    let mut cells = run.cells()?;
    for _ in 0..period {
        population = [population[0].min(cells.population()), population[1].max(cells.population())];
        size = size.max(run.outline().0.1);
        speller.iter_mut().for_each(|speller| speller.see(&cells));
        run.step()?;
        let before = std::mem::replace(&mut cells, run.cells()?);
        changes += differences(&before, &cells);
    }
    let period = if changes == 0 { 1 } else { period };
    let apgcode = speller.map(|speller| match period {
        _ if shift != I64Vec2::ZERO => speller.finish('q', period.into()),
        1 => speller.finish('s', population[0].into()),
        _ => speller.finish('p', period.into()),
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

pub fn common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

impl Cycle {
    /// As in `c/4`, `2c/5` or `(2,1)c/6`; `None` if it stays in place.
    pub fn speed(&self) -> Option<String> {
        let steps = self.displacement.abs().as_u64vec2();
        let (far, near) = (steps.max_element(), steps.min_element());
        let divisor = common_divisor(self.period, far);
        Some(match (far / divisor, self.period / divisor) {
            (0, _) => return None,
            _ if near != 0 && near != far => format!("({far},{near})c/{}", self.period),
            (1, 1) => "c".to_owned(),
            (cells, 1) => format!("{cells}c"),
            (1, time) => format!("c/{time}"),
            (cells, time) => format!("{cells}c/{time}"),
        })
    }

    fn direction(&self, tiling: Tiling) -> Option<&'static str> {
        let steps = self.displacement.abs();
        (tiling == Tiling::Square && steps != I64Vec2::ZERO).then_some(match steps.min_element() {
            0 => "orthogonal",
            near if near == steps.max_element() => "diagonal",
            _ => "oblique",
        })
    }
}

impl Identity {
    pub fn kind(&self) -> &'static str {
        match self {
            Identity::Empty(_) => "empty",
            Identity::Unknown(_) => "unknown",
            Identity::Repeats(cycle) if cycle.displacement != I64Vec2::ZERO => "spaceship",
            Identity::Repeats(Cycle { period: 1, .. }) => "still life",
            Identity::Repeats(_) => "oscillator",
        }
    }

    pub fn cycle(&self) -> Option<&Cycle> {
        if let Identity::Repeats(cycle) = self { Some(cycle) } else { None }
    }

    pub fn spaceship(&self) -> Option<&Cycle> {
        self.cycle().filter(|cycle| cycle.displacement != I64Vec2::ZERO)
    }

    /// The generations until it dies or starts to repeat, or for which it was watched in vain.
    fn generations(&self) -> u64 {
        match *self {
            Identity::Empty(count)
            | Identity::Unknown(count)
            | Identity::Repeats(Cycle { settles: count, .. }) => count,
        }
    }

    /// The answer in a few words.
    pub fn headline(&self) -> String {
        let kind = self.kind();
        match (self, self.generations()) {
            (Identity::Empty(_), 0) => "No cells are alive".to_owned(),
            (Identity::Empty(_), 1) => "Dies out after 1 generation".to_owned(),
            (Identity::Empty(_), count) => format!("Dies out after {count} generations"),
            (Identity::Unknown(_), count) => format!("No repeat found in {count} generations"),
            (_, 0) => kind[..1].to_uppercase() + &kind[1..],
            _ => format!("Becomes {} {kind}", if kind == "oscillator" { "an" } else { "a" }),
        }
    }

    /// The figures that apply, with their names.
    pub fn rows(&self, tiling: Tiling) -> Vec<(&'static str, String)> {
        let Some(cycle) = self.cycle() else { return Vec::new() };
        let Cycle { settles, period, displacement, population: [least, most], size, heat, .. } =
            *cycle;
        let speed = cycle.speed().map(|speed| {
            cycle.direction(tiling).map_or(speed.clone(), |way| format!("{speed} {way}"))
        });
        let rows = [
            (
                "after",
                (settles > 0).then(|| {
                    format!("{settles} generation{}", if settles == 1 { "" } else { "s" })
                }),
            ),
            ("period", (heat > 0.0).then(|| period.to_string())),
            (
                "displacement",
                speed.as_ref().map(|_| format!("({}, {})", displacement.x, displacement.y)),
            ),
            ("speed", speed),
            (
                "population",
                Some(if least == most { least.to_string() } else { format!("{least} to {most}") }),
            ),
            ("box", Some(format!("{}×{}", size.x, size.y))),
            ("heat", (heat > 0.0).then(|| ((heat * 100.0).round() / 100.0).to_string())),
            ("apgcode", cycle.apgcode.clone()),
        ];
        rows.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    /// Its field names are public.
    pub fn json(&self, tiling: Tiling) -> Value {
        let cycle = self.cycle();
        json!({
            "kind": self.kind(),
            "generations": self.generations(),
            "period": cycle.map(|cycle| cycle.period),
            "displacement": cycle.map(|cycle| json!({"x": cycle.displacement.x, "y": cycle.displacement.y})),
            "speed": cycle.and_then(Cycle::speed),
            "direction": cycle.and_then(|cycle| cycle.direction(tiling)),
            "population": cycle.map(|cycle| json!({"min": cycle.population[0], "max": cycle.population[1]})),
            "box": cycle.map(|cycle| json!({"width": cycle.size.x, "height": cycle.size.y})),
            "heat": cycle.map(|cycle| cycle.heat),
            "apgcode": cycle.and_then(|cycle| cycle.apgcode.as_ref()),
        })
    }
}
