//! The viewer as a state machine: actions, elapsed time and snapshots go in; requests, a [`Scene`]
//! and an [`Overlay`] come out. It knows no clock, window or graphics adapter, so what a test or an
//! export sees is what the window shows.

mod action;
mod analysis;
mod clock;
mod editor;
mod effect;
mod exchange;
mod input;
mod led_board;
mod output;
mod playback;
mod pointer;
mod present;
mod readout;
mod selection;
mod shuffle;
mod tour;
mod ui;
mod view;

use std::collections::VecDeque;
use std::sync::Arc;

use glam::DVec2;
use num_bigint::BigInt;

pub use action::*;
pub use effect::{CloseIntent, Effect, FileLocation, Load};
pub use input::{Chord, Key, Keymap};
pub use led_board::LAMPS;
pub use output::annotations::{Form, PlacedAnnotation, Text};
pub use output::colouring::{Colouring, Texel};
pub use output::controls::Controls;
pub use output::overlay::{Button, Card, Overlay, Panel, Plot, Section};
pub use output::scene::{MAX_SIDE_LEN, Scene, Screen};
pub use output::state_json::Figures;
pub use output::text::{count_text, grouped};
pub use playback::Programme;
pub use pointer::{Outline, Outlined};
pub use ui::dialog::{DialogView, Row};
pub use ui::dialogs::Entry;
pub use ui::text_field::Field;

use crate::base::diagnostic::Diagnostic;
use crate::base::rng::Random;
use crate::engine::PopulationStats;
use crate::pattern::{Loaded, Pattern};
use crate::script::Script;
use crate::simulation::{Moment, Snapshot};
use analysis::Analysis;
use editor::Editor;
use exchange::PendingCellOp;
use input::{Deferred, HeldArrow};
use playback::Playback;
use pointer::Drag;
use ui::notice::on_or_off;
use ui::{PanelKind, Ui};
use view::View;

#[derive(Clone)]
pub struct Viewer {
    pattern: Arc<Pattern>,
    /// The pattern whose future is that one's past, if there is one.
    reversed: Option<Arc<Pattern>>,
    file: String,
    /// The generation that the file holds.
    file_generation: BigInt,
    location: FileLocation,
    script: Script,
    diagnostics: Vec<Diagnostic>,
    /// Whether those are the faults of a file that could not take this pattern's place.
    is_stale: bool,
    playback: Playback,
    hard_reset: bool,
    view: View,
    /// The point of interest that was last visited.
    poi: Option<usize>,
    /// The seconds for which playback has run since it last paused.
    played: f64,
    /// Snapshots from before this reset are of another pattern.
    first_reset: u64,
    shown: Snapshot,
    /// Whether the generation asked for is to be shown even if life ends before it.
    jumping: bool,
    /// Whether AUTOFIT is to be exact once the generation asked for is shown.
    fit_on_arrival: bool,
    /// The seconds for which the generation asked for has not come.
    waited: f64,
    /// Whether the user has paused a slow step, and will take any generation on the way.
    giving_up: bool,
    arrows: Vec<HeldArrow>,
    /// In logical pixels; `None` while it is not over the picture.
    pointer: Option<DVec2>,
    /// What it is doing while its button is down.
    drag: Option<Drag>,
    editor: Editor,
    analysis: Analysis,
    /// The furthest generation that has been shown.
    reached: u128,
    /// What waits for the cells of the generation on show.
    pending_ops: VecDeque<PendingCellOp>,
    /// What the user has done meanwhile.
    deferred: VecDeque<Deferred>,
    effects: Vec<Effect>,
    is_recording: bool,
    pub is_exporting: bool,
    /// The seconds since the first pattern was opened.
    clock: f64,
    ui: Ui,
    /// Deals the boards, if this is the LED board.
    led_board: Option<Random>,
    keymap: Arc<Keymap>,
    closed: bool,
}

impl Viewer {
    pub fn new(loaded: Loaded, script: Script, screen: Screen) -> Viewer {
        let Loaded { pattern, file, warnings } = loaded;
        let diagnostics = [warnings, script.diagnostics.clone()].concat();
        let view = View::new(&pattern, &script, screen);
        let (population, live) = (pattern.cells.population(), pattern.cells.bounds());
        let mut viewer = Viewer {
            file_generation: pattern.generation.clone().into(),
            reversed: pattern.reversed().map(Arc::new),
            pattern: Arc::new(pattern),
            file,
            location: FileLocation::default(),
            view,
            playback: Playback::new(&script.settings),
            hard_reset: script.settings.hard_reset,
            shown: Snapshot {
                stats: PopulationStats { population, live, lived: live },
                ..Snapshot::default()
            },

            poi: script.settings.initial_poi,

            played: 0.0,
            first_reset: 0,
            jumping: false,
            fit_on_arrival: false,
            waited: 0.0,
            giving_up: false,

            arrows: Vec::new(),
            pointer: None,
            drag: None,
            editor: Editor::default(),
            analysis: Analysis::new(&script.settings),
            reached: 0,
            pending_ops: VecDeque::new(),
            effects: Vec::new(),
            is_recording: false,
            is_exporting: false,
            deferred: VecDeque::new(),
            clock: 0.0,
            ui: Ui::new(&script.settings),
            led_board: None,
            keymap: Arc::default(),
            closed: false,
            is_stale: false,
            script,
            diagnostics,
        };
        if !viewer.diagnostics.is_empty() {
            viewer.ui.open_panel(PanelKind::Diagnostics);
        }
        viewer.playback.is_reversible = viewer.reversed.is_some();
        viewer.playback.is_backwards =
            viewer.playback.is_reversible && viewer.script.settings.reverse_start;
        if let Some((generation, _)) = viewer.script.settings.start_from {
            viewer.jump_to(generation);
        }
        viewer.follow_tour(true);
        if viewer.script.settings.waypoints.is_empty() {
            viewer.announce(viewer.script.settings.opening.message.clone());
        }
        if viewer.script.settings.auto_identify && viewer.script.settings.pastes.is_empty() {
            viewer.act(Action::Analysis(AnalysisAction::Identify));
        }
        if viewer.script.settings.autostart {
            viewer.play();
        }
        viewer
    }

