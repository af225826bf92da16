//! The tile engine: an edgeless universe of 64×64 tiles, with a bit or a byte for each cell.
//!
//! A tile keeps two generations, and each step overwrites the older. If nothing that a tile can see
//! differs from two generations ago, its next generation is the one that it already holds, so it
//! sleeps. Still lifes and blinkers, which are most of any settled soup, therefore cost nothing.
//! A tile that does change wakes those neighbours that can see the change, creating them if need
//! be, and tiles that have emptied are swept away from time to time.

mod bits;
mod border;
mod bytes;
mod downsampled;
mod faded_tiles;
mod reach;
mod schedule;
mod step;
mod store;
mod tile_stats;
mod trail;

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::Level;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

pub use trail::MEMORY;

use super::kernels::{Kernels, Logic};
use super::{
    BirthsDeaths, CompiledRule, Limit, Options, PopulationStats, Raster, Region, Slice, Work,
};
use crate::base::geometry::{Rect, include};
use crate::base::tile::{BitTile, States, TILE_LEVEL, Tile, TilePos, area_of};
use crate::quadtree::Depth;
use crate::rule::Family;
use border::Border;
use reach::Reach;
use schedule::Schedule;
use store::{ABSENT, Slot, Store};
use tile_stats::{TileStats, Tiling};
use trail::{Ages, Trails};

/// The work of a generation, apart from its tiles.
const GENERATION_WORK: Work = 60;

/// The least and the most work between returns to the caller.
const SLICE_WORK: [Work; 2] = [200_000, 10_000_000];

/// The work of a generation in which this many tiles are awake.
pub fn rate(compiled_rule: &CompiledRule, awake: usize) -> f64 {
    (GENERATION_WORK + compiled_rule.kernels.tile_work() * awake as Work) as f64
}

fn tile_bytes(compiled_rule: &CompiledRule, options: Options) -> usize {
    const BOOKKEEPING: usize = 128;
    let ages = if options.shades { size_of::<Ages>() } else { 0 };
    let states = if compiled_rule.depth() == Depth::Byte {
        size_of::<States>() + size_of::<BitTile>()
    } else {
        0
    };
    2 * (size_of::<BitTile>() + states) + TileStats::BYTES_PER_TILE + BOOKKEEPING + ages
}

/// How many tiles the memory has room for.
pub fn most(compiled_rule: &CompiledRule, options: Options) -> usize {
    (options.max_memory / tile_bytes(compiled_rule, options) as u64).min(u64::from(Slot::MAX / 2))
        as usize
}

/// The cells that have ages. History's dead states are not among them, so that they can fade.
fn aged<'a>(store: &'a Store, compiled_rule: &CompiledRule, parity: usize) -> &'a [BitTile] {
    if compiled_rule.rule.family() == Family::History {
        &store.bytes[parity].alive
    } else {
        &store.planes[parity]
    }
}

#[derive(Clone)]
pub struct Tiles {
    level: Level,
    options: Options,
    /// The parity of its generation says which of the store's planes are the present ones.
    pub compiled_rule: CompiledRule,
    store: Store,
    schedule: Schedule,
    borders: Vec<Option<Box<Border>>>,
    border_copy: Box<[BitTile; 9]>,
    trails: Option<Trails>,

    tile_stats: TileStats,
    /// Tiles that were written rather than computed. They have no true past to repeat, so they
    /// stay awake for a second generation.
    edited: Vec<Slot>,
    /// A tile that had live cells when last asked, which spares searching for one.
    witness: Slot,
    /// The number of tiles at which the next sweep is due.
    sweep_at: usize,
    /// The tiles stepped in the latest generation, and the change in each.
    stepped: Vec<Slot>,
    changes: Vec<Reach>,
    work: Work,
}

