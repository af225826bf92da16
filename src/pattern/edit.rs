//! One change to the cells of a generation, kept tile by tile. It therefore costs what the tiles
//! that it touches cost, however large the box round them is.

use rustc_hash::FxHashMap;

use crate::base::geometry::{Cell, Rect};
use crate::base::tile::{BitTile, SIDE, States, TILE_LEVEL, Tile, TilePos};
use crate::rule::{Family, Rule};

/// New states for some of the cells of one tile.
#[derive(Clone)]
pub struct TileEdit {
    /// The cells that are written. `None` means all of them, which is usual inside a selection.
    written: Option<Box<BitTile>>,
    /// The new states. Every cell that is not written is in state 0 here.
    cells: Tile,
    /// The cells that were both drawn and erased, if there are any. They end as they may have been
    /// before, but still leave a trail.
    redrawn: Option<Box<BitTile>>,
}

impl TileEdit {
    /// Roughly the least memory that an edit takes for each tile that it touches.
    pub const MIN_BYTES: u64 = size_of::<TileEdit>() as u64 + 128;

    fn new() -> TileEdit {
        let written = Some(Box::new(BitTile::EMPTY));
        TileEdit { written, cells: BitTile::EMPTY.into(), redrawn: None }
    }

    fn written(&self) -> &BitTile {
        self.written.as_deref().unwrap_or(&BitTile::FULL)
    }

    pub fn redrawn(&self) -> &BitTile {
        self.redrawn.as_deref().unwrap_or(&BitTile::EMPTY)
    }

    /// Roughly the memory that it takes, with its place in a map.
    pub fn bytes(&self) -> u64 {
        let masks = usize::from(self.written.is_some()) + usize::from(self.redrawn.is_some());
        let states = usize::from(self.cells.states.is_some());
        TileEdit::MIN_BYTES + (masks * size_of::<BitTile>() + states * size_of::<States>()) as u64
    }

    fn set(&mut self, x: usize, y: usize, state: u8) {
        if let Some(written) = &mut self.written {
            *written.row_mut(y) |= 1 << x;
        }
        if state > 1 && self.cells.states.is_none() {
            self.cells.states = Some(Box::new(self.cells.to_states()));
        }
        if let Some(states) = &mut self.cells.states {
            states.0[y][x] = state;
        }
        let row = self.cells.occupied.row_mut(y);
        *row = *row & !(1 << x) | u64::from(state != 0) << x;
    }

    fn erase(&mut self, mask: &BitTile) {
        self.cells = overlaid(&self.cells, &BitTile::EMPTY.into(), mask);
        self.written = unless(BitTile::FULL, self.written().union(mask));
    }

    /// `tile` with this edit made.
    pub fn applied_to(&self, tile: &Tile) -> Tile {
        overlaid(tile, &self.cells, self.written())
    }

    /// One edit with the effect of this one and then `later`, in a pattern of `rule`.
    pub fn followed_by(&self, later: &TileEdit, rule: &Rule) -> TileEdit {
        let twice = self.written().combined(later.written(), |first, second| first & second);
        let differing = alive(&self.cells, rule).combined(&alive(&later.cells, rule), |a, b| a ^ b);
        let redrawn = twice.combined(&differing, |twice, differs| twice & differs);
        TileEdit {
            written: unless(BitTile::FULL, self.written().union(later.written())),
            cells: later.applied_to(&self.cells),
            redrawn: unless(BitTile::EMPTY, redrawn.union(self.redrawn()).union(later.redrawn())),
        }
    }

    /// Whether making this edit on top of `earlier` leaves no trace of that one.
    pub fn supersedes(&self, earlier: &TileEdit) -> bool {
        let covers = |all: &BitTile, part: &BitTile| all.union(part) == *all;
        covers(self.written(), earlier.written()) && covers(self.redrawn(), earlier.redrawn())
    }
}

/// Boxes `mask`, unless it is the `usual` one, which needs no memory.
fn unless(usual: BitTile, mask: BitTile) -> Option<Box<BitTile>> {
    (mask != usual).then(|| Box::new(mask))
}

/// The cells of `above` where `mask` has a cell, and those of `below` elsewhere.
fn overlaid(below: &Tile, above: &Tile, mask: &BitTile) -> Tile {
    if below.states.is_none() && above.states.is_none() {
        let kept = below.occupied.combined(mask, |cells, mask| cells & !mask);
        return kept.union(&above.occupied.combined(mask, |cells, mask| cells & mask)).into();
    }
    let mut states = Box::new(below.to_states());
    let above = above.to_states();
    for (y, row) in states.0.iter_mut().enumerate() {
        for x in (0..SIDE).filter(|x| mask.row(y) >> x & 1 == 1) {
            row[x] = above.0[y][x];
        }
    }
    states.into()
}

/// The cells whose deaths leave trails. Under a History rule those are the odd states.
fn alive(tile: &Tile, rule: &Rule) -> BitTile {
    match &tile.states {
        Some(states) if rule.family() == Family::History => {
            Tile::from(Box::new(States(states.0.map(|row| row.map(|state| state % 2))))).occupied
        }
        _ => tile.occupied,
    }
}

/// A change that is being put together. Where a cell is given twice, the later state counts.
#[derive(Clone, Default)]
pub struct Edit {
    tiles: Vec<(TilePos, Box<TileEdit>)>,
    /// Where each tile is in that list.
    indices: FxHashMap<TilePos, usize>,
    /// The index of the tile that was changed last, which usually holds the next cell too.
    latest: usize,
    bytes: u64,
}

impl Edit {
    pub fn set(&mut self, cell: Cell, state: u8) {
        let [x, y] = cell.to_array().map(|at| at as usize % SIDE);
        self.change_tile(cell >> TILE_LEVEL, |tile| tile.set(x, y, state));
    }

    /// Erases the part of `area` that lies in the tile at `pos`.
    pub fn erase_in_tile(&mut self, pos: TilePos, area: Rect) {
        self.change_tile(pos, |tile| tile.erase(&BitTile::part_of(area, pos)));
    }

    fn change_tile(&mut self, pos: TilePos, change: impl FnOnce(&mut TileEdit)) {
        if self.tiles.get(self.latest).is_none_or(|(latest, _)| *latest != pos) {
            self.latest = *self.indices.entry(pos).or_insert_with(|| {
                let tile = Box::new(TileEdit::new());
                self.bytes += tile.bytes();
                self.tiles.push((pos, tile));
                self.tiles.len() - 1
            });
        }
        let (_, tile) = &mut self.tiles[self.latest];
        self.bytes -= tile.bytes();
        change(tile);
        self.bytes += tile.bytes();
    }

    /// Roughly the memory that the edit takes.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn tiles(&self) -> impl Iterator<Item = (TilePos, &TileEdit)> {
        self.tiles.iter().map(|(pos, tile)| (*pos, &**tile))
    }

    pub fn into_tiles(self) -> impl Iterator<Item = (TilePos, TileEdit)> {
        self.tiles.into_iter().map(|(pos, tile)| (pos, *tile))
    }
}

impl FromIterator<(Cell, u8)> for Edit {
    fn from_iter<I: IntoIterator<Item = (Cell, u8)>>(cells: I) -> Edit {
        let mut edit = Edit::default();
        for (cell, state) in cells {
            edit.set(cell, state);
        }
        edit
    }
}
