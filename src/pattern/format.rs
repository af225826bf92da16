//! Tells formats apart: by content when reading, and by extension when writing.

use std::io::{self, Write};
use std::path::Path;

use super::{Overrides, Pattern, rle, terrain, text};
use crate::diagnostic::{Diagnostic, Source};

/// Formats that are recognised only so that they are never misread as RLE.
const UNSUPPORTED: &[(&str, &str)] = &[
    ("#Life 1.05", "Life 1.05"),
    ("#Life 1.06", "Life 1.06"),
    ("#MCell", "MCell"),
    ("[M2]", "macrocell"),
    ("@RULE", "rule"),
    ("!", "plaintext"),
];

pub(super) fn read(
    bytes: &[u8],
    overrides: Overrides,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Pattern, Diagnostic> {
    let unsupported = |kind: &str| {
        let message = format!("{kind} files are not supported; save the pattern as RLE");
        Diagnostic::error(Source::Pattern, message)
    };
    match bytes {
        [0x1F, 0x8B, ..] => return Err(unsupported("gzip")),
        [b'P', b'K', 3, 4, ..] => return Err(unsupported("zip")),
        _ => {}
    }
    let text = text::decode(bytes);
    let lines = text::unwrapped_lines(&text);
    let first = lines.first().ok_or(Diagnostic::error(Source::Pattern, "the file is empty"))?;
    match UNSUPPORTED.iter().find(|(mark, _)| first.content.starts_with(mark)) {
        Some((_, kind)) if !rle::has_header(&lines) => {
            Err(unsupported(kind).at(first.locate(first.content)))
        }
        _ if terrain::is_terrain(&lines) && !rle::has_header(&lines) => {
            terrain::read(&text, overrides, warnings)
        }
        _ => rle::read(&lines, overrides, warnings),
    }
}

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Terrain,
}

impl Format {
    pub fn of_path(path: &Path) -> Result<Format, Diagnostic> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("rle") => Ok(Format::Rle),
            Some("life" | "terrain") => Ok(Format::Terrain),
            _ => Err(Diagnostic::error(
                Source::File,
                "cannot write this format; use a .rle or .life name",
            )
            .in_file(&path.to_string_lossy())),
        }
    }

    /// Refuses a pattern whose cells or rule would not come back from this format.
    pub fn check_holds(self, pattern: &Pattern) -> Result<(), Diagnostic> {
        let verdict = match self {
            Format::Rle => rle::check_holds(pattern),
            Format::Terrain => terrain::check_holds(pattern),
        };
        verdict.map_err(|reason| Diagnostic::error(Source::Pattern, reason))
    }

    pub fn write(self, pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Format::Rle => rle::write(pattern, out),
            Format::Terrain => terrain::write(pattern, out),
        }
    }
}
