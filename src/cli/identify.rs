//! `lifeviewer identify`, which classifies a pattern and measures its period and speed.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::arguments::Identify;
use super::{Outcome, progress, warn};
use crate::analysis::{self, DEFAULT_TIME_LIMIT, SearchLimits, follow_script};
use crate::engine::{Limit, RunControl, Universe};
use crate::pattern::{Loaded, file};
use crate::player::limit_error;

pub fn identify(arguments: Identify) -> Outcome {
    let setup = arguments.common.setup(Default::default())?;
    let (loaded, script) =
        setup.apply_script(file::open(&arguments.pattern, Path::new(""), &setup.overrides)?)?;
    warn(loaded.warnings.iter().chain(&script.diagnostics));
    let Loaded { mut pattern, file, .. } = loaded;
    let failure = |limit: Limit| limit_error(limit, &file);
    if arguments.generations != num_bigint::BigUint::ZERO {
        let mut universe = Universe::new(&pattern, setup.engine).map_err(failure)?;
        let advance = |control: RunControl<'_>| {
            universe.advance_fully(&mut arguments.generations.clone(), control)
        };
        progress::with_bar(&arguments.generations, advance)?.map_err(failure)?;
        pattern.cells = universe.cells();
        pattern.generation = &pattern.generation + &arguments.generations;
    }

    let deadline =
        Instant::now() + arguments.seconds.map_or(DEFAULT_TIME_LIMIT, Duration::from_secs_f64);
    let limits = SearchLimits {
        deadline: Some(deadline),
        cells: u128::MAX,
        control: RunControl::uncancellable(),
    };
    let identity = analysis::identify(&pattern, setup.engine, limits).map_err(failure)?;
    let mut out = io::stdout().lock();
    let tiling = pattern.rule.tiling();
    if arguments.json {
        writeln!(out, "{}", identity.json(tiling))?;
        return Ok(true);
    }
    writeln!(out, "{}", identity.headline())?;
    let elapsed = u128::try_from(&arguments.generations).ok();
    let script = elapsed.and_then(|elapsed| follow_script(&identity, &pattern, elapsed));
    let script = script.map(|commands| ("script", format!("[[ {commands} ]]")));
    for (name, value) in identity.rows(tiling).into_iter().chain(script) {
        writeln!(out, "{name:<14}{value}")?;
    }
    Ok(true)
}
