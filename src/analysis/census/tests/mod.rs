//! Tests of the census, and what they share.

mod known_objects;
mod soups;

use super::*;
use crate::analysis::run::{Runner, SearchLimits};
use crate::engine::RunControl;
use crate::pattern::{Cells, Content, Pattern};

fn runner_with_work(rule: &str, cells: u128) -> Runner<'static> {
    let pattern = Pattern::new(Cells::default(), rule.parse().unwrap());
    let limits = SearchLimits { deadline: None, cells, control: RunControl::uncancellable() };
    Runner::new(&pattern, Default::default(), limits).unwrap()
}

fn runner(rule: &str) -> Runner<'static> {
    runner_with_work(rule, u128::MAX)
}

/// The cells of an RLE body or an apgcode, with the top left of their box at `x` and `y`.
fn placed(text: &str, x: i64, y: i64) -> States {
    let cells = crate::testing::pattern(text).cells.within(crate::base::geometry::Rect::EVERYWHERE);
    let shift = Cell::new(x, y) - cells.bounds().unwrap().min;
    cells.states().map(|(cell, state)| (cell + shift, state)).collect()
}

/// `cells` as they are in `generation`, and in each generation after it.
fn phases(
    runner: &Runner<'_>,
    cells: &[(Cell, u8)],
    generation: u64,
) -> impl Iterator<Item = States> {
    let cells = Content::Runs(Cells::of_states(cells.iter().copied()));
    let mut run = runner.start(cells, generation).unwrap();
    std::iter::repeat_with(move || {
        let phase = run.cells().unwrap().states().collect();
        run.step().unwrap();
        phase
    })
}
