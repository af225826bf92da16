//! The tile engine: an edgeless universe of 64×64 tiles, one bit a cell.
//!
//! A tile keeps two generations, and each step overwrites the older. If nothing that a tile can see
//! differs from two generations ago, its next generation is the one that it already holds, so it
//! sleeps. Still lifes and blinkers, which are most of any settled soup, therefore cost nothing.
//! A tile that does change wakes those neighbours that can see the change, creating them if need
//! be, and tiles that have emptied are swept away from time to time.

mod border;
mod kernel;
mod reach;
mod schedule;
mod sketch;
mod store;
mod survey;

mod trail;

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::Level;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

pub use trail::MEMORY;

use super::{Census, Dynamics, Limit, Options, Raster, Region, Slice, Work};
use crate::geometry::Rect;
use crate::pattern::Cells;
use crate::plane::{Place, Plane, area_of};
use crate::rule::{Grid, Totalistic};
use border::Border;
use kernel::Kernel;
use reach::Reach;
use schedule::Schedule;
use store::{ABSENT, Slot, Store};
use survey::{Survey, Tiling};
use trail::{Ages, Trails};

/// The work of a generation, and of each tile that is awake for it.
const GENERATION_WORK: Work = 60;
const TILE_WORK: Work = 22;

/// The least and the most work between returns to the caller.
const SLICE_WORK: [Work; 2] = [200_000, 10_000_000];

/// The work of a generation in which this many tiles are awake.
pub fn rate(awake: usize) -> f64 {
    (GENERATION_WORK + TILE_WORK * awake as Work) as f64
}

/// How many tiles the memory has room for.
pub fn most(options: Options) -> usize {
    const BOOKKEEPING: usize = 128;
    let ages = if options.shades { size_of::<Ages>() } else { 0 };
    let tile_bytes = 2 * size_of::<Plane>() + Survey::BYTES_PER_TILE + BOOKKEEPING + ages;
    (options.max_memory / tile_bytes as u64).min(u64::from(Slot::MAX / 2)) as usize
}

