//! Decides where the camera goes: the opening view, fitting, and the user's moves.

use glam::DVec2;

use super::action::CameraAction;
use super::{on_or_off, zoom_text};
use crate::camera::{Camera, Rig, Stage, Track, nearest_whole_zoom, snap_zoom};
use crate::engine::Census;
use crate::geometry::{Cell, Point, Rect};
use crate::pattern::Pattern;
use crate::rule::Grid;
use crate::script::Settings;

/// A twentieth of the way from zoom 1/16 to zoom 32, as a power of 2.
const WHEEL_NOTCH: f64 = 0.45;

#[derive(Clone, Debug)]
pub struct Director {
    pub rig: Rig,
    pub autofit: bool,
    pub history_fit: bool,

    /// Whether AUTOFIT has yet to reach the fit.
    settling: bool,
    /// Whether the camera has left its opening place. Until then a resize fits it again.
    moved: bool,
    opening: Opening,
}

/// What the opening camera is worked out from.
#[derive(Clone, Debug)]
struct Opening {
    settings: Settings,
    grid: Option<Grid>,
    bounds: Rect,
    /// Where a script's X and Y count from.
    origin: Cell,
}

impl Opening {
    fn camera(&self, stage: &Stage) -> Camera {
        let Settings { x, y, zoom, angle, autofit, .. } = self.settings;
        let fit = stage.fit(self.bounds, angle);
        // X runs along the rows as shown, which on a hex grid is not along the columns' x.
        let shear = stage.lattice.basis().y_axis.x;
        let fitted = fit.centre - Point::from(self.origin);
        let down = y.unwrap_or(fitted.y);
        let across = x.unwrap_or(fitted.x + shear * fitted.y) - shear * down;
        let centre = match (x, y) {
            (None, None) => fit.centre,
            _ => Point::from(self.origin) + DVec2::new(across, down),
        };
        let zoom = zoom.unwrap_or(if autofit { fit.zoom } else { snap_zoom(fit.zoom) });
        Camera { centre, zoom: stage.limit_zoom(zoom), angle }
    }
}

/// What a fit shows: `cells`, or in each direction that a grid bounds, the grid and its rim.
fn subject(grid: Option<Grid>, cells: Option<Rect>) -> Option<Rect> {
    let Some(grid) = grid else { return cells };
    let (cells, rimmed) = (cells.unwrap_or(Rect::at(Cell::ZERO, Cell::ONE)), grid.area.grown(1));
    let pick = |free: Cell, bounded: Cell| Cell::select(grid.unlimited(), free, bounded);
    Some(Rect { min: pick(cells.min, rimmed.min), max: pick(cells.max, rimmed.max) })
}

impl Director {
    pub fn new(pattern: &Pattern, settings: &Settings, stage: Stage) -> Director {
        let grid = pattern.rule.grid;
        let live = pattern.cells.bounds();
        let bounds = match &pattern.presentation {
            Some(presentation) if !presentation.window.is_empty() => pattern.window(live),
            _ => subject(grid, live).unwrap_or(Rect::at(-Cell::ONE, Cell::splat(2))),
        };
        let origin = grid.map_or(pattern.middle, |grid| grid.area.middle().cell());
        let opening = Opening { settings: settings.clone(), grid, bounds, origin };
        let size = bounds.size().as_dvec2();
        let track = settings.track.map(|speeds| Track { speeds, size, angle: settings.angle });
        Director {
            rig: Rig::new(stage.clone(), opening.camera(&stage), track),
            autofit: settings.autofit,
            history_fit: settings.history_fit,

            settling: false,
            moved: false,
            opening,
        }
    }

    pub fn resize(&mut self, size: DVec2) {
        self.rig.stage.size = size;
        match self.moved {
            true => self.follow(),
            false => self.restore_opening(),
        }
    }

    /// Lifts the limits on how close the opening camera comes.
    pub fn fill_the_view(&mut self) {
        (self.rig.stage.closest_fit, self.rig.stage.zooms) =
            (f64::MAX, f64::MIN_POSITIVE..=f64::MAX);
        self.restore_opening();
    }

    pub fn restore_opening(&mut self) {
        self.rig.restart_at(self.opening.camera(&self.rig.stage));
        (self.moved, self.settling) = (false, false);
    }

    /// Has AUTOFIT, if it is on, make for the fit.
    pub fn follow(&mut self) {
        self.settling = self.autofit;
    }

    /// For the start of a loop, from which AUTOFIT would otherwise have to zoom back in.
    pub fn restart_fit(&mut self) {
        if self.autofit {
            self.rig.jump_to(self.opening.camera(&self.rig.stage));
        }
    }

    pub fn is_at_opening(&self) -> bool {
        !self.moved
    }

    pub fn is_moving(&self) -> bool {
        self.rig.is_gliding() || self.settling
    }

    fn fit(&self, census: &Census) -> Option<Camera> {
        let cells = if self.history_fit { census.lived } else { census.live };
        Some(self.rig.stage.fit(subject(self.opening.grid, cells)?, self.rig.destination().angle))
    }

    /// Where AUTOFIT is heading, unless a glide is under way.
    fn autofit_target(&mut self, census: &Census) -> Option<Camera> {
        if !self.settling || self.rig.is_gliding() {
            return None;
        }
        let target = self.fit(census);
        self.settling = target.is_some();
        self.moved |= self.settling;
        target
    }

    pub fn tick(&mut self, seconds: f64, census: &Census, held: bool) {
        self.rig.tick(seconds);
        // AUTOFIT must not pull the picture out of the user's hand.
        self.settling &= !held;
        if let Some(target) = self.autofit_target(census) {
            let kept_each_frame: f64 =
                if self.rig.camera().zoom >= 16.0 { 1.0 / 2.0 } else { 5.0 / 6.0 };
            self.settling = !self.rig.approach(target, 1.0 - kept_each_frame.powf(60.0 * seconds));
        }
    }

    /// Has AUTOFIT arrive at once.
    pub fn catch_up(&mut self, census: &Census) {
        if let Some(target) = self.autofit_target(census) {
            self.rig.jump_to(target);
        }
    }

    /// Returns the notice to show, if the effect does not speak for itself.
    pub fn act(&mut self, action: CameraAction, census: &Census) -> Option<String> {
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
                let Some(fit) = self.fit(census) else {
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
            CameraAction::Pan(pixels) => {
                self.take_over().pan(pixels);
                None
            }
            CameraAction::Wheel { pointer, notches } => {
                let from_middle = pointer - self.rig.stage.size / 2.0;
                self.take_over().zoom_about(from_middle, (notches * WHEEL_NOTCH).exp2());
                None
            }
        }
    }

    fn take_over(&mut self) -> &mut Rig {
        (self.moved, self.settling) = (true, false);
        &mut self.rig
    }

    fn zoom_to(&mut self, zoom: f64) -> Option<String> {
        let destination = self.rig.destination();
        self.take_over().glide_to(Camera { zoom, ..destination });
        Some(format!("Zoom {}", zoom_text(self.rig.destination().zoom)))
    }

    fn turn_to(&mut self, degrees: f64) -> Option<String> {
        if self.rig.stage.shown_angle(1.0) == 0.0 {
            return Some("Golly's hex display does not turn".to_owned());
        }
        self.moved = true;
        self.rig.turn_to(degrees);
        self.follow();
        Some(format!("Angle {}°", (self.rig.camera().angle * 10.0).round() / 10.0))
    }
}
