//! The formats that can be written, and what each can hold.

use std::io::{self, Write};

use super::placement::MAX_SIDE_LEN;
use super::{Pattern, life10x, macrocell, plaintext, rle, terrain};
use crate::base::diagnostic::{Diagnostic, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Macrocell,
    Plaintext,
    Life106,
    Terrain,
}

impl Format {
    pub const EXTENSIONS: &str = ".rle, .mc, .cells, .lif or .life";

    pub fn of_extension(extension: &str) -> Option<Format> {
        match extension {
            "rle" => Some(Format::Rle),
            "mc" => Some(Format::Macrocell),
            "cells" => Some(Format::Plaintext),
            "lif" | "l106" => Some(Format::Life106),
            "life" | "terrain" => Some(Format::Terrain),
            _ => None,
        }
    }

    /// Refuses a pattern whose cells or rule would not come back from this format.
    pub fn check_can_write(self, pattern: &Pattern) -> Result<(), Diagnostic> {
        self.check_limits(pattern).map_err(|reason| Diagnostic::error(Source::Pattern, reason))
    }

    /// Says why this format cannot hold `pattern`, if it cannot.
    fn check_limits(self, pattern: &Pattern) -> Result<(), String> {
        let rule = &pattern.rule;
        if self != Format::Terrain && rule.grid.is_some_and(|grid| !grid.can_be_named()) {
            return Err(format!("this format cannot name the grid of {rule}"));
        }
        if self != Format::Rle && rule.embedded().is_some() {
            return Err(format!(
                "only RLE can carry the rule file of {rule}; save as RLE, or put that file in a rules folder"
            ));
        }
        let is_too_wide = || {
            pattern
                .cells
                .bounds()
                .is_some_and(|cells| cells.size().max_element() >= MAX_SIDE_LEN - 1)
        };
        match self {
            Format::Rle if is_too_wide() => {
                Err("RLE holds no pattern 2^60 cells across; save it as macrocell, .mc".to_owned())
            }
            Format::Rle => pattern.cells.check_listable(),
            Format::Macrocell => Ok(()),
            Format::Plaintext => plaintext::check_can_write(pattern),
            Format::Life106 => life10x::check_can_write(pattern),
            Format::Terrain => {
                terrain::check_can_write(pattern).and_then(|()| pattern.cells.check_listable())
            }
        }
    }

    pub fn write(self, pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Format::Rle => rle::write(pattern, out),
            Format::Macrocell => macrocell::write(pattern, out),
            Format::Plaintext => plaintext::write(pattern, out),
            Format::Life106 => life10x::write(pattern, out),
            Format::Terrain => terrain::write(pattern, out),
        }
    }
}
