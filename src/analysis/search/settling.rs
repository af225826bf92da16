//! Proves that a pattern has settled, and finds its lifespan.
//!
//! The ships are taken out of the pattern. It has settled if each of them repeats alone, if the rest
//! repeats in place alone, and if the boxes round all these never come close again.

use glam::{DVec2, I64Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::clusters::{CellList, area_of, changed_clusters, content_of, joined, moved};
use super::observer::Observer;
use super::parts::{Motion, Part, PartFinder, envelope, objects_of};
use crate::analysis::census::Separator;
use crate::analysis::run::{Runner, Stop};
use crate::analysis::{Ash, Census, lcm};
use crate::base::geometry::Rect;

/// Ships are looked for up to this period, or up to the pattern's own if that is longer.
pub const MAX_SHIP_PERIOD: u64 = 1024;
/// Taking out the ships at the ends of a stream shows the next ones. This bounds the rounds of that.
const MAX_ROUNDS: usize = 12;

/// What an attempt to prove that a pattern has settled has found.
pub enum Verdict {
    /// These parts never meet.
    Settled(Vec<Part>),
    /// The pattern is parts that repeat, but some may still meet within this many generations.
    MayMeet(u64),
    Active,
}

/// Examines `cells`, those of `generation`, whose population seems to repeat with `period`.
pub fn examine(
    cells: &CellList,
    generation: u64,
    period: u64,
    finder: &mut PartFinder<'_>,
    runner: &Runner<'_>,
) -> Result<Verdict, Stop> {
    let mut verdict = Verdict::Active;
    // The population does not show the period of a blinker, or of a mirrored or turning oscillator.
    let even = lcm(period, 2);
    for period in [1, 2, 3, 4].map(|factor| factor * even) {
        if period > even && period > generation {
            break;
        }
        let Some(parts) = take_apart(cells, generation, period, finder, runner)? else { continue };
        match last_encounter(&parts, finder, runner)? {
            Some(end) => verdict = Verdict::MayMeet((end as u64).saturating_add(1)),
            None => return Ok(Verdict::Settled(parts)),
        }
    }
    Ok(verdict)
}

/// The parts of `cells`, if they are a collection of objects that never meet. This needs no period
/// of the whole, which for a sheet of oscillators is far too long to wait for.
pub fn as_collection(
    cells: &CellList,
    generation: u64,
    finder: &mut PartFinder<'_>,
    runner: &Runner<'_>,
) -> Result<Option<Vec<Part>>, Stop> {
    let Some(parts) = finder.split(cells, generation, MAX_SHIP_PERIOD)? else { return Ok(None) };
    let Some(parts) = finder.join_neighbours(parts, generation, MAX_SHIP_PERIOD)? else {
        return Ok(None);
    };
    Ok(last_encounter(&parts, finder, runner)?.is_none().then_some(parts))
}

/// In how many generations the last two of `parts` that may meet will have passed each other.
fn last_encounter(
    parts: &[Part],
    finder: &PartFinder<'_>,
    runner: &Runner<'_>,
) -> Result<Option<f64>, Stop> {
    let mut last = None;
    for (index, part) in parts.iter().enumerate() {
        runner.spend(index as u128)?;
        let encounters =
            parts[..index].iter().filter_map(|other| part.encounter(other, finder.gap()));
        last = encounters.map(|[_, end]| end).chain(last).reduce(f64::max);
    }
    Ok(last)
}

/// Splits `cells` into ships, and one part for all that is the same in place after `period`.
fn take_apart(
    cells: &CellList,
    generation: u64,
    mut period: u64,
    finder: &mut PartFinder<'_>,
    runner: &Runner<'_>,
) -> Result<Option<Vec<Part>>, Stop> {
    let max_period = period.max(MAX_SHIP_PERIOD);
    let mut rest = cells.clone();
    let mut ships = Vec::new();
    for _ in 0..MAX_ROUNDS {
        let mut run = runner.start(content_of(&rest), generation)?;
        let mut areas = Vec::new();
        for _ in 0..period {
            areas.push(run.outline().1);
            run.step()?;
        }
        let after = run.list();
        if after == rest {
            let Some(mut parts) = finder.join_neighbours(ships, generation, max_period)? else {
                break;
            };
            let motion = Motion {
                period,
                displacement: I64Vec2::ZERO,
                envelope: envelope(&areas, DVec2::ZERO),
            };
            parts.extend((!rest.is_empty()).then(|| Part {
                corner: area_of(&rest).min,
                cells: rest,
                motion,
            }));
            return Ok(Some(parts));
        }
        let [changed, _] = changed_clusters(&rest, I64Vec2::ZERO, &after, finder.gap());
        let Some(parts) = finder.split(&changed, generation, max_period)? else { break };
        let (moving, still): (Vec<Part>, Vec<Part>) = parts.into_iter().partition(Part::is_moving);
        let common_period =
            still.iter().fold(period, |common, part| lcm(common, part.motion.period));
        if (moving.is_empty() && common_period == period) || common_period > 16 * max_period {
            break;
        }
        period = common_period;
        let taken: FxHashSet<_> = moving.iter().flat_map(|ship| &ship.cells).collect();
        rest.retain(|cell| !taken.contains(cell));
        ships.extend(moving);
    }
    Ok(None)
}

/// Describes a pattern that is `parts` in the observer's present generation, and is known not to
/// have settled before `earliest`.
pub fn describe(
    parts: &[Part],
    earliest: u64,
    observer: &Observer<'_>,
    runner: &Runner<'_>,
) -> Result<Ash, Stop> {
    let now = observer.generation();
    let mut convoys: FxHashMap<(u64, I64Vec2), Vec<&CellList>> = FxHashMap::default();
    for part in parts {
        convoys
            .entry((part.motion.period, part.motion.displacement))
            .or_default()
            .push(&part.cells);
    }
    let convoys: Vec<_> =
        convoys.into_iter().map(|(motion, lists)| (motion, joined(lists))).collect();
    // The pattern has settled in a generation if its cells are the parts, run backwards to there.
    let mut run = observer.first_where(earliest, |run| {
        let mut expected = Vec::new();
        for ((period, displacement), cells) in &convoys {
            let periods_back = (now - run.generation).div_ceil(*period);
            let mut convoy = runner.start(content_of(cells), now)?;
            convoy.leap(run.generation + periods_back * period - now)?;
            expected.push(moved(&convoy.list(), -displacement * periods_back as i64));
        }
        Ok(run.outline().0 == expected.iter().map(Vec::len).sum::<usize>() as u128
            && run.list() == joined(&expected))
    })?;
    let stationary = parts.iter().filter(|part| !part.is_moving()).map(|part| {
        let [min, max] = part.motion.envelope.map(|corner| part.corner + corner.as_i64vec2());
        Rect { min, max }
    });
    Ok(Ash {
        lifespan: run.generation,
        final_population: run.outline().0 as u64,
        census: objects_of(parts, now, &mut Separator::new(runner)).ok().map(Census::of),
        stationary: stationary.reduce(Rect::union),
    })
}
