//! The run-length encoded format, with Golly's `#CXRLE` extension.

mod body;
mod header;
#[cfg(test)]
mod tests;
mod write;

use glam::I64Vec2;

pub use write::write;

use super::text::Line;
use super::{Comment, Content, Overrides, Pattern};
use crate::diagnostic::{Diagnostic, Source};
use crate::geometry::Cell;
use crate::rule::Rule;
use body::Body;
use header::{Directives, Header};

pub fn has_header(lines: &[Line<'_>]) -> bool {
    header_index(lines).is_some()
}

/// A header that comes after a complete headerless pattern is only comment.
fn header_index(lines: &[Line<'_>]) -> Option<usize> {
    let ends_pattern = |text: &str| text.contains('$') && text.contains('!') && is_cells(text);
    let mut searched = lines.iter().take_while(|line| !ends_pattern(line.content));
    searched.position(|line| header::is_header(line.content))
}

/// Whether `text`, up to any `!`, could be nothing but cell data.
fn is_cells(text: &str) -> bool {
    let data = text.split('!').next().unwrap_or_default();
    let multistate = text.contains(['$', '!']);
    data.chars().all(|symbol| match symbol {
        '0'..='9' | 'b' | 'o' | '$' => true,
        '.' | 'A'..='X' => multistate,
        other => other.is_whitespace(),
    })
}

pub fn read(
    lines: &[Line<'_>],
    overrides: Overrides,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Pattern, Diagnostic> {
    let header_index = header_index(lines);
    let (preamble, rest) = lines.split_at(header_index.unwrap_or(0));
    let (header, rest) = match header_index {
        Some(_) => (Header::parse(rest[0])?, &rest[1..]),
        None => (check_headerless(lines).map(|()| Header::default())?, rest),
    };

    let mut directives = Directives::default();
    let mut comments = Vec::new();
    let mut data = Vec::from_iter(&header.cells);
    let mut closed = data.iter().any(|line| line.content.contains('!'));
    let mut trailing = Vec::new();
    for (index, line) in preamble.iter().chain(rest).enumerate() {
        if closed {
            trailing.push(Comment::of(*line));
        } else if index >= preamble.len() && !line.content.starts_with('#') {
            // For a short line this is quicker than a search that can stop early.
            closed = line.content.bytes().fold(false, |found, byte| found | (byte == b'!'));
            data.push(line);
        } else if !directives.take(*line)? {
            comments.push(Comment::of(*line));
        }
    }

    let rule_line = header.rule.or(directives.rule);
    let rule = match (overrides.rule, rule_line) {
        (Some(rule), _) => rule,
        (None, Some(line)) => header::parse_rule(line, warnings)?,
        (None, None) => Rule::LIFE,
    };
    let last_line = data.last().copied().or(lines.last());
    let body = Body::read(&data, &rule, warnings)?;
    if let Some(line) = last_line.filter(|_| !closed) {
        let message = "the cells do not end with `!`, so the file may have been cut short";
        let end = &line.content[line.content.len()..];
        warnings.push(Diagnostic::warning(Source::Pattern, message).at(line.locate(end)));
    }
    comments.extend(body.remark.map(Comment::of));
    comments.append(&mut trailing);

    let mut cells = body.cells;
    let origin = directives.position.unwrap_or_else(|| default_origin(&rule, header.size));
    if origin != Cell::ZERO {
        cells.translate(origin);
    }
    let generation = directives.generation;
    let rule = overrides.with_terrain(rule)?;
    let mut pattern = Pattern {
        cells: Content::Runs(cells),
        rule,
        generation,
        middle: body.extent / 2,
        comments,
        presentation: None,
    };
    if let (Some(warning), Some(line)) =
        (pattern.confine_to_grid()?, rule_line.or(last_line.copied()))
    {
        warnings.push(warning.at(line.locate(line.content)));
    }
    Ok(pattern)
}

/// Without a header, text is taken for cells only when it can be nothing else.
fn check_headerless(lines: &[Line<'_>]) -> Result<(), Diagnostic> {
    let refusal = |reason: &str| {
        Diagnostic::error(Source::Pattern, format!("this is not an RLE pattern: {reason}"))
    };
    let mut certain = false;
    for line in lines.iter().filter(|line| !line.content.starts_with('#')) {
        if !is_cells(line.content) {
            let reason = "expected cells, or a header such as `x = 3, y = 3`";
            return Err(refusal(reason).at(line.locate(line.content)));
        }
        certain |= line.content.contains(['$', '!']);
        certain |= line.content.contains(char::is_numeric) && line.content.contains(['b', 'o']);
        if line.content.contains('!') {
            break;
        }
    }
    if certain { Ok(()) } else { Err(refusal("it has no header and no cells")) }
}

/// Where column 0 of row 0 lies when the file does not say.
fn default_origin(rule: &Rule, stated_size: I64Vec2) -> Cell {
    let Some(grid) = rule.grid else { return Cell::ZERO };
    if stated_size.cmpgt(I64Vec2::ZERO).all() && stated_size.cmple(grid.area.size()).all() {
        -(stated_size / 2)
    } else {
        Cell::select(grid.unlimited(), Cell::ZERO, grid.area.min)
    }
}
