//! The table of script commands. Reading, fault messages and the help all come from it.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::parameter::{Kind, Parameter};
use super::{EdgeSpeeds, Settings};
use crate::rule::Tiling;

pub struct Command {
    /// Its name, then any other spellings.
    pub words: &'static [&'static str],
    pub parameters: &'static [Parameter],
    pub summary: &'static str,
    /// Commands that share this may be given only once between them.
    pub once: Option<&'static str>,
    /// Says what is wrong with arguments that are each in range.
    pub check: fn(&[f64]) -> Option<&'static str>,
    pub apply: fn(&mut Settings, &[f64]),
    /// What the command does when `OFF` follows it.
    pub off: Option<fn(&mut Settings)>,
}

impl Command {
    pub fn find(word: &str) -> Option<&'static Command> {
        COMMANDS.iter().find(|command| command.words.contains(&word))
    }

    /// As in `TRACK x y`.
    pub fn usage(&self) -> String {
        let names = self.parameters.iter().map(|parameter| parameter.name);
        [self.words[0]].into_iter().chain(names).collect::<Vec<_>>().join(" ")
    }

    const fn once(self) -> Command {
        Command { once: Some(self.words[0]), ..self }
    }

    const fn tracking(self) -> Command {
        Command { once: Some("tracking"), ..self }
    }

    const fn or_off(self, off: fn(&mut Settings)) -> Command {
        Command { off: Some(off), ..self }
    }
}

const fn command(
    words: &'static [&'static str],
    parameters: &'static [Parameter],
    summary: &'static str,
    apply: fn(&mut Settings, &[f64]),
) -> Command {
    Command { words, parameters, summary, once: None, check: |_| None, apply, off: None }
}

type Limits = RangeInclusive<f64>;

const fn parameter(name: &'static str, kind: Kind, golly: Limits, full: Limits) -> Parameter {
    Parameter { name, kind, golly, full }
}

const fn whole(golly: Limits, full: Limits) -> Parameter {
    parameter("n", Kind::Whole, golly, full)
}

const fn speed(name: &'static str) -> Parameter {
    parameter(name, Kind::Real, -8.0..=8.0, -8.0..=8.0)
}

const FROM_ONE: Limits = 1.0..=f64::INFINITY;
const GENERATION: Parameter = whole(FROM_ONE, FROM_ONE);
const PAN: Parameter = parameter("v", Kind::Real, -4096.0..=4096.0, -4096.0..=4096.0);

fn set_gps(settings: &mut Settings, gps: f64) {
    settings.gps = gps.min(60.0) as u32;
    if gps > 60.0 {
        settings.step = (gps / 60.0) as u128;
    }
}

fn track(settings: &mut Settings, east: f64, south: f64, west: f64, north: f64) {
    let (leading, trailing) = (DVec2::new(east, south), DVec2::new(west, north));
    settings.track = Some(EdgeSpeeds { min: trailing, max: leading });
    settings.track_loop = None;
}

pub static COMMANDS: &[Command] = &[
    command(&["AUTOSTART"], &[], "play on opening", |s, _| s.autostart = true)
        .or_off(|s| s.autostart = false),
    command(&["GPS"], &[whole(1.0..=60.0, FROM_ONE)], "steps a second", |s, v| set_gps(s, v[0]))
        .once(),
    command(&["STEP"], &[whole(1.0..=50.0, 1.0..=96.0)], "generations a step", |s, v| {
        s.step = v[0].min(64.0) as u128
    })
    .once(),
    command(&["STOP"], &[GENERATION], "pause at a generation", |s, v| s.stop = Some(v[0] as u128))
        .once()
        .or_off(|s| s.stop = None),
    command(&["LOOP"], &[GENERATION], "start again at a generation", |s, v| {
        s.loop_at = Some(v[0] as u128)
    })
    .once()
    .or_off(|s| s.loop_at = None),
    command(&["HARDRESET"], &[], "every reset restores the camera", |s, _| s.hard_reset = true),
    command(&["X"], &[PAN], "look right of the middle", |s, v| s.x = Some(v[0])).once(),
    command(&["Y"], &[PAN], "look below the middle", |s, v| s.y = Some(v[0])).once(),
    command(
        &["ZOOM", "Z"],
        &[parameter("z", Kind::Zoom, 0.0625..=32.0, f64::MIN_POSITIVE..=64.0)],
        "pixels a cell; -4 is 1/4",
        |s, v| s.zoom = Some(v[0]),
    )
    .once(),
    command(
        &["ANGLE"],
        &[parameter("a", Kind::Real, 0.0..=359.9, 0.0..=359.999_999)],
        "degrees clockwise",
        |s, v| s.angle = v[0],
    )
    .once(),
    command(&["AUTOFIT"], &[], "keep the pattern fitted", |s, _| s.autofit = true)
        .or_off(|s| s.autofit = false),
    command(&["HISTORYFIT"], &[], "fit every cell that has lived", |s, _| s.history_fit = true)
        .or_off(|s| s.history_fit = false),
    command(&["TRACK"], &[speed("x"), speed("y")], "move in cells a generation", |s, v| {
        track(s, v[0], v[1], v[0], v[1])
    })
    .tracking(),
    Command {
        check: |v| (v[2] > v[0] || v[3] > v[1]).then_some("w must not exceed e, nor n exceed s"),
        ..command(
            &["TRACKBOX"],
            &[speed("e"), speed("s"), speed("w"), speed("n")],
            "follow a box by its edges' speeds",
            |s, v| track(s, v[0], v[1], v[2], v[3]),
        )
        .tracking()
    },
    command(
        &["TRACKLOOP"],
        &[Parameter { name: "p", ..GENERATION }, speed("x"), speed("y")],
        "TRACK, and loop without a seam",
        |s, v| {
            track(s, v[1], v[2], v[1], v[2]);
            s.track_loop = Some(v[0] as u128);
        },
    )
    .tracking(),
    command(
        &["THEME"],
        &[parameter("n", Kind::Theme, 0.0..=9.0, 0.0..=19.0)],
        "colour theme",
        |s, v| s.theme = Some(v[0] as usize),
    )
    .once(),
    command(&["LAYERS"], &[whole(1.0..=10.0, 1.0..=10.0)], "number of layers", |s, v| {
        s.layers = v[0] as u32
    })
    .once(),
    // The web LifeViewer's scale is ten times Golly's.
    command(
        &["DEPTH"],
        &[parameter("d", Kind::Real, 0.0..=1.0, 0.0..=10.0)],
        "distance between layers",
        |s, v| s.depth = if v[0] > 1.0 { v[0] / 10.0 } else { v[0] },
    )
    .once(),
    command(&["STARS"], &[], "show stars", |s, _| s.stars = true).or_off(|s| s.stars = false),
    command(&["GRID"], &[], "show grid lines", |s, _| s.grid = true).or_off(|s| s.grid = false),
    command(&["GRIDMAJOR"], &[whole(0.0..=16.0, 0.0..=32.0)], "major line interval", |s, v| {
        s.grid_major = Some(v[0] as u32)
    }),
    command(&["HEXDISPLAY"], &[], "show hexagons", |s, _| s.display = Some(Tiling::Hex)),
    command(&["SQUAREDISPLAY"], &[], "show squares", |s, _| s.display = Some(Tiling::Square)),
    command(&["SHOWTIMING"], &[], "show the frame rate", |s, _| s.timing = true),
    command(&["EXTENDEDTIMING"], &[], "show where the time goes", |s, _| s.extended_timing = true),
];
