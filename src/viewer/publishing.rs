//! The view as script text, and the viewer as it is to be filmed.

use glam::DVec2;

use super::playback::Programme;
use super::{Viewer, look};
use crate::camera::Camera;
use crate::script::{Shader, View};
use crate::study::{common_divisor, track_words};

/// To `places` decimals, with no needless zeros.
fn short(value: f64, places: i32) -> f64 {
    let scale = 10f64.powi(places);
    (value * scale).round() / scale + 0.0
}

impl Viewer {
    fn camera_words(&self, camera: Camera) -> String {
        let place = self.director.coordinates(camera.centre);
        let zoom = if camera.zoom < 1.0 { -1.0 / camera.zoom } else { camera.zoom };
        format!("X {} Y {} ZOOM {}", short(place.x, 2), short(place.y, 2), short(zoom, 3))
    }

    /// The commands that open the pattern as it now looks.
    pub(super) fn view_block(&self) -> String {
        let (look, playback, followed) =
            (&self.look, &self.playback, self.inquiry.followed.as_ref());
        // Tracking starts from the camera of generation 0.
        let camera = if self.director.rig.track.is_some() {
            self.director.rig.goal
        } else {
            self.director.camera()
        };
        let (angle, (usual_layers, usual_depth)) =
            (short(camera.angle, 1) % 360.0, look::layers_of(&View::default()));
        let theme = look.scheme.theme.filter(|_| !look.scheme.golly_colours);
        let words = [
            (angle != 0.0).then(|| format!("ANGLE {angle}")),
            (camera.tilt != 0.0).then(|| format!("TILT {}", short(camera.tilt, 2))),
            theme.map(|number| format!("THEME {number}")),
            (look.shader() != Shader::Age).then(|| format!("{:?}", look.shader()).to_uppercase()),
            (look.layers != usual_layers).then(|| format!("LAYERS {}", look.layers)),
            (look.depth != usual_depth).then(|| format!("DEPTH {}", short(look.depth, 3))),
            look.grid.then(|| format!("GRID GRIDMAJOR {}", look.major_interval())),
            look.cell_borders.then(|| "CELLBORDERS".to_owned()),
            look.stars.then(|| "STARS".to_owned()),
            (playback.gps != 60).then(|| format!("GPS {}", playback.gps)),
            match playback.step {
                1 => None,
                step @ ..=64 => Some(format!("STEP {step}")),
                step => (playback.gps == 60).then(|| format!("GPS {}", step.saturating_mul(60))),
            },
            followed.map(|ship| track_words(ship, true)),
        ];
        let words: Vec<String> =
            [self.camera_words(camera)].into_iter().chain(words.into_iter().flatten()).collect();
        format!("[[ {} ]]", words.join(" "))
    }

    /// A waypoint that arrives at this view in this generation.
    pub(super) fn waypoint_block(&self) -> String {
        let (camera, generation) = (self.director.camera(), self.shown.moment.generation);
        format!(
            "[[ T {generation} {} ANGLE {} ]]",
            self.camera_words(camera),
            short(camera.angle, 1) % 360.0
        )
    }

    /// What there is to film from here, if playback ever ends or repeats.
    pub fn programme(&self) -> Option<Programme> {
        let (settings, playback) = (&self.script.settings, &self.playback);
        let (seconds, shift) = match (&self.inquiry.followed, playback.programme()) {
            (Some(ship), None) => {
                let rate = f64::from(playback.gps) * playback.step as f64;
                let periods = playback.step
                    / u128::from(common_divisor(
                        ship.period,
                        (playback.step % u128::from(ship.period)) as u64,
                    ));
                (
                    ship.period as f64 * periods as f64 / rate,
                    ship.displacement.as_dvec2() * periods as f64,
                )
            }
            (_, Some(Programme::Loop(seconds))) => {
                let tracked = settings.track.zip(settings.track_loop);
                (
                    seconds,
                    tracked
                        .map_or(DVec2::ZERO, |(speeds, length)| speeds.of_middle() * length as f64),
                )
            }
            (_, other) => return other,
        };
        let interval = u64::from(self.scene().grid.map_or(1, |grid| grid.major_interval.max(1)));
        let shared = shift
            .to_array()
            .into_iter()
            .fold(interval, |shared, cells| common_divisor(shared, cells.abs().round() as u64));
        Some(Programme::Loop(seconds * (interval / shared) as f64))
    }

    pub fn hold_stars_still(&mut self) {
        self.stars.is_still = true;
    }

    /// A copy to film: from the start if the script has a programme, and otherwise from here.
    pub fn understudy(&self) -> Viewer {
        let mut rewound = Viewer {
            errands: Vec::new(),
            needs: Default::default(),
            grip: None,
            arrows: Vec::new(),
            ..self.clone()
        };
        let from_here = rewound.clone();
        rewound.jump_to(0);
        if rewound.playback.programme().is_some() && !self.playback.is_backwards {
            rewound
        } else {
            from_here
        }
    }
}
