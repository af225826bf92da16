//! One generation of the tile engine: step the tiles that are awake, and wake those that see a change.

use glam::I64Vec2;

use super::neighbours::Neighbours;
use super::{Tiles, bits, bytes};
use crate::base::geometry::Rect;
use crate::base::tile::{TILE_LEVEL, area_of};
use crate::engine::Limit;
use crate::engine::kernels::{Kernels, Logic};

impl Tiles {
    pub(super) fn step(&mut self) -> Result<(), Limit> {
        self.grow()?;
        self.schedule.take(&mut self.stepped);
        match &*self.compiled_rule.kernels.clone() {
            Kernels::Bits(logic) => self.step_bits(&logic[self.compiled_rule.parity()]),
            Kernels::Local(_) | Kernels::WeightedCount(_) => self.step_bytes(),
        }
        self.compiled_rule.generation = self.compiled_rule.generation.wrapping_add(1);
        self.tile_stats.uncounted_generations += 1;

        for slot in self.edited.drain(..) {
            self.schedule.wake(slot);
        }
        self.wake_neighbours();
        Ok(())
    }

    fn step_bits(&mut self, logic: &Logic) {
        let parity = self.compiled_rule.parity();
        let parallel_threshold = self.parallel_threshold();
        let mut at_edge = Vec::new();
        if self.compiled_rule.rule.grid.is_some() {
            at_edge
                .extend(self.stepped.extract_if(.., |slot| self.borders[*slot as usize].is_some()));
        }
        self.changes.resize(self.stepped.len(), Neighbours::default());

        let mut next = std::mem::take(&mut self.store.planes[parity ^ 1]);
        let links = &self.store.links;
        let current = &self.store.planes[parity];
        let kernel = bits::Kernel { level: self.level, logic, parallel_threshold, links, current };
        kernel.step(&self.stepped, &mut next, 0, &mut self.changes);
        for slot in at_edge {
            let Some(border) = &self.borders[slot as usize] else { continue };
            let cells =
                border.step(kernel, &self.store, &links[slot as usize], &mut self.border_copy);
            self.stepped.push(slot);
            self.changes.push(Neighbours::of(&next[slot as usize].overwrite(&cells)));
        }
        self.store.planes[parity ^ 1] = next;
    }

    fn step_bytes(&mut self) {
        let parity = self.compiled_rule.parity();
        let is_parallel = self.stepped.len() >= self.parallel_threshold();
        let [even, odd] = &mut self.store.bytes;
        let (current, next) = if parity == 0 { (even, odd) } else { (odd, even) };
        let batch = bytes::Batch {
            level: self.level,
            compiled_rule: &self.compiled_rule,
            is_parallel,
            slots: &self.store.slots,
            positions: &self.store.positions,
            links: &self.store.links,
            current,
        };
        let boxes = batch.step(&self.stepped, next, &mut self.store.planes[parity ^ 1]);
        self.record_changes(&boxes);
    }

    /// Records which tiles can see each stepped tile's change. `boxes` has the box round the
    /// changed cells of each, measured from the tile's corner.
    pub(super) fn record_changes(&mut self, boxes: &[Option<Rect>]) {
        self.changes.clear();
        self.changes.extend(
            boxes.iter().map(|changed| changed.map(Neighbours::of_box).unwrap_or_default()),
        );
        let reach = self.compiled_rule.rule.reach();
        let grid = self.compiled_rule.rule.grid;
        if reach == I64Vec2::ONE {
            return;
        }
        let mut last = None;
        for (&slot, changed) in self.stepped.iter().zip(boxes) {
            let Some(changed) = changed else { continue };
            let corner = area_of(self.store.positions[slot as usize]).min;
            let seen = Rect::at(corner + changed.min, changed.size()).padded(reach);
            let mut want = |cells: Rect| {
                // Under a long range, the previous tile has already asked for most of these.
                let positions = cells.in_blocks(TILE_LEVEL);
                let before: Option<Rect> = last.replace(positions);
                self.schedule.wanted.extend(
                    positions
                        .cells()
                        .filter(|&pos| before.is_none_or(|before| !before.contains(pos))),
                );
            };
            match grid {
                Some(grid) => grid.pieces(seen).for_each(|(cells, _)| want(cells)),
                None => want(seen),
            }
        }
    }

    /// Wakes every tile that can see a recorded change, and invalidates what is cached about the
    /// tiles that changed.
    pub(super) fn wake_neighbours(&mut self) {
        for (&slot, &neighbours) in self.stepped.iter().zip(&self.changes) {
            if neighbours.is_empty() {
                continue;
            }
            self.schedule.wake_around(&self.store, slot, neighbours);
            self.tile_stats.invalidate(slot);
            if let Some(trails) = &mut self.trails {
                trails.restart_fading(slot);
            }
            if let Some(border) = &self.borders[slot as usize] {
                self.schedule.wanted.extend(border.tiles_across_edge());
            }
        }
    }
}
