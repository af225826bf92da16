//! Describes the viewer's present state for drawing.

use std::time::Duration;

use glam::DVec2;

use crate::viewer::output::colouring::Colouring;

use crate::base::diagnostic::printable;
use crate::engine::Region;
use crate::rule::{Family, Tiling};
use crate::script::{Mode, Target};
use crate::theme::{self, Colour, Fades};
use crate::viewer::Viewer;
use crate::viewer::output::scene::{GridLines, Layers, Scene};
use crate::viewer::view::projection::Projection;
use crate::viewer::view::stars;

/// Grid lines would crowd out the cells below this zoom.
const GRID_FROM_ZOOM: f64 = 4.0;
const ICONS_FROM_ZOOM: f64 = 8.0;

impl Viewer {
    pub(super) fn projection(&self) -> Projection {
        self.view.projection(self.is_touring())
    }

    pub fn has_picture(&self) -> bool {
        self.shown.raster.is_some()
    }

    /// The texels in view, with `margin` times the view's size added on each side.
    pub fn region(&self, margin: f64) -> Region {
        self.projection().region(margin)
    }

    /// How far TRACKLOOP has wound the camera back, in cells.
    pub(super) fn loop_carry(&self) -> DVec2 {
        let settings = &self.script.settings;
        let speeds = settings.track.filter(|_| settings.track_loop.is_some());
        speeds.map_or(DVec2::ZERO, |speeds| speeds.of_middle() * self.shown.moment.looped as f64)
    }

    pub(super) fn colouring(&self) -> Colouring {
        let settings = &self.script.settings;
        Colouring {
            palette: self.view.appearance().palette(),
            fades: Fades {
                age: settings.age_states.unwrap_or(Fades::FULL.age),
                history: settings.history_states.unwrap_or(Fades::FULL.history),
            },
            shader: self.view.appearance().shader(),
            is_hex: self.pattern.rule.tiling() == Tiling::Hex,
            fade: self.view.trail_fade(),
            by_density: self.script.mode == Mode::Full,
        }
    }

    pub fn scene(&self) -> Scene {
        let (camera, appearance, screen) =
            (self.projection().camera(), self.view.appearance(), self.view.screen());
        let full = self.script.mode == Mode::Full;
        let has_room = camera.zoom / screen.scale.max(1.0) >= GRID_FROM_ZOOM - 1e-9;
        let (settings, mut colouring) = (&self.script.settings, self.colouring());
        let palette = &mut colouring.palette;
        // A Margolus rule's major lines are those of its blocks, which move with each generation.
        let block_shift =
            self.pattern.rule.family() == Family::Margolus && self.generation().bit(0);
        let grid = ((appearance.grid || appearance.cell_borders)
            && has_room
            && (full || camera.angle == 0.0))
            .then(|| GridLines {
                major_interval: if appearance.grid { appearance.major_interval() } else { 0 },
                carry: self.loop_carry().round().as_i64vec2() - i64::from(block_shift),
            });
        if !appearance.grid {
            palette.theme.lines.minor = palette.theme.unoccupied;
        }
        let colour = |target: Target, usual: Colour| settings.colours.get(target).unwrap_or(usual);
        let sky = palette.theme.star_colour();
        let stars = appearance.stars.then(|| {
            self.view.stars().visible(
                &self.view.unwound_camera(self.loop_carry()),
                appearance.lattice(),
                screen.logical(),
                screen.scale,
            )
        });
        Scene {
            size: screen.size,
            scale: screen.scale,
            camera,
            lattice: appearance.lattice(),
            raster: self.shown.raster.clone(),
            colouring,
            icons: appearance
                .icons()
                .filter(|_| camera.zoom / screen.scale >= ICONS_FROM_ZOOM - 1e-9),
            layers: Layers { count: appearance.layers_drawn(), depth: appearance.depth },
            grid,
            bounded: self.pattern.rule.grid.map(|grid| grid.area),
            stars: stars.unwrap_or_default(),
            snow: if appearance.snow {
                stars::snow(self.view.snow_seconds(), screen.logical(), screen.scale)
            } else {
                Vec::new()
            },
            rim_colour: colour(Target::Bounded, theme::RIM),
            star_colour: colour(Target::Stars, sky),
            snow_colour: colour(Target::Snow, sky),
            marks: self.marks(&camera),
            lamps: self.lamps(),
        }
    }

    /// The script's title, or the pattern's name, or its file's.
    pub fn title(&self) -> String {
        let scripted = self.script.settings.frame.title.as_ref().map(|title| self.spell(title));
        scripted.unwrap_or_else(|| printable(self.pattern.name().unwrap_or(file_name(&self.file))))
    }

    /// Counts a frame that took `cost` to draw, for the timing display.
    pub fn note_frame(&mut self, cost: Duration) {
        if self.is_moving() {
            self.ui.frame_stats_mut().count_frame(cost);
        }
    }
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(std::path::is_separator).next().unwrap_or(path)
}
