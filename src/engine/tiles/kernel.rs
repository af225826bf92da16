//! Computes the next generation of whole tiles, 512 cells to a vector.
//!
//! Neighbours are counted by bit-sliced adders: each row first sums its own three cells, and that
//! sum serves the rows above and below as well. Counts here include the cell itself.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};

use super::plane::{Plane, Reach};
use super::store::{Links, Slot};
use crate::rule::{Neighbourhood, Totalistic};

/// Below this many tiles, waking another thread costs more than it saves.
const TILES_PER_TASK: usize = 2048;

/// One generation's read-only inputs.
#[derive(Clone, Copy)]
pub struct Kernel<'a> {
    pub level: Level,
    pub rule: Totalistic,
    pub links: &'a [Links],
    pub current: &'a [Plane],
}

impl Kernel<'_> {
    /// Steps `slots`, which ascend, into `next`, whose first plane is that of slot `first`.
    /// `changes` gets, for each, the tiles that can see a difference from what was overwritten.
    pub fn step(self, slots: &[Slot], next: &mut [Plane], first: usize, changes: &mut [Reach]) {
        if slots.len() >= 2 * TILES_PER_TASK {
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
        let rule = self.rule;
        match rule.neighbourhood {
            _ if rule == Totalistic::LIFE => batch.dispatch(Life),
            Neighbourhood::Moore => batch.dispatch(Table::<MOORE>::new(rule)),
            Neighbourhood::Hex => batch.dispatch(Table::<HEX>::new(rule)),
            Neighbourhood::VonNeumann => batch.dispatch(Table::<VON_NEUMANN>::new(rule)),
        }
    }
}

struct Batch<'a> {
    kernel: Kernel<'a>,
    slots: &'a [Slot],
    next: &'a mut [Plane],
    first: usize,
    changes: &'a mut [Reach],
}

impl Batch<'_> {
    fn dispatch(self, rule: impl Transition) {
        dispatch!(self.kernel.level, simd => self.run(simd, &rule));
    }

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, rule: &impl Transition) {
        let Kernel { links, current, .. } = self.kernel;
        for (&slot, change) in self.slots.iter().zip(self.changes) {
            let mut around = [&Plane::EMPTY; 9];
            for (plane, &link) in around.iter_mut().zip(&links[slot as usize]) {
                *plane = &current[link as usize];
            }
            *change = step_tile(simd, rule, around, &mut self.next[slot as usize - self.first]);
        }
    }
}

#[inline(always)]
fn step_tile<S: Simd>(
    simd: S,
    rule: &impl Transition,
    around: [&Plane; 9],
    next: &mut Plane,
) -> Reach {
    let [nw, n, ne, w, c, e, sw, s, se] = around;
    let over = [over(simd, nw, w), over(simd, n, c), over(simd, ne, e)];
    let under = [under(simd, w, sw), under(simd, c, s), under(simd, e, se)];
    let (mut changed, mut top, mut bottom) = ([0; 8], [0; 8], [0; 8]);
    // The compiler turns this loop into vector instructions as wide as the processor has, but only
    // if there is no loop inside it.
    for lane in 0..8 {
        let above = Row::new(over[0][lane], over[1][lane], over[2][lane]);
        let below = Row::new(under[0][lane], under[1][lane], under[2][lane]);
        let row = |index: usize| Row::new(w.0[index][lane], c.0[index][lane], e.0[index][lane]);
        let mut sweep = Sweep { rule, above, level: row(0), changed: 0 };
        top[lane] = sweep.write(&mut next.0[0][lane], row(1));
        sweep.write(&mut next.0[1][lane], row(2));
        sweep.write(&mut next.0[2][lane], row(3));
        sweep.write(&mut next.0[3][lane], row(4));
        sweep.write(&mut next.0[4][lane], row(5));
        sweep.write(&mut next.0[5][lane], row(6));
        sweep.write(&mut next.0[6][lane], row(7));
        bottom[lane] = sweep.write(&mut next.0[7][lane], below);
        changed[lane] = sweep.changed;
    }
    let columns = changed.iter().fold(0, |columns, lane| columns | lane);
    Reach::new(columns != 0, (columns & 1 != 0, columns >> 63 != 0), top[0], bottom[7])
}

/// A pass down consecutive rows.
struct Sweep<'a, T> {
    rule: &'a T,
    above: Row,
    level: Row,
    changed: u64,
}

impl<T: Transition> Sweep<'_, T> {
    /// Overwrites `next` with the next generation of this row, and returns the bits that differ.
    #[inline(always)]
    fn write(&mut self, next: &mut u64, below: Row) -> u64 {
        let cells = self.rule.apply(self.above, self.level, below);
        let difference = cells ^ std::mem::replace(next, cells);
        (self.above, self.level) = (self.level, below);
        self.changed |= difference;
        difference
    }
}

