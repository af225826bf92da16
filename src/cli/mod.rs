//! Arguments, messages and exit codes. Results go to standard output, and all else to standard error.

mod actions;
mod arguments;
mod check;
mod classroom;
mod identify;
mod manual;
mod progress;
mod render;
mod run;
mod sanitized_stdout;
mod shutdown;
mod sizes;
mod test;
mod view;

use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use num_bigint::BigUint;

pub use classroom::{life, life_gui};

use crate::base::diagnostic::{Diagnostic, Source};
use crate::pattern::listing;
use arguments::{Arguments, Command};

type Failure = Box<dyn Error>;

/// Whether every check or test passed.
type Outcome = Result<bool, Failure>;

/// The `lifeviewer` program.
pub fn lifeviewer() -> ExitCode {
    let arguments = Arguments::parse();
    exit_code(match arguments.command {
        None => view::view(arguments.view),
        Some(Command::Run(arguments)) => run::run(arguments),
        Some(Command::Render(arguments)) => render::render(arguments),
        Some(Command::Identify(arguments)) => identify::identify(arguments),
        Some(Command::Check(arguments)) => check::check(arguments),
        Some(Command::Test(arguments)) => test::test(arguments),
        Some(Command::Led(arguments)) => view::led(arguments),
        Some(Command::Completions { shell }) => manual::completions(shell),
        Some(Command::Actions) => actions::list(),
        Some(Command::Man) => manual::man_page(),
    })
}

fn exit_code(outcome: Outcome) -> ExitCode {
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match outcome {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        // The reader has all that it wants.
        Err(failure) if failure.downcast_ref().is_some_and(is_closed_pipe) => {
            return ExitCode::SUCCESS;
        }
        Err(failure) if failure.is::<progress::Interrupted>() => {
            say(&format!("lifeviewer: {failure}"));
            return ExitCode::from(progress::INTERRUPTED_STATUS);
        }
        Err(failure) => match failure.downcast_ref() {
            Some(diagnostic) => report(diagnostic),
            None => report(&Diagnostic::error(Source::File, failure.to_string())),
        },
    }
    ExitCode::FAILURE
}

fn report(diagnostic: &Diagnostic) {
    say(&diagnostic.styled());
}

/// Outside `check`, a fault that does not stop a pattern from opening is only a warning.
fn warn<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    diagnostics.into_iter().for_each(|diagnostic| report(&diagnostic.clone().into_warning()));
}

fn say(message: &str) {
    // There is nowhere to report that standard error is closed.
    writeln!(anstream::stderr(), "{message}").ok();
}

/// `paths`, with the files that are `wanted` in place of each folder. To have none is a fault.
fn opened_out(
    paths: &[PathBuf],
    wanted: fn(&Path) -> bool,
    kind: &str,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let list = |path: &Path| {
        if path.is_dir() { listing::files(path, wanted) } else { vec![path.to_owned()] }
    };
    let lists = paths.iter().map(|path| match list(path) {
        found if found.is_empty() => {
            Err(Diagnostic::about(path, format!("this folder holds no {kind}")))
        }
        found => Ok(found),
    });
    Ok(lists.collect::<Result<Vec<_>, _>>()?.concat())
}

/// The viewer counts generations in 128 bits.
fn countable(generations: &BigUint) -> Result<u128, Failure> {
    Ok(generations.try_into().map_err(|_| "only `run` can advance by 2^128 generations or more")?)
}
