//! Parses the neighbourhoods of Larger than Life and HROT, which follow `,N`.

use glam::I64Vec2;

use super::{ParseError, invalid};
use crate::base::diagnostic::quoted;
use crate::base::geometry::Cell;
use crate::rule::definition::Tiling;
use crate::rule::weighted_count::{Stencil, WeightedCount};

/// Past this range, a Gaussian count would not fit 32 bits with room to spare.
const MAX_GAUSSIAN_RANGE: i64 = 200;

/// A parsed neighbourhood.
pub struct Shape {
    pub stencil: Stencil,
    pub values: [u8; 256],
    pub tiling: Tiling,
    /// The number of cells in the neighbourhood, the middle one included, or `None` if they have
    /// weights.
    pub cell_count: Option<i32>,
}

impl Shape {
    /// The canonical spelling of a neighbourhood, with letters in upper case and hex digits in
    /// lower, as Golly writes them.
    pub fn spelling(text: &str) -> String {
        match text.split_at_checked(1) {
            Some((kind @ ("w" | "@"), data)) => {
                kind.to_uppercase() + &data.replace('h', "H").replace('l', "L")
            }
            _ => text.to_uppercase(),
        }
    }

    /// Parses the neighbourhood `text`, which is in lower case, for the range `r`. `middle` is
    /// whether the cell counts itself.
    pub fn parse(text: &str, r: i64, middle: bool, states: u16) -> Result<Shape, ParseError> {
        let reach = I64Vec2::splat(r);
        let of_cells = |tiling: Tiling, reach: I64Vec2, counts: &dyn Fn(Cell) -> bool| {
            let stencil =
                Stencil::of(reach, |at| if at == Cell::ZERO { middle } else { counts(at) }.into());
            let cell_count = stencil.terms().count() as i32 + i32::from(!middle);
            Ok(Shape {
                stencil,
                values: WeightedCount::LIVE_CELLS,
                tiling,
                cell_count: Some(cell_count),
            })
        };
        let square =
            |counts: &dyn Fn(Cell) -> bool| of_cells(Tiling::Square, reach, &|at| counts(at.abs()));
        let hex = |counts: &dyn Fn(Cell) -> bool| of_cells(Tiling::Hex, reach, counts);
        match text.split_at_checked(1).unwrap_or_default() {
            ("m", "") => square(&|_| true),
            ("n", "") => square(&|at| at.x + at.y <= r),
            ("c", "") => square(&|at| at.length_squared() <= r * r + r),
            ("2", "") => square(&|at| at.length_squared() <= r * r),
            ("b", "") => square(&|at| (at.x + at.y) % 2 == 1),
            ("d", "") => square(&|at| (at.x + at.y) % 2 == 0),
            ("+", "") => square(&|at| at.min_element() == 0),
            ("x", "") => square(&|at| at.x == at.y),
            ("*", "") => square(&|at| at.min_element() == 0 || at.x == at.y),
            ("#", "") => square(&|at| at.x == 1 || at.y == 1),
            ("h", "") => hex(&|at| (at.x - at.y).abs() <= r),
            ("a", "") => hex(&|at| at.x == 0 || at.y == 0 || at.x == at.y),
            ("3", "") => hex(&|at| at.max_element() == 0 || (at.x == at.y && at.x > 0)),
            ("l", "") => of_cells(Tiling::Triangular, reach.with_x(2 * r), &|at| {
                at.x.abs() <= if at.y < 0 { 2 * r + 1 + at.y } else { 2 * r - at.y }
            }),
            ("f", distances) => {
                let (corner, edge) = far_distances(distances, r)?;
                of_cells(Tiling::Square, reach.max(I64Vec2::splat(corner.max(edge))), &|at| {
                    [[corner; 2], [edge, 0], [0, edge]].contains(&at.abs().to_array())
                })
            }
            ("@", data) => {
                let (data, tiling) = without_tiling(data);
                let digits = hex_digits(data, &[r * (r + 1)])?;
                of_cells(tiling, reach, &|at| {
                    let index =
                        (at.y + r) * (2 * r + 1) + at.x + r - i64::from((at.y, at.x) > (0, 0));
                    digits[index as usize / 4] << (index % 4) & 8 != 0
                })
            }
            ("g", "") if r > MAX_GAUSSIAN_RANGE => {
                invalid(format!("a Gaussian range must be at most {MAX_GAUSSIAN_RANGE}"))
            }
            ("g", "") => {
                let weight = |at: Cell| {
                    (r + 1 - at.abs()).element_product() as i32
                        + i32::from(middle && at == Cell::ZERO)
                };
                Ok(Shape {
                    stencil: Stencil::of(reach, weight),
                    values: WeightedCount::LIVE_CELLS,
                    tiling: Tiling::Square,
                    cell_count: None,
                })
            }
            ("w", data) => weighted(data, r, states),
            _ => invalid(format!(
                "{} is not a neighbourhood",
                quoted(&format!("N{}", text.to_uppercase()))
            )),
        }
    }
}

