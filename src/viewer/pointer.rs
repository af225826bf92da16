//! The mouse: the cell that it is over, and what dragging does with each tool.

use glam::{DVec2, Vec2};

use crate::base::geometry::{Cell, Point, Rect, bounds_of};
use crate::viewer::Viewer;
use crate::viewer::action::{Action, CameraAction, EditAction, Tool};

/// No more cells than this are previewed while they are being pasted.
const MAX_OUTLINED: usize = 4000;
const MAX_STROKE_SAMPLES: f64 = 20_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drag {
    Panning,
    /// In this state.
    Drawing(u8),
    /// From this cell.
    Selecting(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlined {
    Selecting,
    Selected,
    PastedBox,
    PastedCell,
    UnderThePen,
}

/// A convex shape over the picture, in logical pixels.
#[derive(Clone, Debug)]
pub struct Outline {
    pub of: Outlined,
    pub corners: Vec<Vec2>,
}

impl Viewer {
    fn cell_at(&self, pointer: DVec2) -> Option<Cell> {
        self.projection().cell_at(pointer)
    }

    /// `None` while the view is too far out for single cells.
    fn state_at(&self, cell: Cell) -> Option<u8> {
        self.shown
            .raster
            .as_ref()
            .filter(|raster| raster.region.level == 0)
            .map(|raster| raster.state_at(cell))
    }

    /// The cell under the pointer, with its state.
    pub(super) fn pointed(&self) -> Option<(Cell, Option<u8>)> {
        let cell = self
            .cell_at(self.pointer?)
            .filter(|&cell| self.led_board.is_none() && self.room().contains(cell))?;
        Some((cell, self.state_at(cell)))
    }

    pub fn has_pointer(&self) -> bool {
        self.pointer.is_some()
    }

    /// For when it leaves the picture.
    pub fn lose_pointer(&mut self) {
        self.pointer.take_if(|_| self.drag.is_none());
    }

    /// A button goes down. Any but the `main` one pans, whatever the tool.
    pub fn pointer_down(&mut self, pointer: DVec2, is_main: bool) {
        if self.ui.dialog().is_some() {
            return self.ui.close_dialog();
        }
        if self.pointer != Some(pointer) {
            self.move_pointer(pointer);
        }
        self.drag = match (self.editor.tool, self.pointed()) {
            (tool, _) if is_main && tool != Tool::Pan && self.is_deferring() => None,
            _ if is_main && self.editor.floating.is_some() => return self.place_floating(),
            (tool, _) if !is_main || tool == Tool::Pan => Some(Drag::Panning),
            (Tool::Select, _) => {
                self.editor.selection = None;
                self.cell_at(pointer).map(Drag::Selecting)
            }
            (_, None) => None,
            (_, Some((_, None))) => return self.notify("Zoom in to draw"),
            (Tool::Pick, Some((_, Some(state)))) => {
                return self.act(Action::Edit(EditAction::Pen(state)));
            }
            (_, Some((cell, Some(state)))) => {
                if let Err(reason) = self.prepare_to_edit() {
                    return self.notify(&reason);
                }
                // A stroke that starts on the pen's own state erases.
                let pen = if state == self.editor.pen { 0 } else { self.editor.pen };
                self.begin_revision();
                self.add_edit(Vec::new(), vec![(cell, pen)]);
                Some(Drag::Drawing(pen))
            }
        };
        let hit = self.buttons().into_iter().find(|(button, _)| button.pressed);
        hit.into_iter().for_each(|(_, action)| self.act(action));
    }

    pub fn pointer_up(&mut self) {
        self.drag = None;
    }

    pub fn move_pointer(&mut self, pointer: DVec2) {
        let from = self.pointer.replace(pointer).unwrap_or(pointer);
        match self.drag {
            None => self.carry_floating(pointer),
            _ if from == pointer => {}
            Some(Drag::Panning) => self.act(Action::Camera(CameraAction::Pan(from - pointer))),
            Some(Drag::Drawing(_)) if self.playback.playing => self.drag = None,
            Some(Drag::Drawing(state)) => self.stroke(from, pointer, state),
            Some(Drag::Selecting(first)) => {
                let area = self.cell_at(pointer).and_then(|last| bounds_of([first, last]));
                self.editor.selection = area.and_then(|area| area.intersection(self.room()));
            }
        }
    }

    fn stroke(&mut self, from: DVec2, to: DVec2, state: u8) {
        let cells = from.distance(to) / self.view.camera().zoom * self.view.camera().depth();
        let samples = (4.0 * cells).ceil().clamp(1.0, MAX_STROKE_SAMPLES);
        let along = (0..=samples as u32)
            .filter_map(|index| self.cell_at(from.lerp(to, f64::from(index) / samples)));
        let mut cells: Vec<(Cell, u8)> =
            along.filter(|&cell| self.room().contains(cell)).map(|cell| (cell, state)).collect();
        cells.dedup();
        let start = self.cell_at(from);
        if cells.iter().any(|&(cell, _)| Some(cell) != start) {
            self.add_edit(Vec::new(), cells);
        }
    }

    /// Centres the cells that are being pasted on `pointer`.
    pub(super) fn carry_floating(&mut self, pointer: DVec2) {
        let room = self.room();
        if let (Some(cell), Some(floating)) = (self.cell_at(pointer), &mut self.editor.floating) {
            let middle = floating.area.min + floating.area.size() / 2;
            floating
                .shift(self.pattern.rule.nearest_shift(cell.clamp(room.min, room.max) - middle));
        }
    }

    pub(super) fn outlines(&self) -> Vec<Outline> {
        let projection = self.projection();
        let lattice = projection.lattice();
        let outline = |of: Outlined, corners: &mut dyn Iterator<Item = Point>| {
            let corners = corners.map(|corner| projection.position_of(corner));
            Some(Outline { of, corners: corners.collect::<Option<_>>()? })
        };
        let of_cell = |of: Outlined, cell: Cell| {
            outline(
                of,
                &mut lattice.corners(cell).into_iter().map(|corner| Point::from(cell) + corner),
            )
        };
        // What lies far outside the view would lose its precision on the way to the screen.
        let near = self.region(1.0).cells();
        let of_box = |of: Outlined, area: Rect| {
            let Rect { min, max } = area.intersection(near)?;
            outline(
                of,
                &mut [min, min.with_x(max.x), max, min.with_y(max.y)].into_iter().map(Point::from),
            )
        };
        let editor = &self.editor;
        let state = if matches!(self.drag, Some(Drag::Selecting(_))) {
            Outlined::Selecting
        } else {
            Outlined::Selected
        };
        let mut outlines = vec![editor.selection.and_then(|area| of_box(state, area))];
        if let Some(floating) = &editor.floating {
            outlines.push(of_box(Outlined::PastedBox, floating.area));
            let cells =
                floating.cells.iter().filter(|(cell, _)| near.contains(*cell)).take(MAX_OUTLINED);
            outlines.extend(cells.map(|&(cell, _)| of_cell(Outlined::PastedCell, cell)));
        } else if matches!(editor.tool, Tool::Draw | Tool::Pick) {
            outlines
                .push(self.pointed().and_then(|(cell, _)| of_cell(Outlined::UnderThePen, cell)));
        }
        outlines.into_iter().flatten().collect()
    }
}
