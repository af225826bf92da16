//! Parses rules with birth and survival lists on triangles, such as B45/S34L.

use glam::I64Vec2;

use super::lifelike::Parts;
use super::{Context, ParseError, invalid, of_sum};
use crate::rule::definition::{RuleDefinition, Tiling};
use crate::rule::family::Family;
use crate::rule::weighted_count::{Counts, Stencil, WeightedCount};

const DIGITS: &str = "0123456789xyz";

/// The neighbourhood that `suffix` names, for a triangle that points down, as three rows of five.
fn picture(suffix: &str) -> &'static [u8; 15] {
    match suffix {
        "le" => b"..#...#.#......",
        "lv" => b"##.###...#.###.",
        "li" => b"#.#.#.#.#...#..",
        "lo" => b".#.#.#...#.#.#.",
        "lb" => b".###.##.##.#.#.",
        "lr" => b"#...#.......#..",
        _ => b"#######.##.###.",
    }
}

pub fn parse(parts: &Parts<'_>, context: Context) -> Result<RuleDefinition, ParseError> {
    let is_neighbour = |at: I64Vec2| picture(parts.suffix)[(5 * at.y + at.x + 7) as usize] == b'#';
    let stencil = Stencil::of(I64Vec2::new(2, 1), |at| is_neighbour(at).into());
    let size = stencil.terms().count();
    let counts = |list: &str| -> Result<Counts, ParseError> {
        let count = |digit: char| match DIGITS.find(digit) {
            None => invalid(format!("`{digit}` is unexpected")),
            Some(count) if count > size => {
                invalid(format!("it counts {count} neighbours, but a cell has only {size}"))
            }
            Some(count) => Ok(count as i32..=count as i32),
        };
        list.chars().map(count).collect()
    };
    let birth = counts(parts.birth)?;
    let survival = counts(parts.survival)?;
    let spelling = |counts: &Counts| -> String {
        DIGITS
            .chars()
            .zip(0..)
            .filter(|&(_, count)| counts.contains(count))
            .map(|(digit, _)| digit)
            .collect()
    };
    let name = parts.name(&spelling(&birth), &spelling(&survival));
    let sum = WeightedCount {
        stencils: vec![stencil.clone(), stencil.upside_down()],
        values: WeightedCount::LIVE_CELLS,
        birth,
        survival,
        states: parts.states.unwrap_or(2),
        chances: None,
    };
    let family = if parts.states.is_some() { Family::Generations } else { Family::Plain };
    of_sum(name, sum, family, Tiling::Triangular, context)
}