/// The rows above the first vector of `lower`.
#[inline(always)]
fn over<S: Simd>(simd: S, upper: &Plane, lower: &Plane) -> [u64; 8] {
    u64x8::load_array(simd, upper.0[7]).slide::<7>(u64x8::load_array(simd, lower.0[7])).to_array()
}

/// The rows below the last vector of `upper`.
#[inline(always)]
fn under<S: Simd>(simd: S, upper: &Plane, lower: &Plane) -> [u64; 8] {
    u64x8::load_array(simd, upper.0[0]).slide::<1>(u64x8::load_array(simd, lower.0[0])).to_array()
}

/// A row of cells, and each cell's neighbours on either side.
#[derive(Clone, Copy)]
struct Row {
    west: u64,
    own: u64,
    east: u64,
}

/// The two bits of a count from 0 to 3.
#[derive(Clone, Copy)]
struct Sum {
    ones: u64,
    twos: u64,
}

impl Row {
    #[inline(always)]
    fn new(west: u64, own: u64, east: u64) -> Row {
        Row { west: own << 1 | west >> 63, own, east: own >> 1 | east << 63 }
    }

    #[inline(always)]
    fn sum(self) -> Sum {
        add(self.west, self.own, self.east)
    }
}

#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> Sum {
    Sum { ones: a ^ b ^ c, twos: (a & b) | (c & (a | b)) }
}

#[inline(always)]
fn choose(selector: u64, if_clear: u64, if_set: u64) -> u64 {
    if_clear ^ (selector & (if_clear ^ if_set))
}

trait Transition {
    fn apply(&self, above: Row, level: Row, below: Row) -> u64;
}

/// B3/S23: a count of 3, or of 4 round a live cell.
struct Life;

impl Transition for Life {
    #[inline(always)]
    fn apply(&self, above: Row, level: Row, below: Row) -> u64 {
        let (a, b, c) = (above.sum(), level.sum(), below.sum());
        let (low, high) = (add(a.ones, b.ones, c.ones), add(a.twos, b.twos, c.twos));
        let one_pair = (low.twos ^ high.ones) & !high.twos;
        let two_pairs = !(low.twos ^ high.ones) & (low.twos ^ high.twos);
        choose(low.ones, two_pairs & level.own, one_pair)
    }
}

const MOORE: u8 = 0;
const HEX: u8 = 1;
const VON_NEUMANN: u8 = 2;

/// Any rule: the bits of the count pick a fate from a tree of choices.
struct Table<const SHAPE: u8> {
    /// For each count, the fate of a dead and of a live cell in every bit.
    fates: [[u64; 2]; 10],
}

impl<const SHAPE: u8> Table<SHAPE> {
    fn new(rule: Totalistic) -> Self {
        let fate = |counts: u16, count: usize| u64::from(counts >> count & 1).wrapping_neg();
        let pair = |count: usize| [fate(rule.birth, count), fate(rule.survival << 1, count)];
        Table { fates: std::array::from_fn(pair) }
    }

    /// The fate under a count of `even` or one more.
    #[inline(always)]
    fn pair(&self, even: usize, odd: u64, own: u64) -> u64 {
        let ([dead, live], [next_dead, next_live]) = (self.fates[even], self.fates[even + 1]);
        choose(odd, choose(own, dead, live), choose(own, next_dead, next_live))
    }
}

impl<const SHAPE: u8> Transition for Table<SHAPE> {
    #[inline(always)]
    fn apply(&self, above: Row, level: Row, below: Row) -> u64 {
        let own = level.own;
        let (a, c) = match SHAPE {
            MOORE => (above.sum(), below.sum()),
            HEX => (add(above.west, above.own, 0), add(0, below.own, below.east)),
            _ => (add(0, above.own, 0), add(0, below.own, 0)),
        };
        let b = level.sum();
        let (low, high) = (add(a.ones, b.ones, c.ones), add(a.twos, b.twos, c.twos));
        let (ones, twos, carry) = (low.ones, low.twos ^ high.ones, low.twos & high.ones);
        let (fours, eights) = (high.twos ^ carry, high.twos & carry);
        let under_four = choose(twos, self.pair(0, ones, own), self.pair(2, ones, own));
        let under_eight = choose(twos, self.pair(4, ones, own), self.pair(6, ones, own));
        let fate = choose(fours, under_four, under_eight);
        if SHAPE == MOORE { choose(eights, fate, self.pair(8, ones, own)) } else { fate }
    }
}
