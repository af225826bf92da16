//! Confirms from the cells that a pattern whose population grows regularly is a gun or a puffer.
//!
//! Seen from its source, such a pattern is the same after a period, except at the far ends of its
//! streams and trails, where there is nothing but separate objects. So the source's displacement is
//! the one that leaves only such objects unmatched, and the extra objects are the output.
//!
//! A wickstretcher's output does not come apart, and some patterns have several sources. For those it
//! is enough that every small piece of the pattern is a moved copy of a piece a period before.

use glam::{DVec2, I64Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::clusters::{CellList, area_of, changed_clusters, clusters, moved, side_by_side};
use super::parts::{PartFinder, objects_of};
use super::repetition::is_symmetry;
use super::settling::MAX_SHIP_PERIOD;
use crate::analysis::census::Separator;
use crate::analysis::run::{Runner, Stop};
use crate::analysis::{EdgeMotion, Object, Output, Source, lcm};
use crate::base::geometry::{Cell, Rect};

/// A cluster's shape is used to guess displacements only if it occurs at most this often.
const MAX_SHAPE_REPEATS: usize = 6;
const MAX_GUESSED_DISPLACEMENTS: usize = 16;
/// Only this many of the best displacements are tried as that of a single source.
const MAX_TRIED_SOURCES: usize = 4;

/// The cells of a pattern at two times, `period` generations apart.
pub struct Frames<'a> {
    pub before: &'a CellList,
    pub after: &'a CellList,
    /// The generation of `before`.
    pub generation: u64,
    pub period: u64,
}

/// What the cells have shown of a growing pattern.
pub struct Mechanism {
    pub source: Option<Source>,
    pub output: Vec<Output>,
    pub edges: EdgeMotion,
    /// The velocity of everything in the pattern, in cells a generation.
    pub velocities: Vec<DVec2>,
}

/// The pattern as one source and its output, if it is that.
pub fn single_source(
    frames: &Frames<'_>,
    finder: &mut PartFinder<'_>,
    runner: &Runner<'_>,
) -> Result<Option<Mechanism>, Stop> {
    if let Some(gun) = with_source_moving(I64Vec2::ZERO, frames, finder, runner)? {
        return Ok(Some(gun));
    }
    let mut guesses = guess_displacements(frames, finder, runner)?;
    guesses.retain(|&guess| guess != I64Vec2::ZERO);
    guesses.sort_by_cached_key(|&by| mismatches(frames, by).count());
    for displacement in guesses.into_iter().take(MAX_TRIED_SOURCES) {
        if let Some(puffer) = with_source_moving(displacement, frames, finder, runner)? {
            return Ok(Some(puffer));
        }
    }
    Ok(None)
}

fn mismatches<'a>(frames: &Frames<'a>, by: I64Vec2) -> impl Iterator<Item = Cell> + 'a {
    side_by_side(frames.before, by, frames.after)
        .filter(|(_, [old, new])| old != new)
        .map(|(cell, _)| cell)
}

/// The displacements that parts of the pattern may have: those of its edges, and those between
/// clusters of the same rare shape.
fn guess_displacements(
    frames: &Frames<'_>,
    finder: &PartFinder<'_>,
    runner: &Runner<'_>,
) -> Result<Vec<I64Vec2>, Stop> {
    runner.spend(20 * frames.after.len() as u128)?;
    let mut corners: FxHashMap<CellList, [Vec<Cell>; 2]> = FxHashMap::default();
    for (time, cells) in [frames.before, frames.after].into_iter().enumerate() {
        for cluster in clusters(cells, finder.gap()) {
            let corner = area_of(&cluster).min;
            corners.entry(moved(&cluster, -corner)).or_default()[time].push(corner);
        }
    }
    let mut votes: FxHashMap<I64Vec2, usize> = FxHashMap::default();
    for (shape, [old, new]) in &corners {
        if old.len().max(new.len()) <= MAX_SHAPE_REPEATS {
            for by in old.iter().flat_map(|from| new.iter().map(move |to| to - from)) {
                *votes.entry(by).or_default() += shape.len();
            }
        }
    }
    let rule = runner.rule();
    let light = rule.reach().saturating_mul(I64Vec2::splat(frames.period as i64));
    let is_possible =
        |by: &I64Vec2| by.abs().cmple(light).all() && is_symmetry(rule, frames.period, *by);
    let mut guesses: Vec<I64Vec2> = votes.keys().copied().filter(is_possible).collect();
    guesses.sort_by_key(|by| (std::cmp::Reverse(votes[by]), by.to_array()));
    guesses.truncate(MAX_GUESSED_DISPLACEMENTS);
    let EdgeMotion { min, max, .. } = measured_edges(frames);
    for by in
        [0, min.x, max.x].into_iter().flat_map(|x| [0, min.y, max.y].map(|y| I64Vec2::new(x, y)))
    {
        if is_possible(&by) && !guesses.contains(&by) {
            guesses.push(by);
        }
    }
    Ok(guesses)
}

fn measured_edges(frames: &Frames<'_>) -> EdgeMotion {
    let [before, after] = [frames.before, frames.after].map(|cells| area_of(cells));
    EdgeMotion {
        min: after.min - before.min,
        max: after.max - before.max,
        generations: frames.period,
    }
}

