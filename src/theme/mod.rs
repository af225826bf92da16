//! Colour themes, which turn cells' shades and states into colours.

mod states;

use palette::{Mix, Srgb};

pub use states::{Dying, Palette, StateColour, default_for, has_dying_states, takes_themes};

use crate::engine::shade;

pub type Colour = Srgb<u8>;

pub const fn rgb(hex: u32) -> Colour {
    Srgb::new((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// Parses exactly six hexadecimal digits. They are checked first because `palette` panics on some
/// other strings of that length.
pub fn from_hex(digits: &str) -> Option<Colour> {
    (digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
        .then(|| digits.parse().ok())?
}

/// The colour of the rim round a bounded grid.
pub const RIM: Colour = rgb(0x808080);

/// The colours of a theme. A live cell fades from `born` to `alive`, and a dead one from `died` to
/// `dead`. Cells that have never lived are `unoccupied`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    pub name: &'static str,
    pub born: Colour,
    pub alive: Colour,
    /// The colours of the dying states, which only rules such as Generations have.
    pub dying: Dying,
    pub died: Colour,
    pub dead: Colour,
    pub unoccupied: Colour,
    pub lines: Lines,
}

/// The colours of a theme's grid lines, and how many cells apart the major ones are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lines {
    pub minor: Colour,
    pub major: Colour,
    pub major_interval: u32,
}

const fn lines(minor: u32, major: u32, major_interval: u32) -> Lines {
    Lines { minor: rgb(minor), major: rgb(major), major_interval }
}

const ON_DARK: Lines = lines(0x505050, 0x707070, 10);
const ON_LIGHT: Lines = lines(0xE5E5E5, 0xD1D1D1, 10);

const fn theme(name: &'static str, colours: [u32; 5], lines: Lines) -> Theme {
    let [born, alive, died, dead, unoccupied] = colours;
    let born = rgb(born);
    let alive = rgb(alive);
    let died = rgb(died);
    let dead = rgb(dead);
    Theme {
        name,
        born,
        alive,
        dying: Dying { first: None, last: died },
        died,
        dead,
        unoccupied: rgb(unoccupied),
        lines,
    }
}

/// How many of [`THEMES`], from the first, Golly's LifeViewer has. The rest are the web
/// LifeViewer's.
pub const CLASSIC_THEMES: usize = 10;

pub const DEFAULT_MAJOR_INTERVAL: u32 = 10;

#[rustfmt::skip]
pub const THEMES: [Theme; 20] = [
    //                    born      alive     died      dead      unoccupied
    theme("Mono",        [0xFFFFFF, 0xFFFFFF, 0x000000, 0x000000, 0x000000], ON_DARK),
    theme("Blues",       [0x00FFFF, 0xFFFFFF, 0x0000FF, 0x00002F, 0x000000], ON_DARK),
    theme("Fire",        [0xFF9000, 0xFFFF00, 0xA00000, 0x200000, 0x000000], ON_DARK),
    theme("Poison",      [0x00FFFF, 0xFFFFFF, 0x008000, 0x001800, 0x000000], ON_DARK),
    theme("Yellow",      [0xFFFF00, 0xFFFFFF, 0x800080, 0x002F00, 0x002080], ON_DARK),
    theme("Gray",        [0xB0B0B0, 0xFFFFFF, 0x686868, 0x101010, 0x000000], ON_DARK),
    theme("Inverse",     [0x000000, 0x000000, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF], ON_LIGHT),
    theme("Day",         [0x0000FF, 0x000000, 0x00FFFF, 0xF0F0F0, 0xFFFFFF], ON_LIGHT),
    theme("Occupied",    [0xF0F0F0, 0xF0F0F0, 0xF0F0F0, 0xF0F0F0, 0x000000], ON_DARK),
    theme("Red",         [0xF0F0F0, 0xF0F0F0, 0xA00000, 0xA00000, 0x000000], ON_DARK),
    theme("LifeHistory", [0x00F000, 0x10FF10, 0x0000A0, 0x000060, 0x000000], ON_DARK),
    theme("Generations", [0xFFFF00, 0xFFFFFF, 0xFF0000, 0x400000, 0x000000], ON_DARK),
    theme("Golly",       [0xFFFFFF, 0xFFFFFF, 0x303030, 0x303030, 0x303030], ON_DARK),
    theme("MCell",       [0xFFFF00, 0xFFFF00, 0x000000, 0x000000, 0x000000], lines(0x400000, 0x630301, 5)),
    theme("Catagolue",   [0x000000, 0x000000, 0xA0DDCC, 0xA0DDCC, 0xC0FFEE], lines(0xA0DDCC, 0xA0DDCC, 0)),
    theme("Caterer",     [0xFFFFFF, 0xFFFFFF, 0x36393E, 0x36393E, 0x36393E], lines(0x000000, 0x000000, 0)),
    theme("Life32",      [0x000080, 0x000080, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF], lines(0xC0C0C0, 0x808080, 5)),
    theme("Margolus",    [0xFFFF00, 0xFFFFFF, 0x000080, 0x00002F, 0x000000], lines(0x404080, 0x2020FF, 2)),
    theme("PCA",         [0xB0B0B0, 0xF0F0F0, 0x404040, 0x181818, 0x000000], ON_DARK),
    theme("Book",        [0x000000, 0x000000, 0xC0DCFF, 0xFFDCC0, 0xFFFFFF], lines(0xC0C0C0, 0xD1D1D1, 0)),
];

/// How many generations a cell's colour takes to fade after its birth (`age`) and after its death
/// (`history`).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fades {
    pub age: u8,
    pub history: u8,
}

impl Fades {
    pub const FULL: Fades =
        Fades { age: shade::LONG_ALIVE - shade::JUST_BORN, history: shade::JUST_DIED };
}

impl Theme {
    /// A theme with no history, whose grid lines stand out from `dead`.
    pub fn of_two_colours(alive: Colour, dead: Colour) -> Theme {
        let contrast = if is_light(dead) { rgb(0x000000) } else { rgb(0xFFFFFF) };
        let lines = Lines {
            minor: blend(dead, contrast, 0.16),
            major: blend(dead, contrast, 0.3),
            ..ON_DARK
        };
        Theme {
            name: "Custom",
            born: alive,
            alive,
            died: dead,
            dead,
            unoccupied: dead,
            lines,
            ..THEMES[0]
        }
    }

    /// The colour of `shade`, or `None` where the background shows.
    pub fn colour(&self, shade: u8, fades: Fades) -> Option<Colour> {
        let along = |from: u8, length: u8| {
            if length == 0 {
                0.0
            } else {
                (f32::from(shade.abs_diff(from)) / f32::from(length)).min(1.0)
            }
        };
        match shade {
            shade::NEVER_LIVED => None,
            shade::LONG_DEAD..=shade::JUST_DIED => Some(blend(
                self.died,
                self.dead,
                along(shade::JUST_DIED, fades.history.checked_sub(1)?),
            )),
            _ => Some(blend(self.born, self.alive, along(shade::JUST_BORN, fades.age))),
        }
    }

    /// White, or a dark grey where the background is too light for that.
    pub fn star_colour(&self) -> Colour {
        if is_light(self.unoccupied) { rgb(0x303040) } else { rgb(0xFFFFFF) }
    }
}

/// Interpolates linearly between two colours' sRGB values, which is how themes are defined.
pub fn blend(from: Colour, to: Colour, share: f32) -> Colour {
    from.into_format::<f32>().mix(to.into_format(), share).into_format()
}

fn is_light(colour: Colour) -> bool {
    use palette::color_difference::Wcag21RelativeContrast;
    colour.into_format::<f32>().relative_luminance().luma > 0.4
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shades_blend_in_straight_lines() {
        let fire = &THEMES[2];
        // 21 generations is a third of the way from FF9000 to FFFF00; 31 is half of the fade.
        for (shade, hex) in
            [(64, 0xFF9000), (85, 0xFFB500), (127, 0xFFFF00), (63, 0xA00000), (32, 0x600000)]
        {
            assert_eq!(fire.colour(shade, Fades::FULL), Some(rgb(hex)), "shade {shade}");
        }
    }
}
