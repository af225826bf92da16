//! Keeps the list of recently opened files, as one absolute path a line with the latest first.

use std::fs;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::base::atomic_file;
use crate::pattern::file;

const MAX_FILES: usize = 12;

/// The folder for this program's own files, which may not exist yet.
pub fn data_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("lifeviewer"))
}

pub struct RecentFiles {
    /// The file that holds the list, or `None` if no list is kept.
    store: Option<PathBuf>,
}

impl RecentFiles {
    pub fn of_user() -> RecentFiles {
        RecentFiles { store: data_folder().map(|folder| folder.join("recent.txt")) }
    }

    /// A list that is always empty, so that tests neither see nor change the user's own.
    pub fn disabled() -> RecentFiles {
        RecentFiles { store: None }
    }

    /// The recent files that still exist.
    pub fn list(&self) -> Vec<PathBuf> {
        let text = self
            .store
            .as_ref()
            .and_then(|store| fs::read_to_string(store).ok())
            .unwrap_or_default();
        text.lines()
            .map(PathBuf::from)
            .filter(|path| file::container(path).is_some())
            .take(MAX_FILES)
            .collect()
    }

    /// Puts `path` first. The list is only a convenience, so a failure to write it is ignored.
    pub fn add(&self, path: &Path) {
        let (Some(store), Ok(path)) = (&self.store, std::path::absolute(path)) else { return };
        let earlier = self.list();
        let paths = [&path]
            .into_iter()
            .chain(earlier.iter().filter(|other| **other != path))
            .take(MAX_FILES);
        let mut lines = paths.filter_map(|path| path.to_str()).filter(|line| !line.contains('\n'));
        if let Some(folder) = store.parent() {
            fs::create_dir_all(folder).ok();
        }
        atomic_file::replace_file(store, |out| lines.try_for_each(|line| writeln!(out, "{line}")))
            .ok();
    }
}
