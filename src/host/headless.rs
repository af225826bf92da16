//! A player whose errands are run at once, for test scripts and the library.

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

    /// Does all that follows from what has happened.
    pub fn settle(&mut self) -> Result<(), Limit> {
        let Headless { player, host } = self;
        loop {
            player.catch_up()?;
            if player.viewer.has_effects()
                || player.viewer.has_pointer()
                || host.pictures.is_recording()
            {
                player.look()?;
            }
            if !host.update(&mut player.viewer) && player.viewer.is_settled() {
                return Ok(());
            }
        }
    }

    pub fn press(&mut self, chord: Chord) -> Result<(), Limit> {
        self.viewer().press(chord);
        self.settle()
    }

    pub fn wait(&mut self, seconds: f64) -> Result<(), Limit> {
        player::frames(seconds).try_for_each(|frame| {
            self.player.wait(frame, RunControl::unattended())?;
            self.settle()
        })
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        self.host.close(&mut self.player.viewer);
    }
}
