//! Identifies one pattern, and reports on it in full.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use num_bigint::BigUint;

use super::{Search, infobox};
use crate::analysis::{Cycle, Identity, Maps, follow_script};
use crate::base::diagnostic::{Diagnostic, Source};
use crate::cli::arguments::Identify;
use crate::cli::{Outcome, progress, sanitized_stdout, warn};
use crate::engine::Limit;
use crate::pattern::{Loaded, Pattern, file, listing};
use crate::player::{Setup, limit_error};
use crate::render::map_picture;

pub fn identify(path: &Path, arguments: &Identify, setup: &Setup, search: &Search) -> Outcome {
    let mut pictures = arguments.period_map.iter().chain(&arguments.frequency_map);
    if let Some(other) = pictures.find(|path| listing::extension(path) != "png") {
        return Err(Diagnostic::about(other, "a map is written as PNG; use a .png name").into());
    }
    let (loaded, script) =
        setup.apply_script(file::open(path, Path::new(""), &setup.overrides)?)?;
    warn(loaded.warnings.iter().chain(&script.diagnostics));
    let Loaded { mut pattern, file, .. } = loaded;
    let failure = |limit: Limit| limit_error(limit, &file);
    if search.generations != BigUint::ZERO {
        progress::with_bar(&search.generations, |control| {
            search.advance(&mut pattern, setup.engine, control)
        })?
        .map_err(failure)?;
    }
    let identity = search.identify(&pattern, setup.engine).map_err(failure)?;

    let tiling = pattern.rule.tiling();
    let save = |path: &Option<PathBuf>, heading: &str, choose: fn(&Maps) -> &_| {
        let Some(path) = path else { return Ok(()) };
        let maps = maps_of(&identity, &pattern).map_err(|error| error.in_file(&file))?;
        map_picture(choose(maps), heading, tiling).save_png(path)
    };
    save(&arguments.period_map, "period", |maps| &maps.period)?;
    save(&arguments.frequency_map, "frequency", |maps| &maps.frequency)?;

    let mut out = sanitized_stdout::stdout();
    if arguments.json {
        writeln!(out, "{}", identity.json(tiling))?;
    } else if arguments.infobox {
        write!(out, "{}", infobox::infobox(&identity, &pattern, path))?;
    } else {
        write_words(&mut out, &identity, &pattern, &search.generations)?;
    }
    out.flush()?;
    Ok(true)
}

/// The maps of `identity`, or the reason why it has none.
fn maps_of<'a>(identity: &'a Identity, pattern: &Pattern) -> Result<&'a Maps, Diagnostic> {
    let oscillator = identity.cycle().filter(|it| it.period > 1 && identity.spaceship().is_none());
    let message = match oscillator {
        Some(Cycle { maps: Some(maps), .. }) => return Ok(maps),
        Some(_) if pattern.rule.states() > 2 => "only rules of two states have maps".to_owned(),
        Some(_) => "the oscillator is too large to be mapped".to_owned(),
        None => format!("only an oscillator has maps, and the answer is: {}", identity.headline()),
    };
    Err(Diagnostic::error(Source::Pattern, message))
}

/// Writes the headline, the figures and the census. `pattern` was first advanced by `elapsed`.
fn write_words(
    out: &mut impl Write,
    identity: &Identity,
    pattern: &Pattern,
    elapsed: &BigUint,
) -> io::Result<()> {
    writeln!(out, "{}", identity.headline())?;
    let elapsed = u128::try_from(elapsed).ok();
    let script = elapsed.and_then(|elapsed| follow_script(identity, pattern, elapsed));
    let script = script.map(|commands| ("script", format!("[[ {commands} ]]")));
    for (name, value) in identity.rows(pattern.rule.tiling()).into_iter().chain(script) {
        writeln!(out, "{name:<14}{value}")?;
    }
    if let Some(census) = identity.listed_census() {
        writeln!(out, "census")?;
        for (object, count) in &census.entries {
            writeln!(out, "{count:>12}  {}", object.description())?;
        }
    }
    Ok(())
}
