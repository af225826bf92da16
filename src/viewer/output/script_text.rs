//! The view as script text.

use crate::analysis::{speed_text, track_words};
use crate::camera::Camera;
use crate::rule::Tiling;
use crate::script::{EdgeSpeeds, Shader, View};
use crate::viewer::Viewer;
use crate::viewer::view::appearance;

/// To `places` decimals, with no needless zeros.
fn short(value: f64, places: i32) -> f64 {
    let scale = 10f64.powi(places);
    (value * scale).round() / scale + 0.0
}

impl Viewer {
    fn camera_words(&self, camera: Camera) -> String {
        let place = self.view.camera_controller().coordinates(camera.centre);
        let zoom = if camera.zoom < 1.0 { -1.0 / camera.zoom } else { camera.zoom };
        format!("X {} Y {} ZOOM {}", short(place.x, 2), short(place.y, 2), short(zoom, 3))
    }

    /// The commands that open the pattern as it now looks.
    pub fn view_block(&self) -> String {
        let (appearance, playback, followed) =
            (self.view.appearance(), &self.playback, self.analysis.followed.as_ref());
        // Tracking starts from the camera of generation 0.
        let camera = if self.view.camera_controller().rig().track.is_some() {
            self.view.camera_controller().rig().goal
        } else {
            self.view.camera()
        };
        let (angle, (usual_layers, usual_depth)) =
            (short(camera.angle, 1) % 360.0, appearance::layers_of(&View::default()));
        let theme = appearance.scheme.theme.filter(|_| !appearance.scheme.golly_colours);
        let words = [
            (angle != 0.0).then(|| format!("ANGLE {angle}")),
            (camera.tilt != 0.0).then(|| format!("TILT {}", short(camera.tilt, 2))),
            theme.map(|number| format!("THEME {number}")),
            (appearance.shader() != Shader::Age)
                .then(|| appearance::shader_name(appearance.shader()).to_uppercase()),
            (appearance.layers != usual_layers).then(|| format!("LAYERS {}", appearance.layers)),
            (appearance.depth != usual_depth)
                .then(|| format!("DEPTH {}", short(appearance.depth, 3))),
            appearance.grid.then(|| format!("GRID GRIDMAJOR {}", appearance.major_interval())),
            appearance.cell_borders.then(|| "CELLBORDERS".to_owned()),
            appearance.stars.then(|| "STARS".to_owned()),
            (playback.speed.gps != 60).then(|| format!("GPS {}", playback.speed.gps)),
            match playback.speed.step {
                1 => None,
                step @ ..=64 => Some(format!("STEP {step}")),
                step => {
                    (playback.speed.gps == 60).then(|| format!("GPS {}", step.saturating_mul(60)))
                }
            },
            (appearance.display != self.pattern.rule.tiling()).then(|| {
                if appearance.display == Tiling::Hex { "HEXDISPLAY" } else { "SQUAREDISPLAY" }
                    .to_owned()
            }),
            self.view.camera_controller().has_autofit().then(|| "AUTOFIT".to_owned()),
            followed.map(|ship| track_words(ship, true)).or_else(|| self.scripted_tracking()),
        ];
        let words: Vec<String> =
            [self.camera_words(camera)].into_iter().chain(words.into_iter().flatten()).collect();
        format!("[[ {} ]]", words.join(" "))
    }

    fn scripted_tracking(&self) -> Option<String> {
        let EdgeSpeeds { min, max } = self.view.camera_controller().rig().track?.speeds;
        let [east, south, west, north] = [max.x, max.y, min.x, min.y].map(speed_text);
        Some(match self.script.settings.track_loop {
            Some(length) => format!("TRACKLOOP {length} {east} {south}"),
            None if min == max => format!("TRACK {east} {south}"),
            None => format!("TRACKBOX {east} {south} {west} {north}"),
        })
    }

    /// A waypoint that arrives at this view in this generation.
    pub fn waypoint_block(&self) -> String {
        let (camera, generation) = (self.view.camera(), self.shown.moment.generation);
        format!(
            "[[ T {generation} {} ANGLE {} ]]",
            self.camera_words(camera),
            short(camera.angle, 1) % 360.0
        )
    }
}
