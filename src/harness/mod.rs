//! Runs test scripts, which drive the same viewer as the window does, on a virtual clock.
//!
//! `command` parses a script's lines and `viewer_session` carries them out. A script written for
//! `bgolly --exec` is parsed and carried out by `bgolly` instead.

mod bgolly;
mod command;
mod expect;
mod viewer_session;

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;

use crate::base::diagnostic::{Diagnostic, Location, Source};
use crate::player::Setup;
use crate::render::Offscreen;
use command::ParseError;
use viewer_session::ViewerSession;

/// Why a script cannot go on.
type Failure = Box<dyn Error>;

/// Runs any number of scripts, and counts the expectations that pass and fail.
pub struct Harness<'a> {
    setup: &'a Setup,
    out: &'a mut dyn Write,
    report: &'a dyn Fn(&Diagnostic),
    /// The renderer, which is made for the first command that needs a picture and then reused.
    offscreen: Option<Offscreen>,
    pub passed: usize,
    pub failed: usize,
}

/// The result of one command. An expectation gives `Some`, with a message if it was not met.
type Outcome = Result<Option<Result<(), String>>, Failure>;

impl<'a> Harness<'a> {
    pub fn new(setup: &'a Setup, out: &'a mut dyn Write, report: &'a dyn Fn(&Diagnostic)) -> Self {
        Harness { setup, out, report, offscreen: None, passed: 0, failed: 0 }
    }

    pub fn fail(&mut self, diagnostic: &Diagnostic) {
        self.failed += 1;
        (self.report)(diagnostic);
    }

    /// Runs `text`, whose paths are relative to `folder`. A failed expectation does not stop the
    /// script, but a command that cannot be carried out does. If any line cannot be parsed, nothing
    /// is run.
    pub fn run(&mut self, text: &str, file: &str, folder: &Path) {
        let setup = self.setup;
        let report = self.report;
        if bgolly::is_bgolly_script(text) {
            let mut session = bgolly::Session::new(setup, folder);
            return self.run_lines(text, file, bgolly::parse, |command, out| {
                session.execute(command, out)
            });
        }
        let mut session = ViewerSession::new(setup, folder, report, self.offscreen.take());
        self.run_lines(text, file, command::parse, |command, out| session.execute(command, out));
        self.offscreen = session.offscreen;
    }

    fn run_lines<'t, C>(
        &mut self,
        text: &'t str,
        file: &str,
        parse: Parser<'t, C>,
        mut execute: impl FnMut(C, &mut dyn Write) -> Outcome,
    ) {
        let commands = match parse_all(text, parse) {
            Ok(commands) => commands,
            Err(diagnostics) => {
                for diagnostic in diagnostics {
                    self.fail(&diagnostic.in_file(file));
                }
                return;
            }
        };
        let diagnostic = |number: usize, line: &str, message: &str| {
            error_at(number, line, line.trim(), message).in_file(file)
        };
        for (number, line, command) in commands {
            match execute(command, self.out) {
                // After the reader has closed the pipe, the expectations still have to be checked.
                Err(failure)
                    if failure.downcast_ref().is_some_and(|error: &io::Error| {
                        error.kind() == io::ErrorKind::BrokenPipe
                    }) => {}
                Ok(None) => {}
                Ok(Some(Ok(()))) => self.passed += 1,
                Ok(Some(Err(mismatch))) => self.fail(&diagnostic(number, line, &mismatch)),
                Err(failure) => {
                    return self.fail(&diagnostic(number, line, &failure.to_string()));
                }
            }
        }
    }
}

type Parser<'t, C> = fn(&'t str) -> Result<Option<C>, ParseError<'t>>;

/// An error that points at `part`, which is a slice of the `line` with this `number`.
fn error_at(number: usize, line: &str, part: &str, message: &str) -> Diagnostic {
    Diagnostic::error(Source::Script, message).at(Location::of_slice(number, line, part))
}

/// Parses every line, and returns each command with the number and the text of its line.
fn parse_all<'t, C>(
    text: &'t str,
    parse: Parser<'t, C>,
) -> Result<Vec<(usize, &'t str, C)>, Vec<Diagnostic>> {
    /// A file with more bad lines than this is not a test script, so parsing stops.
    const MAX_ERRORS: usize = 100;
    let mut commands = Vec::new();
    let mut diagnostics = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        match parse(line) {
            Ok(command) => commands.extend(command.map(|command| (number, line, command))),
            Err(_) if diagnostics.len() == MAX_ERRORS => break,
            Err((part, message)) => diagnostics.push(error_at(number, line, part, &message)),
        }
    }
    if diagnostics.is_empty() { Ok(commands) } else { Err(diagnostics) }
}

/// The errors from parsing `text` both as a test script and as a bgolly script.
#[cfg(any(test, fuzzing))]
pub fn diagnostics_in(text: &str) -> Vec<Diagnostic> {
    [parse_all(text, command::parse).err(), parse_all(text, bgolly::parse).err()]
        .into_iter()
        .flatten()
        .flatten()
        .collect()
}