/// The pattern as one source that moves by `displacement` in a period, if it is that.
fn with_source_moving(
    displacement: I64Vec2,
    frames: &Frames<'_>,
    finder: &mut PartFinder<'_>,
    runner: &Runner<'_>,
) -> Result<Option<Mechanism>, Stop> {
    if !is_symmetry(runner.rule(), frames.period, displacement) {
        return Ok(None);
    }
    let later = frames.generation + frames.period;
    let max_period = frames.period.max(MAX_SHIP_PERIOD);
    // Objects in a dense trail are closer than the usual gap, and pieces of one object may be further.
    for gap in [finder.gap(), finder.gap() / 2, finder.gap() * 2] {
        runner.spend(4 * frames.after.len() as u128)?;
        let [old_ends, new_ends] = changed_clusters(frames.before, displacement, frames.after, gap);
        let Some(new_ends) = finder.split(&new_ends, later, max_period)? else { continue };
        let Some(old_ends) = finder.split(&old_ends, frames.generation, max_period)? else {
            continue;
        };
        let mut separator = Separator::new(runner);
        let new_objects = objects_of(&new_ends, later, &mut separator)?;
        let old_objects = objects_of(&old_ends, frames.generation, &mut separator)?;
        let Some(output) = extra_objects(new_objects, &old_objects) else { continue };
        let own_velocity = displacement.as_dvec2() / frames.period as f64;
        // An object that keeps pace with the source cannot have come from it.
        if output.iter().any(|made| {
            made.object.displacement.as_dvec2() / made.object.period as f64 == own_velocity
        }) {
            continue;
        }
        let motions: Vec<(I64Vec2, u64)> = new_ends
            .iter()
            .map(|part| (part.motion.displacement, part.motion.period))
            .chain([(displacement, frames.period)])
            .collect();
        let area = active_area(frames.after, later, finder)?;
        return Ok(Some(Mechanism {
            source: Some(Source { displacement, area, generation: later }),
            output,
            edges: outermost(&motions),
            velocities: motions.iter().map(|&(by, period)| by.as_dvec2() / period as f64).collect(),
        }));
    }
    Ok(None)
}

/// The objects that `new` has beyond those of `old`, or `None` if it lacks any, or has no more.
fn extra_objects(mut new: Vec<Object>, old: &[Object]) -> Option<Vec<Output>> {
    let is_alike = |a: &Object, b: &Object| {
        (&a.apgcode, a.period, a.displacement) == (&b.apgcode, b.period, b.displacement)
    };
    for object in old {
        new.remove(new.iter().position(|other| is_alike(object, other))?);
    }
    let mut output: Vec<Output> = Vec::new();
    for object in new {
        match output.iter_mut().find(|made| is_alike(&made.object, &object)) {
            Some(made) => made.count += 1,
            None => output.push(Output { object, count: 1 }),
        }
    }
    output.sort_by_key(|made| std::cmp::Reverse(made.count));
    Some(output).filter(|output| !output.is_empty())
}

/// How the edges move in the long run, when the fastest thing in each direction has got to the front.
/// Each motion is a displacement and its period.
fn outermost(motions: &[(I64Vec2, u64)]) -> EdgeMotion {
    let generations = motions.iter().fold(1, |common, &(_, period)| lcm(common, period));
    let moves = motions.iter().map(|&(by, period)| by * (generations / period) as i64);
    let min = moves.clone().reduce(I64Vec2::min).unwrap_or_default();
    EdgeMotion { min, max: moves.reduce(I64Vec2::max).unwrap_or_default(), generations }
}

/// The box round the clusters that are not simple objects by themselves, which are the source.
fn active_area(
    cells: &CellList,
    generation: u64,
    finder: &mut PartFinder<'_>,
) -> Result<Rect, Stop> {
    /// A cluster with a longer period than this counts as part of the source.
    const MAX_SIMPLE_PERIOD: u64 = 16;
    let mut areas = Vec::new();
    for cluster in clusters(cells, finder.gap()) {
        if finder.part(&cluster, generation, MAX_SIMPLE_PERIOD)?.is_none() {
            areas.push(area_of(&cluster));
        }
    }
    Ok(areas.into_iter().reduce(Rect::union).unwrap_or(area_of(cells)))
}

/// The pattern as pieces that are each a moved copy of a piece a period before, if it is that.
pub fn moved_pieces(
    frames: &Frames<'_>,
    finder: &mut PartFinder<'_>,
    runner: &Runner<'_>,
) -> Result<Option<Mechanism>, Stop> {
    let mut guesses = vec![I64Vec2::ZERO];
    for cluster in clusters(frames.before, finder.gap()) {
        let ship = finder.part(&cluster, frames.generation, frames.period.min(MAX_SHIP_PERIOD))?;
        let motion = ship
            .map(|ship| ship.motion)
            .filter(|motion| frames.period.is_multiple_of(motion.period));
        let by = motion.map(|motion| motion.displacement * (frames.period / motion.period) as i64);
        guesses.extend(by.filter(|by| !guesses.contains(by)));
    }
    guesses.extend(guess_displacements(frames, finder, runner)?);
    let mut unmatched: Vec<Cell> = frames.after.iter().map(|&(cell, _)| cell).collect();
    let mut velocities = Vec::new();
    for by in guesses {
        runner.spend(frames.after.len() as u128 + 25 * unmatched.len() as u128)?;
        let wrong: FxHashSet<Cell> = mismatches(frames, by).collect();
        let count = unmatched.len();
        unmatched.retain(|&cell| {
            Rect::at(cell, Cell::ONE).padded(finder.gap()).cells().any(|near| wrong.contains(&near))
        });
        if unmatched.len() < count {
            velocities.push(by.as_dvec2() / frames.period as f64);
        }
        if unmatched.is_empty() {
            return Ok(Some(Mechanism {
                source: None,
                output: Vec::new(),
                edges: measured_edges(frames),
                velocities,
            }));
        }
    }
    Ok(None)
}
