//! The files that were opened lately, kept as one absolute path a line, the latest first.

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

#[derive(Default)]
pub struct Recent {
    /// `None` keeps no list.
    list: Option<PathBuf>,
}

impl Recent {
    pub fn of_user() -> Recent {
        Recent { list: data_folder().map(|folder| folder.join("recent.txt")) }
    }

    /// Those that still exist.
    pub fn files(&self) -> Vec<PathBuf> {
        let text =
            self.list.as_ref().and_then(|list| fs::read_to_string(list).ok()).unwrap_or_default();
        text.lines()
            .map(PathBuf::from)
            .filter(|path| file::container(path).is_some())
            .take(MAX_FILES)
            .collect()
    }

    /// The list is a convenience, so a failure to write it is passed over.
    pub fn add(&self, path: &Path) {
        let (Some(list), Ok(path)) = (&self.list, std::path::absolute(path)) else { return };
        let earlier = self.files();
        let paths = [&path]
            .into_iter()
            .chain(earlier.iter().filter(|other| **other != path))
            .take(MAX_FILES);
        let mut lines = paths.filter_map(|path| path.to_str()).filter(|line| !line.contains('\n'));
        list.parent().map(fs::create_dir_all);
        atomic_file::replace_file(list, |out| lines.try_for_each(|line| writeln!(out, "{line}")))
            .ok();
    }
}
