//! Places a script's labels, arrows and polygons in the picture, and says how strongly each shows.

use glam::{DVec2, Vec2};

use crate::base::geometry::Point;
use crate::camera::{Camera, rotation};
use crate::script::annotation::{Annotation, Shape, Style};
use crate::script::{Figure, Target, TextTemplate};
use crate::theme::{Colour, rgb};
use crate::viewer::Viewer;

const BARB_DEGREES: f64 = 27.0;
const CAPTION_SIZE: f64 = 26.0;

/// Something to draw over the cells, in physical pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedAnnotation {
    pub form: Form,
    pub colour: Colour,
    pub opacity: f32,
    /// How far right and down its black copy is; 0 for none.
    pub shadow: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Lines { paths: Vec<Vec<Vec2>>, width: f32 },
    Filled(Vec<Vec2>),
    Text(Text),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub text: String,
    /// The middle of its first baseline.
    pub anchor: Vec2,
    pub size: f32,
    pub degrees: f32,
    /// The share of a line's slack that goes to its left.
    pub alignment: f32,
    /// It is made smaller if it would be wider than this.
    pub widest: f32,
}

/// 1 in the middle of a span, falling to 0 over the last quarter at its end.
fn ramp(share_left: f64) -> f64 {
    (4.0 * share_left).clamp(0.0, 1.0)
}

/// `distance` is in cells from the middle of the view.
fn opacity(item: &Annotation, generation: f64, zoom: f64, distance: f64) -> f64 {
    let style = &item.style;
    let by_time = style.lifetime.map_or(1.0, |life| {
        let margin = (generation - life.first).min(life.last - generation);
        if margin < 0.0 { 0.0 } else { ((margin + 1.0) / life.fade).min(1.0) }
    });
    let (low, high) = style.zooms.unwrap_or((item.zoom / 4.0, item.zoom * 4.0));
    let along = (zoom / low).ln() / (high / low).ln();
    let by_zoom = if low == high { (zoom == low).into() } else { ramp(along.min(1.0 - along)) };
    let by_distance = style.view_distance.map_or(1.0, |most| ramp(1.0 - distance / most.max(1e-9)));
    style.opacity * by_time * by_zoom * by_distance
}

fn shadow(size: f64) -> f64 {
    1.0 + f64::from(size >= 24.0) + f64::from(size >= 48.0)
}

impl Viewer {
    /// The centre of the cell from which annotations count.
    pub fn anchor(&self) -> Point {
        Point::from(self.pattern.script_corner()) + DVec2::splat(0.5)
    }

    pub fn spell(&self, template: &TextTemplate) -> String {
        template.spelt(&self.script.seed, |figure| self.figure(figure))
    }

    pub fn figure(&self, figure: Figure) -> String {
        let births_deaths = self.shown.births_deaths.filter(|_| self.shown.moment.generation > 0);
        let change = |count: Option<u64>| match count {
            None if self.shown.moment.generation > 0 => "?".to_owned(),
            _ => count.unwrap_or(0).to_string(),
        };
        match figure {
            Figure::Generation if self.shown.moment.is_before => {
                format!("-{}", self.shown.moment.generation)
            }
            Figure::Generation => self.shown.moment.generation.to_string(),
            Figure::FileGeneration => self.generation().to_string(),
            Figure::Population => self.shown.stats.population.to_string(),
            Figure::Births => change(births_deaths.map(|births_deaths| births_deaths.births)),
            Figure::Deaths => change(births_deaths.map(|births_deaths| births_deaths.deaths)),
        }
    }

    /// From back to front. `camera` is in physical pixels.
    pub fn marks(&self, camera: &Camera) -> Vec<PlacedAnnotation> {
        let annotations =
            self.script.settings.annotations.iter().filter(|_| self.view.appearance().annotations);
        let mut marks: Vec<(&Annotation, PlacedAnnotation)> =
            annotations.filter_map(|item| Some((item, self.mark(item, camera)?))).collect();
        marks.sort_by(|(a, _), (b, _)| {
            a.shape.kind().cmp(&b.shape.kind()).then(a.zoom.total_cmp(&b.zoom))
        });
        marks.into_iter().map(|(_, mark)| mark).chain(self.caption_mark()).collect()
    }

