//! Draws labels, arrows and polygons on the processor, so that every adapter shows the same.

use std::sync::LazyLock;

use glam::{IVec2, UVec2, Vec2};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::viewer::{Form, PlacedAnnotation, Texel, Text};

static FONT: LazyLock<FontRef<'static>> =
    LazyLock::new(|| FontRef::new(notosans::REGULAR_TTF).expect("the font is built in"));

/// The part of a view that has marks in it.
pub struct MarkPicture {
    pub corner: UVec2,
    pub size: UVec2,
    pixmap: Pixmap,
}

impl MarkPicture {
    /// `None` if none of `marks` shows in a view of `size` pixels.
    pub fn draw<'a>(
        marks: impl IntoIterator<Item = &'a PlacedAnnotation>,
        size: UVec2,
    ) -> Option<MarkPicture> {
        let outlines = marks.into_iter().filter_map(|mark| {
            let path = outline(&mark.form, size.as_vec2())?;
            let bounds = path.bounds();
            let (min, max) = (
                Vec2::new(bounds.left(), bounds.top()),
                Vec2::new(bounds.right(), bounds.bottom()) + mark.shadow,
            );
            let (min, max) = (
                min.floor().as_ivec2().max(IVec2::ZERO),
                max.ceil().as_ivec2().min(size.as_ivec2()),
            );
            min.cmplt(max).all().then_some((mark, path, min, max))
        });
        let outlines: Vec<_> = outlines.collect();
        let (min, max) = outlines
            .iter()
            .map(|&(.., min, max)| (min, max))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let size = (max - min).as_uvec2();
        let mut pixmap = Pixmap::new(size.x, size.y)?;
        for (mark, path, ..) in &outlines {
            let shadow = (mark.shadow > 0.0).then_some(((0, 0, 0), mark.shadow));
            for ((red, green, blue), offset) in
                shadow.into_iter().chain([(mark.colour.into_components(), 0.0)])
            {
                let mut paint = Paint::default();
                paint.set_color_rgba8(red, green, blue, (mark.opacity * 255.0).round() as u8);
                let moved = Transform::from_translate(offset - min.x as f32, offset - min.y as f32);
                pixmap.fill_path(path, &paint, FillRule::Winding, moved, None);
            }
        }
        Some(MarkPicture { corner: min.as_uvec2(), size, pixmap })
    }

    /// Row by row.
    pub fn texels(&self) -> &[Texel] {
        self.pixmap.data().as_chunks().0
    }
}

fn outline(form: &Form, view: Vec2) -> Option<Path> {
    let mut builder = PathBuilder::new();
    let mut trace = |points: &[Vec2]| {
        builder.move_to(points[0].x, points[0].y);
        points[1..].iter().for_each(|point| builder.line_to(point.x, point.y));
    };
    match form {
        Form::Lines { paths, width } => {
            paths.iter().for_each(|points| trace(points));
            let stroke = Stroke {
                width: *width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            builder.finish()?.stroke(&stroke, 1.0)
        }
        Form::Filled(points) => {
            trace(points);
            builder.finish()
        }
        Form::Text(text) => lettering(text, view),
    }
}

/// Collects glyphs in units of the font's size, with y down.
struct Pen {
    builder: PathBuilder,
    origin: Vec2,
}

/// The size at which the font is read, whose units are fine enough for any other.
const EM: f32 = 1000.0;

impl Pen {
    fn at(&self, x: f32, y: f32) -> Vec2 {
        self.origin + Vec2::new(x, -y) / EM
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.builder.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.builder.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        let (by, to) = (self.at(cx, cy), self.at(x, y));
        self.builder.quad_to(by.x, by.y, to.x, to.y);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        let (a, b, to) = (self.at(ax, ay), self.at(bx, by), self.at(x, y));
        self.builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.builder.close();
    }
}

fn lettering(text: &Text, view: Vec2) -> Option<Path> {
    let (map, outlines) = (FONT.charmap(), FONT.outline_glyphs());
    let metrics = FONT.glyph_metrics(Size::new(EM), LocationRef::default());
    let glyph = |character: char| map.map(character).unwrap_or_default();
    let advance = |character: char| metrics.advance_width(glyph(character)).unwrap_or(0.0) / EM;
    let lines: Vec<(&str, f32)> =
        text.text.lines().map(|line| (line, line.chars().map(advance).sum())).collect();
    let widest = lines.iter().map(|&(_, width)| width).fold(0.0, f32::max);
    let size = text.size.min(text.widest / widest);
    // Most labels of a large pattern are far out of view.
    if text.anchor.distance(text.anchor.clamp(Vec2::ZERO, view))
        > size * (widest + lines.len() as f32 + 1.0)
    {
        return None;
    }
    let mut pen = Pen { builder: PathBuilder::new(), origin: Vec2::ZERO };
    for (row, (line, width)) in lines.into_iter().enumerate() {
        pen.origin = Vec2::new((widest - width) * text.alignment - widest / 2.0, row as f32);
        for character in line.chars() {
            let settings = DrawSettings::unhinted(Size::new(EM), LocationRef::default());
            outlines.get(glyph(character))?.draw(settings, &mut pen).ok()?;
            pen.origin.x += advance(character);
        }
    }
    pen.builder.finish()?.transform(
        Transform::from_scale(size, size)
            .post_rotate(text.degrees)
            .post_translate(text.anchor.x, text.anchor.y),
    )
}
