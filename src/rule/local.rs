//! Steps for rules of several states in which a cell sees only the cells that touch it.

use std::sync::Arc;

use super::file::{Table, Tree};
use super::jvn::Machine;
use super::layers::Layered;
use super::truth_table::at::{C, E, N, NE, NW, S, W};
use super::truth_table::{CellMask, Neighbourhood, TruthTable, mask_of};
use super::weighted_count::WeightedCount;
use crate::base::geometry::Cell;

/// A rule that maps the states of 3×3 cells to the next state of the middle one.
#[derive(Clone, Debug, PartialEq)]
pub enum Local {
    Layered(Layered),
    Table(Arc<Table>),
    Tree(Arc<Tree>),
    WeightedCount(Arc<WeightedCount>),
    Jvn(Machine),
    /// A partitioned rule, as a table of what each set of arriving particles becomes.
    Particles([u8; 16]),
    /// A partitioned rule in reverse, as a table of what each set of particles was when it arrived.
    ParticlesBackwards([u8; 16]),
    /// A Wolfram rule whose background changes with every row.
    BlinkingRows(u8),
    /// The rule `none`, under which nothing ever changes.
    Still,
}

impl Local {
    /// The set of neighbours that can affect a cell.
    pub fn neighbours(&self) -> CellMask {
        match self {
            Local::Layered(layered) => layered.neighbourhood.cells(),
            Local::Table(table) => mask_of(table.ring.iter().copied()),
            Local::Tree(tree) => mask_of(tree.order.iter().copied()),
            Local::WeightedCount(_) | Local::BlinkingRows(_) => TruthTable::FULL,
            Local::Jvn(_) | Local::Particles(_) | Local::ParticlesBackwards(_) => {
                Neighbourhood::VonNeumann.cells()
            }

            Local::Still => 0,
        }
    }

    /// The next state of the middle one of `cells`, which are in reading order.
    pub fn next(&self, cells: [u8; 9]) -> u8 {
        match self {
            Local::Layered(layered) => layered.next(cells),
            Local::Table(table) => table.next(cells),
            Local::Tree(tree) => tree.next(cells),
            Local::WeightedCount(sum) => {
                sum.next(Cell::ONE, |cell| cells[(3 * cell.y + cell.x) as usize])
            }
            Local::Jvn(machine) => machine.next(cells),
            Local::Particles(table) => {
                let vertical = (cells[N] & 1) << 2 | (cells[S] & 4) >> 2;
                table[usize::from(vertical | (cells[E] & 2) << 2 | (cells[W] & 8) >> 2)]
            }
            Local::ParticlesBackwards(table) => {
                let arrived = |at: usize| table[usize::from(cells[at] % 16)];
                (arrived(S) & 4) >> 2
                    | (arrived(N) & 1) << 2
                    | (arrived(W) & 8) >> 2
                    | (arrived(E) & 2) << 2
            }
            Local::BlinkingRows(number) => blinking_row(*number, cells),
            Local::Still => cells[C],
        }
    }
}

/// The next state under a Wolfram rule whose background changes with every row. State 1 marks the
/// live cells of a row whose background is dead, and state 2 the dead cells of one whose background
/// is alive.
fn blinking_row(number: u8, cells: [u8; 9]) -> u8 {
    let above = [cells[NW], cells[N], cells[NE]];
    let lives = |is_alive: fn(u8) -> bool| {
        number >> above.into_iter().fold(0, |bits, state| 2 * bits + u8::from(is_alive(state))) & 1
            == 1
    };
    let is_in_a_new_row = cells[W..] == [0; 6];
    match (above.contains(&1), above.contains(&2)) {
        (true, false) if is_in_a_new_row => 2 * u8::from(!lives(|state| state == 1)),
        (false, true) if is_in_a_new_row => lives(|state| state != 2).into(),
        _ => cells[C],
    }
}
