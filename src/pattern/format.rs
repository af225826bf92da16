//! Tells formats apart: by content when reading, and by extension when writing.

use std::borrow::Cow;
use std::io::{self, Read, Write};

use super::{Overrides, Pattern, macrocell, rle, terrain, text};
use crate::diagnostic::{Diagnostic, Source};
use crate::rule::Rule;

const MOST_INFLATED: u64 = 1 << 30;

/// Formats that are recognised only so that they are never misread as RLE.
const UNSUPPORTED: &[(&str, &str)] = &[
    ("#Life 1.05", "Life 1.05"),
    ("#Life 1.06", "Life 1.06"),
    ("#MCell", "MCell"),
    ("@RULE", "rule"),
    ("!", "plaintext"),
];

pub(super) fn read(
    bytes: &[u8],
    overrides: Overrides,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Pattern, Diagnostic> {
    let unsupported = |kind: &str| {
        let message =
            format!("{kind} files are not supported; save the pattern as RLE or macrocell");
        Diagnostic::error(Source::Pattern, message)
    };
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(unsupported("zip"));
    }
    let bytes = inflated(bytes)?;
    let text = text::decode(&bytes);
    let lines = text::unwrapped_lines(&text);
    let first = lines.first().ok_or(Diagnostic::error(Source::Pattern, "the file is empty"))?;
    match UNSUPPORTED.iter().find(|(mark, _)| first.content.starts_with(mark)) {
        Some((_, kind)) if !rle::has_header(&lines) => {
            Err(unsupported(kind).at(first.locate(first.content)))
        }
        _ if first.content.starts_with("[M2]") => macrocell::read(&lines, overrides, warnings),
        _ if terrain::is_terrain(&lines)
            && (first.content.contains('{') || !rle::has_header(&lines)) =>
        {
            terrain::read(&text, overrides, warnings)
        }
        _ => rle::read(&lines, overrides, warnings),
    }
}

/// Undoes gzip, which a browser's download may have applied a second time.
fn inflated(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Diagnostic> {
    let mut bytes = Cow::Borrowed(bytes);
    for _ in 0..2 {
        if bytes.starts_with(&[0x1F, 0x8B]) {
            let mut inner = Vec::new();
            let fault = |message: String| Diagnostic::error(Source::File, message);
            let outcome = flate2::read::MultiGzDecoder::new(&*bytes)
                .take(MOST_INFLATED)
                .read_to_end(&mut inner);
            if outcome.map_err(|error| fault(format!("the gzip data is damaged: {error}")))? as u64
                == MOST_INFLATED
            {
                return Err(fault(format!("it inflates to more than {} GB", MOST_INFLATED >> 30)));
            }
            bytes = Cow::Owned(inner);
        }
    }
    Ok(bytes)
}

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Macrocell,
    Terrain,
}

impl Format {
    pub fn of_extension(extension: &str) -> Option<Format> {
        match extension {
            "rle" => Some(Format::Rle),
            "mc" => Some(Format::Macrocell),
            "life" | "terrain" => Some(Format::Terrain),
            _ => None,
        }
    }

    /// Refuses a pattern whose cells or rule would not come back from this format.
    pub fn check_holds(self, pattern: &Pattern) -> Result<(), Diagnostic> {
        let names_rule = || {
            pattern
                .rule
                .to_string()
                .parse::<Rule>()
                .map(drop)
                .map_err(|bad| format!("this format {}", bad.message))
        };
        let verdict = match self {
            Format::Rle => names_rule().and_then(|()| pattern.cells.check_listable()),
            Format::Macrocell => names_rule(),
            Format::Terrain => {
                terrain::check_holds(pattern).and_then(|()| pattern.cells.check_listable())
            }
        };
        verdict.map_err(|reason| Diagnostic::error(Source::Pattern, reason))
    }

    pub fn write(self, pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Format::Rle => rle::write(pattern, out),
            Format::Macrocell => macrocell::write(pattern, out),
            Format::Terrain => terrain::write(pattern, out),
        }
    }
}
