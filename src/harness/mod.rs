//! Runs test scripts: the window's own viewer, on a virtual clock.

mod bgolly;
mod command;
mod drive;
mod expect;

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;

use crate::base::diagnostic::{Diagnostic, Location, Source};
use crate::player::Setup;
use crate::render::Offscreen;
use command::ParseError;
use drive::Drive;

/// Why a script cannot go on.
type Halt = Box<dyn Error>;

/// Runs any number of scripts, and keeps the score.
pub struct Harness<'a> {
    setup: &'a Setup,
    out: &'a mut dyn Write,
    report: &'a dyn Fn(&Diagnostic),
    /// Opened by the first command that needs a picture.
    offscreen: Option<Offscreen>,
    pub passed: usize,
    pub failed: usize,
}

/// The verdict, if a command is an expectation.
type Outcome = Result<Option<Result<(), String>>, Halt>;

impl<'a> Harness<'a> {
    pub fn new(setup: &'a Setup, out: &'a mut dyn Write, report: &'a dyn Fn(&Diagnostic)) -> Self {
        Harness { setup, out, report, offscreen: None, passed: 0, failed: 0 }
    }

    pub fn fail(&mut self, diagnostic: &Diagnostic) {
        self.failed += 1;
        (self.report)(diagnostic);
    }

    /// Runs `text`, whose paths are relative to `folder`. A wrong value does not stop it, but a
    /// command that cannot be carried out does, and one that cannot be read keeps it from starting.
    pub fn run(&mut self, text: &str, file: &str, folder: &Path) {
        let (setup, report) = (self.setup, self.report);
        if bgolly::is_its_dialect(text) {
            let mut session = bgolly::Session::new(setup, folder);
            return self.run_lines(text, file, bgolly::parse, |command, out| {
                session.execute(command, out)
            });
        }
        let mut drive = Drive::new(setup, folder, report, self.offscreen.take());
        self.run_lines(text, file, command::parse, |command, out| drive.execute(command, out));
        self.offscreen = drive.offscreen;
    }

    fn run_lines<'t, C>(
        &mut self,
        text: &'t str,
        file: &str,
        parse: Parser<'t, C>,
        mut execute: impl FnMut(C, &mut dyn Write) -> Outcome,
    ) {
        let commands = match read(text, parse) {
            Ok(commands) => commands,
            Err(diagnostics) => {
                return diagnostics
                    .into_iter()
                    .for_each(|diagnostic| self.fail(&diagnostic.in_file(file)));
            }
        };
        let diagnostic = |number: usize, line: &str, message: &str| {
            located(number, line, line.trim(), message).in_file(file)
        };
        for (number, line, command) in commands {
            match execute(command, self.out) {
                // The reader has all that it wants, but the verdicts still count.
                Err(halt)
                    if halt.downcast_ref().is_some_and(|error: &io::Error| {
                        error.kind() == io::ErrorKind::BrokenPipe
                    }) => {}
                Ok(None) => {}
                Ok(Some(Ok(()))) => self.passed += 1,
                Ok(Some(Err(mismatch))) => self.fail(&diagnostic(number, line, &mismatch)),
                Err(halt) => {
                    return self.fail(&diagnostic(number, line, &halt.to_string()));
                }
            }
        }
    }
}

type Parser<'t, C> = fn(&'t str) -> Result<Option<C>, ParseError<'t>>;

fn located(number: usize, line: &str, part: &str, message: &str) -> Diagnostic {
    Diagnostic::error(Source::Script, message).at(Location::of_slice(number, line, part))
}

/// Each command with the number and the text of its line.
fn read<'t, C>(
    text: &'t str,
    parse: Parser<'t, C>,
) -> Result<Vec<(usize, &'t str, C)>, Vec<Diagnostic>> {
    /// Past this many lines that cannot be read, the file is no test script.
    const MAX_FAULTS: usize = 100;
    let (mut commands, mut diagnostics) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        match parse(line) {
            Ok(command) => commands.extend(command.map(|command| (number, line, command))),
            Err(_) if diagnostics.len() == MAX_FAULTS => break,
            Err((part, message)) => diagnostics.push(located(number, line, part, &message)),
        }
    }
    if diagnostics.is_empty() { Ok(commands) } else { Err(diagnostics) }
}

/// What keeps `text` from being a script of either dialect.
#[cfg(any(test, fuzzing))]
pub fn diagnostics_in(text: &str) -> Vec<Diagnostic> {
    [read(text, command::parse).err(), read(text, bgolly::parse).err()]
        .into_iter()
        .flatten()
        .flatten()
        .collect()
}
