//! Steps rules that take a weighted count over any range, using the running sums of a [`Plan`].

use std::sync::Arc;

use bytemuck::Pod;
use glam::I64Vec2;
use num_traits::{WrappingAdd, WrappingMul, WrappingSub};

use super::Window;
use super::plan::Plan;
use crate::base::geometry::Cell;
use crate::base::rng::Random;
use crate::base::tile::{SIDE, States};
use crate::rule::layers::decayed;
use crate::rule::{Chances, Counts, WeightedCount};

/// The integer type of a sum. `u16` is twice as quick, and is enough if no two possible counts are
/// equal when they wrap.
trait Lane: Pod + Ord + From<u8> + WrappingAdd + WrappingSub + WrappingMul {
    fn wrapped(value: i64) -> Self;
}

impl Lane for u16 {
    #[inline(always)]
    fn wrapped(value: i64) -> u16 {
        value as u16
    }
}

impl Lane for u32 {
    #[inline(always)]
    fn wrapped(value: i64) -> u32 {
        value as u32
    }
}

/// Rows are a multiple of this long, so that no loop has a remainder.
const CHUNK: usize = 32;

/// Rows are counted this many at a time.
const BAND: usize = 4;

/// A window's running sums, with a margin for the terms that reach past it. Whatever is in the
/// margin cancels out.
#[derive(Default)]
pub struct Sums {
    corner: Cell,
    width: usize,
    values: Vec<u32>,
    /// Each term's distance in `values`, and its weight.
    terms: Vec<(isize, i32)>,
    /// For each row of the window, and for its end, how many of the rows above may have cells.
    occupied_rows: Vec<u32>,
}

impl Sums {
    #[inline(always)]
    fn fill<T: Lane>(&mut self, plan: &Plan, window: &Window, values: &[u8; 256], is_simple: bool) {
        let margin = plan.directions.iter().map(|direction| direction.abs()).sum::<I64Vec2>();
        let inner = window.width();
        let left = margin.x as usize;
        let width = (inner + 2 * left).next_multiple_of(CHUNK);
        let height = window.area.size().y as usize;
        self.corner = window.area.min - margin;
        self.width = width;
        self.terms.clear();
        self.terms.extend(
            plan.terms.iter().map(|&(at, weight)| ((at.y * width as i64 + at.x) as isize, weight)),
        );
        self.values.resize((height + margin.y as usize + 1) * width * size_of::<T>() / 4, 0);
        let sums: &mut [T] = bytemuck::cast_slice_mut(&mut self.values);
        let of_others = T::from(values[0]);
        let of_live = T::from(values[1]);
        self.occupied_rows.resize(height + 1, 0);
        for y in 0..height {
            let mut any = 0;
            for first in (0..inner).step_by(CHUNK) {
                let states = &window.states[y * inner + first..][..CHUNK];

                let mut chunk = [of_others; CHUNK];
                if is_simple {
                    for x in 0..CHUNK {
                        chunk[x] = if states[x] == 1 { of_live } else { of_others };
                    }
                } else {
                    chunk = std::array::from_fn(|x| values[usize::from(states[x])].into());
                }
                sums[(y + margin.y as usize) * width + left + first..][..CHUNK]
                    .copy_from_slice(&chunk);
            }
            for eight in window.states[y * inner..][..inner.next_multiple_of(8)].as_chunks().0 {
                any |= u64::from_ne_bytes(*eight);
            }
            self.occupied_rows[y + 1] = self.occupied_rows[y] + u32::from(any != 0);
        }
        for direction in &plan.directions {
            accumulate(sums, (direction.y * width as i64 + direction.x) as usize);
        }
    }

