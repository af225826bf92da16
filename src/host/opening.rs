//! Opens patterns in place of the one on show, and lists those that there are.

use std::path::{Path, PathBuf};

use super::watcher::{Change, Watcher};
use super::{CLIPBOARD, Failure, Host, Playlist};
use crate::base::diagnostic::Diagnostic;
use crate::pattern::file::{self, Target};
use crate::pattern::{Loaded, Pattern, builtin, listing};
use crate::player::Player;
use crate::viewer::{CloseIntent, Entry, FileLocation, Load, Viewer};

fn no_patterns(folder: &Path) -> Diagnostic {
    Diagnostic::about(folder, "this folder holds no pattern files")
}

fn shown(folder: &Path) -> String {
    std::path::absolute(folder.join("."))
        .unwrap_or_default()
        .to_string_lossy()
        .trim_end_matches('/')
        .to_owned()
        + "/"
}

impl Host {
    /// `name` as the user may type it, counted from `folder`.
    pub(super) fn resolved(folder: &Path, name: &Path) -> PathBuf {
        let in_home = name.strip_prefix("~").ok().zip(std::env::home_dir());
        in_home.map_or_else(|| folder.join(name), |(next_wakeup, home)| home.join(next_wakeup))
    }

    /// The same, unless it is no file and so may be a built-in pattern or an apgcode.
    fn located(folder: &Path, name: &Path) -> PathBuf {
        let path = Host::resolved(folder, name);
        let is_bare = name.extension().is_none() && name.components().count() == 1;
        if is_bare && !path.exists() { name.to_owned() } else { path }
    }

    /// Opens the first of `names` that can be opened, and returns it with the faults of those before.
    pub fn begin(&mut self, names: &[PathBuf]) -> Result<(Player, Vec<Diagnostic>), Diagnostic> {
        self.playlist = Playlist::of(
            &names.iter().map(|name| Host::located(&self.folder, name)).collect::<Vec<_>>(),
        );
        let mut diagnostics = Vec::new();
        for _ in 0..self.playlist.len() {
            let path = self.playlist.current().unwrap_or(&names[0]).to_owned();
            match self.read(&path).and_then(|loaded| self.setup.start(loaded)) {
                Ok(mut player) => {
                    self.note_source(Some(path), &mut player.viewer);
                    return Ok((player, diagnostics));
                }
                Err(diagnostic) => diagnostics.push(diagnostic),
            }
            self.playlist.turn(1);
        }
        Err(diagnostics.into_iter().next().unwrap_or_else(|| no_patterns(&names[0])))
    }

    /// Reads a pattern, and watches its file from then on even if that fails.
    fn read(&mut self, path: &Path) -> Result<Loaded, Diagnostic> {
        self.watch(path);
        file::open(path, Path::new(""), &self.setup.overrides)
    }

    pub(super) fn watch(&mut self, path: &Path) {
        let watched = file::container(path).zip(self.jobs.waker());
        self.watcher = watched.map(|(file, waker)| Watcher::new(file, waker.clone()));
    }

    pub(super) fn note_source(&mut self, source: Option<PathBuf>, viewer: &mut Viewer) {
        if source.is_none() {
            (self.watcher, self.playlist) = (None, Playlist::default());
        }
        let own = source.as_deref().filter(|path| path.is_file() && Target::new(path).is_ok());
        let file = own.map(|path| {
            path.strip_prefix(&self.folder).unwrap_or(path).to_string_lossy().into_owned()
        });
        viewer.set_location(FileLocation {
            folder: shown(&self.folder),
            file,
            page: self.playlist.page(),
        });
        (self.source, self.is_source_listed, self.own_save) = (source, false, None);
    }

    /// Tells a viewer that came from no file where new ones go.
    pub fn adopt(&mut self, viewer: &mut Viewer) {
        self.note_source(None, viewer);
    }

    pub(super) fn source_folder(&self) -> PathBuf {
        self.source
            .as_deref()
            .and_then(file::container)
            .and_then(Path::parent)
            .unwrap_or(&self.folder)
            .to_owned()
    }

    pub(super) fn watch_source(&mut self, viewer: &mut Viewer) {
        // Only a file that someone has looked at counts as recent.
        if !std::mem::replace(&mut self.is_source_listed, true) {
            self.source
                .iter()
                .filter(|path| file::container(path).is_some())
                .for_each(|path| self.recent.add(path));
        }
        match self.watcher.as_mut().and_then(Watcher::change) {
            Some(Change::Saved) => viewer.request_close(CloseIntent::Load(Load::Again)),
            Some(Change::Removed) => {
                viewer.notify("The file has gone; it is read again if it comes back")
            }
            None => {}
        }
    }

