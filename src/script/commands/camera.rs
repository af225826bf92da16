//! Commands that place and move the camera.

use glam::DVec2;

use super::{Command, Repeats, command};
use crate::base::diagnostic::{Diagnostic, Source};
use crate::script::EdgeSpeeds;
use crate::script::parameter::{MAX_ANGLE, UNLIMITED, real, speed, whole, zoom};
use crate::script::reader::Reader;

pub static COMMANDS: &[Command] = &[
    command("X", "v", "look right of the middle", |r| r.setting(|view| &mut view.x, distance))
        .also_in_golly()
        .once_per_view(),
    command("Y", "v", "look below the middle", |r| r.setting(|view| &mut view.y, distance))
        .also_in_golly()
        .once_per_view(),
    command("ZOOM Z", "z", "pixels a cell; -4 is 1/4", |r| {
        r.setting(|view| &mut view.zoom, |r| r.number(zoom("z", 64.0).in_golly(0.0625, 32.0)))
    })
    .also_in_golly()
    .once_per_view(),
    command("ANGLE", "a", "degrees clockwise", |r| {
        r.setting(
            |view| &mut view.angle,
            |r| r.number(real("a", 0.0, MAX_ANGLE).in_golly(0.0, 359.9)),
        )
    })
    .also_in_golly()
    .once_per_view(),
    command("TILT", "t", "perspective", |r| {
        r.setting(|view| &mut view.tilt, |r| r.number(real("t", -5.0, 5.0)))
    })
    .once_per_view(),
    command("AUTOFIT", "[OFF]", "keep the pattern fitted", |r| {
        r.is_on().map(|on| r.view().autofit = on)
    })
    .also_in_golly(),
    command("HISTORYFIT", "[OFF]", "fit every cell that has lived", |r| {
        r.is_on().and_then(|on| r.set(|s| s.history_fit = on))
    })
    .also_in_golly(),
    command("STATE1FIT", "[OFF]", "fit only History's live cells", |r| {
        r.is_on().and_then(|on| r.set(|s| s.state1_fit = on))
    }),
    command("TRACK", "x y", "move in cells a generation", |r| {
        let speeds = r.pair(speed("x"), speed("y"))?;
        if let Some(earlier) = ["TRACK", "TRACKBOX", "TRACKLOOP"]
            .into_iter()
            .find_map(|name| r.used.get(&(r.scope, name)))
        {
            r.error(
                &r.current().1,
                format!("tracking was already set on line {}; this value wins", earlier.line()),
            );
        }
        track(r, speeds, speeds, None)
    })
    .also_in_golly(),
    command("TRACKBOX", "e s w n", "follow a box by its edges' speeds", |r| {
        let max = r.pair(speed("e"), speed("s"))?;
        let min = r.pair(speed("w"), speed("n"))?;
        match min.cmple(max).all() {
            true => track(r, min, max, None),
            false => r.fail("in TRACKBOX e s w n, w must not exceed e, nor n exceed s"),
        }
    })
    .also_in_golly()
    .repeating(Repeats::Once),
    command("TRACKLOOP", "p x y", "TRACK, and loop without a seam", |r| {
        let period = r.number(whole("p", 1.0, UNLIMITED))?;
        let speeds = r.pair(speed("x"), speed("y"))?;
        track(r, speeds, speeds, Some(period as u128))
    })
    .also_in_golly()
    .repeating(Repeats::Once),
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
    reader.settings.track_location =
        Some(Diagnostic::warning(Source::Script, "").at(reader.current().1.location()));
    reader.set(|settings| {
        settings.track = Some(EdgeSpeeds { min, max });
        settings.track_loop = period;
    })
}
