//! One open pattern, with everything that belongs to it alone: its script, edits, selection,
//! playback, camera and analysis. Documents share nothing, so any number can exist at once.
//!
//! Each part keeps its own state, and `Document` only passes news from one part to another. Its
//! cells live in a simulation elsewhere, to which it sends requests and which answers with snapshots.

pub mod analysis;
pub mod figures;
pub mod file;
pub mod history;
mod rule_change;
pub mod selection;
pub mod sync;
pub mod timeline;

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;
use num_bigint::BigInt;

use super::action::{
    Action, AnalysisAction, AppearanceAction, CameraAction, EditAction, PlaybackAction,
    ScriptSwitch, SelectionAction,
};
use super::effect::Effect;
use super::led_board::LedBoard;
use super::outbox::Outbox;
use super::output::scene::Screen;
use super::playback::Playback;
use super::ui::notice::Notice;
use super::ui::{PanelKind, UiMessage};
use super::view::View;
use super::view::projection::Projection;
use super::view::tour::TourContext;
use crate::analysis::{Cycle, Identity, Series};
use crate::base::geometry::{Cell, Point, Rect};
use crate::base::rng::Random;
use crate::engine::Region;
use crate::pattern::{Content, Edit, Loaded, Pattern};
use crate::rule::Rule;
use crate::script::{Script, Settings, TextTemplate};
use crate::simulation::{Request, Snapshot};
use analysis::{Analysis, FollowUp};
use file::DocumentFile;
use history::{Bookmark, Direction, History};
use selection::Floating;
use sync::PendingCellOp;
use timeline::{Arrival, Played, Timeline, generation_at};

/// The frames, at 60 a second, in which the camera reaches a point of interest that sets none.
const DEFAULT_POI_FRAMES: f64 = 12.0;

#[derive(Clone)]
pub struct Document {
    file: DocumentFile,
    script: Script,
    history: History,
    selection: Option<Rect>,
    timeline: Timeline,
    view: View,
    analysis: Analysis,
    /// The index of the point of interest that was last visited.
    poi: Option<usize>,
    /// Only the LED board has one.
    led_board: Option<LedBoard>,
}

impl Document {
    /// Opens a pattern, and starts whatever its script asks for.
    pub fn new(loaded: Loaded, script: Script, screen: Screen, out: &mut Outbox) -> Document {
        let Loaded { pattern, file, warnings } = loaded;
        let diagnostics = [warnings, script.diagnostics.clone()].concat();
        if !diagnostics.is_empty() {
            out.open_panel(PanelKind::Diagnostics);
        }
        let history = History::new(pattern);
        let mut document = Document {
            file: DocumentFile::new(file, history.pattern().generation.clone().into(), diagnostics),
            timeline: Timeline::new(Played::new(&history, &script)),
            view: View::new(history.pattern(), &script, screen),
            analysis: Analysis::new(&script.settings),
            poi: script.settings.initial_poi,
            selection: None,
            led_board: None,
            history,
            script,
        };
        document.start_script(out);
        document
    }

    fn start_script(&mut self, out: &mut Outbox) {
        if let Some((generation, _)) = self.settings().start_from {
            self.jump_to(generation);
        }
        self.follow_tour(true);
        if self.settings().waypoints.is_empty() {
            self.announce(self.settings().opening.message.as_ref(), out);
        }
        if self.settings().auto_identify && self.settings().pastes.is_empty() {
            self.analyse(AnalysisAction::Identify, out);
        }
        if self.settings().autostart {
            self.play();
        }
    }

    /// Opens the LED board, whose random cells depend only on `seed`.
    pub fn led_board(seed: u64, screen: Screen, out: &mut Outbox) -> Document {
        let mut board = LedBoard::new(seed);
        let loaded = Loaded { pattern: board.deal(), file: String::new(), warnings: Vec::new() };
        let mut document = Document::new(loaded, Script::default(), screen, out);
        document.led_board = Some(board);
        document.view.lift_zoom_limits();
        document
    }

