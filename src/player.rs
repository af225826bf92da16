//! A viewer and its simulation on one thread and a virtual clock, for the fronts with no window.

use std::path::Path;

use glam::UVec2;

use crate::base::diagnostic::{Diagnostic, Source};
use crate::engine::{self, Limit, Region, RunControl};
use crate::pattern::{Loaded, Overrides, file};

use crate::script::{Mode, Script};
use crate::simulation::{self, Simulation};
use crate::viewer::{Scene, Screen, Viewer};

pub const FRAME_SECONDS: f64 = 1.0 / 60.0;

/// How patterns are to be opened.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub overrides: Overrides,
    /// Each overrides the pattern's script, and those before it.
    pub scripts: Vec<String>,
    pub mode: Mode,
    pub screen: Screen,
    /// Whether a script's WIDTH and HEIGHT replace that.
    pub takes_script_size: bool,
    /// What is random follows from this, unless a script has a RANDSEED.
    pub seed: String,
    pub engine: engine::Options,
}

impl Setup {
    /// Opens the pattern that `name` means in `folder`.
    pub fn open(&self, name: &Path, folder: &Path) -> Result<Player, Diagnostic> {
        self.start(file::open(name, folder, &self.overrides)?)
    }

    pub fn script(&self, loaded: &Loaded) -> Script {
        let script = Script::read(loaded, &self.scripts, self.mode);
        if script.settings.randomness.seed.is_some() {
            script
        } else {
            Script { seed: self.seed.clone(), ..script }
        }
    }

    /// Reads a pattern's script, and gives the pattern the cells that it asks for.
    pub fn apply_script(&self, loaded: Loaded) -> Result<(Loaded, Script), Diagnostic> {
        let script = self.script(&loaded);
        let pattern =
            simulation::apply_script(loaded.pattern, &script.settings, &script.seed, self.engine);
        Ok((
            Loaded { pattern: pattern.map_err(|limit| too_much(limit, &loaded.file))?, ..loaded },
            script,
        ))
    }

    pub fn viewer(&self, loaded: Loaded) -> Result<Viewer, Diagnostic> {
        let (loaded, script) = self.apply_script(loaded)?;
        let ([width, height, popup_width, popup_height], size) =
            (script.settings.frame.sides, self.screen.size);
        let scripted = UVec2::new(
            width.or(popup_width).unwrap_or(size.x),
            height.or(popup_height).unwrap_or(size.y),
        );
        let screen = if self.takes_script_size { Screen::unscaled(scripted) } else { self.screen };
        Ok(Viewer::new(loaded, script, screen))
    }

    pub fn start(&self, loaded: Loaded) -> Result<Player, Diagnostic> {
        let file = loaded.file.clone();
        Player::new(self.viewer(loaded)?, self.engine).map_err(|limit| too_much(limit, &file))
    }
}

pub fn too_much(limit: Limit, file: &str) -> Diagnostic {
    Diagnostic::error(Source::Pattern, limit.to_string()).in_file(file)
}

pub struct Player {
    pub viewer: Viewer,
    pub simulation: Simulation,
}

impl Player {
    pub fn new(viewer: Viewer, options: engine::Options) -> Result<Player, Limit> {
        let simulation = Simulation::new(viewer.pattern().clone(), options)?;
        Ok(Player { viewer, simulation })
    }

    fn exchange(&mut self, region: Option<Region>, control: RunControl<'_>) -> Result<(), Limit> {
        let Some(snapshot) = self.simulation.answer(&self.viewer.request(region), control) else {
            return Ok(());
        };
        let limit = snapshot.limit;
        self.viewer.accept(snapshot);
        limit.map_or(Ok(()), Err)
    }

    /// Brings the cells to the generation that the viewer wants.
    pub fn catch_up(&mut self) -> Result<(), Limit> {
        self.catch_up_under(RunControl::unattended())
    }

    /// The same, unless `control` cancels it.
    pub fn catch_up_under(&mut self, control: RunControl<'_>) -> Result<(), Limit> {
        if self.viewer.is_settled() { Ok(()) } else { self.exchange(None, control) }
    }

    /// Lets time pass, in frames no longer than a window's.
    pub fn wait(&mut self, seconds: f64, control: RunControl<'_>) -> Result<(), Limit> {
        frames(seconds).try_for_each(|frame| {
            self.viewer.tick(frame);
            self.catch_up_under(control)
        })
    }

    /// Gives the viewer the cells that are in view.
    pub fn look(&mut self) -> Result<(), Limit> {
        // A new generation can move the camera, so the region is chosen after it.
        self.catch_up()?;
        self.exchange(Some(self.viewer.region(0.0)), RunControl::unattended())
    }

    pub fn scene(&mut self) -> Result<Scene, Limit> {
        self.look().map(|()| self.viewer.scene())
    }
}

/// The lengths of the equal frames that make up `seconds`.
pub fn frames(seconds: f64) -> impl Iterator<Item = f64> {
    let count = (seconds / FRAME_SECONDS - 1e-3).ceil().max(1.0);
    (0..count as u64).map(move |_| seconds / count)
}
