//! A picture of part of the universe, in shades.

use glam::I64Vec2;

use crate::geometry::{Cell, Rect};

/// A cell's shade tells its state and how long it has been in it.
pub mod shade {
    pub const NEVER_LIVED: u8 = 0;
    pub const LONG_DEAD: u8 = 1;
    pub const JUST_DIED: u8 = 63;
    pub const JUST_BORN: u8 = 64;
    pub const LONG_ALIVE: u8 = 127;
    pub const COUNT: usize = 128;
}

/// A rectangle of texels. Each texel is a block of 2^`level` cells a side, aligned to the origin so
/// that a pan does not change which cells share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub texels: Rect,
    pub level: u32,
}

impl Region {
    pub fn cells(self) -> Rect {
        Rect { min: self.texels.min << self.level, max: self.texels.max << self.level }
    }

    pub fn covers(self, other: Region) -> bool {
        self.level == other.level && self.texels.covers(other.texels)
    }
}

/// What a texel of several cells holds beside their highest shade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block {
    /// The highest shade among the dead cells.
    pub trail: u8,
    /// The share of cells that are alive, out of 255 and rounded up.
    pub density: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raster {
    /// The part of the region asked for that is within a texel of the box round the cells that
    /// have lived. It may be empty.
    pub region: Region,
    /// Each texel's highest shade, row by row.
    pub shades: Vec<u8>,
    /// In the same order; empty at level 0.
    pub blocks: Vec<Block>,
}

impl Raster {
    /// The shade of the texel that holds `cell`, if the raster reaches it.
    pub fn shade_at(&self, cell: Cell) -> Option<u8> {
        let (texel, texels) = (cell >> self.region.level, self.region.texels);
        let offset = texels.contains(texel).then(|| texel - texels.min)?;
        Some(self.shades[(offset.y * self.size().x + offset.x) as usize])
    }

    pub fn size(&self) -> I64Vec2 {
        self.region.texels.size()
    }
}
