//! What a pattern has been found to be.

use glam::{DVec2, I64Vec2};

use super::Census;
use crate::base::geometry::Rect;

#[derive(Clone, Debug, PartialEq)]
pub enum Identity {
    /// No cell is left after this many generations.
    Empty(u64),
    /// The whole pattern repeats, in place or moved.
    Repeats(Cycle),
    /// It becomes objects that never meet again, and that do not all move together.
    Settles(Ash),
    /// It is a gun or a puffer.
    GrowsRegularly(RegularGrowth),
    /// It grows steadily in some other way.
    Grows(Growth),
    /// The search ended before it had an answer.
    Unknown(Progress),
}

/// How far a search has got, and what the pattern was like then.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub generations: u64,
    /// The population and the size of the bounding box, unless the search never began.
    pub outline: Option<(u128, I64Vec2)>,
}

/// The measurements of a still life, an oscillator or a spaceship.
#[derive(Clone, Debug, PartialEq)]
pub struct Cycle {
    /// The generations before the pattern starts to repeat.
    pub settles: u64,
    pub period: u64,
    pub displacement: I64Vec2,
    /// The lowest and the highest population of any phase.
    pub population: [u64; 2],
    /// The greatest width and height of any phase.
    pub size: I64Vec2,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    pub apgcode: Option<String>,
    pub figures: Box<super::Figures>,
    /// Only an oscillator under a rule of two states has maps, and only if it is not too large.
    pub maps: Option<std::sync::Arc<super::Maps>>,
    /// The population in the generation in which the pattern starts to repeat.
    pub final_population: u64,
    /// `None` if there was no time to take it, or the rule's objects cannot be separated.
    pub census: Option<Census>,
}

/// What is left of a pattern that settles. All of it has been proved from the cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Ash {
    /// The first generation from which only objects that never meet again are left.
    pub lifespan: u64,
    /// The population in that generation, with the escaping ships.
    pub final_population: u64,
    /// `None` if there was no time to take it.
    pub census: Option<Census>,
    /// The box round every phase of the objects that stay in place, if there are any.
    pub stationary: Option<Rect>,
}

/// How far an answer has been shown to be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// The cells were seen to repeat over consecutive periods, and the pattern went on as predicted
    /// until all of its parts had had time to meet.
    Confirmed,
    /// Only the population has been seen to behave so, or there was no time to finish checking.
    Likely,
}

/// A gun or a puffer.
#[derive(Clone, Debug, PartialEq)]
pub struct RegularGrowth {
    /// Whether the source stays in place. Otherwise it is a puffer, a rake or a wickstretcher.
    pub is_gun: bool,
    /// The generation from which the population grows regularly.
    pub starts_at: u64,
    pub period: u64,
    /// The cells gained in a period. If that differs between phases, it is the least gain.
    pub growth: u64,
    /// How far the corners of the bounding box move in `generations`, in the long run. The west and
    /// north edges are the x and y of `min`, and the east and south edges those of `max`.
    pub edges: EdgeMotion,
    /// The gun or the puffer's engine, if the pattern has just one that could be told apart.
    pub source: Option<Source>,
    /// What is emitted or left behind in each period. It is empty if that is not separate objects.
    pub output: Vec<Output>,
    pub certainty: Certainty,
    /// The last generation in which the pattern was seen to be as predicted.
    pub checked_to: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EdgeMotion {
    pub min: I64Vec2,
    pub max: I64Vec2,
    pub generations: u64,
}

/// The part of a gun or a puffer that makes its output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    /// How far it moves in a period, which is zero for a gun.
    pub displacement: I64Vec2,
    /// The box round it in `generation`.
    pub area: Rect,
    pub generation: u64,
}

/// Objects of one kind that a gun or a puffer makes, and that all go the same way.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// One of the objects. Its displacement says which way they go, and is zero if they stay.
    pub object: super::Object,
    /// How many are made in a period.
    pub count: u64,
}

/// Growth that is steady but not that of a gun or a puffer. It is never more than likely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Growth {
    /// The population grows as about the generation to this power: 2 for a breeder.
    pub order: f64,
    /// The period with which the population follows its formula exactly, if it does.
    pub period: Option<u64>,
    /// The last generation that was looked at.
    pub checked_to: u64,
}

/// The greatest common divisor.
pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple, or `u64::MAX` if that is too large.
pub fn lcm(a: u64, b: u64) -> u64 {
    (a / gcd(a, b)).saturating_mul(b)
}

impl Cycle {
    /// The velocity, in cells per generation.
    pub fn velocity(&self) -> DVec2 {
        self.displacement.as_dvec2() / self.period as f64
    }
}

impl Identity {
    pub fn kind(&self) -> &'static str {
        match self {
            Identity::Empty(_) => "empty",
            Identity::Unknown(_) => "unknown",
            Identity::Settles(_) => "settles",
            Identity::GrowsRegularly(RegularGrowth { is_gun: true, .. }) => "gun",
            Identity::GrowsRegularly(_) => "puffer",
            Identity::Grows(_) => "grows",
            Identity::Repeats(cycle) if cycle.displacement != I64Vec2::ZERO => "spaceship",
            Identity::Repeats(Cycle { period: 1, .. }) => "still life",
            Identity::Repeats(_) => "oscillator",
        }
    }

    pub fn cycle(&self) -> Option<&Cycle> {
        if let Identity::Repeats(cycle) = self { Some(cycle) } else { None }
    }

    pub fn spaceship(&self) -> Option<&Cycle> {
        self.cycle().filter(|cycle| cycle.displacement != I64Vec2::ZERO)
    }

    /// The generations until the pattern dies or starts to repeat, or else how many were searched.
    pub fn generations(&self) -> u64 {
        match *self {
            Identity::Empty(count)
            | Identity::Unknown(Progress { generations: count, .. })
            | Identity::Settles(Ash { lifespan: count, .. })
            | Identity::GrowsRegularly(RegularGrowth { starts_at: count, .. })
            | Identity::Grows(Growth { checked_to: count, .. })
            | Identity::Repeats(Cycle { settles: count, .. }) => count,
        }
    }
}
