//! Works out what an exported animation should show, and how to make its loop seamless.

use glam::DVec2;

use super::scene;
use crate::analysis::{self, Aim, gcd};
use crate::engine::{self, SHADE_MEMORY};
use crate::viewer::document::Document;
use crate::viewer::outbox::Outbox;
use crate::viewer::playback::PlaybackLength;

/// Before a loop is exported, its trails are given at most about this long to cross the view.
const MAX_WARM_UP_GENERATIONS: f64 = 100_000.0;

/// A film of a followed pattern goes on for this long after the pattern has settled.
const SECONDS_AFTER_SETTLING: f64 = 2.0;

/// A stretch of playback after which the picture is as it was.
struct Loop {
    generations: u128,
    seconds: f64,
    /// The camera's speed, in cells a generation.
    velocity: DVec2,
}

/// The script's loop or the period of a followed pattern, repeated until the major grid lines
/// are back in place.
fn find_loop(document: &Document) -> Option<Loop> {
    let settings = document.settings();
    let playback = document.playback();
    let speed = playback.speed();
    let followed = document.analysis().followed();
    let repeating = followed.and_then(|aim| Some((aim.period()?, aim.velocity())));
    let once = match (repeating, playback.playback_length()) {
        (Some((period, velocity)), None) => {
            let steps = period / gcd(period, (speed.step % u128::from(period)) as u64);
            Loop {
                generations: speed.step.saturating_mul(steps.into()),
                seconds: steps as f64 / f64::from(speed.gps),
                velocity,
            }
        }
        (_, Some(PlaybackLength::Loop(seconds))) => {
            let speeds = settings.track.filter(|_| settings.track_loop.is_some());
            let velocity = speeds.map_or(DVec2::ZERO, |speeds| speeds.centre_velocity());
            Loop { generations: playback.loop_length()?, seconds, velocity }
        }
        _ => return None,
    };
    let interval = scene::grid_lines(document).map_or(1, |grid| grid.major_interval.max(1)).into();
    let shift = (once.velocity * once.generations as f64).abs().round().as_u64vec2();
    let repeats = interval / gcd(gcd(interval, shift.x), shift.y);
    Some(Loop {
        generations: once.generations.saturating_mul(repeats.into()),
        seconds: once.seconds * repeats as f64,
        ..once
    })
}

/// What there is to export from here, if playback ever ends or repeats.
pub fn playback_length(document: &Document) -> Option<PlaybackLength> {
    let looped = find_loop(document).map(|found| PlaybackLength::Loop(found.seconds));
    looped.or(document.playback().playback_length()).or_else(|| time_to_settle(document))
}

/// How long a followed pattern takes to settle and to be seen at rest, if it has yet to.
fn time_to_settle(document: &Document) -> Option<PlaybackLength> {
    let generations = generations_to_settle(document)?;
    let seconds = generations as f64 / document.playback().speed().generations_per_second();
    Some(PlaybackLength::Ending(seconds + SECONDS_AFTER_SETTLING))
}

/// The generations until a followed pattern has settled, if it has yet to.
pub fn generations_to_settle(document: &Document) -> Option<u128> {
    let last = document.analysis().followed()?.last_generation()?;
    last.checked_sub(document.timeline().position()).filter(|&generations| generations > 0)
}

/// Takes away what would show where a loop starts again. A pattern that truly repeats runs on
/// instead of looping, from a time when its trails are as long as they get.
pub fn make_seamless(document: &mut Document, options: engine::Options) {
    let Some(found) = find_loop(document) else { return };
    let repeats = document.analysis().followed().is_some_and(|aim| aim.period().is_some())
        || repeats_with_its_loop(document, found.velocity, options);
    let endless_from = repeats.then(|| generation_with_full_trails(document, &found));
    document.navigator().prepare_loop_export(endless_from);
}

/// Whether the cells are the same after each pass of the script's loop, and nothing else differs.
fn repeats_with_its_loop(document: &Document, velocity: DVec2, options: engine::Options) -> bool {
    let settings = document.settings();
    let is_steady = settings.waypoints.is_empty()
        && settings.annotations.is_empty()
        && settings.pastes.is_empty()
        && settings.track.is_some() == settings.track_loop.is_some()
        && document.history().edits().last().is_none();
    document.playback().loop_length().is_some_and(|length| {
        is_steady
            && length.is_multiple_of(document.playback().speed().step)
            && analysis::repeats_exactly(document.pattern(), length, velocity, options)
    })
}

/// A whole number of loops from now, by when the trails and any output have crossed the view, and
/// the trails have faded.
fn generation_with_full_trails(document: &Document, found: &Loop) -> u128 {
    let diagonal = document.projection().region(0.0).cells().size().as_dvec2().length();
    let now = document.timeline().target().generation;
    let (wait, crossing) = match document.analysis().followed() {
        // Output can reach a place in the view from where the source was a whole view earlier.
        Some(Aim::Frame(frame)) => {
            (frame.regular_from().saturating_sub(now), frame.generations_to_cross(2.0 * diagonal))
        }
        _ if found.velocity == DVec2::ZERO => (0, 0.0),
        _ => (0, diagonal / found.velocity.length()),
    };
    let warm_up = wait + crossing.min(MAX_WARM_UP_GENERATIONS) as u128 + u128::from(SHADE_MEMORY);
    let loops = warm_up.div_ceil(found.generations) + 1;
    now.saturating_add(loops.saturating_mul(found.generations))
}

/// A copy of `document` to export. It is rewound if its script ends or repeats, and otherwise goes
/// on from the generation on show.
pub fn copy_to_export(document: &Document, out: &mut Outbox) -> Document {
    let mut from_here = document.clone();
    from_here.cancel_pending(out);
    let mut rewound = from_here.clone();
    rewound
        .navigator()
        .jump_to(document.settings().start_from.map_or(0, |(generation, _)| generation));
    if rewound.playback().playback_length().is_some() { rewound } else { from_here }
}
