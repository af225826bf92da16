//! The trails of tiles in which nothing is left and nothing fades any more.
//!
//! An escaping glider leaves such tiles without end. Here they cost a step nothing, those that are
//! alike share their memory, and so does a copy of the whole.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::downsampled::{DOWNSAMPLED_SIDE, Downsampled};
use super::reach::AROUND;
use super::trail::Ages;
use crate::base::geometry::{Rect, include};
use crate::base::tile::{BitTile, SIDE, TilePos, area_of};
use crate::engine::shade;

/// A district is 2 to this power tiles a side, and is copied when it is changed.
const CHUNK_LEVEL: u32 = 5;

pub struct FadedTile {
    lived: BitTile,
    pub downsampled: Downsampled<DOWNSAMPLED_SIDE>,
}

impl FadedTile {
    fn new(lived: BitTile) -> FadedTile {
        let mut faded_tile = FadedTile { lived, downsampled: Downsampled::BLANK };
        faded_tile.downsampled = Downsampled::reduced(&faded_tile.shades());
        faded_tile
    }

    #[inline(always)]
    pub fn shades(&self) -> [[u8; SIDE]; SIDE] {
        let row = |cells: u64| std::array::from_fn(|x| (cells >> x & 1) as u8 * shade::LONG_DEAD);
        std::array::from_fn(|y| row(self.lived.row(y)))
    }
}

type Chunk = FxHashMap<TilePos, Arc<FadedTile>>;

#[derive(Clone, Default)]
pub struct FadedTiles {
    chunks: FxHashMap<TilePos, Arc<Chunk>>,
    /// The box round every cell that has been in one.
    pub bounds: Option<Rect>,
    /// Roughly.
    pub bytes: usize,
}

impl FadedTiles {
    const ENTRY_BYTES: usize = 2 * size_of::<(TilePos, Arc<FadedTile>)>();

    fn get(&self, place: TilePos) -> Option<&Arc<FadedTile>> {
        self.chunks.get(&(place >> CHUNK_LEVEL))?.get(&place)
    }

    pub fn add(&mut self, place: TilePos, lived: BitTile) {
        let Some(bounds) = lived.bounds() else { return };
        include(&mut self.bounds, Rect::at(area_of(place).min + bounds.min, bounds.size()));
        let mut near = AROUND.iter().filter_map(|&way| self.get(place + way));
        let twin = near.find(|other| other.lived == lived).cloned();
        self.bytes += Self::ENTRY_BYTES + if twin.is_some() { 0 } else { size_of::<FadedTile>() };
        let chunk = self.chunks.entry(place >> CHUNK_LEVEL).or_default();
        Arc::make_mut(chunk).insert(place, twin.unwrap_or_else(|| Arc::new(FadedTile::new(lived))));
    }

    /// The ages that a new tile at `place` starts with.
    pub fn take(&mut self, place: TilePos) -> Option<Ages> {
        self.get(place)?;
        let chunk = self.chunks.get_mut(&(place >> CHUNK_LEVEL))?;
        let faded_tile = Arc::make_mut(chunk).remove(&place)?;
        let own = if Arc::strong_count(&faded_tile) == 1 { size_of::<FadedTile>() } else { 0 };
        self.bytes = self.bytes.saturating_sub(Self::ENTRY_BYTES + own);
        Some(Ages::long_dead(&faded_tile.lived))
    }

    pub fn within(&self, places: Rect) -> impl Iterator<Item = (TilePos, &FadedTile)> {
        let wanted = places.in_blocks(CHUNK_LEVEL);
        let chunks = self.chunks.iter().filter(move |(place, _)| wanted.contains(**place));
        let faded_tiles = chunks.flat_map(|(_, chunk)| chunk.iter());
        faded_tiles
            .map(|(&place, faded_tile)| (place, &**faded_tile))
            .filter(move |(place, _)| places.contains(*place))
    }

    /// What a copy takes beside what it shares.
    pub fn copy_bytes(&self) -> usize {
        self.chunks.capacity() * size_of::<(TilePos, Arc<Chunk>)>()
    }
}
