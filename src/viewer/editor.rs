//! The user's edits, with undo and redo.

use std::sync::Arc;

use crate::base::diagnostic::printable;
use crate::base::geometry::{Cell, Rect};
use crate::pattern::{Cells, Content, Edit, Edits, Pattern};
use crate::rule::Rule;
use crate::viewer::Viewer;
use crate::viewer::action::{EditAction, Tool};
use crate::viewer::selection::Floating;

/// Cells that are changed at once are listed one by one, so there must not be too many.
pub const MAX_CELLS: u64 = 1 << 22;

/// The pattern as it was, or is.
#[derive(Clone, Debug, Default)]
struct Revision {
    number: u64,
    edits: Edits,
    /// What to go back to as well; `None` in the present revision, for which the viewer has them.
    context: Option<Context>,
}

#[derive(Clone, Debug)]
struct Context {
    pattern: Arc<Pattern>,
    generation: u128,
    selection: Option<Rect>,
}

#[derive(Clone, Debug)]
pub struct Editor {
    pub tool: Tool,
    pub pen: u8,
    pub selection: Option<Rect>,
    /// Cells that follow the pointer until they are placed.
    pub floating: Option<Floating>,
    present: Revision,
    undone: Vec<Revision>,
    done: Vec<Revision>,
    /// The generation in which the present revision was made.
    made_at: u128,
    /// The number of the revision that is on disk.
    pub saved: u64,
}

impl Default for Editor {
    fn default() -> Editor {
        Editor {
            tool: Tool::Pan,
            pen: 1,
            selection: None,
            floating: None,
            present: Revision::default(),
            undone: Vec::new(),
            done: Vec::new(),
            made_at: 0,
            saved: 0,
        }
    }
}

impl Editor {
    pub fn edits(&self) -> &Edits {
        &self.present.edits
    }

    pub fn revision(&self) -> u64 {
        self.present.number
    }

    pub fn is_unsaved(&self) -> bool {
        self.present.number != self.saved
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }
}

impl Viewer {
    pub fn has_unsaved_edits(&self) -> bool {
        self.editor.is_unsaved()
    }

    /// Returns the notice to show.
    pub(super) fn edit(&mut self, action: EditAction) -> Option<String> {
        match action {
            EditAction::Use(tool) => {
                self.use_tool(tool);
                Some(match tool {
                    Tool::Pan => "Pan".to_owned(),
                    Tool::Draw => format!("Draw: {}", self.state_name(self.editor.pen)),
                    Tool::Pick => "Click a cell to take its state".to_owned(),
                    Tool::Select => "Select".to_owned(),
                })
            }
            EditAction::Pen(state) if u16::from(state) < self.pattern.rule.states() => {
                self.editor.pen = state;
                self.edit(EditAction::Use(Tool::Draw))
            }
            EditAction::Pen(_) => {
                Some(format!("The rule has states 0 to {}", self.pattern.rule.states() - 1))
            }
            EditAction::StepPen(by) => {
                let states = self.pattern.rule.states() as i16;
                self.edit(EditAction::Pen(
                    (i16::from(self.editor.pen) + by).rem_euclid(states) as u8
                ))
            }
            EditAction::Undo => {
                Some(if self.revisit(true) { "Undo" } else { "Nothing to undo" }.to_owned())
            }
            EditAction::Redo => {
                Some(if self.revisit(false) { "Redo" } else { "Nothing to redo" }.to_owned())
            }
            EditAction::SelectAll => {
                self.use_tool(Tool::Select);
                self.editor.selection = self.shown.stats.live;
                self.editor.selection.is_none().then(|| "No cells are alive".to_owned())
            }
            EditAction::Select(area) => {
                self.use_tool(Tool::Select);
                self.editor.selection = area.intersection(self.room());
                self.editor
                    .selection
                    .is_none()
                    .then(|| "Those cells are outside the grid".to_owned())
            }
            EditAction::Selection(action) => self.use_selection(action),
        }
    }

    pub(super) fn use_tool(&mut self, tool: Tool) {
        (self.editor.tool, self.editor.floating, self.drag) = (tool, None, None);
        if tool == Tool::Pan {
            self.editor.selection = None;
        } else {
            // The picture must not move under the pen.
            self.view.switch_off_autofit();
        }
    }

    /// As in `alive` or `mark2 (5)`.
    pub(super) fn state_name(&self, state: u8) -> String {
        let rule = &self.pattern.rule;
        match rule.style().names.iter().find(|(named, _)| *named == state) {
            Some((_, name)) if rule.states() == 2 => printable(name),
            Some((_, name)) => format!("{} ({state})", printable(name)),
            None => format!("state {state}"),
        }
    }

    /// Pauses at the generation on show, or says why its cells cannot be changed.
    pub(super) fn prepare_to_edit(&mut self) -> Result<(), String> {
        if self.shown.moment.is_before {
            return Err(format!(
                "Cells can be changed only from generation {} on",
                self.pattern.generation
            ));
        }
        if self.playback.playing || self.is_waiting_long() {
            self.jump_to(self.shown.moment.generation);
        }
        Ok(())
    }

