//! Follows a script's waypoints, and visits its points of interest.

use glam::DVec2;

use crate::script::{Settings, TextTemplate, View};
use crate::viewer::Viewer;
use crate::viewer::playback::speed::Speed;
use crate::viewer::ui::notice::Notice;
use crate::viewer::view::tour::TourContext;

const DEFAULT_POI_FRAMES: f64 = 12.0;

impl Viewer {
    /// Whether waypoints hold the camera.
    pub(super) fn is_touring(&self) -> bool {
        self.playback.schedule().is_some_and(|schedule| !schedule.is_over())
    }

    fn tour_context<'a>(&self, settings: &'a Settings) -> TourContext<'a> {
        TourContext {
            settings,
            position: self.playback.schedule().map(|schedule| schedule.position()),
            stats: self.stats_to_fit(),
            is_playing: self.playback.playing,
            is_caught_up: self.is_caught_up(),
        }
    }

    pub(super) fn follow_tour(&mut self, is_forced: bool) {
        self.view.follow_tour(&self.tour_context(&self.script.settings), is_forced);
    }

    /// The message of the waypoint that is being travelled to.
    pub(super) fn caption(&self) -> Option<String> {
        let (schedule, settings) = (self.playback.schedule()?, &self.script.settings);
        let view = match schedule.position().begun().checked_sub(1) {
            _ if schedule.is_over() => return None,
            Some(index) => &settings.waypoints[index].view,
            None => &settings.opening,
        };
        view.message.as_ref().map(|message| self.spell(message)).filter(|text| !text.is_empty())
    }

    /// Shows a message that belongs to no waypoint.
    pub(super) fn announce(&mut self, message: Option<TextTemplate>) {
        if let Some(text) = message.map(|message| self.spell(&message)) {
            if text.is_empty() {
                self.ui.clear_notice()
            } else {
                self.ui.show_notice(Notice::lasting(text))
            }
        }
    }

    /// Goes this many points of interest on from the last, wrapping round.
    pub(super) fn step_through_pois(&mut self, by: isize) -> Option<String> {
        let count = self.script.settings.pois.len().max(1) as isize;
        let from = self.poi.map_or(if by > 0 { -1 } else { 0 }, |index| index as isize);
        self.visit((from + by).rem_euclid(count) as usize)
    }

    /// Returns the notice to show, unless the point has a message.
    pub(super) fn visit(&mut self, index: usize) -> Option<String> {
        let settings = &self.script.settings;
        let (count, opening) = (settings.pois.len(), settings.home());
        let Some(poi) = settings.pois.get(index).cloned() else {
            return Some(format!("The script has {count} points of interest"));
        };
        let view: &View = &poi.view;
        self.poi = Some(index);
        let place = poi.place.map(|place: DVec2| self.anchor() + place);
        self.view.visit(view, place, poi.frames.unwrap_or(DEFAULT_POI_FRAMES) / 60.0, settings);

        let playback = &mut self.playback;
        playback.speed = playback.speed.after_view(
            view,
            Speed::of_view(opening, settings),
            !settings.waypoints.is_empty(),
        );
        playback.stop = view.stop.resolve(playback.stop, opening.stop.value().flatten());
        playback.loop_length = view.loop_at.resolve(
            playback.loop_length,
            settings.track_loop.or(opening.loop_at.value().flatten()),
        );
        let plays = poi.plays.unwrap_or(playback.playing);
        if let Some(generation) = poi.generation.filter(|_| !settings.view_only) {
            self.jump_to(generation);
            // The waypoints take the camera back only once playback moves on.
            self.view.pause_tour(&self.tour_context(&self.script.settings));
        }
        if plays {
            self.play()
        } else {
            std::mem::take(&mut self.playback.playing)
        };
        self.announce(poi.view.message.clone());
        poi.view.message.is_none().then(|| format!("Point of interest {} of {count}", index + 1))
    }
}
