//! What the viewer has done for it, as it touches no file or clipboard itself, and how it hears back.

use std::path::{Path, PathBuf};

use super::action::FileAction;
use super::exchange::Need;
use super::overlay::Notice;
use super::{OpenPanel, SelectionAction, Tool, Viewer};
use crate::diagnostic::{Diagnostic, printable};
use crate::pattern::{Loaded, Pattern};
use crate::script::{Given, Script};

#[derive(Clone, Debug)]
pub enum Errand {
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
        then: Option<Departure>,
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
pub enum Departure {
    Quit,
    New,
    Shuffle,
    Load(Load),
}

#[derive(Clone, Debug, Default)]
pub struct Whereabouts {
    /// Where the names that the user types count from.
    pub folder: String,
    /// The pattern's own file by such a name, if it can be saved to.
    pub file: Option<String>,
    /// Its number among several, and how many those are.
    pub page: Option<(usize, usize)>,
}

impl Viewer {
    pub fn take_errands(&mut self) -> Vec<Errand> {
        std::mem::take(&mut self.errands)
    }

    pub fn has_errands(&self) -> bool {
        !self.errands.is_empty()
    }

    pub fn set_whereabouts(&mut self, whereabouts: Whereabouts) {
        self.whereabouts = whereabouts;
    }

    pub fn tell(&mut self, news: &str) {
        self.notice = Some(Notice::lasting(printable(news)));
    }

    /// Says why an errand failed, in the dialog that asked for it if that is open.
    pub fn refuse(&mut self, reason: &str) {
        match &mut self.dialog {
            Some(dialog) => dialog.fault = Some(printable(reason)),
            None => self.tell(reason),
        }
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|notice| notice.text.as_str())
    }

    pub fn close_dialog(&mut self) {
        self.dialog = None;
    }

    /// For a file that could not be opened in place of this one.
    pub fn show_fault(&mut self, fault: Diagnostic) {
        (self.faults, self.panel, self.dialog) = (vec![fault], Some(OpenPanel::Faults), None);
        self.is_stale = true;
    }

    pub fn set_recording(&mut self, is_recording: bool) {
        self.is_recording = is_recording;
    }

    pub fn note_saved(&mut self, path: &Path, revision: Option<u64>, then: Option<Departure>) {
        (self.dialog, self.file, self.file_generation) =
            (None, path.to_string_lossy().into_owned(), self.generation());
        self.editor.saved = revision.unwrap_or(self.editor.saved);
        then.into_iter().for_each(|departure| self.depart(departure));
    }

    /// Saves the edits as `name`, for when there is no way left to ask.
    pub fn rescue_edits(&mut self, name: String) {
        self.halt();
        self.show_last_edit();
        (self.dialog, self.needs) = (None, [Need::Save(name, None)].into());
    }

    /// Leaves, once the user has said what is to become of any unsaved edits.
    pub fn depart(&mut self, departure: Departure) {
        if self.editor.is_unsaved() {
            self.ask_about_edits(departure)
        } else {
            self.leave(departure)
        }
    }

    pub(super) fn leave(&mut self, departure: Departure) {
        self.dialog = None;
        match departure {
            Departure::Quit => self.closed = true,
            Departure::New => self.start_blank(),
            Departure::Shuffle => self.shuffle(),
            Departure::Load(load) => self.errands.push(Errand::Load(load)),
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
        self.replace(Viewer::new(loaded, script, self.screen));
        self.errands.push(Errand::ForgetFile);
    }

    pub(super) fn handle_file(&mut self, action: FileAction) -> Option<String> {
        let is_editing = self.editor.tool != Tool::Pan;
        match action {
            FileAction::Copy if is_editing && self.editor.selection.is_some() => {
                return self.use_selection(SelectionAction::Copy);
            }
            FileAction::Copy => self.needs.push_back(Need::Copy),
            FileAction::Paste if is_editing => self.errands.push(Errand::FetchCells),
            FileAction::Paste | FileAction::OpenClipboard => {
                self.depart(Departure::Load(Load::Clipboard))
            }
            FileAction::CopyView => {
                self.errands.push(Errand::CopyText(self.view_block(), "the view"))
            }
            FileAction::CopyWaypoint => {
                self.errands.push(Errand::CopyText(self.waypoint_block(), "a waypoint"))
            }
            FileAction::New => self.depart(Departure::New),
            FileAction::Reload => self.depart(Departure::Load(Load::Again)),
            FileAction::TurnPage(by) => self.depart(Departure::Load(Load::Page(by))),
            FileAction::Screenshot => self.errands.push(Errand::Screenshot),
            FileAction::ToggleRecording if self.is_recording => {
                self.errands.push(Errand::StopRecording)
            }
            FileAction::ToggleRecording => self.errands.push(Errand::StartRecording),
        }
        None
    }
}
