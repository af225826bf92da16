//! Rules that depend only on a weighted count of cells: Larger than Life, HROT and the triangular
//! rules.

use std::ops::RangeInclusive;

use glam::I64Vec2;

use super::layers::decayed;
use super::step::Invertible;
use crate::base::geometry::{Cell, Rect};

/// A neighbourhood, as a weight for each cell round the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Stencil {
    /// How far the neighbourhood extends from the origin along each axis.
    pub reach: I64Vec2,
    /// The weights, row by row.
    pub weights: Vec<i32>,
}

impl Stencil {
    pub fn of(reach: I64Vec2, weight: impl FnMut(Cell) -> i32) -> Stencil {
        Stencil { reach, weights: Stencil::offsets(reach).map(weight).collect() }
    }

    fn offsets(reach: I64Vec2) -> impl Iterator<Item = Cell> {
        Rect { min: -reach, max: reach + 1 }.cells()
    }

    /// The offsets whose weights are not 0, with those weights.
    pub fn terms(&self) -> impl Iterator<Item = (Cell, i32)> {
        let terms = Stencil::offsets(self.reach).zip(self.weights.iter().copied());
        terms.filter(|&(_, weight)| weight != 0)
    }

    pub fn upside_down(&self) -> Stencil {
        let rows = self.weights.chunks(2 * self.reach.x as usize + 1);
        Stencil { reach: self.reach, weights: rows.rev().flatten().copied().collect() }
    }
}

/// A set of neighbour counts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counts(Vec<RangeInclusive<i32>>);

impl Counts {
    /// The counts as ranges, which ascend and do not touch.
    pub fn ranges(&self) -> &[RangeInclusive<i32>] {
        &self.0
    }

    pub fn contains(&self, count: i32) -> bool {
        self.0.iter().any(|range| range.contains(&count))
    }

    fn complement(&self) -> Counts {
        let starts =
            [Some(i32::MIN)].into_iter().chain(self.0.iter().map(|r| r.end().checked_add(1)));
        let ends = self.0.iter().map(|r| r.start().checked_sub(1)).chain([Some(i32::MAX)]);
        starts.zip(ends).filter_map(|(start, end)| Some(start?..=end?)).collect()
    }
}

impl FromIterator<RangeInclusive<i32>> for Counts {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<i32>>>(ranges: I) -> Counts {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end().saturating_add(1);
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Counts(ranges)
    }
}

/// For a random rule, the percentages of survivals that happen, of births that happen, and of
/// deaths that do not. A percentage that is `None` is drawn from the seed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances(pub [Option<u8>; 3]);

/// A rule in which birth and survival depend on a weighted count. Further states decay as in
/// Generations.
#[derive(Clone, Debug, PartialEq)]
pub struct WeightedCount {
    /// The neighbourhood. Triangles have two: one for cells whose x + y is even, and one for the
    /// rest.
    pub stencils: Vec<Stencil>,
    /// For each state, what a cell in it adds to the count before its weight is applied.
    pub values: [u8; 256],
    pub birth: Counts,
    pub survival: Counts,
    pub states: u16,
    pub chances: Option<Chances>,
}

impl WeightedCount {
    /// The `values` under which only state 1 counts.
    pub const LIVE_CELLS: [u8; 256] = {
        let mut values = [0; 256];
        values[1] = 1;
        values
    };

    /// Whether a cell's next state follows from the 3×3 cells round it, and from nothing else.
    pub(super) fn is_local(&self) -> bool {
        self.chances.is_none() && matches!(&self.stencils[..], [only] if only.reach == I64Vec2::ONE)
    }

    pub(super) fn next(&self, cell: Cell, state_of: impl Fn(Cell) -> u8) -> u8 {
        let stencil = &self.stencils[(cell.x + cell.y) as usize % self.stencils.len()];
        let value = |offset: Cell| i32::from(self.values[usize::from(state_of(cell + offset))]);
        let count = stencil.terms().map(|(offset, weight)| weight * value(offset)).sum();
        let state = state_of(cell);
        let counts = if state == 0 { &self.birth } else { &self.survival };
        decayed(state, counts.contains(count), (self.states - 1) as u8)
    }
}

impl Invertible for WeightedCount {
    fn is_alive_in_uniform(&self, alive: bool) -> bool {
        self.next(Cell::ZERO, |_| alive.into()) == 1
    }

    fn with_inverted_input(&self) -> WeightedCount {
        let mut values = self.values;
        values.swap(0, 1);
        WeightedCount {
            values,
            birth: self.survival.clone(),
            survival: self.birth.clone(),
            ..self.clone()
        }
    }

    fn with_inverted_output(&self) -> WeightedCount {
        WeightedCount {
            birth: self.birth.complement(),
            survival: self.survival.complement(),
            ..self.clone()
        }
    }
}
