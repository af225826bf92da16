//! Quadtrees in which equal squares are shared. They hold macrocell files and HashLife's universe.

mod cells;
mod forest;
mod index;
mod leaf;
mod measure;
mod reshape;

pub use cells::CellSize;
pub use forest::{EMPTY, Forest, Id, UNKNOWN};
pub use leaf::Leaf;
pub use measure::PopulationCache;
pub use reshape::Shift;

use crate::base::geometry::{COORDINATE_LIMIT, Cell};
use crate::base::tile::TILE_LEVEL;

/// The top of a quadtree: a square of 2^`level` cells a side, centred on the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Root {
    pub id: Id,
    pub level: u32,
}

impl Root {
    /// The level of the smallest root, whose quadrants are tiles.
    pub const MIN_LEVEL: u32 = TILE_LEVEL + 1;
    /// The level of the largest root, which reaches the coordinate limit.
    pub const MAX_LEVEL: u32 = COORDINATE_LIMIT.ilog2() + 1;

    pub const EMPTY: Root = Root { id: EMPTY, level: Root::MIN_LEVEL };

    /// The root's top-left corner, counted in squares of 2^`unit` cells a side.
    pub fn corner(self, unit: u32) -> Cell {
        Cell::splat(-1 << (self.level - 1 - unit))
    }
}

/// The position of each child within its parent, in units of the child's side.
pub const QUADRANTS: [Cell; 4] = [Cell::ZERO, Cell::X, Cell::Y, Cell::ONE];

/// One pattern's quadtree, in a forest that holds nothing else.
#[derive(Clone, Debug)]
pub struct Tree {
    pub forest: Forest,
    pub root: Root,
}