impl Tiles {
    pub fn new(
        compiled_rule: CompiledRule,
        cells: impl Iterator<Item = (TilePos, Tile)>,
        options: Options,
        level: Level,
    ) -> Result<Tiles, Limit> {
        let mut tiles = Tiles {
            level,
            options,
            store: Store::new(compiled_rule.depth()),

            compiled_rule,
            schedule: Schedule::default(),
            borders: Vec::new(),
            border_copy: Box::new([BitTile::EMPTY; 9]),
            trails: options.shades.then(Trails::default),
            tile_stats: TileStats::default(),
            edited: Vec::new(),
            witness: ABSENT,
            sweep_at: 0,
            stepped: Vec::new(),
            changes: Vec::new(),
            work: 0,
        };
        tiles.make_room();
        tiles.load(cells)?;
        Ok(tiles)
    }

    fn load(&mut self, cells: impl Iterator<Item = (TilePos, Tile)>) -> Result<(), Limit> {
        let parity = self.compiled_rule.parity();
        for (place, tile) in cells {
            let slot = self.obtain(place)?;
            self.write(slot, &tile);
        }
        if let Some(grid) =
            self.compiled_rule.rule.grid.filter(|_| self.compiled_rule.rule.fills_space())
        {
            // Empty space does not stay so, and none of it may be swept away.
            self.sweep_at = usize::MAX;
            for place in grid.area.in_blocks(TILE_LEVEL).cells() {
                let slot = self.obtain(place)?;
                self.schedule.wake(slot);
            }
        }
        self.edited = (1..self.store.slot_count() as Slot).collect();
        self.stepped.clone_from(&self.edited);

        if let Some(trails) = &mut self.trails {
            let alive = aged(&self.store, &self.compiled_rule, parity);
            trails
                .ages
                .iter_mut()
                .zip(alive)
                .for_each(|(ages, cells)| *ages = Ages::newborn(cells));
        }
        let boxes: Vec<Option<Rect>> =
            self.store.planes[parity][1..].iter().map(BitTile::bounds).collect();
        self.note_changes(&boxes);
        self.spread_changes();
        self.tile_stats.unseen = 1;
        Ok(())
    }

    fn make_room(&mut self) {
        let slot_count = self.store.slot_count();
        self.schedule.make_room(slot_count);
        self.tile_stats.make_room(slot_count);
        self.borders.resize_with(slot_count, || None);

        self.trails.iter_mut().for_each(|trails| trails.make_room(slot_count));
    }

    /// The slot of the tile at `place`, which is created if it does not exist.
    fn obtain(&mut self, place: TilePos) -> Result<Slot, Limit> {
        let found = self.store.find(place);
        if found != ABSENT {
            return Ok(found);
        }
        // The outermost tiles stay unused, so that no tile is at the edge of an unlimited grid.
        if !Rect::EVERYWHERE.covers(area_of(place).padded(self.compiled_rule.rule.reach())) {
            return Err(Limit::Coordinates);
        }
        if self.room() == 0 {
            return Err(Limit::Memory(self.options.max_memory));
        }
        let slot = self.store.insert(place);
        self.make_room();
        self.borders[slot as usize] =
            self.compiled_rule.rule.grid.and_then(|grid| Border::of(&grid, place));
        self.trails.iter_mut().for_each(|trails| trails.revive(slot, place));
        self.tile_stats.forget(slot);
        Ok(slot)
    }

    /// Creates and wakes the tiles that the last generation reached.
    fn grow(&mut self) -> Result<(), Limit> {
        if !self.schedule.wanted.is_empty() && self.store.len() >= self.sweep_at {
            self.sweep();
        }
        while let Some(&place) = self.schedule.wanted.last() {
            if self
                .compiled_rule
                .rule
                .grid
                .is_none_or(|grid| grid.area.intersection(area_of(place)).is_some())
            {
                let slot = self.obtain(place)?;
                self.schedule.wake(slot);
            }
            self.schedule.wanted.pop();
        }
        Ok(())
    }

    /// How many more tiles the memory has room for.
    fn room(&self) -> usize {
        let faded_tiles = self.trails.as_ref().map_or(0, |trails| trails.faded_tiles.bytes);
        let used = self.store.len() + faded_tiles / tile_bytes(&self.compiled_rule, self.options);
        most(&self.compiled_rule, self.options).saturating_sub(used)
    }

