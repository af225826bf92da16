//! A picture of part of the universe, in shades.

use std::ops::Range;

use glam::I64Vec2;

use crate::base::geometry::{Cell, Rect};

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

    /// For a square `side` texels wide, each of its rows that shows: the row's number, its columns
    /// that show, and their indices in a raster.
    #[inline(always)]
    pub(super) fn rows(
        self,
        place: I64Vec2,
        side: usize,
    ) -> impl Iterator<Item = (usize, Range<usize>, Range<usize>)> {
        let square = Rect::at(place * side as i64, I64Vec2::splat(side as i64));
        let shown =
            square.intersection(self.texels).unwrap_or(Rect::at(self.texels.min, Cell::ZERO));
        let (from, size) = ((shown.min - square.min).as_usizevec2(), shown.size().as_usizevec2());
        let (first, stride) = (self.index(shown.min), self.texels.size().x as usize);
        (0..size.y).map(move |row| {
            let to = first + row * stride;
            (from.y + row, from.x..from.x + size.x, to..to + size.x)
        })
    }

    /// Where one of its texels is in a raster.
    #[inline(always)]
    pub(super) fn index(self, texel: Cell) -> usize {
        let offset = texel - self.texels.min;
        (offset.y * self.texels.size().x + offset.x) as usize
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
    /// In the same order, each texel's lowest state above 0, or else 0. Empty for two states.
    pub states: Vec<u8>,
    /// Whether it shows only live cells, because their history would take too long to work out.
    pub lacks_trails: bool,
}

impl Raster {
    pub(super) fn blank(region: Region) -> Raster {
        let region = Region { texels: Rect::at(region.texels.min, Cell::ZERO), ..region };
        Raster {
            region,
            shades: Vec::new(),
            blocks: Vec::new(),
            states: Vec::new(),
            lacks_trails: false,
        }
    }

    /// The index of the texel that holds `cell`, if the raster reaches it.
    fn index_of(&self, cell: Cell) -> Option<usize> {
        let texel = cell >> self.region.level;
        self.region.texels.contains(texel).then(|| self.region.index(texel))
    }

    /// The state of the texel that holds `cell`.
    pub fn state_at(&self, cell: Cell) -> u8 {
        self.index_of(cell).map_or(0, |index| self.state(index))
    }

    pub fn state(&self, index: usize) -> u8 {
        self.states.get(index).copied().unwrap_or((self.shades[index] >= shade::JUST_BORN).into())
    }

    pub fn size(&self) -> I64Vec2 {
        self.region.texels.size()
    }
}
