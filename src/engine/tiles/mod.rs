//! The tile engine: an edgeless universe of 64×64 tiles, one bit a cell.
//!
//! A tile keeps two generations, and each step overwrites the older. If nothing that a tile can see
//! differs from two generations ago, its next generation is the one that it already holds, so it
//! sleeps. Still lifes and blinkers, which are most of any settled soup, therefore cost nothing.
//! A tile that does change wakes those neighbours that can see the change, creating them if need
//! be, and tiles that have emptied are swept away from time to time.

mod border;
mod kernel;
mod plane;
mod schedule;
mod store;
mod survey;
#[cfg(test)]
mod tests;
mod trail;

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::Level;

use super::{Census, Exhausted, Limit, Options, Raster, Region, Universe};
use crate::geometry::Rect;
use crate::pattern::{Cells, Pattern, Run};
use crate::rule::{Grid, Totalistic};
use border::Border;
use kernel::Kernel;
use plane::{Place, Plane, Reach, SIDE, TILE_LEVEL, area_of, bit_run};
use schedule::Schedule;
use store::{ABSENT, Slot, Store};
use survey::{Survey, Tiling};
use trail::{Ages, Trails};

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
}

impl Tiles {
    pub fn new(pattern: &Pattern, options: Options, level: Level) -> Result<Tiles, Limit> {
        let mut tiles = Tiles {
            level,
            options,
            phases: pattern.rule.transition.phases(),
            grid: pattern.rule.grid,
            parity: pattern.generation.bit(0).into(),
            store: Store::new(),
            schedule: Schedule::default(),
            borders: Vec::new(),
            trails: options.shades.then(Trails::default),
            survey: Survey::default(),
            edited: Vec::new(),
            witness: ABSENT,
            sweep_at: 0,
            stepped: Vec::new(),
            changes: Vec::new(),
        };
        tiles.make_room();
        tiles.load(&pattern.cells)?;
        Ok(tiles)
    }

    fn load(&mut self, cells: &Cells) -> Result<(), Limit> {
        for (y, runs) in cells.rows() {
            let mut last = None;
            for run in runs {
                let mut x = run.x;
                while x < run.end() {
                    let column = x >> TILE_LEVEL;
                    let slot = match last {
                        Some((last_column, slot)) if last_column == column => slot,
                        _ => self.obtain(Place::new(column, y >> TILE_LEVEL))?,
                    };
                    last = Some((column, slot));
                    let start = x as usize % SIDE;
                    let length = (SIDE - start).min((run.end() - x) as usize);
                    let plane = &mut self.store.planes[self.parity][slot as usize];
                    *plane.row_mut(y as usize % SIDE) |= bit_run(start, length);
                    x += length as i64;
                }
            }
        }
        self.edited = (1..self.store.slot_count() as Slot).collect();
        self.stepped.clone_from(&self.edited);
        let planes = &self.store.planes[self.parity][1..];
        self.changes = planes.iter().map(Plane::reach).collect();
        if let Some(trails) = &mut self.trails {
            let ages = trails.ages[1..].iter_mut();
            ages.zip(planes).for_each(|(ages, cells)| *ages = Ages::newborn(cells));
        }
        self.spread_changes();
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
        if self.store.len() >= self.most_tiles() {
            return Err(Limit::Memory(self.options.max_memory));
        }
        let slot = self.store.insert(place);
        self.make_room();
        self.borders[slot as usize] = self.grid.and_then(|grid| Border::of(&grid, place));
        Ok(slot)
    }

    fn most_tiles(&self) -> usize {
        const BOOKKEEPING: usize = 128;
        let ages = if self.options.shades { size_of::<Ages>() } else { 0 };
        let tile_bytes = 2 * size_of::<Plane>() + Survey::BYTES_PER_TILE + BOOKKEEPING + ages;
        (self.options.max_memory / tile_bytes as u64).min(Slot::MAX as u64 / 2) as usize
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
        let room = self.most_tiles().saturating_sub(kept);
        self.sweep_at = kept + (kept / 2 + 64).min(room / 2);
    }

    /// Computes one generation, and returns whether any tile was awake for it.
    fn step(&mut self) -> Result<bool, Limit> {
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
            let cells = border.step(kernel, &self.store, &links[slot as usize]);
            let mut difference = std::mem::replace(&mut next[slot as usize], cells);
            difference.words_mut().iter_mut().zip(cells.words()).for_each(|(old, new)| *old ^= new);
            self.stepped.push(slot);
            self.changes.push(difference.reach());
        }
        self.parity ^= 1;
        self.store.planes[self.parity] = next;

        self.edited.drain(..).for_each(|slot| self.schedule.wake(slot));
        self.spread_changes();
        Ok(!self.stepped.is_empty())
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
        if remaining >= trail::MEMORY {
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
}

impl Universe for Tiles {
    fn advance(&mut self, generations: u64, cancel: &AtomicBool) -> Result<u64, Exhausted> {
        let started_alive = !self.is_empty();
        let mut done = 0;
        while done < generations && !cancel.load(Ordering::Relaxed) {
            let awake = self.step().map_err(|limit| Exhausted { after: done, limit })?;
            done += 1;
            let remaining = generations - done;
            self.age(remaining);
            if started_alive && self.is_empty() {
                break;
            }
            if !awake {
                // Everything repeats from here on, so pairs of generations can be passed over.
                done += remaining.saturating_sub(trail::MEMORY) & !1;
            }
        }
        Ok(done)
    }

    fn is_empty(&mut self) -> bool {
        let planes = &self.store.planes[self.parity];
        let has_cells = |slot: &Slot| !planes[*slot as usize].is_empty();
        let candidates = [self.witness].into_iter().chain(self.stepped.iter().copied());
        let found = candidates.chain(1..planes.len() as Slot).find(has_cells);
        self.witness = found.unwrap_or(ABSENT);
        found.is_none()
    }

    fn census(&mut self) -> Census {
        let (survey, tiling) = self.surveyed();
        survey.census(tiling)
    }

    fn raster(&mut self, region: Region) -> Raster {
        let (survey, tiling) = self.surveyed();
        survey.raster(tiling, region)
    }

    fn cells(&self) -> Cells {
        let planes = &self.store.planes[self.parity];
        let tiles = self.store.tiles().map(|(place, slot)| (place, &planes[slot as usize]));
        let mut tiles: Vec<(Place, &Plane)> =
            tiles.filter(|(_, plane)| !plane.is_empty()).collect();
        tiles.sort_unstable_by_key(|(place, _)| (place.y, place.x));
        let mut cells = Cells::default();
        for band in tiles.chunk_by(|(a, _), (b, _)| a.y == b.y) {
            for y in 0..SIDE {
                for (place, plane) in band {
                    let corner = area_of(*place).min;
                    let mut row = plane.row(y);
                    while row != 0 {
                        let start = row.trailing_zeros();
                        let length = (row >> start).trailing_ones();
                        let x = corner.x + i64::from(start);
                        cells.push(corner.y + y as i64, Run { x, length, state: 1 });
                        row &= !bit_run(start as usize, length as usize);
                    }
                }
            }
        }
        cells
    }
}
