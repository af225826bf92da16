//! How cells are drawn, apart from where.

use super::action::LookAction;
use super::on_or_off;
use crate::geometry::Lattice;
use crate::pattern::Pattern;
use crate::rule::{IconShape, Icons, Rule, Tiling};
use crate::script::{Mode, Script};
use crate::theme::{
    self, CLASSIC_THEMES, DEFAULT_MAJOR_INTERVAL, DEFAULT_THEME, Palette, THEMES, Theme,
};

const MOST_LAYERS: u32 = 10;

#[derive(Clone, Debug)]
pub struct Look {
    mode: Mode,
    rule: Rule,
    /// `None` is the file's own colours.
    pub theme: Option<usize>,
    custom: Option<Theme>,
    pub golly_colours: bool,
    pub layers: u32,
    pub depth: f64,
    pub display: Tiling,
    pub icons: bool,
    pub stars: bool,
    pub grid: bool,
    major_interval: u32,
    major_lines: bool,
    pub timing: bool,
    pub extended_timing: bool,
}

/// Golly's LifeViewer has themes only for two states.
fn takes_themes(rule: &Rule, mode: Mode) -> bool {
    if mode == Mode::Golly { rule.states() == 2 } else { theme::takes_themes(rule) }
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
        let rule = &pattern.rule;
        let has_own_colours = rule.states() > 2 || rule.style().has_own_colours;
        Look {
            mode: script.mode,
            theme,
            custom,
            rule: rule.clone(),
            icons: settings.icons.unwrap_or(rule.style().icons.is_some()),
            golly_colours: !takes_themes(rule, script.mode)
                || (has_own_colours && settings.theme.is_none() && custom.is_none()),
            layers: settings.layers,
            depth: settings.depth,
            display: settings.display.unwrap_or(rule.tiling()),
            stars: settings.stars,
            grid: settings.grid,
            major_interval: if interval > 0 { interval } else { DEFAULT_MAJOR_INTERVAL },
            major_lines: interval > 0,
            timing: settings.timing,
            extended_timing: settings.extended_timing,
        }
    }

    pub fn palette(&self) -> Palette {
        match self.theme.map(|number| Theme::for_rule(number, &self.rule)).or(self.custom) {
            Some(theme) if !self.golly_colours => Palette::themed(theme, &self.rule),
            _ => Palette::of_rule(&self.rule),
        }
    }

    /// The icons to draw when the view is close enough.
    pub fn icons(&self) -> Option<Icons> {
        let icons = self.rule.style().icons.clone().unwrap_or(Icons::Shape(IconShape::Circles));
        // The standard shapes are for squares, but drawn icons shear with a hexagonal grid.
        let fits = self.display == Tiling::Square
            || (self.display == Tiling::Hex && matches!(icons, Icons::Drawn(_)));
        (self.icons && fits && self.layers_drawn() == 1).then_some(icons)
    }

    pub fn lattice(&self) -> Lattice {
        match (self.display, self.mode) {
            (Tiling::Square, _) => Lattice::Square,
            (Tiling::Triangular, _) => Lattice::Triangular,
            (Tiling::Hex, Mode::Full) => Lattice::Hex,
            (Tiling::Hex, Mode::Golly) => Lattice::OffsetSquares,
        }
    }

    /// 0 while major lines are off.
    pub fn major_interval(&self) -> u32 {
        if self.major_lines { self.major_interval } else { 0 }
    }

    pub fn layers_drawn(&self) -> u32 {
        let flat = (self.golly_colours && (self.rule.states() == 2 || self.mode == Mode::Golly))
            || self.depth == 0.0
            || self.lattice() == Lattice::OffsetSquares;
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
            LookAction::NextTheme | LookAction::ToggleGollyColours
                if !takes_themes(&self.rule, self.mode) =>
            {
                "This rule has colours of its own".to_owned()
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
                let is_triangular = self.rule.tiling() == Tiling::Triangular;
                let (shaped, name) = if is_triangular {
                    (Tiling::Triangular, "Triangles")
                } else {
                    (Tiling::Hex, "Hex display")
                };
                self.display = if self.display == shaped { Tiling::Square } else { shaped };
                on_or_off(name, self.display == shaped)
            }
            LookAction::ToggleIcons => toggle(&mut self.icons, "Icons"),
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
