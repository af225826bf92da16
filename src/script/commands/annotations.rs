//! Commands for labels, arrows and polygons. A style holds for all later items of its kind.

use glam::DVec2;

use super::{Command, command};
use crate::script::annotation::{Annotation, Kind, Lifetime, Shape, Style};
use crate::script::parameter::{MAX_ANGLE, Parameter, UNLIMITED, real, speed, whole, zoom};
use crate::script::reader::Reader;

/// Annotations and their points are limited because all of them are drawn in every frame.
const MAX_ANNOTATIONS: u64 = 2000;
const MAX_POINTS: u64 = 10_000;

pub static COMMANDS: &[Command] = &[
    command("LABEL", "x y z [FIXED] \"text\"", "text at a place", |r| {
        let points = vec![point(r, "x", "y")?];
        add_annotation(r, points, |r| r.template(true).map(Shape::Label))
    }),
    command("ARROW", "x1 y1 x2 y2 z [FIXED]", "an arrow", |r| {
        let points = vec![point(r, "x1", "y1")?, point(r, "x2", "y2")?];
        add_annotation(r, points, |_| Some(Shape::Arrow))
    }),
    command("POLYLINE", "x1 y1 x2 y2 ... z [FIXED]", "a line through points", |r| {
        polygon(r, Shape::Line)
    }),
    command("POLYFILL", "x1 y1 x2 y2 ... z [FIXED]", "a filled shape", |r| {
        polygon(r, Shape::Filled)
    }),
    command("LABELSIZE", "n [FIXED]", "font size", |r| {
        let size = r.number(real("n", 4.0, 128.0))?;
        let is_fixed = r.eat_word("FIXED");
        restyle(r, |style| {
            style.size = size;
            style.is_size_fixed = is_fixed;
        })
    }),
    command("ARROWSIZE", "width barbs", "line width and barb length", |r| {
        let sizes = r.pair(real("width", 1.0, 64.0), real("barbs", 0.0, 1.0))?;
        restyle(r, |style| {
            style.size = sizes.x;
            style.barbs = sizes.y;
        })
    }),
    command("POLYSIZE", "width", "line width", |r| {
        r.number(real("width", 1.0, 64.0)).and_then(|n| restyle(r, |style| style.size = n))
    }),
    command("LABELALIGN", "LEFT|CENTER|RIGHT", "lines within a label", |r| {
        let share = r.choice("the side", &[("LEFT", 0.0), ("CENTER", 0.5), ("RIGHT", 1.0)])?;
        restyle(r, |style| style.alignment = share)
    }),
    command("LABELALPHA ARROWALPHA POLYALPHA", "a", "opacity", |r| {
        r.number(real("a", 0.0, 1.0)).and_then(|a| restyle(r, |style| style.opacity = a))
    }),
    command(
        "LABELT ARROWT POLYT",
        "first last fade|ALL",
        "generations in which it shows",
        lifetime,
    ),
    command("LABELANGLE ARROWANGLE POLYANGLE", "a [FIXED]", "degrees clockwise", |r| {
        let angle = r.number(real("a", 0.0, MAX_ANGLE))?;
        let is_fixed = r.eat_word("FIXED");
        restyle(r, |style| {
            style.angle = angle;
            style.is_angle_fixed = is_fixed;
        })
    }),
    command(
        "LABELZOOMRANGE ARROWZOOMRANGE POLYZOOMRANGE",
        "low high|OFF",
        "zooms at which it shows",
        |r| {
            let zooms = if r.is_on()? {
                Some(r.pair(zoom("low", 2048.0), zoom("high", 2048.0))?)
            } else {
                None
            };
            match zooms {
                Some(DVec2 { x: low, y: high }) if low > high => {
                    r.fail("the lower zoom must come first")
                }
                _ => restyle(r, |style| style.zooms = zooms.map(Into::into)),
            }
        },
    ),
    command(
        "LABELVIEWDIST ARROWVIEWDIST POLYVIEWDIST",
        "d|OFF",
        "distance at which it shows",
        |r| {
            let distance = if r.is_on()? {
                Some(r.number(real("d", 0.0, r.universe_side / 2.0))?)
            } else {
                None
            };
            restyle(r, |style| style.view_distance = distance)
        },
    ),
    command("LABELTRACK ARROWTRACK POLYTRACK", "x y|FIXED", "drift in cells a generation", |r| {
        let drift = if r.eat_word("FIXED") { DVec2::ZERO } else { r.pair(speed("x"), speed("y"))? };
        restyle(r, |style| style.drift = drift)
    }),
    command("LABELSHADOW ARROWSHADOW POLYSHADOW", "[OFF]", "a black shadow", |r| {
        r.is_on().and_then(|on| restyle(r, |style| style.has_shadow = on))
    }),
];

/// Changes the style of the kind that the command's word starts with.
fn restyle(reader: &mut Reader<'_>, change: impl FnOnce(&mut Style)) -> Option<()> {
    let kind = match reader.current().1.text.as_bytes()[0] {
        b'L' => Kind::Label,
        b'A' => Kind::Arrow,
        _ => Kind::Polygon,
    };
    change(&mut reader.styles[kind as usize]);
    Some(())
}

fn coordinate(reader: &Reader<'_>, name: &'static str) -> Parameter {
    real(name, -reader.universe_side, 2.0 * reader.universe_side)
}

fn point(reader: &mut Reader<'_>, x: &'static str, y: &'static str) -> Option<DVec2> {
    reader.pair(coordinate(reader, x), coordinate(reader, y))
}

/// Reads what follows the points, and adds the annotation.
fn add_annotation(
    reader: &mut Reader<'_>,
    points: Vec<DVec2>,
    shape: impl FnOnce(&mut Reader<'_>) -> Option<Shape>,
) -> Option<()> {
    let zoom = reader.number(zoom("z", 64.0))?;
    let is_fixed = reader.eat_word("FIXED");
    let shape = shape(reader)?;
    reader.count_against_limit("labels, arrows and polygons", 1, MAX_ANNOTATIONS)?;
    reader.count_against_limit("points", points.len() as u64, MAX_POINTS)?;
    let style = reader.styles[shape.kind() as usize].clone();
    reader.set(|settings| {
        settings.annotations.push(Annotation { shape, points, zoom, is_fixed, style })
    })
}

fn polygon(reader: &mut Reader<'_>, shape: Shape) -> Option<()> {
    let mut points = vec![point(reader, "x1", "y1")?, point(reader, "x2", "y2")?];
    while reader.numbers_ahead() >= 2 {
        points.push(point(reader, "each x", "each y")?);
    }
    add_annotation(reader, points, |_| Some(shape))
}

fn lifetime(reader: &mut Reader<'_>) -> Option<()> {
    if reader.eat_word("ALL") {
        return restyle(reader, |style| style.lifetime = None);
    }
    let first = reader.number(whole("first", 0.0, UNLIMITED))?;
    let last = reader.number(whole("last", first, UNLIMITED))?;
    let fade = reader.number(whole("fade", 0.0, ((last - first) / 2.0).floor()))?;
    restyle(reader, |style| style.lifetime = Some(Lifetime { first, last, fade }))
}
