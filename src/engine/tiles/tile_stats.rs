//! Counts and pictures the tiles, remembering what it learns about those that do not change.

use fearless_simd::{Level, Simd, dispatch};

use super::downsampled::{Canvas, DOWNSAMPLED_SIDE, Downsampled, SKETCH_LEVEL};
use super::faded_tiles::{FadedTile, FadedTiles};
use super::store::{ABSENT, Slot, Store};
use super::trail::Ages;
use crate::base::geometry::{Rect, include};
use crate::base::tile::{BitTile, SIDE, TILE_LEVEL, TilePos, area_of};
use crate::engine::{PopulationStats, Raster, Region};

/// What a picture is of. States are negated, so that the highest value is the lowest state above 0.
#[derive(Clone, Copy)]
enum Channel {
    Shades,
    States,
}

/// One generation of the tiles.
#[derive(Clone, Copy)]
pub struct Tiling<'a> {
    pub level: Level,
    pub store: &'a Store,
    pub parity: usize,
    pub ages: Option<&'a [Ages]>,
    pub faded_tiles: Option<&'a FadedTiles>,
    /// The cells whose ages those are.
    pub alive: &'a [BitTile],
    pub has_states: bool,
}

impl Tiling<'_> {
    #[inline(always)]
    fn cells(&self, slot: usize) -> &BitTile {
        &self.store.planes[self.parity][slot]
    }

    /// The box round `cells`, which are those of the tile in `slot`.
    #[inline(always)]
    fn bounds(&self, slot: usize, cells: &BitTile) -> Option<Rect> {
        let corner = area_of(self.store.places[slot]).min;
        cells.bounds().map(|rect| Rect::at(corner + rect.min, rect.size()))
    }

    #[inline(always)]
    fn values<S: Simd>(
        &self,
        simd: S,
        slot: usize,
        channel: Channel,
        values: &mut [[u8; SIDE]; SIDE],
    ) {
        match (channel, self.ages) {
            (Channel::Shades, Some(ages)) => ages[slot].shades(simd, &self.alive[slot], values),
            (Channel::Shades, None) => {
                Ages::newborn(self.cells(slot)).shades(simd, self.cells(slot), values)
            }
            (Channel::States, _) => {
                let states = self.store.bytes[self.parity].states[slot].0.as_flattened();
                for (value, state) in values.as_flattened_mut().iter_mut().zip(states) {
                    *value = state.wrapping_neg();
                }
            }
        }
    }

    /// The tiles that touch `places`.
    fn within(&self, places: Rect) -> Vec<(TilePos, Slot)> {
        let size = places.size();
        if size.x.saturating_mul(size.y) > self.store.len() as i64 {
            return self.store.tiles().filter(|&(place, _)| places.contains(place)).collect();
        }
        let found = places.cells().map(|place| (place, self.store.find(place)));
        found.filter(|&(_, slot)| slot != ABSENT).collect()
    }
}

/// What is known of each tile, for even and for odd generations, since a sleeping tile may blink.
#[derive(Clone, Default)]
pub struct TileStats {
    populations: Vec<[u16; 2]>,
    /// For each channel.
    sketches: [Vec<[Downsampled<DOWNSAMPLED_SIDE>; 2]>; 2],
    /// For each slot, which of those six are up to date.
    known: Vec<u8>,
    /// The last census.
    latest: PopulationStats,
    /// The generations since then.
    pub unseen: u64,
}

const COUNTED: u8 = 0b0001;
const SKETCHED: [u8; 2] = [0b0100, 0b1_0000];

impl TileStats {
    pub const BYTES_PER_TILE: usize =
        2 * (size_of::<u16>() + size_of::<Downsampled<DOWNSAMPLED_SIDE>>());

    pub fn make_room(&mut self, slot_count: usize) {
        self.known.resize(slot_count, 0);
    }

    pub fn forget(&mut self, slot: Slot) {
        self.known[slot as usize] = 0;
    }

    pub fn forget_shades(&mut self, slot: Slot) {
        self.known[slot as usize] &= !(SKETCHED[0] | SKETCHED[0] << 1);
    }

    /// Whether the fact has to be worked out now.
    #[inline(always)]
    fn learn(&mut self, slot: usize, fact: u8) -> bool {
        let unknown = self.known[slot] & fact == 0;
        self.known[slot] |= fact;
        unknown
    }

    pub fn stats(&mut self, tiling: Tiling<'_>) -> PopulationStats {
        if self.unseen > 0 {
            self.populations.resize(self.known.len(), Default::default());
            self.latest = dispatch!(tiling.level, _ => self.count(tiling));
        }
        self.latest
    }

