//! Describes an object apart from its place, its phase and its orientation.

use std::sync::Arc;

use glam::I64Vec2;

use crate::analysis::isotropy::is_invariant;
use crate::base::geometry::{Cell, bounds_of};
use crate::pattern::Transform;
use crate::rule::{Local, Rule, Step, Tiling};

/// Cells that have been moved to the origin. Shapes with fewer cells come first in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    population: usize,
    /// The y, x and state of each cell, in reading order.
    cells: Arc<[(i64, i64, u8)]>,
}

impl Shape {
    /// The shape of `cells` as they are turned now, and the place that its origin stands for.
    pub(super) fn of(rule: &Rule, cells: &[(Cell, u8)]) -> (Shape, Cell) {
        let corner =
            bounds_of(cells.iter().map(|(cell, _)| *cell)).map_or(Cell::ZERO, |bounds| bounds.min);
        let origin = rule.nearest_shift(corner);
        (Shape::from_origin(cells, origin), origin)
    }

    pub(super) fn from_origin(cells: &[(Cell, u8)], origin: Cell) -> Shape {
        let mut cells: Vec<_> = cells
            .iter()
            .map(|&(cell, state)| (cell.y - origin.y, cell.x - origin.x, state))
            .collect();
        cells.sort_unstable();
        Shape { population: cells.len(), cells: cells.into() }
    }

    pub(super) fn population(&self) -> usize {
        self.population
    }
}

/// A turn or a reflection, as the images of the x and y axes.
#[derive(Clone, Copy)]
pub struct Orientation([I64Vec2; 2]);

impl Orientation {
    /// The orientations in which any object of `rule` is sure to behave alike.
    pub fn all_of(rule: &Rule) -> Vec<Orientation> {
        let unchanged = Orientation(I64Vec2::AXES);
        // Invariance is tested at one cell and in two states, which is not enough for other rules.
        let can_be_tested = |step: &&Step| !matches!(step, Step::Local(local) if !matches!(local, Local::Layered(_) | Local::WeightedCount(_)));
        let mut all: Vec<Orientation> = match rule.tiling() {
            _ if rule.needs_even_origin() || !rule.phases().iter().all(can_be_tested) => {
                return vec![unchanged];
            }
            Tiling::Triangular => return vec![unchanged],
            Tiling::Square => Transform::NAMES
                .iter()
                .map(|(_, turn)| Orientation(I64Vec2::AXES.map(|axis| turn.apply(axis))))
                .collect(),
            Tiling::Hex => {
                let sixth = Orientation([I64Vec2::ONE, I64Vec2::NEG_X]);
                let turns = std::iter::successors(Some(I64Vec2::AXES), |axes| {
                    Some(axes.map(|axis| sixth.apply(axis)))
                });
                turns.take(6).flat_map(|[x, y]| [[x, y], [y, x]]).map(Orientation).collect()
            }
        };
        let [even, odd] = rule.phases();
        all.retain(|turn| {
            let keeps = |step| is_invariant(step, |cell| turn.apply(cell));
            keeps(even) && (even == odd || keeps(odd))
        });
        all
    }

    pub fn apply(self, cell: Cell) -> Cell {
        cell.x * self.0[0] + cell.y * self.0[1]
    }
}
