//! What passing time does to the viewer, and how long it can rest.

use std::time::Duration;

use crate::viewer::Viewer;
use crate::viewer::playback::Landmarks;
use crate::viewer::ui::notice::Notice;

/// After a longer stall than this, playback carries on from where it was rather than leap ahead.
const MAX_FRAME_SECONDS: f64 = 0.25;

const LONG_WAIT_SECONDS: f64 = 0.4;

impl Viewer {
    pub fn tick(&mut self, seconds: f64) {
        self.clock += seconds;
        self.ui.tick(seconds);
        self.waited = if self.is_caught_up() { 0.0 } else { self.waited + seconds };
        if !self.is_moving() {
            return;
        }
        self.ui.frame_stats_mut().tick(seconds);
        self.view.tick_effects(seconds, self.has_dead_trails());
        self.pan_for_held_arrows(seconds);
        if self.playback.playing {
            self.played += seconds;
            self.view.start_autofit();
        }
        let landmarks = self.playback.tick(seconds.min(MAX_FRAME_SECONDS), self.is_caught_up());
        self.pass(landmarks);
        self.keep_time();
        self.view.tick_camera(seconds, &self.stats_to_fit(), self.is_held(), self.loop_carry());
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
        self.view.set_time(self.playback.time(self.shown.moment));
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

    fn has_dead_trails(&self) -> bool {
        self.has_ended() && self.shown.stats.lived.is_some()
    }

    pub(super) fn is_moving(&self) -> bool {
        self.playback.playing
            || self.view.is_moving(self.has_dead_trails())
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
