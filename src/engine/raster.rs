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
    /// The part that is within a texel of `cells`, if there is any.
    pub(super) fn cut_to(self, cells: Option<Rect>) -> Option<Region> {
        Some(Region {
            texels: cells?.in_blocks(self.level).grown(1).intersection(self.texels)?,
            ..self
        })
    }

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

impl Block {
    /// The density of a block of this `level` that has `live` cells.
    #[inline(always)]
    pub(super) fn density(live: u128, level: u32) -> u8 {
        // In a vast block only the top bits of the count matter, and whether there is a cell at all.
        let dropped = (2 * level).saturating_sub(48);
        let (count, shift) =
            (((live >> dropped) as u64).max(u64::from(live > 0)), 2 * level - dropped);
        ((count * 255 + (1 << shift) - 1) >> shift) as u8
    }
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
    /// Whether it shows only live cells, because their history would take too long to work out.
    pub lacks_trails: bool,
}

impl Raster {
    pub(super) fn blank(region: Region) -> Raster {
        let region = Region { texels: Rect::at(region.texels.min, Cell::ZERO), ..region };
        Raster { region, shades: Vec::new(), blocks: Vec::new(), lacks_trails: false }
    }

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
