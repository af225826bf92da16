//! `lifeviewer render`.

use std::path::Path;

use super::arguments::Render;
use super::{Outcome, countable, progress, warn};
use crate::diagnostic::{Diagnostic, Source};
use crate::player::Setup;
use crate::render::Offscreen;

pub fn render(arguments: Render) -> Outcome {
    let output = &arguments.output;
    if !output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        let fault = Diagnostic::error(Source::File, "cannot write this format; use a .png name");
        return Err(fault.in_file(&output.to_string_lossy()).into());
    }
    let setup = Setup {
        takes_script_size: !arguments.size.is_given(),
        ..arguments.common.set_up(arguments.size.screen())?
    };
    let mut player = setup.open(&arguments.pattern, Path::new(""))?;
    warn(player.viewer.faults());
    let mut offscreen = Offscreen::new()?;
    let start = player.viewer.script().settings.start_from.map(|(generation, _)| generation.into());
    let generations = arguments.generations.or(start).unwrap_or_default();
    player.viewer.jump_to(countable(&generations)?);
    progress::watch(&generations, |watch| player.catch_up_under(watch))??;
    offscreen.draw(&player.scene()?)?;
    offscreen.image()?.save_png(output)?;
    Ok(true)
}
