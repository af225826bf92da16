//! A copy of a rectangle of cells, a byte each, for a kernel to read.

use std::ops::Range;

use crate::base::geometry::{Cell, Rect};
use crate::base::tile::{SIDE, States};

pub struct Window {
    pub area: Rect,
    /// The states, row by row, with spare bytes so that a read of several cells can pass the end.
    pub states: Vec<u8>,
}

impl Default for Window {
    fn default() -> Window {
        Window { area: Rect::at(Cell::ZERO, Cell::ZERO), states: Vec::new() }
    }
}

impl Window {
    #[inline(always)]
    pub fn clear(&mut self, area: Rect) {
        self.area = area;
        self.states.clear();
        self.states.resize(area.size().element_product() as usize + SIDE, 0);
    }

    #[inline(always)]
    pub fn width(&self) -> usize {
        self.area.size().x as usize
    }

    #[inline(always)]
    pub fn index(&self, cell: Cell) -> usize {
        let offset = (cell - self.area.min).as_usizevec2();
        offset.y * self.width() + offset.x
    }

    /// A tile's width of cells, from this index on.
    #[inline(always)]
    pub fn row(&self, index: usize) -> &[u8; SIDE] {
        &self.states[index..][..SIDE].as_chunks().0[0]
    }

    /// Copies `part` of a tile, so that its top-left cell is at `to`.
    #[inline(always)]
    pub fn copy(&mut self, tile: &States, part: Rect, to: Cell) {
        let from = part.min.as_usizevec2() % SIDE;
        let size = part.size().as_usizevec2();
        let start = self.index(to);
        let width = self.width();
        let rows = &tile.0[from.y..][..size.y];
        let out = &mut self.states[start..];
        match size.x {
            SIDE => copy_rows::<SIDE>(rows, 0..SIDE, out, width),
            1 => copy_rows::<1>(rows, from.x..from.x + 1, out, width),
            length @ 2..4 => copy_rows::<2>(rows, from.x..from.x + length, out, width),
            length @ 4..16 => copy_rows::<4>(rows, from.x..from.x + length, out, width),
            length => copy_rows::<16>(rows, from.x..from.x + length, out, width),
        }
    }
}

/// Copies `columns` in strips that are `N` wide, the last of which may overlap. A constant width
/// lets the compiler avoid calling `memcpy`.
#[inline(always)]
fn copy_rows<const N: usize>(
    rows: &[[u8; SIDE]],
    columns: Range<usize>,
    out: &mut [u8],
    width: usize,
) {
    for strip in 0..columns.len().div_ceil(N) {
        let x = (strip * N).min(columns.len() - N);
        for (y, row) in rows.iter().enumerate() {
            out[y * width + x..][..N].copy_from_slice(&row[columns.start + x..][..N]);
        }
    }
}
