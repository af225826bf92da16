//! A model of the engine that is too simple to be wrong, for tests to compare with. It applies a
//! rule's definition to one cell at a time.

use rustc_hash::{FxHashMap, FxHashSet};

use super::shade;
use crate::base::geometry::{Cell, Rect, include};
use crate::pattern::{Cells, Pattern, Run};
use crate::rule::{Family, Rule};

pub struct Naive {
    rule: Rule,
    odd: bool,
    /// The state of every cell that is not in state 0.
    pub states: FxHashMap<Cell, u8>,
    /// The shade of every cell that has lived.
    pub shades: FxHashMap<Cell, u8>,
}

impl Naive {
    pub fn new(pattern: &Pattern) -> Naive {
        let states = crate::testing::states_of(&pattern.cells)
            .into_iter()
            .map(|(x, y, state)| (Cell::new(x, y), state));
        let rule = pattern.rule.clone();
        let odd = pattern.generation.bit(0);
        let mut model = Naive { rule, odd, states: states.collect(), shades: FxHashMap::default() };
        model.age();
        model
    }

    pub fn cells(&self) -> Cells {
        let run = |(cell, &state): (&Cell, &u8)| {
            (cell.y, Run { x: cell.x, length: 1, state: state.into() })
        };
        Cells::of_runs(self.states.iter().map(run).collect())
    }

    pub fn lived(&self) -> Option<Rect> {
        let mut bounds = None;
        for &cell in self.shades.keys().chain(self.states.keys()) {
            include(&mut bounds, Rect::at(cell, Cell::ONE));
        }
        bounds
    }

    fn state(&self, cell: Cell) -> u8 {
        let source = match self.rule.grid {
            Some(grid) if !grid.area.contains(cell) => grid.across_edge(cell),
            _ => Some(cell),
        };
        source.and_then(|cell| self.states.get(&cell).copied()).unwrap_or(0)
    }

    pub fn step(&mut self) {
        let reach = self.rule.reach();
        let candidates: FxHashSet<Cell> = match self.rule.grid {
            Some(grid) => {
                // In an unlimited direction only the part near the cells can change.
                let near = self.lived().unwrap_or(Rect::at(Cell::ZERO, Cell::ONE)).padded(reach);
                let min = Cell::select(grid.unlimited(), near.min, grid.area.min);
                let max = Cell::select(grid.unlimited(), near.max, grid.area.max);
                Rect { min, max }.cells().collect()
            }
            None => self
                .states
                .keys()
                .flat_map(|&cell| Rect::at(cell, Cell::ONE).padded(reach).cells())
                .collect(),
        };
        let step = self.rule.phases()[usize::from(self.odd)];
        let next =
            candidates.into_iter().map(|cell| (cell, step.next(cell, |seen| self.state(seen))));
        self.states = next.filter(|&(_, state)| state != 0).collect();
        self.odd = !self.odd;
        self.age();
    }

    fn age(&mut self) {
        let is_history = self.rule.family() == Family::History;
        let is_alive =
            |cell: &Cell| self.states.get(cell).is_some_and(|state| !is_history || state % 2 == 1);
        for (cell, shade) in &mut self.shades {
            *shade = match (*shade, is_alive(cell)) {
                (0..64, true) => 64,
                (old @ 0..64, false) => (old - 1).max(1),
                (old, true) => (old + 1).min(127),
                (_, false) => 63,
            };
        }
        for cell in self.states.keys().filter(|cell| is_alive(cell)) {
            self.shades.entry(*cell).or_insert(shade::JUST_BORN);
        }
    }
}
