//! Bytes become a [`Pattern`] and back, with a module for each format.

pub mod builtin;
mod cells;
mod comment;
pub mod file;
mod format;
mod rle;
pub mod text;

use glam::I64Vec2;
use num_bigint::BigUint;

pub use cells::{Cells, Run};
pub use comment::Comment;
pub use format::Format;

use crate::diagnostic::{Diagnostic, Source};
use crate::rule::Rule;

#[derive(Clone, Debug)]
pub struct Pattern {
    pub cells: Cells,
    pub rule: Rule,
    /// The generation that the file says it shows.
    pub generation: BigUint,
    /// The size of the cell data as written, blank runs included. Scripts measure from its middle.
    pub extent: I64Vec2,
    pub comments: Vec<Comment>,
}

/// A pattern with whatever was wrong in its file but could be passed over.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub pattern: Pattern,
    /// The name under which faults are reported.
    pub file: String,
    pub warnings: Vec<Diagnostic>,
}

impl Pattern {
    #[cfg(test)]
    pub fn new(cells: Cells, rule: Rule) -> Pattern {
        let extent = cells.bounds().map_or(I64Vec2::ZERO, |bounds| bounds.size());
        Pattern { cells, rule, generation: BigUint::ZERO, extent, comments: Vec::new() }
    }

    /// Reads a file of any format. `rule` replaces the file's own.
    pub fn read(bytes: &[u8], file: &str, rule: Option<Rule>) -> Result<Loaded, Diagnostic> {
        let mut warnings = Vec::new();
        let pattern = format::read(bytes, rule, &mut warnings).map_err(|e| e.in_file(file))?;
        let warnings = warnings.into_iter().map(|warning| warning.in_file(file)).collect();
        Ok(Loaded { pattern, file: file.to_owned(), warnings })
    }

    /// The text of the first `#N` line.
    pub fn name(&self) -> Option<&str> {
        let named = self.comments.iter().find(|comment| comment.text().starts_with("#N"));
        named.map(|comment| comment.body().trim()).filter(|name| !name.is_empty())
    }

    /// Drops the cells that the rule's grid has no room for, and says so if there were any.
    pub fn confine_to_grid(&mut self) -> Option<Diagnostic> {
        let area = self.rule.grid?.area;
        if area.covers(self.cells.bounds()?) {
            return None;
        }
        let before = self.cells.population();
        self.cells = self.cells.within(area);
        let message = match before - self.cells.population() {
            1 => "1 live cell lies outside the grid and is dropped".to_owned(),
            lost => format!("{lost} live cells lie outside the grid and are dropped"),
        };
        Some(Diagnostic::warning(Source::Pattern, message))
    }
}
