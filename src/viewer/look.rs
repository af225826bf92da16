//! How cells are drawn, apart from where.

use super::action::LookAction;
use super::on_or_off;
use crate::geometry::Lattice;
use crate::pattern::Pattern;
use crate::rule::Neighbourhood;
use crate::script::{Display, Mode, Script};
use crate::theme::{CLASSIC_THEMES, DEFAULT_THEME, GOLLY_COLOURS, THEMES, Theme};

const MOST_LAYERS: u32 = 10;

#[derive(Clone, Debug)]
pub struct Look {
    mode: Mode,
    /// `None` is the file's own colours.
    pub theme: Option<usize>,
    custom: Option<Theme>,
    pub golly_colours: bool,
    pub layers: u32,
    pub depth: f64,
    pub display: Display,
    pub stars: bool,
    pub grid: bool,
    major_interval: u32,
    major_lines: bool,
    pub timing: bool,
    pub extended_timing: bool,
}

impl Look {
    pub fn new(script: &Script, pattern: &Pattern) -> Look {
        let settings = &script.settings;
        let colours = pattern.presentation.as_ref().and_then(|presentation| presentation.colours);
        let custom = colours.map(|both| Theme::of_two_colours(both.alive, both.dead));
        let theme = settings.theme.or(custom.is_none().then_some(DEFAULT_THEME));
        let interval = settings
            .grid_major
            .unwrap_or(THEMES[theme.unwrap_or(DEFAULT_THEME)].lines.major_interval);
        let of_the_rule = match pattern.rule.transition.neighbourhood {
            Neighbourhood::Hex => Display::Hex,
            Neighbourhood::Moore | Neighbourhood::VonNeumann => Display::Square,
        };
        Look {
            mode: script.mode,
            theme,
            custom,
            golly_colours: false,
            layers: settings.layers,
            depth: settings.depth,
            display: settings.display.unwrap_or(of_the_rule),
            stars: settings.stars,
            grid: settings.grid,
            major_interval: if interval > 0 {
                interval
            } else {
                GOLLY_COLOURS.lines.major_interval
            },
            major_lines: interval > 0,
            timing: settings.timing,
            extended_timing: settings.extended_timing,
        }
    }

    pub fn colours(&self) -> Theme {
        let chosen = self.theme.map(|number| THEMES[number]).or(self.custom);
        chosen.filter(|_| !self.golly_colours).unwrap_or(*GOLLY_COLOURS)
    }

    pub fn lattice(&self) -> Lattice {
        match (self.display, self.mode) {
            (Display::Square, _) => Lattice::Square,
            (Display::Hex, Mode::Full) => Lattice::Hex,
            (Display::Hex, Mode::Golly) => Lattice::OffsetSquares,
        }
    }

    /// 0 while major lines are off.
    pub fn major_interval(&self) -> u32 {
        if self.major_lines { self.major_interval } else { 0 }
    }

    pub fn layers_drawn(&self) -> u32 {
        let flat =
            self.golly_colours || self.depth == 0.0 || self.lattice() == Lattice::OffsetSquares;
        if flat { 1 } else { self.layers }
    }

    /// Returns the notice to show.
    pub fn act(&mut self, action: LookAction) -> String {
        let toggle = |flag: &mut bool, name: &str| {
            *flag = !*flag;
            on_or_off(name, *flag)
        };
        match action {
            LookAction::AddLayers(more) => {
                self.layers = self.layers.saturating_add_signed(more).clamp(1, MOST_LAYERS);
                format!("Layers {}", self.layers)
            }
            LookAction::AddDepth(more) => {
                // Rounding keeps repeated presses from drifting off the hundredths.
                self.depth = (((self.depth + more) * 1e9).round() / 1e9).clamp(0.0, 1.0);
                format!("Depth {:.2}", self.depth)
            }
            LookAction::NextTheme => {
                self.golly_colours = false;
                self.theme = match self.theme.map_or(0, |number| number + 1) {
                    next if next < CLASSIC_THEMES => Some(next),
                    _ => self.custom.is_none().then_some(0),
                };
                self.colours_notice()
            }
            LookAction::ToggleGollyColours => {
                self.golly_colours = !self.golly_colours;
                self.colours_notice()
            }
            LookAction::ToggleHex => {
                let hex = self.display != Display::Hex;
                self.display = if hex { Display::Hex } else { Display::Square };
                on_or_off("Hex display", hex)
            }
            LookAction::ToggleStars => toggle(&mut self.stars, "Stars"),
            LookAction::ToggleGrid => toggle(&mut self.grid, "Grid"),
            LookAction::ToggleMajorLines => toggle(&mut self.major_lines, "Major grid lines"),
            LookAction::ToggleTiming => toggle(&mut self.timing, "Timing"),
            LookAction::ToggleExtendedTiming => {
                toggle(&mut self.extended_timing, "Extended timing")
            }
        }
    }

    fn colours_notice(&self) -> String {
        match (self.golly_colours, self.theme) {
            (true, _) => "Golly's colours".to_owned(),
            (false, Some(number)) => format!("Theme {number}: {}", THEMES[number].name),
            (false, None) => "The file's colours".to_owned(),
        }
    }
}
