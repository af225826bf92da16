//! A model of the engine that is too simple to be wrong, for tests to compare with.

use rustc_hash::FxHashMap;

use super::shade;
use crate::geometry::{Cell, Rect, include};
use crate::pattern::{Cells, Pattern};
use crate::rule::{Neighbourhood, Rule};

pub struct Naive {
    rule: Rule,
    odd: bool,
    /// Every cell that has lived.
    pub shades: FxHashMap<Cell, u8>,
}

impl Naive {
    pub fn new(pattern: &Pattern) -> Naive {
        let shades = pattern.cells.positions().map(|cell| (cell, shade::JUST_BORN)).collect();
        Naive { rule: pattern.rule, odd: pattern.generation.bit(0), shades }
    }

    pub fn shade(&self, cell: Cell) -> u8 {
        self.shades.get(&cell).copied().unwrap_or(shade::NEVER_LIVED)
    }

    pub fn cells(&self) -> Cells {
        self.shades.iter().filter(|(_, shade)| **shade >= 64).map(|(cell, _)| *cell).collect()
    }

    pub fn lived(&self) -> Option<Rect> {
        let mut bounds = None;
        self.shades.keys().for_each(|&cell| include(&mut bounds, Rect::at(cell, Cell::ONE)));
        bounds
    }

    /// Whether the background is alive at a generation of this parity.
    fn background(&self, odd: bool) -> bool {
        let rule = self.rule.transition;
        rule.birth & 1 == 1 && (odd || rule.survival >> rule.neighbourhood.size() & 1 == 1)
    }

    fn truly_alive(&self, cell: Cell) -> bool {
        let source = match self.rule.grid {
            Some(grid) if !grid.area.contains(cell) => grid.across_edge(cell),
            _ => Some(cell),
        };
        source.is_some_and(|cell| self.shade(cell) >= 64) != self.background(self.odd)
    }

    pub fn step(&mut self) {
        let rule = self.rule.transition;
        let neighbours: Vec<Cell> = Rect::at(-Cell::ONE, Cell::splat(3))
            .cells()
            .filter(|offset| match rule.neighbourhood {
                _ if *offset == Cell::ZERO => false,
                Neighbourhood::Moore => true,
                Neighbourhood::Hex => offset.x != -offset.y,
                Neighbourhood::VonNeumann => offset.x == 0 || offset.y == 0,
            })
            .collect();
        let mut candidates: Vec<Cell> = match self.rule.grid {
            Some(grid) => {
                // In an unlimited direction only the part near the cells can change.
                let near = self.lived().map_or(grid.area, |lived| lived.grown(1));
                let min = Cell::select(grid.unlimited(), near.min, grid.area.min);
                let max = Cell::select(grid.unlimited(), near.max, grid.area.max);
                self.lived().iter().flat_map(|_| Rect { min, max }.cells()).collect()
            }
            None => {
                let live = self.cells();
                let near =
                    live.positions().flat_map(|cell| Rect::at(cell, Cell::ONE).grown(1).cells());
                near.chain(self.shades.keys().copied()).collect()
            }
        };
        candidates.sort_unstable_by_key(|cell| cell.to_array());
        candidates.dedup();
        let next = candidates.into_iter().filter_map(|cell| {
            let count = neighbours.iter().filter(|&&way| self.truly_alive(cell + way)).count();
            let counts = if self.truly_alive(cell) { rule.survival } else { rule.birth };
            let stored = (counts >> count & 1 == 1) != self.background(!self.odd);
            match (self.shade(cell), stored) {
                (0, false) => None,
                (0..64, true) => Some((cell, 64)),
                (old @ 1..64, false) => Some((cell, (old - 1).max(1))),
                (old, true) => Some((cell, (old + 1).min(127))),
                (_, false) => Some((cell, 63)),
            }
        });
        self.shades = next.collect();
        self.odd = !self.odd;
    }
}