    fn sweep(&mut self) {
        let is_unused = |&(_, slot): &(TilePos, Slot)| {
            !self.schedule.is_awake(slot)
                && self.trails.as_ref().is_none_or(|trails| trails.has_faded(slot))
                && self.store.planes.iter().all(|planes| planes[slot as usize].is_empty())
        };
        for (place, slot) in self.store.tiles().filter(is_unused).collect::<Vec<_>>() {
            self.trails.iter_mut().for_each(|trails| trails.retire(slot, place));
            self.store.remove(slot);
        }
        let kept = self.store.len();
        self.sweep_at = kept + (kept / 2 + 64).min(self.room() / 2);
    }

    /// Brings the ages up to the generation just computed, after which `remaining` are to come.
    fn age(&mut self, remaining: u64) {
        let Some(trails) = &mut self.trails else { return };
        let [before, now] = [1, 0]
            .map(|back| aged(&self.store, &self.compiled_rule, self.compiled_rule.parity() ^ back));
        if remaining >= MEMORY {
            trails.skim(self.level, &self.stepped, before, now);
        } else {
            trails.fading().iter().for_each(|&slot| self.tile_stats.forget_shades(slot));
            trails.advance(self.level, before, now);
        }
    }

    fn stats_and_tiling(&mut self) -> (&mut TileStats, Tiling<'_>) {
        let ages = self.trails.as_ref().map(|trails| &trails.ages[..]);
        let (parity, has_states) =
            (self.compiled_rule.parity(), self.compiled_rule.rule.states() > 2);
        let faded_tiles = self.trails.as_ref().map(|trails| &trails.faded_tiles);
        let alive = aged(&self.store, &self.compiled_rule, parity);
        (
            &mut self.tile_stats,
            Tiling {
                level: self.level,
                store: &self.store,
                parity,
                ages,
                faded_tiles,
                alive,
                has_states,
            },
        )
    }

    /// From this many awake tiles up, threads share them.
    fn shared_from(&self) -> usize {
        match *self.compiled_rule.kernels {
            // Adders are so quick that moving tiles between the cores' caches takes most of the gain.
            Kernels::Bits([Logic::Counting(_), _]) => 4096,
            Kernels::Bits(_) => 512,
            _ => (50_000 / self.compiled_rule.kernels.tile_work()) as usize,
        }
    }

    /// Takes some of `remaining` generations. It stops early at the last death.
    pub fn step_on(&mut self, remaining: &BigUint, cancel: &AtomicBool) -> (Slice, Option<Limit>) {
        if self.stepped.len() < self.shared_from() {
            return self.step_here(remaining, cancel);
        }
        // Handing work to the pool from outside takes as long as a generation, so do it just once.
        rayon::scope(|_| self.step_here(remaining, cancel))
    }

    fn step_here(&mut self, remaining: &BigUint, cancel: &AtomicBool) -> (Slice, Option<Limit>) {
        let (started_alive, work_before) = (!self.is_over(), self.work);
        let budget = (self.work / 2).clamp(SLICE_WORK[0], SLICE_WORK[1]);
        let wanted = remaining.to_u64().unwrap_or(u64::MAX);
        let (mut done, mut skipped, mut limit) = (0, BigUint::ZERO, None);
        while done < wanted && self.work - work_before < budget && !cancel.load(Ordering::Relaxed) {
            limit = self.step().err();
            if limit.is_some() {
                break;
            }
            done += 1;
            self.age(wanted - done);
            self.work += GENERATION_WORK
                + self.compiled_rule.kernels.tile_work() * self.stepped.len() as Work
                + self.store.len() as Work / 32;
            if started_alive && self.is_over() {
                break;
            }
            if self.stepped.is_empty() && wanted - done > MEMORY + 1 {
                // Everything repeats from here on, so pairs of generations can be passed over.
                skipped = (remaining - done - MEMORY) >> 1 << 1;
                break;
            }
        }
        (Slice { generations: skipped + done, work: self.work - work_before }, limit)
    }

    /// Takes a few generations, whatever happens in them.
    pub fn replay(&mut self, generations: u64) -> Result<(), Limit> {
        (0..generations).rev().try_for_each(|remaining| self.step().map(|()| self.age(remaining)))
    }

