//! The colours, names and icons of a rule's states.

use palette::{FromColor, Hsv, Mix, Srgb};

use super::definition::Family;
use super::icons::{Icons, Shape};

#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    /// One for each state.
    pub colours: Vec<Srgb<u8>>,
    /// Whether a rule file chose any of them.
    pub has_own_colours: bool,
    /// The states that have names.
    pub names: Vec<(u8, String)>,
    pub icons: Option<Icons>,
    /// Why the icons of a rule file could not be read.
    pub icon_fault: Option<String>,
}

const HISTORY: &[u32] = &[0x303030, 0x00FF00, 0x000080, 0xD8FFD8, 0xFF0000, 0xFFFF00, 0x606060];

#[rustfmt::skip]
const SUPER: &[u32] = &[
    0x303030, 0x00FF00, 0x0000A0, 0xFFD8FF, 0xFF0000, 0xFFFF00, 0x606060, 0xFF69B4, 0x800080,
    0x00BFFF, 0x004080, 0x40E0D0, 0x008040, 0xFFFFFF, 0xFF6347, 0xFA8072, 0xDB7093, 0xFFA500,
    0xF5DEB3, 0x00FFFF, 0xC0C0C0, 0xC0FF80, 0xFFB6C1, 0x00FF7F, 0x010101, 0xFF007F,
];

#[rustfmt::skip]
const INVESTIGATOR: &[u32] = &[
    0x000000, 0x00EC5B, 0x00C0FE, 0xFE0000, 0xFEFEFE, 0x4B4B4B, 0xEF29FE, 0x400080, 0xFEE600,
    0x968000, 0x82C800, 0x007828, 0xFE8C00, 0x8C4600, 0x0000FE, 0xC0C0C0, 0x808080, 0xFE708C,
    0xAE00A8, 0x00987F, 0x00493B,
];

#[rustfmt::skip]
const JVN: &[u32] = &[
    0x303030, 0xFF0000, 0xFF7D00, 0xFF9619, 0xFFAF32, 0xFFC84B, 0xFFE164, 0xFFFA7D, 0xFBFF00,
    0x5959FF, 0x6A6AFF, 0x7A7AFF, 0x8B8BFF, 0x1BB01B, 0x24C824, 0x49FF49, 0x6AFF6A, 0xEB2424,
    0xFF3838, 0xFF4949, 0xFF5959, 0xB938FF, 0xBF49FF, 0xC559FF, 0xCB6AFF, 0x00FF80, 0xFF8040,
    0xFFFF80, 0x21D7D7, 0x1BB0B0, 0x189C9C, 0x158989,
];

#[rustfmt::skip]
const PARTICLES: &[u32] = &[
    0x000000, 0xFF0000, 0x00FF00, 0x808000, 0x1010FF, 0x800080, 0x008080, 0x606060, 0xFFFF00,
    0xFF8000, 0x80FF00, 0xAAAA00, 0x909090, 0xAA5555, 0x55802B, 0x808040,
];

const HISTORY_NAMES: &str = "dead,alive,history,mark1,markoff,mark2,kill";

const SUPER_NAMES: &str = "dead,on,off,marked on trail,marked off trail,marked on alt,boundary,\
    marked on no-trail,marked off no-trail,on trail 2,off trail 2,on trail 3,off trail 3,\
    on no-trail 1,off disappearing,on no-trail 2,off vanishing,on no-trail 3,off cycling 1,\
    on no-trail 4,off cycling 2,on no-trail 5,off cycling 3,on no-trail 6,hidden,on no-trail 7";

const INVESTIGATOR_NAMES: &str = "off,on,killer on,killer off,eternal on,eternal off,p2 killer on,\
    p2 killer off,egg on,egg off,p2 on,p2 off,p2 egg on,p2 egg off,inverter,catalyst,\
    catalyst killer,on births,off births,on p2 births,off p2 births";

const PARTICLE_NAMES: &str = "dead,N,E,NE,S,NS,ES,NES,W,NW,EW,NEW,SW,NSW,ESW,NESW";

impl Style {
    /// Golly's colours, for the families that Golly has.
    pub fn standard(family: Family, states: u16) -> Style {
        let mut style = Style {
            colours: vec![Srgb::from(0x303030); states.into()],
            has_own_colours: false,
            names: standard_names(family, states),
            icons: (family == Family::Jvn).then_some(Icons::Shape(Shape::Circuitry)),
            icon_fault: None,
        };
        let (red, yellow) = (Srgb::from(0xFF0000), Srgb::from(0xFFFF00));
        match family {
            Family::Plain | Family::Margolus => style.list(&[0x303030, 0xFFFFFF]),
            Family::Wolfram => style.list(&[0x303030, 0xFFFFFF, 0x808080]),
            Family::Generations | Family::Table => style.shade(red, yellow),
            Family::Ranged => style.shade(yellow, red),
            Family::History => style.list(HISTORY),
            Family::Super => style.list(SUPER),
            Family::Investigator => style.list(INVESTIGATOR),
            Family::Jvn => style.list(JVN),
            Family::Particles => style.list(PARTICLES),
            Family::Still => {
                // Turning by the golden angle keeps nearby states apart.
                for (state, colour) in (0u16..).zip(&mut style.colours[1..]) {
                    let hue =
                        Hsv::new(137.5 * f32::from(state), 0.8 - 0.2 * f32::from(state % 3), 1.0);
                    *colour = Srgb::from_color(hue).into_format();
                }
            }
        }
        style
    }

    fn list(&mut self, colours: &[u32]) {
        self.colours.iter_mut().zip(colours).for_each(|(colour, &hex)| *colour = Srgb::from(hex));
    }

    /// Gives the states from 1 up a gradient.
    pub(super) fn shade(&mut self, first: Srgb<u8>, last: Srgb<u8>) {
        let steps = (self.colours.len() - 2).max(1) as f32;
        for (step, colour) in self.colours[1..].iter_mut().enumerate() {
            *colour = first
                .into_format::<f32>()
                .mix(last.into_format(), step as f32 / steps)
                .into_format();
        }
    }
}

fn standard_names(family: Family, states: u16) -> Vec<(u8, String)> {
    let listed = match family {
        Family::Table | Family::Jvn | Family::Still => return Vec::new(),
        Family::History => HISTORY_NAMES,
        Family::Super => SUPER_NAMES,
        Family::Investigator => INVESTIGATOR_NAMES,
        Family::Particles => PARTICLE_NAMES,
        _ => "dead,alive",
    };
    let names = listed.split(',').map(str::to_owned).chain((1..).map(|n| format!("dying {n}")));
    (0..=(states - 1) as u8).zip(names).collect()
}
