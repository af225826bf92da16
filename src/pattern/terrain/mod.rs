//! Reads and writes terrain files, the `Life = { ... };` format of the `life` and `life_gui`
//! programs.
//!
//! A terrain's y grows upwards, so its point (x, y) is the universe's cell (x, -y).

mod ranges;
mod read;
mod syntax;
#[cfg(test)]
mod tests;
mod write;

use palette::Srgb;

pub use ranges::Ranges;
pub use read::read;
pub use write::{check_can_write, write};

use crate::base::text::Line;

/// The display settings of a terrain file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TerrainDisplay {
    pub name: String,
    pub window: Ranges,
    chars: Option<AliveAndDead<u8>>,
    pub colours: Option<AliveAndDead<Srgb<u8>>>,
}

/// A setting that has one value for live cells and another for dead cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AliveAndDead<T> {
    pub alive: T,
    pub dead: T,
}

const DEFAULT_CHARS: AliveAndDead<u8> = AliveAndDead { alive: b'@', dead: b'~' };
pub const DEFAULT_COLOURS: AliveAndDead<Srgb<u8>> =
    AliveAndDead { alive: Srgb::new(255, 255, 255), dead: Srgb::new(64, 64, 64) };

impl TerrainDisplay {
    pub fn with_window(window: Ranges) -> TerrainDisplay {
        TerrainDisplay { window, ..TerrainDisplay::default() }
    }

    pub fn chars(&self) -> AliveAndDead<u8> {
        self.chars.unwrap_or(DEFAULT_CHARS)
    }
}

/// Whether the file starts as a terrain file does, or so nearly that its errors should be reported
/// as a terrain file's.
pub fn is_terrain(lines: &[Line<'_>]) -> bool {
    let code = lines.iter().filter_map(|line| line.content.split('#').next());
    let start: String =
        code.flat_map(str::split_whitespace).flat_map(str::chars).take(40).collect();
    let rest = start.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    let is_life = start.len() - rest.len() == 4 && start.starts_with("Life");
    rest.starts_with("={") || (is_life && (rest.is_empty() || rest.starts_with(['=', '{', ';'])))
}