    /// Starts something that is undone as one.
    pub(super) fn begin_revision(&mut self) {
        self.editor.made_at = self.playback.moment.generation;
        let earlier = self.revision_to_keep();
        self.editor.done.push(earlier);
        self.editor.undone.clear();
    }

    fn revision_to_keep(&self) -> Revision {
        let context = Context {
            pattern: self.pattern.clone(),
            generation: self.editor.made_at,
            selection: self.editor.selection,
        };
        Revision { context: Some(context), ..self.editor.present.clone() }
    }

    /// Adds to the revision that has been begun.
    pub(super) fn add_edit(&mut self, erased: Vec<Rect>, cells: Vec<(Cell, u8)>) {
        let edit = Edit { generation: self.playback.moment.generation, erased, cells };
        if self.last_edited() > edit.generation {
            self.notify("Edits of later generations are dropped; Ctrl Z brings them back");
        }
        self.editor.present.edits = self.editor.edits().with(edit);
        self.note_change();
        self.editor.present.number = self.playback.moment.revision;
    }

    fn note_change(&mut self) {
        self.playback.moment.revision += 1;
        self.reached = self.playback.moment.generation;
        self.view.restore_trails();
        self.forget_identity();
    }

    /// Undoes or redoes, and returns whether there was anything to.
    fn revisit(&mut self, is_undoing: bool) -> bool {
        let left = self.revision_to_keep();
        let editor = &mut self.editor;
        let (from, to) = if is_undoing {
            (&mut editor.done, &mut editor.undone)
        } else {
            (&mut editor.undone, &mut editor.done)
        };
        let Some(mut revision) = from.pop() else { return false };
        to.push(left);
        let context = revision.context.take();
        editor.present = revision;
        if let Some(Context { pattern, generation, selection }) = context {
            (editor.made_at, editor.floating, self.drag) = (generation, None, None);
            editor.selection = selection.filter(|_| editor.tool != Tool::Pan);
            self.take_pattern(pattern, generation);
        }
        true
    }

    /// Shows a generation of `pattern`, leaving the camera where it is.
    fn take_pattern(&mut self, pattern: Arc<Pattern>, generation: u128) {
        if !Arc::ptr_eq(&pattern, &self.pattern) {
            self.view.adapt_to_rule(&self.script, &pattern);
            self.editor.pen = self.editor.pen.min((pattern.rule.states() - 1) as u8);
            self.reversed = pattern.reversed().map(Arc::new);
            self.playback.is_reversible = self.reversed.is_some();
            // The old cells are not to be drawn in the new rule's colours.
            (self.pattern, self.shown.raster, self.first_reset) =
                (pattern, None, self.playback.moment.resets + 1);
        }
        self.jump_to(generation);
        self.note_change();
    }

    /// Goes on from `present`, the generation on show, under `rule`.
    pub fn change_rule(&mut self, present: Pattern, rule: Rule) {
        if rule.to_string() == present.rule.to_string() {
            return self.close_dialog();
        }
        let room = rule.area();
        let fits = present.cells.bounds().is_none_or(|cells| room.covers(cells));
        let keeps_states =
            rule.states() >= present.rule.states() && rule.has_marks() >= present.rule.has_marks();
        let population = present.cells.population();
        let cells = match present.cells {
            cells @ Content::Runs(_) if fits && keeps_states => cells,
            // A tree is laid out for two states or for more.
            cells if fits && keeps_states && (rule.states() > 2) == (present.rule.states() > 2) => {
                cells
            }
            _ if population > MAX_CELLS.into() => {
                return self.show_error("there are too many cells to convert to this rule");
            }
            cells => {
                let cells = cells.within(room);
                let adopted =
                    cells.states().map(|(cell, state)| (cell, rule.adopted(state, &present.rule)));
                Content::Runs(Cells::of_states(adopted.filter(|&(_, state)| state > 0)))
            }
        };
        let news = format!(
            "Rule {rule}{}",
            if fits { "" } else { "; cells outside its grid are dropped" }
        );
        let rule = rule.loaded_at(present.generation.bit(0));
        self.halt();
        self.begin_revision();
        (self.editor.present.edits, self.editor.made_at) = (Edits::default(), 0);
        self.take_pattern(Arc::new(Pattern { cells, rule, events: Arc::default(), ..present }), 0);
        self.editor.present.number = self.playback.moment.revision;
        self.ui.close_dialog();
        self.notify(&news);
    }

    /// The generation of the latest edit. In any other, the cells are not what was drawn.
    pub(super) fn last_edited(&self) -> u128 {
        self.editor.edits().all().last().map_or(0, |edit| edit.generation)
    }

    pub(super) fn show_last_edit(&mut self) {
        if self.playback.moment.generation != self.last_edited() {
            self.jump_to(self.last_edited());
        }
    }
}
