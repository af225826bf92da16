//! Turns the bytes of a file into text, and holds a line of that text with its number.

use std::borrow::Cow;

use encoding_rs::Encoding;

use crate::base::diagnostic::{Diagnostic, Location, Source};
use crate::base::replacement;

/// The text of a file, in which every line ends with LF.
pub struct FileText<'a> {
    pub text: Cow<'a, str>,
    /// The one warning about bytes that could not be decoded, located at the first of them.
    pub warning: Option<Diagnostic>,
}

/// Reads the bytes of any text file: a pattern, a rule file or a test script.
///
/// It fails only for UTF-16 with no byte order mark, which would otherwise be misread.
pub fn read(bytes: &[u8]) -> Result<FileText<'_>, Diagnostic> {
    let (text, encoding, has_replacements) = decode(bytes);
    check_byte_order_mark(&text)?;
    let text = with_unix_line_ends(text);
    if !has_replacements {
        return Ok(FileText { text, warning: None });
    }
    let message = format!(
        "this is not valid {}, so the bytes that cannot be read are replaced; \
         save the file as UTF-8 to keep its letters",
        encoding.name()
    );
    let warning = text.lines().zip(1..).find_map(|(line, number)| {
        let (_, replaced) = line.match_indices(char::REPLACEMENT_CHARACTER).next()?;
        let location = Location::of_slice(number, line, replaced);
        Some(Diagnostic::warning(Source::File, &message).at(location))
    });
    Ok(FileText { text: replacement::blank_outside_comments(text.into_owned()).into(), warning })
}

/// Decodes UTF-8, or whatever a byte order mark names. The flag says whether bytes were replaced.
fn decode(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding, bool) {
    encoding_rs::UTF_8.decode(bytes)
}

/// Refuses text whose first line has a NUL on both sides of a character, which is how UTF-16 comes
/// out when it is read as UTF-8.
fn check_byte_order_mark(text: &str) -> Result<(), Diagnostic> {
    let start = &text[..text.floor_char_boundary(1024)];
    // A title in another alphabet has no NULs, so the search goes just past the line's end.
    let end = start.find('\n').map_or(start.len(), |line_end| start.len().min(line_end + 4));
    let is_utf16 = |bytes: &[u8]| matches!(bytes, [0, b'\n' | b'\r' | b' '..=b'~', 0]);
    if !start.as_bytes()[..end].windows(3).any(is_utf16) {
        return Ok(());
    }
    let message = "this looks like UTF-16 with no byte order mark; \
                   save the file as UTF-8, or as UTF-16 with the mark";
    let first_line = start.lines().next().unwrap_or_default().replace('\0', "");
    Err(Diagnostic::error(Source::File, message).at(Location::new(1, &first_line, 0..1)))
}

/// Prepares text to be split into lines. CR, CRLF and CRCRLF become LF, and the padding after the
/// last line goes: the Ctrl-Z with which DOS ended a file, and NULs that fill out a block.
fn with_unix_line_ends(mut text: Cow<'_, str>) -> Cow<'_, str> {
    let length = text.trim_end_matches(['\0', '\x1A']).len();
    match &mut text {
        Cow::Borrowed(borrowed) => *borrowed = &borrowed[..length],
        Cow::Owned(owned) => owned.truncate(length),
    }
    match text.contains('\r') {
        true => Cow::Owned(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")),
        false => text,
    }
}

/// Adds the likely cause to an `error` on the line of a [`FileText::warning`], since a file that
/// fails to open shows no warnings.
pub fn with_encoding_hint(mut error: Diagnostic, warning: Option<&Diagnostic>) -> Diagnostic {
    let line_of = |diagnostic: &Diagnostic| diagnostic.location.as_ref().map(|at| at.line);
    if warning.is_some_and(|warning| line_of(warning) == line_of(&error)) {
        error.message += " (this line has bytes that are not UTF-8; save the file as UTF-8)";
    }
    error
}

/// One line of a file, with its number, so that diagnostics can point into it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    /// The line as it stands in the file.
    pub whole: &'a str,
    /// The slice of `whole` that is still to be read.
    pub content: &'a str,
}

impl<'a> Line<'a> {
    /// The location of `part`, which must be a slice of this line.
    pub fn locate(&self, part: &str) -> Location {
        Location::of_slice(self.number, self.whole, part)
    }

    /// The empty slice at the end of the content, for pointing at something that is missing.
    pub fn end(&self) -> &'a str {
        &self.content[self.content.len()..]
    }

    /// Splits the content into its first word and the rest of the line.
    pub fn tag(&self) -> (&'a str, Line<'a>) {
        let (tag, rest) =
            self.content.split_once(char::is_whitespace).unwrap_or((self.content, self.end()));
        (tag, self.from(rest))
    }

    /// The number of white space characters just before the content.
    pub fn indentation(&self) -> usize {
        let start = self.content.as_ptr().addr() - self.whole.as_ptr().addr();
        self.whole[..start].chars().rev().take_while(|character| character.is_whitespace()).count()
    }

    /// This line with `rest`, trimmed, as its content. `rest` must be a slice of the line.
    pub fn from(&self, rest: &'a str) -> Line<'a> {
        Line { content: rest.trim(), ..*self }
    }
}
