//! `lifeviewer run`.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::Ordering;

use super::arguments::Run;
use super::{Outcome, progress, say, warn};
use crate::diagnostic::{Diagnostic, Source};
use crate::engine::Universe;
use crate::pattern::file::{self, Target};
use crate::pattern::{Format, Loaded, Pattern};
use crate::script::Script;
use crate::viewer::Figures;

pub fn run(arguments: Run) -> Outcome {
    let setup = arguments.common.set_up(Default::default())?;
    let to_stdout = arguments.output.as_deref() == Some(Path::new("-"));
    let target = arguments.output.as_deref().filter(|_| !to_stdout).map(Target::new).transpose()?;
    let loaded = file::open(&arguments.pattern, Path::new(""), &setup.overrides)?;
    let (loaded, script) = setup.stage(loaded)?;
    warn(loaded.warnings.iter().chain(&script.faults));
    if arguments.output.is_some() && Script::read(&loaded, &[], setup.mode).settings.changes_cells()
    {
        let message = "the script is saved too, so its pastes or offsets will act again on opening the result";
        warn([&Diagnostic::warning(Source::Script, message).in_file(&loaded.file)]);
    }
    let Loaded { mut pattern, file, .. } = loaded;

    let failure = |message: String| Diagnostic::error(Source::Pattern, message).in_file(&file);
    let mut universe =
        Universe::new(&pattern, setup.engine).map_err(|limit| failure(limit.to_string()))?;
    pattern.cells = Default::default();
    // A rule that the output cannot hold is refused before the work, not after it.
    let outcome = Pattern {
        generation: &pattern.generation + &arguments.generations,
        ..pattern.without_cells()
    };
    target
        .iter()
        .try_for_each(|target| target.format.check_holds(&outcome))
        .map_err(|fault| fault.in_file(&file))?;
    progress::watch(&arguments.generations, |watch| -> Result<(), Diagnostic> {
        let mut remaining = arguments.generations.clone();
        let outcome = universe.advance_fully(&mut remaining, watch);
        pattern.generation += &arguments.generations - remaining;
        outcome.map_err(|limit| {
            failure(format!("after generation {}, {limit}", pattern.generation))
        })?;
        if arguments.output.is_some() && !watch.cancel.load(Ordering::Relaxed) {
            pattern.cells = universe.cells();
        }
        if let Some(target) = &target {
            target.save(&pattern, watch.cancel)?;
            // With the file in place, it is too late to be interrupted.
            watch.cancel.store(false, Ordering::Relaxed);
        }
        Ok(())
    })??;

    let figures = Figures::new(&pattern.generation, &universe.census(), &pattern.rule);
    let summary =
        if arguments.json { serde_json::to_string(&figures)? } else { figures.to_string() };
    let mut out = BufWriter::new(io::stdout().lock());
    if to_stdout {
        Format::Rle.check_holds(&pattern)?;
        Format::Rle.write(&pattern, &mut out)?;
        say(&summary);
    } else {
        writeln!(out, "{summary}")?;
    }
    out.flush()?;
    Ok(true)
}
