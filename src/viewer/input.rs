//! Carries out keys, the mouse and actions.

use glam::DVec2;

use super::action::{Action, CameraAction, PlaybackAction};
use super::chord::{Chord, Key};
use super::overlay::{self, Notice};
use super::{OpenPanel, Viewer, keys, on_or_off};
use crate::simulation::Moment;

/// A tap of an arrow key is one move. Held for longer than this, it pans smoothly.
const TAP_SECONDS: f64 = 0.18;
const MOVES_A_SECOND: f64 = 20.0;

/// An arrow key that is down.
#[derive(Clone, Copy, Debug)]
pub struct HeldArrow {
    key: Key,
    pan: DVec2,
    seconds: f64,
}

impl Viewer {
    /// A key goes down, or repeats.
    pub fn key_down(&mut self, chord: Chord) {
        let action = match self.dealer {
            // The buttons are marked in capitals, so Shift must do no harm.
            Some(_) => keys::action_for(keys::BOARD_SECTIONS, Chord { shift: false, ..chord }),
            None => keys::action_for(keys::SECTIONS, chord),
        };
        let Some(action) = action else { return };
        if let Action::Camera(CameraAction::Pan(pan)) = action {
            if self.arrows.iter().any(|held| held.key == chord.key) {
                return;
            }
            self.arrows.push(HeldArrow { key: chord.key, pan, seconds: 0.0 });
            self.notice = Some(Notice::brief(pan_notice(pan)));
        }
        self.act(action);
    }

    pub fn key_up(&mut self, key: Key) {
        self.arrows.retain(|held| held.key != key);
    }

    pub fn press(&mut self, chord: Chord) {
        self.key_down(chord);
        self.key_up(chord.key);
    }

    /// For when key releases can no longer be seen.
    pub fn release_everything(&mut self) {
        self.arrows.clear();
        self.grip = None;
    }

    /// The button goes down at `pointer`, or with `None`, up.
    pub fn grip(&mut self, pointer: Option<DVec2>) {
        self.grip = pointer;
        let hit = self.buttons().into_iter().find(|(button, _)| button.pressed);
        hit.into_iter().for_each(|(_, action)| self.act(action));
    }

    /// Drags the picture along if it is gripped, and returns whether it was.
    pub fn move_pointer(&mut self, pointer: DVec2) -> bool {
        let Some(from) = self.grip else { return false };
        self.grip = Some(pointer);
        self.act(Action::Camera(CameraAction::Pan(from - pointer)));
        true
    }

    pub(super) fn pan_for_held_arrows(&mut self, seconds: f64) {
        let mut pan = DVec2::ZERO;
        for held in &mut self.arrows {
            held.seconds += seconds;
            pan += held.pan * MOVES_A_SECOND * (held.seconds - TAP_SECONDS).clamp(0.0, seconds);
        }
        if pan != DVec2::ZERO {
            self.act(Action::Camera(CameraAction::Pan(pan)));
        }
    }

    pub fn act(&mut self, action: Action) {
        let notice = match action {
            Action::Playback(action) => self.control_playback(action),
            Action::Camera(_) if self.dealer.is_some() => None,
            Action::Deal => self.deal(),
            Action::Camera(_) if self.is_touring() && self.playback.playing => {
                Some("The waypoints have the camera; pause, or press W".to_owned())
            }
            Action::Camera(action) => self.director.act(action, &self.fitted_census()),
            Action::Shuffle => Some(self.shuffle()),
            Action::StepThroughPois(by) => self.step_through_pois(by),
            Action::VisitPoi(index) => self.visit(index),
            Action::ListCommands => {
                let page =
                    if let Some(OpenPanel::Commands(page)) = self.panel { page + 1 } else { 0 };
                self.panel =
                    (page < overlay::COMMAND_PAGES.len()).then_some(OpenPanel::Commands(page));
                None
            }
            Action::Look(action) => {
                let notice = self.look.act(action);
                self.director.rig.stage.lattice = self.look.lattice();
                Some(notice)
            }
            Action::ToggleHelp => {
                self.panel = (self.panel != Some(OpenPanel::Help)).then_some(OpenPanel::Help);
                None
            }
            Action::Close => {
                self.closed |= self.panel.take().is_none();
                None
            }
        };
        if let Some(text) = notice {
            self.notice = Some(Notice::brief(text));
        }
        self.keep_time();
    }

