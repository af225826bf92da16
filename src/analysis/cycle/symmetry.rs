//! Finds a cycle's mod: when it first recurs turned or mirrored.

use super::Mod;
use super::phase::Phase;
use crate::base::geometry::Cell;
use crate::rule::{Rule, Tiling};

/// Where a turn or a flip takes a cell.
type Operation = fn(Cell) -> Cell;

/// Each turn and flip of a square, with the web LifeViewer's name for it.
const OPERATIONS: [(&str, Operation); 7] = [
    ("FlipX", |cell| Cell::new(-cell.x, cell.y)),
    ("FlipY", |cell| Cell::new(cell.x, -cell.y)),
    ("FlipMain", |cell| Cell::new(cell.y, cell.x)),
    ("FlipAnti", |cell| Cell::new(-cell.y, -cell.x)),
    ("Rot90CW", |cell| Cell::new(-cell.y, cell.x)),
    ("Rot90CCW", |cell| Cell::new(cell.y, -cell.x)),
    ("Rot180", |cell| -cell),
];

/// The shorter names that stand for several operations together.
const ABBREVIATIONS: [(&str, &str); 4] = [
    ("FlipXOrFlipY", "FlipOrth"),
    ("FlipMainOrFlipAnti", "FlipDiag"),
    ("Rot90CWOrRot90CCW", "Rot90"),
    ("FlipOrthOrFlipDiag", "FlipOrthOrDiag"),
];

pub struct ModSearch<'a> {
    first: &'a Phase,
    period: u64,
    /// The least mod so far, or `None` on a grid where it is not measured.
    found: Option<Mod>,
}

impl<'a> ModSearch<'a> {
    pub fn new(first: &'a Phase, rule: &Rule, period: u64) -> ModSearch<'a> {
        // Where edges are joined, a turned copy may lie across them and would not be recognised.
        let is_plane = rule.grid.is_none_or(|grid| grid.is_plane());
        let has_mod = is_plane && rule.tiling() == Tiling::Square;
        let found = has_mod.then_some(Mod { generations: period, transform: None });
        ModSearch { first, period, found }
    }

    /// Looks at the phase that comes `generation` after the first. Any operation undoes itself when
    /// it is done twice or four times, so only a half and a quarter of the period can be the mod.
    pub fn consider(&mut self, phase: &Phase, generation: u64) {
        let could_be_mod = [2, 4].iter().any(|parts| parts * generation == self.period);
        if could_be_mod
            && self.found.as_ref().is_some_and(|found| generation < found.generations)
            && let Some(name) = name_of_operations(self.first, phase)
        {
            self.found = Some(Mod { generations: generation, transform: Some(name) });
        }
    }

    pub fn finish(self) -> Option<Mod> {
        self.found
    }
}

/// Names all the operations that carry `from` to `to`, if any does.
fn name_of_operations(from: &Phase, to: &Phase) -> Option<String> {
    let working = OPERATIONS.iter().filter(|&&(_, operation)| carries(operation, from, to));
    let names: Vec<&str> = working.map(|&(name, _)| name).collect();
    let abbreviate = |name: String, (long, short): &(&str, &str)| name.replace(long, short);
    (!names.is_empty()).then(|| ABBREVIATIONS.iter().fold(names.join("Or"), abbreviate))
}

/// Whether `operation` carries `from` to `to`, apart from a shift.
fn carries(operation: Operation, from: &Phase, to: &Phase) -> bool {
    let far_corner = operation(from.bounds.size() - 1);
    let corner = to.bounds.min - far_corner.min(Cell::ZERO);
    let is_in_place =
        |(cell, state): (Cell, u8)| to.state(corner + operation(cell - from.bounds.min)) == state;
    from.population == to.population
        && far_corner.abs() + 1 == to.bounds.size()
        && from.states().all(is_in_place)
}
