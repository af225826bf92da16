//! Colours for rules of more than two states.

use super::{Colour, Lines, ON_DARK, ON_LIGHT, THEMES, Theme, blend, is_light, rgb};
use crate::rule::{Family, Rule};

/// How cells in one state are coloured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StateColour {
    Fixed(Colour),
    /// The theme gives the colour, from the cell's shade.
    Themed,
    /// Like `Themed`, for History's state that marks a dead cell as having lived.
    Trail,
}

/// A theme, together with how each state of a rule is coloured.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    pub theme: Theme,
    /// How each state is coloured. The list is empty if the rule has two states.
    pub state_colours: Vec<StateColour>,
}

/// Each theme's colours for rules with dying states: alive, first dying, last dying, died and dead.
/// If the first dying colour is `None`, it is one step from alive towards the last.
#[rustfmt::skip]
const DECAYING: [(u32, Option<u32>, u32, u32, u32); 20] = [
    (0xFFFFFF, None,           0x404040, 0x000000, 0x000000),
    (0x00FFFF, None,           0x0000FF, 0x000080, 0x00002F),
    (0xFF9000, None,           0xF00000, 0xA00000, 0x200000),
    (0x00FFFF, None,           0x00C000, 0x008000, 0x001800),
    (0xFFFF00, None,           0xC04040, 0x800080, 0x002F00),
    (0xF0F0F0, None,           0xA0A0A0, 0x686868, 0x101010),
    (0x000000, None,           0xC0C0C0, 0xFFFFFF, 0xFFFFFF),
    (0x0000FF, None,           0x00FFFF, 0x00C0C0, 0xF0F0F0),
    (0xF0F0F0, Some(0xF0F0F0), 0xF0F0F0, 0xF0F0F0, 0xF0F0F0),
    (0xFFFFFF, Some(0xA0A0A0), 0xA0A0A0, 0xA00000, 0xA00000),
    (0x10FF10, None,           0x0080A0, 0x0000A0, 0x000060),
    (0xFFFF00, None,           0xFF0000, 0x800000, 0x400000),
    (0xFF0000, None,           0xFFFF00, 0x303030, 0x303030),
    (0xFFFF00, None,           0x00FF00, 0x000000, 0x000000),
    (0x000000, Some(0x028102), 0x60C08B, 0xA0DDCC, 0xA0DDCC),
    (0xFFAA00, None,           0xFF5500, 0x36393E, 0x36393E),
    (0x000080, None,           0x000040, 0xFFFFFF, 0xFFFFFF),
    (0xFFFF00, None,           0x404080, 0x000080, 0x00002F),
    (0xF0F0F0, None,           0xA0A0A0, 0x404040, 0x181818),
    (0x000000, Some(0x303030), 0x808080, 0xC0DCFF, 0xFFDCC0),
];

const GOLLY_THEME: usize = 12;
const GENERATIONS_THEME: usize = 11;

/// The colours of the dying states, which are 2 and up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dying {
    pub first: Option<Colour>,
    pub last: Colour,
}

/// Whether `rule` has dying states.
pub fn has_dying_states(rule: &Rule) -> bool {
    rule.states() > 2 && matches!(rule.family(), Family::Generations | Family::Ranged)
}

/// The theme that `rule` has if a script names none.
pub fn default_for(rule: &Rule) -> usize {
    match rule.family() {
        _ if has_dying_states(rule) => GENERATIONS_THEME,
        Family::History => 10,
        Family::Margolus => 17,
        Family::Particles => 18,
        _ => 1,
    }
}

/// Whether themes apply to `rule`. Other rules have colours that carry a meaning.
pub fn takes_themes(rule: &Rule) -> bool {
    rule.states() == 2
        || has_dying_states(rule)
        || matches!(rule.family(), Family::History | Family::Particles)
}

impl Theme {
    /// Theme `number` in its form for `rule`.
    pub fn for_rule(number: usize, rule: &Rule) -> Theme {
        let theme = THEMES[number];
        if rule.family() == Family::History && number == GOLLY_THEME {
            let alive = rgb(0x00FF00);
            let dead = rgb(0x000080);
            return Theme { born: alive, alive, died: dead, dead, ..theme };
        }
        if !has_dying_states(rule) {
            return theme;
        }
        let is_reversed = number == GOLLY_THEME && rule.family() == Family::Ranged;
        let (alive, first, last, ..) =
            DECAYING[if is_reversed { GENERATIONS_THEME } else { number }];
        let (.., died, dead) = DECAYING[number];
        let dying = Dying { first: first.map(rgb), last: rgb(last) };
        Theme {
            born: rgb(alive),
            alive: rgb(alive),
            dying,
            died: rgb(died),
            dead: rgb(dead),
            ..theme
        }
    }

    fn dying_colour(&self, state: u16, states: u16) -> Colour {
        let Dying { first, last } = self.dying;
        let step = |from: u8, to: u8| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) / f32::from(states - 2)) as u8
        };
        let automatic = Colour::new(
            step(self.born.red, last.red),
            step(self.born.green, last.green),
            step(self.born.blue, last.blue),
        );
        let share = if states == 3 { 1.0 } else { f32::from(state - 2) / f32::from(states - 3) };
        blend(first.unwrap_or(automatic), last, share)
    }
}

impl Palette {
    pub fn themed(theme: Theme, rule: &Rule) -> Palette {
        let states = rule.states();
        let ink = |state: u16| match (rule.family(), state) {
            (_, 0) | (Family::History, 1) => StateColour::Themed,
            (Family::History, 2) => StateColour::Trail,
            (_, 1) if has_dying_states(rule) => StateColour::Fixed(theme.born),
            _ if has_dying_states(rule) => StateColour::Fixed(theme.dying_colour(state, states)),
            _ => StateColour::Fixed(rule.style().colours[usize::from(state)]),
        };
        Palette { theme, state_colours: (0..states).filter(|_| states > 2).map(ink).collect() }
    }

    /// This palette with `share` of `other` mixed in, for fading between themes.
    pub fn blended(&self, other: &Palette, share: f32) -> Palette {
        let mut mixed = self.clone();
        let own = &mut mixed.theme;
        let theirs = other.theme;
        for (own, theirs) in [
            (&mut own.born, theirs.born),
            (&mut own.alive, theirs.alive),
            (&mut own.died, theirs.died),
            (&mut own.dead, theirs.dead),
            (&mut own.unoccupied, theirs.unoccupied),
            (&mut own.lines.minor, theirs.lines.minor),
            (&mut own.lines.major, theirs.lines.major),
        ] {
            *own = blend(*own, theirs, share);
        }
        for state_colours in mixed.state_colours.iter_mut().zip(&other.state_colours) {
            if let (StateColour::Fixed(own), StateColour::Fixed(theirs)) = state_colours {
                *own = blend(*own, *theirs, share);
            }
        }
        mixed
    }

    /// The rule's own colours, with no ages or trails.
    pub fn of_rule(rule: &Rule) -> Palette {
        let colours = &rule.style().colours;
        let lines: Lines = if is_light(colours[0]) { ON_LIGHT } else { ON_DARK };
        let theme = Theme { lines, ..Theme::of_two_colours(colours[1], colours[0]) };
        let state_colours = [StateColour::Themed]
            .into_iter()
            .chain(colours[1..].iter().copied().map(StateColour::Fixed));
        Palette { theme, state_colours: state_colours.filter(|_| colours.len() > 2).collect() }
    }
}
