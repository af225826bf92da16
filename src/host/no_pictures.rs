//! Stands in for `pictures.rs` in a build without the `gpu` feature, and refuses to save pictures.

use std::path::{Path, PathBuf};

use super::Failure;
use super::jobs::Jobs;
use crate::engine;
use crate::viewer::Viewer;

const NO_GPU: &str = "This build cannot save pictures; it needs the feature `gpu`";

#[derive(Default)]
pub struct Pictures {}

impl Pictures {
    pub fn save_png(&mut self, _: &Path, _: &mut Viewer) -> Result<(), Failure> {
        Err(NO_GPU.into())
    }

    pub fn export(
        &mut self,
        _: &Path,
        _: engine::Options,
        _: &mut Jobs,
        _: &mut Viewer,
    ) -> Result<(), Failure> {
        Err(NO_GPU.into())
    }

    pub fn start_recording(
        &mut self,
        _: PathBuf,
        _: &mut Jobs,
        _: &mut Viewer,
    ) -> Result<(), Failure> {
        Err(NO_GPU.into())
    }

    pub fn cancel_export(&self) {}

    pub fn stop_recording(&mut self, _: &mut Jobs, _: &mut Viewer) {}

    pub fn record_frame(&mut self, _: &mut Jobs, _: &mut Viewer) {}

    pub fn is_recording(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use crate::{Pattern, Viewer};

    #[test]
    fn keys_that_save_pictures_say_what_is_missing() {
        // The Export dialog shows the message itself, and the state only says that it has one.
        let in_dialog = r#""refused":true"#;
        for (keys, expected) in [
            ("o", super::NO_GPU),
            ("shift+o", super::NO_GPU),
            ("ctrl+e return return", in_dialog),
            ("ctrl+e down return return", in_dialog),
        ] {
            let mut viewer = Viewer::new(&Pattern::open("glider").unwrap(), "", 64, 48).unwrap();
            for key in keys.split(' ') {
                viewer.press(key).unwrap();
            }
            assert!(viewer.state().contains(expected), "{keys}: {}", viewer.state());
        }
    }
}
