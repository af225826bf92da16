//! What the viewer asks of its simulation, and what it makes of the answers.

use super::Viewer;
use super::overlay::Notice;
use crate::engine::{Census, Region};
use crate::script::Figure;
use crate::script::annotation::{Annotation, Shape};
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
            wants_turnover: self.wants_turnover(),
        }
    }

    fn wants_turnover(&self) -> bool {
        let shows_it = |item: &Annotation| matches!(&item.shape, Shape::Label(text) if text.shows(Figure::Births) || text.shows(Figure::Deaths));
        let settings = &self.script.settings;
        self.look.generation_stats
            || settings.state1_fit
            || settings.annotations.iter().any(shows_it)
    }

    /// The census that a fit goes by.
    pub(super) fn fitted_census(&self) -> Census {
        let alive = self
            .shown
            .turnover
            .filter(|_| self.script.settings.state1_fit)
            .map(|turnover| turnover.alive);
        Census { live: alive.unwrap_or(self.shown.census.live), ..self.shown.census }
    }

    pub fn accept(&mut self, snapshot: Snapshot) {
        if snapshot.moment.resets < self.first_reset {
            return;
        }
        let before = std::mem::replace(&mut self.shown, snapshot);
        let (moment, wanted) = (self.shown.moment, self.playback.moment);
        let is_current = (moment.resets, moment.looped) == (wanted.resets, wanted.looped);
        self.timing.running.stepping += self.shown.stepping_time;
        self.timing.running.raster += self.shown.raster_time;

        let died = self.is_lifeless() && (moment != before.moment || self.playback.playing);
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
            if self.shown.limit.is_some() || !self.script.settings.no_report {
                self.notice = Some(Notice::lasting(text));
            }
        }
        self.keep_time();
        if moment != before.moment {
            self.arrive(before.moment);
        }
        if self.jumping
            && self.is_caught_up()
            && self.script.settings.start_from == Some((moment.generation, true))
        {
            let seconds = self.shown.stepping_time.as_secs_f64();
            self.notice = Some(Notice::lasting(format!(
                "Generation {} took {seconds:.3} s",
                moment.generation
            )));
        }
        self.jumping &= !self.is_caught_up();
    }

    /// Reacts to a new generation being on show.
    fn arrive(&mut self, from: Moment) {
        let moment = self.shown.moment;
        (self.fade, self.waited) = (0.0, 0.0);
        if self.tour.awaits_cells {
            self.follow_tour(true);
        }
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
            self.director.catch_up(&self.fitted_census());
        }
    }
}
