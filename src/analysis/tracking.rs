//! Checks a script's TRACK and TRACKLOOP speeds against how its pattern really moves.

use glam::{DVec2, I64Vec2};

use super::run::{Run, Runner, SearchLimits};
use super::search::{identify_whole, without_events_and_marks};
use super::{Cycle, Identity, gcd};
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Rect;
use crate::engine::{Options, RunControl};
use crate::pattern::Pattern;
use crate::script::Settings;

/// The limit of a search, which is a fraction of a second's work. It is counted rather than timed,
/// so that the result is the same on every machine.
const MAX_CELLS_SEARCHED: u128 = 20_000_000;
/// How far a speed may be from the true one, so that 0.333 passes for 1/3.
const SPEED_TOLERANCE: f64 = 0.001;
/// How many cells the view may jump by when a loop starts again.
const LOOP_TOLERANCE: f64 = 0.05;
/// The most generations for which the pattern's edges are followed.
const EDGE_GENERATIONS: u64 = 2400;
/// How far a speed may be from an edge's measured speed.
const EDGE_TOLERANCE: f64 = 0.025;

fn fraction(cells: i64, generations: u64) -> String {
    let divisor = gcd(generations, cells.unsigned_abs());
    match (cells / divisor as i64, generations / divisor) {
        (cells, 1) => cells.to_string(),
        (cells, generations) => format!("{cells}/{generations}"),
    }
}

/// The x and y speeds of something that moves by `displacement` in `period` generations.
pub(super) fn speeds_text(displacement: I64Vec2, period: u64) -> String {
    displacement.to_array().map(|cells| fraction(cells, period)).join(" ")
}

/// The script command that follows `cycle`. It is TRACKLOOP if `loops` is set and the pattern
/// repeats from the start, and otherwise TRACK.
pub fn track_command(cycle: &Cycle, loops: bool) -> String {
    let speeds = speeds_text(cycle.displacement, cycle.period);
    if loops && cycle.settles == 0 {
        format!("TRACKLOOP {} {speeds}", cycle.period)
    } else {
        format!("TRACK {speeds}")
    }
}

fn limits() -> SearchLimits<'static> {
    SearchLimits { deadline: None, cells: MAX_CELLS_SEARCHED, control: RunControl::uncancellable() }
}

/// Whether `pattern` is the same after `length` generations, but for having moved at `speed`.
pub fn repeats_exactly(pattern: &Pattern, length: u128, speed: DVec2, options: Options) -> bool {
    let found = (!pattern.rule.may_be_slow()).then(|| identify_whole(pattern, options, limits()));
    found.flatten().as_ref().and_then(Identity::cycle).is_some_and(|cycle| {
        cycle.settles == 0
            && length.is_multiple_of(cycle.period.into())
            && speed.abs_diff_eq(cycle.velocity(), 1e-9)
    })
}

/// Writes a speed as a fraction if it is one, and otherwise as a decimal.
pub fn speed_text(speed: f64) -> String {
    fraction_within(speed, 1e-9).unwrap_or(speed.to_string())
}

/// A warning at the script's TRACK or TRACKLOOP, if that does not match the pattern's motion.
pub fn tracking_warning(
    pattern: &Pattern,
    settings: &Settings,
    options: Options,
) -> Option<Diagnostic> {
    let speeds = settings.track?;
    let location = settings.track_location.clone()?;
    if speeds.min != speeds.max
        || !settings.pastes.is_empty()
        || settings.kills_gliders
        || pattern.rule.may_be_slow()
    {
        return None;
    }
    let speed = speeds.min;
    let length = settings.track_loop;
    let found = identify_whole(pattern, options, limits())?;
    let message = match (&found, pattern.rule.grid) {
        (Identity::Repeats(cycle @ Cycle { settles: 0, .. }), _)
        | (Identity::Repeats(cycle), None) => check_against_cycle(cycle, speed, length),
        (Identity::Unknown(_), None) => {
            let pattern = without_events_and_marks(pattern);
            let runner = Runner::new(&pattern, options, limits()).ok()?;
            check_against_edges(runner.start(pattern.cells, 0).ok()?, speed, length)
        }
        // A spaceship on a bounded grid is checked without the grid, since the script is not about
        // what it does at the edge.
        (_, Some(_)) if !pattern.rule.fills_space() => {
            let unbounded =
                Pattern { rule: pattern.rule.clone().with_grid(None), ..pattern.clone() };
            check_against_cycle(
                identify_whole(&unbounded, options, limits())?.spaceship()?,
                speed,
                length,
            )
        }
        _ => None,
    };
    Some(Diagnostic { message: message?, ..location })
}

