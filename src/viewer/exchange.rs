//! What the viewer asks of its simulation, and what it makes of the answers.

use super::Viewer;
use super::overlay::Notice;
use crate::engine::Region;
use crate::simulation::{Moment, Request, Snapshot};

impl Viewer {
    /// What the simulation should answer next.
    pub fn request(&self, region: Option<Region>) -> Request {
        let halt_at_death = !self.jumping && !self.playback.loops();
        Request {
            pattern: self.pattern.clone(),
            moment: self.playback.moment,
            halt_at_death,
            give_up: self.giving_up,
            region,
        }
    }

    pub fn accept(&mut self, snapshot: Snapshot) {
        let before = std::mem::replace(&mut self.shown, snapshot);
        let (moment, wanted) = (self.shown.moment, self.playback.moment);
        let is_current = (moment.resets, moment.looped) == (wanted.resets, wanted.looped);
        self.timing.running.stepping += self.shown.stepping_time;
        self.timing.running.raster += self.shown.raster_time;

        let died = self.is_lifeless() && moment != before.moment;
        let ending = match self.shown.limit {
            Some(limit) => Some(format!("Paused: {limit}")),
            None if died && !self.jumping && !self.playback.loops() => {
                Some(format!("Life ended at generation {}", self.generation()))
            }
            None => None,
        };
        if is_current
            && self.shown.asked.is_some_and(|asked| asked.give_up)
            && std::mem::take(&mut self.giving_up)
        {
            self.playback.moment = moment;
        }
        if let Some(text) = ending.filter(|_| is_current) {
            self.playback.halt();
            self.playback.moment = moment;
            self.notice = Some(Notice::lasting(text));
        }
        self.keep_time();
        if moment != before.moment {
            self.arrive(before.moment);
        }
        self.jumping &= !self.is_caught_up();
    }

    /// Reacts to a new generation being on show.
    fn arrive(&mut self, from: Moment) {
        let moment = self.shown.moment;
        (self.fade, self.waited) = (0.0, 0.0);
        if moment.resets == from.resets {
            let played = |at: Moment| at.looped.saturating_add(at.generation);
            self.timing.running.generations += played(moment).saturating_sub(played(from)) as f64;
            if moment.looped != from.looped {
                self.director.restart_fit();
            }
        } else if !self.jumping && self.director.is_at_opening() {
            return;
        }
        self.director.follow();
        // At full speed a pattern can outgrow the view before a gentle fit gets there.
        let racing = self.playback.playing && self.playback.step > 1 && self.playback.gps == 60;
        if (racing && !self.is_held())
            || (self.is_caught_up() && std::mem::take(&mut self.fit_on_arrival))
        {
            self.director.catch_up(&self.shown.census);
        }
    }
}
