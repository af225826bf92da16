//! What passing time does to the viewer, and how long it can rest.

use std::time::Duration;

use crate::engine::shade;
use crate::viewer::Viewer;
use crate::viewer::playback::Landmarks;
use crate::viewer::ui::notice::Notice;

/// After a longer stall than this, playback carries on from where it was rather than leap ahead.
const MAX_FRAME_SECONDS: f64 = 0.25;

const LONG_WAIT_SECONDS: f64 = 0.4;

/// The fade after which every trail has its last colour.
const FULL_FADE: f64 = (shade::JUST_DIED - shade::LONG_DEAD) as f64;

impl Viewer {
    pub fn tick(&mut self, seconds: f64) {
        self.clock += seconds;
        self.ui.tick(seconds);
        self.waited = if self.is_caught_up() { 0.0 } else { self.waited + seconds };
        if !self.is_moving() {
            return;
        }
        self.ui.frame_stats_mut().tick(seconds);
        self.appearance.tick(seconds);
        self.snowed += seconds;
        if self.is_fading() {
            self.fade = (self.fade + 60.0 * seconds).min(FULL_FADE);
        }
        self.pan_for_held_arrows(seconds);
        if self.playback.playing {
            self.played += seconds;
            self.camera_controller.follow();
        }
        let landmarks = self.playback.tick(seconds.min(MAX_FRAME_SECONDS), self.is_caught_up());
        self.pass(landmarks);
        self.keep_time();
        self.camera_controller.tick(seconds, &self.stats_to_fit(), self.is_held());
        self.stars.follow(&self.unwound_camera(), self.appearance.lattice());
    }

    pub(super) fn pass(&mut self, landmarks: Landmarks) {
        if landmarks.stopped {
            let generation = self.wanted_generation();
            if !self.script.settings.no_report {
                self.ui.show_notice(Notice::lasting(format!("Stopped at generation {generation}")));
            }
            self.fit_on_arrival = true;
        }
    }

    pub(super) fn keep_time(&mut self) {
        self.camera_controller.rig.time = self.playback.time(self.shown.moment);
        self.follow_tour(false);
        if !self.playback.playing && self.played > 0.0 {
            let seconds = std::mem::take(&mut self.played);
            if self.script.settings.play_time {
                self.ui.append_notice(&format!("played for {seconds:.1} s"));
            }
        }
    }

    /// Whether the user has hold of the picture.
    pub(super) fn is_held(&self) -> bool {
        self.drag.is_some() || !self.arrows.is_empty()
    }

    /// Whether a step has been under way for long enough to say so, and to let a pause end it.
    pub(super) fn is_waiting_long(&self) -> bool {
        !self.is_caught_up() && self.waited >= LONG_WAIT_SECONDS
    }

    fn is_fading(&self) -> bool {
        self.has_ended() && self.shown.stats.lived.is_some() && self.fade < FULL_FADE
    }

    pub(super) fn is_moving(&self) -> bool {
        self.playback.playing
            || self.camera_controller.is_moving()
            || self.is_fading()
            || self.appearance.is_fading()
            || self.appearance.snow
            || !self.arrows.is_empty()
    }

    /// How long the picture will stay as it is if nothing is pressed; `None` is for ever.
    pub fn next_wakeup(&self) -> Option<Duration> {
        let until_long = (!self.is_caught_up() && !self.is_waiting_long())
            .then_some(LONG_WAIT_SECONDS - self.waited);
        let changes = [
            (self.is_moving() || self.is_recording).then_some(Duration::ZERO),
            until_long.map(Duration::from_secs_f64),
            self.ui.notice().map(Notice::until_fade),
        ];
        changes.into_iter().flatten().min()
    }
}
