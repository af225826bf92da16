//! Prints a pattern as plain text, for when there is neither a window nor a terminal.

use std::io::{self, Write};

use glam::I64Vec2;

use crate::base::geometry::{Cell, Rect};
use crate::engine::Region;
use crate::host::Realtime;

/// A pattern that is wider or taller than this many cells is scaled down until it fits.
const MAX_SIZE: I64Vec2 = I64Vec2::new(160, 160);

pub fn print(realtime: &mut Realtime, out: &mut dyn Write) -> io::Result<()> {
    realtime.wait_for(None).map_err(io::Error::other)?;
    writeln!(out, "{}\n{}", realtime.viewer.title(), realtime.viewer.state().figures)?;
    let fits = |texels: Rect| texels.size().cmple(MAX_SIZE).all();
    let pattern = realtime.viewer.document().pattern();
    let cells = realtime.viewer.document().shown().stats.live;
    let window =
        pattern.presentation.as_ref().map(|_| pattern.window(cells)).filter(|&window| fits(window));
    let shown = window.and_then(|window| window.intersection(pattern.rule.grid?.area));
    let Some(bounds) = shown.or(cells) else { return Ok(()) };
    let level = (0..).find(|&level| fits(bounds.in_blocks(level))).unwrap_or_default();
    if level > 0 {
        writeln!(out, "each character stands for {0}×{0} cells", 1u64 << level)?;
    }
    realtime
        .wait_for(Some(Region { texels: bounds.in_blocks(level), level }))
        .map_err(io::Error::other)?;
    let Some(raster) = realtime.viewer.scene().raster else { return Ok(()) };
    let texels = bounds.in_blocks(level);
    for y in texels.min.y..texels.max.y {
        let is_alive = |x: i64| raster.state_at(Cell::new(x, y) << level) != 0;
        let symbols = (texels.min.x..texels.max.x).map(|x| if is_alive(x) { 'O' } else { '.' });
        writeln!(out, "{}", symbols.collect::<String>())?;
    }
    Ok(())
}
