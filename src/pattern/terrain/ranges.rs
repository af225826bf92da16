//! Inclusive ranges of a terrain's x and y.

use std::fmt;
use std::str::FromStr;

use crate::base::geometry::{Cell, Rect};

/// The largest terrain coordinate. A range that reaches it both ways counts as unlimited.
pub const MAX_COORDINATE: i64 = 1_000_000_000_000_000_000;

/// An inclusive range along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    low: i64,
    high: i64,
}

impl Span {
    const ENDLESS: Span = Span { low: -MAX_COORDINATE, high: MAX_COORDINATE };

    pub fn new(low: i64, high: i64) -> Result<Span, String> {
        match low <= high {
            true => Ok(Span { low, high }),
            false => Err(format!("expected a range low..high, but {low} is above {high}")),
        }
    }
}

pub fn coordinate(text: &str) -> Result<i64, String> {
    let value =
        text.parse().ok().filter(|value| (-MAX_COORDINATE..=MAX_COORDINATE).contains(value));
    value.ok_or("expected a whole number within ±10^18".to_owned())
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Span, String> {
        let (low, high) =
            text.split_once("..").ok_or("expected a range low..high, such as -10..10")?;
        Span::new(coordinate(low.trim())?, coordinate(high.trim())?)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}..{}", self.low, self.high)
    }
}

/// A rectangle in terrain coordinates, of which either axis may be left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ranges {
    pub x: Option<Span>,
    pub y: Option<Span>,
}

impl Ranges {
    /// The ranges that cover a rectangle of the universe's cells.
    pub fn of(cells: Rect) -> Ranges {
        let span = |low: i64, high: i64| {
            Some(Span { low: low.max(-MAX_COORDINATE), high: high.min(MAX_COORDINATE) })
        };
        Ranges { x: span(cells.min.x, cells.max.x - 1), y: span(1 - cells.max.y, -cells.min.y) }
    }

    pub fn is_empty(self) -> bool {
        self == Ranges::default()
    }

    /// Fills each axis that is left out from `other`.
    pub fn or(self, other: Ranges) -> Ranges {
        Ranges { x: self.x.or(other.x), y: self.y.or(other.y) }
    }

    /// Leaves out each axis that is unlimited.
    pub fn finite(self) -> Ranges {
        let finite = |span: Option<Span>| span.filter(|&span| span != Span::ENDLESS);
        Ranges { x: finite(self.x), y: finite(self.y) }
    }

    /// Converts the ranges to the universe's cells, using `default` for an axis that is left out or
    /// unlimited.
    pub fn cells(self, default: Rect) -> Rect {
        let Ranges { x, y } = self.finite();
        let (left, right) = x.map_or((default.min.x, default.max.x), |x| (x.low, x.high + 1));
        let (top, bottom) = y.map_or((default.min.y, default.max.y), |y| (-y.high, 1 - y.low));
        Rect { min: Cell::new(left, top), max: Cell::new(right, bottom) }
    }
}
