//! Describes the viewer's present state for drawing.

use std::time::Duration;

use glam::DVec2;

use super::colouring::Colouring;
use super::overlay::{self, Overlay, Panel};
use super::scene::{self, GridLines, Layers, Scene};
use super::{OpenPanel, Viewer, keys, zoom_text};
use crate::camera::Camera;
use crate::diagnostic::{Diagnostic, printable};
use crate::engine::Region;
use crate::geometry::Lattice;
use crate::script::Mode;

/// Grid lines would crowd out the cells below this zoom.
const GRID_FROM_ZOOM: f64 = 4.0;
const ICONS_FROM_ZOOM: f64 = 8.0;

impl Viewer {
    /// The camera in physical pixels.
    fn physical_camera(&self) -> Camera {
        let camera = self.director.rig.camera();
        let camera = Camera { zoom: camera.zoom * self.screen.scale, ..camera };
        let drifting = self.script.settings.track.is_some() || self.director.autofit;
        match self.look.lattice() {
            Lattice::Square => scene::sharpened(camera, self.screen.size, drifting),
            _ => camera,
        }
    }

    /// The texels in view, with `margin` times the view's size added on each side.
    pub fn region(&self, margin: f64) -> Region {
        scene::region(&self.physical_camera(), self.look.lattice(), self.screen.size, margin)
    }

    /// How far TRACKLOOP has wound the camera back, in cells.
    fn loop_carry(&self) -> DVec2 {
        let settings = &self.script.settings;
        let speeds = settings.track.filter(|_| settings.track_loop.is_some());
        speeds.map_or(DVec2::ZERO, |speeds| speeds.of_middle() * self.shown.moment.looped as f64)
    }

    /// The camera as if TRACKLOOP had never wound it back.
    pub(super) fn unwound_camera(&self) -> Camera {
        let camera = self.director.rig.camera();
        Camera { centre: camera.centre + self.loop_carry(), ..camera }
    }

    pub fn scene(&self) -> Scene {
        let (camera, look, screen) = (self.physical_camera(), &self.look, self.screen);
        let full = self.script.mode == Mode::Full;
        let has_room = camera.zoom / screen.scale.max(1.0) >= GRID_FROM_ZOOM - 1e-9;
        let grid = (look.grid && has_room && (full || camera.angle == 0.0)).then(|| GridLines {
            major_interval: look.major_interval(),
            carry: self.loop_carry().round().as_i64vec2(),
        });
        let stars = look.stars.then(|| {
            self.stars.visible(
                &self.unwound_camera(),
                look.lattice(),
                screen.logical(),
                screen.scale,
            )
        });
        Scene {
            size: screen.size,
            scale: screen.scale,
            camera,
            lattice: look.lattice(),
            raster: self.shown.raster.clone(),
            colouring: Colouring {
                palette: look.palette(),
                fade: (self.fade + 1e-9) as u8,
                by_density: full,
            },
            icons: look.icons().filter(|_| camera.zoom / screen.scale >= ICONS_FROM_ZOOM - 1e-9),
            layers: Layers { count: look.layers_drawn(), depth: look.depth },
            grid,
            bounded: self.pattern.rule.grid.map(|grid| grid.area),
            stars: stars.unwrap_or_default(),
            lamps: self.lamps(),
        }
    }

    pub fn overlay(&self) -> Overlay {
        let mut status = vec![
            ("generation", overlay::count_text(&self.generation().to_string())),
            ("population", overlay::count_text(&self.shown.census.population.to_string())),
            ("rule", self.pattern.rule.to_string()),
            ("zoom", zoom_text(self.director.rig.camera().zoom)),
            ("speed", self.playback.speed()),
        ];
        if self.dealer.is_some() {
            status.truncate(2);
        }
        if self.shown.raster.as_ref().is_some_and(|raster| raster.lacks_trails) {
            status.insert(2, ("trails", "off".to_owned()));
        }
        let working = self.is_waiting_long().then(|| {
            let target = self.wanted_generation();
            (
                format!(
                    "Working towards generation {}; Space stops",
                    overlay::count_text(&target.to_string())
                ),
                1.0,
            )
        });
        let timing = self.look.timing.then(|| self.timing.rows(self.look.extended_timing));
        Overlay {
            playing: self.playback.playing,
            status,
            notice: self
                .notice
                .as_ref()
                .map(|notice| (notice.text.clone(), notice.opacity()))
                .or(working),
            timing: timing.unwrap_or_default(),
            buttons: self.buttons().into_iter().map(|(button, _)| button).collect(),
            panel: self.panel.map(|panel| match panel {
                OpenPanel::Help if self.dealer.is_some() => {
                    Panel::Help(overlay::key_help(keys::BOARD_SECTIONS))
                }
                OpenPanel::Help => Panel::Help(overlay::full_help()),
                OpenPanel::Faults => Panel::Faults(self.faults.iter().map(fault_row).collect()),
            }),
        }
    }

    /// The pattern's name, or its file's.
    pub fn title(&self) -> String {
        printable(self.pattern.name().unwrap_or(file_name(&self.file)))
    }

    /// Counts a frame that took `cost` to draw, for the timing display.
    pub fn note_frame(&mut self, cost: Duration) {
        if self.is_moving() {
            self.timing.running.frames += 1;
            self.timing.running.drawing += cost;
        }
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(std::path::is_separator).next().unwrap_or(path)
}

fn fault_row(fault: &Diagnostic) -> (String, String) {
    let place = fault.location.as_ref().map(|at| format!(":{}:{}", at.line, at.column));
    (format!("{}{}", file_name(&fault.file), place.unwrap_or_default()), fault.message.clone())
}
