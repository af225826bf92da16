//! The `[[ ... ]]` language: comments become typed settings and a list of faults.

mod commands;
mod parameter;
mod reader;
#[cfg(test)]
mod tests;
mod token;
mod web_words;

use glam::DVec2;

pub use commands::COMMANDS;

use crate::diagnostic::Diagnostic;
use crate::pattern::{Comment, Loaded};
use crate::rule::Tiling;
use reader::Reader;

/// Whether to keep to the limits of Golly's LifeViewer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Full,
    Golly,
}

/// How fast the corners of a tracked box move, in cells a generation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EdgeSpeeds {
    /// The west and north edges.
    pub min: DVec2,
    /// The east and south edges.
    pub max: DVec2,
}

impl EdgeSpeeds {
    pub fn of_middle(self) -> DVec2 {
        self.min.midpoint(self.max)
    }
}

/// What a script asks for. `None` leaves the choice to the pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub autostart: bool,
    pub gps: u32,
    pub step: u128,
    pub stop: Option<u128>,
    loop_at: Option<u128>,
    pub hard_reset: bool,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub zoom: Option<f64>,
    pub angle: f64,
    pub autofit: bool,
    pub history_fit: bool,
    pub track: Option<EdgeSpeeds>,
    pub track_loop: Option<u128>,
    pub theme: Option<usize>,
    pub layers: u32,
    pub depth: f64,
    pub stars: bool,
    pub grid: bool,
    pub grid_major: Option<u32>,
    pub display: Option<Tiling>,
    pub icons: Option<bool>,
    pub timing: bool,
    pub extended_timing: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            autostart: false,
            gps: 60,
            step: 1,
            stop: None,
            loop_at: None,
            hard_reset: false,
            x: None,
            y: None,
            zoom: None,
            angle: 0.0,
            autofit: false,
            history_fit: false,
            track: None,
            track_loop: None,
            theme: None,
            layers: 1,
            depth: 0.05,
            stars: false,
            grid: false,
            grid_major: None,
            display: None,
            icons: None,
            timing: false,
            extended_timing: false,
        }
    }
}

impl Settings {
    /// The generation at which playback starts again.
    pub fn loop_length(&self) -> Option<u128> {
        self.track_loop.or(self.loop_at)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub mode: Mode,
    pub settings: Settings,
    pub faults: Vec<Diagnostic>,
}

impl Script {
    /// Reads the script in a pattern's comments, and then each of `overrides`.
    pub fn read(loaded: &Loaded, overrides: &[String], mode: Mode) -> Script {
        let mut settings = Settings::default();
        let own = Reader::read(token::in_blocks(&loaded.pattern.comments), mode, &mut settings);
        let mut faults: Vec<_> = own.into_iter().map(|fault| fault.in_file(&loaded.file)).collect();

        for commands in overrides {
            let extra = [Comment::new(commands)];
            let tokens = token::bare(&extra);
            // Within a script TRACKLOOP beats LOOP, but here the later word has to win.
            if tokens.iter().any(|token| token.text == "LOOP") {
                settings.track_loop = None;
            }
            let added = Reader::read(tokens, mode, &mut settings);
            faults.extend(added.into_iter().map(|fault| fault.in_file("--script")));
        }
        Script { mode, settings, faults }
    }
}
