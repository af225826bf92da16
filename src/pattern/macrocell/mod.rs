//! Reads and writes Golly's macrocell format: a quadtree with one square a line.
//!
//! The file's root is centred one row below the origin, so trees are moved by that row on the way
//! in and out. Squares then line up with the tile engine's tiles, and with the blocks of a
//! zoomed-out view.

mod read;
#[cfg(test)]
mod tests;
mod write;

pub use read::read;
pub use write::write;

/// The level of the 8×8 squares that are written as rows of `.` and `*`.
const PICTURE_LEVEL: u32 = 3;
