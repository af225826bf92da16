//! Computes the next generation of tiles that keep a byte for each cell.
//!
//! Each tile is copied into a window with the cells that it can see. Under a long range, a block of
//! tiles shares one window, which is then never much larger than the block.

use fearless_simd::{Level, Simd, dispatch};
use glam::I64Vec2;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::bits::by_circuit;
use super::store::{Bytes, Links, Slot};
use crate::base::geometry::{Cell, Rect};
use crate::base::tile::{BitTile, SIDE, States, TILE_LEVEL, TilePos, area_of};
use crate::engine::CompiledRule;
use crate::engine::kernels::{BitwiseFastPath, Kernels, Registers, Sums, Window};

/// Steps tiles of bytes. It holds one generation's read-only inputs.
pub struct Batch<'a> {
    pub level: Level,
    pub compiled_rule: &'a CompiledRule,
    /// Whether threads are to share the work.
    pub is_parallel: bool,
    pub slots: &'a FxHashMap<TilePos, Slot>,
    pub positions: &'a [TilePos],
    pub links: &'a [Links],
    pub current: &'a Bytes,
}

/// One tile to step: the parts of its older generation that are to be overwritten.
struct Job<'a> {
    slot: usize,
    pos: TilePos,
    states: &'a mut States,
    alive: &'a mut BitTile,
    is_plain: &'a mut bool,
    occupied: &'a mut BitTile,
    change: &'a mut Option<Rect>,
}

/// The buffers that one thread reuses from tile to tile.
#[derive(Default)]
struct Scratch {
    window: Window,
    sums: [Sums; 2],
    registers: Registers,
    next: Box<States>,
}

/// Finds the live cells of a tile that was written rather than computed, and whether `fast_path`
/// can step it.
pub fn classify_tile(level: Level, fast_path: &BitwiseFastPath, bytes: &mut Bytes, slot: usize) {
    (bytes.alive[slot], bytes.is_plain[slot]) =
        dispatch!(level, simd => fast_path.classify(simd, &bytes.states[slot]));
}

