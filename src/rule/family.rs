//! The families of rules, and one table of what each is like.

use super::icons::Shape;

/// The kind of a rule, which decides what its states mean and how they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Two states, and a neighbourhood of cells that touch.
    Plain,
    Generations,
    /// Larger than Life and HROT, whose further states decay as in Generations.
    Ranged,
    History,
    Super,
    Investigator,
    Wolfram,
    Margolus,
    /// Partitioned rules, in which a cell holds up to four particles.
    Particles,
    /// Von Neumann's automaton, and Nobili's and Hutton's versions of it.
    Jvn,
    /// A table or a tree from a rule file.
    Table,
    /// The rule `none`, under which nothing changes.
    Still,
}

/// What the rules of one family have in common.
pub(super) struct Properties {
    pub colours: Colours,
    /// The names of the first states, with commas between. Further states are `dying 1` and so on.
    pub state_names: Option<&'static str>,
    pub icons: Option<Shape>,
    /// Whether two such rules may take turns, as in `B24/S|B35/S`.
    pub can_alternate: bool,
    /// Whether the only bounded grids that it runs on are the plane and the torus.
    pub needs_flat_grid: bool,
}

/// The standard colours of a family's states, each as 0xRRGGBB.
pub(super) enum Colours {
    /// A colour for each state from 0 up.
    Listed(&'static [u32]),
    /// A gradient from state 1 to the last state.
    Gradient(u32, u32),
    /// Hues that keep nearby states apart.
    Distinct,
}

impl Family {
    /// The family's row of the table. The colours are Golly's, for the families that Golly has.
    pub(super) fn properties(self) -> Properties {
        use Colours::{Distinct, Gradient, Listed};
        let named = |colours: Colours, names: &'static str| Properties {
            colours,
            state_names: Some(names),
            icons: None,
            can_alternate: true,
            needs_flat_grid: false,
        };
        let usual = |colours: Colours| named(colours, "dead,alive");
        let unnamed = |colours: Colours| Properties { state_names: None, ..usual(colours) };
        match self {
            Family::Plain => usual(Listed(TWO_STATES)),
            Family::Generations => usual(Gradient(RED, YELLOW)),
            Family::Ranged => Properties { needs_flat_grid: true, ..usual(Gradient(YELLOW, RED)) },
            Family::History => named(Listed(HISTORY), HISTORY_NAMES),
            Family::Super => named(Listed(SUPER), SUPER_NAMES),
            Family::Investigator => named(Listed(INVESTIGATOR), INVESTIGATOR_NAMES),
            Family::Wolfram => usual(Listed(WOLFRAM)),
            Family::Margolus => Properties { needs_flat_grid: true, ..usual(Listed(TWO_STATES)) },
            Family::Particles => {
                Properties { needs_flat_grid: true, ..named(Listed(PARTICLES), PARTICLE_NAMES) }
            }
            Family::Jvn => Properties {
                icons: Some(Shape::Circuitry),
                can_alternate: false,
                ..unnamed(Listed(JVN))
            },
            Family::Table => unnamed(Gradient(RED, YELLOW)),
            Family::Still => Properties { can_alternate: false, ..unnamed(Distinct) },
        }
    }
}

const RED: u32 = 0xFF0000;
const YELLOW: u32 = 0xFFFF00;
const TWO_STATES: &[u32] = &[0x303030, 0xFFFFFF];
const WOLFRAM: &[u32] = &[0x303030, 0xFFFFFF, 0x808080];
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
