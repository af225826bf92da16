//! The three forms that every family of rules is reduced to. The engine has a kernel for each.

use std::sync::Arc;

use glam::I64Vec2;

use super::local::Local;
use super::truth_table::{CellMask, TruthTable};
use super::weighted_count::WeightedCount;
use crate::base::geometry::Cell;

/// How one generation follows from the one before.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Two states and range 1, with a table for each cell of an aligned 2×2 block.
    Binary([TruthTable; 4]),
    /// A rule of more than two states, and range 1.
    Local(Local),
    /// A rule that depends on a weighted count, over any range.
    WeightedCount(Arc<WeightedCount>),
}

impl Step {
    /// The step that uses one truth table for every cell.
    pub fn of_truth(truth: TruthTable) -> Step {
        Step::Binary([truth; 4])
    }

    /// The step for `local`. A rule of two states becomes a truth table, which is far quicker.
    pub(super) fn of_local(local: Local, states: u16) -> Step {
        if states > 2 {
            return Step::Local(local);
        }
        let cells = |live: CellMask| std::array::from_fn(|cell| (live >> cell & 1) as u8);
        Step::of_truth(TruthTable::of(|live| local.next(cells(live)) != 0))
    }

    /// This step in a range-1 form, which HashLife can run, or `None` if it has no such form.
    pub(super) fn as_range_one(&self) -> Option<Step> {
        match self {
            Step::WeightedCount(sum) if sum.is_local() => {
                Some(Step::of_local(Local::WeightedCount(sum.clone()), sum.states))
            }
            Step::WeightedCount(_) => None,
            other => Some(other.clone()),
        }
    }

    /// How far a cell sees along each axis.
    pub fn reach(&self) -> I64Vec2 {
        match self {
            Step::Binary(_) | Step::Local(_) => I64Vec2::ONE,
            Step::WeightedCount(sum) => sum.stencils[0].reach,
        }
    }

    /// The next state of `cell`, leaving chance aside. This is the slow definition that the
    /// engine's kernels must agree with.
    pub fn next(&self, cell: Cell, state_of: impl Fn(Cell) -> u8) -> u8 {
        let nine = || -> [u8; 9] {
            std::array::from_fn(|n| state_of(cell + Cell::new(n as i64 % 3, n as i64 / 3) - 1))
        };
        match self {
            Step::Binary(truths) => {
                let live = nine().into_iter().zip(0..).map(|(state, n)| CellMask::from(state) << n);
                truths[((cell.y & 1) * 2 + (cell.x & 1)) as usize].is_alive_next(live.sum()).into()
            }
            Step::Local(local) => local.next(nine()),
            Step::WeightedCount(sum) => sum.next(cell, state_of),
        }
    }
}

/// A two-state step whose dead and live states can be exchanged, which is how B0 is emulated.
pub trait Invertible: Clone {
    /// Whether a cell is alive next when it and all its neighbours are `alive`, or all dead.
    fn is_alive_in_uniform(&self, alive: bool) -> bool;
    fn with_inverted_input(&self) -> Self;
    fn with_inverted_output(&self) -> Self;

    /// The steps to apply at even and at odd generations.
    ///
    /// Under B0 empty space comes alive. The cells stored are then those that differ from the
    /// background, and neither of the steps returned has B0.
    fn phases(&self) -> [Self; 2] {
        match (self.is_alive_in_uniform(false), self.is_alive_in_uniform(true)) {
            (false, _) => [self.clone(), self.clone()],
            (true, true) => {
                let complement = self.with_inverted_input().with_inverted_output();
                [complement.clone(), complement]
            }
            (true, false) => [self.with_inverted_output(), self.with_inverted_input()],
        }
    }
}
