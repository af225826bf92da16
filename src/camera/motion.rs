//! Moves the camera: at once, in smooth glides, and by tracking a moving pattern.
//!
//! The rig keeps a goal. Glides that are under way hold the camera back from it, each by its own
//! share, so that several add up smoothly. Tracking is then an exact offset on top.

use glam::DVec2;

use super::{Camera, Viewport, ease};
use crate::script::EdgeSpeeds;

const GLIDE_SECONDS: f64 = 2.0 / 3.0;

/// The web LifeViewer's closest zoom, which is part of its formula for tracking.
const CLOSEST_TRACKED_FIT: f64 = 64.0;

/// A box that moves and grows with the generations, for the camera to follow.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub speeds: EdgeSpeeds,
    /// The box's size at generation 0.
    pub size: DVec2,
    /// The opening angle, so that turning the view does not zoom it.
    pub angle: f64,
}

/// A smooth move that is under way, as its whole change in position and in zoom.
#[derive(Clone, Copy, Debug)]
struct Glide {
    pan: DVec2,
    log_zoom: f64,
    /// The share of the glide's time that has passed.
    progress: f64,
}

/// A camera together with its movements.
#[derive(Clone, Debug)]
pub struct CameraMotion {
    pub viewport: Viewport,
    /// The generation that tracking follows, fractional between steps.
    pub time: f64,
    pub track: Option<Track>,
    /// Where the camera will be when its glides end, before tracking is added.
    pub goal: Camera,
    glides: Vec<Glide>,
}

impl CameraMotion {
    pub fn new(viewport: Viewport, camera: Camera, track: Option<Track>) -> CameraMotion {
        CameraMotion { viewport, time: 0.0, track, goal: camera, glides: Vec::new() }
    }

    /// The offset and the zoom factor that tracking adds.
    pub fn tracking(&self) -> (DVec2, f64) {
        let Some(Track { speeds, size, angle }) = self.track else { return (DVec2::ZERO, 1.0) };
        let fit = |size: DVec2| self.viewport.fitting_zoom(size, angle).min(CLOSEST_TRACKED_FIT);
        let grown = size + (speeds.max - speeds.min) * self.time.max(0.0);
        (speeds.centre_velocity() * self.time, fit(grown) / fit(size))
    }

    /// The camera as it would be if every glide were over.
    pub fn destination(&self) -> Camera {
        let (offset, factor) = self.tracking();
        let zoom = self.viewport.limit_zoom(self.goal.zoom * factor);
        Camera { centre: self.goal.centre + offset, zoom, ..self.goal }
    }

    /// The camera that the picture is drawn with.
    pub fn camera(&self) -> Camera {
        let mut camera = self.destination();
        for &Glide { pan, log_zoom, progress } in &self.glides {
            let remaining = 1.0 - ease(progress);
            // Zooming in, the goal comes to the middle at a steady pace on screen, not in cells,
            // or it would first fly out of view. Zooming out, the start leaves in the same way.
            let share_left = match log_zoom > 0.0 {
                true => remaining * (-log_zoom * (1.0 - remaining)).exp(),
                false => 1.0 - (1.0 - remaining) * (log_zoom * remaining).exp(),
            };
            camera.centre = camera.centre + -pan * share_left;
            camera.zoom *= (-log_zoom * remaining).exp();
        }
        let angle = self.viewport.shown_angle(camera.angle);
        Camera { zoom: self.viewport.limit_zoom(camera.zoom), angle, ..camera }
    }

    pub fn is_gliding(&self) -> bool {
        !self.glides.is_empty()
    }

    pub fn tick(&mut self, seconds: f64) {
        for glide in &mut self.glides {
            glide.progress += seconds / GLIDE_SECONDS;
        }
        self.glides.retain(|glide| glide.progress < 1.0 - 1e-9);
    }

    /// Puts the camera at `opening`, which is its position at generation 0, and ends every glide.
    pub fn restart_at(&mut self, opening: Camera) {
        self.goal = opening;
        self.glides.clear();
    }

    /// Sets the goal so that, with tracking added, it has the centre and zoom of `destination`.
    fn set_goal(&mut self, destination: Camera) {
        let (offset, factor) = self.tracking();
        self.goal.centre = destination.centre + -offset;
        self.goal.zoom = self.viewport.limit_zoom(destination.zoom) / factor;
    }

    /// Takes the centre and zoom of `destination` at once.
    pub fn jump_to(&mut self, destination: Camera) {
        self.set_goal(destination);
        self.glides.clear();
    }

    pub fn glide_to(&mut self, destination: Camera) {
        // If a glide is zooming the other way, it is stopped first. Otherwise the camera would
        // carry on for a while before it turned back.
        let now = self.camera();
        let heading = self.destination();
        if (heading.zoom / now.zoom).ln() * (destination.zoom / heading.zoom).ln() < 0.0 {
            self.jump_to(now);
        }
        let before = self.destination();
        self.set_goal(destination);
        let after = self.destination();
        let pan = after.centre - before.centre;
        let log_zoom = (after.zoom / before.zoom).ln();
        self.glides.push(Glide { pan, log_zoom, progress: 0.0 });
    }

    /// Closes `share` of the gap to `target`, and returns whether it has arrived.
    pub fn approach(&mut self, target: Camera, share: f64) -> bool {
        let camera = self.camera();
        let gap = target.centre - camera.centre;
        let arrived =
            gap.length() * target.zoom < 0.01 && (camera.zoom / target.zoom - 1.0).abs() < 1e-5;
        let zoom = camera.zoom + (target.zoom - camera.zoom) * share;
        let closer = Camera { centre: camera.centre + gap * share, zoom, ..camera };
        self.jump_to(if arrived { target } else { closer });
        arrived
    }

    /// Moves the camera by a distance on screen.
    pub fn pan(&mut self, pixels: DVec2) {
        self.goal.centre =
            self.goal.centre + self.camera().unproject(self.viewport.lattice, pixels);
    }

    /// Zooms at once, keeping what is under `pointer` in place.
    pub fn zoom_about(&mut self, pointer: DVec2, factor: f64) {
        let before = self.camera();
        let lattice = self.viewport.lattice;
        let after = Camera { zoom: self.viewport.limit_zoom(before.zoom * factor), ..before };
        let shift = before.unproject(lattice, pointer) - after.unproject(lattice, pointer);
        self.jump_to(Camera { centre: before.centre + shift, ..after });
    }

    pub fn turn_to(&mut self, degrees: f64) {
        // The second remainder catches a tiny negative angle, which rounds up to 360.
        self.goal.angle = degrees.rem_euclid(360.0) % 360.0;
    }
}
