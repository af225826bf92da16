//! Reads and writes the cells of a forest's leaves, whether they are stored as bits or bytes.

use std::ops::Range;

use super::{EMPTY, Forest, Id, Leaf, QUADRANTS};
use crate::base::tile::{States, TILE_LEVEL, Tile};

/// How much a forest stores for each cell: a bit for two states, or a byte for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellSize {
    Bit,
    Byte,
}

impl CellSize {
    pub fn for_states(states: u16) -> CellSize {
        if states > 2 { CellSize::Byte } else { CellSize::Bit }
    }

    pub fn bits(self) -> usize {
        if self == CellSize::Bit { 1 } else { 8 }
    }

    /// The level of a leaf, which is 2 to this power cells a side.
    pub fn leaf_level(self) -> u32 {
        if self == CellSize::Bit { 5 } else { 3 }
    }

    pub fn leaf_side(self) -> usize {
        1 << self.leaf_level()
    }

    /// The state in column `x` of a packed row.
    pub fn state(self, row: u64, x: usize) -> u8 {
        (row >> (x * self.bits()) & ((1 << self.bits()) - 1)) as u8
    }
}

impl Forest {
    /// A row of a leaf, packed with the west cell in the lowest bits.
    #[inline(always)]
    pub fn row(&self, leaf: Id, y: usize) -> u64 {
        match self.cell_size {
            CellSize::Bit => self.leaf(leaf).row(y).into(),
            CellSize::Byte => self.leaf(leaf).words()[y],
        }
    }

    /// Finds or adds the leaf whose packed rows `row` gives.
    #[inline(always)]
    pub fn add_rows(&mut self, row: impl Fn(usize) -> u64) -> Id {
        let leaf = self.leaf_of_rows(row);
        self.add_leaf(&leaf)
    }

    #[inline(always)]
    pub(super) fn leaf_of_rows(&self, row: impl Fn(usize) -> u64) -> Leaf {
        match self.cell_size {
            CellSize::Bit => Leaf::from_rows(|y| row(y) as u32),
            CellSize::Byte => {
                Leaf::from_words(std::array::from_fn(|y| if y < 8 { row(y) } else { 0 }))
            }
        }
    }

    /// A mask with a bit for each cell of a leaf's row that is not in state 0.
    pub fn occupied_row(&self, leaf: Id, y: usize) -> u32 {
        let row = self.row(leaf, y);
        match self.cell_size {
            CellSize::Bit => row as u32,
            CellSize::Byte => {
                (0..8).map(|x| u32::from(CellSize::Byte.state(row, x) != 0) << x).sum()
            }
        }
    }

    pub(super) fn leaf_population(&self, leaf: Id) -> u32 {
        match self.cell_size {
            CellSize::Bit => self.leaf(leaf).population(),
            CellSize::Byte => (0..8).map(|y| self.occupied_row(leaf, y).count_ones()).sum(),
        }
    }

    /// The lowest state above 0 in part of a leaf. The part must not be empty.
    pub fn lowest_state(&self, leaf: Id, columns: Range<usize>, rows: Range<usize>) -> u8 {
        if self.cell_size == CellSize::Bit {
            return 1;
        }
        let states = rows
            .flat_map(|y| columns.clone().map(move |x| self.cell_size.state(self.row(leaf, y), x)));
        states.filter(|&state| state != 0).min().unwrap_or(0)
    }

    /// Expands a square of [`TILE_LEVEL`] into a tile.
    pub fn tile(&self, id: Id) -> Tile {
        if self.cell_size == CellSize::Bit {
            return self.plane(self.children(id)).into();
        }
        let mut states = Box::new(States::EMPTY);
        self.paint(id, TILE_LEVEL, (0, 0), &mut states);
        states.into()
    }

    /// Copies the cells of the square `id` into `states`, with its corner at (`left`, `top`).
    fn paint(&self, id: Id, level: u32, (left, top): (usize, usize), states: &mut States) {
        if id == EMPTY {
            return;
        }
        if level == self.cell_size.leaf_level() {
            for y in 0..8 {
                states.0[top + y][left..][..8].copy_from_slice(&self.row(id, y).to_le_bytes());
            }
        } else {
            for (child, at) in self.children(id).into_iter().zip(QUADRANTS) {
                let at = (at << (level - 1)).as_usizevec2();
                self.paint(child, level - 1, (left + at.x, top + at.y), states);
            }
        }
    }

    /// Finds or adds the square of [`TILE_LEVEL`] that has the cells of `tile`.
    pub fn add_tile(&mut self, tile: &Tile) -> Id {
        if self.cell_size == CellSize::Byte {
            return self.add_states(&tile.to_states(), TILE_LEVEL, (0, 0));
        }
        let corners = [(0, 0), (32, 0), (0, 32), (32, 32)];
        let leaves =
            corners.map(|(left, top)| self.add_leaf(&Leaf::cut(&tile.occupied, left, top)));
        self.join(leaves)
    }

    fn add_states(&mut self, states: &States, level: u32, (left, top): (usize, usize)) -> Id {
        if level == self.cell_size.leaf_level() {
            return self
                .add_rows(|y| u64::from_le_bytes(states.0[top + y][left..].as_chunks().0[0]));
        }
        let children = QUADRANTS.map(|at| {
            let at = (at << (level - 1)).as_usizevec2();
            self.add_states(states, level - 1, (left + at.x, top + at.y))
        });
        self.join(children)
    }
}
