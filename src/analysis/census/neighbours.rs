//! Which cells a cell sees, under any step and across the edges of any grid.

use glam::I64Vec2;

use crate::base::geometry::{Cell, Rect};
use crate::rule::{Grid, Step, TruthTable};

/// The neighbourhoods of one step.
pub struct Neighbours<'a> {
    pub step: &'a Step,
    grid: Option<Grid>,
    /// For each cell of an aligned 2×2 block, the offsets of itself and of the cells that it sees.
    offsets: [Vec<I64Vec2>; 4],
}

impl<'a> Neighbours<'a> {
    pub fn new(step: &'a Step, grid: Option<Grid>) -> Neighbours<'a> {
        let offsets = std::array::from_fn(|corner| {
            let mut offsets = seen_offsets(step, corner);
            offsets.retain(|offset| *offset != I64Vec2::ZERO);
            offsets.push(I64Vec2::ZERO);
            offsets
        });
        Neighbours { step, grid, offsets }
    }

    /// The work of looking round one cell, counted in cells of a rule of range 1.
    pub fn cost(&self) -> u128 {
        self.offsets[0].len().div_ceil(9) as u128
    }

    /// The cell that stands at `place`, which may be over an edge, or `None` if there is none.
    pub fn cell_at(&self, place: Cell) -> Option<Cell> {
        match self.grid {
            Some(grid) if !grid.area.contains(place) => grid.across_edge(place),
            _ => Some(place),
        }
    }

    /// The cells on which the next state of `cell` depends, and `cell` itself.
    pub fn seen_by(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let offsets = &self.offsets[((cell.y & 1) * 2 + (cell.x & 1)) as usize];
        offsets.iter().filter_map(move |offset| self.cell_at(cell + offset))
    }

    /// All the cells that are near enough to see `cell`, whether they do or not.
    pub fn within_reach(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let area = Rect::at(cell, Cell::ONE).padded(self.step.reach());
        area.cells().filter_map(|place| self.cell_at(place))
    }
}

/// The offsets that matter to the cell at `corner` of a 2×2 block, counted in reading order.
fn seen_offsets(step: &Step, corner: usize) -> Vec<I64Vec2> {
    let among_nine = |matters: &dyn Fn(usize) -> bool| {
        let nine = Rect::at(Cell::NEG_ONE, Cell::splat(3)).cells().enumerate();
        nine.filter(|(bit, _)| matters(*bit)).map(|(_, offset)| offset).collect()
    };
    match step {
        Step::Binary(truths) => among_nine(&|bit| {
            let fate = |live| truths[corner].is_alive_next(live);
            (0..=TruthTable::FULL).any(|live| fate(live) != fate(live ^ 1 << bit))
        }),
        Step::Local(local) => among_nine(&|bit| local.neighbours() >> bit & 1 == 1),
        Step::WeightedCount(sum) => {
            let stencil = &sum.stencils[(corner / 2 + corner % 2) % sum.stencils.len()];
            stencil.terms().map(|(offset, _)| offset).collect()
        }
    }
}
