//! Carries out keys and actions.

mod chord;
mod keymap;

use glam::DVec2;

pub use chord::{Chord, Key};
pub use keymap::Keymap;

use crate::viewer::action::{Action, CameraAction, PlaybackAction, Tool};
use crate::viewer::ui::notice::Notice;
use crate::viewer::view::camera_controller::PAN_STEP;
use crate::viewer::{CloseIntent, Effect, PanelKind, Viewer};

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

/// Input that came while cells were awaited. Taken at once, it could change which cells those are.
#[derive(Clone, Debug)]
pub enum Deferred {
    Key(Chord),

    Action(Action),
}

impl Viewer {
    pub(super) fn is_deferring(&self) -> bool {
        !self.pending_ops.is_empty() || !self.deferred.is_empty()
    }

    /// Takes input that was deferred, as far as it need not wait again.
    pub fn resume(&mut self) {
        while self.pending_ops.is_empty()
            && self.effects.is_empty()
            && self.shown.moment.revision == self.playback.moment.revision
            && let Some(input) = self.deferred.pop_front()
        {
            let later = std::mem::take(&mut self.deferred);
            match input {
                Deferred::Key(chord) => self.press(chord),

                Deferred::Action(action) => self.act(action),
            }
            self.deferred = later;
        }
    }

    /// Returns whether `input`, which means `action`, has to wait.
    fn defer(&mut self, input: Deferred, action: Option<Action>) -> bool {
        use PlaybackAction::{NextGeneration, Reset, TogglePlay};
        match action {
            _ if !self.is_deferring() => return false,
            Some(Action::Camera(_)) if self.ui.dialog().is_none() => return false,
            // The keys that end a long step still do, and what waited for it is dropped.
            Some(
                Action::Playback(TogglePlay | NextGeneration | Reset)
                | Action::Close
                | Action::Quit,
            ) if self.is_waiting_long() => {
                self.cancel_search();
                (self.pending_ops, self.deferred) = Default::default();
                return false;
            }
            _ => self.deferred.push_back(input),
        }
        true
    }

    /// A key goes down, or repeats.
    pub fn key_down(&mut self, chord: Chord) {
        let action = self.keymap.action_for(chord);
        if self.defer(Deferred::Key(chord), action) {
            return;
        }
        if self.ui.dialog().is_some() {
            if let Some(choice) = self.ui.press_in_dialog(chord) {
                self.carry_out(choice);
            }
            return;
        }
        let Some(action) = action else { return };
        if let Action::Camera(CameraAction::PanStep(direction)) = action {
            if self.arrows.iter().any(|held| held.key == chord.key) {
                return;
            }
            self.arrows.push(HeldArrow {
                key: chord.key,
                pan: direction.as_dvec2() * PAN_STEP,
                seconds: 0.0,
            });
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
        self.drag = None;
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
        if self.defer(Deferred::Action(action), Some(action)) {
            return;
        }
        let notice = match action {
            Action::Playback(PlaybackAction::TogglePlay) if self.editor.floating.is_some() => {
                return self.place_floating();
            }
            Action::Playback(action) => self.control_playback(action),
            Action::Edit(action) => self.edit(action),
            Action::File(action) => self.handle_file(action),
            Action::Analysis(action) => self.analysis(action),
            Action::Ask(question) => return self.ask(question),
            Action::Choose(index) => {
                return self
                    .ui
                    .dialog()
                    .and_then(|dialog| dialog.choice(index))
                    .map_or((), |choice| self.carry_out(choice));
            }
            Action::Confirm => {
                return self
                    .ui
                    .dialog()
                    .and_then(|dialog| dialog.default_choice())
                    .map_or((), |choice| self.carry_out(choice));
            }
            Action::Camera(_) if self.led_board.is_some() => None,
            Action::NewBoard => self.deal(),
            Action::Camera(_) if self.is_touring() && self.playback.playing => {
                Some("The waypoints have the camera; pause, or press W".to_owned())
            }
            Action::Camera(action) => self.view.move_camera(action, &self.stats_to_fit()),

            Action::StepThroughPois(by) => self.step_through_pois(by),
            Action::VisitPoi(index) => self.visit(index),
            Action::Ui(action) => return self.ui.act(action),
            Action::Appearance(action) => Some(self.view.change_appearance(action)),
            Action::Close => return self.close(),
            Action::Quit => return self.request_close(CloseIntent::Quit),
        };
        if let Some(text) = notice {
            self.ui.show_notice(Notice::brief(text));
        }
        self.keep_time();
    }

    fn close(&mut self) {
        let editor = &mut self.editor;
        match self.ui.panel() {
            _ if self.ui.dialog().is_some() => self.ui.close_dialog(),
            Some(PanelKind::Identity) if self.analysis.is_searching => self.cancel_search(),
            Some(panel) => self.ui.close_panel(panel),
            None if self.is_exporting => self.effects.push(Effect::CancelExport),
            None if editor.floating.is_some() => {
                editor.floating = None;
                self.ui.clear_notice();
            }
            None if editor.selection.is_some() => editor.selection = None,
            None if editor.tool != Tool::Pan => self.use_tool(Tool::Pan),
            None => self.request_close(CloseIntent::Quit),
        }
    }
}
