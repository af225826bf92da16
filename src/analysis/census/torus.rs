//! Puts an object that lies across the edges of a torus back in one piece.

use glam::I64Vec2;

use crate::base::geometry::Cell;
use crate::rule::{Grid, Rule};

/// A grid whose opposite edges are joined without a twist.
#[derive(Clone, Copy)]
pub struct Torus(Grid);

impl Torus {
    pub fn of(rule: &Rule) -> Option<Torus> {
        rule.grid.filter(|grid| grid.is_flat() && !grid.is_plane()).map(Torus)
    }

    /// The shortest move that has the same effect as `shift`.
    pub fn shortest(self, shift: I64Vec2) -> I64Vec2 {
        let middle = self.0.area.min + self.0.area.size() / 2;
        self.wrap(middle + shift) - middle
    }

    /// Moves some of `cells` beyond the edges, so that the widest gap between them is outside.
    pub fn unwrap(self, cells: &mut [(Cell, u8)]) {
        let size = self.0.area.size();
        // Crossing a shifted edge moves a cell along the other axis too, so that edge comes first.
        let axes = if self.circuit(1).x == 0 { [0, 1] } else { [1, 0] };
        for axis in axes.into_iter().filter(|&axis| !self.0.unlimited().test(axis)) {
            let edge = self.0.area.min[axis];
            for (cell, _) in cells.iter_mut() {
                cell[axis] = edge + (cell[axis] - edge).rem_euclid(size[axis]);
            }
            let mut lines: Vec<i64> = cells.iter().map(|(cell, _)| cell[axis]).collect();
            lines.sort_unstable();
            let Some(last) = lines.last() else { return };
            lines.insert(0, last - size[axis]);
            let widest = lines.windows(2).min_by_key(|pair| pair[0] - pair[1]);
            let start = widest.map_or(edge, |pair| pair[1]);
            for (cell, _) in cells.iter_mut().filter(|(cell, _)| cell[axis] < start) {
                *cell += self.circuit(axis);
            }
        }
    }

    /// The move that goes once round the torus along `axis`.
    fn circuit(self, axis: usize) -> I64Vec2 {
        let middle = self.0.area.min + self.0.area.size() / 2;
        let straight = I64Vec2::AXES[axis] * self.0.area.size();
        straight - (self.wrap(middle + straight) - middle)
    }

    fn wrap(self, cell: Cell) -> Cell {
        self.0.across_edge(cell).unwrap_or(cell)
    }
}
