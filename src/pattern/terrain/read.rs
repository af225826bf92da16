//! Turns the members of a parsed terrain file into a pattern.

use super::syntax::{self, Value};
use super::{AliveAndDead, DEFAULT_CHARS, DEFAULT_COLOURS, Ranges, TerrainDisplay};
use crate::base::diagnostic::{Diagnostic, Source, quoted};
use crate::base::geometry::{Cell, Rect};
use crate::pattern::reading::Reading;
use crate::pattern::{Cells, Pattern};
use crate::rule::Grid;

pub fn read(text: &str, reading: &mut Reading<'_>) -> Result<Pattern, Diagnostic> {
    let (title, life, comments) = syntax::parse(text)?;
    if title.text() != "Life" {
        return Err(title.error(format!("expected `Life`, but found {}", quoted(title.text()))));
    }
    let [name, terrain, window, chars, colours, initial] =
        life.members(["Name", "Terrain", "Window", "Chars", "Colors", "Initial"])?;

    let origin = Ranges::of(Rect::at(Cell::ZERO, Cell::ONE));
    let area = reading.overrides.terrain.or(ranges(terrain)?).or(origin).cells(Rect::EVERYWHERE);
    let mut rule = reading.rule(None)?;
    rule.grid = rule.grid.or(Grid::plane(area));
    let presentation = TerrainDisplay {
        name: name.map(|name| name.string()).transpose()?.unwrap_or_default().to_owned(),
        window: ranges(window)?,
        chars: alive_and_dead(chars, DEFAULT_CHARS, Value::ascii_code)?,
        colours: alive_and_dead(colours, DEFAULT_COLOURS, |value| value.colour().map(Into::into))?,
    };
    let cells = match initial.map(|initial| initial.members(["Alive"])).transpose()? {
        Some([Some(alive)]) => cells(&alive, rule.area(), &mut reading.warnings)?,
        _ => Cells::default(),
    };
    Ok(Pattern { comments, presentation: Some(presentation), ..Pattern::new(cells, rule) })
}

fn ranges(value: Option<Value<'_>>) -> Result<Ranges, Diagnostic> {
    let Some(value) = value else { return Ok(Ranges::default()) };
    let [x, y] = value
        .members(["Xrange", "Yrange"])?
        .map(|range| range.map(|range| range.span()).transpose());
    Ok(Ranges { x: x?, y: y? })
}

/// Reads a struct of `Alive` and `Dead`, using `default` for a member that is left out.
fn alive_and_dead<'a, T>(
    value: Option<Value<'a>>,
    default: AliveAndDead<T>,
    read: impl Fn(&Value<'a>) -> Result<T, Diagnostic>,
) -> Result<Option<AliveAndDead<T>>, Diagnostic> {
    let Some(value) = value else { return Ok(None) };
    let [alive, dead] =
        value.members(["Alive", "Dead"])?.map(|given| given.as_ref().map(&read).transpose());
    Ok(Some(AliveAndDead {
        alive: alive?.unwrap_or(default.alive),
        dead: dead?.unwrap_or(default.dead),
    }))
}

/// Reads the list of live cells, and drops those outside `area` with a warning.
fn cells(
    list: &Value<'_>,
    area: Rect,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Cells, Diagnostic> {
    let mut live = Vec::new();
    let mut first_outside = None;
    let mut outside = 0;
    for pair in list.tuples("a list of pairs (x, y), (x, y), ...")? {
        let [x, y] = pair.integers("a pair (x, y)")?;
        if area.contains(Cell::new(x, -y)) {
            live.push(Cell::new(x, -y));
        } else {
            first_outside.get_or_insert((pair, x, y));
            outside += 1;
        }
    }
    if let Some((pair, x, y)) = first_outside {
        let message = match outside - 1 {
            0 => format!("the cell ({x}, {y}) lies outside the terrain and is dropped"),
            more => format!(
                "the cell ({x}, {y}) and {more} more lie outside the terrain and are dropped"
            ),
        };
        warnings.push(Diagnostic::warning(Source::Pattern, message).at(pair.location()));
    }
    Ok(live.into_iter().collect())
}