impl Batch<'_> {
    /// Steps `slots`, which ascend. Returns, for each slot, the box round the cells that differ
    /// from those that were overwritten, measured from the tile's corner.
    pub fn step(
        &self,
        slots: &[Slot],
        next: &mut Bytes,
        planes: &mut [BitTile],
    ) -> Vec<Option<Rect>> {
        let mut changes = vec![None; slots.len()];
        let mut tiles =
            next.states.iter_mut().zip(planes).zip(next.alive.iter_mut().zip(&mut next.is_plain));
        let mut passed = 0;
        let jobs = slots.iter().zip(&mut changes).filter_map(|(&slot, change)| {
            let slot = slot as usize;
            let ((states, occupied), (alive, is_plain)) =
                tiles.nth(slot - std::mem::replace(&mut passed, slot + 1))?;
            Some(Job { slot, pos: self.positions[slot], states, alive, is_plain, occupied, change })
        });
        let mut jobs: Vec<Job<'_>> = jobs.collect();
        let level = (self.compiled_rule.rule.reach().max_element() as u64)
            .div_ceil(32)
            .next_power_of_two()
            .ilog2();
        if level > 0 {
            jobs.sort_unstable_by_key(|job| (job.pos >> level).to_array());
        }
        let blocks = jobs.chunk_by_mut(|a, b| a.pos >> level == b.pos >> level);
        let run = |scratch: &mut Scratch, block: &mut [Job<'_>]| {
            dispatch!(self.level, simd => self.step_block(simd, scratch, block));
        };
        if self.is_parallel {
            let shortest = if level == 0 { 8 } else { 1 };
            blocks
                .collect::<Vec<_>>()
                .into_par_iter()
                .with_min_len(shortest)
                .for_each_init(Scratch::default, run);
        } else {
            let mut scratch = Scratch::default();
            for block in blocks {
                run(&mut scratch, block);
            }
        }
        changes
    }

    #[inline(always)]
    fn step_block<S: Simd>(&self, simd: S, scratch: &mut Scratch, jobs: &mut [Job<'_>]) {
        let CompiledRule { rule, kernels, generation } = self.compiled_rule;
        let parity = self.compiled_rule.parity();
        let Scratch { window, sums, registers, next } = scratch;
        let area = jobs.iter().fold(area_of(jobs[0].pos), |area, job| area.union(area_of(job.pos)));
        let links = &self.links[jobs[0].slot];
        // Away from the grid's edges and from states that the fast path cannot step, the planes of
        // live cells are enough, so no window is filled.
        let fast_path = kernels.fast_path(parity).filter(|_| {
            links.iter().all(|&link| self.current.is_plain[link as usize])
                && rule.grid.is_none_or(|grid| grid.area.covers(area.grown(1)))
        });
        if fast_path.is_none() {
            self.gather(area, rule.reach(), window);
        }
        if let Kernels::WeightedCount(sum_kernels) = &**kernels {
            sum_kernels[parity].prepare(window, sums);
        }
        for job in jobs {
            let corner = area_of(job.pos).min;
            match (&**kernels, fast_path) {
                (_, Some(fast_path)) => {
                    let lives = by_circuit(
                        simd,
                        &fast_path.circuit,
                        registers,
                        links.map(|link| &self.current.alive[link as usize]),
                    );
                    fast_path.apply(
                        simd,
                        self.current.states[job.slot].0.as_flattened(),
                        SIDE,
                        &lives,
                        next,
                    );
                }
                (Kernels::Local(lookups), _) => {
                    lookups[parity].step(simd, window, corner, registers, next)
                }
                (Kernels::WeightedCount(sum_kernels), _) => {
                    sum_kernels[parity].step(window, sums, corner, [rule.seed, *generation], next)
                }
                (Kernels::Bits(_), _) => {}
            }
            self.commit(simd, next, job);
        }
    }

    /// Cuts `next` back to the grid, writes it to the job's tile, and records what changed.
    #[inline(always)]
    fn commit<S: Simd>(&self, simd: S, next: &mut States, job: &mut Job<'_>) {
        let CompiledRule { rule, kernels, .. } = self.compiled_rule;
        let tile = area_of(job.pos);
        if let Some(grid) = rule.grid.filter(|grid| !grid.area.covers(tile)) {
            next.keep_within(
                grid.area
                    .intersection(tile)
                    .map(|inside| Rect::at(inside.min - tile.min, inside.size())),
            );
        }
        let mut changed;
        (changed, *job.occupied) = job.states.overwrite(simd, next);
        // Under a random rule, a tile that has repeated itself may still change, so any tile with
        // cells stays awake.
        if matches!(&**kernels, Kernels::WeightedCount([even, odd]) if even.is_random() || odd.is_random())
        {
            changed = changed.union(job.occupied);
        }
        *job.change = changed.bounds();
        if let Some(fast_path) = kernels.fast_path(0) {
            (*job.alive, *job.is_plain) = fast_path.classify(simd, next);
        }
    }

    /// Fills `window` with what the cells of `area` can see.
    #[inline(always)]
    fn gather(&self, area: Rect, reach: I64Vec2, window: &mut Window) {
        window.clear(area.padded(reach));
        let Some(grid) = self.compiled_rule.rule.grid else {
            return self.copy(window.area, Cell::ZERO, window);
        };
        let Some(inside) = grid.area.intersection(area) else { return };
        for (source, offset) in grid.pieces(inside.padded(reach)) {
            self.copy(source, offset, window);
        }
        if !grid.is_flat() {
            for outside in inside.ring().filter(|&cell| !grid.area.contains(cell)) {
                if let Some(source) = grid.across_edge(outside) {
                    self.copy(Rect::at(source, Cell::ONE), outside - source, window);
                }
            }
        }
    }

    /// Copies the cells of `source` into `window`, moved by `offset`.
    #[inline(always)]
    fn copy(&self, source: Rect, offset: I64Vec2, window: &mut Window) {
        for pos in source.in_blocks(TILE_LEVEL).cells() {
            if let Some((part, &slot)) = area_of(pos).intersection(source).zip(self.slots.get(&pos))
            {
                window.copy(&self.current.states[slot as usize], part, part.min + offset);
            }
        }
    }
}
