//! What the viewer asks of its simulation, and what it makes of the answers.

use crate::viewer::{CloseIntent, Effect, SelectionAction, Viewer};

use crate::engine::{PopulationStats, Region};
use crate::pattern::{Content, Pattern};
use crate::script::Figure;
use crate::script::annotation::{Annotation, Shape};
use crate::simulation::{Moment, Request, Snapshot};
use crate::viewer::ui::notice::Notice;

/// Something that can be done only with the cells in hand.
#[derive(Clone, Debug)]
pub enum PendingCellOp {
    Copy,
    Identify,
    Rule(String),
    Save(String, Option<CloseIntent>),
    Selection(SelectionAction),
}

impl Viewer {
    /// What the simulation should answer next.
    pub fn request(&self, region: Option<Region>) -> Request {
        let (pattern, edits) = match &self.reversed {
            Some(reversed) if self.playback.moment.is_before => {
                (reversed.clone(), self.editor.edits().at_start())
            }
            _ => (self.pattern.clone(), self.editor.edits().clone()),
        };
        Request {
            pattern,
            edits,
            moment: self.playback.moment,
            halt_at_death: self.ends_at_death(),
            give_up: self.giving_up,
            region,
            wants_births_deaths: self.wants_births_deaths(),
            wants_cells: !self.pending_ops.is_empty(),
            keeps_checkpoints: !self.script.settings.no_step_back,
        }
    }

    fn ends_at_death(&self) -> bool {
        !self.jumping && !self.playback.loops() && !self.playback.is_backwards
    }

    /// Whether the simulation has nothing new to tell.
    pub fn is_settled(&self) -> bool {
        let lacks_births_deaths = self.wants_births_deaths()
            && !self.shown.asked.is_some_and(|asked| asked.wants_births_deaths);
        self.is_caught_up() && self.pending_ops.is_empty() && !lacks_births_deaths
    }

    /// `cells` as the pattern of the generation on show.
    fn present_pattern(&self, cells: Content) -> Pattern {
        let generation = self.generation();
        // No file can say that it comes before generation 0, but which blocks are next must be kept.
        let generation = generation.to_biguint().unwrap_or(u8::from(generation.bit(0)).into());
        Pattern { cells, generation, ..self.pattern.without_cells() }
    }

    fn run_cell_op(&mut self, need: PendingCellOp, cells: Content) {
        let pattern = Box::new(self.present_pattern(cells));
        let effect = match need {
            PendingCellOp::Selection(action) => {
                return self.change_selected(action, &pattern.cells);
            }
            PendingCellOp::Copy => Effect::CopyPattern(pattern),
            PendingCellOp::Identify => {
                self.analysis.searched_from = self.timeline_place();
                Effect::Identify(pattern)
            }
            PendingCellOp::Rule(text) => Effect::ChangeRule(text, pattern),
            PendingCellOp::Save(name, then) => {
                let is_whole = self.shown.moment.generation == self.last_edited()
                    && !self.shown.moment.is_before;
                let revision = is_whole.then_some(self.editor.revision());
                Effect::Save { name, pattern, may_replace: false, revision, then }
            }
        };
        self.effects.push(effect);
    }

    fn wants_births_deaths(&self) -> bool {
        let shows_it = |item: &Annotation| matches!(&item.shape, Shape::Label(text) if text.shows(Figure::Births) || text.shows(Figure::Deaths));
        let settings = &self.script.settings;
        self.view.appearance().generation_stats
            || settings.state1_fit
            || settings.annotations.iter().any(shows_it)
    }

    /// The census that a fit goes by.
    pub(super) fn stats_to_fit(&self) -> PopulationStats {
        let alive = self
            .shown
            .births_deaths
            .filter(|_| self.script.settings.state1_fit)
            .map(|births_deaths| births_deaths.alive);
        PopulationStats { live: alive.unwrap_or(self.shown.stats.live), ..self.shown.stats }
    }

    pub fn accept(&mut self, snapshot: Snapshot) {
        if snapshot.moment.resets < self.first_reset {
            return;
        }
        let before = std::mem::replace(&mut self.shown, snapshot);
        let (moment, wanted) = (self.shown.moment, self.playback.moment);
        let is_current = moment == Moment { generation: moment.generation, ..wanted };
        self.ui.frame_stats_mut().count_snapshot(self.shown.stepping_time, self.shown.raster_time);

        let died = self.is_lifeless()
            && (moment.generation != before.moment.generation || self.playback.playing);
        let ending = match self.shown.limit {
            Some(limit) => Some(format!("Paused: {limit}")),
            None if died && self.ends_at_death() => {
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
                self.ui.show_notice(Notice::lasting(text));
            }
        }
        self.keep_time();
        if moment != (Moment { revision: moment.revision, ..before.moment }) {
            self.arrive(before.moment);
        }
        if self.jumping
            && self.is_caught_up()
            && self.script.settings.start_from == Some((moment.generation, true))
        {
            let seconds = self.shown.stepping_time.as_secs_f64();
            self.ui.show_notice(Notice::lasting(format!(
                "Generation {} took {seconds:.3} s",
                moment.generation
            )));
        }
        self.jumping &= !self.is_caught_up();
        if self.is_caught_up() {
            self.follow_on_arrival();
        }
        if is_current && !moment.is_before {
            self.reached = self.reached.max(moment.generation);
        }
        match self.shown.cells.take().filter(|_| self.is_caught_up()) {
            Some(cells) => {
                if let Some(need) = self.pending_ops.pop_front() {
                    self.run_cell_op(need, cells);
                }
            }
            None if self.shown.limit.is_some() => self.pending_ops.clear(),
            None => {}
        }
    }

    /// Reacts to a new generation being on show.
    fn arrive(&mut self, from: Moment) {
        let moment = self.shown.moment;
        self.waited = 0.0;
        self.view.restore_trails();
        if self.view.tour_awaits_cells() {
            self.follow_tour(true);
        }
        if moment.resets == from.resets {
            let played = |at: Moment| at.looped.saturating_add(at.generation);
            self.ui
                .frame_stats_mut()
                .count_generations(played(moment).saturating_sub(played(from)));
            if moment.looped != from.looped {
                self.view.restart_autofit();
            }
        } else if !self.jumping && self.view.camera_controller().is_at_initial() {
            return;
        }
        self.view.start_autofit();
        // At full speed a pattern can outgrow the view before a gentle fit gets there.
        let racing = self.playback.playing && self.playback.speed.is_racing();
        if (racing && !self.is_held())
            || (self.is_caught_up() && std::mem::take(&mut self.fit_on_arrival))
        {
            self.view.finish_autofit(&self.stats_to_fit());
        }
    }
}
