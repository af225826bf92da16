//! Writes patterns, pictures and films.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use num_bigint::BigUint;

use super::{Desk, Failure, Watcher};
use crate::engine::Watch;
use crate::export::{Film, Medium, USUAL_FPS};
use crate::pattern::file::Target;
use crate::player::Player;
use crate::render::{Gpu, GraphicsError, Image, Offscreen};
use crate::viewer::{Errand, Scene, Viewer};

pub fn offscreen_on(gpu: Option<Gpu>) -> Result<Offscreen, GraphicsError> {
    gpu.map_or_else(Offscreen::new, |gpu| Ok(Offscreen::on(gpu)))
}

pub fn saved(path: &Path) -> String {
    format!("Saved {}", std::path::absolute(path).as_deref().unwrap_or(path).display())
}

impl Desk {
    /// Runs an errand that names a file, unless it first has to ask about replacing that.
    pub(super) fn write(&mut self, mut errand: Errand, viewer: &mut Viewer) -> Result<(), Failure> {
        let (Errand::Save { name, may_replace, .. } | Errand::Export { name, may_replace }) =
            &mut errand
        else {
            return Ok(());
        };
        let path = Desk::resolved(&self.folder, Path::new(name));
        if !std::mem::replace(may_replace, true)
            && path.exists()
            && self.last_saved.as_ref() != Some(&path)
        {
            viewer.ask_to_replace(&path.to_string_lossy(), errand);
            return Ok(());
        }
        if let Errand::Save { pattern, revision, then, .. } = errand {
            Target::new(&path)?.save(&pattern, &AtomicBool::new(false))?;
            // Our own save is no reason to reload.
            self.watcher.iter_mut().for_each(Watcher::catch_up);
            self.recent.add(&path);
            let again = if viewer.script().settings.changes_cells() {
                "; its pastes and offsets will act again"
            } else {
                ""
            };
            viewer.tell(&(saved(&path) + again));
            viewer.note_saved(revision, then);
        } else {
            self.export(&path, viewer)?;
            viewer.close_dialog();
        }
        self.last_saved = Some(path);
        Ok(())
    }

    /// A name after the pattern and its generation that no file has.
    pub fn fresh_name(&self, viewer: &Viewer, extension: &str) -> PathBuf {
        let generation = viewer.generation().to_string();
        let stem = format!("{}-{}", viewer.stem(), &generation[..generation.len().min(40)]);
        let numbered = (2..).map(|copy: u64| format!("{stem}-{copy}"));
        let mut paths = [stem.clone()]
            .into_iter()
            .chain(numbered)
            .map(|name| self.folder.join(format!("{name}.{extension}")));
        paths.find(|path| !path.exists()).unwrap_or_default()
    }

    pub fn picture(&mut self, scene: &Scene) -> Result<Image, GraphicsError> {
        let offscreen = self.offscreen.take().map_or_else(|| offscreen_on(self.gpu.clone()), Ok)?;
        self.offscreen.insert(offscreen).picture(scene)
    }

    pub(super) fn save_picture(&mut self, path: &Path, viewer: &mut Viewer) -> Result<(), Failure> {
        self.picture(&viewer.scene())?.save_png(path)?;
        viewer.tell(&saved(path));
        Ok(())
    }

    fn export(&mut self, path: &Path, viewer: &mut Viewer) -> Result<(), Failure> {
        let medium = Medium::of(path)?;
        if medium == Medium::Png {
            return self.save_picture(path, viewer);
        }
        let (understudy, path, engine, gpu) =
            (viewer.understudy(), path.to_owned(), self.setup.engine, self.gpu.clone());
        let film = Film::plan(&path, medium, &understudy, USUAL_FPS, None)?;
        self.jobs.start_writing(move |post| {
            let progress = |left: &BigUint| {
                let news = format!("Exporting: {}%", (film.frames - left) * 100u8 / film.frames);
                post.send(move |_, viewer| viewer.tell(&news));
            };
            let shoot = || -> Result<(), Failure> {
                let watch = Watch { cancel: &AtomicBool::new(false), progress: &progress };
                Ok(film.shoot(
                    &mut Player::new(understudy, engine)?,
                    &mut offscreen_on(gpu)?,
                    watch,
                )?)
            };
            shoot().map_or_else(|failure| failure.to_string(), |()| saved(&path))
        });
        self.jobs.hurry();
        Ok(())
    }
}
