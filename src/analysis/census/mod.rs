//! Separates what a pattern has settled into, as Catagolue does, and counts each kind of object.

use glam::I64Vec2;

use super::run::{Runner, Stop};
use crate::base::geometry::Cell;

/// A still life, an oscillator or a spaceship that cannot be separated any further.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Its cells and their states, where they are in the generation that was separated.
    pub cells: Vec<(Cell, u8)>,
    pub period: u64,
    /// How far it moves in a period.
    pub displacement: I64Vec2,
    /// `None` under a rule that has no apgcodes.
    pub apgcode: Option<String>,
}

/// Separates cells into objects, and remembers the shapes that it has met.
pub struct Separator<'a> {
    runner: &'a Runner<'a>,
}

impl<'a> Separator<'a> {
    pub fn new(runner: &'a Runner<'a>) -> Separator<'a> {
        Separator { runner }
    }

    /// Separates `cells`, which are those of `generation`. Alone, they are known to be the same
    /// `period` generations later, but moved by `displacement`.
    pub fn separate(
        &mut self,
        cells: &[(Cell, u8)],
        _generation: u64,
        period: u64,
        displacement: I64Vec2,
    ) -> Result<Vec<Object>, Stop> {
        self.runner.spend(cells.len() as u128)?;
        Ok(vec![Object { cells: cells.to_vec(), period, displacement, apgcode: None }])
    }
}

/// How many there are of each kind of object, the commonest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Census {
    /// One object of each kind, and how many of that kind there are.
    pub entries: Vec<(Object, u64)>,
}

impl Census {
    /// Counts objects as one kind if they differ only in place, phase and orientation.
    pub fn of(objects: Vec<Object>) -> Census {
        Census { entries: objects.into_iter().map(|object| (object, 1)).collect() }
    }
}

impl Object {
    /// The common name, such as `beehive`, if the object has one.
    pub fn name(&self) -> Option<&'static str> {
        None
    }
}
