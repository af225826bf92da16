//! Tests whether a rule treats a turned or mirrored pattern as it does the original.

use crate::base::geometry::{Cell, Rect};
use crate::base::rng::Random;
use crate::rule::{Stencil, Step, TruthTable};

/// How many cells the random neighbourhoods of one test have in all.
const SAMPLED_CELLS: u64 = 40_000;

/// Whether `step` gives the cell at the origin the same state after the linear map `turn` has moved
/// the cells round it. Only states 0 and 1 are tried.
pub fn is_invariant(step: &Step, turn: impl Fn(Cell) -> Cell) -> bool {
    let agrees = |state: &dyn Fn(Cell) -> u8| {
        step.next(Cell::ZERO, state) == step.next(Cell::ZERO, |cell| state(turn(cell)))
    };
    match step {
        Step::WeightedCount(sum) if sum.stencils.iter().all(|each| is_symmetric(each, &turn)) => {
            true
        }
        Step::WeightedCount(_) => {
            let trials = SAMPLED_CELLS / neighbourhood(step).size().element_product() as u64;
            (0..trials).all(|trial| agrees(&|cell| random_state(trial, cell)))
        }
        Step::Binary(_) | Step::Local(_) => {
            let area = neighbourhood(step);
            (0..=TruthTable::FULL).all(|live| {
                agrees(&|cell| {
                    u8::from(area.contains(cell) && live >> (3 * cell.y + cell.x + 4) & 1 == 1)
                })
            })
        }
    }
}

fn neighbourhood(step: &Step) -> Rect {
    Rect::at(Cell::ZERO, Cell::ONE).padded(step.reach())
}

fn is_symmetric(stencil: &Stencil, turn: impl Fn(Cell) -> Cell) -> bool {
    let area = Rect::at(Cell::ZERO, Cell::ONE).padded(stencil.reach);
    stencil.terms().all(|(offset, weight)| {
        let image = turn(offset);
        let place = image - area.min;
        area.contains(image)
            && stencil.weights[(place.y * area.size().x + place.x) as usize] == weight
    })
}

/// A cell of a random neighbourhood. The density varies with `trial`, so that all counts occur.
fn random_state(trial: u64, cell: Cell) -> u8 {
    let draw = Random::of_parts([trial, cell.x as u64, cell.y as u64]).bits();
    u8::from(draw % 8 <= trial % 7)
}
