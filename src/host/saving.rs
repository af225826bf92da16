//! Writes patterns, pictures and films.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use num_bigint::BigUint;

use super::watcher::fingerprint;
use super::{Failure, Host, Playlist};
use crate::engine::RunControl;
use crate::export::{Animation, DEFAULT_FPS, Medium};
use crate::pattern::file::Target;
use crate::player::Player;
use crate::render::{Gpu, GraphicsError, Image, Offscreen};
use crate::viewer::{Effect, Scene, Viewer};

pub fn offscreen_on(gpu: Option<Gpu>) -> Result<Offscreen, GraphicsError> {
    gpu.map_or_else(Offscreen::new, |gpu| Ok(Offscreen::on(gpu)))
}

pub fn saved(path: &Path) -> String {
    format!("Saved {}", std::path::absolute(path).as_deref().unwrap_or(path).display())
}

/// `NAME-GENERATION`, for naming a file that the user is not asked about.
pub fn stem_with_generation(viewer: &Viewer) -> String {
    format!("{}-{:.40}", viewer.stem(), viewer.generation().to_string())
}

/// `STEM.EXTENSION` in `folder`, with a number added to the stem if that file exists.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let numbered = (2..).map(|copy: u64| format!("{stem}-{copy}"));
    let stems = [stem.to_owned()].into_iter().chain(numbered);
    let mut paths = stems.map(|stem| folder.join(format!("{stem}.{extension}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

impl Host {
    /// Runs an errand that names a file, unless it first has to ask about replacing that.
    pub(super) fn write(&mut self, mut effect: Effect, viewer: &mut Viewer) -> Result<(), Failure> {
        let (name, may_replace, generation) = match &mut effect {
            Effect::Save { name, may_replace, pattern, .. } => {
                (name, may_replace, Some(pattern.generation.clone()))
            }
            Effect::Export { name, may_replace } => (name, may_replace, None),
            _ => return Ok(()),
        };
        let path = Host::resolved(&self.folder, Path::new(name));
        // Only an earlier version of this very drawing is replaced unasked.
        let is_earlier_version = self.source.as_ref() == Some(&path)
            && generation
                .is_some_and(|generation| self.own_save == Some((fingerprint(&path), generation)));
        if !std::mem::replace(may_replace, true) && path.exists() && !is_earlier_version {
            viewer.ask_to_replace(&path.to_string_lossy(), effect);
            return Ok(());
        }
        let Effect::Save { pattern, revision, then, .. } = effect else {
            return self.export(&path, viewer).map(|()| viewer.close_dialog());
        };
        Target::new(&path)?.save(&pattern, &AtomicBool::new(false))?;
        if self.source.as_ref() != Some(&path) {
            self.playlist = Playlist::of(std::slice::from_ref(&path));
        }
        self.watch(&path);
        self.note_source(Some(path.clone()), viewer);
        self.own_save = Some((fingerprint(&path), pattern.generation));
        let settings = &viewer.script().settings;
        let acts_again = settings.changes_cells() || settings.start_from.is_some();
        viewer.notify(
            &(saved(&path)
                + if acts_again {
                    "; its script's pastes, offsets and STARTFROM will act again"
                } else {
                    ""
                }),
        );
        viewer.note_saved(&path, revision, then);
        Ok(())
    }

    /// A name after the pattern and its generation that no file has.
    pub fn fresh_name(&self, viewer: &Viewer, extension: &str) -> PathBuf {
        unused_path(&self.folder, &stem_with_generation(viewer), extension)
    }

    fn picture(&mut self, scene: &Scene) -> Result<Image, GraphicsError> {
        let offscreen = self.offscreen.take().map_or_else(|| offscreen_on(self.gpu.clone()), Ok)?;
        self.offscreen.insert(offscreen).picture(scene)
    }

    pub(super) fn save_picture(&mut self, path: &Path, viewer: &mut Viewer) -> Result<(), Failure> {
        self.picture(&viewer.scene())?.save_png(path)?;
        viewer.notify(&saved(path));
        Ok(())
    }

    fn export(&mut self, path: &Path, viewer: &mut Viewer) -> Result<(), Failure> {
        let medium = Medium::of(path)?;
        if medium == Medium::Png {
            return self.save_picture(path, viewer);
        }
        if viewer.is_exporting {
            return Err("Another export is still under way".into());
        }
        let (clone_for_export, path, engine, gpu) =
            (viewer.clone_for_export(), path.to_owned(), self.setup.engine, self.gpu.clone());
        let animation = Animation::plan(&path, medium, &clone_for_export, DEFAULT_FPS, None)?;
        self.export_cancel = Arc::default();
        let cancel = self.export_cancel.clone();
        viewer.is_exporting = true;
        self.jobs.start_writing(move |post| {
            let progress = |left: &BigUint| {
                let news = format!(
                    "Exporting: {}%; Esc cancels",
                    (animation.frames - left) * 100u8 / animation.frames
                );
                post.send(move |_, viewer| viewer.notify(&news));
            };
            let shoot = || -> Result<(), Failure> {
                let control = RunControl { cancel: &cancel, progress: &progress };
                Ok(animation.encode(
                    &mut Player::new(clone_for_export, engine)?,
                    &mut offscreen_on(gpu)?,
                    control,
                )?)
            };
            let outcome = shoot();
            post.send(|_, viewer| viewer.is_exporting = false);
            match outcome {
                _ if cancel.load(Ordering::Relaxed) => "The export was cancelled".to_owned(),
                Ok(()) => saved(&path),
                Err(failure) => failure.to_string(),
            }
        });
        self.jobs.hurry();
        Ok(())
    }
}
