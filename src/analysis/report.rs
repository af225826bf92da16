//! Words an `Identity` as text and as JSON.

use glam::I64Vec2;
use serde_json::{Value, json};

use super::{Cycle, Identity};
use crate::rule::Tiling;

impl Identity {
    /// The answer in a few words.
    pub fn headline(&self) -> String {
        let kind = self.kind();
        match (self, self.generations()) {
            (Identity::Empty(_), 0) => "No cells are alive".to_owned(),
            (Identity::Empty(_), 1) => "Dies out after 1 generation".to_owned(),
            (Identity::Empty(_), count) => format!("Dies out after {count} generations"),
            (Identity::Unknown(_), count) => format!("No repeat found in {count} generations"),
            (_, 0)
            | (Identity::Settles(_) | Identity::GrowsRegularly(_) | Identity::Grows(_), _) => {
                kind[..1].to_uppercase() + &kind[1..]
            }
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
