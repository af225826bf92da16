//! Cells, rectangles of cells, exact points and the lattices that they are shown on.
//!
//! x runs right and y runs down. Cell (i, j) spans i..i+1 and j..j+1.

use std::ops::{Add, Sub};

use glam::{DMat2, DVec2, I64Vec2};

/// The address of one cell.
pub type Cell = I64Vec2;

/// No cell lies further than this from the origin, so the distance between any two fits an `i64`.
pub const COORDINATE_LIMIT: i64 = 1 << 61;

/// A rectangle of cells, from `min` up to but not including `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub min: Cell,
    pub max: Cell,
}

impl Rect {
    /// The rectangle of every cell that can exist.
    pub const EVERYWHERE: Rect =
        Rect { min: Cell::splat(-COORDINATE_LIMIT), max: Cell::splat(COORDINATE_LIMIT) };

    /// The rectangle whose top-left cell is `min`.
    pub fn at(min: Cell, size: I64Vec2) -> Rect {
        Rect { min, max: min + size }
    }

    pub fn size(self) -> I64Vec2 {
        self.max - self.min
    }

    pub fn middle(self) -> Point {
        let size = self.size();
        Point::from(self.min + size / 2) + (size % 2).as_dvec2() / 2.0
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.cmpge(self.min).all() && cell.cmplt(self.max).all()
    }

    /// Whether all of `other` lies within this rectangle.
    pub fn covers(self, other: Rect) -> bool {
        other.min.cmpge(self.min).all() && other.max.cmple(self.max).all()
    }

    pub fn union(self, other: Rect) -> Rect {
        Rect { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(self, other: Rect) -> Option<Rect> {
        let min = self.min.max(other.min);
        let max = self.max.min(other.max);
        min.cmplt(max).all().then_some(Rect { min, max })
    }

    /// The rectangle with `margin` more cells on every side.
    pub fn grown(self, margin: i64) -> Rect {
        Rect { min: self.min - margin, max: self.max + margin }
    }

    /// The rectangle grown by a different margin along each axis.
    pub fn padded(self, margins: I64Vec2) -> Rect {
        Rect { min: self.min - margins, max: self.max + margins }
    }

    /// The cells just outside the rectangle, including the four at its corners.
    pub fn ring(self) -> impl Iterator<Item = Cell> {
        let Rect { min, max } = self;
        let rows = (min.x - 1..=max.x).flat_map(move |x| [(x, min.y - 1), (x, max.y)]);
        let columns = (min.y..max.y).flat_map(move |y| [(min.x - 1, y), (max.x, y)]);
        rows.chain(columns).map(Cell::from)
    }

    /// The aligned blocks, 2^`level` cells a side, that the rectangle touches.
    pub fn in_blocks(self, level: u32) -> Rect {
        Rect { min: self.min >> level, max: ((self.max - 1) >> level) + 1 }
    }

    /// Every cell of the rectangle, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.min.y..self.max.y)
            .flat_map(move |y| (self.min.x..self.max.x).map(move |x| Cell::new(x, y)))
    }
}

/// The bounding box of `cells`, or `None` if there are none.
pub fn bounds_of(cells: impl IntoIterator<Item = Cell>) -> Option<Rect> {
    cells.into_iter().map(|cell| Rect::at(cell, Cell::ONE)).reduce(Rect::union)
}

/// Widens `bounds` to hold `rect`.
pub fn include(bounds: &mut Option<Rect>, rect: Rect) {
    *bounds = Some(bounds.map_or(rect, |known| known.union(rect)));
}

/// A position that stays exact to a small part of a cell however far it is from the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    cell: Cell,
    within: DVec2,
}

impl Point {
    /// The cell that holds the point.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// The nearest floating-point coordinates.
    pub fn approximate(self) -> DVec2 {
        self.cell.as_dvec2() + self.within
    }
}

impl From<Cell> for Point {
    /// The point at the cell's top-left corner.
    fn from(cell: Cell) -> Point {
        Point { cell, within: DVec2::ZERO }
    }
}

impl Add<DVec2> for Point {
    type Output = Point;

