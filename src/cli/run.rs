//! `lifeviewer run`.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::arguments::Run;
use super::{Outcome, countable, say, warn};
use crate::diagnostic::{Diagnostic, Source};
use crate::engine;
use crate::pattern::{Format, Loaded, file};
use crate::viewer::Figures;

pub fn run(arguments: Run) -> Outcome {
    let setup = arguments.common.set_up(Default::default())?;
    let generations = countable(&arguments.generations)?;
    let to_stdout = arguments.output.as_deref() == Some(Path::new("-"));
    // A name that cannot be written is refused before the work, not after it.
    let path = arguments.output.as_deref().filter(|_| !to_stdout);
    let output = path.map(|path| Format::of_path(path).map(|format| (path, format))).transpose()?;

    let loaded = file::open(&arguments.pattern, Path::new(""), setup.overrides)?;
    warn(loaded.warnings.iter().chain(&setup.script(&loaded).faults));
    let Loaded { mut pattern, file, .. } = loaded;
    let format = output.map(|(_, format)| format).or(to_stdout.then_some(Format::Rle));
    format
        .map_or(Ok(()), |format| format.check_holds(&pattern))
        .map_err(|fault| fault.in_file(&file))?;
    let failure = |message: String| Diagnostic::error(Source::Pattern, message).in_file(&file);
    let mut universe =
        engine::create(&pattern, setup.engine).map_err(|limit| failure(limit.to_string()))?;
    pattern.cells = Default::default();
    universe.advance_fully(generations).map_err(|exhausted| {
        failure(format!("at generation {}, {exhausted}", &pattern.generation + exhausted.after))
    })?;
    pattern.generation += generations;

    let figures = Figures::new(&pattern.generation, &universe.census(), &pattern.rule);
    let summary =
        if arguments.json { serde_json::to_string(&figures)? } else { figures.to_string() };
    let mut out = BufWriter::new(io::stdout().lock());
    if arguments.output.is_some() {
        pattern.cells = universe.cells();
    }
    if let Some((path, format)) = output {
        file::save(&pattern, format, path)?;
    }
    if to_stdout {
        Format::Rle.write(&pattern, &mut out)?;
        say(&summary);
    } else {
        writeln!(out, "{summary}")?;
    }
    out.flush()?;
    Ok(true)
}
