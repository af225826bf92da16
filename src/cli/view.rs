//! `lifeviewer` with no subcommand: the best viewer that this machine can show.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::time::UNIX_EPOCH;

use super::arguments::{Led, View};
use super::{Outcome, countable, say, warn};
use crate::diagnostic::did_you_mean;
use crate::live::Live;
use crate::pattern::builtin;
use crate::player::{Player, Setup};
use crate::terminal;
use crate::viewer::Viewer;
use crate::window::{self, WindowError};

pub fn view(arguments: View) -> Outcome {
    if arguments.list {
        let mut out = io::stdout().lock();
        for builtin in builtin::ALL {
            writeln!(out, "{:<18}{}", builtin.name, builtin.summary())?;
        }
        return Ok(true);
    }
    if let [first, _, ..] = &arguments.patterns[..]
        && !first.exists()
        && builtin::find(&first.to_string_lossy()).is_none()
    {
        let hint =
            did_you_mean(&first.to_string_lossy(), ["run", "render", "check", "test", "led"]);
        if !hint.is_empty() {
            return Err(format!("a command comes first, before any option{hint}").into());
        }
    }
    let setup = Setup {
        takes_script_size: !arguments.size.is_given(),
        seed: clock_seed().to_string(),
        ..arguments.common.set_up(arguments.size.screen())?
    };
    let mut player = match arguments.patterns.first() {
        Some(name) => setup.open(name, Path::new(""))?,
        None => setup.start(builtin::ALL[0].open(&setup.overrides)?)?,
    };
    if arguments.patterns.len() > 1 {
        say("lifeviewer: only the first pattern is opened");
    }
    warn(player.viewer.faults());
    if let Some(generations) = &arguments.generations {
        player.viewer.jump_to(countable(generations)?);
    }
    let title = format!("{} - lifeviewer", player.viewer.title());
    show(player, &title, arguments.terminal)
}

fn clock_seed() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64
}

pub fn led(arguments: Led) -> Outcome {
    let seed = arguments.seed.unwrap_or_else(clock_seed);
    let player = Player::new(Viewer::led_board(seed, arguments.size.screen()), Default::default())?;
    show(player, "LED board - lifeviewer", arguments.terminal)
}

/// Shows `player` in a window, or else in the terminal, or else as text.
pub fn show(player: Player, title: &str, prefer_terminal: bool) -> Outcome {
    let has_terminal =
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|kind| kind != "dumb");
    let mut live = Live::new(player);
    if !prefer_terminal {
        let instead = if has_terminal { "playing in the terminal" } else { "printing the pattern" };
        match window::run(&mut live, title) {
            Err(WindowError::Unavailable(reason)) => {
                say(&format!("lifeviewer: {reason}; {instead} instead"))
            }
            outcome => return Ok(outcome.map(|()| true)?),
        }
    }
    if has_terminal {
        terminal::run(&mut live)?;
    } else {
        let mut out = BufWriter::new(io::stdout().lock());
        terminal::print(&mut live, &mut out)?;
        out.flush()?;
    }
    Ok(true)
}