    /// Moves the point, stopping at the coordinate limit.
    fn add(self, offset: DVec2) -> Point {
        let moved = self.within + offset;
        let whole = moved.floor();
        let cell = self.cell.saturating_add(whole.as_i64vec2());
        Point {
            cell: cell.clamp(Rect::EVERYWHERE.min, Rect::EVERYWHERE.max),
            within: moved - whole,
        }
    }
}

impl Sub for Point {
    type Output = DVec2;

    fn sub(self, other: Point) -> DVec2 {
        (self.cell - other.cell).as_dvec2() + (self.within - other.within)
    }
}

/// How cells are laid out in the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lattice {
    Square,
    /// Regular hexagons, with each row half a cell left of the one above.
    Hex,
    /// The hexagonal layout drawn with squares.
    OffsetSquares,
    /// Equilateral triangles two cells wide. A cell whose x + y is even points down.
    Triangular,
}

impl Lattice {
    /// The matrix that takes cell coordinates to picture coordinates at zoom 1 and angle 0.
    pub fn basis(self) -> DMat2 {
        let row = match self {
            Lattice::Square => DVec2::Y,
            Lattice::Hex => DVec2::new(-0.5, 3f64.sqrt() / 2.0),
            Lattice::OffsetSquares => DVec2::new(-0.5, 1.0),
            Lattice::Triangular => DVec2::new(0.0, 3f64.sqrt()),
        };
        DMat2::from_cols(DVec2::X, row)
    }

    /// The corners of the polygon that is drawn for `cell`, in cell coordinates relative to it.
    pub fn corners(self, cell: Cell) -> Vec<DVec2> {
        let round_middle = |count: u32, radius: f64| -> Vec<DVec2> {
            let turn = std::f64::consts::TAU / f64::from(count);
            let corner = |index: u32| DVec2::from_angle(turn * (f64::from(index) + 0.5)) * radius;
            (0..count).map(|index| self.basis().inverse() * corner(index) + 0.5).collect()
        };
        match self {
            Lattice::Square | Lattice::OffsetSquares => round_middle(4, 0.5f64.sqrt()),
            Lattice::Hex => round_middle(6, 3f64.sqrt().recip()),
            Lattice::Triangular => {
                let base = ((cell.x ^ cell.y) & 1) as f64;
                vec![DVec2::new(-0.5, base), DVec2::new(1.5, base), DVec2::new(0.5, 1.0 - base)]
            }
        }
    }

    /// The cell whose polygon holds `point`. The point and the result are relative to `origin`.
    pub fn cell_at(self, origin: Cell, point: DVec2) -> Cell {
        let row = point.y.floor();
        let in_row = |row: f64| DVec2::new((point.x - (point.y - row - 0.5) / 2.0).floor(), row);
        let cell = match self {
            Lattice::Square => point.floor(),
            Lattice::OffsetSquares => in_row(row),
            Lattice::Triangular => {
                let left = (point.x - 0.5).floor();
                let down = point.y - row;
                let points_down = (origin.x ^ origin.y ^ left as i64 ^ row as i64) & 1 == 0;
                let edge = left + 0.5 + if points_down { 1.0 - down } else { down };
                DVec2::new(left + f64::from(point.x > edge), row)
            }
            Lattice::Hex => {
                let distance = |cell: DVec2| (self.basis() * (cell + 0.5 - point)).length_squared();
                let own = in_row(row);
                let other = in_row(row + (point.y - row - 0.5).signum());
                if distance(own) <= distance(other) { own } else { other }
            }
        };
        cell.as_i64vec2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_far_point_keeps_its_fraction() {
        let far = Point::from(Cell::splat(1 << 60));
        assert_eq!((far + DVec2::new(0.25, -1.5)) - far, DVec2::new(0.25, -1.5));
    }

    #[test]
    fn blocks_round_outwards_on_both_sides_of_the_origin() {
        let rect = Rect { min: Cell::new(-1, 4), max: Cell::new(5, 8) };
        assert_eq!(rect.in_blocks(2), Rect { min: Cell::new(-1, 1), max: Cell::new(2, 2) });
    }
}