    fn mark(&self, item: &Annotation, camera: &Camera) -> Option<PlacedAnnotation> {
        let (style, rig, scale) =
            (&item.style, &self.view.camera_controller().rig(), self.view.screen().scale);
        let (lattice, view) =
            (self.view.appearance().lattice(), self.view.screen().size.as_dvec2());
        let drift = style.drift * (rig.time - style.lifetime.map_or(0.0, |life| life.first));
        let carried = if item.is_fixed { DVec2::ZERO } else { rig.tracking().0 };
        let first = (self.anchor() + (item.points[0] + drift + carried)) - camera.centre;
        let zoom = self.view.camera().zoom;
        let opacity = opacity(item, self.shown.moment.generation as f64, zoom, first.length());
        if opacity <= 0.0 {
            return None;
        }
        let degrees = style.angle + if style.is_angle_fixed { 0.0 } else { camera.angle };
        let flat = |point: &DVec2| {
            camera.projection(lattice) * first
                + rotation(degrees) * lattice.basis() * (*point - item.points[0]) * camera.zoom
        };
        let nearness = camera.nearness(flat(&item.points[0]), view.y)?;
        let on_screen =
            |point: &DVec2| Some(flat(point) * camera.nearness(flat(point), view.y)? + view / 2.0);
        let points: Vec<DVec2> = item.points.iter().map(on_screen).collect::<Option<_>>()?;
        let size = style.size * if style.is_size_fixed { 1.0 } else { nearness * zoom / item.zoom };
        Some(PlacedAnnotation {
            form: self.form(item, &points, size * scale, degrees),
            colour: style.colour,
            opacity: opacity as f32,
            shadow: if style.has_shadow { (shadow(size) * scale) as f32 } else { 0.0 },
        })
    }

    fn form(&self, item: &Annotation, points: &[DVec2], size: f64, degrees: f64) -> Form {
        let Style { barbs, alignment, .. } = item.style;
        let narrow = |points: &[DVec2]| -> Vec<Vec2> {
            points.iter().map(|point| point.as_vec2()).collect()
        };
        match &item.shape {
            Shape::Line => Form::Lines { paths: vec![narrow(points)], width: size as f32 },
            Shape::Filled => Form::Filled(narrow(points)),
            Shape::Arrow => {
                let barb =
                    |degrees: f64| points[1] + rotation(degrees) * (points[0] - points[1]) * barbs;
                let head = [barb(-BARB_DEGREES), points[1], barb(BARB_DEGREES)];
                Form::Lines { paths: vec![narrow(points), narrow(&head)], width: size as f32 }
            }
            Shape::Label(template) => Form::Text(Text {
                text: self.spell(template),
                anchor: points[0].as_vec2(),
                size: size as f32,
                degrees: degrees as f32,
                alignment: alignment as f32,
                widest: f32::INFINITY,
            }),
        }
    }

    fn caption_mark(&self) -> Option<PlacedAnnotation> {
        let (view, scale) = (self.view.screen().size.as_vec2(), self.view.screen().scale as f32);
        let size = (CAPTION_SIZE as f32 * scale).min(view.y / 10.0);
        // This leaves room for the toolbar.
        let anchor = Vec2::new(view.x / 2.0, 2.8 * size);
        Some(PlacedAnnotation {
            form: Form::Text(Text {
                text: self.caption()?,
                anchor,
                size,
                degrees: 0.0,
                alignment: 0.5,
                widest: 0.94 * view.x,
            }),
            colour: self.script.settings.colours.get(Target::Text).unwrap_or(rgb(0xFFFFFF)),
            opacity: 1.0,
            shadow: shadow(CAPTION_SIZE) as f32 * scale,
        })
    }
}
