//! Writes a terrain file that reads back to the same state.

use std::io::{self, Write};

use super::ranges::MAX_COORDINATE;
use super::{AliveAndDead, Ranges};
use crate::base::geometry::{Cell, Rect};
use crate::pattern::Pattern;

const PAIRS_A_LINE: usize = 6;

/// Says why the format cannot hold `pattern`, if it cannot.
pub fn check_can_write(pattern: &Pattern) -> Result<(), String> {
    let rule = &pattern.rule;
    if !rule.is_life() || rule.grid.is_some_and(|grid| !grid.is_plane()) {
        return Err(format!("a terrain file holds only B3/S23 with no joined edges, not {rule}"));
    }
    let reach = Rect::at(Cell::ZERO, Cell::ONE).grown(MAX_COORDINATE);
    match pattern.cells.bounds().is_none_or(|bounds| reach.covers(bounds)) {
        true => Ok(()),
        false => Err("a terrain file holds only cells within ±10^18".to_owned()),
    }
}

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    for comment in &pattern.comments {
        writeln!(out, "{}", comment.tagged(&[]))?;
    }
    writeln!(out, "Life = {{")?;
    if let Some(name) = pattern.name() {
        writeln!(out, "  Name = \"{}\";", name.replace('"', "'"))?;
    }
    ranges(out, "Terrain", Ranges::of(pattern.rule.area()))?;
    let presentation = pattern.presentation.clone().unwrap_or_default();
    ranges(out, "Window", presentation.window)?;
    if let Some(AliveAndDead { alive, dead }) = presentation.chars {
        writeln!(out, "  Chars = {{ Alive = {alive}; Dead = {dead}; }};")?;
    }
    if let Some(AliveAndDead { alive, dead }) = presentation.colours {
        let alive = alive.into_components();
        let dead = dead.into_components();
        writeln!(out, "  Colors = {{ Alive = {alive:?}; Dead = {dead:?}; }};")?;
    }
    if pattern.cells.bounds().is_some() {
        write!(out, "  Initial = {{\n    Alive = ")?;
        for (index, cell) in pattern.cells.positions().enumerate() {
            let separator = match (index, index % PAIRS_A_LINE) {
                (0, _) => "",
                (_, 0) => ",\n            ",
                _ => ", ",
            };
            write!(out, "{separator}({}, {})", cell.x, -cell.y)?;
        }
        writeln!(out, ";\n  }};")?;
    }
    writeln!(out, "}};")
}

fn ranges(out: &mut dyn Write, name: &str, ranges: Ranges) -> io::Result<()> {
    if ranges.is_empty() {
        return Ok(());
    }
    let members = [("Xrange", ranges.x), ("Yrange", ranges.y)];
    let members =
        members.into_iter().filter_map(|(axis, span)| Some(format!(" {axis} = {};", span?)));
    writeln!(out, "  {name} = {{{} }};", members.collect::<String>())
}
