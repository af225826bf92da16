//! HashLife's base case: four leaves stepped by brute force.
//!
//! With two states that is a 64×64 square, in vector registers. Sixteen generations of it take about
//! as long as one miss in the processor's cache, so nothing would be gained by remembering smaller
//! squares. With more states cells are stepped one at a time, so the square is only 16×16.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};

use crate::base::tile::BitTile;
use crate::engine::kernels::counting::{Row, Sweep, Transition, WithTransition, with_transition};
use crate::engine::kernels::transition_cache::{RUN, rows_at};
use crate::engine::kernels::{Circuit, Kernels, Logic, LookupKernel, Registers};
use crate::engine::{CompiledRule, Work};
use crate::quadtree::{Forest, Id, Leaf};

type Advance = Box<dyn FnMut(&mut Forest, [Id; 4], u32) -> Id + Send>;

/// The base case, specialised for one rule.
pub struct BaseCase {
    /// Gives the leaf in the middle of four, after at most half as many generations as it is wide.
    pub advance: Advance,
    /// The most work that a call of `advance` takes.
    pub work: Work,
}

impl BaseCase {
    pub fn new(level: Level, compiled_rule: &CompiledRule) -> BaseCase {
        let kernels = Arc::clone(&compiled_rule.kernels);
        let first = compiled_rule.parity();
        match &*compiled_rule.kernels {
            &Kernels::Bits([Logic::Counting(even), Logic::Counting(odd)]) => {
                let phases = if first == 0 { [even, odd] } else { [odd, even] };
                BaseCase { advance: with_transition(phases, Builder(level)), work: 160 }
            }
            Kernels::Bits([Logic::Circuit(even), Logic::Circuit(odd)]) => {
                let phases = if first == 0 { [even, odd] } else { [odd, even] }.map(Circuit::clone);
                let mut registers = Registers::default();
                let advance: Advance = Box::new(
                    move |forest, leaves, generations| dispatch!(level, simd => by_circuit(simd, &phases, &mut registers, forest, leaves, generations)),
                );
                BaseCase { advance, work: 12 * kernels.tile_work() }
            }
            Kernels::Local([even, odd]) => {
                let phases =
                    if first == 0 { [even, odd] } else { [odd, even] }.map(LookupKernel::clone);
                let advance: Advance = Box::new(
                    move |forest, leaves, generations| dispatch!(level, _ => by_lookup(&phases, forest, leaves, generations)),
                );
                BaseCase { advance, work: 700 }
            }
            _ => unreachable!("HashLife is used only for rules that suit it"),
        }
    }
}

/// Builds the [`Advance`] function of an outer-totalistic rule.
struct Builder(Level);

impl WithTransition for Builder {
    type Output = Advance;

    fn run<T: Transition>(self, phases: [T; 2]) -> Advance {
        Box::new(
            move |forest, leaves, generations| dispatch!(self.0, simd => by_counting(simd, &phases, forest, leaves, generations)),
        )
    }
}

#[inline(always)]
fn by_counting<S: Simd>(
    simd: S,
    phases: &[impl Transition; 2],
    forest: &mut Forest,
    leaves: [Id; 4],
    generations: u32,
) -> Id {
    let mut plane = forest.plane(leaves);
    for generation in 0..generations as usize {
        plane = step(simd, &phases[generation % 2], &plane);
    }
    forest.add_leaf(&Leaf::cut(&plane, 16, 16))
}

/// The rows above the first vector and below the last. Those at the edges come out wrong, and the
/// error spreads inwards by one cell a generation.
#[inline(always)]
fn outer_rows<S: Simd>(simd: S, plane: &BitTile) -> ([u64; 8], [u64; 8]) {
    let (first, last) = (u64x8::load_array(simd, plane.0[0]), u64x8::load_array(simd, plane.0[7]));
    (last.slide::<7>(last).to_array(), first.slide::<1>(first).to_array())
}

#[inline(always)]
fn step<S: Simd>(simd: S, rule: &impl Transition, plane: &BitTile) -> BitTile {
    let (over, under) = outer_rows(simd, plane);
    let mut next = BitTile::EMPTY;
    for lane in 0..8 {
        let row = |index: usize| Row::alone(plane.0[index][lane]);
        let mut sweep = Sweep::new(rule, Row::alone(over[lane]), row(0));
        next.0[0][lane] = sweep.next(row(1));
        next.0[1][lane] = sweep.next(row(2));
        next.0[2][lane] = sweep.next(row(3));
        next.0[3][lane] = sweep.next(row(4));
        next.0[4][lane] = sweep.next(row(5));
        next.0[5][lane] = sweep.next(row(6));
        next.0[6][lane] = sweep.next(row(7));
        next.0[7][lane] = sweep.next(Row::alone(under[lane]));
    }
    next
}

#[inline(always)]
fn by_circuit<S: Simd>(
    simd: S,
    phases: &[Circuit; 2],
    registers: &mut Registers,
    forest: &mut Forest,
    leaves: [Id; 4],
    generations: u32,
) -> Id {
    let mut plane = forest.plane(leaves);
    for generation in 0..generations as usize {
        let (over, under) = outer_rows(simd, &plane);
        let rows = plane.between(over, under);
        plane = phases[generation % 2].run(
            registers,
            #[inline(always)]
            |index, lane| Row::alone(rows[index][lane]).into(),
        );
    }
    forest.add_leaf(&Leaf::cut(&plane, 16, 16))
}

#[inline(always)]
fn by_lookup(
    phases: &[LookupKernel; 2],
    forest: &mut Forest,
    leaves: [Id; 4],
    generations: u32,
) -> Id {
    const WIDTH: usize = 16;
    let mut states = [0; WIDTH * WIDTH + RUN];
    for (half, row) in states.as_chunks_mut::<8>().0[..2 * WIDTH].iter_mut().enumerate() {
        let y = half / 2;
        *row = forest.row(leaves[y / 8 * 2 + half % 2], y % 8).to_le_bytes();
    }
    // Only the cells that the middle will depend on are worked out.
    for (margin, lookup) in (5 - generations as usize..5).zip(phases.iter().cycle()) {
        let before = states;
        let row = |y: usize| u128::from_le_bytes(before.as_chunks().0[y]);
        for y in margin..WIDTH - margin {
            if row(y - 1) | row(y) | row(y + 1) != 0 {
                let rows = rows_at(&before, (y - 1) * WIDTH + margin - 1, WIDTH);
                lookup
                    .transition_cache
                    .fill(rows, &mut states[y * WIDTH..][margin..WIDTH - margin]);
            }
        }
    }
    forest.add_rows(|y| u64::from_le_bytes(states[(y + 4) * WIDTH + 4..].as_chunks().0[0]))
}
