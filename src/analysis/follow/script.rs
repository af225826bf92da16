//! Writes an `Aim` as script commands, for the user to paste into the pattern.

use glam::{DVec2, I64Vec2};

use super::{Aim, Start};
use crate::analysis::Identity;
use crate::analysis::tracking::{speeds_text, track_command};
use crate::base::geometry::{Cell, Lattice, Point};
use crate::camera::{Camera, MAX_FIT_ZOOM, Viewport};
use crate::pattern::Pattern;
use crate::rule::Tiling;

/// A script's X and Y reach this far from the middle of the pattern.
const MAX_SCRIPT_DISTANCE: f64 = 4096.0;

impl Aim {
    /// The commands that give the same view, where X and Y count from `middle`. No command fits
    /// just a part of the cells, so for a pattern that settles they give the view that it ends in.
    /// Returns `None` if the view is further off than a script can say.
    pub fn script(&self, viewport: &Viewport, angle: f64, middle: Cell) -> Option<String> {
        let place = |camera: Camera| camera_commands(camera, viewport.lattice, middle);
        match self {
            Aim::Ship { .. } => self.tracking_command(),
            Aim::Frame(frame) => {
                let place = place(frame.camera(viewport, angle))?;
                let commands = [Some(place), self.tracking_command()];
                Some(commands.into_iter().flatten().collect::<Vec<_>>().join(" "))
            }
            Aim::Ash(fit) => place(viewport.fit(fit.ash(), angle)),
            Aim::AllCells { .. } => Some("AUTOFIT".to_owned()),
        }
    }

    /// The TRACK or TRACKLOOP command, if the camera moves at a steady velocity.
    pub fn tracking_command(&self) -> Option<String> {
        match self {
            Aim::Ship { cycle, .. } => Some(track_command(cycle, true)),
            Aim::Frame(frame) if frame.displacement() != I64Vec2::ZERO => {
                Some(format!("TRACK {}", speeds_text(frame.displacement(), frame.period())))
            }
            _ => None,
        }
    }
}

fn camera_commands(camera: Camera, lattice: Lattice, middle: Cell) -> Option<String> {
    let offset = camera.centre - Point::from(middle);
    // X runs along the rows as they are shown, and those of a hex grid are slanted.
    let place = offset.with_x(offset.x + lattice.basis().y_axis.x * offset.y);
    let zoom = if camera.zoom < 1.0 { -camera.zoom.recip() } else { camera.zoom };
    let [x, y, zoom] = [place.x, place.y, zoom].map(|value| (value * 1e3).round() / 1e3 + 0.0);
    (place.abs().max_element() <= MAX_SCRIPT_DISTANCE).then(|| format!("X {x} Y {y} ZOOM {zoom}"))
}

/// The script commands that follow a pattern in a view of the default size, or `None` if it needs
/// none. `pattern` is the one that was identified, `generation` generations after it was loaded.
pub fn follow_script(identity: &Identity, pattern: &Pattern, generation: u128) -> Option<String> {
    let is_fit_enough = match identity {
        Identity::Empty(_) | Identity::Unknown(_) => true,
        _ => identity.cycle().is_some() && identity.spaceship().is_none(),
    };
    let aim = Aim::of(identity, Start::new(pattern, generation)).filter(|_| !is_fit_enough)?;
    let viewport = Viewport {
        size: DVec2::new(800.0, 600.0),
        lattice: match pattern.rule.tiling() {
            Tiling::Square => Lattice::Square,
            Tiling::Hex => Lattice::Hex,
            Tiling::Triangular => Lattice::Triangular,
        },
        zooms: f64::MIN_POSITIVE..=f64::MAX,
        max_fit_zoom: MAX_FIT_ZOOM,
        has_bars: true,
    };
    aim.script(&viewport, 0.0, pattern.script_middle())
}
