//! Readies the viewer to be filmed.

use glam::DVec2;

use crate::analysis::{self, common_divisor};
use crate::engine::{self, SHADE_MEMORY};
use crate::viewer::Viewer;
use crate::viewer::playback::Programme;

const MAX_WARM_UP_GENERATIONS: f64 = 100_000.0;

/// A time after which the view is as it was.
struct Round {
    generations: u128,
    seconds: f64,
    speed: DVec2,
}

impl Viewer {
    /// The script's loop or the period of a followed spaceship, repeated until the major grid lines
    /// are back in place.
    fn round(&self) -> Option<Round> {
        let (settings, playback) = (&self.script.settings, &self.playback);
        let (generations, seconds, speed) = match (&self.analysis.followed, playback.programme()) {
            (Some(ship), None) => {
                let steps = ship.period
                    / common_divisor(
                        ship.period,
                        (playback.speed.step % u128::from(ship.period)) as u64,
                    );
                (
                    playback.speed.step.saturating_mul(steps.into()),
                    steps as f64 / f64::from(playback.speed.gps),
                    ship.velocity(),
                )
            }
            (_, Some(Programme::Loop(seconds))) => {
                let speeds = settings.track.filter(|_| settings.track_loop.is_some());
                (
                    playback.loop_length?,
                    seconds,
                    speeds.map_or(DVec2::ZERO, |speeds| speeds.of_middle()),
                )
            }
            _ => return None,
        };
        let interval = u64::from(self.scene().grid.map_or(1, |grid| grid.major_interval.max(1)));
        let shift = (speed * generations as f64).abs().round().as_u64vec2();
        let repeats = interval / common_divisor(common_divisor(interval, shift.x), shift.y);
        Some(Round {
            generations: generations.saturating_mul(repeats.into()),
            seconds: seconds * repeats as f64,
            speed,
        })
    }

    /// What there is to film from here, if playback ever ends or repeats.
    pub fn programme(&self) -> Option<Programme> {
        self.round().map(|round| Programme::Loop(round.seconds)).or(self.playback.programme())
    }

    /// Takes away what would show where a loop starts again. The stars stand still. A pattern that truly
    /// repeats runs on instead of looping, from a time when its trails are as long as they get.
    pub fn hide_the_seam(&mut self, options: engine::Options) {
        let Some(Round { generations, speed, .. }) = self.round() else { return };
        self.view.freeze_stars();
        let (settings, playback) = (&self.script.settings, &self.playback);
        let is_steady = settings.waypoints.is_empty()
            && settings.annotations.is_empty()
            && settings.pastes.is_empty()
            && settings.track.is_some() == settings.track_loop.is_some()
            && self.editor.edits().all().is_empty();
        let repeats = |length: u128| {
            is_steady
                && length.is_multiple_of(playback.speed.step)
                && analysis::repeats_exactly(&self.pattern, length, speed, options)
        };
        if self.analysis.followed.is_none() && !playback.loop_length.is_some_and(repeats) {
            return;
        }
        let view = self.region(0.0).cells().size().as_dvec2().length();
        let crossing = if speed == DVec2::ZERO {
            0.0
        } else {
            (view / speed.length()).min(MAX_WARM_UP_GENERATIONS)
        };
        let run_up = (crossing as u128 + u128::from(SHADE_MEMORY)).div_ceil(generations) + 1;
        (self.playback.switches.looping, self.playback.switches.stop) = (false, false);
        self.jump_to(
            self.playback.moment.generation.saturating_add(run_up.saturating_mul(generations)),
        );
    }

    /// A copy to film: from the script's start if that has a programme, and otherwise from here.
    pub fn clone_for_export(&self) -> Viewer {
        let from_here = Viewer {
            effects: Vec::new(),
            pending_ops: Default::default(),
            deferred: Default::default(),
            drag: None,
            arrows: Vec::new(),
            ..self.clone()
        };
        let mut rewound = from_here.clone();
        rewound.jump_to(self.script.settings.start_from.map_or(0, |(generation, _)| generation));
        if rewound.playback.programme().is_some() { rewound } else { from_here }
    }
}
