//! Records which cells of an oscillator change, to find its rotor, its stator and its maps.

use rustc_hash::FxHashMap;

use super::RotorAndStator;
use super::histories::{Histories, Row};
use super::phase::{Change, Phase, cells_of, set_bits};
use crate::analysis::{CellMap, Maps};
use crate::base::geometry::{Cell, Rect};
use crate::base::tile::{BitTile, SIDE, TilePos, area_of};
use crate::rule::Rule;

/// An oscillator with more active cells than this has no maps.
const MAX_MAPPED_CELLS: u64 = 1 << 22;
/// The memory that a cell takes in the two maps.
const MAPPED_CELL_BYTES: u64 = 2 * size_of::<(Cell, u64)>() as u64;

/// What has happened in one tile.
struct TileActivity {
    changed: BitTile,
    /// Where the histories of each row's cells are, once one of them has changed.
    rows: [Option<Row>; SIDE],
}

pub struct Activity<'a> {
    first: &'a Phase,
    period: u64,
    max_memory: u64,
    /// The tiles in which a cell has changed. It is `None` once they have outgrown the memory.
    tiles: Option<FxHashMap<TilePos, Box<TileActivity>>>,
    /// It is `None` under a rule of more than two states, and once it has outgrown the memory.
    histories: Option<Histories>,
}

impl<'a> Activity<'a> {
    pub fn new(first: &'a Phase, rule: &Rule, period: u64, max_memory: u64) -> Activity<'a> {
        let histories = (rule.states() == 2).then(|| Histories::new(period));
        Activity { first, period, max_memory, tiles: Some(FxHashMap::default()), histories }
    }

    pub fn record(&mut self, change: &Change<'_>) {
        let Some(tiles) = &mut self.tiles else { return };
        let tile = tiles.entry(change.pos).or_insert_with(|| {
            Box::new(TileActivity { changed: BitTile::EMPTY, rows: [None; SIDE] })
        });
        tile.changed = tile.changed.union(&change.cells);
        if let Some(histories) = &mut self.histories {
            let changed_rows =
                (0..SIDE).fold(0, |rows, y| rows | u64::from(change.cells.row(y) != 0) << y);
            for y in set_bits(changed_rows) {
                let row = *tile.rows[y].get_or_insert_with(|| histories.add_row());
                histories.record(row, change.before.occupied.row(y), change.after.occupied.row(y));
            }
        }
        self.keep_within_memory();
    }

    pub fn end_generation(&mut self) {
        if let Some(histories) = &mut self.histories {
            histories.end_generation();
        }
    }

    /// Gives up the maps, and then the rotor too, rather than pass the memory limit.
    fn keep_within_memory(&mut self) {
        let tile_count = self.tiles.as_ref().map_or(0, FxHashMap::len);
        let tile_bytes = (tile_count * size_of::<TileActivity>()) as u64;
        self.histories.take_if(|histories| tile_bytes + histories.bytes() > self.max_memory);
        self.tiles.take_if(|_| tile_bytes > self.max_memory);
    }

    /// The cells that never change, a tile at a time.
    fn stator(&self) -> Option<impl Iterator<Item = (TilePos, BitTile)>> {
        let tiles = self.tiles.as_ref()?;
        Some(self.first.tiles.iter().map(|(pos, first)| {
            let changed = tiles.get(pos).map_or(&BitTile::EMPTY, |tile| &tile.changed);
            (*pos, first.occupied.combined(changed, |occupied, changed| occupied & !changed))
        }))
    }

    pub fn rotor_and_stator(&self) -> Option<RotorAndStator> {
        let tiles = self.tiles.as_ref()?.values();
        Some(RotorAndStator {
            rotor: tiles.map(|tile| u64::from(tile.changed.population())).sum(),
            stator: self.stator()?.map(|(_, cells)| u64::from(cells.population())).sum(),
        })
    }

    /// The maps of the oscillator, whose phases all lie in `area`, after one whole period.
    pub fn maps(&self, area: Rect) -> Option<Maps> {
        let histories = self.histories.as_ref()?;
        let RotorAndStator { rotor, stator } = self.rotor_and_stator()?;
        let count = rotor + stator;
        let spare_memory = self.max_memory.saturating_sub(histories.bytes());
        if count > MAX_MAPPED_CELLS.min(spare_memory / MAPPED_CELL_BYTES) {
            return None;
        }
        let mut periods = Vec::with_capacity(count as usize);
        let mut frequencies = Vec::with_capacity(count as usize);
        for (pos, cells) in self.stator()? {
            for cell in cells_of(&cells).map(|cell| area_of(pos).min + cell) {
                periods.push((cell, 1));
                frequencies.push((cell, self.period));
            }
        }
        for (&pos, tile) in self.tiles.as_ref()? {
            for within in cells_of(&tile.changed) {
                let cell = area_of(pos).min + within;
                let row = tile.rows[within.y as usize]?;
                let x = within.x as usize;
                periods.push((cell, histories.own_period(row, x)));
                frequencies.push((cell, histories.frequency(row, x, self.first.state(cell) != 0)));
            }
        }
        Some(Maps {
            period: CellMap::of_periods(area, periods, self.period),
            frequency: CellMap::of_frequencies(area, frequencies, self.period),
        })
    }
}
