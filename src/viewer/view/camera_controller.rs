//! Decides where the camera goes: the opening view, fitting, and the user's moves.

use glam::{DVec2, I64Vec2};

use crate::base::geometry::{Cell, Point, Rect};
use crate::camera::{Camera, Rig, Track, Viewport, ease, nearest_whole_zoom, snap_zoom};
use crate::engine::PopulationStats;
use crate::pattern::{Cells, Content, Pattern};
use crate::rule::{Family, Grid};
use crate::script::{EdgeSpeeds, Settings, View};
use crate::viewer::action::CameraAction;
use crate::viewer::view::initial_camera::{Opening, subject};
use crate::viewer::{on_or_off, zoom_text};

/// The logical pixels by which one press of an arrow key moves the camera.
pub const PAN_STEP: f64 = 32.0;

/// A twentieth of the way from zoom 1/16 to zoom 32, as a power of 2.
const WHEEL_NOTCH: f64 = 0.45;

#[derive(Clone, Debug)]
pub struct CameraController {
    pub rig: Rig,
    pub autofit: bool,
    pub history_fit: bool,

    /// Whether AUTOFIT has yet to reach the fit.
    settling: bool,
    /// Whether the camera has left its opening place. Until then a resize fits it again.
    moved: bool,
    opening: Opening,
    /// Whether the user has moved the camera since the waypoints last did.
    strayed: bool,
    transition: Option<Transition>,
}

/// A camera that the picture is still on its way from.
#[derive(Clone, Copy, Debug)]
struct Transition {
    from: Camera,
    elapsed: f64,
    seconds: f64,
}

impl CameraController {
    pub fn new(pattern: &Pattern, settings: &Settings, viewport: Viewport) -> CameraController {
        let grid = pattern.rule.grid;
        let live = match &pattern.cells {
            Content::Runs(cells)
                if settings.state1_fit && pattern.rule.family() == Family::History =>
            {
                Cells::of_states(cells.states().filter(|(_, state)| state % 2 == 1)).bounds()
            }
            cells => cells.bounds(),
        };
        let bounds = match &pattern.presentation {
            Some(presentation) if !presentation.window.is_empty() => pattern.window(live),
            _ => subject(grid, live).unwrap_or(Rect::at(-Cell::ONE, Cell::splat(2))),
        };
        let opening = Opening {
            view: settings.opening.clone(),
            home: settings.home().clone(),
            grid,
            bounds,
            origin: pattern.script_middle(),
        };
        let (size, angle) =
            (bounds.size().as_dvec2(), settings.opening.angle.value().unwrap_or(0.0));
        let track = settings.track.map(|speeds| Track { speeds, size, angle });
        CameraController {
            rig: Rig::new(viewport.clone(), opening.camera(&viewport), track),
            autofit: settings.opening.autofit,
            strayed: false,
            transition: None,
            history_fit: settings.history_fit,

            settling: false,
            moved: false,
            opening,
        }
    }

    /// The camera that the picture is drawn with.
    pub fn camera(&self) -> Camera {
        let Some(Transition { from, elapsed, seconds }) = self.transition else {
            return self.rig.camera();
        };
        let share = ease(elapsed / seconds);
        self.between(from, self.rig.camera(), [share; 3], share)
    }

    /// A script's X and Y for `point`.
    pub fn coordinates(&self, point: Point) -> DVec2 {
        self.opening.coordinates(point, &self.rig.viewport)
    }

    pub fn opening_camera(&self) -> Camera {
        self.opening.camera(&self.rig.viewport)
    }

    /// `before` with whatever `view` gives.
    pub fn camera_of(&self, view: &View, before: Camera) -> Camera {
        let viewport = &self.rig.viewport;
        self.opening.changed(
            view,
            before,
            self.opening.camera_of(&self.opening.home, viewport),
            viewport,
        )
    }

    /// Part of the way from one camera to another: `shares` for X, Y and the zoom, and `turned` for
    /// the angle and the tilt.
    pub fn between(&self, from: Camera, to: Camera, shares: [f64; 3], turned: f64) -> Camera {
        let viewport = &self.rig.viewport;
        let way = self.opening.coordinates(to.centre, viewport)
            - self.opening.coordinates(from.centre, viewport);
        let turn = (to.angle - from.angle + 180.0).rem_euclid(360.0) - 180.0;
        Camera {
            centre: Opening::moved(from.centre, way * DVec2::new(shares[0], shares[1]), viewport),
            zoom: from.zoom * (to.zoom / from.zoom).powf(shares[2]),
            angle: (from.angle + turn * turned).rem_euclid(360.0) % 360.0,
            tilt: from.tilt + (to.tilt - from.tilt) * turned,
        }
    }