    /// The counts of a band of rows, each a tile wide, whose top-left cell is `first`.
    #[inline(always)]
    fn counts<T: Lane>(&self, first: Cell) -> [[T; SIDE]; BAND] {
        let offset = (first - self.corner).as_usizevec2();
        let sums = bytemuck::cast_slice::<u32, T>(&self.values);
        let start = offset.y * self.width + offset.x;
        let width = self.width;
        let [mut a, mut b, mut c, mut d] = [[T::from(0); SIDE]; BAND];
        for &(distance, weight) in &self.terms {
            let values = &sums[start.wrapping_add_signed(distance)..][..3 * width + SIDE];
            let weight = T::wrapped(weight.into());
            add_times(&mut a, values, weight);
            add_times(&mut b, &values[width..], weight);
            add_times(&mut c, &values[2 * width..], weight);
            add_times(&mut d, &values[3 * width..], weight);
        }
        [a, b, c, d]
    }
}

#[inline(always)]
fn add_times<T: Lane>(counts: &mut [T; SIDE], values: &[T], weight: T) {
    let values = &values[..SIDE];
    for x in 0..SIDE {
        counts[x] = counts[x].wrapping_add(&values[x].wrapping_mul(&weight));
    }
}

/// Adds to each value the sum that is `distance` before it.
#[inline(always)]
fn accumulate<T: Lane>(values: &mut [T], distance: usize) {
    if distance < CHUNK {
        for first in 0..distance {
            let mut sum = T::from(0);
            for value in values[first..].iter_mut().step_by(distance) {
                sum = sum.wrapping_add(value);
                *value = sum;
            }
        }
        return;
    }
    for start in (distance..values.len()).step_by(distance) {
        let (before, after) = values.split_at_mut(start);
        for (value, earlier) in after.iter_mut().zip(&before[start - distance..]) {
            *value = value.wrapping_add(earlier);
        }
    }
}

#[derive(Clone)]
pub struct SumKernel {
    rule: Arc<WeightedCount>,
    plans: Vec<Plan>,
    /// For birth and for survival, the ranges of counts that can occur.
    ranges: [Vec<(i64, i64)>; 2],
    /// Whether every state except 1 adds the same value to a count.
    is_simple: bool,
    /// Whether the counts can be computed in `u16`.
    is_narrow: bool,
}

impl SumKernel {
    pub fn new(rule: &Arc<WeightedCount>) -> SumKernel {
        let values = &rule.values[..rule.states.into()];
        let largest = i64::from(values.iter().copied().max().unwrap_or(0));
        let total = |part: fn(i32, i32) -> i32| {
            largest
                * rule.stencils[0]
                    .weights
                    .iter()
                    .map(|&weight| i64::from(part(weight, 0)))
                    .sum::<i64>()
        };
        let lowest_count = total(i32::min);
        let highest_count = total(i32::max);
        let possible = |counts: &Counts| {
            let cut = counts.ranges().iter().map(|range| {
                (
                    lowest_count.max((*range.start()).into()),
                    highest_count.min((*range.end()).into()),
                )
            });
            cut.filter(|(low, high)| low <= high).collect()
        };
        SumKernel {
            rule: rule.clone(),
            plans: rule.stencils.iter().map(Plan::new).collect(),
            ranges: [&rule.birth, &rule.survival].map(possible),
            is_simple: values[2..].iter().all(|&value| value == values[0]),
            is_narrow: highest_count - lowest_count <= u16::MAX.into(),
        }
    }

    pub fn is_random(&self) -> bool {
        self.rule.chances.is_some()
    }

    /// Fills `sums` with the running sums of `window`, which [`Self::step`] then reads.
    #[inline(always)]
    pub fn prepare(&self, window: &Window, sums: &mut [Sums; 2]) {
        for (plan, sums) in self.plans.iter().zip(sums) {
            match self.is_narrow {
                true => sums.fill::<u16>(plan, window, &self.rule.values, self.is_simple),
                false => sums.fill::<u32>(plan, window, &self.rule.values, self.is_simple),
            }
        }
    }

