//! Separates what a pattern has settled into, as Catagolue does, and counts each kind of object.
//!
//! Cells are separated in three steps, each finer than the last:
//!
//! 1. `clusters` finds sets of cells that never come near each other. Most are common shapes, which
//!    the [`Separator`] has met before and need not look at again.
//! 2. `islands` divides a cluster into sets of cells that never touch, and lists the places where
//!    some of them would cause a birth if the others were missing.
//! 3. `partition` joins the islands that need each other.
//!
//! `measure` then runs each object alone to find its period, its displacement and its codes.

mod clusters;
mod islands;
mod measure;
mod names;
mod neighbours;
mod partition;
mod separator;
mod shape;
#[cfg(test)]
mod tests;
mod torus;

use std::cmp::Reverse;

use glam::I64Vec2;
use rustc_hash::FxHashMap;

pub use separator::Separator;
pub use shape::Shape;

use crate::base::geometry::Cell;

/// Cells that are not in state 0, with their states.
type States = Vec<(Cell, u8)>;

/// A still life, an oscillator or a spaceship that cannot be separated any further.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    /// Its cells and their states, where they are in the generation that was separated.
    pub cells: Vec<(Cell, u8)>,
    pub period: u64,
    /// How far it moves in a period.
    pub displacement: I64Vec2,
    /// `None` under a rule that has no apgcodes, and on a bounded grid.
    pub apgcode: Option<String>,
    /// What all objects of its kind have in common, even where there is no apgcode.
    pub shape: Shape,
    /// The common name, which only objects of B3/S23 have.
    pub name: Option<&'static str>,
}

impl Object {
    /// The common name, such as `beehive`, if the object has one.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }
}

/// How many there are of each kind of object, the commonest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Census {
    /// One object of each kind, and how many of that kind there are.
    pub entries: Vec<(Object, u64)>,
}

impl Census {
    /// Counts objects as one kind if they differ only in place, phase and orientation. Kinds that
    /// are equally common are ordered by period and then by size, whatever the order of `objects`.
    pub fn of(objects: Vec<Object>) -> Census {
        let mut kinds = FxHashMap::default();
        for object in objects {
            let kind = (object.period, object.shape.clone(), object.apgcode.clone());
            kinds.entry(kind).or_insert((object, 0)).1 += 1;
        }
        let mut kinds: Vec<_> = kinds.into_iter().collect();
        kinds.sort_by_cached_key(|(kind, (_, count))| (Reverse(*count), kind.clone()));
        Census { entries: kinds.into_iter().map(|(_, entry)| entry).collect() }
    }
}
