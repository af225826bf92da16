//! Keeps the tiles that exist, and the links between neighbours.

use rustc_hash::FxHashMap;

use super::reach::AROUND;
use crate::plane::{Place, Plane};

/// A tile's index in every per-tile array.
pub type Slot = u32;

/// The slot that stands for every tile that does not exist. Its planes stay empty.
pub const ABSENT: Slot = 0;

/// The slots of a tile and its neighbours, in the order of [`AROUND`].
pub type Links = [Slot; 9];

pub struct Store {
    /// This generation and the one before, in an order that alternates.
    pub planes: [Vec<Plane>; 2],
    pub links: Vec<Links>,
    pub places: Vec<Place>,
    slots: FxHashMap<Place, Slot>,
    free: Vec<Slot>,
}

impl Store {
    pub fn new() -> Store {
        Store {
            planes: [vec![Plane::EMPTY], vec![Plane::EMPTY]],
            links: vec![[ABSENT; 9]],
            places: vec![Place::ZERO],
            slots: FxHashMap::default(),
            free: Vec::new(),
        }
    }

    /// The number of tiles that exist.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// The length of a per-tile array. Slots that are not in use have empty planes.
    pub fn slot_count(&self) -> usize {
        self.links.len()
    }

    pub fn find(&self, place: Place) -> Slot {
        self.slots.get(&place).copied().unwrap_or(ABSENT)
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Place, Slot)> {
        self.slots.iter().map(|(&place, &slot)| (place, slot))
    }

    /// Adds an empty tile where there is none.
    pub fn insert(&mut self, place: Place) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.planes.iter_mut().for_each(|planes| planes.push(Plane::EMPTY));
            self.links.push([ABSENT; 9]);
            self.places.push(place);
            (self.links.len() - 1) as Slot
        });
        self.places[slot as usize] = place;
        self.slots.insert(place, slot);
        self.links[slot as usize] = AROUND.map(|offset| self.find(place + offset));
        self.point_neighbours_at(slot, slot);
        slot
    }

    /// Removes a tile whose planes are empty.
    pub fn remove(&mut self, slot: Slot) {
        self.slots.remove(&self.places[slot as usize]);
        self.point_neighbours_at(slot, ABSENT);
        self.free.push(slot);
    }

    fn point_neighbours_at(&mut self, slot: Slot, target: Slot) {
        for (direction, neighbour) in self.links[slot as usize].into_iter().enumerate() {
            if neighbour != ABSENT {
                self.links[neighbour as usize][8 - direction] = target;
            }
        }
    }
}