    fn start_transition(&mut self, seconds: f64) {
        self.transition =
            (seconds > 0.0).then(|| Transition { from: self.camera(), elapsed: 0.0, seconds });
    }

    /// Takes the waypoints' camera, over `seconds` if the user has moved away from it.
    pub fn direct(&mut self, camera: Camera, seconds: f64) {
        if std::mem::take(&mut self.strayed) {
            self.start_transition(seconds);
        }
        self.rig.restart_at(camera);
        self.moved = true;
    }

    pub fn has_strayed(&self) -> bool {
        self.strayed
    }

    /// Glides to a point of interest.
    pub fn look_at(&mut self, view: &View, place: Option<Point>, seconds: f64) {
        let camera = self.camera_of(view, self.rig.goal);
        self.start_transition(seconds);
        self.take_over().restart_at(Camera { centre: place.unwrap_or(camera.centre), ..camera });
        if view.autofit {
            self.autofit = true;
            self.follow();
        }
    }

    pub fn resize(&mut self, size: DVec2) {
        self.rig.viewport.size = size;
        match self.moved {
            true => self.follow(),
            false => self.restore_opening(),
        }
    }

    /// Follows `cells`, which move at `speed`, or with `None` stops following anything.
    pub fn track(&mut self, subject: Option<(Rect, DVec2)>) {
        let camera = self.camera();
        (self.autofit, self.transition) = (false, None);
        let rig = self.take_over();
        rig.track = subject.map(|(cells, speed)| Track {
            speeds: EdgeSpeeds { min: speed, max: speed },
            size: cells.size().as_dvec2(),
            angle: camera.angle,
        });
        rig.jump_to(camera);
        if let Some((cells, _)) = subject {
            let fit = rig.viewport.fit(cells, camera.angle);
            rig.glide_to(Camera { zoom: camera.zoom.min(fit.zoom), ..fit });
        }
    }

    pub fn set_grid(&mut self, grid: Option<Grid>) {
        self.opening.grid = grid;
    }

    /// Lifts the limits on how close the opening camera comes.
    pub fn fill_the_view(&mut self) {
        (self.rig.viewport.closest_fit, self.rig.viewport.zooms) =
            (f64::MAX, f64::MIN_POSITIVE..=f64::MAX);
        self.restore_opening();
    }

    pub fn restore_opening(&mut self) {
        self.rig.restart_at(self.opening.camera(&self.rig.viewport));
        (self.moved, self.settling, self.strayed, self.transition) = (false, false, false, None);
    }

    /// Has AUTOFIT, if it is on, make for the fit.
    pub fn follow(&mut self) {
        self.settling = self.autofit;
    }

    /// For the start of a loop, from which AUTOFIT would otherwise have to zoom back in.
    pub fn restart_fit(&mut self) {
        if self.autofit {
            self.rig.jump_to(self.opening.camera(&self.rig.viewport));
        }
    }

    pub fn is_at_opening(&self) -> bool {
        !self.moved
    }

    pub fn is_moving(&self) -> bool {
        self.rig.is_gliding() || self.settling || self.transition.is_some()
    }

    pub fn fit_at(&self, stats: &PopulationStats, angle: f64) -> Option<Camera> {
        let cells = if self.history_fit { stats.lived } else { stats.live };
        Some(self.rig.viewport.fit(subject(self.opening.grid, cells)?, angle))
    }

    fn fit(&self, stats: &PopulationStats) -> Option<Camera> {
        self.fit_at(stats, self.rig.destination().angle)
    }

    /// Where AUTOFIT is heading, unless a glide is under way.
    fn autofit_target(&mut self, stats: &PopulationStats) -> Option<Camera> {
        if !self.settling || self.rig.is_gliding() {
            return None;
        }
        let target = self.fit(stats);
        self.settling = target.is_some();
        self.moved |= self.settling;
        target
    }

