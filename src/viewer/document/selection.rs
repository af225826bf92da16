//! What can be done to selected cells, and to those that are being pasted.

use glam::I64Vec2;

use crate::base::geometry::{Cell, Rect, bounds_of};
use crate::pattern::Cells;
use crate::rule::{Rule, Tiling};
use crate::viewer::action::{SelectionAction, Turn};

/// Cells that are changed at once are listed one by one, so there must not be too many.
pub const MAX_CELLS: u64 = 1 << 22;

/// Cells with a box round them.
#[derive(Clone, Debug)]
pub struct Floating {
    pub cells: Vec<(Cell, u8)>,
    pub area: Rect,
}

/// Where a turn takes the steps along x and y. Hexagons turn by a sixth, and triangles by a half.
fn images(turn: Turn, tiling: Tiling) -> [I64Vec2; 2] {
    let images = match (turn, tiling) {
        (Turn::Right, Tiling::Square) => [(0, 1), (-1, 0)],
        (Turn::Left, Tiling::Square) => [(0, -1), (1, 0)],
        (Turn::Right, Tiling::Hex) => [(1, 1), (-1, 0)],
        (Turn::Left, Tiling::Hex) => [(0, -1), (1, 1)],
        (Turn::Left | Turn::Right, Tiling::Triangular) => [(-1, 0), (0, -1)],
        (Turn::FlipX, Tiling::Hex) => [(-1, 0), (1, 1)],
        (Turn::FlipY, Tiling::Hex) => [(1, 0), (-1, -1)],
        (Turn::FlipX, _) => [(-1, 0), (0, 1)],
        (Turn::FlipY, _) => [(1, 0), (0, -1)],
    };
    images.map(I64Vec2::from)
}

impl Floating {
    pub fn shift(&mut self, by: I64Vec2) {
        self.cells.iter_mut().for_each(|(cell, _)| *cell += by);
        self.area = Rect::at(self.area.min + by, self.area.size());
    }

    /// About its middle, as nearly as the cells allow.
    fn turn(&mut self, turn: Turn, tiling: Tiling) {
        let ([x, y], before) = (images(turn, tiling), self.area);
        let turned = |cell: Cell| x * (cell.x - before.min.x) + y * (cell.y - before.min.y);
        self.cells.iter_mut().for_each(|(cell, _)| *cell = turned(*cell));
        // A box of hexagons would grow with every turn.
        let shrunk =
            bounds_of(self.cells.iter().map(|&(cell, _)| cell)).filter(|_| tiling == Tiling::Hex);
        self.area =
            shrunk.or(bounds_of([before.min, before.max - 1].map(turned))).unwrap_or(before);
        let mut by = before.min + (before.size() - self.area.size()) / 2 - self.area.min;
        let is_upside_down = y.y < 0;
        if tiling == Tiling::Triangular
            && ((by - before.min).element_sum() & 1 == 1) != is_upside_down
        {
            by.x += if before.min.x & 1 == 0 { 1 } else { -1 };
        }
        self.shift(by);
    }

    /// Returns whether `action` is one that moves cells.
    pub fn take(&mut self, action: SelectionAction, rule: &Rule) -> bool {
        match action {
            SelectionAction::Turn(turn) => self.turn(turn, rule.tiling()),
            SelectionAction::Nudge(by) => {
                self.shift(if rule.nearest_shift(by) == by { by } else { 2 * by })
            }
            _ => return false,
        }
        true
    }
}

fn is_small(area: Rect) -> bool {
    area.size().as_dvec2().element_product() <= MAX_CELLS as f64
}

pub fn too_large() -> String {
    format!("At most {MAX_CELLS} cells can be changed at once")
}

/// The four boxes that hold every cell outside `area`.
fn surroundings(area: Rect) -> Vec<Rect> {
    let all = Rect::EVERYWHERE;
    vec![
        Rect { max: all.max.with_y(area.min.y), ..all },
        Rect { min: all.min.with_y(area.max.y), ..all },
        Rect { min: area.min.with_x(all.min.x), max: area.max.with_x(area.min.x) },
        Rect { min: area.min.with_x(area.max.x), max: area.max.with_x(all.max.x) },
    ]
}

/// Says why `action` cannot be done to `area` in a pattern of this population, if it cannot.
pub fn check_size(action: SelectionAction, area: Rect, population: u128) -> Result<(), String> {
    let is_few = population <= MAX_CELLS.into();
    let is_possible = match action {
        SelectionAction::Invert | SelectionAction::Fill => is_small(area),
        SelectionAction::DeleteOutside => is_few,
        _ => is_few || is_small(area),
    };
    if is_possible { Ok(()) } else { Err(too_large()) }
}

/// The boxes that `action` erases, and the cells that it then puts down.
pub fn change(
    action: SelectionAction,
    area: Rect,
    cells: &Cells,
    rule: &Rule,
    pen: u8,
    mut is_filled: impl FnMut() -> bool,
) -> (Vec<Rect>, Floating) {
    let mut result = Floating { cells: Vec::new(), area };
    match action {
        SelectionAction::Copy | SelectionAction::Cut | SelectionAction::Delete => {}
        SelectionAction::DeleteOutside => return (surroundings(area), result),
        SelectionAction::Invert => {
            let mut alive = cells.positions().peekable();
            result.cells = area
                .cells()
                .filter(|cell| alive.next_if_eq(cell).is_none())
                .map(|cell| (cell, pen))
                .collect();
        }
        SelectionAction::Fill => {
            result.cells = area.cells().filter(|_| is_filled()).map(|cell| (cell, pen)).collect()
        }
        SelectionAction::Turn(_) | SelectionAction::Nudge(_) => {
            result.cells = cells.states().collect();
            result.take(action, rule);
        }
    }
    (vec![area], result)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{RunControl, Universe};
    use crate::pattern::Pattern;
    use crate::testing::soup;

    /// A turn is a symmetry of the grid only if cells that are turned behave as they did before.
    #[test]
    fn turned_cells_live_as_long_on_every_grid() {
        for text in ["B3/S23", "B2/S34H", "B45/S34L"] {
            let rule: Rule = text.parse().unwrap();
            let populations = |floating: &Floating| {
                let pattern = Pattern::new(Cells::of_states(floating.cells.clone()), rule.clone());
                let mut universe = Universe::new(&pattern, Default::default()).unwrap();
                [1u8; 8].map(|step| {
                    universe.advance_fully(&mut step.into(), RunControl::uncancellable()).unwrap();
                    universe.stats().population
                })
            };
            for area in [
                Rect::at(Cell::new(3, -8), Cell::new(12, 9)),
                Rect::at(Cell::new(-4, 2), Cell::new(11, 10)),
            ] {
                let start = Floating { cells: soup(area, 5).states().collect(), area };
                for turn in [Turn::Left, Turn::Right, Turn::FlipX, Turn::FlipY] {
                    let mut turned = start.clone();
                    turned.turn(turn, rule.tiling());
                    assert_ne!(turned.cells, start.cells);
                    assert_eq!(populations(&turned), populations(&start), "{text} {turn:?}");
                }
            }
        }
    }
}
