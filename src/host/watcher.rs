//! Notices when a file is saved. It watches the folder, because many editors replace the file.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::Waker;

/// A save is taken to be over when the file has been left alone for this long.
const QUIET: Duration = Duration::from_millis(80);
/// How often the file is looked at where the system cannot report changes.
const POLL: Duration = Duration::from_millis(500);

/// Tells one version of a file from another; `None` if there is no file.
pub fn fingerprint(path: &Path) -> Option<u64> {
    let facts = path.metadata().ok().filter(|facts| facts.is_file())?;
    let (mut start, mut hasher) = (Vec::new(), DefaultHasher::new());
    // Two saves may come within one tick of the file system's clock.
    std::fs::File::open(path).ok()?.take(1 << 20).read_to_end(&mut start).ok()?;
    (facts.len(), facts.modified().ok(), start).hash(&mut hasher);
    Some(hasher.finish())
}

pub enum Change {
    Saved,
    Removed,
}

pub struct Watcher {
    path: PathBuf,
    seen: Option<u64>,
    watcher: Option<RecommendedWatcher>,
    stirrings: Receiver<()>,
    due: Option<Instant>,
}

impl Watcher {
    /// The file as it now is counts as known.
    pub fn new(path: &Path, waker: Waker) -> Watcher {
        let seen = fingerprint(path);
        let places: Vec<PathBuf> =
            [std::path::absolute(path), path.canonicalize()].into_iter().flatten().collect();
        let names: Vec<_> =
            places.iter().filter_map(|place| place.file_name()).map(ToOwned::to_owned).collect();
        let (sender, stirrings) = mpsc::channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let is_ours = |path: &PathBuf| names.iter().any(|name| path.ends_with(name));
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                sender.send(()).ok();
                waker.wake();
            }
        });
        let watcher = watcher.and_then(|mut watcher| {
            let mut folders = places.iter().filter_map(|place| place.parent());
            folders
                .try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))
                .map(|()| watcher)
        });
        Watcher {
            path: path.to_owned(),
            seen,
            watcher: watcher.ok(),
            stirrings,
            due: Some(Instant::now()),
        }
    }

    pub fn next_wakeup(&self) -> Option<Duration> {
        self.due.map(|due| due.saturating_duration_since(Instant::now()))
    }

    /// Reports a change to the file once it has settled.
    pub fn poll(&mut self) -> Option<Change> {
        let now = Instant::now();
        if self.stirrings.try_iter().count() > 0 {
            self.due = Some(now + QUIET);
        }
        self.due.take_if(|due| *due <= now)?;
        self.due = self.watcher.is_none().then(|| now + POLL);
        let before = std::mem::replace(&mut self.seen, fingerprint(&self.path));
        (self.seen != before).then_some(if self.seen.is_some() {
            Change::Saved
        } else {
            Change::Removed
        })
    }
}
