//! Everything needed to draw one frame.

use std::sync::Arc;

use glam::{DVec2, I64Vec2, UVec2};

use crate::base::geometry::{Lattice, Rect};
use crate::camera::Camera;
use crate::engine::{Raster, shade};
use crate::rule::Icons;
use crate::theme::Colour;
use crate::viewer::output::annotations::PlacedAnnotation;
use crate::viewer::output::colouring::Colouring;
use crate::viewer::view::stars::Star;

/// The longest side of a picture or a raster. Every graphics adapter in use takes this.
pub const MAX_SIDE_LEN: u32 = 8192;

/// The surface that the picture fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    /// In physical pixels.
    pub size: UVec2,
    /// Physical pixels to a logical one. Zooms and distances are in logical pixels.
    pub scale: f64,
}

impl Default for Screen {
    fn default() -> Screen {
        Screen::unscaled(UVec2::new(800, 600))
    }
}

impl Screen {
    pub fn unscaled(size: UVec2) -> Screen {
        Screen { size, scale: 1.0 }
    }

    pub fn logical(self) -> DVec2 {
        self.size.as_dvec2() / self.scale
    }
}

#[derive(Clone, Debug)]
pub struct Scene {
    /// In physical pixels.
    pub size: UVec2,
    /// Physical pixels to a logical one.
    pub scale: f64,
    /// Its zoom is in physical pixels.
    pub camera: Camera,
    pub lattice: Lattice,
    pub raster: Option<Arc<Raster>>,
    pub colouring: Colouring,
    /// Drawn in place of plain cells.
    pub icons: Option<Icons>,
    pub layers: Layers,
    pub grid: Option<GridLines>,
    /// The cells of a bounded grid, round which a rim is drawn.
    pub bounded: Option<Rect>,
    pub rim_colour: Colour,
    pub stars: Vec<Star>,
    pub star_colour: Colour,
    pub snow: Vec<Star>,
    pub snow_colour: Colour,
    pub marks: Vec<PlacedAnnotation>,
    /// On the LED board, which is drawn in place of all else, a bit for each lamp that is lit.
    pub lamps: Option<u32>,
}

impl Scene {
    /// A raster that was made for a further view has no single cells to give icons to.
    pub fn shows_icons(&self) -> bool {
        self.icons.is_some() && self.raster.as_ref().is_some_and(|raster| raster.region.level == 0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layers {
    pub count: u32,
    pub depth: f64,
}

impl Layers {
    pub fn magnification(self, layer: u32) -> f64 {
        (1.0 + self.depth / 2.0).powi(layer as i32)
    }

    pub fn lowest_shade(self, layer: u32) -> u32 {
        layer * (shade::COUNT as u32 / self.count)
    }

    /// The factor on live colours.
    pub fn brightness(self, layer: u32) -> f32 {
        if self.count == 1 { 1.0 } else { 0.6 + 0.4 * layer as f32 / (self.count - 1) as f32 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridLines {
    /// 0 for none.
    pub major_interval: u32,
    /// The line at x is major if x plus this is a multiple of the interval; likewise y.
    pub carry: I64Vec2,
}