    /// The number of tiles that exist.
    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// The memory that a copy takes.
    pub fn copy_bytes(&self) -> u64 {
        let faded_tiles = self.trails.as_ref().map_or(0, |trails| trails.faded_tiles.copy_bytes());
        (self.store.slot_count() * tile_bytes(&self.compiled_rule, self.options) + faded_tiles)
            as u64
    }

    /// The generations that must still pass before the shades are right.
    pub fn unsettled(&self) -> u64 {
        self.trails.as_ref().map_or(0, |trails| trails.unsettled)
    }

    /// Whether no cell is left, and none can appear.
    pub fn is_over(&mut self) -> bool {
        let planes = &self.store.planes[self.compiled_rule.parity()];
        let has_cells = |slot: &Slot| !planes[*slot as usize].is_empty();
        let candidates = [self.witness].into_iter().chain(self.stepped.iter().copied());
        let found = candidates.chain(1..planes.len() as Slot).find(has_cells);
        self.witness = found.unwrap_or(ABSENT);
        found.is_none() && !self.compiled_rule.rule.fills_space()
    }

    pub fn stats(&mut self) -> PopulationStats {
        let (tile_stats, tiling) = self.stats_and_tiling();
        tile_stats.stats(tiling)
    }

    pub fn raster(&mut self, region: Region) -> Raster {
        let (tile_stats, tiling) = self.stats_and_tiling();
        tile_stats.raster(tiling, region)
    }

    pub fn births_deaths(&self) -> BirthsDeaths {
        let [before, now] = [1, 0]
            .map(|back| aged(&self.store, &self.compiled_rule, self.compiled_rule.parity() ^ back));
        let mut births_deaths = BirthsDeaths::default();
        for ((before, now), &place) in before.iter().zip(now).zip(&self.store.places) {
            for (before, now) in before.words().iter().zip(now.words()) {
                births_deaths.births += u64::from((now & !before).count_ones());
                births_deaths.deaths += u64::from((before & !now).count_ones());
            }
            now.bounds().inspect(|part| {
                include(
                    &mut births_deaths.alive,
                    Rect::at(area_of(place).min + part.min, part.size()),
                )
            });
        }
        births_deaths
    }

    pub fn tile(&self, place: TilePos) -> Tile {
        self.store.read(self.store.find(place), self.compiled_rule.parity())
    }

    pub fn set_tile(&mut self, place: TilePos, tile: &Tile) -> Result<(), Limit> {
        let (slot, parity) = (self.obtain(place)?, self.compiled_rule.parity());
        let mut before = aged(&self.store, &self.compiled_rule, parity)[slot as usize];
        self.write(slot, tile);
        if let Some(trails) = &mut self.trails {
            trails.ages[slot as usize].restart(
                &before.overwrite(&aged(&self.store, &self.compiled_rule, parity)[slot as usize]),
            );
        }
        self.edited.push(slot);
        self.stepped = vec![slot];
        self.note_changes(&[Some(area_of(TilePos::ZERO))]);
        self.spread_changes();
        self.tile_stats.unseen += 2;
        Ok(())
    }

    fn write(&mut self, slot: Slot, tile: &Tile) {
        let parity = self.compiled_rule.parity();
        self.store.write(slot, parity, tile);
        if let Some(fast_path) = self.compiled_rule.kernels.fast_path(parity) {
            bytes::tile_stats(self.level, fast_path, &mut self.store.bytes[parity], slot as usize);
        }
    }

    /// The tiles that touch `area` and have cells, in reading order.
    pub fn tiles(&self, area: Rect) -> impl Iterator<Item = (TilePos, Tile)> {
        let parity = self.compiled_rule.parity();
        let has_cells = |&(place, slot): &(TilePos, Slot)| {
            !self.store.planes[parity][slot as usize].is_empty()
                && area.in_blocks(TILE_LEVEL).contains(place)
        };
        let mut tiles: Vec<(TilePos, Slot)> = self.store.tiles().filter(has_cells).collect();
        tiles.sort_unstable_by_key(|(place, _)| (place.y, place.x));
        tiles.into_iter().map(move |(place, slot)| (place, self.store.read(slot, parity)))
    }
}
