//! Sets of a tile's neighbours, which say where a change in the tile can be seen.

use glam::I64Vec2;

use crate::base::geometry::Rect;
use crate::base::tile::{BitTile, SIDE, bit_run};

/// The offsets of a tile and its neighbours in reading order, so that the indices of opposite
/// directions add up to 8.
pub const AROUND: [I64Vec2; 9] = {
    let mut offsets = [I64Vec2::ZERO; 9];
    let mut index = 0;
    while index < 9 {
        offsets[index] = I64Vec2::new(index as i64 % 3 - 1, index as i64 / 3 - 1);
        index += 1;
    }
    offsets
};

/// The index of the tile itself in [`AROUND`].
pub const CENTRE: usize = 4;

/// A set of the tiles in [`AROUND`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Neighbours(u16);

impl Neighbours {
    /// The tiles that can see one of the cells of `plane`.
    #[inline(always)]
    pub fn of(plane: &BitTile) -> Neighbours {
        Neighbours::new(plane.columns(), plane.row(0), plane.row(SIDE - 1))
    }

    /// The tiles that can see some cell of a box, which is measured from the tile's corner.
    pub fn of_box(Rect { min, max }: Rect) -> Neighbours {
        let columns = bit_run(min.x as usize, (max.x - min.x) as usize);
        let only = |holds: bool| if holds { columns } else { 0 };
        Neighbours::new(columns, only(min.y == 0), only(max.y == SIDE as i64))
    }

    /// The tiles that can see some cells, given the columns that have any, and the top and bottom
    /// rows.
    #[inline(always)]
    pub fn new(columns: u64, top: u64, bottom: u64) -> Neighbours {
        let ends =
            |row: u64| (row & 1) as u16 | u16::from(row != 0) << 1 | ((row >> 63) as u16) << 2;

        Neighbours(ends(top) | ends(columns) << 3 | ends(bottom) << 6)
    }

    #[inline(always)]
    pub fn has(self, direction: usize) -> bool {
        self.0 >> direction & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}
