//! Changes a document's cells, rule and selection. Every edit, undo and redo goes through here, so
//! that the simulation, the view and the analysis all hear of it.

use std::sync::Arc;

use super::analysis::Analysis;
use super::history::{Bookmark, Direction, History};
use super::navigator::Navigator;
use super::rule_change;
use super::selection::{self, Floating};
use super::sync::PendingCellOp;
use super::timeline::{Played, Timeline};
use crate::base::geometry::{Cell, Rect};
use crate::base::rng::Random;
use crate::pattern::{Content, Edit, Pattern};
use crate::rule::Rule;
use crate::script::Script;
use crate::viewer::action::{Action, EditAction, SelectionAction};
use crate::viewer::effect::Effect;
use crate::viewer::outbox::Outbox;
use crate::viewer::view::View;

/// The parts of a document that editing may change, and the script, which it may only read.
pub struct Editor<'a> {
    pub(super) history: &'a mut History,
    pub(super) selection: &'a mut Option<Rect>,
    pub(super) timeline: &'a mut Timeline,
    pub(super) view: &'a mut View,
    pub(super) analysis: &'a mut Analysis,
    pub(super) script: &'a Script,
}

/// The cells that can be edited: those of the rule's grid that are well inside the coordinate limit.
pub fn editable_area(rule: &Rule) -> Rect {
    let limit = Rect { min: Rect::EVERYWHERE.min / 2, max: Rect::EVERYWHERE.max / 2 };
    rule.area().intersection(limit).unwrap_or(limit)
}

impl Editor<'_> {
    fn navigator(&mut self) -> Navigator<'_> {
        let played = Played::new(self.history, self.script);
        Navigator { timeline: self.timeline, view: self.view, played }
    }

    pub fn select(&mut self, area: Option<Rect>) {
        *self.selection = area;
    }

    pub fn switch_off_autofit(&mut self) {
        self.view.switch_off_autofit();
    }

    /// Pauses at the generation on show, or says why its cells cannot be changed.
    pub fn prepare_to_edit(&mut self) -> Result<(), String> {
        if self.timeline.shown().moment.is_before {
            let first = &self.history.pattern().generation;
            return Err(format!("Cells can be changed only from generation {first} on"));
        }
        if self.timeline.playback().is_playing() || self.timeline.is_waiting_long() {
            let shown = self.timeline.shown().moment.generation;
            self.navigator().jump_to(shown);
        }
        Ok(())
    }

    /// Starts a change that is undone as one.
    pub fn begin_revision(&mut self) {
        let generation = self.timeline.target().generation;
        self.history.begin_revision(Bookmark { generation, selection: *self.selection });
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
        let played = Played::new(self.history, self.script);
        self.analysis
            .forget(&mut Navigator { timeline: self.timeline, view: self.view, played }, out);
        self.timeline.note_edit()
    }

    /// Puts `floating` down after erasing some boxes, and returns whether it fits in the grid.
    pub fn put_down(&mut self, erased: Vec<Rect>, floating: Floating, out: &mut Outbox) -> bool {
        let editable = editable_area(&self.history.pattern().rule);
        if !floating.cells.iter().all(|&(cell, _)| editable.contains(cell)) {
            out.notify("The cells would leave the grid");
            return false;
        }
        self.begin_revision();
        *self.selection = floating.area.intersection(editable);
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
        selection::check_size(action, area, self.timeline.shown().stats.population)?;
        if action != SelectionAction::Copy {
            self.prepare_to_edit()?;
        }
        self.timeline.queue_op(PendingCellOp::Selection { action, pen });
        Ok(())
    }

    pub fn change_selected(
        &mut self,
        action: SelectionAction,
        pen: u8,
        all: &Content,
        out: &mut Outbox,
    ) {
        let Some(area) = *self.selection else { return };
        let cells = all.within(area);
        let mut random =
            Random::of_parts([self.history.pattern().rule.seed, self.timeline.target().revision]);
        let density = self.script.settings.randomness.density;
        let (erased, result) =
            selection::change(action, area, &cells, &self.history.pattern().rule, pen, || {
                random.fraction() < density
            });
        if matches!(action, SelectionAction::Copy | SelectionAction::Cut) {
            out.request(Effect::CopyPattern(Box::new(Pattern::new(
                cells,
                self.history.pattern().rule.clone().with_grid(None),
            ))));
        }
        if action != SelectionAction::Copy {
            self.put_down(erased, result, out);
        }
    }

    /// Undoes or redoes one revision, and returns whether there was one.
    pub fn go_through_history(&mut self, direction: Direction, out: &mut Outbox) -> bool {
        let pattern_before = self.history.pattern().clone();
        let Some(bookmark) = self.history.go(direction, *self.selection) else { return false };
        *self.selection = bookmark.selection;
        if !Arc::ptr_eq(&pattern_before, self.history.pattern()) {
            self.note_new_pattern();
        }
        self.navigator().jump_to(bookmark.generation);
        self.note_edit(out);
        self.navigator().follow_playback(out);
        true
    }

    fn note_new_pattern(&mut self) {
        self.view.adapt_to_rule(self.script, self.history.pattern());
        self.timeline.note_new_pattern(self.history);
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
        self.navigator().halt(out);
        self.begin_revision();
        self.history.replace_pattern(pattern, self.timeline.target().revision + 1);
        self.note_new_pattern();
        self.navigator().jump_to(0);
        self.note_edit(out);
        out.notify(notice);
        Ok(())
    }
}
