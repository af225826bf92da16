//! Golly's macrocell format: a quadtree, one square a line.
//!
//! Its root is centred one row below the origin, so trees are moved by that row on the way in and
//! out. Squares then line up with the tile engine's, and with the blocks of a far view.

mod read;
#[cfg(test)]
mod tests;
mod write;

pub use read::read;
pub use write::write;

/// The level of a square that is written as a picture.
const PICTURE_LEVEL: u32 = 3;
