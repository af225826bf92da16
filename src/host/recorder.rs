//! Records what the viewer shows, as it happens, to a GIF.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};

use glam::UVec2;

use super::saving::{offscreen_on, saved};
use super::{Failure, Host};
use crate::base::atomic_file::{AtomicFile, cannot_write};
use crate::export::{DEFAULT_FPS, Encoder, Gif};
use crate::render::Gpu;
use crate::viewer::{Scene, Viewer};

/// The frames that may wait for the encoder. When it falls behind, the next are left out.
const BACKLOG: usize = 8;

/// A scene, or the end, and its time in seconds.
type Frame = (Option<Scene>, f64);

pub struct Recorder {
    frames: SyncSender<Frame>,
    size: UVec2,
    started: f64,
    /// When the next frame is wanted.
    due: f64,
}

fn encode(
    path: &Path,
    draft: AtomicFile,
    size: UVec2,
    gpu: Option<Gpu>,
    frames: Receiver<Frame>,
) -> Result<(), Failure> {
    let unwritten = |error: std::io::Error| cannot_write(path, error);
    let mut gif = Box::new(draft.writer().and_then(|out| Gif::new(out, size)).map_err(unwritten)?);
    let (mut offscreen, mut showing, mut is_empty) = (offscreen_on(gpu)?, None, true);
    for (scene, time) in frames {
        let next = scene.map(|scene| offscreen.picture(&scene)).transpose()?;
        if let Some(image) = std::mem::replace(&mut showing, next) {
            gif.add(image, time).map_err(unwritten)?;
            is_empty = false;
        }
    }
    if is_empty {
        return Err("Nothing was recorded".into());
    }
    Ok(gif.finish().and_then(|()| draft.commit()).map_err(unwritten)?)
}

impl Host {
    pub(super) fn start_recording(&mut self, viewer: &mut Viewer) -> Result<(), Failure> {
        let (path, size, gpu) =
            (self.fresh_name(viewer, "gif"), viewer.screen().size, self.gpu.clone());
        let draft = AtomicFile::new(&path).map_err(|error| cannot_write(&path, error))?;
        let (frames, queue) = mpsc::sync_channel(BACKLOG);
        self.jobs.start_writing(move |_| {
            encode(&path, draft, size, gpu, queue)
                .map_or_else(|failure| failure.to_string(), |()| saved(&path))
        });
        self.recorder = Some(Recorder { frames, size, started: viewer.clock(), due: 0.0 });
        viewer.set_recording(true);
        viewer.notify("Recording; Shift O stops");
        Ok(())
    }

    pub(super) fn stop_recording(&mut self, viewer: &mut Viewer) {
        if let Some(Recorder { frames, started, .. }) = self.recorder.take() {
            // If the encoder has failed, it has said so.
            frames.send((None, viewer.clock() - started)).ok();
            drop(frames);
            viewer.set_recording(false);
            self.jobs.hurry();
        }
    }

    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    pub(super) fn record(&mut self, viewer: &mut Viewer) {
        let Some(recorder) = &mut self.recorder else { return };
        let (time, fps) = (viewer.clock() - recorder.started + 1e-9, f64::from(DEFAULT_FPS));
        if viewer.screen().size != recorder.size {
            return self.stop_recording(viewer);
        }
        let Some(scene) =
            (time >= recorder.due).then(|| viewer.scene()).filter(|scene| scene.raster.is_some())
        else {
            return;
        };
        let has_failed = match self.jobs.waker() {
            Some(_) => matches!(
                recorder.frames.try_send((Some(scene), time)),
                Err(TrySendError::Disconnected(_))
            ),
            None => recorder.frames.send((Some(scene), time)).is_err(),
        };
        recorder.due = ((time * fps).floor() + 1.0) / fps;
        if has_failed {
            self.stop_recording(viewer);
        }
    }
}