    pub fn tick(&mut self, seconds: f64, stats: &PopulationStats, held: bool) {
        self.rig.tick(seconds);
        self.transition.take_if(|transition| {
            transition.elapsed += seconds;
            transition.elapsed > transition.seconds - 1e-9
        });
        // AUTOFIT must not pull the picture out of the user's hand.
        self.settling &= !held;
        if let Some(target) = self.autofit_target(stats) {
            let kept_each_frame: f64 =
                if self.rig.camera().zoom >= 16.0 { 1.0 / 2.0 } else { 5.0 / 6.0 };
            self.settling = !self.rig.approach(target, 1.0 - kept_each_frame.powf(60.0 * seconds));
        }
    }

    /// Has AUTOFIT arrive at once.
    pub fn catch_up(&mut self, stats: &PopulationStats) {
        if let Some(target) = self.autofit_target(stats) {
            self.rig.jump_to(target);
        }
    }

    /// Returns the notice to show, if the effect does not speak for itself.
    pub fn act(&mut self, action: CameraAction, stats: &PopulationStats) -> Option<String> {
        let destination = self.rig.destination();
        match action {
            CameraAction::ToggleAutofit => {
                self.autofit = !self.autofit;
                self.follow();
                Some(on_or_off("Autofit", self.autofit))
            }
            CameraAction::ToggleHistoryFit => {
                self.history_fit = !self.history_fit;
                self.follow();
                Some(on_or_off("History fit", self.history_fit))
            }
            CameraAction::Fit => {
                let Some(fit) = self.fit(stats) else {
                    return Some("No live cells to fit".into());
                };
                let zoom = if self.autofit { fit.zoom } else { snap_zoom(fit.zoom) };
                self.take_over().glide_to(Camera { zoom, ..fit });
                Some("Fit".to_owned())
            }
            CameraAction::ZoomBy(power) => self.zoom_to(destination.zoom * power.exp2()),
            CameraAction::ZoomTo(zoom) => self.zoom_to(zoom),
            CameraAction::WholeZoom => self.zoom_to(nearest_whole_zoom(destination.zoom)),
            CameraAction::TurnBy(degrees) => self.turn_to(destination.angle + degrees),
            CameraAction::ResetAngle => self.turn_to(0.0),
            CameraAction::TiltBy(by) => self.tilt_to(destination.tilt + by),
            CameraAction::ResetTilt => self.tilt_to(0.0),
            CameraAction::Pan(pixels) => {
                self.take_over().pan(pixels);
                None
            }
            CameraAction::PanStep(direction) => {
                self.take_over().pan(direction.as_dvec2() * PAN_STEP);
                Some(pan_notice(direction))
            }
            CameraAction::Wheel { pointer, notches } => {
                let from_middle = pointer - self.rig.viewport.size / 2.0;
                self.take_over().zoom_about(from_middle, (notches * WHEEL_NOTCH).exp2());
                None
            }
        }
    }

    fn take_over(&mut self) -> &mut Rig {
        (self.moved, self.strayed, self.settling) = (true, true, false);
        &mut self.rig
    }

    fn zoom_to(&mut self, zoom: f64) -> Option<String> {
        let destination = self.rig.destination();
        self.take_over().glide_to(Camera { zoom, ..destination });
        Some(format!("Zoom {}", zoom_text(self.rig.destination().zoom)))
    }

    fn tilt_to(&mut self, tilt: f64) -> Option<String> {
        self.take_over().goal.tilt = ((tilt * 1e9).round() / 1e9).clamp(-5.0, 5.0);
        Some(format!("Tilt {:.1}", self.rig.goal.tilt))
    }

    fn turn_to(&mut self, degrees: f64) -> Option<String> {
        if self.rig.viewport.shown_angle(1.0) == 0.0 {
            return Some("Golly's hex display does not turn".to_owned());
        }
        (self.moved, self.strayed) = (true, true);
        self.rig.turn_to(degrees);
        self.follow();
        Some(format!("Angle {}°", (self.rig.camera().angle * 10.0).round() / 10.0))
    }
}

/// Names a direction, as in `Pan up and left`.
fn pan_notice(direction: I64Vec2) -> String {
    let way = |by: i64, less: &'static str, more: &'static str| {
        (by != 0).then_some(if by < 0 { less } else { more })
    };
    let ways = [way(direction.y, "up", "down"), way(direction.x, "left", "right")];
    format!("Pan {}", ways.into_iter().flatten().collect::<Vec<_>>().join(" and "))
}
