//! Runs a viewer's errands: files, the clipboard, pictures, and work that takes a while.

mod analysis_jobs;
mod clipboard;
mod headless;
mod jobs;
mod opening;
mod playlist;
mod realtime;
mod recent;
mod recorder;
mod rescue;
mod saving;
mod signals;
mod watcher;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use num_bigint::BigUint;

pub use headless::Headless;
pub use jobs::Waker;
pub use realtime::{Realtime, SharedRealtime};

use crate::analysis::Grapher;
use crate::pattern::{Format, Overrides, Pattern, file};
use crate::player::Setup;
use crate::render::{Gpu, Offscreen};
use crate::rule::{Library, Rule};
use crate::viewer::{Effect, Viewer};
use clipboard::Clipboard;
use jobs::Jobs;
use playlist::Playlist;
use recent::Recent;
use recorder::Recorder;
use watcher::Watcher;

/// A clipboard is not asked to hold the text of more cells than this.
const MAX_COPIED: u128 = 1 << 24;

type Failure = Box<dyn Error>;

pub struct Host {
    setup: Setup,
    /// Where names count from.
    folder: PathBuf,
    playlist: Playlist,
    /// The name under which the pattern on show was opened.
    source: Option<PathBuf>,
    /// Whether that has been added to the recent files.
    is_source_listed: bool,
    /// The fingerprint and the generation of that file, if this viewer wrote it.
    own_save: Option<(Option<u64>, BigUint)>,
    pub clipboard: Clipboard,
    recent: Recent,
    watcher: Option<Watcher>,
    /// The window's adapter, if there is a window.
    pub gpu: Option<Gpu>,
    /// Opened for the first picture.
    offscreen: Option<Offscreen>,
    recorder: Option<Recorder>,
    jobs: Jobs,
    /// `None` while it is at work.
    grapher: Option<Box<Grapher>>,
    /// What it is at work on, and how to stop it.
    graphing: Option<(Arc<Pattern>, Arc<AtomicBool>)>,
    /// Ends the search that is under way.
    search: Arc<AtomicBool>,
    /// Ends the export that is under way.
    pub export_cancel: Arc<AtomicBool>,
}

impl Host {
    /// One that keeps to itself: it does each job at once, has its own clipboard, and watches nothing.
    pub fn headless(setup: Setup, folder: &Path) -> Host {
        Host {
            grapher: Some(Box::new(Grapher::new(setup.engine))),
            setup,
            folder: folder.to_owned(),
            playlist: Playlist::default(),
            source: None,
            is_source_listed: false,
            own_save: None,
            clipboard: Clipboard::Private(String::new()),
            recent: Recent::default(),
            watcher: None,
            gpu: None,
            offscreen: None,
            recorder: None,
            jobs: Jobs::new(None),
            graphing: None,
            search: Arc::default(),
            export_cancel: Arc::default(),
        }
    }

    /// One that works for a person, and rings `waker` when it has news.
    pub fn interactive(setup: Setup, waker: Waker) -> Host {
        Host {
            clipboard: Clipboard::System(None),
            recent: Recent::of_user(),
            jobs: Jobs::new(Some(waker)),
            ..Host::headless(setup, Path::new(""))
        }
    }

    /// Returns whether the viewer has heard anything.
    pub fn serve(&mut self, viewer: &mut Viewer) -> bool {
        self.watch_source(viewer);
        let mut has_news = false;
        loop {
            viewer.resume();
            self.follow_with_graph(viewer);
            let (effects, reports) = (viewer.take_effects(), self.jobs.reports());
            if effects.is_empty() && reports.is_empty() {
                break;
            }
            has_news = true;
            for effect in effects {
                self.run(effect, viewer)
                    .unwrap_or_else(|failure| viewer.show_error(&failure.to_string()));
            }
            reports.into_iter().for_each(|report| report(self, viewer));
        }
        self.record(viewer);
        has_news
    }

    /// How long it can do without being served, if nothing rings.
    pub fn next_wakeup(&self) -> Option<Duration> {
        self.watcher.as_ref()?.next_wakeup()
    }

    fn run(&mut self, effect: Effect, viewer: &mut Viewer) -> Result<(), Failure> {
        match effect {
            Effect::CopyText(text, name) => {
                self.clipboard.set(text)?;
                viewer.notify(&format!("Copied {name}"));
            }
            Effect::CopyPattern(pattern) => {
                let population = pattern.cells.population();
                if population > MAX_COPIED {
                    return Err(format!(
                        "At most {MAX_COPIED} cells can be copied; Ctrl S saves more"
                    )
                    .into());
                }
                let mut text = Vec::new();
                Format::Rle.check_holds(&pattern)?;
                Format::Rle.write(&pattern, &mut text)?;
                self.clipboard.set(String::from_utf8(text)?)?;
                viewer.notify(&format!(
                    "Copied {population} cell{} as RLE",
                    if population == 1 { "" } else { "s" }
                ));
            }
            Effect::FetchText => {
                viewer.type_text(self.clipboard.text()?.lines().next().unwrap_or_default())
            }
            Effect::FetchCells => {
                let (text, mut overrides) = (self.clipboard.text()?, self.overrides());
                let read =
                    |overrides: &Overrides| Pattern::read(text.as_bytes(), CLIPBOARD, overrides);
                overrides.rule = None;
                // Cells with no header may need the states of the rule that they are pasted into.
                let loaded = read(&overrides).or_else(|diagnostic| {
                    overrides.rule = Some(viewer.pattern().rule.clone().on(None).to_string());
                    read(&overrides).map_err(|_| diagnostic)
                });
                viewer.float(&loaded?.pattern);
            }
            Effect::Load(load) => self.load(load, viewer)?,
            Effect::ForgetFile => self.note_source(None, viewer),
            Effect::List(folder) => self.list(folder, viewer),
            Effect::Find(folder, name) => self.find(&folder, &name, viewer)?,
            Effect::Save { .. } | Effect::Export { .. } => self.write(effect, viewer)?,
            Effect::CancelExport => self.cancel_export(),
            Effect::Screenshot => self.save_picture(&self.fresh_name(viewer, "png"), viewer)?,
            Effect::StartRecording => self.start_recording(viewer)?,
            Effect::StopRecording => self.stop_recording(viewer),
            Effect::ChangeRule(text, pattern) => {
                let library = Library {
                    embedded: pattern.rule.embedded_text().into_iter().collect(),
                    folders: self.overrides().rule_folders,
                };
                let rule = Rule::find(&text, &library)?;
                viewer.change_rule(*pattern, rule);
            }
            Effect::Identify(pattern) => self.identify(*pattern),
            Effect::CancelSearch => self.cancel_search(),
        }
        Ok(())
    }

    /// The user's, with the folder of the open file as one more place for rules.
    fn overrides(&self) -> Overrides {
        file::beside(&self.source_folder(), &self.setup.overrides)
    }

    /// Finishes the files that are being written, and returns what there is to say about them.
    pub fn close(&mut self, viewer: &mut Viewer) -> Vec<String> {
        self.cancel_search();
        self.stop_recording(viewer);
        self.jobs.finish_files()
    }

    pub fn cancel_export(&self) {
        self.export_cancel.store(true, Ordering::Relaxed);
    }

    pub fn is_writing(&self) -> bool {
        self.jobs.is_writing()
    }
}

/// What faults in pasted text are reported under.
const CLIPBOARD: &str = "clipboard";
