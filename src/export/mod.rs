//! Films a viewer on a virtual clock. Frames go to the encoder one by one, so memory does not grow.

mod apng;
mod ffmpeg;
mod gif;
mod palette;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use glam::UVec2;

pub use gif::Gif;

use crate::base::atomic_file::{AtomicFile, cannot_write};
use crate::base::diagnostic::Diagnostic;
use crate::engine::RunControl;
use crate::player::Player;
use crate::render::{Image, Offscreen};
use crate::viewer::{Programme, Viewer};

pub const DEFAULT_FPS: u32 = 30;
pub const MAX_FPS: u32 = 240;
/// Players slow a GIF down if its frames last less than 1/50 s.
const MAX_GIF_FPS: u32 = 50;
const DEFAULT_SECONDS: f64 = 5.0;
pub const MAX_SECONDS: f64 = 3600.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Png,
    Apng,
    Gif,
    Mp4,
    WebM,
}

impl Medium {
    pub fn of(path: &Path) -> Result<Medium, Diagnostic> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Medium::Png),
            Some("apng") => Ok(Medium::Apng),
            Some("gif") => Ok(Medium::Gif),
            Some("mp4") => Ok(Medium::Mp4),
            Some("webm") => Ok(Medium::WebM),
            _ => Err(Diagnostic::about(
                path,
                "cannot write this format; use a .png, .gif, .apng, .mp4 or .webm name",
            )),
        }
    }

    pub fn most_fps(self) -> u32 {
        if self == Medium::Gif { MAX_GIF_FPS } else { MAX_FPS }
    }
}

pub trait Encoder {
    /// `image` shows until this many seconds from the start.
    fn add(&mut self, image: Image, until: f64) -> io::Result<()>;
    fn finish(self: Box<Self>) -> io::Result<()>;
}

pub struct Animation {
    path: PathBuf,
    medium: Medium,
    fps: u32,
    pub frames: u32,
    /// The viewer's seconds from one frame to the next. They are fitted to the programme, so that a
    /// loop closes and an ending is seen.
    interval: f64,
    is_loop: bool,
}

impl Animation {
    /// Without `seconds`, it is as long as what `viewer` has to show from where it is.
    pub fn plan(
        path: &Path,
        medium: Medium,
        viewer: &Viewer,
        fps: u32,
        seconds: Option<f64>,
    ) -> Result<Animation, Diagnostic> {
        let programme = viewer.programme().filter(|_| seconds.is_none());
        let length = match programme {
            Some(Programme::Loop(length) | Programme::Ending(length)) => length,
            None => seconds.unwrap_or(DEFAULT_SECONDS),
        };
        if length > MAX_SECONDS {
            return Err(Diagnostic::about(
                path,
                format!(
                    "the script plays for longer than the limit of {MAX_SECONDS} s; give --seconds"
                ),
            ));
        }
        let steps = (length * f64::from(fps)).round().max(1.0);
        Ok(Animation {
            path: path.to_owned(),
            is_loop: matches!(programme, Some(Programme::Loop(_))),
            medium,
            fps,
            frames: steps as u32 + u32::from(matches!(programme, Some(Programme::Ending(_)))),
            interval: if programme.is_some() { length / steps } else { f64::from(fps).recip() },
        })
    }

    fn encoder(&self, draft: &AtomicFile, size: UVec2) -> io::Result<Box<dyn Encoder>> {
        Ok(match self.medium {
            Medium::Gif => Box::new(Gif::new(draft.writer()?, size)?),
            Medium::Png | Medium::Apng => {
                Box::new(apng::Apng::new(draft.writer()?, size, self.frames, self.fps)?)
            }
            Medium::Mp4 | Medium::WebM => {
                Box::new(ffmpeg::Video::new(draft.path(), self.medium, size, self.fps)?)
            }
        })
    }

    /// `control` hears of the frames that remain. If it cancels, nothing is written.
    pub fn encode(
        &self,
        player: &mut Player,
        offscreen: &mut Offscreen,
        control: RunControl<'_>,
    ) -> Result<(), Diagnostic> {
        let unwritten = |error: io::Error| cannot_write(&self.path, error);
        let draft = AtomicFile::new(&self.path).map_err(unwritten)?;
        let mut encoder = self.encoder(&draft, player.viewer.screen().size).map_err(unwritten)?;
        if self.is_loop {
            player.viewer.hide_the_seam(player.simulation.options());
        }
        player
            .catch_up_under(RunControl::for_cancel(control.cancel))
            .map_err(|limit| Diagnostic::about(&self.path, limit))?;
        if control.cancel.load(Ordering::Relaxed) {
            return Ok(());
        }
        player.viewer.play();
        for frame in 1..=self.frames {
            let scene = player.scene().map_err(|limit| Diagnostic::about(&self.path, limit))?;
            let image =
                offscreen.picture(&scene).map_err(|error| Diagnostic::about(&self.path, error))?;
            encoder.add(image, f64::from(frame) / f64::from(self.fps)).map_err(unwritten)?;
            (control.progress)(&(self.frames - frame).into());
            if frame < self.frames {
                let waited = player.wait(self.interval, RunControl::for_cancel(control.cancel));
                waited.map_err(|limit| Diagnostic::about(&self.path, limit))?;
            }
            if control.cancel.load(Ordering::Relaxed) {
                return Ok(());
            }
        }
        encoder.finish().and_then(|()| draft.commit()).map_err(unwritten)?;
        // With the file in place, it is too late to be interrupted.
        control.cancel.store(false, Ordering::Relaxed);
        Ok(())
    }
}
