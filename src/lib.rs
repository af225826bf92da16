//! A scriptable viewer for Conway's Life and other cellular automata.
//!
//! Read a pattern and step it:
//!
//! ```
//! let blinker = lifeviewer::Pattern::read(b"x = 3, y = 1\n3o!")?;
//! let mut cells: Vec<_> = blinker.advanced(1)?.cells().collect();
//! cells.sort();
//! assert_eq!(cells, [(1, -1), (1, 0), (1, 1)]);
//! # Ok::<(), lifeviewer::Error>(())
//! ```
//!
//! Or drive the viewer that the window runs, which a [`Renderer`] can then draw:
//!
//! ```
//! let glider = lifeviewer::Pattern::read(b"bo$2bo$3o!")?;
//! let mut viewer = lifeviewer::Viewer::new(&glider, "GPS 8 TRACK 1/4 1/4", 640, 480)?;
//! viewer.press("return")?;
//! viewer.wait(std::time::Duration::from_secs(2))?;
//! assert!(viewer.state().contains(r#""generation":"16""#));
//! # Ok::<(), lifeviewer::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod analysis;
mod api;
mod base;
mod camera;
mod cli;
mod engine;
mod export;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod harness;
mod host;
mod pattern;
mod player;
mod quadtree;
mod render;
mod rule;
mod script;
mod simulation;
mod terminal;
#[cfg(test)]
mod testing;
mod theme;
mod viewer;
mod window;

pub use api::{Error, Pattern, Renderer, Viewer};

/// The `main` of each of the crate's programs.
#[doc(hidden)]
pub mod programs {
    pub use crate::cli::{life, life_gui, lifeviewer};
}