    #[inline(always)]
    fn count(&mut self, tiling: Tiling<'_>) -> PopulationStats {
        // While every generation is seen, its live cells are all that can widen the box.
        let has_missed_some = std::mem::take(&mut self.unseen) > 1;
        let (mut population, mut occupied) = (0, None);
        let mut lived = tiling.ages.and(self.latest.lived);
        for slot in 0..self.known.len() {
            let place = tiling.store.places[slot];
            if self.learn(slot, COUNTED << tiling.parity) {
                self.populations[slot][tiling.parity] = tiling.cells(slot).population() as u16;
                if let Some(ages) = tiling.ages
                    && has_missed_some
                    && lived.is_none_or(|lived| !lived.covers(area_of(place)))
                    && let Some(bounds) = tiling.bounds(slot, &ages[slot].lived(tiling.cells(slot)))
                {
                    include(&mut lived, bounds);
                }
            }
            if self.populations[slot][tiling.parity] > 0 {
                population += u64::from(self.populations[slot][tiling.parity]);
                include(&mut occupied, Rect::at(place, TilePos::ONE));
            }
        }
        // Only the outermost tiles can hold an edge of the box.
        let mut live = None;
        for (slot, &place) in tiling.store.places.iter().enumerate() {
            if self.populations[slot][tiling.parity] > 0
                && occupied.is_some_and(|occupied| !occupied.grown(-1).contains(place))
                && let Some(bounds) = tiling.bounds(slot, tiling.cells(slot))
            {
                include(&mut live, bounds);
            }
        }
        for known in [live, tiling.faded_tiles.and_then(|faded_tiles| faded_tiles.bounds)]
            .into_iter()
            .flatten()
        {
            include(&mut lived, known);
        }
        PopulationStats { population: population.into(), live, lived }
    }

    pub fn raster(&mut self, tiling: Tiling<'_>, region: Region) -> Raster {
        let Some(Region { texels, level }) = region.cut_to(self.stats(tiling).lived) else {
            return Raster::blank(region);
        };

        let places = match level.checked_sub(TILE_LEVEL) {
            Some(up) => Rect { min: texels.min << up, max: texels.max << up },
            None => texels.in_blocks(TILE_LEVEL - level),
        };
        let tiles = tiling.within(places);
        let mut draw = |channel: Channel| {
            if level >= SKETCH_LEVEL {
                self.sketches[channel as usize].resize(self.known.len(), [Downsampled::BLANK; 2]);
            }
            let mut canvas = Canvas::new(Region { texels, level });
            dispatch!(tiling.level, simd => self.paint(simd, &tiling, &tiles, channel, &mut canvas));
            canvas
        };
        let negated = if tiling.has_states { draw(Channel::States).highest } else { Vec::new() };
        let mut canvas = draw(Channel::Shades);
        let faded_tiles: Vec<_> = tiling
            .faded_tiles
            .into_iter()
            .flat_map(|faded_tiles| faded_tiles.within(places))
            .collect();
        dispatch!(tiling.level, _ => paint_relics(&faded_tiles, &mut canvas));
        canvas.finish(negated.into_iter().map(u8::wrapping_neg).collect())
    }

    #[inline(always)]
    fn paint<S: Simd>(
        &mut self,
        simd: S,
        tiling: &Tiling<'_>,
        tiles: &[(TilePos, Slot)],
        channel: Channel,
        canvas: &mut Canvas,
    ) {
        let (mut shades, level) = ([[0; SIDE]; SIDE], canvas.region.level);
        for &(place, slot) in tiles {
            let slot = slot as usize;
            if level < SKETCH_LEVEL {
                tiling.values(simd, slot, channel, &mut shades);
                canvas.draw_near(place, &shades);
                continue;
            }
            if self.learn(slot, SKETCHED[channel as usize] << tiling.parity) {
                tiling.values(simd, slot, channel, &mut shades);
                self.sketches[channel as usize][slot][tiling.parity] =
                    Downsampled::reduced(&shades);
            }
            canvas.draw_far(place, &self.sketches[channel as usize][slot][tiling.parity]);
        }
    }
}

#[inline(always)]
fn paint_relics(faded_tiles: &[(TilePos, &FadedTile)], canvas: &mut Canvas) {
    for &(place, faded_tile) in faded_tiles {
        if canvas.region.level < SKETCH_LEVEL {
            canvas.draw_near(place, &faded_tile.shades());
        } else {
            canvas.draw_far(place, &faded_tile.downsampled);
        }
    }
}
