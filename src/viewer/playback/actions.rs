//! Carries out the actions that play, step, rewind and change speed.

use crate::simulation::Moment;
use crate::viewer::action::{PlaybackAction, ScriptSwitch};
use crate::viewer::{Viewer, on_or_off};

impl Viewer {
    /// Returns the notice to show.
    pub fn control_playback(&mut self, action: PlaybackAction) -> Option<String> {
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
            PlaybackAction::PreviousGeneration
            | PlaybackAction::PreviousStep
            | PlaybackAction::ToggleDirection
                if self.script.settings.no_step_back && !playback.is_reversible =>
            {
                return Some("The script has NOSTEPBACK".to_owned());
            }
            PlaybackAction::ToggleDirection => {
                playback.is_backwards = !playback.is_backwards;
                return Some(
                    if playback.is_backwards { "Backwards" } else { "Forwards" }.to_owned(),
                );
            }
            PlaybackAction::GoTo(generation) => {
                self.giving_up = false;
                self.jump_to(generation);
                return None;
            }
            PlaybackAction::Toggle(ScriptSwitch::Stop) => {
                return switch(&mut playback.switches.stop, "STOP");
            }
            PlaybackAction::Toggle(ScriptSwitch::Loop) => {
                return switch(&mut playback.switches.looping, "LOOP");
            }
            PlaybackAction::Toggle(ScriptSwitch::Waypoints) => {
                let notice = switch(&mut playback.switches.waypoints, "Waypoints and LOOP");
                playback.switches.looping = playback.switches.waypoints;
                playback.join_schedule();
                return notice;
            }
            PlaybackAction::TogglePlay
            | PlaybackAction::NextGeneration
            | PlaybackAction::NextStep
            | PlaybackAction::PreviousGeneration
            | PlaybackAction::PreviousStep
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
            PlaybackAction::NextGeneration
            | PlaybackAction::NextStep
            | PlaybackAction::PreviousGeneration
            | PlaybackAction::PreviousStep
                if playback.playing =>
            {
                playback.halt();
                return Some("Pause".to_owned());
            }
            PlaybackAction::TogglePlay => {
                return Some(if self.play() { "Play" } else { NOTHING_ALIVE }.to_owned());
            }
            PlaybackAction::NextGeneration => return self.step_by_hand(1, false),
            PlaybackAction::PreviousGeneration => return self.step_by_hand(1, true),
            PlaybackAction::PreviousStep => {
                return self.step_by_hand(self.playback.speed.step, true);
            }
            PlaybackAction::NextStep => return self.step_by_hand(self.playback.speed.step, false),
            PlaybackAction::Reset => return Some(self.reset().to_owned()),
            PlaybackAction::ToggleHardReset => {
                self.hard_reset = !self.hard_reset;
                return Some(on_or_off("Hard reset", self.hard_reset));
            }
            PlaybackAction::ChangeSpeed(change) => playback.speed.change(change),
        }
        Some(format!("GPS {}, step {}", playback.speed.gps, playback.speed.step_text()))
    }

    fn step_by_hand(&mut self, generations: u128, backwards: bool) -> Option<String> {
        if self.has_ended() && !backwards {
            return Some(NOTHING_ALIVE.to_owned());
        }
        self.playback.halt();
        let landmarks = self.playback.travel(generations, backwards);
        // Going back through a time with no life is not a death.
        self.jumping |= backwards && !self.is_caught_up();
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
        (self.reached, self.playback.is_backwards) =
            (0, self.playback.is_reversible && self.script.settings.reverse_start);
        self.view.restore_initial_camera();
        self.follow_tour(true);
        self.playback.playing = self.script.settings.autostart;
        "Reset, with the camera"
    }
}

const NOTHING_ALIVE: &str = "No cells are alive";
