//! One generation of a cycle as tiles, and the differences between two.

use std::cmp::Ordering;

use crate::analysis::run::{Run, Stop};
use crate::base::geometry::{Cell, Rect};
use crate::base::tile::{BitTile, SIDE, TILE_LEVEL, Tile, TilePos, area_of, gather_bits};
use crate::pattern::Cells;

static NO_CELLS: Tile = Tile { occupied: BitTile::EMPTY, states: None };

#[derive(Clone)]
pub struct Phase {
    /// The tiles that have cells, in reading order.
    pub tiles: Vec<(TilePos, Tile)>,
    pub population: u64,
    pub bounds: Rect,
}

/// A tile that differs between two phases.
pub struct Change<'a> {
    pub pos: TilePos,
    pub before: &'a Tile,
    pub after: &'a Tile,
    /// The cells whose states differ.
    pub cells: BitTile,
}

impl Phase {
    pub fn of(run: &mut Run<'_>) -> Result<Phase, Stop> {
        let tiles = run.universe.listed_tiles()?;
        let (population, bounds) = run.outline();
        Ok(Phase { tiles, population: population as u64, bounds })
    }

    /// The number of cells in state 1.
    pub fn in_state_one(&self) -> u64 {
        self.tiles.iter().map(|(_, tile)| u64::from(state_one(tile).population())).sum()
    }

    pub fn to_cells(&self) -> Cells {
        Cells::of_tiles(self.tiles.iter().cloned())
    }

    /// Every occupied cell with its state, a tile at a time.
    pub fn states(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.tiles.iter().flat_map(|(pos, tile)| {
            let corner = area_of(*pos).min;
            cells_of(&tile.occupied).map(move |cell| (corner + cell, state_in(tile, cell)))
        })
    }

    pub fn state(&self, cell: Cell) -> u8 {
        let pos = cell >> TILE_LEVEL;
        let found = self.tiles.binary_search_by(|(other, _)| reading_order(*other, pos));
        found.map_or(0, |index| state_in(&self.tiles[index].1, cell - area_of(pos).min))
    }

    /// Calls `take` for each tile that differs in `next`.
    pub fn for_each_change(&self, next: &Phase, mut take: impl FnMut(&Change<'_>)) {
        let mut compare = |pos: TilePos, before: &Tile, after: &Tile| {
            if before.occupied != after.occupied || before.states != after.states {
                take(&Change { pos, before, after, cells: differing_cells(before, after) });
            }
        };
        let mut later = next.tiles.iter().peekable();
        for (pos, before) in &self.tiles {
            while let Some((new, after)) =
                later.next_if(|(other, _)| reading_order(*other, *pos).is_lt())
            {
                compare(*new, &NO_CELLS, after);
            }
            let after = later.next_if(|(other, _)| other == pos);
            compare(*pos, before, after.map_or(&NO_CELLS, |(_, tile)| tile));
        }
        for (new, after) in later {
            compare(*new, &NO_CELLS, after);
        }
    }
}

impl Change<'_> {
    /// The number of cells that enter or leave state 1.
    pub fn of_state_one(&self) -> u64 {
        state_one(self.before).combined(&state_one(self.after), |a, b| a ^ b).population().into()
    }
}

fn reading_order(a: TilePos, b: TilePos) -> Ordering {
    (a.y, a.x).cmp(&(b.y, b.x))
}

/// The positions of the bits that are set in `word`, from the lowest.
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

/// The cells that are set in `tile`, relative to its top-left corner.
pub fn cells_of(tile: &BitTile) -> impl Iterator<Item = Cell> {
    (0..SIDE).flat_map(|y| set_bits(tile.row(y)).map(move |x| Cell::new(x as i64, y as i64)))
}

/// The state of `cell`, which is relative to the top-left corner of `tile`.
fn state_in(tile: &Tile, cell: Cell) -> u8 {
    match &tile.states {
        Some(states) => states.0[cell.y as usize][cell.x as usize],
        None => (tile.occupied.row(cell.y as usize) >> cell.x & 1) as u8,
    }
}

fn state_one(tile: &Tile) -> BitTile {
    let Some(states) = &tile.states else { return tile.occupied };
    let mut cells = BitTile::EMPTY;
    for y in (0..SIDE).filter(|&y| tile.occupied.row(y) != 0) {
        *cells.row_mut(y) = gather_bits(&states.0[y].map(|state| u8::from(state == 1)));
    }
    cells
}

fn differing_cells(before: &Tile, after: &Tile) -> BitTile {
    let mut cells = before.occupied.combined(&after.occupied, |a, b| a ^ b);
    match (&before.states, &after.states) {
        (None, None) => {}
        (Some(old), Some(new)) => {
            for y in (0..SIDE).filter(|&y| old.0[y] != new.0[y]) {
                let differs: [u8; SIDE] =
                    std::array::from_fn(|x| u8::from(old.0[y][x] != new.0[y][x]));
                *cells.row_mut(y) = gather_bits(&differs);
            }
        }
        // One tile has only state 1, so every higher state in the other is a difference.
        _ => {
            for tile in [before, after] {
                cells = cells.union(&tile.occupied.combined(&state_one(tile), |a, b| a ^ b));
            }
        }
    }
    cells
}
