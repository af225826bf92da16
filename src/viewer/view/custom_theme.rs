//! The theme that a script's COLOR commands make.

use crate::rule::{Family, Rule};
use crate::script::{Colours, Target};
use crate::theme::{self, Palette, StateColour, Theme};

/// Theme number `base`, or with `None` the rule's own colours, changed by the script's `colours`.
pub fn palette(colours: &Colours, base: Option<usize>, rule: &Rule) -> Palette {
    let own = Palette::of_rule(rule);
    let mut theme = base.map_or(own.theme, |number| Theme::for_rule(number, rule));
    theme.dying.first = colours.get(Target::Dying);
    for (&target, &colour) in &colours.0 {
        match target {
            // A rule's own colours do not fade, so one colour replaces both ends of the fade.
            Target::Background if base.is_none() => {
                theme.unoccupied = colour;
                theme.died = colour;
                theme.dead = colour;
            }
            Target::Alive if base.is_none() || theme::has_dying_states(rule) => {
                theme.born = colour;
                theme.alive = colour;
            }
            Target::State(2) if rule.family() == Family::History => {
                theme.died = colour;
                theme.dead = colour;
            }
            Target::Background => theme.unoccupied = colour,
            Target::Alive => theme.born = colour,
            Target::AliveRamp => theme.alive = colour,
            Target::Dead => theme.died = colour,
            Target::DeadRamp => theme.dead = colour,
            Target::DyingRamp => theme.dying.last = colour,
            Target::Grid => theme.lines.minor = colour,
            Target::GridMajor => theme.lines.major = colour,
            _ => {}
        }
    }
    let mut palette =
        if base.is_some() { Palette::themed(theme, rule) } else { Palette { theme, ..own } };
    for (state, ink) in (0..=u8::MAX).zip(&mut palette.state_colours) {
        *ink = colours.get(Target::State(state)).map_or(*ink, StateColour::Fixed);
    }
    palette
}
