//! One bit for each cell of a 64×64 tile.

use bytemuck::{Pod, Zeroable};
use glam::I64Vec2;

use crate::geometry::{Cell, Rect};

/// A tile is 2^`TILE_LEVEL` cells a side.
pub const TILE_LEVEL: u32 = 6;
pub const SIDE: usize = 1 << TILE_LEVEL;

/// A tile's address: its top-left cell divided by the side.
pub type Place = I64Vec2;

pub fn area_of(place: Place) -> Rect {
    Rect::at(place << TILE_LEVEL, I64Vec2::splat(SIDE as i64))
}

/// A row is a `u64` with the west cell in bit 0. Row `8 * lane + index` is in lane `lane` of vector
/// `index`, so the rows above and below a whole vector are the vectors before and after it, and
/// only the first and last need their lanes moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Plane(pub [[u64; 8]; 8]);

impl Plane {
    pub const EMPTY: Plane = Plane([[0; 8]; 8]);
    pub const FULL: Plane = Plane([[!0; 8]; 8]);

    /// The cells of `rect`, which lies within the tile at the origin.
    pub fn filled(rect: Rect) -> Plane {
        let mut plane = Plane::EMPTY;
        let row = bit_run(rect.min.x as usize, rect.size().x as usize);
        (rect.min.y..rect.max.y).for_each(|y| *plane.row_mut(y as usize) = row);
        plane
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u64 {
        self.0[y % 8][y / 8 % 8]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[y % 8][y / 8 % 8]
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64; SIDE] {
        bytemuck::cast_ref(self)
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64; SIDE] {
        bytemuck::cast_mut(self)
    }

    /// A bit for each column that has a cell.
    #[inline(always)]
    pub fn columns(&self) -> u64 {
        self.words().iter().fold(0, |columns, word| columns | word)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.columns() == 0
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    /// The box round the cells, from the tile's corner.
    #[inline(always)]
    pub fn bounds(&self) -> Option<Rect> {
        let columns = self.columns();
        let right = columns.checked_ilog2()? + 1;
        let top = (0..SIDE).find(|&y| self.row(y) != 0)?;
        let bottom = (0..SIDE).rfind(|&y| self.row(y) != 0)? + 1;
        Some(Rect {
            min: Cell::new(columns.trailing_zeros().into(), top as i64),
            max: Cell::new(right.into(), bottom as i64),
        })
    }
}

/// `length` bits, from 1 to 64, starting at bit `start`.
pub fn bit_run(start: usize, length: usize) -> u64 {
    u64::MAX >> (SIDE - length) << start
}
