//! Reads apgcodes: Catagolue's names for objects, such as `xq4_153`, which encode their cells.

use super::reading::{Reading, error_at};
use super::{Comment, Pattern, plaintext};
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Cell;
use crate::base::text::Line;

/// The number of rows that each character of an apgcode encodes.
pub const STRIP_HEIGHT: i64 = 5;

/// Whether `text` has the prefix of an apgcode, even of a kind that encodes no cells.
pub fn is_apgcode(text: &str) -> bool {
    let Some((prefix, _)) = text.split_once('_') else { return false };
    let kind = prefix.trim_end_matches(char::is_numeric);
    (kind.len() < prefix.len() && ["xs", "xp", "xq", "yl"].contains(&kind))
        || ["zz", "ov"].contains(&prefix)
}

pub fn read(lines: &[Line<'_>], reading: &mut Reading<'_>) -> Result<Pattern, Diagnostic> {
    let (comments, codes): (Vec<Line<'_>>, Vec<Line<'_>>) =
        lines.iter().partition(|line| line.content.starts_with('#'));
    if let Some(extra) = codes.get(1) {
        return Err(error_at(extra, extra.content, "expected nothing after the apgcode"));
    }
    let cells = decode(&codes[0])?.into_iter().collect();
    let mut comments: Vec<Comment> = comments.into_iter().map(Comment::of).collect();
    comments.push(Comment::new(&format!("#N {}", codes[0].content)));
    plaintext::finish(cells, comments, &codes, reading)
}

fn decode(line: &Line<'_>) -> Result<Vec<Cell>, Diagnostic> {
    let (prefix, code) = line.content.split_once('_').unwrap_or_default();
    if !prefix.starts_with('x') {
        return Err(error_at(line, prefix, "an apgcode of this kind holds no cells"));
    }
    let mut live = Vec::new();
    let mut cursor = Cell::ZERO;
    let mut symbols = code.char_indices();
    while let Some((at, symbol)) = symbols.next() {
        let error_at = |message: &str| error_at(line, &code[at..at + symbol.len_utf8()], message);
        let value = |symbol: char| symbol.to_digit(36).filter(|_| !symbol.is_uppercase());
        cursor.x += match (symbol, value(symbol)) {
            ('_', _) => {
                return Err(error_at("apgcodes of more than two states are not supported"));
            }
            (_, None) => return Err(error_at("expected a digit or a lower-case letter")),
            ('w', _) => 2,
            ('x', _) => 3,
            ('y', _) => {
                let more = symbols.next().and_then(|(_, symbol)| value(symbol));
                4 + i64::from(more.ok_or_else(|| error_at("a digit or a letter must follow `y`"))?)
            }
            ('z', _) => {
                cursor.y += STRIP_HEIGHT;
                -cursor.x
            }
            (_, Some(column)) => {
                live.extend(
                    (0..STRIP_HEIGHT)
                        .filter(|y| column >> y & 1 == 1)
                        .map(|y| cursor + Cell::new(0, y)),
                );
                1
            }
        };
    }
    match prefix.strip_prefix("xs").filter(|population| population.parse() != Ok(live.len())) {
        Some(population) => Err(error_at(
            line,
            population,
            format!("the code has {} cells, not {population}", live.len()),
        )),
        None => Ok(live),
    }
}
