//! Decompresses a file, detects its format from its content, and calls that format's reader.

use std::borrow::Cow;
use std::io;

use super::markup::{self, StrippedLines};
use super::reading::{Reading, error_at};
use super::{
    Comment, Pattern, apgcode, inline_rule, life10x, macrocell, mcell, plaintext, rle, terrain,
};
use crate::base::diagnostic::{Diagnostic, Source};
use crate::base::size_limits::SizeLimits;
use crate::base::text::{self, FileText, Line};

/// The error for compressed data that cannot be read. `kind` is "zip" or "gzip".
pub fn unreadable(error: io::Error, kind: &str) -> Diagnostic {
    match error.kind() {
        io::ErrorKind::FileTooLarge => too_large(error),
        _ => Diagnostic::error(Source::File, format!("the {kind} data is damaged: {error}")),
    }
}

pub fn too_large(error: io::Error) -> Diagnostic {
    Diagnostic::error(Source::File, error.to_string())
}

/// Undoes any gzip compression, up to twice, since a browser's download may add a second layer.
pub fn gunzipped(bytes: &[u8], size_limits: SizeLimits) -> Result<Cow<'_, [u8]>, Diagnostic> {
    size_limits.check_size(bytes.len() as u64).map_err(too_large)?;
    let mut bytes = Cow::Borrowed(bytes);
    for _ in 0..2 {
        if bytes.starts_with(&[0x1F, 0x8B]) {
            let inner =
                size_limits.inflate(|read| read(&mut flate2::read::MultiGzDecoder::new(&*bytes)));
            bytes = Cow::Owned(inner.map_err(|error| unreadable(error, "gzip"))?);
        }
    }
    Ok(bytes)
}

type Reader = fn(&[Line<'_>], &mut Reading<'_>) -> Result<Pattern, Diagnostic>;

/// The reader for the format whose signature is this line, such as `#Life 1.05`.
fn reader_for_signature(line: &Line<'_>) -> Option<Reader> {
    let (tag, rest) = line.tag();
    match tag.get(..tag.len().min(6))?.to_ascii_uppercase().as_str() {
        "#LIFE" if rest.content.is_empty() || rest.content.starts_with("1.0") => {
            Some(life10x::read)
        }
        "#MCELL" => Some(mcell::read),
        mark if mark.starts_with("[M2]") => Some(macrocell::read),
        _ => None,
    }
}

/// Reads a pattern of any format from the bytes of a text file.
pub fn read_text(bytes: &[u8], reading: &mut Reading<'_>) -> Result<Pattern, Diagnostic> {
    let FileText { text, warning } = text::read(bytes)?;
    reading.warnings.extend(warning.clone());
    read_decoded(&text, reading).map_err(|error| text::with_encoding_hint(error, warning.as_ref()))
}

/// Finds the pattern in `text`, which may be a forum post with prose round its code blocks.
fn read_decoded(text: &str, reading: &mut Reading<'_>) -> Result<Pattern, Diagnostic> {
    reading.overrides.size_limits.check_text(text).map_err(too_large)?;
    let StrippedLines { lines, blocks } = markup::strip(text);
    let first = lines.first().ok_or(Diagnostic::error(Source::Pattern, "the file is empty"))?;
    if terrain::is_terrain(&lines) && (first.content.contains('{') || !rle::has_header(&lines)) {
        reading.overrides.size_limits.check_terrain(text).map_err(too_large)?;
        return terrain::read(text, reading);
    }
    let split = |is_wanted: fn(usize) -> bool| {
        let side = |inside: bool| -> Vec<Line<'_>> {
            let placed = lines.iter().zip(&blocks);
            placed
                .filter(|(_, block)| block.is_some_and(is_wanted) == inside)
                .map(|(line, _)| *line)
                .collect()
        };
        (side(true), side(false))
    };
    if blocks.iter().all(Option::is_none)
        || reader_for_signature(first).is_some() && blocks[0].is_none()
    {
        return read_lines(&lines, reading);
    }
    // A post may have an RLE pattern in one block and its rule in another. All else is comment.
    let (code, prose) = match split(|_| true) {
        (_, prose) if rle::has_header(&prose) => return read_lines(&lines, reading),
        (code, prose) if rle::has_header(&code) => (code, prose),
        _ => split(|block| block == 1),
    };
    let mut pattern = read_lines(if code.is_empty() { &lines } else { &code }, reading)?;
    pattern.comments.extend(prose.into_iter().map(Comment::of));
    pattern.comments.sort_by_key(Comment::line);
    Ok(pattern)
}