    /// Steps the tile whose top-left cell is `corner`. `seeds` are the rule's seed and the
    /// generation, which only a random rule uses.
    #[inline(always)]
    pub fn step(
        &self,
        window: &Window,
        sums: &[Sums; 2],
        corner: Cell,
        seeds: [u64; 2],
        next: &mut States,
    ) {
        for (top, band) in (0..).step_by(BAND).zip(next.0.as_chunks_mut().0) {
            let first = corner + Cell::new(0, top);
            let top = (first.y - window.area.min.y) as usize;
            let reach = self.rule.stencils[0].reach.y as usize;
            match self.is_narrow {
                _ if sums[0].occupied_rows[top - reach]
                    == sums[0].occupied_rows[top + BAND + reach] =>
                {
                    *band = [[0; SIDE]; BAND]
                }
                true => self.step_band::<u16>(window, sums, first, seeds, band),
                false => self.step_band::<u32>(window, sums, first, seeds, band),
            }
        }
    }

    #[inline(always)]
    fn step_band<T: Lane>(
        &self,
        window: &Window,
        sums: &[Sums; 2],
        first: Cell,
        seeds: [u64; 2],
        band: &mut [[u8; SIDE]; BAND],
    ) {
        let mut counts = sums[0].counts::<T>(first);
        if self.plans.len() == 2 {
            for (y, (counts, of_odd)) in
                counts.iter_mut().zip(&sums[1].counts::<T>(first)).enumerate()
            {
                for x in 0..SIDE {
                    counts[x] = if (x + y) % 2 == 1 { of_odd[x] } else { counts[x] };
                }
            }
        }
        let highest = (self.rule.states - 1) as u8;
        for ((y, out), counts) in (0..).zip(band).zip(&counts) {
            let first = first + Cell::new(0, y);
            let row = *window.row(window.index(first));
            self.match_counts(counts, &row, out);
            if let Some(chances) = &self.rule.chances {
                apply_chances(chances, seeds, first, &row, out);
            }
            for x in 0..SIDE {
                out[x] = decayed(row[x], out[x] != 0, highest);
            }
        }
    }

    /// Sets `lives` to 1 for each dead cell of `row` whose count gives birth, and for each other
    /// cell whose count lets it survive.
    #[inline(always)]
    fn match_counts<T: Lane>(&self, counts: &[T; SIDE], row: &[u8; SIDE], lives: &mut [u8; SIDE]) {
        let mut found = [[0; SIDE]; 2];
        for (found, ranges) in found.iter_mut().zip(&self.ranges) {
            for &(low, high) in ranges {
                let (low, span) = (T::wrapped(low), T::wrapped(high - low));
                for x in 0..SIDE {
                    found[x] |= u8::from(counts[x].wrapping_sub(&low) <= span);
                }
            }
        }
        let [born, survives] = found;
        for x in 0..SIDE {
            lives[x] = std::hint::select_unpredictable(row[x] == 0, born[x], survives[x]);
        }
    }
}

/// Applies a random rule's chances to `lives`. The random numbers depend only on the seed, the
/// position and the generation, so every replay has the same outcome.
#[inline(never)]
fn apply_chances(
    chances: &Chances,
    [seed, generation]: [u64; 2],
    first: Cell,
    row: &[u8; SIDE],
    lives: &mut [u8; SIDE],
) {
    let mut drawn = Random::new(seed);
    let [survival, birth, immunity] =
        chances.0.map(|given| given.map_or(drawn.fraction(), |n| f64::from(n) / 100.0));
    let mut random = Random::of_parts([seed, generation, first.x as u64, first.y as u64]);
    for (lives, &state) in lives.iter_mut().zip(row) {
        let roll = random.fraction();
        *lives = u8::from(match (state, *lives) {
            (0, 0) => false,
            (0, _) => roll < birth,
            (_, 0) => roll < immunity,
            _ => roll < survival,
        });
    }
}
