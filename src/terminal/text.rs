//! Prints a pattern as plain text, for when there is neither a window nor a terminal.

use std::io::{self, Write};

use glam::I64Vec2;

use crate::engine::{Region, shade};
use crate::geometry::Rect;
use crate::live::Live;

/// A pattern with more cells than this is reduced until it fits.
const LARGEST: I64Vec2 = I64Vec2::new(160, 160);

pub fn print(live: &mut Live, out: &mut dyn Write) -> io::Result<()> {
    live.wait_for(None).map_err(io::Error::other)?;
    writeln!(out, "{}\n{}", live.viewer.title(), live.viewer.state().figures)?;
    let Some(bounds) = live.viewer.census().live else { return Ok(()) };
    let fits = |texels: Rect| texels.size().cmple(LARGEST).all();
    let level = (0..).find(|&level| fits(bounds.in_blocks(level))).unwrap_or_default();
    if level > 0 {
        writeln!(out, "each character stands for {0}×{0} cells", 1u64 << level)?;
    }
    live.wait_for(Some(Region { texels: bounds.in_blocks(level), level }))
        .map_err(io::Error::other)?;
    let Some(raster) = live.viewer.scene().raster else { return Ok(()) };
    for row in raster.shades.chunks(raster.size().x as usize) {
        let symbols = row.iter().map(|&shade| if shade >= shade::JUST_BORN { 'O' } else { '.' });
        writeln!(out, "{}", symbols.collect::<String>())?;
    }
    Ok(())
}
