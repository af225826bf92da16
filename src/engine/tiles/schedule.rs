//! Tracks which tiles are awake, and so have to be computed in the next generation.

use super::neighbours::{AROUND, Neighbours};
use super::store::{ABSENT, Slot, Store};
use crate::base::tile::{TilePos, gather_bits};

/// Flags are scanned this many at a time, so sleeping tiles cost next to nothing.
const GROUP: usize = 32;

#[derive(Clone, Default)]
pub struct Schedule {
    /// A flag for each slot, which is 1 if it is awake. Unlike bits, bytes can be set without one
    /// write waiting for another.
    flags: Vec<u8>,
    /// Tiles to wake that may have to be created first.
    pub wanted: Vec<TilePos>,
}

impl Schedule {
    pub fn resize(&mut self, slot_count: usize) {
        self.flags.resize(slot_count.next_multiple_of(GROUP), 0);
    }

    pub fn wake(&mut self, slot: Slot) {
        self.flags[slot as usize] = 1;
    }

    pub fn is_awake(&self, slot: Slot) -> bool {
        self.flags[slot as usize] != 0
    }

    /// Wakes the `neighbours` of `slot`, which must not be an empty set.
    #[inline]
    pub fn wake_around(&mut self, store: &Store, slot: Slot, neighbours: Neighbours) {
        let links = &store.links[slot as usize];
        let flags = &mut self.flags[..];
        // The tile itself always wakes, so writing its flag again stands in for a branch.
        for (direction, &link) in links.iter().enumerate() {
            flags
                [std::hint::select_unpredictable(neighbours.has(direction), link, slot) as usize] =
                1;
        }
        if std::mem::take(&mut flags[ABSENT as usize]) != 0 {
            let missing =
                (0..9).filter(|&direction| neighbours.has(direction) && links[direction] == ABSENT);
            self.wanted.extend(
                missing.map(|direction| store.positions[slot as usize] + AROUND[direction]),
            );
        }
    }

    /// Fills `slots` with the awake tiles in ascending order, and puts them to sleep.
    pub fn take(&mut self, slots: &mut Vec<Slot>) {
        slots.clear();
        for (index, group) in self.flags.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            if *group == [0; GROUP] {
                continue;
            }
            let mut bits = gather_bits(&std::mem::take(group));
            while bits != 0 {
                slots.push((index * GROUP) as Slot + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
    }
}
