//! `lifeviewer actions`, which lists the viewer's named actions.

use std::io::{self, BufWriter, Write};

use super::Outcome;
use crate::viewer::named_actions;

/// Prints each action's name, description and default keys on one line.
pub fn list() -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    let width = named_actions().map(|row| row.name.len()).max().unwrap_or_default();
    for row in named_actions() {
        write!(out, "{:width$}  {}", row.name, row.description)?;
        if !row.keys.is_empty() {
            write!(out, " (key {})", row.keys.replace(' ', " or "))?;
        }
        writeln!(out)?;
    }
    out.flush()?;
    Ok(true)
}
