//! The state and steps that every format's reader shares: finding the rule, collecting warnings,
//! and fitting the cells to the grid.

use std::path::PathBuf;

use super::terrain::Ranges;
use super::{Content, Pattern};
use crate::base::diagnostic::{Diagnostic, Source, quoted};
use crate::base::geometry::{COORDINATE_LIMIT, Rect};
use crate::base::size_limits::SizeLimits;
use crate::base::text::Line;
use crate::rule::{Grid, Library, Rule};

/// The user's options for reading a file, some of which replace what the file says.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub rule: Option<String>,
    /// The folders to search for rule files.
    pub rule_folders: Vec<PathBuf>,
    /// The edges that the user has set, beyond which cells stay dead.
    pub terrain: Ranges,
    pub size_limits: SizeLimits,
}

/// The state of reading one file.
pub struct Reading<'a> {
    pub overrides: &'a Overrides,
    pub library: Library,
    pub warnings: Vec<Diagnostic>,
}

/// Makes an error that points at `part` of `line`.
pub fn error_at(line: &Line<'_>, part: &str, message: impl AsRef<str>) -> Diagnostic {
    Diagnostic::error(Source::Pattern, message).at(line.locate(part))
}

impl<'a> Reading<'a> {
    pub fn new(overrides: &'a Overrides) -> Reading<'a> {
        let library = Library { embedded: Vec::new(), folders: overrides.rule_folders.clone() };
        Reading { overrides, library, warnings: Vec::new() }
    }

    pub fn warn(&mut self, line: &Line<'_>, part: &str, message: impl AsRef<str>) {
        self.warnings.push(error_at(line, part, message).into_warning());
    }

    /// Finds the rule to use: the user's, or else the one in `line`, or else Life.
    pub fn rule(&mut self, line: Option<Line<'_>>) -> Result<Rule, Diagnostic> {
        match (&self.overrides.rule, line) {
            (Some(text), _) => Rule::find(text, &self.library),
            (None, Some(line)) => self.rule_or_first_word(line),
            (None, None) => Ok(Rule::life()),
        }
    }

    /// Finds the rule in `line`. Failing that, it tries the first word alone, and warns that the
    /// rest is ignored.
    fn rule_or_first_word(&mut self, line: Line<'_>) -> Result<Rule, Diagnostic> {
        Rule::find(line.content, &self.library).or_else(|diagnostic| {
            let diagnostic = diagnostic.at(line.locate(line.content));
            let Some((word, rest)) = line.content.split_once(char::is_whitespace) else {
                return Err(diagnostic);
            };
            // Text that looks like more of the rule must not be dropped, since that would change
            // the rule.
            let rest = rest.trim_start();
            let continues_rule = rest.starts_with(['/', ':', '_', '|', ','])
                || word.contains(':') && rest.starts_with(char::is_numeric);
            // The first word must be a rule string, since many names are a known name with more
            // words, as `Maze with Mice` is.
            if continues_rule
                || !word.trim_end_matches(',').contains(['/', ','])
                || word.ends_with(['/', '_'])
                || (word.ends_with(',') && word.matches(',').count() > 1)
            {
                return Err(diagnostic);
            }
            let rule =
                Rule::find(word.trim_end_matches(','), &self.library).map_err(|_| diagnostic)?;
            let message = format!("{} after the rule is ignored", quoted(rest));
            self.warnings.push(Diagnostic::warning(Source::Rule, message).at(line.locate(rest)));
            Ok(rule)
        })
    }

    /// The last step of a reader. It applies the user's terrain, and drops the cells outside the
    /// grid. Its diagnostics point at the line `report_at`.
    pub fn finish(
        &mut self,
        mut pattern: Pattern,
        report_at: &Line<'_>,
    ) -> Result<Pattern, Diagnostic> {
        pattern.rule =
            self.with_terrain(pattern.rule)?.with_start_parity(pattern.generation.bit(0));
        if let Some(reason) = &pattern.rule.style().icon_error {
            self.warn(
                report_at,
                report_at.content,
                format!("the rule's icons are not used: {reason}"),
            );
        }
        let bounds = pattern.cells.bounds();
        if bounds.is_some_and(|cells| !Rect::EVERYWHERE.covers(cells)) {
            return Err(error_at(
                report_at,
                report_at.content,
                format!("the pattern reaches past the coordinate limit of ±{COORDINATE_LIMIT}"),
            ));
        }
        let is_too_small = |grid: &Grid| bounds.is_some_and(|cells| !grid.area.covers(cells));
        let Some(grid) = pattern.rule.grid.filter(is_too_small) else { return Ok(pattern) };
        // Cropping a tree expands it, so a large one is refused.
        if matches!(pattern.cells, Content::Tree(_)) && pattern.cells.population() > 1 << 22 {
            let message =
                "the pattern does not fit its grid, and has too many cells to be cut down";
            return Err(Diagnostic::error(Source::Pattern, message));
        }
        let kept = pattern.cells.within(grid.area);
        let message = match pattern.cells.population() - u128::from(kept.population()) {
            1 => "1 live cell lies outside the grid and is dropped".to_owned(),
            lost => format!("{lost} live cells lie outside the grid and are dropped"),
        };
        self.warn(report_at, report_at.content, message);
        Ok(Pattern { cells: Content::Runs(kept), ..pattern })
    }

    fn with_terrain(&self, rule: Rule) -> Result<Rule, Diagnostic> {
        let terrain = self.overrides.terrain;
        let area = match rule.grid {
            _ if terrain.is_empty() => return Ok(rule),
            Some(grid) if grid.is_plane() => grid.area,
            Some(_) => {
                let message = format!("a terrain cannot be set on {rule}, whose edges are joined");
                return Err(Diagnostic::error(Source::Rule, message));
            }
            None => Rect::EVERYWHERE,
        };
        Ok(rule.with_grid(Grid::plane(terrain.cells(area))))
    }
}