/// Parses the corner and edge distances of `NF`, as in `c2e1` or `e1`. A distance that is not given
/// is the range.
fn far_distances(text: &str, range: i64) -> Result<(i64, i64), ParseError> {
    let (first, second) = text.split_at(text.rfind(['c', 'e']).unwrap_or(0));
    let (corner, edge) = if first.starts_with('e') || second.starts_with('c') {
        (second, first)
    } else {
        (first, second)
    };
    let distance = |part: &str, letter: char| match part.strip_prefix(letter) {
        None => part.is_empty().then_some(range),
        Some("") => Some(range),
        Some(number) => number.parse().ok().filter(|distance| (1..=500).contains(distance)),
    };
    let distances = distance(corner, 'c').zip(distance(edge, 'e'));
    distances.map_or_else(|| invalid("NF takes distances from 1 to 500, as in NFC2E1"), Ok)
}

fn without_tiling(data: &str) -> (&str, Tiling) {
    let hex = data.strip_suffix('h').map(|data| (data, Tiling::Hex));
    hex.or(data.strip_suffix('l').map(|data| (data, Tiling::Triangular)))
        .unwrap_or((data, Tiling::Square))
}

/// Parses hex digits into their values. Their number must be one of `lengths`.
fn hex_digits(text: &str, lengths: &[i64]) -> Result<Vec<u8>, ParseError> {
    let digits: Option<Vec<u8>> =
        text.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect();
    digits.filter(|digits| lengths.contains(&(digits.len() as i64))).map_or_else(
        || {
            let lengths: Vec<String> = lengths.iter().map(i64::to_string).collect();
            invalid(format!("expected {} hex digits, not {}", lengths.join(" or "), quoted(text)))
        },
        Ok,
    )
}

/// Parses what follows `NW`: a weight for each cell, and optionally a value for each state.
fn weighted(data: &str, range: i64, states: u16) -> Result<Shape, ParseError> {
    let (data, tiling) = without_tiling(data);
    let (weights, multipliers) = data.split_once(',').map_or((data, None), |(a, b)| (a, Some(b)));
    let (weights, tiling) =
        if tiling == Tiling::Square { without_tiling(weights) } else { (weights, tiling) };
    let cells = (2 * range + 1).pow(2);
    let digits = hex_digits(weights, &[cells, 2 * cells])?;
    let weights = digits.chunks(digits.len() / cells as usize).map(|digits| {
        let magnitude = digits[1..].iter().fold(digits[0] & 7, |high, low| 16 * high + low);
        i32::from(magnitude) * if digits[0] & 8 == 0 { 1 } else { -1 }
    });
    let mut values = WeightedCount::LIVE_CELLS;
    if let Some(multipliers) = multipliers {
        values[..states.into()].copy_from_slice(&hex_digits(multipliers, &[states.into()])?);
    }
    let stencil = Stencil { reach: I64Vec2::splat(range), weights: weights.collect() };
    Ok(Shape { stencil, values, tiling, cell_count: None })
}
