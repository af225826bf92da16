//! What can be done to selected cells, and to those that are being pasted.

use glam::I64Vec2;

use crate::base::geometry::{Cell, Rect, bounds_of};
use crate::base::rng::Random;
use crate::pattern::{Cells, Content, Pattern};
use crate::rule::{Rule, Tiling};
use crate::viewer::action::{SelectionAction, Tool, Turn};
use crate::viewer::editor::MAX_CELLS;
use crate::viewer::exchange::PendingCellOp;
use crate::viewer::ui::notice::Notice;
use crate::viewer::{Effect, Viewer};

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
    fn take(&mut self, action: SelectionAction, rule: &Rule) -> bool {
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

fn too_large() -> String {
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

impl Viewer {
    /// Returns the notice to show.
    pub(super) fn use_selection(&mut self, action: SelectionAction) -> Option<String> {
        if let Some(floating) = &mut self.editor.floating {
            if !floating.take(action, &self.pattern.rule) {
                self.ui.show_notice(Notice::prompt(PASTING.to_owned()));
            }
            return None;
        }
        let Some(area) = self.editor.selection else {
            return Some("Nothing is selected; F4 selects".to_owned());
        };
        let is_few = self.shown.stats.population <= MAX_CELLS.into();
        let is_possible = match action {
            SelectionAction::Invert | SelectionAction::Fill => is_small(area),
            SelectionAction::DeleteOutside => is_few,
            _ => is_few || is_small(area),
        };
        if !is_possible {
            return Some(too_large());
        }
        if action != SelectionAction::Copy
            && let Err(reason) = self.prepare_to_edit()
        {
            return Some(reason);
        }
        self.pending_ops.push_back(PendingCellOp::Selection(action));
        None
    }

    /// Does `action`, now that the cells of the generation are at hand.
    pub(super) fn change_selected(&mut self, action: SelectionAction, all: &Content) {
        let Some(area) = self.editor.selection else { return };
        let (cells, rule) = (all.within(area), self.pattern.rule.clone());
        let pen = self.editor.pen.max(1);
        let mut moved = Floating { cells: cells.states().collect(), area };
        let mut erased = vec![area];
        match action {
            SelectionAction::Copy | SelectionAction::Cut => {
                self.effects.push(Effect::CopyPattern(Box::new(Pattern::new(
                    cells,
                    rule.clone().on(None),
                ))));
                moved.cells.clear();
            }
            SelectionAction::Delete => moved.cells.clear(),
            SelectionAction::DeleteOutside => {
                (erased, moved.cells) = (surroundings(area), Vec::new())
            }
            SelectionAction::Invert => {
                let mut alive = cells.positions().peekable();
                moved.cells = area
                    .cells()
                    .filter(|cell| alive.next_if_eq(cell).is_none())
                    .map(|cell| (cell, pen))
                    .collect();
            }
            SelectionAction::Fill => {
                let mut random = Random::of_parts([rule.seed, self.playback.moment.revision]);
                let density = self.script.settings.randomness.density;
                moved.cells = area
                    .cells()
                    .filter(|_| random.fraction() < density)
                    .map(|cell| (cell, pen))
                    .collect();
            }
            SelectionAction::Turn(_) | SelectionAction::Nudge(_) => drop(moved.take(action, &rule)),
        }
        if action != SelectionAction::Copy {
            self.put_down(erased, moved);
        }
    }

    /// Returns whether there was room.
    fn put_down(&mut self, erased: Vec<Rect>, Floating { cells, area }: Floating) -> bool {
        let room = self.room();
        if !cells.iter().all(|&(cell, _)| room.contains(cell)) {
            self.notify("The cells would leave the grid");
            return false;
        }
        self.begin_revision();
        self.editor.selection = area.intersection(room);
        self.add_edit(erased, cells);
        true
    }

    /// The cells that can be drawn.
    pub(super) fn room(&self) -> Rect {
        let everywhere = Rect { min: Rect::EVERYWHERE.min / 2, max: Rect::EVERYWHERE.max / 2 };
        self.pattern
            .rule
            .grid
            .and_then(|grid| grid.area.intersection(everywhere))
            .unwrap_or(everywhere)
    }

    /// Has the cells of `pasted` follow the pointer.
    pub fn float(&mut self, pasted: &Pattern) {
        let is_near = pasted.cells.bounds().is_none_or(|area| area.size().max_element() <= 1 << 40);
        if pasted.cells.population() > MAX_CELLS.into() || !is_near {
            return self.notify(&too_large());
        }
        let all: Cells = pasted.cells.within(Rect::EVERYWHERE);
        let adopted = all
            .states()
            .map(|(cell, state)| (cell, self.pattern.rule.adopted(state, &pasted.rule)));
        let cells = adopted.filter(|&(_, state)| state > 0).collect();
        let Some(area) = all.bounds() else {
            return self.notify("The clipboard has no live cells");
        };
        self.use_tool(Tool::Select);
        (self.editor.floating, self.editor.selection) = (Some(Floating { cells, area }), None);
        self.carry_floating(self.pointer.unwrap_or(self.view.screen().logical() / 2.0));
        self.ui.show_notice(Notice::prompt(PASTING.to_owned()));
    }

    pub(super) fn place_floating(&mut self) {
        if let Err(reason) = self.prepare_to_edit() {
            return self.notify(&reason);
        }
        if self.editor.floating.clone().is_some_and(|floating| self.put_down(Vec::new(), floating))
        {
            self.editor.floating = None;
            self.ui.end_prompt();
        }
    }
}

const PASTING: &str = "Click or press Return to paste; Esc cancels";

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{RunControl, Universe};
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
                    universe.advance_fully(&mut step.into(), RunControl::unattended()).unwrap();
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
