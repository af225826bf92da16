//! The patterns that Page Up and Page Down move through.

use std::path::{Path, PathBuf};

use crate::pattern::{builtin, file, listing};

#[derive(Clone, Debug, Default)]
pub struct Playlist {
    pages: Vec<PathBuf>,
    index: usize,
}

impl Playlist {
    /// Each of `paths`, with folders and zip files opened out.
    pub fn of(paths: &[PathBuf]) -> Playlist {
        Playlist {
            pages: paths.iter().flat_map(|path| listing::patterns(path)).collect(),
            index: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.pages.len()
    }

    pub fn current(&self) -> Option<&Path> {
        self.pages.get(self.index).map(PathBuf::as_path)
    }

    /// The number of the present page, and how many there are, if there are several.
    pub fn page(&self) -> Option<(usize, usize)> {
        (self.len() > 1).then_some((self.index + 1, self.len()))
    }

    /// A pattern that was opened alone has the others of its folder, or the other built-in ones.
    pub fn add_neighbours(&mut self) {
        let [only] = &self.pages[..] else { return };
        let pages: Vec<PathBuf> = match file::container(only).and_then(Path::parent) {
            Some(folder) => {
                let files = listing::contents(folder, 1)
                    .into_iter()
                    .filter(|path| listing::is_pattern(path) && path.is_file());
                files.flat_map(|path| listing::patterns(&path)).collect()
            }
            None => builtin::ALL.iter().map(|builtin| builtin.name.into()).collect(),
        };
        if let Some(index) =
            pages.iter().position(|page| page == only.strip_prefix(".").unwrap_or(only))
        {
            *self = Playlist { pages, index };
        }
    }

    /// It goes round at either end.
    pub fn turn(&mut self, by: isize) {
        self.index = (self.index as isize + by).rem_euclid(self.len().max(1) as isize) as usize;
    }
}
