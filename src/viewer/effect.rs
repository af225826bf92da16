//! What the viewer has done for it, as it touches no file or clipboard itself, and how it hears back.

use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, printable};
use crate::pattern::{Loaded, Pattern};
use crate::script::{Given, Script};
use crate::viewer::action::FileAction;
use crate::viewer::exchange::PendingCellOp;
use crate::viewer::ui::notice::Notice;
use crate::viewer::{PanelKind, SelectionAction, Tool, Viewer};

#[derive(Clone, Debug)]
pub enum Effect {
    /// The text, and what to call it.
    CopyText(String, &'static str),
    CopyPattern(Box<Pattern>),
    /// For [`Viewer::float`].
    FetchCells,
    /// For [`Viewer::type_text`].
    FetchText,
    Load(Load),
    /// The pattern on show is no longer that of the open file.
    ForgetFile,
    /// For [`Viewer::browse`]; `None` is the folder of the open file.
    List(Option<PathBuf>),
    /// What the user has typed in the browser, with the folder that it shows.
    Find(PathBuf, String),
    Save {
        name: String,
        pattern: Box<Pattern>,
        may_replace: bool,
        /// That of the edits, if it has them all.
        revision: Option<u64>,
        then: Option<CloseIntent>,
    },
    Export {
        name: String,
        may_replace: bool,
    },
    CancelExport,
    Screenshot,
    StartRecording,
    StopRecording,
    ChangeRule(String, Box<Pattern>),
    Identify(Box<Pattern>),
    CancelSearch,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Load {
    /// A pattern, a zip file or a folder.
    Path(PathBuf),
    Clipboard,
    Page(isize),
    Again,
}

/// A way of leaving the pattern, and any edits with it.
#[derive(Clone, Debug, PartialEq)]
pub enum CloseIntent {
    Quit,
    New,
    Shuffle,
    Load(Load),
}

#[derive(Clone, Debug, Default)]
pub struct FileLocation {
    /// Where the names that the user types count from.
    pub folder: String,
    /// The pattern's own file by such a name, if it can be saved to.
    pub file: Option<String>,
    /// Its number among several, and how many those are.
    pub page: Option<(usize, usize)>,
}

impl Viewer {
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn has_effects(&self) -> bool {
        !self.effects.is_empty()
    }

    pub fn set_location(&mut self, location: FileLocation) {
        self.location = location;
    }

    pub fn notify(&mut self, news: &str) {
        self.ui.show_notice(Notice::lasting(printable(news)));
    }

    /// For a file that could not be opened in place of this one.
    pub fn show_load_error(&mut self, diagnostic: Diagnostic) {
        self.diagnostics = vec![diagnostic];
        self.ui.open_panel(PanelKind::Diagnostics);
        self.ui.close_dialog();
        self.is_stale = true;
    }

    pub fn show_error(&mut self, reason: &str) {
        self.ui.show_error(reason);
    }

    pub fn close_dialog(&mut self) {
        self.ui.close_dialog();
    }

    /// Whether a key is surely text. A key that has to wait may find the dialog gone.
    pub fn is_typing(&self) -> bool {
        !self.is_deferring() && self.ui.dialog().is_some_and(|dialog| dialog.has_field())
    }

    pub fn type_text(&mut self, text: &str) {
        self.ui.type_text(text);
    }

    pub fn set_recording(&mut self, is_recording: bool) {
        self.is_recording = is_recording;
    }

    pub fn note_saved(&mut self, path: &Path, revision: Option<u64>, then: Option<CloseIntent>) {
        self.ui.close_dialog();
        (self.file, self.file_generation) =
            (path.to_string_lossy().into_owned(), self.generation());
        self.editor.saved = revision.unwrap_or(self.editor.saved);
        then.into_iter().for_each(|intent| self.request_close(intent));
    }

    /// Saves the edits as `name`, for when there is no way left to ask.
    pub fn rescue_edits(&mut self, name: String) {
        self.halt();
        self.show_last_edit();
        self.ui.close_dialog();
        self.pending_ops = [PendingCellOp::Save(name, None)].into();
    }

    /// Leaves, once the user has said what is to become of any unsaved edits.
    pub fn request_close(&mut self, intent: CloseIntent) {
        if self.editor.is_unsaved() { self.ask_about_edits(intent) } else { self.leave(intent) }
    }

    pub(super) fn leave(&mut self, intent: CloseIntent) {
        self.ui.close_dialog();
        match intent {
            CloseIntent::Quit => self.closed = true,
            CloseIntent::New => self.start_blank(),
            CloseIntent::Shuffle => self.shuffle(),
            CloseIntent::Load(load) => self.effects.push(Effect::Load(load)),
        }
    }

    fn start_blank(&mut self) {
        let pattern = Pattern::new(Default::default(), self.pattern.rule.clone());
        let mut script = Script { mode: self.script.mode, ..Script::default() };
        (script.settings.opening.zoom, script.settings.opening.grid) =
            (Given::Is(16.0), Some(true));
        self.become_untitled(pattern, script);
        self.editor.tool = Tool::Draw;
    }

    /// Takes a pattern that has no file.
    pub(super) fn become_untitled(&mut self, pattern: Pattern, script: Script) {
        let loaded = Loaded { pattern, file: "untitled".to_owned(), warnings: Vec::new() };
        self.replace(Viewer::new(loaded, script, self.view.screen()));
        self.effects.push(Effect::ForgetFile);
    }

    pub(super) fn handle_file(&mut self, action: FileAction) -> Option<String> {
        let is_editing = self.editor.tool != Tool::Pan;
        match action {
            FileAction::Copy if is_editing && self.editor.selection.is_some() => {
                return self.use_selection(SelectionAction::Copy);
            }
            FileAction::Copy => self.pending_ops.push_back(PendingCellOp::Copy),
            FileAction::Paste if is_editing => self.effects.push(Effect::FetchCells),
            FileAction::Paste | FileAction::OpenClipboard => {
                self.request_close(CloseIntent::Load(Load::Clipboard))
            }
            FileAction::CopyView => {
                self.effects.push(Effect::CopyText(self.view_block(), "the view"))
            }
            FileAction::CopyWaypoint => {
                self.effects.push(Effect::CopyText(self.waypoint_block(), "a waypoint"))
            }
            FileAction::Random => self.request_close(CloseIntent::Shuffle),
            FileAction::New => self.request_close(CloseIntent::New),
            FileAction::Reload => self.request_close(CloseIntent::Load(Load::Again)),
            FileAction::TurnPage(by) => self.request_close(CloseIntent::Load(Load::Page(by))),
            FileAction::Screenshot => self.effects.push(Effect::Screenshot),
            FileAction::ToggleRecording if self.is_recording => {
                self.effects.push(Effect::StopRecording)
            }
            FileAction::ToggleRecording => self.effects.push(Effect::StartRecording),
        }
        None
    }
}
