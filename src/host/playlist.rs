//! The patterns that Page Up and Page Down move through.

use std::path::{Path, PathBuf};

use crate::pattern::{builtin, file, listing};

#[derive(Clone, Debug, Default)]
pub struct Playlist {
    pages: Vec<PathBuf>,
    index: usize,
}

impl Playlist {
    /// Lists `paths`, with each folder or zip file replaced by the patterns in it.
    pub fn new(paths: &[PathBuf]) -> Playlist {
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

    /// The number of the current page, from 1, and the number of pages, if there are several.
    pub fn position(&self) -> Option<(usize, usize)> {
        (self.len() > 1).then_some((self.index + 1, self.len()))
    }

    /// Widens a playlist of one pattern to all those in its folder, or to all the built-in ones.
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

    /// Moves by this many pages, wrapping round at either end.
    pub fn turn(&mut self, by: isize) {
        self.index = (self.index as isize + by).rem_euclid(self.len().max(1) as isize) as usize;
    }
}
