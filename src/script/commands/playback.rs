//! Commands that say when and how fast a pattern plays.

use super::{Command, Repeats, command};
use crate::script::parameter::{UNLIMITED, whole};
use crate::script::reader::{Reader, Scope};
use crate::script::{Given, View};

pub static COMMANDS: &[Command] = &[
    command("AUTOSTART", "[OFF]", "play on opening", |r| {
        r.is_on().and_then(|on| r.set(|s| s.autostart = on))
    })
    .also_in_golly(),
    command("GPS", "n", "steps a second", gps).also_in_golly().once_per_view(),
    command("STEP", "n", "generations a step", |r| {
        r.setting(
            |view| &mut view.step,
            |r| Some(r.number(whole("n", 1.0, 96.0).in_golly(1.0, 50.0))?.min(64.0) as u128),
        )
    })
    .also_in_golly()
    .once_per_view(),
    command("STOP", "n|OFF", "pause at a generation", |r| stop_or_loop(r, |view| &mut view.stop))
        .also_in_golly()
        .repeating(Repeats::OncePerPoi),
    command("LOOP", "n|OFF", "start again at a generation", |r| {
        stop_or_loop(r, |view| &mut view.loop_at)
    })
    .also_in_golly()
    .repeating(Repeats::OncePerPoi),
    command("HARDRESET", "", "every reset restores the camera", |r| r.set(|s| s.hard_reset = true))
        .also_in_golly(),
    command("STARTFROM", "n", "run to a generation on opening", start_from),
    command("VIEWONLY", "", "never play", |r| r.set(|s| s.view_only = true)),
    command("NOREPORT", "", "no notice at STOP or extinction", |r| r.set(|s| s.no_report = true)),
    command("PLAYTIME", "", "say how long playback took", |r| r.set(|s| s.play_time = true)),
    command("KILLGLIDERS", "", "erase escaping gliders", |r| r.set(|s| s.kills_gliders = true)),
    command("SUPPRESS", "", "let settings be given once more", |r| {
        r.since_suppress = Some(Default::default());
        Some(())
    }),
    command("NOSTEPBACK", "", "forbid stepping back", |r| r.set(|s| s.no_step_back = true)),
    command("REVERSESTART", "", "a reversible rule plays backwards", |r| {
        if r.pattern.rule.reversed().is_none() {
            r.warn(&r.current().1, "the rule cannot be reversed, so it plays forwards");
        }
        r.set(|s| s.reverse_start = true)
    }),
    command("AUTOIDENTIFY", "", "identify on opening", |r| r.set(|s| s.auto_identify = true)),
];

/// Reads GPS. A rate above 60 becomes 60 steps a second of several generations each.
fn gps(reader: &mut Reader<'_>) -> Option<()> {
    reader.setting(
        |view| &mut view.gps,
        |reader| {
            let gps = reader.number(whole("n", 1.0, UNLIMITED).in_golly(1.0, 60.0))?;
            if gps > 60.0 {
                reader.view().step = Given::Is((gps / 60.0) as u128);
            }
            Some(gps.min(60.0) as u32)
        },
    )
}

/// Reads the generation of STOP or LOOP. Outside a point of interest, it holds for the whole of
/// playback.
fn stop_or_loop(
    reader: &mut Reader<'_>,
    field: fn(&mut View) -> &mut Given<Option<u128>>,
) -> Option<()> {
    reader.setting(field, |reader| match reader.is_on()? {
        true => {
            reader.number(whole("n", 1.0, UNLIMITED)).map(|generation| Some(generation as u128))
        }
        false => Some(None),
    })?;
    if let Scope::Waypoint(_) = reader.scope
        && let given @ Given::Is(_) = std::mem::take(field(reader.view()))
    {
        *field(&mut reader.settings.opening) = given;
    }
    Some(())
}

/// Reads STARTFROM. A `b` after the number asks for the run to be timed.
fn start_from(reader: &mut Reader<'_>) -> Option<()> {
    let range = whole("n", 0.0, (1 << 30).into());
    let mode = reader.mode;
    let start = reader.argument("n", &range.description(mode), &[], |token| {
        let timed = token.text.strip_suffix('b').and_then(|digits| digits.parse().ok());
        Some((range.accept(token.number().or(timed)?, mode)? as u128, timed.is_some()))
    })?;
    reader.set(|settings| settings.start_from = Some(start))
}
