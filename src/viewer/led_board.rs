//! The LED board: Life on 5×5 lamps, with a button on either side.

use glam::DVec2;

use super::action::{Action, PlaybackAction};
use super::output::overlay::Button;
use super::view::View;
use crate::base::geometry::{Cell, Lattice, Rect};
use crate::base::rng::Random;
use crate::engine::Raster;
use crate::pattern::terrain::{AliveAndDead, Ranges, TerrainDisplay};
use crate::pattern::{Cells, Pattern};
use crate::rule::{Grid, Rule};
use crate::theme::rgb;

/// The cells that have lamps.
pub const LEDS: Rect = Rect { min: Cell::splat(-2), max: Cell::splat(3) };

/// Each button's label, its centre in cells from the middle of the board, and its action.
const BUTTONS: [(&str, DVec2, Action); 2] = [
    ("A", DVec2::new(-4.1, 0.0), Action::Playback(PlaybackAction::NextGeneration)),
    ("B", DVec2::new(4.1, 0.0), Action::NewBoard),
];
/// The radius of a button, in cells.
const BUTTON_RADIUS: f64 = 0.7;

/// The source of the board's random patterns.
#[derive(Clone)]
pub struct LedBoard {
    random: Random,
}

impl LedBoard {
    pub fn new(seed: u64) -> LedBoard {
        LedBoard { random: Random::new(seed) }
    }

    /// The next random pattern, with a window that leaves room for the buttons.
    pub fn random_pattern(&mut self) -> Pattern {
        let rule = Rule::life().with_grid(Grid::plane(LEDS));
        let mut presentation = TerrainDisplay::with_window(Ranges::of(LEDS.padded(2 * Cell::X)));
        presentation.name = "LED board".to_owned();
        presentation.colours = Some(AliveAndDead { alive: rgb(0xFF2A1A), dead: rgb(0x0B0C10) });
        let cells = Cells::soup(LEDS, &mut self.random);
        Pattern { presentation: Some(presentation), ..Pattern::new(cells, rule) }
    }
}

/// A bit for each lamp that is lit, in reading order.
pub fn lit_lamps(raster: Option<&Raster>) -> u32 {
    let is_lit = |lamp: Cell| raster.is_some_and(|raster| raster.state_at(lamp) != 0);
    LEDS.cells().zip(0..).map(|(lamp, bit)| u32::from(is_lit(lamp)) << bit).sum()
}

/// The two buttons, with their actions. `press` is where a mouse button is down, if one is.
pub fn buttons(view: &View, press: Option<DVec2>) -> [(Button, Action); 2] {
    let camera = view.camera();
    BUTTONS.map(|(label, offset, action)| {
        let centre = view.screen().logical() / 2.0 + camera.projection(Lattice::Square) * offset;
        let radius = BUTTON_RADIUS * camera.zoom;
        let pressed = press.is_some_and(|press| press.distance(centre) <= radius);
        (Button { label, centre, radius, pressed }, action)
    })
}
