//! Bytes become lines of text, whatever their encoding and line ends.

use std::borrow::Cow;

use crate::base::diagnostic::Location;

/// Decodes UTF-8, UTF-16 or, line by line, Latin-1. CR and CRLF become LF.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // DOS ended a text file with Ctrl-Z.
    let text = match bytes.strip_suffix(b"\x1A").filter(|_| bytes[0] < 0xFE).unwrap_or(bytes) {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=0x7F, 0, 1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7F, 0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => {
                let lines = rest.split_inclusive(|byte| b"\r\n".contains(byte));
                Cow::Owned(lines.map(any_line).collect())
            }
        },
    };
    match text.contains('\r') {
        true => Cow::Owned(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")),
        false => text,
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    let units: Vec<u16> = bytes.as_chunks().0.iter().map(|pair| unit(*pair)).collect();
    Cow::Owned(String::from_utf16_lossy(&units))
}

fn any_line(line: &[u8]) -> Cow<'_, str> {
    let latin1 = |_| line.iter().copied().map(char::from).collect();
    str::from_utf8(line).map_or_else(latin1, Cow::Borrowed)
}

/// One line of a file.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    /// As it stands in the file.
    pub whole: &'a str,
    /// The part of it that is still to be read.
    pub content: &'a str,
}

impl<'a> Line<'a> {
    pub fn locate(&self, part: &str) -> Location {
        Location::of_slice(self.number, self.whole, part)
    }

    /// The empty slice at the end of its content.
    pub fn end(&self) -> &'a str {
        &self.content[self.content.len()..]
    }

    /// Its first word, and the rest.
    pub fn tag(&self) -> (&'a str, Line<'a>) {
        let (tag, rest) =
            self.content.split_once(char::is_whitespace).unwrap_or((self.content, self.end()));
        (tag, self.from(rest))
    }

    /// How many characters of white space come just before its content.
    pub fn indentation(&self) -> usize {
        let start = self.content.as_ptr().addr() - self.whole.as_ptr().addr();
        self.whole[..start].chars().rev().take_while(|character| character.is_whitespace()).count()
    }

    /// The same line from `rest` on, where `rest` is a slice of it.
    pub fn from(&self, rest: &'a str) -> Line<'a> {
        Line { content: rest.trim(), ..*self }
    }
}
