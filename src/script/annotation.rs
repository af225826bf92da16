//! The labels, arrows and polygons that a script draws over a pattern.

use glam::DVec2;

use super::TextTemplate;
use crate::theme::{Colour, rgb};

/// The kinds of annotation, in the order in which they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Polygon,
    Arrow,
    Label,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Line,
    Filled,
    Arrow,
    Label(TextTemplate),
}

impl Shape {
    pub fn kind(&self) -> Kind {
        match self {
            Shape::Line | Shape::Filled => Kind::Polygon,
            Shape::Arrow => Kind::Arrow,
            Shape::Label(_) => Kind::Label,
        }
    }
}

/// The generations in which an annotation shows, and how many it takes to fade in and out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lifetime {
    pub first: f64,
    pub last: f64,
    pub fade: f64,
}

/// How an annotation is drawn. It takes the style that its kind has at that point in the script.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    pub colour: Colour,
    pub opacity: f64,
    /// The font size or the line width, in pixels at the annotation's own zoom.
    pub size: f64,
    pub is_size_fixed: bool,
    /// The length of an arrow's barbs, as a share of its shaft.
    pub barbs: f64,
    pub lifetime: Option<Lifetime>,
    pub angle: f64,
    pub is_angle_fixed: bool,
    /// The lowest and the highest zoom at which the annotation shows.
    pub zooms: Option<(f64, f64)>,
    pub view_distance: Option<f64>,
    /// How fast the annotation moves, in cells per generation.
    pub drift: DVec2,
    pub has_shadow: bool,
    /// How a label's lines are aligned: 0 is left, 0.5 is centred and 1 is right.
    pub alignment: f64,
}

impl Style {
    pub fn standard(kind: Kind) -> Style {
        Style {
            colour: rgb(0xF0FFFF),
            opacity: 1.0,
            size: if kind == Kind::Label { 18.0 } else { 2.0 },
            is_size_fixed: false,
            barbs: 0.2,
            lifetime: None,
            angle: 0.0,
            is_angle_fixed: false,
            zooms: None,
            view_distance: None,
            drift: DVec2::ZERO,
            has_shadow: true,
            alignment: 0.5,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Annotation {
    pub shape: Shape,
    /// The points, in cells from the centre of the pattern's first cell.
    pub points: Vec<DVec2>,
    /// The zoom at which the annotation has its nominal size.
    pub zoom: f64,
    /// Whether the annotation stays behind when the camera tracks.
    pub is_fixed: bool,
    pub style: Style,
}