    pub(super) fn load(&mut self, load: Load, viewer: &mut Viewer) -> Result<(), Failure> {
        let was_playing = viewer.is_playing();
        match &load {
            Load::Clipboard => return self.load_clipboard(viewer),
            Load::Path(path) => {
                let playlist = Playlist::of(std::slice::from_ref(path));
                playlist.current().ok_or_else(|| no_patterns(path))?;
                self.playlist = playlist;
            }
            Load::Page(by) => {
                self.playlist.add_neighbours();
                self.playlist.page().ok_or("There is no other pattern to turn to")?;
                self.playlist.turn(*by);
            }
            Load::Again => {}
        }
        let path = self
            .playlist
            .current()
            .filter(|path| *path != Path::new("-"))
            .ok_or("The pattern has no file")?
            .to_owned();
        if load == Load::Again && self.watcher.is_some() && file::container(&path).is_none() {
            return Err("The file has gone".into());
        }
        match self.read(&path).and_then(|loaded| self.setup.viewer(loaded)) {
            Ok(opened) => {
                viewer.replace(opened);
                if load == Load::Again && was_playing {
                    viewer.play();
                }
                self.note_source(Some(path), viewer);
            }
            Err(diagnostic) => {
                viewer.show_load_error(diagnostic);
                self.note_source(self.source.clone().or(Some(path)), viewer);
            }
        }
        Ok(())
    }

    fn load_clipboard(&mut self, viewer: &mut Viewer) -> Result<(), Failure> {
        let loaded = Pattern::read(self.clipboard.text()?.as_bytes(), CLIPBOARD, &self.overrides());
        match loaded.and_then(|loaded| self.setup.viewer(loaded)) {
            Ok(opened) => {
                viewer.replace(opened);
                self.note_source(None, viewer);
            }
            Err(diagnostic) => viewer.show_load_error(diagnostic),
        }
        Ok(())
    }

    pub(super) fn find(
        &mut self,
        folder: &Path,
        name: &str,
        viewer: &mut Viewer,
    ) -> Result<(), Failure> {
        let path = Host::located(folder, Path::new(name));
        if path.is_dir() {
            self.list(Some(path), viewer);
            return Ok(());
        }
        // A slip is reported in the dialog, where it can be put right.
        if file::container(&path).is_none() {
            file::open(&path, Path::new(""), &self.setup.overrides)?;
        }
        viewer.request_close(CloseIntent::Load(Load::Path(path)));
        Ok(())
    }

    /// With no `folder`, it also lists the recent and the built-in patterns.
    pub(super) fn list(&mut self, folder: Option<PathBuf>, viewer: &mut Viewer) {
        let name =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let entry = |heading: &str, label: String, note: String, path: PathBuf| Entry {
            heading: heading.to_owned(),
            is_folder: label.ends_with('/'),
            label,
            note,
            path,
        };
        let mut entries = Vec::new();
        if folder.is_none() {
            let recent = self.recent.files().into_iter();
            entries.extend(recent.map(|path| {
                entry("Recent", name(&path), shown(path.parent().unwrap_or(&path)), path)
            }));
            let built_in = builtin::ALL.iter();
            entries.extend(built_in.map(|found| {
                entry(
                    "Built in",
                    found.name.to_owned(),
                    found.summary().to_owned(),
                    found.name.into(),
                )
            }));
        }
        let folder = folder.unwrap_or_else(|| self.source_folder());
        let folder = folder.join(".").canonicalize().unwrap_or(folder);
        let heading = shown(&folder);
        entries.extend(
            folder
                .parent()
                .map(|parent| entry(&heading, "../".to_owned(), String::new(), parent.to_owned())),
        );
        let (folders, files): (Vec<_>, Vec<_>) =
            listing::contents(&folder, 1).into_iter().partition(|path| path.is_dir());
        entries.extend(
            folders.into_iter().map(|path| entry(&heading, name(&path) + "/", String::new(), path)),
        );
        let patterns = files.into_iter().filter(|path| listing::is_pattern(path));
        entries.extend(patterns.map(|path| entry(&heading, name(&path), String::new(), path)));
        viewer.browse(folder, entries);
    }
}