    /// Becomes `other`, which is new, in a way that the same simulation can follow.
    pub fn replace(&mut self, mut other: Viewer) {
        other.first_reset = self.playback.moment.resets + 1;
        other.shown.moment.resets = self.playback.moment.resets;
        other.playback.moment.resets += other.first_reset;
        let mut ui = self.ui.clone();
        ui.reset(&other.script.settings, &self.script.settings);
        if let Some(panel) = other.ui.panel() {
            ui.open_panel(panel);
        }
        if let Some(notice) = other.ui.notice() {
            ui.show_notice(notice.clone());
        }
        other.ui = ui;
        (other.pointer, other.is_recording, other.clock) =
            (self.pointer, self.is_recording, self.clock);
        other.location.folder = std::mem::take(&mut self.location.folder);
        other.is_exporting = self.is_exporting;
        other.deferred = std::mem::take(&mut self.deferred);
        self.cancel_search();
        other.effects = std::mem::take(&mut self.effects);
        other.resize(self.view.screen());
        *self = other;
    }

    pub fn pattern(&self) -> &Arc<Pattern> {
        &self.pattern
    }

    pub fn stats(&self) -> &PopulationStats {
        &self.shown.stats
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn screen(&self) -> Screen {
        self.view.screen()
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn is_playing(&self) -> bool {
        self.playback.playing
    }

    pub fn is_backwards(&self) -> bool {
        self.playback.is_backwards
    }

    /// The point in playback that is on show.
    pub fn moment(&self) -> Moment {
        self.shown.moment
    }

    /// The generation on show, counted as the pattern's file counts.
    pub fn generation(&self) -> BigInt {
        self.generation_at(self.shown.moment)
    }

    fn generation_at(&self, moment: Moment) -> BigInt {
        let first = BigInt::from(self.pattern.generation.clone());
        if moment.is_before { first - moment.generation } else { first + moment.generation }
    }

    /// The generation asked for, counted in the same way.
    fn wanted_generation(&self) -> BigInt {
        self.generation_at(self.playback.moment)
    }

    pub fn clock(&self) -> f64 {
        self.clock
    }

    pub fn hide_toolbar(&mut self) {
        self.ui.remove_toolbar();
    }

    pub fn resize(&mut self, screen: Screen) {
        if screen != self.view.screen() && screen.size.min_element() > 0 {
            self.view.resize(screen);
            self.follow_tour(self.is_touring() && !self.view.camera_controller().has_strayed());
        }
    }

    pub fn is_caught_up(&self) -> bool {
        self.shown.moment == self.playback.moment
    }

    /// Whether no cell is on show, and none can appear.
    fn is_lifeless(&self) -> bool {
        self.shown.stats.population == 0
            && !self.pattern.rule.fills_space()
            && self.pattern.events.next_paste(self.shown.moment.generation).is_none()
            && self.editor.edits().next(self.shown.moment.generation).is_none()
    }

    /// Whether nothing is alive, and no loop will bring it back.
    fn has_ended(&self) -> bool {
        self.is_lifeless() && self.is_caught_up() && !self.playback.loops()
    }

    pub fn will_loop(&self) -> bool {
        self.playback.loops()
    }

    /// Returns whether there is anything to play.
    pub fn play(&mut self) -> bool {
        self.playback.playing =
            (self.playback.is_backwards || !self.has_ended()) && !self.script.settings.view_only;
        self.playback.playing
    }

    /// Pauses with the camera exactly on the generation shown.
    pub fn halt(&mut self) {
        self.playback.halt();
        self.keep_time();
    }

    /// Pauses at `generation`, counted from the pattern as loaded, whatever STOP and LOOP say.
    pub fn jump_to(&mut self, generation: u128) {
        self.playback.jump_to(generation);
        (self.jumping, self.fit_on_arrival) = (true, generation > 0);
        self.follow_tour(false);
    }
}