    /// Lets this new document take over the simulation that served `previous`.
    pub fn continue_from(&mut self, previous: &Document) {
        self.timeline.continue_from(&previous.timeline);
    }

    // What the other components and the output may read.

    pub fn file(&self) -> &DocumentFile {
        &self.file
    }

    pub fn file_mut(&mut self) -> &mut DocumentFile {
        &mut self.file
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn settings(&self) -> &Settings {
        &self.script.settings
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// The first generation, before any edits.
    pub fn pattern(&self) -> &Arc<Pattern> {
        self.history.pattern()
    }

    pub fn rule(&self) -> &Rule {
        &self.pattern().rule
    }

    pub fn selection(&self) -> Option<Rect> {
        self.selection
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn playback(&self) -> &Playback {
        self.timeline.playback()
    }

    /// The snapshot that is on screen.
    pub fn shown(&self) -> &Snapshot {
        self.timeline.shown()
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub fn poi(&self) -> Option<usize> {
        self.poi
    }

    pub fn is_led_board(&self) -> bool {
        self.led_board.is_some()
    }

    /// The generation on show, counted as the pattern's file counts.
    pub fn generation(&self) -> BigInt {
        generation_at(self.shown().moment, self.pattern())
    }

    /// The generation that should be on show, counted as the pattern's file counts.
    pub fn target_generation(&self) -> BigInt {
        generation_at(self.timeline.target(), self.pattern())
    }

    pub fn projection(&self) -> Projection {
        self.view.projection(self.playback().is_touring())
    }

    /// The centre of the cell from which a script's annotations and points of interest count.
    pub fn script_origin(&self) -> Point {
        Point::from(self.pattern().script_corner()) + DVec2::splat(0.5)
    }

    /// How far TRACKLOOP has wound the camera back so far, in cells.
    pub fn loop_shift(&self) -> DVec2 {
        let speeds = self.settings().track.filter(|_| self.settings().track_loop.is_some());
        speeds.map_or(DVec2::ZERO, |speeds| speeds.of_middle() * self.shown().moment.looped as f64)
    }

    /// The cells that can be edited: the rule's grid, and well inside the coordinate limit.
    pub fn editable_area(&self) -> Rect {
        let limit = Rect { min: Rect::EVERYWHERE.min / 2, max: Rect::EVERYWHERE.max / 2 };
        self.rule().grid.and_then(|grid| grid.area.intersection(limit)).unwrap_or(limit)
    }

    /// Whether the picture changes as time passes.
    pub fn is_moving(&self) -> bool {
        self.playback().is_playing() || self.view.is_moving(self.has_dead_trails())
    }

    fn has_dead_trails(&self) -> bool {
        self.timeline.has_ended(&self.history) && self.shown().stats.lived.is_some()
    }

    // Playback and the camera.

    /// Starts playing, and returns whether there is anything to play.
    pub fn play(&mut self) -> bool {
        self.timeline.play(Played::new(&self.history, &self.script))
    }

    /// Pauses with the camera exactly on the generation shown.
    pub fn halt(&mut self, out: &mut Outbox) {
        self.timeline.halt();
        self.follow_playback(out);
    }

    /// Pauses at `generation`, counted from the pattern as loaded, whatever STOP and LOOP say.
    pub fn jump_to(&mut self, generation: u128) {
        self.timeline.jump_to(generation);
        self.follow_tour(false);
    }

    pub fn control_playback(&mut self, action: PlaybackAction, out: &mut Outbox) {
        let is_hard_reset =
            self.timeline.act(action, Played::new(&self.history, &self.script), out);
        if is_hard_reset {
            self.view.restore_initial_camera();
            // The camera goes back at once, even if AUTOSTART has set playback going.
            let context = tour_context(&self.timeline, &self.script.settings);
            self.view.follow_tour(&TourContext { is_playing: false, ..context }, true);
        }
        self.follow_playback(out);
    }

    pub fn move_camera(&mut self, action: CameraAction, out: &mut Outbox) {
        if self.playback().is_touring() && self.playback().is_playing() {
            let key =
                out.key_for(Action::Playback(PlaybackAction::Toggle(ScriptSwitch::Waypoints)));
            out.acknowledge(format!("The waypoints have the camera; pause, or press {key}"));
        } else if !self.is_led_board() {
            self.view.move_camera(action, &self.timeline.stats_to_fit(&self.script.settings), out);
        }
    }

    pub fn change_appearance(&mut self, action: AppearanceAction, out: &mut Outbox) {
        out.acknowledge(self.view.change_appearance(action));
    }

    pub fn switch_off_autofit(&mut self) {
        self.view.switch_off_autofit();
    }

    pub fn resize(&mut self, screen: Screen) {
        self.view.resize(screen);
        let has_strayed = self.view.camera_controller().has_strayed();
        self.follow_tour(self.playback().is_touring() && !has_strayed);
    }

    /// Counts time in which a step may have been awaited, whether or not anything moves.
    pub fn count_wait(&mut self, seconds: f64) {
        self.timeline.count_wait(seconds);
    }

    /// Lets time pass. `is_held` says whether the user is dragging or panning the picture.
    pub fn tick(&mut self, seconds: f64, is_held: bool, out: &mut Outbox) {
        self.view.tick_effects(seconds, self.has_dead_trails());
        if self.playback().is_playing() {
            self.view.start_autofit();
        }
        self.timeline.tick(seconds, Played::new(&self.history, &self.script), out);
        self.follow_playback(out);
        let stats = self.timeline.stats_to_fit(self.settings());
        self.view.tick_camera(seconds, &stats, is_held, self.loop_shift());
    }

    /// Brings the camera's tracking and the waypoints to where playback now is.
    fn follow_playback(&mut self, out: &mut Outbox) {
        self.view.set_time(self.playback().time(self.shown().moment));
        self.follow_tour(false);
        self.timeline.report_play_time(&self.script.settings, out);
    }

    fn follow_tour(&mut self, is_forced: bool) {
        self.view.follow_tour(&tour_context(&self.timeline, &self.script.settings), is_forced);
    }

    /// Shows a script's message that belongs to no waypoint. An empty one clears the notice.
    fn announce(&self, message: Option<&TextTemplate>, out: &mut Outbox) {
        match message.map(|message| figures::expand(self, message)) {
            Some(text) if text.is_empty() => out.send(UiMessage::ClearNotice),
            Some(text) => out.send(UiMessage::ShowNotice(Notice::lasting(text))),
            None => {}
        }
    }

    /// Goes this many points of interest on from the last one visited, wrapping round.
    pub fn step_through_pois(&mut self, by: isize, out: &mut Outbox) {
        let count = self.settings().pois.len().max(1) as isize;
        let from = self.poi.map_or(if by > 0 { -1 } else { 0 }, |index| index as isize);
        self.visit_poi((from + by).rem_euclid(count) as usize, out);
    }

    pub fn visit_poi(&mut self, index: usize, out: &mut Outbox) {
        let count = self.settings().pois.len();
        let Some(poi) = self.settings().pois.get(index).cloned() else {
            return out.acknowledge(format!("The script has {count} points of interest"));
        };
        self.poi = Some(index);
        let centre = poi.place.map(|offset| self.script_origin() + offset);
        let seconds = poi.frames.unwrap_or(DEFAULT_POI_FRAMES) / 60.0;
        self.view.visit(&poi.view, centre, seconds, &self.script.settings);
        self.timeline.take_view(&poi.view, &self.script.settings);
        let plays = poi.plays.unwrap_or(self.playback().is_playing());
        if let Some(generation) = poi.generation.filter(|_| !self.settings().view_only) {
            self.jump_to(generation);
            // The waypoints take the camera back only once playback moves on.
            self.view.pause_tour(&tour_context(&self.timeline, &self.script.settings));
        }
        if plays {
            self.play();
        } else {
            self.timeline.pause();
        }
        out.acknowledge(format!("Point of interest {} of {count}", index + 1));
        self.announce(poi.view.message.as_ref(), out);
        self.follow_playback(out);
    }

    /// Readies a copy of the document for exporting a loop: the stars stand still, and with
    /// `endless_from`, playback runs on from that generation instead of looping.
    pub fn prepare_loop_export(&mut self, endless_from: Option<u128>) {
        self.view.freeze_stars();
        if let Some(generation) = endless_from {
            self.timeline.ignore_script();
            self.jump_to(generation);
        }
    }

    // The exchange with the simulation.

    /// What the simulation should answer next.
    pub fn request(&self, region: Option<Region>) -> Request {
        let request = self.timeline.request(region, Played::new(&self.history, &self.script));
        Request { wants_births_deaths: figures::wants_births_deaths(self), ..request }
    }

    /// Whether the simulation has nothing new to tell.
    pub fn is_settled(&self) -> bool {
        let has_counts = self.shown().asked.is_some_and(|asked| asked.wants_births_deaths);
        self.timeline.is_caught_up()
            && !self.timeline.has_pending_ops()
            && (has_counts || !figures::wants_births_deaths(self))
    }

    /// Takes the simulation's answer. Returns how it was reached, if it shows a new generation.
    pub fn accept(
        &mut self,
        snapshot: Snapshot,
        is_held: bool,
        out: &mut Outbox,
    ) -> Option<Arrival> {
        let arrival = self.timeline.accept(snapshot, Played::new(&self.history, &self.script), out);
        self.follow_playback(out);
        if let Some(arrival) = arrival {
            self.follow_arrival(arrival, is_held);
        }
        if self.timeline.is_caught_up() {
            let follow_up = self.analysis.resume_following();
            self.follow_up(follow_up, out);
        }
        if let Some((op, cells)) = self.timeline.take_ready_op() {
            self.run_cell_op(op, cells, out);
        }
        arrival
    }

    /// Has the camera react to a new generation being on show.
    fn follow_arrival(&mut self, arrival: Arrival, is_held: bool) {
        self.view.restore_trails();
        if self.view.tour_awaits_cells() {
            self.follow_tour(true);
        }
        match arrival {
            Arrival::Rewound if self.view.camera_controller().is_at_initial() => return,
            Arrival::Played { has_looped: true, .. } => self.view.restart_autofit(),
            _ => {}
        }
        self.view.start_autofit();
        // At full speed a pattern can outgrow the view before a gentle fit gets there.
        let is_racing = self.playback().is_playing() && self.playback().speed().is_racing();
        if (is_racing && !is_held) || self.timeline.take_exact_fit() {
            self.view.finish_autofit(&self.timeline.stats_to_fit(&self.script.settings));
        }
    }

    /// Asks for something to be done as soon as the cells of the generation on show have come.
    pub fn queue_op(&mut self, op: PendingCellOp) {
        self.timeline.queue_op(op);
    }

    /// Drops all that is waiting for cells, and any search.
    pub fn cancel_pending(&mut self, out: &mut Outbox) {
        self.cancel_search(out);
        self.timeline.drop_ops(|_| true);
    }

    fn run_cell_op(&mut self, op: PendingCellOp, cells: Content, out: &mut Outbox) {
        let generation = self.generation();
        // No file can say that it comes before generation 0, but a Margolus rule needs its parity.
        let generation = generation.to_biguint().unwrap_or(u8::from(generation.bit(0)).into());
        let pattern = Box::new(Pattern { cells, generation, ..self.pattern().without_cells() });
        match op {
            PendingCellOp::Selection { action, pen } => {
                self.change_selected(action, pen, &pattern.cells, out)
            }
            PendingCellOp::Copy => out.request(Effect::CopyPattern(pattern)),
            PendingCellOp::ChangeRule(text) => out.request(Effect::ChangeRule(text, pattern)),
            PendingCellOp::Identify => {
                self.analysis.note_searched(self.timeline.position());
                out.request(Effect::Identify(pattern));
            }
            PendingCellOp::Save(name, then) => {
                let moment = self.shown().moment;
                let has_all_edits =
                    moment.generation == self.history.last_edited_generation() && !moment.is_before;
                let revision = has_all_edits.then_some(self.history.revision());
                out.request(Effect::Save { name, pattern, may_replace: false, revision, then });
            }
        }
    }

    // Editing.

    pub fn select(&mut self, area: Option<Rect>) {
        self.selection = area;
    }

    /// Pauses at the generation on show, or says why its cells cannot be changed.
    pub fn prepare_to_edit(&mut self) -> Result<(), String> {
        if self.shown().moment.is_before {
            let first = &self.pattern().generation;
            return Err(format!("Cells can be changed only from generation {first} on"));
        }
        if self.playback().is_playing() || self.timeline.is_waiting_long() {
            self.jump_to(self.shown().moment.generation);
        }
        Ok(())
    }

    /// Starts a change that is undone as one.
    pub fn begin_revision(&mut self) {
        let generation = self.timeline.target().generation;
        self.history.begin_revision(Bookmark { generation, selection: self.selection });
    }

    /// Adds to the revision that has been begun.
    pub fn add_edit(&mut self, erased: Vec<Rect>, cells: Vec<(Cell, u8)>, out: &mut Outbox) {
        let generation = self.timeline.target().generation;
        if self.history.last_edited_generation() > generation {
            let key = out.key_for(Action::Edit(EditAction::Undo));
            out.notify(format!("Edits of later generations are dropped; {key} brings them back"));
        }
        let number = self.note_edit(out);
        self.history.add_edit(Edit { generation, erased, cells }, number);
    }

    /// Tells the other parts that the cells have changed, and returns the change's number.
    fn note_edit(&mut self, out: &mut Outbox) -> u64 {
        self.view.restore_trails();
        for follow_up in self.analysis.forget(out) {
            self.follow_up(follow_up, out);
        }
        self.timeline.note_edit()
    }

    /// Puts `floating` down after erasing some boxes, and returns whether it fits in the grid.
    pub fn put_down(&mut self, erased: Vec<Rect>, floating: Floating, out: &mut Outbox) -> bool {
        let editable = self.editable_area();
        if !floating.cells.iter().all(|&(cell, _)| editable.contains(cell)) {
            out.notify("The cells would leave the grid");
            return false;
        }
        self.begin_revision();
        self.selection = floating.area.intersection(editable);
        self.add_edit(erased, floating.cells, out);
        true
    }

    /// Asks for `action` to be done to the selection, or says why it cannot be.
    pub fn queue_selection_op(
        &mut self,
        action: SelectionAction,
        pen: u8,
        area: Rect,
    ) -> Result<(), String> {
        selection::check_size(action, area, self.shown().stats.population)?;
        if action != SelectionAction::Copy {
            self.prepare_to_edit()?;
        }
        self.queue_op(PendingCellOp::Selection { action, pen });
        Ok(())
    }

    fn change_selected(
        &mut self,
        action: SelectionAction,
        pen: u8,
        all: &Content,
        out: &mut Outbox,
    ) {
        let Some(area) = self.selection else { return };
        let cells = all.within(area);
        let mut random = Random::of_parts([self.rule().seed, self.timeline.target().revision]);
        let density = self.settings().randomness.density;
        let (erased, result) = selection::change(action, area, &cells, self.rule(), pen, || {
            random.fraction() < density
        });
        if matches!(action, SelectionAction::Copy | SelectionAction::Cut) {
            out.request(Effect::CopyPattern(Box::new(Pattern::new(
                cells,
                self.rule().clone().on(None),
            ))));
        }
        if action != SelectionAction::Copy {
            self.put_down(erased, result, out);
        }
    }

    /// Undoes or redoes one revision, and returns whether there was one.
    pub fn go_through_history(&mut self, direction: Direction, out: &mut Outbox) -> bool {
        let pattern_before = self.pattern().clone();
        let Some(bookmark) = self.history.go(direction, self.selection) else { return false };
        self.selection = bookmark.selection;
        if !Arc::ptr_eq(&pattern_before, self.pattern()) {
            self.note_new_pattern();
        }
        self.jump_to(bookmark.generation);
        self.note_edit(out);
        self.follow_playback(out);
        true
    }

    fn note_new_pattern(&mut self) {
        self.view.adapt_to_rule(&self.script, self.history.pattern());
        self.timeline.note_new_pattern(&self.history);
    }

    /// Goes on under `rule` from `present`, the generation on show, which becomes the first.
    pub fn change_rule(
        &mut self,
        present: Pattern,
        rule: Rule,
        out: &mut Outbox,
    ) -> Result<(), String> {
        if rule.to_string() == present.rule.to_string() {
            return Ok(());
        }
        let (pattern, notice) = rule_change::convert(present, rule)?;
        self.halt(out);
        self.begin_revision();
        self.history.replace_pattern(pattern, self.timeline.target().revision + 1);
        self.note_new_pattern();
        self.jump_to(0);
        self.note_edit(out);
        out.notify(notice);
        Ok(())
    }

    /// Goes to the generation of the latest edit, which is the only one that holds them all.
    pub fn show_last_edit(&mut self, out: &mut Outbox) {
        self.halt(out);
        let generation = self.history.last_edited_generation();
        if self.timeline.target().generation != generation || self.timeline.target().is_before {
            self.jump_to(generation);
        }
    }

    /// Notes that the generation on show has been saved, and with it `revision`, if there is one.
    pub fn note_saved(&mut self, path: &Path, revision: Option<u64>) {
        self.file.note_saved(path, self.generation());
        if let Some(revision) = revision {
            self.history.mark_saved(revision);
        }
    }

    /// Gives the LED board new random cells.
    pub fn new_board(&mut self, out: &mut Outbox) {
        let Some(board) = &mut self.led_board else { return };
        self.history = History::new(board.deal());
        self.jump_to(0);
        out.acknowledge("New board");
        self.follow_playback(out);
    }

    // Identifying, following and graphing.

    pub fn analyse(&mut self, action: AnalysisAction, out: &mut Outbox) {
        let follow_up = self.analysis.act(action, out);
        self.follow_up(follow_up, out);
        self.follow_playback(out);
    }

    pub fn cancel_search(&mut self, out: &mut Outbox) {
        let follow_up = self.analysis.cancel_search(out);
        self.follow_up(follow_up, out);
    }

    pub fn finish_search(&mut self, found: Result<Identity, String>, out: &mut Outbox) {
        let follow_up = self.analysis.finish_search(found, out);
        self.follow_up(follow_up, out);
    }

    fn follow_up(&mut self, follow_up: Option<FollowUp>, out: &mut Outbox) {
        match follow_up {
            Some(FollowUp::StartSearch) => self.queue_op(PendingCellOp::Identify),
            Some(FollowUp::CancelSearch) => {
                self.timeline.drop_ops(|op| matches!(op, PendingCellOp::Identify))
            }
            Some(FollowUp::Follow(ship)) => self.follow_ship(ship, out),
            Some(FollowUp::StopFollowing) => self.view.track(None),
            None => {}
        }
    }

    fn follow_ship(&mut self, ship: Cycle, out: &mut Outbox) {
        if let Some(formed) = self.analysis.await_forming(&ship, self.shown().moment.generation) {
            return self.jump_to(formed);
        }
        let Some(cells) = self.shown().stats.live else { return };
        self.timeline.ignore_script();
        self.view.track(Some((cells, ship.velocity())));
        self.analysis.start_following(ship, out);
        self.play();
    }

    /// How far the graph's series should reach, or `None` while the graph is hidden.
    pub fn graph_request(&self) -> Option<Request> {
        self.analysis.graph().is_shown.then(|| Request {
            edits: self.history.edits().clone(),
            ..Request::plain(self.pattern(), self.timeline.reached())
        })
    }

    pub fn set_series(&mut self, series: Series) {
        self.analysis.set_series(series);
    }
}

fn tour_context<'a>(timeline: &Timeline, settings: &'a Settings) -> TourContext<'a> {
    TourContext {
        settings,
        position: timeline.playback().schedule().map(|schedule| schedule.position()),
        stats: timeline.stats_to_fit(settings),
        is_playing: timeline.playback().is_playing(),
        is_caught_up: timeline.is_caught_up(),
    }
}
