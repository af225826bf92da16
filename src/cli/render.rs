//! `lifeviewer render`.

use std::path::Path;

use super::arguments::Render;
use super::{Outcome, countable, progress, warn};
use crate::base::diagnostic::{Diagnostic, Source};
use crate::export::{Animation, DEFAULT_FPS, Medium};
use crate::player::Setup;
use crate::render::Offscreen;

pub fn render(arguments: Render) -> Outcome {
    let (output, medium) = (&arguments.output, Medium::of(&arguments.output)?);
    let setup = Setup {
        takes_script_size: !arguments.size.is_given(),
        ..arguments.common.set_up(arguments.size.screen())?
    };
    let mut player = setup.open(&arguments.pattern, Path::new(""))?;
    warn(player.viewer.diagnostics());
    let mut offscreen = Offscreen::new()?;

    let start = player.viewer.script().settings.start_from.map(|(generation, _)| generation.into());
    let generations = arguments.generations.or(start).unwrap_or_default();
    player.viewer.jump_to(countable(&generations)?);
    progress::with_bar(&generations, |control| player.catch_up_under(control))??;
    if medium == Medium::Png && arguments.seconds.is_none() && arguments.fps.is_none() {
        offscreen.picture(&player.scene()?)?.save_png(output)?;
        return Ok(true);
    }

    let fps = arguments.fps.unwrap_or(DEFAULT_FPS).min(medium.most_fps());
    if arguments.fps > Some(fps) {
        warn([&Diagnostic::warning(
            Source::File,
            format!("a GIF plays at most {fps} frames a second, so that many are made"),
        )]);
    }
    let animation = Animation::plan(output, medium, &player.viewer, fps, arguments.seconds)?;
    progress::with_counting_bar(&animation.frames.into(), "frame", |control| {
        animation.encode(&mut player, &mut offscreen, control)
    })??;
    Ok(true)
}
