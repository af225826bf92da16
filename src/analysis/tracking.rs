//! Compares a script's tracking with what its pattern really does.

use glam::DVec2;

use super::search::{Run, SearchLimits, identify, without_events_and_marks};
use super::{Cycle, Identity, common_divisor};
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Rect;
use crate::engine::{Options, RunControl};
use crate::pattern::Pattern;
use crate::script::Settings;

/// A fraction of a second's work, counted so that the verdict is the same on every machine.
const MAX_CELLS_SEARCHED: u128 = 20_000_000;
/// A speed may be this far out, as 0.333 is.
const ROUNDING: f64 = 0.001;
/// The cells by which a loop may jump.
const SEAM: f64 = 0.05;
/// An edge is followed for at most this long, and its speed trusted this far.
const EDGE_GENERATIONS: u64 = 2400;
const EDGE_ERROR: f64 = 0.025;

fn fraction(cells: i64, generations: u64) -> String {
    let divisor = common_divisor(generations, cells.unsigned_abs());
    match (cells / divisor as i64, generations / divisor) {
        (cells, 1) => cells.to_string(),
        (cells, generations) => format!("{cells}/{generations}"),
    }
}

/// The command that follows `cycle`. It `loops` only if the pattern repeats from the start.
pub fn track_words(cycle: &Cycle, loops: bool) -> String {
    let speeds = cycle.displacement.to_array().map(|cells| fraction(cells, cycle.period)).join(" ");
    if loops && cycle.settles == 0 {
        format!("TRACKLOOP {} {speeds}", cycle.period)
    } else {
        format!("TRACK {speeds}")
    }
}

fn limits() -> SearchLimits<'static> {
    SearchLimits { deadline: None, cells: MAX_CELLS_SEARCHED, control: RunControl::unattended() }
}

/// Whether `pattern` is the same after `length` generations, but for having moved at `speed`.
pub fn repeats_exactly(pattern: &Pattern, length: u128, speed: DVec2, options: Options) -> bool {
    let found = (!pattern.rule.may_be_slow()).then(|| identify(pattern, options, limits()).ok());
    found.flatten().as_ref().and_then(Identity::cycle).is_some_and(|cycle| {
        cycle.settles == 0
            && length.is_multiple_of(cycle.period.into())
            && speed.abs_diff_eq(cycle.velocity(), 1e-9)
    })
}

/// As a fraction, if it is one.
pub fn speed_text(speed: f64) -> String {
    fraction_within(speed, 1e-9).unwrap_or(speed.to_string())
}

/// A warning at the TRACK or TRACKLOOP, if that does not fit the pattern.
pub fn tracking_warning(
    pattern: &Pattern,
    settings: &Settings,
    options: Options,
) -> Option<Diagnostic> {
    let (speeds, place) = (settings.track?, settings.track_place.clone()?);
    if speeds.min != speeds.max
        || !settings.pastes.is_empty()
        || settings.kills_gliders
        || pattern.rule.may_be_slow()
    {
        return None;
    }
    let (speed, length) = (speeds.min, settings.track_loop);
    let found = identify(pattern, options, limits()).ok()?;
    let message = match (&found, pattern.rule.grid) {
        (Identity::Repeats(cycle @ Cycle { settles: 0, .. }), _)
        | (Identity::Repeats(cycle), None) => against_cycle(cycle, speed, length),
        (Identity::Unknown(_), None) => against_edges(
            Run::new(&without_events_and_marks(pattern), options, limits()).ok()?,
            speed,
            length,
        ),
        // What a spaceship does on reaching the edge is not what the script is about.
        (_, Some(_)) if !pattern.rule.fills_space() => {
            let free = Pattern { rule: pattern.rule.clone().on(None), ..pattern.clone() };
            against_cycle(identify(&free, options, limits()).ok()?.spaceship()?, speed, length)
        }
        _ => None,
    };
    Some(Diagnostic { message: message?, ..place })
}

fn against_cycle(cycle: &Cycle, speed: DVec2, length: Option<u128>) -> Option<String> {
    let Cycle { period, displacement, settles, .. } = *cycle;
    let error = (speed - cycle.velocity()).abs().max_element();
    let fits = length.map_or(error <= ROUNDING, |length| {
        settles == 0 && length.is_multiple_of(period.into()) && error * length as f64 <= SEAM
    });
    let after = if settles > 0 { format!("after generation {settles} ") } else { String::new() };
    let does = match displacement.to_array() {
        [0, 0] => format!("stays in place with period {period}"),
        [x, y] => format!("moves by ({x}, {y}) every {period} generations"),
    };
    (!fits).then(|| {
        format!("{after}the pattern {does}; write {}", track_words(cycle, length.is_some()))
    })
}

/// A puffer or a gun never repeats, but a camera can follow either of its ends, or its middle.
fn against_edges(mut run: Run<'_>, speed: DVec2, length: Option<u128>) -> Option<String> {
    let mut boxes: Vec<Rect> = Vec::new();
    while run.generation < EDGE_GENERATIONS && run.step().is_ok() {
        boxes.push(run.universe.stats().live?);
    }
    let half = boxes.len() / 2;
    let (earlier, last) = (boxes.get(half)?, boxes.last()?);
    let generations = (boxes.len() - 1 - half) as f64;
    let [min, max] = [last.min - earlier.min, last.max - earlier.max]
        .map(|moved| moved.as_dvec2() / generations);
    let error = [min, max, min.midpoint(max)]
        .map(|edge| (edge - speed).abs())
        .into_iter()
        .reduce(DVec2::min)?;
    // In a short run, the debris at an edge hides its speed.
    if error.max_element() > EDGE_ERROR.max(10.0 / generations) {
        let rough = |speed: f64| fraction_within(speed, 0.007).unwrap_or(format!("{speed:.3}"));
        let [west, east, north, south] = [min.x, max.x, min.y, max.y].map(rough);
        return Some(format!(
            "no edge of the pattern moves at this speed; x goes at about {west} in the west and \
         {east} in the east, and y at {north} in the north and {south} in the south"
        ));
    }
    let is_whole =
        |length: u128| (speed * length as f64).abs_diff_eq((speed * length as f64).round(), SEAM);
    let least =
        (1..1000).find(|&length| is_whole(length)).filter(|_| !length.is_none_or(is_whole))?;
    Some(format!(
        "a loop of this length moves by part of a cell; it has to be a multiple of {least}"
    ))
}

fn fraction_within(speed: f64, error: f64) -> Option<String> {
    let cells = |generations: u64| (speed * generations as f64).round();
    let fits = |&generations: &u64| (cells(generations) / generations as f64 - speed).abs() < error;
    (1..=1000).find(fits).map(|generations| fraction(cells(generations) as i64, generations))
}
