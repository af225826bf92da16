//! Reads Life 1.05, which has blocks of rows, and reads and writes Life 1.06, which lists cells. As
//! in Golly, either kind of line may follow either header.

use std::io::{self, Write};

use super::placement::pair;
use super::reading::{Reading, error_at};
use super::{Cells, Comment, Pattern, Run, plaintext};
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::{Cell, Rect};
use crate::base::text::Line;

pub fn read(lines: &[Line<'_>], reading: &mut Reading<'_>) -> Result<Pattern, Diagnostic> {
    let mut runs = Vec::new();
    let mut comments = Vec::new();
    let mut rule_line = None;
    let mut cursor = Cell::ZERO;
    for line in lines {
        let (tag, rest) =
            match line.content.strip_prefix("#P").filter(|position| pair(position).is_some()) {
                Some(position) => ("#P", line.from(position)),
                None => line.tag(),
            };
        match tag.to_ascii_uppercase().as_str() {
            "#LIFE" if rest.content.is_empty() || rest.content.starts_with("1.0") => {}
            "#P" if rest.content.is_empty() => cursor = Cell::ZERO,
            "#P" => {
                cursor = pair(rest.content)
                    .ok_or_else(|| error_at(line, rest.content, "expected the block's x and y"))?
            }
            "#R" if pair(rest.content).is_none() => rule_line = Some(rest),
            "#N" if rest.content.is_empty() => rule_line = None,
            _ if tag.starts_with('#') => comments.push(Comment::of(*line)),
            _ if tag.ends_with(char::is_numeric) => {
                let cell = pair(line.content)
                    .ok_or_else(|| error_at(line, line.content, "expected a cell's x and y"))?;
                runs.push((cell.y, Run { x: cell.x, length: 1, state: 1 }));
            }
            _ => {
                plaintext::read_row(line, |run| {
                    runs.push((cursor.y, Run { x: cursor.x + run.x, ..run }))
                })?;
                cursor.y += 1;
            }
        }
    }
    plaintext::check_indentation(lines, reading);
    let pattern =
        Pattern { comments, ..Pattern::new(Cells::of_runs(runs), reading.rule(rule_line)?) };
    reading.finish(pattern, rule_line.as_ref().unwrap_or(&lines[0]))
}

/// Says why Life 1.06 cannot hold `pattern`, if it cannot.
pub fn check_can_write(pattern: &Pattern) -> Result<(), String> {
    if pattern.rule.has_phases() && pattern.generation.bit(0) {
        return Err(format!(
            "Life 1.06 cannot say that the generation is odd, which matters under {}",
            pattern.rule
        ));
    }
    pattern.cells.check_listable()?;
    let has_states = |band: &Cells| band.rows().flat_map(|(_, runs)| runs).any(|run| run.state > 1);
    match pattern.rule.states() > 2
        && pattern.cells.bands(Rect::EVERYWHERE).any(|band| has_states(&band))
    {
        true => Err("Life 1.06 holds only states 0 and 1; save the pattern as RLE".to_owned()),
        false => Ok(()),
    }
}

/// Writes Life 1.06.
pub fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    if pattern.rule.to_string() != "B3/S23" {
        writeln!(out, "#R {}", pattern.saved_rule())?;
    }
    for comment in &pattern.comments {
        writeln!(out, "#D {}", comment.prose())?;
    }
    let offset = pattern.saved_offset();
    pattern
        .cells
        .positions()
        .try_for_each(|cell| writeln!(out, "{} {}", cell.x + offset.x, cell.y + offset.y))
}
