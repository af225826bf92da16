//! The camera: which part of the universe the view shows, and how cells map to pixels. It reads no
//! clock or window, so times and sizes are passed in.
//!
//! Lengths on screen are in logical pixels from the middle of the view.

mod motion;

use std::ops::RangeInclusive;

use glam::{DMat2, DVec2};

pub use motion::{CameraMotion, Track};

use crate::base::geometry::{Lattice, Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point in the middle of the view.
    pub centre: Point,
    /// The zoom, in pixels per cell.
    pub zoom: f64,
    /// The rotation in degrees clockwise, from 0 up to 360.
    pub angle: f64,
    /// The strength of the perspective; the bottom of the view is nearer if it is above 0.
    pub tilt: f64,
}

/// Fitting a pattern never zooms in further than this.
pub const MAX_FIT_ZOOM: f64 = 32.0;

/// Under a tilt, nothing is drawn that is more than this many times as far away as the middle.
const HORIZON: f64 = 5.0;

impl Camera {
    /// The matrix that takes an offset in cells to an offset on screen.
    pub fn projection(&self, lattice: Lattice) -> DMat2 {
        rotation(self.angle) * lattice.basis() * self.zoom
    }

    /// The offset in cells that shows as `pixels`.
    pub fn unproject(&self, lattice: Lattice, pixels: DVec2) -> DVec2 {
        lattice.basis().inverse() * (rotation(self.angle).transpose() * pixels) / self.zoom
    }

    /// The distance to the furthest part of the view, as a multiple of the distance to its middle.
    pub fn depth(&self) -> f64 {
        (1.0 - self.tilt.abs()).max(HORIZON.recip()).recip()
    }

    /// The factor by which the tilt moves and enlarges what would be at `pixels`, in a view of this
    /// `height`; `None` if that is behind the camera.
    pub fn tilt_scale(&self, pixels: DVec2, height: f64) -> Option<f64> {
        Some(1.0 - 2.0 * self.tilt * pixels.y / height)
            .filter(|&depth| depth > 1e-3)
            .map(f64::recip)
    }

    /// Where the point that shows at `pixels` would be with no tilt, or `None` past the horizon.
    pub fn untilted(&self, pixels: DVec2, height: f64) -> Option<DVec2> {
        Camera { tilt: -self.tilt, ..*self }
            .tilt_scale(pixels, height)
            .map(|factor| pixels * factor)
    }

    /// How many cells a view of `size` pixels reaches from its middle along each axis.
    pub fn reach(&self, lattice: Lattice, size: DVec2) -> DVec2 {
        let size = size * self.depth();
        let corner = |pixels: DVec2| self.unproject(lattice, pixels / 2.0).abs();
        corner(size).max(corner(size.with_y(-size.y)))
    }
}

/// Eases a `share` from 0 to 1, so that a movement starts and ends gently (smoothstep).
pub fn ease(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

/// A rotation matrix. It is exact at right angles, where cells should line up with pixels.
pub fn rotation(degrees: f64) -> DMat2 {
    let turn = DVec2::from_angle(degrees.to_radians());
    let turn = if degrees % 90.0 == 0.0 { turn.round() } else { turn };
    DMat2::from_cols(turn, turn.perp())
}

/// The size and cell shape of the view that the camera draws in, and the zooms that it allows.
#[derive(Clone, Debug, PartialEq)]
pub struct Viewport {
    pub size: DVec2,
    pub lattice: Lattice,
    pub zooms: RangeInclusive<f64>,
    /// The highest zoom that fitting a pattern may choose.
    pub max_fit_zoom: f64,
    /// Whether a fit leaves room for toolbars.
    pub has_bars: bool,
}

impl Viewport {
    pub fn limit_zoom(&self, zoom: f64) -> f64 {
        zoom.clamp(*self.zooms.start(), *self.zooms.end())
    }

    /// The angle at which the picture is drawn. Offset squares are never rotated.
    pub fn shown_angle(&self, angle: f64) -> f64 {
        if self.lattice == Lattice::OffsetSquares { 0.0 } else { angle }
    }

    /// The zoom at which a box of `cells` takes 80% of the view, less the room kept for toolbars.
    fn fitting_zoom(&self, cells: DVec2, angle: f64) -> f64 {
        let projection = rotation(self.shown_angle(angle)) * self.lattice.basis();
        let extent = projection.abs() * cells;
        let available =
            self.size - DVec2::Y * (self.size.y / 7.0).min(if self.has_bars { 80.0 } else { 0.0 });
        0.8 * (available / extent).min_element()
    }

    /// The camera that shows all of `bounds`.
    pub fn fit(&self, bounds: Rect, angle: f64) -> Camera {
        let zoom = self.fitting_zoom(bounds.size().as_dvec2(), angle).min(self.max_fit_zoom);
        Camera { centre: bounds.middle(), zoom: self.limit_zoom(zoom), angle, tilt: 0.0 }
    }
}

/// The nearest zoom that is a whole number of pixels per cell, or of cells per pixel.
pub fn nearest_whole_zoom(zoom: f64) -> f64 {
    if zoom >= 1.0 { zoom.round() } else { zoom.recip().round().recip() }
}

/// Snaps to a whole zoom if there is one within 1%, since those look sharper.
pub fn snap_zoom(zoom: f64) -> f64 {
    let whole = nearest_whole_zoom(zoom);
    if (zoom / whole - 1.0).abs() <= 0.01 { whole } else { zoom }
}
