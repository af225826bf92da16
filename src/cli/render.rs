//! `lifeviewer render`, which draws a pattern as a picture, an animation or a video.

use std::path::Path;

use super::arguments::Render;
use super::{Outcome, generations_as_u128, progress, warn};
use crate::base::diagnostic::{Diagnostic, Source};
use crate::export::{Animation, DEFAULT_FPS, PictureFormat};
use crate::player::Setup;
use crate::render::Offscreen;

pub fn render(arguments: Render) -> Outcome {
    let output = &arguments.output;
    let format = PictureFormat::from_path(&arguments.output)?;
    let setup = Setup {
        takes_script_size: !arguments.size.is_given(),
        ..arguments.common.setup(arguments.size.screen())?
    };
    let mut player = setup.open(&arguments.pattern, Path::new(""))?;
    warn(player.viewer.document().file().diagnostics());
    let mut offscreen = Offscreen::new()?;

    let start =
        player.viewer.document().settings().start_from.map(|(generation, _)| generation.into());
    let generations = arguments.generations.or(start).unwrap_or_default();
    player.viewer.jump_to(generations_as_u128(&generations)?);
    progress::with_bar(&generations, |control| player.catch_up_with(control))??;
    if format == PictureFormat::Png && arguments.seconds.is_none() && arguments.fps.is_none() {
        offscreen.picture(&player.scene()?)?.save_png(output)?;
        return Ok(true);
    }

    let fps = arguments.fps.unwrap_or(DEFAULT_FPS).min(format.max_fps());
    if arguments.fps > Some(fps) {
        warn([&Diagnostic::warning(
            Source::File,
            format!("a GIF plays at most {fps} frames a second, so that many are made"),
        )]);
    }
    let animation = Animation::plan(output, format, &player.viewer, fps, arguments.seconds)?;
    progress::with_unit_bar(&animation.frames.into(), "frame", |control| {
        animation.encode(&mut player, &mut offscreen, control)
    })??;
    Ok(true)
}
