//! Computes the next generation of tiles that keep a bit for each cell, 512 cells to a vector.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};

use super::neighbours::Neighbours;
use super::store::{Links, Slot};
use crate::base::tile::BitTile;
use crate::engine::kernels::counting::{Row, Sweep, Transition, WithTransition, with_transition};
use crate::engine::kernels::{Circuit, Logic, Registers};

/// Steps tiles of bits. It holds one generation's read-only inputs.
#[derive(Clone, Copy)]
pub struct Kernel<'a> {
    pub level: Level,
    pub logic: &'a Logic,
    /// The number of tiles from which the work is split between threads.
    pub parallel_threshold: usize,
    pub links: &'a [Links],
    pub current: &'a [BitTile],
}

impl Kernel<'_> {
    /// Steps `slots`, which ascend, into `next`, whose first plane is that of slot `first`. For
    /// each slot, `changes` receives the tiles that can see a difference from what was overwritten.
    pub fn step(
        self,
        slots: &[Slot],
        next: &mut [BitTile],
        first: usize,
        changes: &mut [Neighbours],
    ) {
        if slots.len() >= self.parallel_threshold {
            let (low, high) = slots.split_at(slots.len() / 2);
            let (low_next, high_next) = next.split_at_mut(high[0] as usize - first);
            let (low_changes, high_changes) = changes.split_at_mut(low.len());
            rayon::join(
                || self.step(low, low_next, first, low_changes),
                || self.step(high, high_next, high[0] as usize, high_changes),
            );
            return;
        }
        let batch = Batch { kernel: self, slots, next, first, changes };
        match self.logic {
            Logic::Counting(rule) => with_transition([*rule; 2], batch),
            Logic::Circuit(circuit) => {
                dispatch!(self.level, simd => batch.step_by_circuit(simd, circuit))
            }
        }
    }

    /// The planes of a tile and its eight neighbours, in reading order.
    #[inline(always)]
    fn around(&self, slot: Slot) -> [&BitTile; 9] {
        let mut around = [&BitTile::EMPTY; 9];
        for (plane, &link) in around.iter_mut().zip(&self.links[slot as usize]) {
            *plane = &self.current[link as usize];
        }
        around
    }
}

/// The tiles that one thread steps, and where their results go.
struct Batch<'a> {
    kernel: Kernel<'a>,
    slots: &'a [Slot],
    next: &'a mut [BitTile],
    first: usize,
    changes: &'a mut [Neighbours],
}

impl WithTransition for Batch<'_> {
    type Output = ();

    fn run<T: Transition>(self, [rule, _]: [T; 2]) {
        dispatch!(self.kernel.level, simd => self.step(simd, &rule));
    }
}

impl Batch<'_> {
    #[inline(always)]
    fn step<S: Simd>(self, simd: S, rule: &impl Transition) {
        for (&slot, change) in self.slots.iter().zip(self.changes) {
            *change = step_tile(
                simd,
                rule,
                self.kernel.around(slot),
                &mut self.next[slot as usize - self.first],
            );
        }
    }

    #[inline(always)]
    fn step_by_circuit<S: Simd>(self, simd: S, circuit: &Circuit) {
        let mut registers = Registers::default();
        for (&slot, change) in self.slots.iter().zip(self.changes) {
            let cells = by_circuit(simd, circuit, &mut registers, self.kernel.around(slot));
            *change = Neighbours::of(&self.next[slot as usize - self.first].overwrite(&cells));
        }
    }
}

/// The next generation of the middle one of nine tiles.
#[inline(always)]
pub fn by_circuit<S: Simd>(
    simd: S,
    circuit: &Circuit,
    registers: &mut Registers,
    around: [&BitTile; 9],
) -> BitTile {
    let [nw, n, ne, w, c, e, sw, s, se] = around;
    let west = w.between(rows_above(simd, nw, w), rows_below(simd, w, sw));
    let own = c.between(rows_above(simd, n, c), rows_below(simd, c, s));
    let east = e.between(rows_above(simd, ne, e), rows_below(simd, e, se));
    circuit.run(
        registers,
        #[inline(always)]
        |index, lane| Row::new(west[index][lane], own[index][lane], east[index][lane]).into(),
    )
}

/// Steps the middle one of nine tiles into `next`, and returns the tiles that can see a change.
#[inline(always)]
fn step_tile<S: Simd>(
    simd: S,
    rule: &impl Transition,
    around: [&BitTile; 9],
    next: &mut BitTile,
) -> Neighbours {
    let [nw, n, ne, w, c, e, sw, s, se] = around;
    let rows_above = [rows_above(simd, nw, w), rows_above(simd, n, c), rows_above(simd, ne, e)];
    let rows_below = [rows_below(simd, w, sw), rows_below(simd, c, s), rows_below(simd, e, se)];
    let mut changed = [0; 8];
    let mut top = [0; 8];
    let mut bottom = [0; 8];
    for lane in 0..8 {
        let above = Row::new(rows_above[0][lane], rows_above[1][lane], rows_above[2][lane]);
        let below = Row::new(rows_below[0][lane], rows_below[1][lane], rows_below[2][lane]);
        let row = |index: usize| Row::new(w.0[index][lane], c.0[index][lane], e.0[index][lane]);
        let mut sweep = Sweep::new(rule, above, row(0));
        top[lane] = overwrite(&mut next.0[0][lane], sweep.next(row(1)));
        changed[lane] = overwrite(&mut next.0[1][lane], sweep.next(row(2)))
            | overwrite(&mut next.0[2][lane], sweep.next(row(3)))
            | overwrite(&mut next.0[3][lane], sweep.next(row(4)))
            | overwrite(&mut next.0[4][lane], sweep.next(row(5)))
            | overwrite(&mut next.0[5][lane], sweep.next(row(6)))
            | overwrite(&mut next.0[6][lane], sweep.next(row(7)));
        bottom[lane] = overwrite(&mut next.0[7][lane], sweep.next(below));
        changed[lane] |= top[lane] | bottom[lane];
    }
    let columns = changed.iter().fold(0, |columns, lane| columns | lane);
    Neighbours::new(columns, top[0], bottom[7])
}

/// Overwrites `row` with `cells`, and returns the bits that changed.
#[inline(always)]
fn overwrite(row: &mut u64, cells: u64) -> u64 {
    cells ^ std::mem::replace(row, cells)
}

/// The rows above the first vector of `lower`.
#[inline(always)]
fn rows_above<S: Simd>(simd: S, upper: &BitTile, lower: &BitTile) -> [u64; 8] {
    u64x8::load_array(simd, upper.0[7]).slide::<7>(u64x8::load_array(simd, lower.0[7])).to_array()
}

/// The rows below the last vector of `upper`.
#[inline(always)]
fn rows_below<S: Simd>(simd: S, upper: &BitTile, lower: &BitTile) -> [u64; 8] {
    u64x8::load_array(simd, upper.0[0]).slide::<1>(u64x8::load_array(simd, lower.0[0])).to_array()
}