    fn control_playback(&mut self, action: PlaybackAction) -> Option<String> {
        let is_slow = self.is_waiting_long();
        let playback = &mut self.playback;
        let switch = |flag: &mut bool, name: &str| {
            *flag = !*flag;
            Some(on_or_off(name, *flag))
        };
        match action {
            _ if self.script.settings.view_only => {
                return Some("This pattern is only for viewing".to_owned());
            }
            PlaybackAction::ToggleStop => return switch(&mut playback.switches.stop, "STOP"),
            PlaybackAction::ToggleLoop => return switch(&mut playback.switches.looping, "LOOP"),
            PlaybackAction::ToggleWaypoints => {
                let notice = switch(&mut playback.switches.waypoints, "Waypoints and LOOP");
                playback.switches.looping = playback.switches.waypoints;
                playback.join_timetable();
                return notice;
            }
            PlaybackAction::TogglePlay
            | PlaybackAction::NextGeneration
            | PlaybackAction::NextStep
                if is_slow =>
            {
                playback.halt();
                self.giving_up = true;
                return Some("Pause".to_owned());
            }
            PlaybackAction::TogglePlay if playback.playing => {
                playback.playing = false;
                return Some("Pause".to_owned());
            }
            PlaybackAction::NextGeneration | PlaybackAction::NextStep if playback.playing => {
                playback.halt();
                return Some("Pause".to_owned());
            }
            PlaybackAction::TogglePlay => {
                return Some(if self.play() { "Play" } else { NOTHING_ALIVE }.to_owned());
            }
            PlaybackAction::NextGeneration => return self.step_by_hand(1),
            PlaybackAction::NextStep => return self.step_by_hand(self.playback.step),
            PlaybackAction::Reset => return Some(self.reset().to_owned()),
            PlaybackAction::ToggleHardReset => {
                self.hard_reset = !self.hard_reset;
                return Some(on_or_off("Hard reset", self.hard_reset));
            }
            PlaybackAction::Slower(amount) => playback.slower(amount),
            PlaybackAction::Faster(amount) => playback.faster(amount),
            PlaybackAction::SmallerStep(amount) => playback.smaller_step(amount),
            PlaybackAction::LargerStep(amount) => playback.larger_step(amount),
            PlaybackAction::HalveStep => playback.halve_step(),
            PlaybackAction::DoubleStep => playback.double_step(),
            PlaybackAction::NormalSpeed => playback.normal_speed(),
        }
        Some(format!("GPS {}, step {}", playback.gps, playback.step_text()))
    }

    fn step_by_hand(&mut self, generations: u128) -> Option<String> {
        if self.has_ended() {
            return Some(NOTHING_ALIVE.to_owned());
        }
        self.playback.halt();
        let landmarks = self.playback.advance(generations);
        self.pass(landmarks);
        let generation = self.wanted_generation();
        (!landmarks.stopped).then(|| format!("Generation {generation}"))
    }

    fn reset(&mut self) -> &'static str {
        let Moment { generation, looped, .. } = self.playback.moment;
        // Passing through 0 in a loop that is playing is not being at the start.
        let hard = self.hard_reset || (generation == 0 && (looped == 0 || !self.playback.playing));
        self.giving_up = false;
        self.playback.jump_to(0);

        if !hard {
            return "Reset";
        }
        self.director.restore_opening();
        self.follow_tour(true);
        self.playback.playing = self.script.settings.autostart;
        "Reset, with the camera"
    }
}

const NOTHING_ALIVE: &str = "No cells are alive";

fn pan_notice(pan: DVec2) -> String {
    let way = |by: f64, less: &'static str, more: &'static str| {
        (by != 0.0).then_some(if by < 0.0 { less } else { more })
    };
    let ways = [way(pan.y, "up", "down"), way(pan.x, "left", "right")];
    format!("Pan {}", ways.into_iter().flatten().collect::<Vec<_>>().join(" and "))
}
