//! Commands that say when and how fast a pattern plays.

use super::{Command, Repeats, command};
use crate::script::parameter::{ANY, whole};
use crate::script::reader::{Place, Reader};
use crate::script::{Given, View};

pub static COMMANDS: &[Command] = &[
    command("AUTOSTART", "[OFF]", "play on opening", |r| {
        r.is_on().and_then(|on| r.set(|s| s.autostart = on))
    })
    .gollys(),
    command("GPS", "n", "steps a second", gps).gollys().once_a_view(),
    command("STEP", "n", "generations a step", |r| {
        r.setting(
            |view| &mut view.step,
            |r| Some(r.number(whole("n", 1.0, 96.0).in_golly(1.0, 50.0))?.min(64.0) as u128),
        )
    })
    .gollys()
    .once_a_view(),
    command("STOP", "n|OFF", "pause at a generation", |r| landmark(r, |view| &mut view.stop))
        .gollys()
        .repeating(Repeats::NotOutsidePois),
    command("LOOP", "n|OFF", "start again at a generation", |r| {
        landmark(r, |view| &mut view.loop_at)
    })
    .gollys()
    .repeating(Repeats::NotOutsidePois),
    command("HARDRESET", "", "every reset restores the camera", |r| r.set(|s| s.hard_reset = true))
        .gollys(),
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

fn gps(reader: &mut Reader<'_>) -> Option<()> {
    reader.setting(
        |view| &mut view.gps,
        |reader| {
            let gps = reader.number(whole("n", 1.0, ANY).in_golly(1.0, 60.0))?;
            if gps > 60.0 {
                reader.view().step = Given::Is((gps / 60.0) as u128);
            }
            Some(gps.min(60.0) as u32)
        },
    )
}

/// Outside a point of interest, STOP and LOOP hold for the whole of playback.
fn landmark(
    reader: &mut Reader<'_>,
    field: fn(&mut View) -> &mut Given<Option<u128>>,
) -> Option<()> {
    reader.setting(field, |reader| match reader.is_on()? {
        true => reader.number(whole("n", 1.0, ANY)).map(|generation| Some(generation as u128)),
        false => Some(None),
    })?;
    if let Place::Waypoint(_) = reader.place
        && let given @ Given::Is(_) = std::mem::take(field(reader.view()))
    {
        *field(&mut reader.settings.opening) = given;
    }
    Some(())
}

fn start_from(reader: &mut Reader<'_>) -> Option<()> {
    let (range, mode) = (whole("n", 0.0, (1 << 30).into()), reader.mode);
    let start = reader.argument("n", &range.description(mode), &[], |token| {
        let timed = token.text.strip_suffix('b').and_then(|digits| digits.parse().ok());
        Some((range.accept(token.number().or(timed)?, mode)? as u128, timed.is_some()))
    })?;
    reader.set(|settings| settings.start_from = Some(start))
}
