//! Everything needed to draw one frame, and which part of the universe that takes.

use std::sync::Arc;

use glam::{DVec2, I64Vec2, UVec2};

use crate::base::geometry::{Lattice, Point, Rect};
use crate::camera::Camera;
use crate::engine::{Raster, Region, shade};
use crate::rule::Icons;
use crate::theme::Colour;
use crate::viewer::output::annotations::PlacedAnnotation;
use crate::viewer::output::colouring::Colouring;
use crate::viewer::view::stars::Star;

/// The longest side of a picture or a raster. Every graphics adapter in use takes this.
pub const MAX_SIDE_LEN: u32 = 8192;

/// A texel is never drawn smaller than this many pixels, or lone cells would flicker as they move.
const MIN_TEXEL: f64 = 0.75;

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

/// The texels that a view of `size` pixels shows, with `margin` times its size added on each side.
pub fn region(camera: &Camera, lattice: Lattice, size: UVec2, margin: f64) -> Region {
    let reach = camera.reach(lattice, size.as_dvec2());
    // The level does not depend on the margin, which gives way instead if the raster is too large.
    let longest_reach = f64::from(MAX_SIDE_LEN / 2 - 8);
    let cells_a_texel =
        (MIN_TEXEL * camera.depth().sqrt() / camera.zoom).max(reach.max_element() / longest_reach);
    let level = cells_a_texel.log2().ceil().clamp(0.0, 60.0) as u32;
    let texel = f64::from(level).exp2();
    let reach = (reach * (1.0 + 2.0 * margin)).min(DVec2::splat(longest_reach * texel));
    let cells =
        Rect { min: (camera.centre + -reach).cell(), max: (camera.centre + reach).cell() + 1 };
    Region { texels: cells.in_blocks(level).grown(1), level }
}

/// Moves the camera by at most half a pixel so that texels start on pixels, where their size allows.
/// A `drifting` camera is left free, unless texels are so small that they would blur and pulse.
pub fn sharpened(camera: Camera, size: UVec2, drifting: bool) -> Camera {
    let level = region(&camera, Lattice::Square, size, 0.0).level;
    let texel = camera.zoom * f64::from(level).exp2();
    let whole = (texel - texel.round()).abs() < 1e-9;
    if !whole || camera.angle % 90.0 != 0.0 || (drifting && texel > 2.5) {
        return camera;
    }
    let corner = Point::from(camera.centre.cell() >> level << level);
    let on_screen =
        camera.projection(Lattice::Square) * (corner - camera.centre) + size.as_dvec2() / 2.0;
    let excess = on_screen - (on_screen - 0.5 - 1e-6).ceil();
    Camera { centre: camera.centre + camera.unproject(Lattice::Square, excess), ..camera }
}
