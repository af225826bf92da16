//! `lifeviewer completions` and `lifeviewer man`, which are made from the same text as `--help`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;

use super::Outcome;
use super::arguments::Arguments;

pub fn completions(shell: clap_complete::Shell) -> Outcome {
    // The generator would panic if it met a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "lifeviewer", &mut script);
    io::stdout().write_all(&script)?;
    Ok(true)
}

/// Prints one manual page, with a section for each subcommand.
pub fn man_page() -> Outcome {
    let mut command = Arguments::command().disable_help_subcommand(true);
    let out = &mut io::stdout().lock();
    command.build();
    let page = Man::new(command.clone());
    for section in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_description_section,
        Man::render_options_section,
    ] {
        section(&page, out)?;
    }
    for subcommand in command.get_subcommands() {
        let mut options = Vec::new();
        Man::new(subcommand.clone()).render_options_section(&mut options)?;
        let name = subcommand.get_name().to_uppercase();
        let about = subcommand.get_about().unwrap_or_default();
        let heading = format!(".SH \"LIFEVIEWER {name}\"\n{about}.");
        out.write_all(
            String::from_utf8_lossy(&options).replace(".SH OPTIONS", &heading).as_bytes(),
        )?;
    }
    writeln!(
        out,
        ".SH \"EXIT STATUS\"\n0 when done, 1 for bad input or a failed check or test, 2 for wrong usage, and 130 if interrupted."
    )?;
    Ok(true)
}
