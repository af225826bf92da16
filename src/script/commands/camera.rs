//! Commands that place and move the camera.

use glam::DVec2;

use super::{Command, Repeats, command};
use crate::base::diagnostic::{Diagnostic, Source};
use crate::script::EdgeSpeeds;
use crate::script::parameter::{ANY, FULL_TURN, real, speed, whole, zoom};
use crate::script::reader::Reader;

pub static COMMANDS: &[Command] = &[
    command("X", "v", "look right of the middle", |r| r.setting(|view| &mut view.x, distance))
        .gollys()
        .once_a_view(),
    command("Y", "v", "look below the middle", |r| r.setting(|view| &mut view.y, distance))
        .gollys()
        .once_a_view(),
    command("ZOOM Z", "z", "pixels a cell; -4 is 1/4", |r| {
        r.setting(|view| &mut view.zoom, |r| r.number(zoom("z", 64.0).in_golly(0.0625, 32.0)))
    })
    .gollys()
    .once_a_view(),
    command("ANGLE", "a", "degrees clockwise", |r| {
        r.setting(
            |view| &mut view.angle,
            |r| r.number(real("a", 0.0, FULL_TURN).in_golly(0.0, 359.9)),
        )
    })
    .gollys()
    .once_a_view(),
    command("TILT", "t", "perspective", |r| {
        r.setting(|view| &mut view.tilt, |r| r.number(real("t", -5.0, 5.0)))
    })
    .once_a_view(),
    command("AUTOFIT", "[OFF]", "keep the pattern fitted", |r| {
        r.is_on().map(|on| r.view().autofit = on)
    })
    .gollys(),
    command("HISTORYFIT", "[OFF]", "fit every cell that has lived", |r| {
        r.is_on().and_then(|on| r.set(|s| s.history_fit = on))
    })
    .gollys(),
    command("STATE1FIT", "[OFF]", "fit only History's live cells", |r| {
        r.is_on().and_then(|on| r.set(|s| s.state1_fit = on))
    }),
    command("TRACK", "x y", "move in cells a generation", |r| {
        let speeds = r.pair(speed("x"), speed("y"))?;
        if let Some(earlier) = ["TRACK", "TRACKBOX", "TRACKLOOP"]
            .into_iter()
            .find_map(|name| r.used.get(&(r.place, name)))
        {
            r.error(
                &r.current().1,
                format!("tracking was already set on line {}; this value wins", earlier.line()),
            );
        }
        track(r, speeds, speeds, None)
    })
    .gollys(),
    command("TRACKBOX", "e s w n", "follow a box by its edges' speeds", |r| {
        let (max, min) = (r.pair(speed("e"), speed("s"))?, r.pair(speed("w"), speed("n"))?);
        match min.cmple(max).all() {
            true => track(r, min, max, None),
            false => r.refuse("in TRACKBOX e s w n, w must not exceed e, nor n exceed s"),
        }
    })
    .gollys()
    .repeating(Repeats::Never),
    command("TRACKLOOP", "p x y", "TRACK, and loop without a seam", |r| {
        let (period, speeds) = (r.number(whole("p", 1.0, ANY))?, r.pair(speed("x"), speed("y"))?);
        track(r, speeds, speeds, Some(period as u128))
    })
    .gollys()
    .repeating(Repeats::Never),
    command("XOFFSET", "v", "move the cells right", |r| {
        distance(r).and_then(|v| r.set(|s| s.offset.x = v as i64))
    }),
    command("YOFFSET", "v", "move the cells down", |r| {
        distance(r).and_then(|v| r.set(|s| s.offset.y = v as i64))
    }),
    command("MAXGRIDSIZE", "n", "scale the ranges of places", |r| {
        r.number(whole("n", 9.0, 14.0)).map(|n| r.universe_side = n.exp2())
    }),
];

fn distance(reader: &mut Reader<'_>) -> Option<f64> {
    reader.number(real("v", -reader.universe_side / 2.0, reader.universe_side / 2.0))
}

fn track(reader: &mut Reader<'_>, min: DVec2, max: DVec2, period: Option<u128>) -> Option<()> {
    reader.settings.track_place =
        Some(Diagnostic::warning(Source::Script, "").at(reader.current().1.location()));
    reader.set(|settings| {
        (settings.track, settings.track_loop) = (Some(EdgeSpeeds { min, max }), period)
    })
}