/// The warning, if `speed` or the loop's `length` does not match `cycle`.
fn check_against_cycle(cycle: &Cycle, speed: DVec2, length: Option<u128>) -> Option<String> {
    let Cycle { period, displacement, settles, .. } = *cycle;
    let error = (speed - cycle.velocity()).abs().max_element();
    let fits = length.map_or(error <= SPEED_TOLERANCE, |length| {
        settles == 0
            && length.is_multiple_of(period.into())
            && error * length as f64 <= LOOP_TOLERANCE
    });
    let after = if settles > 0 { format!("after generation {settles} ") } else { String::new() };
    let behaviour = match displacement.to_array() {
        [0, 0] => format!("stays in place with period {period}"),
        [x, y] => format!("moves by ({x}, {y}) every {period} generations"),
    };
    (!fits).then(|| {
        format!("{after}the pattern {behaviour}; write {}", track_command(cycle, length.is_some()))
    })
}

/// The warning, if `speed` matches no edge of the pattern or the loop's `length` does not suit it.
/// A puffer or a gun never repeats, but a camera can follow either of its ends, or its middle.
fn check_against_edges(mut run: Run<'_>, speed: DVec2, length: Option<u128>) -> Option<String> {
    let mut boxes: Vec<Rect> = Vec::new();
    while run.generation < EDGE_GENERATIONS && run.step().is_ok() {
        boxes.push(run.universe.stats().live?);
    }
    let half = boxes.len() / 2;
    let earlier = boxes.get(half)?;
    let last = boxes.last()?;
    let generations = (boxes.len() - 1 - half) as f64;
    let [min, max] = [last.min - earlier.min, last.max - earlier.max]
        .map(|moved| moved.as_dvec2() / generations);
    let error = [min, max, min.midpoint(max)]
        .map(|edge| (edge - speed).abs())
        .into_iter()
        .reduce(DVec2::min)?;
    // In a short run, the debris at an edge hides its speed.
    if error.max_element() > EDGE_TOLERANCE.max(10.0 / generations) {
        let rough = |speed: f64| fraction_within(speed, 0.007).unwrap_or(format!("{speed:.3}"));
        let [west, east, north, south] = [min.x, max.x, min.y, max.y].map(rough);
        return Some(format!(
            "no edge of the pattern moves at this speed; x goes at about {west} in the west and \
         {east} in the east, and y at {north} in the north and {south} in the south"
        ));
    }
    let is_whole = |length: u128| {
        (speed * length as f64).abs_diff_eq((speed * length as f64).round(), LOOP_TOLERANCE)
    };
    let shortest_loop =
        (1..1000).find(|&length| is_whole(length)).filter(|_| !length.is_none_or(is_whole))?;
    Some(format!(
        "a loop of this length moves by part of a cell; it has to be a multiple of {shortest_loop}"
    ))
}

/// The simplest fraction that is within `error` of `speed`, if its denominator is at most 1000.
fn fraction_within(speed: f64, error: f64) -> Option<String> {
    let cells = |generations: u64| (speed * generations as f64).round();
    let fits = |&generations: &u64| (cells(generations) / generations as f64 - speed).abs() < error;
    (1..=1000).find(fits).map(|generations| fraction(cells(generations) as i64, generations))
}
