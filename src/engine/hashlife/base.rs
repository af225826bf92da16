//! HashLife's base case: a 64×64 square stepped by brute force, in vector registers.
//!
//! Sixteen generations of it take about as long as one miss in the processor's cache, so nothing
//! would be gained by remembering smaller squares.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};

use crate::engine::logic::{Row, Sweep, Transition, WithTransition, with_transition};
use crate::plane::Plane;
use crate::quadtree::{Forest, Id, Leaf};
use crate::rule::Totalistic;

/// Gives the leaf in the middle of four, after at most 16 generations.
pub type Base = Box<dyn Fn(&mut Forest, [Id; 4], u32) -> Id + Send>;

/// `phases` are applied in turn.
pub fn base(level: Level, phases: [Totalistic; 2]) -> Base {
    with_transition(phases, Builder(level))
}

struct Builder(Level);

impl WithTransition for Builder {
    type Output = Base;

    fn run<T: Transition>(self, phases: [T; 2]) -> Base {
        Box::new(
            move |forest, leaves, generations| dispatch!(self.0, simd => advance(simd, &phases, forest, leaves, generations)),
        )
    }
}

#[inline(always)]
fn advance<S: Simd>(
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

/// Cells at the edges come out wrong, and the error spreads inwards by one cell a generation.
#[inline(always)]
fn step<S: Simd>(simd: S, rule: &impl Transition, plane: &Plane) -> Plane {
    let (first, last) = (u64x8::load_array(simd, plane.0[0]), u64x8::load_array(simd, plane.0[7]));
    let (over, under) = (last.slide::<7>(last).to_array(), first.slide::<1>(first).to_array());
    let mut next = Plane::EMPTY;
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
