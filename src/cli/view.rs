//! `lifeviewer` with no subcommand: the best viewer that this machine can show.

use std::io::{self, BufWriter, IsTerminal, Write};

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::UNIX_EPOCH;

use super::arguments::{Led, View};
use super::{Outcome, countable, say, warn};
use crate::base::diagnostic::{did_you_mean, printable};
use crate::host::Realtime;
use crate::host::{Host, Waker};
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
        let hint = did_you_mean(
            &first.to_string_lossy(),
            ["run", "render", "identify", "check", "test", "led", "completions"],
        );
        if !hint.is_empty() {
            return Err(format!("a command comes first, before any option{hint}").into());
        }
    }
    let setup = Setup {
        takes_script_size: !arguments.size.is_given(),
        seed: clock_seed().to_string(),
        ..arguments.common.set_up(arguments.size.screen())?
    };
    let waker = Waker::default();
    let mut host = Host::interactive(setup, waker.clone());
    let showpiece = [builtin::ALL[0].name.into()];
    let (mut player, passed_over) =
        host.begin(if arguments.patterns.is_empty() { &showpiece } else { &arguments.patterns })?;
    warn(passed_over.iter().chain(player.viewer.diagnostics()));
    if let Some(generations) = &arguments.generations {
        player.viewer.jump_to(countable(generations)?);
    }
    show(Realtime::new(player, host, waker), None, arguments.terminal)
}

fn clock_seed() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64
}

pub fn led(arguments: Led) -> Outcome {
    let seed = arguments.seed.unwrap_or_else(clock_seed);
    let player = Player::new(Viewer::led_board(seed, arguments.size.screen()), Default::default())?;
    show_alone(player, "LED board - lifeviewer", arguments.terminal)
}

/// Shows a player that belongs to no file.
pub fn show_alone(mut player: Player, title: &str, prefer_terminal: bool) -> Outcome {
    let waker = Waker::default();
    let mut host = Host::interactive(Setup::default(), waker.clone());
    host.adopt(&mut player.viewer);
    show(Realtime::new(player, host, waker), Some(title), prefer_terminal)
}

fn show(mut realtime: Realtime, title: Option<&str>, prefer_terminal: bool) -> Outcome {
    // The libraries under a window panic at some failures of the display, and edits must outlast that.
    let outcome = catch_unwind(AssertUnwindSafe(|| present(&mut realtime, title, prefer_terminal)));
    let outcome = outcome.unwrap_or_else(|_| Err("the viewer cannot go on".into()));
    realtime.rescue_edits().inspect(|news| say(news));
    let was_writing = realtime.host.is_writing();
    if was_writing {
        say("lifeviewer: finishing a file; Ctrl-C abandons it");
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, realtime.host.export_cancel.clone())?;
        }
    }
    for news in realtime.host.close(&mut realtime.viewer).iter().filter(|_| was_writing) {
        say(&printable(news));
    }
    outcome
}

/// Uses a window, or else the terminal, or else text.
fn present(realtime: &mut Realtime, title: Option<&str>, prefer_terminal: bool) -> Outcome {
    let has_terminal =
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|kind| kind != "dumb");

    if !prefer_terminal {
        let instead = if has_terminal { "playing in the terminal" } else { "printing the pattern" };
        match window::run(realtime, title) {
            Err(WindowError::Unavailable(reason)) => {
                say(&format!("lifeviewer: {reason}; {instead} instead"))
            }
            outcome => return Ok(outcome.map(|()| true)?),
        }
    }
    if has_terminal {
        terminal::run(realtime)?;
    } else {
        let mut out = BufWriter::new(io::stdout().lock());
        terminal::print(realtime, &mut out)?;
        out.flush()?;
    }
    Ok(true)
}
