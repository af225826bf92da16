//! Steps cells. Everything else sees an engine only as a [`Universe`].

#[cfg(test)]
mod naive;
mod raster;
mod tiles;

use std::sync::atomic::AtomicBool;

pub use raster::{Block, Raster, Region, shade};

use crate::geometry::{COORDINATE_LIMIT, Rect};
use crate::pattern::{Cells, Pattern};

/// A pattern in motion.
pub trait Universe: Send {
    /// Returns the number of generations done, which is fewer than asked if the last cell dies on
    /// the way or `cancel` is set.
    fn advance(&mut self, generations: u64, cancel: &AtomicBool) -> Result<u64, Exhausted>;

    /// Advances by exactly `generations`, or fails.
    fn advance_fully(&mut self, generations: u64) -> Result<(), Exhausted> {
        let mut done = 0;
        while done < generations {
            let more = self.advance(generations - done, &AtomicBool::new(false));
            done += more.map_err(|failure| Exhausted { after: done + failure.after, ..failure })?;
        }
        Ok(())
    }

    fn is_empty(&mut self) -> bool;

    fn census(&mut self) -> Census;

    fn cells(&self) -> Cells;

    /// The shades of `region`.
    fn raster(&mut self, region: Region) -> Raster;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub population: u64,
    /// The box round the live cells.
    pub live: Option<Rect>,
    /// The box round every cell that has lived. Without shades it is the same as `live`.
    pub lived: Option<Rect>,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Whether to keep each cell's history and age, which costs more than stepping does.
    pub shades: bool,
    /// In bytes.
    pub max_memory: u64,
}

impl Default for Options {
    fn default() -> Options {
        Options { shades: false, max_memory: 4 << 30 }
    }
}

/// The universe can go no further. It still holds its last complete generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{limit}")]
pub struct Exhausted {
    /// The generations that were done first.
    pub after: u64,
    pub limit: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("the pattern needs more than {} MB of memory; raise --max-memory", .0 >> 20)]
    Memory(u64),
    #[error("the pattern has reached the coordinate limit of ±{COORDINATE_LIMIT}")]
    Coordinates,
}

pub fn create(pattern: &Pattern, options: Options) -> Result<Box<dyn Universe>, Limit> {
    Ok(Box::new(tiles::Tiles::new(pattern, options, fearless_simd::Level::new())?))
}
