//! Runs a viewer, its simulation and its host on one thread, for test scripts and the library.

use super::Host;
use crate::engine::{Limit, RunControl};
use crate::player::{self, Player};
use crate::viewer::{Chord, Viewer};

pub struct Headless {
    pub player: Player,
    pub host: Host,
}

impl Headless {
    pub fn viewer(&mut self) -> &mut Viewer {
        &mut self.player.viewer
    }

    /// Steps the simulation and carries out effects until the viewer has nothing left to ask for.
    pub fn settle(&mut self) -> Result<(), Limit> {
        let Headless { player, host } = self;
        loop {
            player.catch_up()?;
            if player.viewer.has_effects()
                || player.viewer.has_pointer()
                || host.pictures.is_recording()
            {
                player.fetch_visible_cells()?;
            }
            if !host.update(&mut player.viewer) && player.viewer.document().is_settled() {
                return Ok(());
            }
        }
    }

    pub fn press(&mut self, chord: Chord) -> Result<(), Limit> {
        self.viewer().press(chord);
        self.settle()
    }

    /// Lets time pass on the virtual clock, and settles after each frame.
    pub fn wait(&mut self, seconds: f64) -> Result<(), Limit> {
        for frame in player::frames(seconds) {
            self.player.wait(frame, RunControl::uncancellable())?;
            self.settle()?;
        }
        Ok(())
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        self.host.close(&mut self.player.viewer);
    }
}
