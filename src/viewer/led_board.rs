//! The LED board: Life on 5×5 lamps, with a button on either side.

use std::sync::Arc;

use glam::{DVec2, I64Vec2};

use crate::viewer::action::{Action, PlaybackAction};
use crate::viewer::output::overlay::Button;
use crate::viewer::{Screen, Viewer};

use crate::base::geometry::{Cell, Lattice, Rect};
use crate::base::rng::Random;
use crate::pattern::terrain::{Both, Presentation, Ranges};
use crate::pattern::{Cells, Loaded, Pattern};
use crate::rule::{Grid, Rule};
use crate::script::Script;
use crate::theme::rgb;

pub const LAMPS: Rect = Rect { min: Cell::splat(-2), max: Cell::splat(3) };

/// Each button's label, its centre in cells from the middle of the board, and its effect.
const BUTTONS: [(&str, DVec2, Action); 2] = [
    ("A", DVec2::new(-4.1, 0.0), Action::Playback(PlaybackAction::NextGeneration)),
    ("B", DVec2::new(4.1, 0.0), Action::NewBoard),
];
const BUTTON_RADIUS: f64 = 0.7;

fn deal(random: &mut Random) -> Pattern {
    let rule = Rule::life().on(Grid::plane(LAMPS));
    let mut presentation = Presentation::with_window(Ranges::of(Rect {
        min: LAMPS.min - 2 * Cell::X,
        max: LAMPS.max + 2 * Cell::X,
    }));
    presentation.name = "LED board".to_owned();
    presentation.colours = Some(Both { alive: rgb(0xFF2A1A), dead: rgb(0x0B0C10) });
    Pattern { presentation: Some(presentation), ..Pattern::new(Cells::soup(LAMPS, random), rule) }
}

impl Viewer {
    /// The boards that it deals depend only on `seed`.
    pub fn led_board(seed: u64, screen: Screen) -> Viewer {
        let mut random = Random::new(seed);
        let loaded =
            Loaded { pattern: deal(&mut random), file: String::new(), warnings: Vec::new() };
        let mut viewer = Viewer::new(loaded, Script::default(), screen);
        viewer.led_board = Some(random);
        viewer.keymap = Arc::new(super::Keymap::for_led_board());
        viewer.hide_toolbar();
        viewer.view.lift_zoom_limits();
        viewer
    }

    /// Returns the notice to show.
    pub(super) fn deal(&mut self) -> Option<String> {
        self.pattern = Arc::new(deal(self.led_board.as_mut()?));
        self.playback.jump_to(0);
        Some("New board".to_owned())
    }

    /// A bit for each lamp that is lit, in reading order; `None` if this is no board.
    pub(super) fn lamps(&self) -> Option<u32> {
        self.led_board.as_ref()?;
        let is_lit = |lamp: I64Vec2| {
            self.shown.raster.as_ref().is_some_and(|raster| raster.state_at(lamp) != 0)
        };
        Some(LAMPS.cells().zip(0..).map(|(lamp, bit)| u32::from(is_lit(lamp)) << bit).sum())
    }

    pub(super) fn buttons(&self) -> Vec<(Button, Action)> {
        let camera = self.view.camera();
        let buttons = BUTTONS.into_iter().filter(|_| self.led_board.is_some()).map(
            |(label, place, action)| {
                let centre =
                    self.view.screen().logical() / 2.0 + camera.projection(Lattice::Square) * place;
                let mut button =
                    Button { label, centre, radius: BUTTON_RADIUS * camera.zoom, pressed: false };
                button.pressed =
                    self.drag.and(self.pointer).is_some_and(|pointer| button.contains(pointer));
                (button, action)
            },
        );
        buttons.collect()
    }
}
