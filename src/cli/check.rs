//! `lifeviewer check`.

use std::io::Write;

use serde::Serialize;

use super::arguments::Check;
use super::{Failure, Outcome, opened_out, sanitized_stdout};
use crate::analysis;
use crate::base::diagnostic::{Diagnostic, Severity, Source, printable};
use crate::pattern::{Loaded, file, listing};

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    loaded: bool,
    diagnostics: Vec<Entry<'a>>,
}

/// A fault of the whole file is placed at its start.
#[derive(Serialize)]
struct Entry<'a> {
    severity: Severity,
    source: Source,
    line: usize,
    column: usize,
    message: &'a str,
}

impl<'a> From<&'a Diagnostic> for Entry<'a> {
    fn from(diagnostic: &'a Diagnostic) -> Entry<'a> {
        let (line, column) = diagnostic.location.as_ref().map_or((1, 1), |at| (at.line, at.column));
        Entry {
            severity: diagnostic.severity,
            source: diagnostic.source,
            line,
            column,
            message: &diagnostic.message,
        }
    }
}

pub fn check(arguments: Check) -> Outcome {
    let setup = arguments.common.set_up(Default::default())?;
    let (mut out, mut json) = (anstream::stdout(), sanitized_stdout::unbuffered());
    let mut passed = true;
    let mut report = |file: &str, opened: Result<Loaded, Diagnostic>| -> Result<(), Failure> {
        let (loaded, diagnostics) = match opened.and_then(|loaded| setup.apply_script(loaded)) {
            Ok((loaded, script)) => {
                let tracking =
                    analysis::tracking_warning(&loaded.pattern, &script.settings, setup.engine);
                (
                    true,
                    loaded.warnings.into_iter().chain(script.diagnostics).chain(tracking).collect(),
                )
            }
            Err(diagnostic) => (false, vec![diagnostic]),
        };
        passed &= diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error);

        if arguments.json {
            let report =
                Report { file, loaded, diagnostics: diagnostics.iter().map(Entry::from).collect() };
            writeln!(json, "{}", serde_json::to_string(&report)?)?;
        } else if diagnostics.is_empty() {
            writeln!(out, "{}: ok", printable(file))?;
        } else {
            diagnostics
                .iter()
                .try_for_each(|diagnostic| writeln!(out, "{}", diagnostic.styled()))?;
        }
        Ok(())
    };
    for path in opened_out(&arguments.patterns, listing::is_pattern, "pattern files")? {
        file::open_each(&path, &setup.overrides, &mut report)?;
    }
    Ok(passed)
}