/// Reads the lines of one pattern, once any prose and markup round it are gone.
fn read_lines(lines: &[Line<'_>], reading: &mut Reading<'_>) -> Result<Pattern, Diagnostic> {
    if lines[0].content.starts_with("[M2]") {
        return macrocell::read(lines, reading);
    }
    if lines[0].content.starts_with("@RULE") && !inline_rule::is_followed_by_rle(lines) {
        return inline_rule::read_alone(lines, reading);
    }
    if rle::has_header(lines) {
        return rle::read(lines, reading);
    }
    let (title, reader) = headerless_reader(lines)?;
    let mut pattern = reader(&lines[title..], reading)?;
    pattern.comments.splice(0..0, lines[..title].iter().copied().map(Comment::of));
    Ok(pattern)
}

/// Whether a line is surely words, and not a damaged row of cells.
fn is_prose(line: &&Line<'_>) -> bool {
    let letters = line.content.chars().filter(|letter| matches!(letter, 'a' | 'c'..='n'));
    line.content.starts_with(['#', '[']) || (!line.content.contains('$') && letters.count() >= 3)
}

/// Picks the reader for lines that have no RLE header, and says how many title lines come before
/// the pattern.
fn headerless_reader(lines: &[Line<'_>]) -> Result<(usize, Reader), Diagnostic> {
    let is_rle = rle::is_headerless(lines);
    if let Some(found) = (0..)
        .zip(lines)
        .find_map(|(index, line)| Some((index, reader_for_signature(line)?)))
        .filter(|&(index, _)| index == 0 || !is_rle)
    {
        return Ok(found);
    }
    let mut titles = lines.iter().take_while(|line| {
        !plaintext::is_row(line.content) && !rle::is_cells(line.content)
            || line.content.starts_with('!')
    });
    let is_commented = |line: &Line<'_>| line.content.starts_with('#');
    let code = lines.iter().find(|line| !is_commented(line));
    let (prose, rest) = lines.split_at(lines.iter().take_while(is_prose).count());
    let is_plain =
        |line: &Line<'_>| plaintext::is_row(line.content) || line.content.starts_with('!');
    match (titles.position(|line| line.content.starts_with('!')), code) {
        (Some(0), _) if lines.len() > 1 || lines[0].content != "!" => Ok((0, plaintext::read)),
        _ if is_rle => Ok((0, rle::read)),
        (Some(title), _) => Ok((title, plaintext::read)),
        _ if lines
            .iter()
            .take_while(|line| is_commented(line))
            .any(|line| line.content.starts_with("#P")) =>
        {
            Ok((0, life10x::read))
        }
        (_, Some(line)) if apgcode::is_apgcode(line.content) => Ok((0, apgcode::read)),
        _ if plaintext::is_dblife(lines) => Ok((0, plaintext::read)),
        _ if plaintext::is_picture(lines) => Ok((0, plaintext::read_picture)),
        _ if rle::is_headerless(rest) => Ok((prose.len(), rle::read)),
        _ if !rest.is_empty() && rest.iter().all(is_plain) => Ok((prose.len(), plaintext::read)),
        (_, None) => Err(error_at(
            &lines[0],
            lines[0].content,
            "this is not a pattern: it has comments, but no cells",
        )),
        (_, Some(_)) => {
            let mut code = lines.iter().filter(|line| !is_commented(line));
            let unexpected = code
                .clone()
                .find(|line| !rle::is_cells(line.content) && !plaintext::is_row(line.content));
            let line = unexpected.or(code.next()).unwrap_or(&lines[0]);
            let message = "this is not a pattern: expected a header such as `x = 3, y = 3`, or rows such as `.O.`";
            Err(error_at(line, line.content, message))
        }
    }
}