pub struct Tiles {
    level: Level,
    options: Options,
    /// The rule to apply at each parity.
    phases: [Totalistic; 2],
    grid: Option<Grid>,
    /// The parity of the generation, and so which of the store's planes hold it.
    parity: usize,
    store: Store,
    schedule: Schedule,
    borders: Vec<Option<Box<Border>>>,
    border_copy: Box<[Plane; 9]>,
    trails: Option<Trails>,
    survey: Survey,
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
        dynamics: Dynamics,
        cells: impl Iterator<Item = (Place, Plane)>,
        options: Options,
        level: Level,
    ) -> Result<Tiles, Limit> {
        let mut tiles = Tiles {
            level,
            options,
            phases: dynamics.phases,
            grid: dynamics.grid,
            parity: dynamics.odd.into(),
            store: Store::new(),
            schedule: Schedule::default(),
            borders: Vec::new(),
            border_copy: Box::new([Plane::EMPTY; 9]),
            trails: options.shades.then(Trails::default),
            survey: Survey::default(),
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

    fn load(&mut self, cells: impl Iterator<Item = (Place, Plane)>) -> Result<(), Limit> {
        for (place, plane) in cells {
            let slot = self.obtain(place)?;
            self.store.planes[self.parity][slot as usize] = plane;
        }
        self.edited = (1..self.store.slot_count() as Slot).collect();
        self.stepped.clone_from(&self.edited);
        let planes = &self.store.planes[self.parity][1..];
        self.changes = planes.iter().map(Reach::of).collect();
        if let Some(trails) = &mut self.trails {
            let ages = trails.ages[1..].iter_mut();
            ages.zip(planes).for_each(|(ages, cells)| *ages = Ages::newborn(cells));
        }
        self.spread_changes();
        self.survey.unseen = 1;
        Ok(())
    }

    fn make_room(&mut self) {
        let slot_count = self.store.slot_count();
        self.schedule.make_room(slot_count);
        self.survey.make_room(slot_count);
        self.borders.resize_with(slot_count, || None);
        self.trails.iter_mut().for_each(|trails| trails.make_room(slot_count));
    }

    /// The slot of the tile at `place`, which is created if it does not exist.
    fn obtain(&mut self, place: Place) -> Result<Slot, Limit> {
        let found = self.store.find(place);
        if found != ABSENT {
            return Ok(found);
        }
        // The outermost tiles stay unused, so that no tile is at the edge of an unlimited grid.
        if !Rect::EVERYWHERE.covers(area_of(place).grown(1)) {
            return Err(Limit::Coordinates);
        }
        if self.store.len() >= most(self.options) {
            return Err(Limit::Memory(self.options.max_memory));
        }
        let slot = self.store.insert(place);
        self.make_room();
        self.borders[slot as usize] = self.grid.and_then(|grid| Border::of(&grid, place));
        Ok(slot)
    }

    /// Creates and wakes the tiles that the last generation reached.
    fn grow(&mut self) -> Result<(), Limit> {
        if !self.schedule.wanted.is_empty() && self.store.len() >= self.sweep_at {
            self.sweep();
        }
        while let Some(&place) = self.schedule.wanted.last() {
            if self.grid.is_none_or(|grid| grid.area.intersection(area_of(place)).is_some()) {
                let slot = self.obtain(place)?;
                self.schedule.wake(slot);
            }
            self.schedule.wanted.pop();
        }
        Ok(())
    }

    fn sweep(&mut self) {
        let is_blank = |slot: usize| match &self.trails {
            Some(trails) if trails.ages[slot] != Ages::NEVER_LIVED => false,
            _ => self.store.planes.iter().all(|planes| planes[slot].is_empty()),
        };
        let slots = self.store.tiles().map(|(_, slot)| slot);
        let unused: Vec<Slot> = slots
            .filter(|&slot| !self.schedule.is_awake(slot) && is_blank(slot as usize))
            .collect();
        unused.into_iter().for_each(|slot| self.store.remove(slot));
        let kept = self.store.len();
        let room = most(self.options).saturating_sub(kept);
        self.sweep_at = kept + (kept / 2 + 64).min(room / 2);
    }

    fn step(&mut self) -> Result<(), Limit> {
        self.grow()?;
        self.schedule.take(&mut self.stepped);
        let mut at_edge = Vec::new();
        if self.grid.is_some() {
            at_edge
                .extend(self.stepped.extract_if(.., |slot| self.borders[*slot as usize].is_some()));
        }
        self.changes.resize(self.stepped.len(), Reach::default());

        let mut next = std::mem::take(&mut self.store.planes[self.parity ^ 1]);
        let (links, current) = (&self.store.links, &self.store.planes[self.parity]);
        let kernel = Kernel { level: self.level, rule: self.phases[self.parity], links, current };
        kernel.step(&self.stepped, &mut next, 0, &mut self.changes);
        for slot in at_edge {
            let Some(border) = &self.borders[slot as usize] else { continue };
            let cells =
                border.step(kernel, &self.store, &links[slot as usize], &mut self.border_copy);
            let mut difference = std::mem::replace(&mut next[slot as usize], cells);
            difference.words_mut().iter_mut().zip(cells.words()).for_each(|(old, new)| *old ^= new);
            self.stepped.push(slot);
            self.changes.push(Reach::of(&difference));
        }
        self.parity ^= 1;
        self.survey.unseen += 1;
        self.store.planes[self.parity] = next;

        self.edited.drain(..).for_each(|slot| self.schedule.wake(slot));
        self.spread_changes();
        Ok(())
    }

    fn spread_changes(&mut self) {
        for (&slot, &reach) in self.stepped.iter().zip(&self.changes) {
            if reach.is_empty() {
                continue;
            }
            self.schedule.wake_around(&self.store, slot, reach);
            self.survey.forget(slot);
            if let Some(trails) = &mut self.trails {
                trails.disturb(slot);
            }
            if let Some(border) = &self.borders[slot as usize] {
                self.schedule.wanted.extend(border.partners());
            }
        }
    }

    /// Brings the ages up to the generation just computed, after which `remaining` are to come.
    fn age(&mut self, remaining: u64) {
        let Some(trails) = &mut self.trails else { return };
        let (before, now) = (&self.store.planes[self.parity ^ 1], &self.store.planes[self.parity]);
        if remaining >= MEMORY {
            trails.skim(self.level, &self.stepped, before, now);
        } else {
            trails.fading().iter().for_each(|&slot| self.survey.forget_shades(slot));
            trails.advance(self.level, before, now);
        }
    }

    fn surveyed(&mut self) -> (&mut Survey, Tiling<'_>) {
        let ages = self.trails.as_ref().map(|trails| &trails.ages[..]);
        (
            &mut self.survey,
            Tiling { level: self.level, store: &self.store, parity: self.parity, ages },
        )
    }

    /// Takes some of `remaining` generations. It stops early at the last death.
    pub fn step_on(&mut self, remaining: &BigUint, cancel: &AtomicBool) -> (Slice, Option<Limit>) {
        if self.stepped.len() < kernel::SHARED_FROM {
            return self.step_here(remaining, cancel);
        }
        // Handing work to the pool from outside takes as long as a generation, so do it just once.
        rayon::scope(|_| self.step_here(remaining, cancel))
    }

    fn step_here(&mut self, remaining: &BigUint, cancel: &AtomicBool) -> (Slice, Option<Limit>) {
        let (started_alive, work_before) = (!self.is_empty(), self.work);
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
                + TILE_WORK * self.stepped.len() as Work
                + self.store.len() as Work / 32;
            if started_alive && self.is_empty() {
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

    pub fn dynamics(&self) -> Dynamics {
        Dynamics { phases: self.phases, odd: self.parity == 1, grid: self.grid }
    }

    /// The number of tiles that exist.
    pub fn len(&self) -> usize {
        self.store.len()
    }

    pub fn is_empty(&mut self) -> bool {
        let planes = &self.store.planes[self.parity];
        let has_cells = |slot: &Slot| !planes[*slot as usize].is_empty();
        let candidates = [self.witness].into_iter().chain(self.stepped.iter().copied());
        let found = candidates.chain(1..planes.len() as Slot).find(has_cells);
        self.witness = found.unwrap_or(ABSENT);
        found.is_none()
    }

    pub fn census(&mut self) -> Census {
        let (survey, tiling) = self.surveyed();
        survey.census(tiling)
    }

    pub fn raster(&mut self, region: Region) -> Raster {
        let (survey, tiling) = self.surveyed();
        survey.raster(tiling, region)
    }

    /// The tiles that have live cells, in reading order.
    pub fn planes(&self) -> impl Iterator<Item = (Place, &Plane)> {
        let planes = &self.store.planes[self.parity];
        let tiles = self.store.tiles().map(|(place, slot)| (place, &planes[slot as usize]));
        let mut tiles: Vec<(Place, &Plane)> =
            tiles.filter(|(_, plane)| !plane.is_empty()).collect();
        tiles.sort_unstable_by_key(|(place, _)| (place.y, place.x));
        tiles.into_iter()
    }

    pub fn cells(&self) -> Cells {
        Cells::of_tiles(self.planes())
    }
}
