//! Where a file's first column and row lie in the universe.

use glam::I64Vec2;
use num_bigint::BigUint;

use crate::base::geometry::{COORDINATE_LIMIT, Cell};
use crate::rule::Rule;

/// Added to any position, this cannot overflow.
pub const MAX_SIDE_LEN: i64 = COORDINATE_LIMIT / 2;

/// `size` is what the file says that it has.
pub fn origin(rule: &Rule, position: Option<Cell>, size: I64Vec2) -> Cell {
    let origin = position.unwrap_or(match rule.grid {
        None => Cell::ZERO,
        Some(grid) if size.cmpgt(I64Vec2::ZERO).all() && size.cmple(grid.area.size()).all() => {
            -(size / 2)
        }
        Some(grid) => Cell::select(grid.unlimited(), Cell::ZERO, grid.area.min),
    });
    if rule.needs_even_origin() { origin + (origin & 1) } else { origin }
}

pub fn position((x, y): (&str, &str)) -> Option<Cell> {
    let coordinate = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|value| (-COORDINATE_LIMIT..=COORDINATE_LIMIT).contains(value))
    };
    Some(Cell::new(coordinate(x)?, coordinate(y)?))
}

/// Reading a number takes time that grows with the square of its length.
const MAX_DIGITS: usize = 10_000;

pub fn generation(digits: &str) -> Result<BigUint, String> {
    let number = (digits.len() <= MAX_DIGITS).then(|| digits.parse().ok()).flatten();
    number.ok_or(format!(
        "the generation must be a whole number from 0 up, within the limit of {MAX_DIGITS} digits"
    ))
}

/// Two numbers with white space between them.
pub fn pair(text: &str) -> Option<Cell> {
    text.trim().split_once(char::is_whitespace).and_then(position)
}
