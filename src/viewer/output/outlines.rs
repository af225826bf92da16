//! The shapes that show the selection, the cells being pasted, and the cell under the pen.

use glam::Vec2;

use crate::base::geometry::{Cell, Point, Rect};
use crate::viewer::action::Tool;
use crate::viewer::document::Document;
use crate::viewer::input::tools::{Drag, Tools};
use crate::viewer::view::projection::Projection;

/// No more cells than this are previewed while they are being pasted.
const MAX_OUTLINED_CELLS: usize = 4000;

/// What an outline stands for, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlined {
    Selecting,
    Selected,
    PastedBox,
    PastedCell,
    PenCell,
}

/// A convex shape over the picture, in logical pixels.
#[derive(Clone, Debug)]
pub struct Outline {
    pub of: Outlined,
    pub corners: Vec<Vec2>,
}

pub fn build(document: &Document, tools: &Tools) -> Vec<Outline> {
    let projection = document.projection();
    // What lies far outside the view would lose its precision on the way to the screen.
    let near = projection.region(1.0).cells();
    let of_box = |of: Outlined, area: Rect| {
        let Rect { min, max } = area.intersection(near)?;
        outline(of, [min, min.with_x(max.x), max, min.with_y(max.y)].map(Point::from), &projection)
    };
    let of_cell = |of: Outlined, cell: Cell| {
        let corners = projection.lattice().corners(cell);
        outline(of, corners.into_iter().map(|corner| Point::from(cell) + corner), &projection)
    };
    let is_selecting = matches!(tools.drag(), Some(Drag::Selecting(_)));
    let selection = if is_selecting { Outlined::Selecting } else { Outlined::Selected };
    let mut outlines = vec![document.selection().and_then(|area| of_box(selection, area))];
    if let Some(floating) = tools.floating() {
        outlines.push(of_box(Outlined::PastedBox, floating.area()));
        let cells = floating.cells().filter(|(cell, _)| near.contains(*cell));
        let cells = cells.take(MAX_OUTLINED_CELLS);
        outlines.extend(cells.map(|(cell, _)| of_cell(Outlined::PastedCell, cell)));
    } else if matches!(tools.tool(), Tool::Draw | Tool::Pick) {
        let pointed = tools.pointed_cell(document);
        outlines.push(pointed.and_then(|(cell, _)| of_cell(Outlined::PenCell, cell)));
    }
    outlines.into_iter().flatten().collect()
}

/// The outline through `corners`, or `None` if any of them cannot be shown.
fn outline(
    of: Outlined,
    corners: impl IntoIterator<Item = Point>,
    projection: &Projection,
) -> Option<Outline> {
    let corners = corners.into_iter().map(|corner| projection.position_of(corner));
    Some(Outline { of, corners: corners.collect::<Option<_>>()? })
}
