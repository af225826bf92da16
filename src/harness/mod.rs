//! Runs test scripts: the window's own viewer, on a virtual clock.

mod command;
mod expect;

use std::error::Error;
use std::io::Write;
use std::path::Path;

use num_bigint::BigUint;

use crate::diagnostic::{Diagnostic, Location, Source};
use crate::player::{FRAME_SECONDS, Player, Setup};
use crate::render::{Image, Offscreen};
use crate::viewer::{Action, CameraAction, Screen, Viewer};
use command::Command;

/// Why a script cannot go on.
type Halt = Box<dyn Error>;

/// Runs any number of scripts, and keeps the score.
pub struct Harness<'a> {
    setup: &'a Setup,
    out: &'a mut dyn Write,
    report: &'a dyn Fn(&Diagnostic),
    /// Opened by the first command that needs a picture.
    offscreen: Option<Offscreen>,
    pub passed: usize,
    pub failed: usize,
}

/// The state of one script.
struct Run<'a> {
    folder: &'a Path,
    screen: Screen,
    player: Option<Player>,
    /// The picture, if it has been drawn since anything last happened.
    picture: Option<Image>,
}

impl Run<'_> {
    fn player(&mut self) -> Result<&mut Player, Halt> {
        Ok(self.player.as_mut().ok_or("no pattern is loaded yet")?)
    }
}

impl<'a> Harness<'a> {
    pub fn new(setup: &'a Setup, out: &'a mut dyn Write, report: &'a dyn Fn(&Diagnostic)) -> Self {
        Harness { setup, out, report, offscreen: None, passed: 0, failed: 0 }
    }

    pub fn fail(&mut self, fault: &Diagnostic) {
        self.failed += 1;
        (self.report)(fault);
    }

    /// Runs `text`, whose paths are relative to `folder`. A wrong value does not stop it, but a
    /// command that cannot be carried out does, and one that cannot be read keeps it from starting.
    pub fn run(&mut self, text: &str, file: &str, folder: &Path) {
        let fault = |number: usize, line: &str, part: &str, message: &str| {
            Diagnostic::error(Source::Script, message)
                .at(Location::of_slice(number, line, part))
                .in_file(file)
        };
        let failed_before = self.failed;
        let mut commands = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            match command::parse(line) {
                Ok(command) => commands.extend(command.map(|command| (number, line, command))),
                Err((part, message)) => self.fail(&fault(number, line, part, &message)),
            }
        }
        if self.failed > failed_before {
            return;
        }
        let mut run = Run { folder, screen: self.setup.screen, player: None, picture: None };
        for (number, line, command) in commands {
            match self.execute(&mut run, command) {
                Ok(None) => {}
                Ok(Some(Ok(()))) => self.passed += 1,
                Ok(Some(Err(mismatch))) => self.fail(&fault(number, line, line.trim(), &mismatch)),
                Err(halt) => {
                    return self.fail(&fault(number, line, line.trim(), &halt.to_string()));
                }
            }
        }
    }

    /// Returns the verdict, if the command is an expectation.
    fn execute(
        &mut self,
        run: &mut Run<'_>,
        command: Command<'_>,
    ) -> Result<Option<Result<(), String>>, Halt> {
        match command {
            Command::Print => {
                let state = serde_json::to_string(&run.player()?.viewer.state())?;
                writeln!(self.out, "{state}")?;
            }
            Command::Expect { field, value, tolerance } => {
                let state = serde_json::to_value(run.player()?.viewer.state())?;
                return Ok(Some(expect::field(&state, field, value, tolerance)));
            }
            Command::ExpectPixel { at, colour, tolerance } => {
                let actual =
                    self.picture(run)?.pixel(at).ok_or("this pixel is outside the view")?;
                return Ok(Some(expect::pixel(actual, colour, tolerance)));
            }
            Command::Screenshot(name) => {
                let path = run.folder.join(name);
                self.picture(run)?.save_png(&path)?;
            }
            change => {
                run.picture = None;
                self.change(run, change)?;
            }
        }
        Ok(None)
    }

    fn change(&mut self, run: &mut Run<'_>, command: Command<'_>) -> Result<(), Halt> {
        match command {
            Command::Size(size) => {
                run.screen = Screen::unscaled(size);
                run.player.iter_mut().for_each(|player| player.viewer.resize(run.screen));
            }
            Command::Load { pattern, commands } => {
                let mut setup = Setup { screen: run.screen, ..self.setup.clone() };
                setup.scripts.push(commands.to_owned());
                let mut player = setup.open(Path::new(pattern), run.folder)?;
                player.catch_up()?;
                player
                    .viewer
                    .faults()
                    .iter()
                    .for_each(|fault| (self.report)(&fault.clone().into_warning()));
                run.player = Some(player);
            }
            Command::Led { seed } => {
                run.player =
                    Some(Player::new(Viewer::led_board(seed, run.screen), self.setup.engine)?);
            }
            Command::Key(chords) => {
                let player = run.player()?;
                for chord in chords {
                    player.viewer.press(chord);
                    player.catch_up()?;
                }
            }
            Command::Hold { chord, frames } => {
                run.player()?.viewer.key_down(chord);
                self.change(run, Command::Frames(frames))?;
                run.player()?.viewer.key_up(chord.key);
            }
            Command::Drag { from, to } => {
                let viewer = &mut run.player()?.viewer;
                viewer.grip(Some(from));
                viewer.move_pointer(to);
                viewer.grip(None);
                run.player()?.catch_up()?;
            }
            Command::Wheel { pointer, notches } => {
                run.player()?.viewer.act(Action::Camera(CameraAction::Wheel { pointer, notches }));
            }
            Command::Frames(count) => {
                let player = run.player()?;
                (0..count).try_for_each(|_| player.tick(FRAME_SECONDS))?;
            }
            Command::Until(generation) => play_until(run.player()?, &generation)?,
            Command::Print
            | Command::Expect { .. }
            | Command::ExpectPixel { .. }
            | Command::Screenshot(_) => {}
        }
        Ok(())
    }

    fn picture<'r>(&mut self, run: &'r mut Run<'_>) -> Result<&'r Image, Halt> {
        let picture = match run.picture.take() {
            Some(picture) => picture,
            None => {
                let scene = run.player()?.scene()?;
                let offscreen = self.offscreen.take().map_or_else(Offscreen::new, Ok)?;
                let offscreen = self.offscreen.insert(offscreen);
                offscreen.draw(&scene)?;
                offscreen.image()?
            }
        };
        Ok(run.picture.insert(picture))
    }
}

fn play_until(player: &mut Player, wanted: &BigUint) -> Result<(), Halt> {
    if player.viewer.generation() == *wanted {
        return Ok(());
    }
    player.viewer.play();
    let mut loops = 0;
    while player.viewer.generation() != *wanted {
        let (viewer, looped) = (&player.viewer, player.viewer.moment().looped);
        // One whole pass from the start shows every generation that a loop ever will.
        let reason = match viewer.generation() {
            shown if !viewer.is_playing() => Some(format!("playback ends at {shown}")),
            shown if shown > *wanted && !viewer.will_loop() => {
                Some(format!("playback is past it, at {shown}"))
            }
            _ if loops == 2 => Some("playback loops without it".to_owned()),
            _ => None,
        };
        if let Some(reason) = reason {
            return Err(format!("generation {wanted} is never shown: {reason}").into());
        }
        player.tick(FRAME_SECONDS)?;
        loops += u32::from(player.viewer.moment().looped != looped);
    }
    player.viewer.halt();
    Ok(())
}
