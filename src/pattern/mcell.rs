//! Reads the format of Mirek's Cellebration (`.mcl`).

use super::placement;
use super::reading::{Reading, error_at};
use super::{Cells, Comment, Pattern, Run};
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Cell;
use crate::base::text::Line;
use crate::rule::Rule;

/// The beginnings of the two MCell rule tables that can be read, which are Life and LifeHistory.
const LIFE_TABLE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

pub fn read(lines: &[Line<'_>], reading: &mut Reading<'_>) -> Result<Pattern, Diagnostic> {
    let mut rule_line = None;
    let mut board = None;
    let mut wraps = false;
    let mut comments = Vec::new();
    let mut data = Vec::new();
    for line in &lines[1..] {
        let (tag, rest) = line.tag();
        match tag.to_ascii_uppercase().as_str() {
            "#RULE" | "#GOLLY" => rule_line = rule_line.or(Some(rest)),
            "#BOARD" => board = Some(rest),
            "#WRAP" => wraps = rest.content == "1",
            "#L" => data.push(rest),
            "#D" | "#N" => comments.push(Comment::of(*line)),
            _ if tag.starts_with('#') => {}
            _ => {
                return Err(error_at(
                    line,
                    line.content,
                    "expected a line that starts with `#`, such as `#L`",
                ));
            }
        }
    }
    let table = rule_line.map_or("", |line| line.content);
    let rule = if reading.overrides.rule.is_some() {
        reading.rule(None)?
    } else {
        let name = match table {
            _ if table.starts_with(HISTORY_TABLE) => "LifeHistory",
            _ if table.is_empty() || table.starts_with(LIFE_TABLE) => "B3/S23",
            _ => table,
        };
        find_rule(name, rule_line.unwrap_or(lines[0]), board, wraps, reading)?
    };
    let renumbers = table.strip_prefix(HISTORY_TABLE).is_some_and(|rest| rest.starts_with(','));
    let mut cells = read_cells(&data, &rule, renumbers, reading)?;
    let live = cells.bounds().map_or(Cell::ZERO, |bounds| bounds.size());
    let centred = rule.grid.map(|grid| {
        Cell::select(
            grid.unlimited(),
            Cell::ZERO,
            grid.area.min + (grid.area.size() + 1 - live) / 2,
        )
    });
    cells.translate(placement::origin(&rule, centred, live));
    reading.finish(
        Pattern { comments, ..Pattern::new(cells, rule) },
        board.as_ref().unwrap_or(&lines[0]),
    )
}

/// Finds the rule called `name`, on the bounded grid that the `#BOARD` line gives.
fn find_rule(
    name: &str,
    line: Line<'_>,
    board: Option<Line<'_>>,
    wraps: bool,
    reading: &Reading<'_>,
) -> Result<Rule, Diagnostic> {
    let suffix = board.map(|board| {
        let size = board.content.split_once(['x', 'X']).and_then(placement::position);
        let size =
            size.ok_or_else(|| error_at(&board, board.content, "expected a size such as 100x100"))?;
        Ok::<_, Diagnostic>(format!(":{}{},{}", if wraps { 'T' } else { 'P' }, size.x, size.y))
    });
    let text = format!("{name}{}", suffix.transpose()?.unwrap_or_default());
    Rule::find(&text, &reading.library).map_err(|error| error.at(line.locate(line.content)))
}

/// Reads the `#L` lines. With `renumbers`, MCell's History states become Golly's.
fn read_cells(
    data: &[Line<'_>],
    rule: &Rule,
    renumbers: bool,
    reading: &mut Reading<'_>,
) -> Result<Cells, Diagnostic> {
    let mut cells = Cells::default();
    let mut cursor = Cell::ZERO;
    let mut count = 0u32;
    let mut page = 0;
    let mut has_warned = false;
    for (line, (at, symbol)) in
        data.iter().flat_map(|line| line.content.char_indices().map(move |found| (line, found)))
    {
        let part = &line.content[at..at + symbol.len_utf8()];
        let length = count.max(1);
        match symbol {
            '0'..='9' => {
                let longer = count
                    .checked_mul(10)
                    .and_then(|count| count.checked_add(symbol as u32 - '0' as u32));
                count = longer.ok_or_else(|| error_at(line, part, "this count is too large"))?;
                continue;
            }
            'a'..='j' => {
                page = 24 * (symbol as u32 - 'a' as u32 + 1);
                continue;
            }
            '$' => cursor = Cell::new(0, cursor.y + i64::from(length)),
            '.' => cursor.x += i64::from(length),
            'A'..='X' => {
                let mut state = match page + symbol as u32 - '@' as u32 {
                    8 if renumbers => 4,
                    3 if renumbers => 5,
                    5 if renumbers => 3,
                    state => state,
                };
                if state >= rule.states().into() {
                    if !std::mem::replace(&mut has_warned, true) {
                        reading.warn(
                            line,
                            part,
                            format!(
                                "the rule has no state {state}; such cells are read as state 1"
                            ),
                        );
                    }
                    state = 1;
                }
                cells.push(cursor.y, Run { x: cursor.x, length, state });
                cursor.x += i64::from(length);
            }
            _ if symbol.is_whitespace() => continue,
            _ => {
                return Err(error_at(
                    line,
                    part,
                    "expected a count, `.`, `$` or a state from `A` to `X`",
                ));
            }
        }
        count = 0;
        page = 0;
    }
    match data.last().filter(|_| count > 0 || page > 0) {
        Some(line) => Err(error_at(line, line.end(), "the file ends inside a run")),
        None => Ok(cells),
    }
}
