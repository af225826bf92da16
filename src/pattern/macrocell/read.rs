//! Builds a tree from a macrocell file's lines.

use std::sync::Arc;

use super::PICTURE_LEVEL;
use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::geometry::{COORDINATE_LIMIT, Cell, Rect};
use crate::pattern::text::Line;
use crate::pattern::{Comment, Content, Overrides, Pattern};
use crate::quadtree::{EMPTY, Forest, Id, LEAF_LEVEL, Leaf, Root, Shift};
use crate::rule::Rule;

/// A numbered line: a square too small for the forest, or one that is in it.
#[derive(Clone, Copy, Default)]
struct Square {
    level: u32,
    rows: [u16; 16],
    id: Id,
}

/// A message about part of a line.
type Fault<'a> = (&'a str, String);

pub fn read(
    lines: &[Line<'_>],
    overrides: Overrides,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Pattern, Diagnostic> {
    let fault = |line: &Line<'_>, (part, message): Fault<'_>| {
        Diagnostic::error(Source::Pattern, message).at(line.locate(part))
    };
    let mut pattern = Pattern::new(Default::default(), overrides.rule.unwrap_or(Rule::LIFE));
    let mut forest = Forest::new();
    let mut squares = vec![Square::default()];
    let mut last = &lines[0];
    for line in &lines[1..] {
        let (tag, rest) = line
            .content
            .split_once(char::is_whitespace)
            .unwrap_or((line.content, &line.content[..0]));
        match tag {
            "#R" if overrides.rule.is_some() => {}
            "#R" => {
                pattern.rule = rest.parse().map_err(|bad: Diagnostic| bad.at(line.locate(rest)))?
            }
            "#G" => {
                let bad = |_| fault(line, (rest, "expected a generation, from 0 up".to_owned()));
                pattern.generation = rest.trim().parse().map_err(bad)?;
            }
            "#FRAMES" | "#FRAME" => {}
            _ if tag.starts_with('#') => pattern.comments.push(Comment::of(*line)),
            _ => {
                let square = match tag.starts_with(['.', '*', '$']) {
                    true => picture(line.content),
                    false => node(line.content, &squares, &mut forest),
                };
                squares.push(square.map_err(|bad| fault(line, bad))?);
                last = line;
            }
        }
    }
    pattern.rule = overrides.with_terrain(pattern.rule)?;
    let too_large = || {
        fault(
            last,
            (
                last.content,
                format!("the pattern reaches past the coordinate limit of ±{COORDINATE_LIMIT}"),
            ),
        )
    };
    pattern.cells = content(forest, squares[squares.len() - 1]).ok_or_else(too_large)?;
    // With no cell data to measure, a script's X and Y count from the middle of the live cells.
    pattern.middle = pattern.cells.bounds().map_or(Cell::ZERO, |bounds| bounds.middle().cell());
    warnings
        .extend(pattern.confine_to_grid()?.map(|warning| warning.at(last.locate(last.content))));
    Ok(pattern)
}

fn picture(text: &str) -> Result<Square, Fault<'_>> {
    let mut square = Square { level: PICTURE_LEVEL, ..Square::default() };
    let (mut x, mut y) = (0, 0);
    for (at, symbol) in text.char_indices() {
        let fault = |message: &str| Err((&text[at..at + symbol.len_utf8()], message.to_owned()));
        match symbol {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x >= 8 || y >= 8 => return fault("this cell is outside its 8×8 square"),
            '.' | '*' => {
                square.rows[y] |= u16::from(symbol == '*') << x;
                x += 1;
            }
            _ => return fault("expected `.`, `*` or `$`"),
        }
    }
    Ok(square)
}

fn node<'a>(text: &'a str, earlier: &[Square], forest: &mut Forest) -> Result<Square, Fault<'a>> {
    let words: Result<[&str; 5], _> = text.split_whitespace().collect::<Vec<_>>().try_into();
    let [level, children @ ..] =
        words.map_err(|_| (text, "expected a level and four numbers".to_owned()))?;
    let number = |word: &'a str| {
        word.parse::<u32>().map_err(|_| (word, format!("expected a number, not {}", quoted(word))))
    };
    let level = Some(number(level)?)
        .filter(|&level| level > 0)
        .ok_or((level, "levels start at 1".to_owned()))?;
    let mut parts = [Square::default(); 4];
    for (part, word) in parts.iter_mut().zip(children) {
        *part = match (level, number(word)?) {
            (1, state @ 0..=1) => Square {
                rows: std::array::from_fn(|y| (state * u32::from(y == 0)) as u16),
                ..*part
            },
            (1, state) => {
                return Err((word, format!("this is state {state}, but the rule has 2 states")));
            }
            (_, index) => match earlier.get(index as usize) {
                Some(&square) if index == 0 || square.level == level - 1 => square,
                Some(square) => {
                    return Err((
                        word,
                        format!("node {index} has level {}, not {}", square.level, level - 1),
                    ));
                }
                None => return Err((word, format!("node {index} has not been defined yet"))),
            },
        };
    }
    let mut square = Square { level, ..Square::default() };
    if level > LEAF_LEVEL {
        square.id = forest.join(parts.map(|part| part.id));
        return Ok(square);
    }
    let half = 1 << (level - 1);
    let row = |y: usize| {
        u32::from(parts[y / half * 2].rows[y % half])
            | u32::from(parts[y / half * 2 + 1].rows[y % half]) << half
    };
    match level {
        LEAF_LEVEL => square.id = forest.add_leaf(&Leaf::from_rows(row)),
        _ => (0..2 * half).for_each(|y| square.rows[y] = row(y) as u16),
    }
    Ok(square)
}

/// `None` if it lies outside the coordinates.
fn content(mut forest: Forest, Square { level, rows, id }: Square) -> Option<Content> {
    if level <= LEAF_LEVEL {
        let row = |y: usize| {
            if id == EMPTY {
                rows.get(y).copied().unwrap_or(0).into()
            } else {
                forest.leaf(id).row(y)
            }
        };
        let cells = Rect::at(Cell::ZERO, Cell::splat(1 << level)).cells();
        let live = cells.filter(|cell| row(cell.y as usize) >> cell.x & 1 == 1);
        return Some(Content::Runs(live.map(|cell| cell - (1 << level) / 2 + Cell::Y).collect()));
    }
    let padded = forest.expanded(Root { id, level: level.min(u32::MAX - 1) });
    let root = Some(forest.shrunk(padded)).filter(|root| root.level <= Root::LARGEST_LEVEL)?;
    let root =
        Some(forest.shifted(root, Shift::Down)).filter(|root| root.level <= Root::LARGEST_LEVEL)?;
    Some(Content::Tree(Arc::new(forest.extract(root))))
}
