//! A field of stars at many depths, the same on every run.
//!
//! The field wraps round, so it has no end. It follows the camera's movement on screen rather than
//! its place in the universe, so that zooming far from the origin does not send the stars racing.

use std::sync::LazyLock;

use glam::{DVec2, Vec2};

use crate::base::geometry::{Lattice, Point};
use crate::base::rng::Random;
use crate::camera::{Camera, rotation};

const STAR_COUNT: usize = 10_000;

/// What is fixed about one star or snowflake.
struct Seed {
    /// Its position in the unit square.
    place: DVec2,
    /// The share of the cells' movement that the star makes.
    nearness: f64,
    brightness: f32,
}

static SEEDS: LazyLock<Vec<Seed>> = LazyLock::new(|| {
    let mut random = Random::new(0x57A25);
    let seed = |_| {
        let place = DVec2::new(random.fraction(), random.fraction());
        // Most stars are far and faint.
        let near = random.fraction().powi(4);
        let brightness = (0.14 + 0.86 * near) * (0.5 + 0.5 * random.fraction());
        Seed { place, nearness: 0.03 + 0.45 * near, brightness: brightness as f32 }
    };
    (0..STAR_COUNT).map(seed).collect()
});

#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Star {
    /// Its position in physical pixels from the view's top-left corner.
    pub place: Vec2,
    /// Its radius in physical pixels.
    pub radius: f32,
    pub opacity: f32,
}

#[derive(Clone, Debug)]
pub struct StarField {
    /// How far the camera had moved, in unturned pixels, when it was at `anchor`.
    drift: DVec2,
    anchor: Point,
    /// Whether the stars stay where they are when the camera moves.
    is_still: bool,
}

impl StarField {
    pub fn new(anchor: Point) -> StarField {
        StarField { drift: DVec2::ZERO, anchor, is_still: false }
    }

    fn drift(&self, camera: &Camera, lattice: Lattice) -> DVec2 {
        let moved = if self.is_still { DVec2::ZERO } else { camera.centre - self.anchor };
        self.drift + lattice.basis() * moved * camera.zoom
    }

    pub fn freeze(&mut self) {
        self.is_still = true;
    }

    /// Lets the stars drift with the camera's latest move.
    pub fn follow(&mut self, camera: &Camera, lattice: Lattice) {
        self.drift = self.drift(camera, lattice);
        self.anchor = camera.centre;
    }

    /// The stars that show in a view of `size` logical pixels, each `scale` physical ones wide.
    pub fn visible(&self, camera: &Camera, lattice: Lattice, size: DVec2, scale: f64) -> Vec<Star> {
        // At any angle the view lies within a square as wide as its diagonal.
        let side = size.length().max(1200.0);
        let drift = self.drift(camera, lattice) / side;
        let spread = 4.0 / (1.0 + 2.0 * camera.zoom.powf(-0.4));
        let turn = rotation(camera.angle);
        let stars = SEEDS.iter().filter_map(|seed| {
            let growth = 1.0 + spread * seed.nearness;
            let wrapped = (seed.place - drift * seed.nearness / 2.0).fract_gl() - 0.5;
            let from_middle = turn * wrapped * side * growth;
            from_middle.abs().cmplt(size / 2.0 + 2.0).all().then(|| Star {
                place: ((from_middle + size / 2.0) * scale).as_vec2(),
                radius: ((1.0 + 1.3 * seed.nearness) * scale).max(1.0) as f32,
                opacity: seed.brightness,
            })
        });
        stars.collect()
    }
}

/// The flakes that show after snow has fallen for `seconds`.
pub fn snow(seconds: f64, size: DVec2, scale: f64) -> Vec<Star> {
    const AREA_A_FLAKE: f64 = 1200.0;
    let flakes = SEEDS.iter().take((size.element_product() / AREA_A_FLAKE) as usize).map(|seed| {
        let near = seed.nearness.sqrt();
        let sway = 14.0 * near * (seconds * (0.6 + near) + 40.0 * seed.place.y).sin();
        let fallen = seed.place + DVec2::new(sway, 110.0 * near * seconds) / size;
        Star {
            place: (fallen.fract_gl() * size * scale).as_vec2(),
            radius: ((1.0 + 3.0 * near) * scale).max(1.0) as f32,
            opacity: (0.5 + 0.7 * near) as f32,
        }
    });
    flakes.collect()
}
