//! Bytes become a [`Pattern`] and back, with a module for each format.

pub mod builtin;
mod cells;
mod comment;
mod content;
pub mod file;
mod format;
mod macrocell;
mod rle;
pub mod terrain;
pub mod text;

use std::io::{self, Write};

use num_bigint::BigUint;

pub use cells::{Cells, Run};
pub use comment::Comment;
pub use content::Content;
pub use format::Format;

use crate::diagnostic::{Diagnostic, Source};
use crate::geometry::{Cell, Rect};
use crate::rule::{Grid, Rule};
use terrain::{Presentation, Ranges};

#[derive(Clone, Debug)]
pub struct Pattern {
    pub cells: Content,
    pub rule: Rule,
    /// The generation that the file says it shows.
    pub generation: BigUint,
    /// The middle of the cell data as written, from which a script's X and Y count.
    pub middle: Cell,
    pub comments: Vec<Comment>,
    /// Only a terrain file has one.
    pub presentation: Option<Presentation>,
}

/// What the user has asked for in place of what a file says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub rule: Option<Rule>,
    /// Edges, beyond which cells stay dead.
    pub terrain: Ranges,
}

impl Overrides {
    fn with_terrain(self, rule: Rule) -> Result<Rule, Diagnostic> {
        let area = match rule.grid {
            _ if self.terrain.is_empty() => return Ok(rule),
            Some(grid) if grid.is_plane() => grid.area,
            Some(_) => {
                let message = format!("a terrain cannot be set on {rule}, whose edges are joined");
                return Err(Diagnostic::error(Source::Rule, message));
            }
            None => Rect::EVERYWHERE,
        };
        Ok(Rule { grid: Grid::plane(self.terrain.cells(area)), ..rule })
    }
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
    pub fn new(cells: Cells, rule: Rule) -> Pattern {
        let middle = cells.bounds().map_or(Cell::ZERO, |bounds| bounds.middle().cell());
        let cells = Content::Runs(cells);
        Pattern {
            cells,
            rule,
            generation: BigUint::ZERO,
            middle,
            comments: Vec::new(),
            presentation: None,
        }
    }

    /// Reads a file of any format.
    pub fn read(bytes: &[u8], file: &str, overrides: Overrides) -> Result<Loaded, Diagnostic> {
        let mut warnings = Vec::new();
        let pattern = format::read(bytes, overrides, &mut warnings).map_err(|e| e.in_file(file))?;
        let warnings = warnings.into_iter().map(|warning| warning.in_file(file)).collect();
        Ok(Loaded { pattern, file: file.to_owned(), warnings })
    }

    /// A terrain's Name, or the text of the first `#N` line.
    pub fn name(&self) -> Option<&str> {
        let own = self.presentation.iter().map(|presentation| presentation.name.as_str());
        let named = self.comments.iter().filter_map(|comment| comment.text().strip_prefix("#N "));
        own.chain(named.map(str::trim)).find(|name| !name.is_empty())
    }

    /// The cells to show: a terrain's Window, or else the terrain, or else `live`.
    pub fn window(&self, live: Option<Rect>) -> Rect {
        let terrain = self.rule.grid.map(|grid| Ranges::of(grid.area)).unwrap_or_default();
        let ranges = self.presentation.as_ref().map(|presentation| presentation.window.or(terrain));
        ranges.unwrap_or_default().cells(live.unwrap_or(Rect::at(Cell::ZERO, Cell::ONE)))
    }

    /// Drops the cells that the rule's grid has no room for, and warns if there were any.
    fn confine_to_grid(&mut self) -> Result<Option<Diagnostic>, Diagnostic> {
        let is_outgrown =
            |grid: &Grid| self.cells.bounds().is_some_and(|cells| !grid.area.covers(cells));
        let Some(grid) = self.rule.grid.filter(is_outgrown) else { return Ok(None) };
        // Cutting a tree to size expands it.
        if matches!(self.cells, Content::Tree(_)) && self.cells.population() > 1 << 22 {
            let message =
                "the pattern does not fit its grid, and has too many cells to be cut down";
            return Err(Diagnostic::error(Source::Pattern, message));
        }
        let mut kept = Cells::default();
        for band in self.cells.bands(grid.area) {
            band.rows().for_each(|(y, runs)| runs.iter().for_each(|&run| kept.push(y, run)));
        }
        let message = match self.cells.population() - u128::from(kept.population()) {
            1 => "1 live cell lies outside the grid and is dropped".to_owned(),
            lost => format!("{lost} live cells lie outside the grid and are dropped"),
        };
        self.cells = Content::Runs(kept);
        Ok(Some(Diagnostic::warning(Source::Pattern, message)))
    }

    /// Writes the name and the comments as `#` lines, none of which starts with a `reserved` tag.
    fn write_comments(&self, out: &mut dyn Write, reserved: &[&str]) -> io::Result<()> {
        let is_commented =
            |name: &str| self.comments.iter().any(|comment| comment.body().trim() == name);
        if let Some(name) = self.name().filter(|name| !is_commented(name)) {
            writeln!(out, "#N {}", name.replace('\n', " "))?;
        }
        self.comments.iter().try_for_each(|comment| writeln!(out, "{}", comment.tagged(reserved)))
    }
}
