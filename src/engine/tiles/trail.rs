//! Keeps each cell's age, from which its shade follows.
//!
//! An age is a six-bit counter, sliced into six planes, of the generations since the cell last
//! changed. It stops at 63 for a live cell and at 62 for a dead one, which leaves 63 to mean that a
//! dead cell has never lived. Once a tile has repeated itself for 63 generations its ages are
//! final, so it is aged no further.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, Simd, dispatch, mask8x64, prelude::*, u8x64, u64x8};

use super::faded_tiles::FadedTiles;
use super::store::Slot;
use crate::base::huge_vec::HugeVec;
use crate::base::tile::{BitTile, SIDE, TilePos};

/// No shade depends on anything more than this many generations ago, except on whether the cell has
/// ever lived.
pub const SHADE_MEMORY: u64 = 64;

/// The ages of one tile's cells, a plane for each bit.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Ages([BitTile; 6]);

impl Ages {
    pub const NEVER_LIVED: Ages = Ages([BitTile::FULL; 6]);

    /// Ages that show `cells` as just born, and no history.
    pub fn newborn(cells: &BitTile) -> Ages {
        Ages([BitTile(cells.0.map(|vector| vector.map(|word| !word))); 6])
    }

    /// Ages that show `cells` as long dead, and nothing else.
    pub fn long_dead(cells: &BitTile) -> Ages {
        let mut ages = Ages::NEVER_LIVED;
        ages.0[0] = Ages::newborn(cells).0[0];
        ages
    }

    /// Marks `cells` as having just changed.
    pub fn restart(&mut self, cells: &BitTile) {
        for plane in &mut self.0 {
            for (word, changed) in plane.words_mut().iter_mut().zip(cells.words()) {
                *word &= !changed;
            }
        }
    }

    /// The cells that are alive in `cells` or have been.
    #[inline(always)]
    pub fn lived(&self, cells: &BitTile) -> BitTile {
        let mut lived = *cells;
        for plane in &self.0 {
            for (word, age_bit) in lived.words_mut().iter_mut().zip(plane.words()) {
                *word |= !age_bit;
            }
        }
        lived
    }

    /// Fills in each cell's shade, which is 64 + age for a live cell and 63 − age for a dead one.
    #[inline(always)]
    pub fn shades<S: Simd>(&self, simd: S, cells: &BitTile, shades: &mut [[u8; SIDE]; SIDE]) {
        let zero = u8x64::splat(simd, 0);
        for (y, out) in shades.iter_mut().enumerate() {
            let live = cells.row(y);
            let mut row = mask8x64::from_bitmask(simd, live).select(u8x64::splat(simd, 64), zero);
            for (bit, plane) in self.0.iter().enumerate() {
                let set = mask8x64::from_bitmask(simd, plane.row(y) ^ !live);
                row |= set.select(u8x64::splat(simd, 1 << bit), zero);
            }
            row.store_array(out);
        }
    }

    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, before: &BitTile, now: &BitTile) {
        for index in 0..8 {
            let live = u64x8::load_array_ref(simd, &now.0[index]);
            let unchanged = !(live ^ u64x8::load_array_ref(simd, &before.0[index]));
            let mut bits = [live; 6];
            for (bit, plane) in bits.iter_mut().zip(&self.0) {
                *bit = u64x8::load_array_ref(simd, &plane.0[index]);
            }
            let mut carry = !(bits[5] & bits[4] & bits[3] & bits[2] & bits[1] & (bits[0] | !live));
            for (bit, plane) in bits.into_iter().zip(&mut self.0) {
                ((bit ^ carry) & unchanged).store_array(&mut plane.0[index]);
                carry &= bit;
            }
        }
    }
}

/// The ages of all the tiles, and which of those are still fading.
#[derive(Clone, Default)]
pub struct Trails {
    pub faded_tiles: FadedTiles,
    /// The generations until every age is right again, after [`Self::mark_lived`] has skipped some.
    pub generations_until_shaded: u64,
    pub ages: HugeVec<Ages>,
    /// For each slot, the generations until its ages are final.
    countdowns: Vec<u8>,
    /// The slots whose countdown is running.
    fading: Vec<Slot>,
}

impl Trails {
    pub fn resize(&mut self, slot_count: usize) {
        for _ in self.ages.len()..slot_count {
            self.ages.push(Ages::NEVER_LIVED);
        }
        self.countdowns.resize(slot_count, 0);
    }

    pub fn fading(&self) -> &[Slot] {
        &self.fading
    }

    /// Whether the ages of a sleeping tile are final, or will be before anyone looks.
    pub fn has_faded(&self, slot: Slot) -> bool {
        self.countdowns[slot as usize] == 0 || self.generations_until_shaded == SHADE_MEMORY
    }

    /// Keeps the trail of an empty tile that is being removed.
    pub fn store_trail(&mut self, slot: Slot, pos: TilePos) {
        let ages = std::mem::replace(&mut self.ages[slot as usize], Ages::NEVER_LIVED);
        self.faded_tiles.add(pos, ages.lived(&BitTile::EMPTY));
    }

    /// Gives a new tile the trail that an earlier one left in its place.
    pub fn restore_trail(&mut self, slot: Slot, pos: TilePos) {
        if let Some(ages) = self.faded_tiles.take(pos) {
            self.ages[slot as usize] = ages;
        }
    }

    /// Starts a tile fading again, because it differs from two generations ago.
    pub fn restart_fading(&mut self, slot: Slot) {
        if std::mem::replace(&mut self.countdowns[slot as usize], SHADE_MEMORY as u8) == 0 {
            self.fading.push(slot);
        }
    }

    /// Ages the fading tiles by the generation that led from `before` to `now`.
    pub fn advance(&mut self, level: Level, before: &[BitTile], now: &[BitTile]) {
        self.generations_until_shaded = self.generations_until_shaded.saturating_sub(1);
        // Starting where the last pass ended finds those tiles still in the cache.
        self.fading.reverse();
        dispatch!(level, simd => self.advance_with(simd, before, now));
        self.fading.retain(|&slot| {
            self.countdowns[slot as usize] -= 1;
            self.countdowns[slot as usize] > 0
        });
    }

    #[inline(always)]
    fn advance_with<S: Simd>(&mut self, simd: S, before: &[BitTile], now: &[BitTile]) {
        for &slot in &self.fading {
            let slot = slot as usize;
            self.ages[slot].advance(simd, &before[slot], &now[slot]);
        }
    }

    /// Records only that the changed cells of `slots` have lived, which is quicker than ageing
    /// them. At least [`SHADE_MEMORY`] calls of `advance` must follow. It clears each age's lowest
    /// bit, since an even age never means that the cell has not lived.
    pub fn mark_lived(
        &mut self,
        level: Level,
        slots: &[Slot],
        before: &[BitTile],
        now: &[BitTile],
    ) {
        self.generations_until_shaded = SHADE_MEMORY;
        dispatch!(level, simd => self.mark_lived_with(simd, slots, before, now));
    }

    #[inline(always)]
    fn mark_lived_with<S: Simd>(
        &mut self,
        simd: S,
        slots: &[Slot],
        before: &[BitTile],
        now: &[BitTile],
    ) {
        for &slot in slots {
            let slot = slot as usize;
            for (index, odd) in self.ages[slot].0[0].0.iter_mut().enumerate() {
                // A cell that stays alive may be in a tile that is aged no further.
                let changed = u64x8::load_array_ref(simd, &before[slot].0[index])
                    ^ u64x8::load_array_ref(simd, &now[slot].0[index]);
                (u64x8::load_array_ref(simd, odd) & !changed).store_array(odd);
            }
        }
    }
}
