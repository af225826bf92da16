//! The result of identifying a pattern, and its wording as text and as JSON.

use glam::{DVec2, I64Vec2};
use serde_json::{Value, json};

use crate::rule::Tiling;

#[derive(Clone, Debug, PartialEq)]
pub enum Identity {
    /// No cell is left after this many generations.
    Empty(u64),
    Repeats(Cycle),
    /// The pattern has not repeated in this many generations.
    Unknown(u64),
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
}

/// The greatest common divisor.
pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Cycle {
    /// The velocity, in cells per generation.
    pub fn velocity(&self) -> DVec2 {
        self.displacement.as_dvec2() / self.period as f64
    }

    /// The speed, written as `c/4`, `2c/5` or `(2,1)c/6`, or `None` if the pattern stays in place.
    pub fn speed(&self) -> Option<String> {
        let steps = self.displacement.abs().as_u64vec2();
        let major = steps.max_element();
        let minor = steps.min_element();
        let divisor = gcd(self.period, major);
        Some(match (major / divisor, self.period / divisor) {
            (0, _) => return None,
            _ if minor != 0 && minor != major => format!("({major},{minor})c/{}", self.period),
            (1, 1) => "c".to_owned(),
            (cells, 1) => format!("{cells}c"),
            (1, time) => format!("c/{time}"),
            (cells, time) => format!("{cells}c/{time}"),
        })
    }

    fn direction(&self, tiling: Tiling) -> Option<&'static str> {
        let steps = self.displacement.abs();
        (tiling == Tiling::Square && steps != I64Vec2::ZERO).then_some(match steps.min_element() {
            0 => "orthogonal",
            minor if minor == steps.max_element() => "diagonal",
            _ => "oblique",
        })
    }
}

impl Identity {
    pub fn kind(&self) -> &'static str {
        match self {
            Identity::Empty(_) => "empty",
            Identity::Unknown(_) => "unknown",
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
    fn generations(&self) -> u64 {
        match *self {
            Identity::Empty(count)
            | Identity::Unknown(count)
            | Identity::Repeats(Cycle { settles: count, .. }) => count,
        }
    }

    /// The answer in a few words.
    pub fn headline(&self) -> String {
        let kind = self.kind();
        match (self, self.generations()) {
            (Identity::Empty(_), 0) => "No cells are alive".to_owned(),
            (Identity::Empty(_), 1) => "Dies out after 1 generation".to_owned(),
            (Identity::Empty(_), count) => format!("Dies out after {count} generations"),
            (Identity::Unknown(_), count) => format!("No repeat found in {count} generations"),
            (_, 0) => kind[..1].to_uppercase() + &kind[1..],
            (Identity::Repeats(cycle), _) => {
                let is_oscillator = cycle.displacement == I64Vec2::ZERO && cycle.period != 1;
                format!("Becomes {} {kind}", if is_oscillator { "an" } else { "a" })
            }
        }
    }

    /// The figures that apply, with their names.
    pub fn rows(&self, tiling: Tiling) -> Vec<(&'static str, String)> {
        let Some(cycle) = self.cycle() else { return Vec::new() };
        let Cycle {
            settles, period, displacement, population: [lowest, highest], size, heat, ..
        } = *cycle;
        let speed = cycle.speed().map(|speed| {
            cycle
                .direction(tiling)
                .map_or(speed.clone(), |direction| format!("{speed} {direction}"))
        });
        let rows = [
            (
                "after",
                (settles > 0).then(|| {
                    format!("{settles} generation{}", if settles == 1 { "" } else { "s" })
                }),
            ),
            ("period", (heat > 0.0).then(|| period.to_string())),
            (
                "displacement",
                speed.as_ref().map(|_| format!("({}, {})", displacement.x, displacement.y)),
            ),
            ("speed", speed),
            (
                "population",
                Some(if lowest == highest {
                    lowest.to_string()
                } else {
                    format!("{lowest} to {highest}")
                }),
            ),
            ("box", Some(format!("{}×{}", size.x, size.y))),
            ("heat", (heat > 0.0).then(|| ((heat * 100.0).round() / 100.0).to_string())),
            ("apgcode", cycle.apgcode.clone()),
        ];
        rows.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    /// The identity as JSON. Users' scripts read the field names, so they must not change.
    pub fn json(&self, tiling: Tiling) -> Value {
        let cycle = self.cycle();
        json!({
            "kind": self.kind(),
            "generations": self.generations(),
            "period": cycle.map(|cycle| cycle.period),
            "displacement": cycle.map(|cycle| json!({"x": cycle.displacement.x, "y": cycle.displacement.y})),
            "speed": cycle.and_then(Cycle::speed),
            "direction": cycle.and_then(|cycle| cycle.direction(tiling)),
            "population": cycle.map(|cycle| json!({"min": cycle.population[0], "max": cycle.population[1]})),
            "box": cycle.map(|cycle| json!({"width": cycle.size.x, "height": cycle.size.y})),
            "heat": cycle.map(|cycle| cycle.heat),
            "apgcode": cycle.and_then(|cycle| cycle.apgcode.as_ref()),
        })
    }
}
