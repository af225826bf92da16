//! Follows a script's waypoints, and visits its points of interest.

use glam::DVec2;

use crate::camera::{Camera, ease};
use crate::script::{Given, TextTemplate, View};
use crate::viewer::Viewer;
use crate::viewer::playback::schedule::{self, Position};
use crate::viewer::ui::notice::Notice;
use crate::viewer::view::appearance;

/// How long the camera takes to rejoin the waypoints after the user has moved it.
const RETURN_SECONDS: f64 = 1.0;

const DEFAULT_POI_FRAMES: f64 = 12.0;

/// What the viewer remembers of its way through the waypoints.
#[derive(Clone, Default)]
pub struct Progress {
    followed: Option<Position>,
    /// Whether the cells of that position have yet to arrive.
    pub awaits_cells: bool,
    /// The latest fit of each waypoint that has AUTOFIT.
    fits: Vec<Option<Camera>>,
}

/// Everything that changes smoothly from one waypoint to the next.
#[derive(Clone, Copy)]
struct Shot {
    camera: Camera,
    layers: u32,
    depth: f64,
    linear: [bool; 3],
}

impl Viewer {
    /// Whether waypoints hold the camera.
    pub(super) fn is_touring(&self) -> bool {
        self.playback.timetable().is_some_and(|timetable| !timetable.is_over())
    }

    /// Brings the camera and the look to where the waypoints now are. Unless `afresh`, they are left
    /// as the user has them for as long as playback stands still.
    pub(super) fn follow_tour(&mut self, afresh: bool) {
        let Some(position) = self.playback.timetable().map(|timetable| timetable.position) else {
            self.tour.followed = None;
            return;
        };
        let before = self.tour.followed.replace(position);
        if before == Some(position) && !afresh {
            return;
        }
        self.tour.awaits_cells = !self.is_caught_up();
        let (from, to) = self.shots(position);
        let linear =
            |axis: usize| if to.linear[axis] { position.share } else { ease(position.share) };
        let camera = self.camera_controller.between(
            from.camera,
            to.camera,
            [0, 1, 2].map(linear),
            ease(position.share),
        );
        self.camera_controller
            .direct(camera, if self.playback.playing { RETURN_SECONDS } else { 0.0 });
        self.appearance.layers = (f64::from(from.layers)
            + position.share * (f64::from(to.layers) - f64::from(from.layers)))
            as u32;
        self.appearance.depth = from.depth + position.share * (to.depth - from.depth);

        let waypoints = &self.script.settings.waypoints;
        self.camera_controller.autofit =
            position.reached == waypoints.len() && waypoints[position.reached - 1].view.autofit;
        if before.map(Position::begun) != Some(position.begun()) {
            let mut views =
                waypoints[..position.begun()].iter().rev().map(|waypoint| &waypoint.view);
            let theme = views.clone().map(|view| view.theme).find(Given::is_given);
            let shader = views.find(|view| view.shader.is_given()).map(|view| view.shader);
            self.appearance.change(
                theme.unwrap_or(Given::Initial),
                shader.unwrap_or(Given::Initial),
                self.playback.playing,
            );
        }
    }

    /// The shots at the two ends of the leg that `position` is on.
    fn shots(&mut self, position: Position) -> (Shot, Shot) {
        let (settings, stats) = (&self.script.settings, self.stats_to_fit());
        let (layers, depth) = appearance::layers_of(&settings.opening);
        let linear = settings.opening.linear.map(|linear| linear == Some(true));
        let opening =
            Shot { camera: self.camera_controller.opening_camera(), layers, depth, linear };
        self.tour.fits.resize(settings.waypoints.len(), None);
        let (mut from, mut to) = (opening, opening);
        for (index, waypoint) in settings.waypoints.iter().enumerate().take(position.reached + 1) {
            let view = &waypoint.view;
            from = to;
            to = Shot {
                camera: self.camera_controller.camera_of(view, from.camera),
                layers: view.layers.resolve(from.layers, layers),
                depth: view.depth.resolve(from.depth, depth),
                linear: std::array::from_fn(|axis| view.linear[axis].unwrap_or(from.linear[axis])),
            };
            if view.autofit {
                let fit = &mut self.tour.fits[index];
                if fit.is_none() || index + 1 >= position.begun() {
                    *fit = self.camera_controller.fit_at(&stats, to.camera.angle).or(*fit);
                }
                to.camera = fit.map_or(to.camera, |fit| Camera { tilt: to.camera.tilt, ..fit });
                to.linear = if index == position.reached { [true; 3] } else { to.linear };
            }
        }
        if position.reached == settings.waypoints.len() { (to, to) } else { (from, to) }
    }

    /// The message of the waypoint that is being travelled to.
    pub(super) fn caption(&self) -> Option<String> {
        let (timetable, settings) = (self.playback.timetable()?, &self.script.settings);
        let view = match timetable.position.begun().checked_sub(1) {
            _ if timetable.is_over() => return None,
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
        self.camera_controller.look_at(
            view,
            place,
            poi.frames.unwrap_or(DEFAULT_POI_FRAMES) / 60.0,
        );
        self.appearance.take(view, settings);

        let playback = &mut self.playback;
        let speeds = ((playback.gps, playback.step), schedule::speed_of(opening, settings));
        (playback.gps, playback.step) =
            schedule::speed_after(view, speeds.0, speeds.1, !settings.waypoints.is_empty());
        playback.stop = view.stop.resolve(playback.stop, opening.stop.value().flatten());
        playback.loop_length = view.loop_at.resolve(
            playback.loop_length,
            settings.track_loop.or(opening.loop_at.value().flatten()),
        );
        let plays = poi.plays.unwrap_or(playback.playing);
        if let Some(generation) = poi.generation.filter(|_| !settings.view_only) {
            self.jump_to(generation);
            // The waypoints take the camera back only once playback moves on.
            (self.tour.followed, self.tour.awaits_cells) =
                (self.playback.timetable().map(|timetable| timetable.position), false);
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
