//! Reads a rule file's `@COLORS`, `@NAMES` and `@ICONS`. As in Golly, a colour or name that makes
//! no sense is skipped, since it cannot change how the rule runs.

use palette::Srgb;
use rustc_hash::FxHashMap;

use super::{Section, error_at};
use crate::base::diagnostic::{Diagnostic, printable};
use crate::base::text::Line;
use crate::rule::icons::{IconAtlas, Icons, Shape};
use crate::rule::style::Style;

pub fn read_colours(section: Section<'_>, style: &mut Style) {
    for line in section.code() {
        let numbers: Vec<u8> =
            line.content.split_whitespace().map_while(|word| word.parse::<u8>().ok()).collect();
        match numbers[..] {
            [r, g, b, red, green, blue, ..] => {
                style.shade(Srgb::new(r, g, b), Srgb::new(red, green, blue))
            }
            [state, r, g, b, ..] if usize::from(state) < style.colours.len() => {
                style.colours[usize::from(state)] = Srgb::new(r, g, b);
            }
            _ => continue,
        }
        style.has_own_colours = true;
    }
}

/// Reads `@NAMES`. The first name that is given to a state is kept.
pub fn names(section: Section<'_>, states: usize) -> Vec<(u8, String)> {
    let named = section.lines.iter().filter_map(|line| {
        let (state, name) = line.content.split_once(char::is_whitespace)?;
        Some((
            state.parse().ok().filter(|&state| usize::from(state) < states)?,
            printable(name.trim()),
        ))
    });
    let mut is_named = [false; 256];
    named
        .filter(|&(state, _): &(u8, _)| !std::mem::replace(&mut is_named[usize::from(state)], true))
        .collect()
}

pub fn icons(section: Section<'_>) -> Result<Option<Icons>, Diagnostic> {
    let mut atlases = Vec::new();
    for block in section.lines.chunk_by(|_, next| next.content != "XPM") {
        if block[0].content == "XPM" {
            atlases.extend(atlas(block)?);
            continue;
        }
        let shape = block.iter().find_map(|line| match line.content {
            "circles" => Some(Shape::Circles),
            "diamonds" => Some(Shape::Diamonds),
            "hexagons" => Some(Shape::Hexagons),
            "triangles" => Some(Shape::Triangles),
            _ => None,
        });
        if shape.is_some() {
            return Ok(shape.map(Icons::Shape));
        }
    }
    Ok((!atlases.is_empty()).then_some(Icons::Drawn(atlases.into())))
}

/// Reads one XPM block. It returns `None` if the icons are of a size that is not used.
fn atlas(block: &[Line<'_>]) -> Result<Option<IconAtlas>, Diagnostic> {
    let mut strings = block.iter().filter_map(|line| {
        let rest = line.content.strip_prefix('"')?;
        Some((line, rest.rsplit_once('"').map_or(rest, |(inner, _)| inner)))
    });
    let mut next = || {
        strings
            .next()
            .ok_or_else(|| error_at(&block[0], block[0].content, "this XPM block ends too soon"))
    };
    let (line, header) = next()?;
    let numbers: Vec<usize> =
        header.split_whitespace().map_while(|word| word.parse().ok()).collect();
    let [side, height @ (1..), colours, width @ 1..=2, ..] = numbers[..] else {
        return Err(error_at(
            line,
            header,
            "expected a width, a height, a number of colours, and 1 or 2",
        ));
    };
    if !IconAtlas::SIDES.contains(&side) {
        return Ok(None);
    }
    if height % side != 0 {
        return Err(error_at(line, header, "the height must be a multiple of the width"));
    }
    let mut palette: FxHashMap<&[u8], [u8; 3]> = FxHashMap::default();
    for _ in 0..colours {
        let (line, text) = next()?;
        let entry = text
            .split_at_checked(width)
            .and_then(|(key, rest)| Some((key.as_bytes(), colour(rest)?)));
        palette
            .extend([entry
                .ok_or_else(|| error_at(line, text, "expected a colour, as in `A c #FF8000`"))?]);
    }
    let mut pixels = Vec::new();
    for _ in 0..height {
        let (line, text) = next()?;
        let row: Option<Vec<[u8; 3]>> =
            text.as_bytes().chunks(width).map(|key| palette.get(key).copied()).collect();
        let row = row.filter(|row| row.len() == side);
        pixels.extend(row.ok_or_else(|| {
            error_at(line, text, format!("expected {side} pixels in the colours above"))
        })?);
    }
    let is_grey = palette.values().all(|[red, green, blue]| red == green && green == blue);
    Ok(Some(IconAtlas { side, pixels, is_grey }))
}

/// Parses an XPM colour such as ` c #FF8000`, with two or four digits a channel.
fn colour(text: &str) -> Option<[u8; 3]> {
    let value = text.split_whitespace().nth(1)?;
    if value.eq_ignore_ascii_case("none") {
        return Some([0; 3]);
    }
    let digits = value.strip_prefix('#').filter(|digits| matches!(digits.len(), 6 | 12))?;
    let channel =
        |n: usize| u8::from_str_radix(digits.get(n * digits.len() / 3..)?.get(..2)?, 16).ok();
    Some([channel(0)?, channel(1)?, channel(2)?])
}
