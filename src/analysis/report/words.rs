//! Reports an `Identity` in words.

use super::motion::Motion;
use crate::analysis::{
    Census, Certainty, Cycle, Growth, Identity, Object, Progress, RegularGrowth,
};
use crate::rule::Tiling;

/// A figure's name, and its value if it applies.
type Row = (&'static str, Option<String>);

impl Identity {
    /// The answer in a few words.
    pub fn headline(&self) -> String {
        let kind = self.kind();
        let article = if kind.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        let time = counted(self.generations(), "generation");
        match self {
            Identity::Empty(0) => "No cells are alive".to_owned(),
            Identity::Empty(_) => format!("Dies out after {time}"),
            Identity::Unknown(_) => format!("No repeat found in {time}"),
            Identity::Settles(ash) if ash.lifespan == 0 => "Objects that never meet".to_owned(),
            Identity::Settles(_) => format!("Settles after {time}"),
            Identity::Grows(growth) => match growth.order_name() {
                Some(name) => format!("Probably {name} growth"),
                None => "Probably grows for ever".to_owned(),
            },
            Identity::GrowsRegularly(RegularGrowth { certainty: Certainty::Likely, .. }) => {
                format!("Probably {article} {kind}")
            }
            Identity::Repeats(Cycle { settles: 1.., .. }) => format!("Becomes {article} {kind}"),
            Identity::Repeats(_) | Identity::GrowsRegularly(_) => {
                kind[..1].to_uppercase() + &kind[1..]
            }
        }
    }

    /// The headline with the chief figures, on one line.
    pub fn summary(&self, tiling: Tiling) -> String {
        let (period, motion) = match self {
            Identity::Repeats(cycle) => {
                ((cycle.heat > 0.0).then_some(cycle.period), Motion::of_cycle(cycle))
            }
            Identity::GrowsRegularly(growth) => (Some(growth.period), Motion::of_engine(growth)),
            _ => (None, None),
        };
        let parts = [
            Some(self.headline()),
            period.map(|period| format!("period {period}")),
            motion.map(|motion| speed(motion, tiling)),
            self.listed_census().map(|census| counted(total(census), "object")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The figures that apply, with their names. A census is summed up, but not listed.
    pub fn rows(&self, tiling: Tiling) -> Vec<(&'static str, String)> {
        let rows = match self {
            Identity::Empty(_) => Vec::new(),
            Identity::Unknown(Progress { outline, .. }) => vec![
                ("population", outline.map(|(population, _)| format!("{population} by then"))),
                ("box", outline.map(|(_, size)| format!("{}×{} by then", size.x, size.y))),
            ],
            Identity::Repeats(cycle) => rows_of_cycle(cycle, tiling),
            Identity::Settles(ash) => vec![
                ("population", Some(ash.final_population.to_string())),
                ("objects", ash.census.as_ref().map(census_summary)),
            ],
            Identity::GrowsRegularly(growth) => rows_of_regular_growth(growth, tiling),
            Identity::Grows(growth) => rows_of_growth(growth),
        };
        rows.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    /// The census, if it says more than the figures do: one object alone is not listed.
    pub fn listed_census(&self) -> Option<&Census> {
        match self {
            Identity::Repeats(cycle) => cycle.census.as_ref().filter(|census| total(census) > 1),
            Identity::Settles(ash) => ash.census.as_ref(),
            _ => None,
        }
    }
}

impl Object {
    /// The object's name and its apgcode, or what can be said of it without them.
    pub fn description(&self) -> String {
        let cells = counted(self.cells.len() as u64, "cell");
        match (self.name(), &self.apgcode) {
            (Some(name), Some(code)) => format!("{name} ({code})"),
            (Some(name), None) => name.to_owned(),
            (None, Some(code)) => code.clone(),
            _ if Motion::of_object(self).is_some() => {
                format!("p{} spaceship of {cells}", self.period)
            }
            _ if self.period == 1 => format!("still life of {cells}"),
            _ => format!("p{} oscillator of {cells}", self.period),
        }
    }
}

fn rows_of_cycle(cycle: &Cycle, tiling: Tiling) -> Vec<Row> {
    let figures = &cycle.figures;
    let motion = Motion::of_cycle(cycle);
    let changes = cycle.heat > 0.0;
    let [lowest, highest] = cycle.population;
    let counts_dying_cells = [figures.alive.min, figures.alive.max] != cycle.population;
    let alive = range(figures.alive.min, figures.alive.max);
    let modulus = figures.modulus.as_ref().map(|modulus| match &modulus.transform {
        Some(transform) => format!("{} ({transform})", modulus.generations),
        None => modulus.generations.to_string(),
    });
    let heat = figures.heat.filter(|heat| heat.min != heat.max || heat.mean() != cycle.heat);
    let temperature = cycle.temperature().zip(cycle.rotor_temperature());
    let volatility = cycle.volatility().map(|volatility| match cycle.strict_volatility() {
        Some(strict) => format!("{}, strictly {}", rounded(volatility, 2), rounded(strict, 2)),
        None => rounded(volatility, 2),
    });
    let census = cycle.census.as_ref().filter(|census| total(census) > 1);
    vec![
        ("after", (cycle.settles > 0).then(|| counted(cycle.settles, "generation"))),
        ("period", changes.then(|| cycle.period.to_string())),
        ("mod", modulus),
        ("displacement", motion.map(displacement)),
        ("speed", motion.map(|motion| speed(motion, tiling))),
        ("population", Some(range(lowest, highest))),
        ("alive", counts_dying_cells.then_some(alive)),
        (
            "mean alive",
            (figures.alive.min != figures.alive.max).then(|| rounded(figures.alive.mean(), 1)),
        ),
        ("box", Some(format!("{}×{}", cycle.size.x, cycle.size.y))),
        (
            "all phases",
            (figures.extent != cycle.size)
                .then(|| format!("{}×{}", figures.extent.x, figures.extent.y)),
        ),
        ("density", cycle.density().map(|density| rounded(density, 3))),
        ("heat", changes.then(|| rounded(cycle.heat, 2))),
        ("heat range", heat.map(|heat| range(heat.min, heat.max))),
        ("rotor", figures.active.map(|active| active.rotor.to_string())),
        ("stator", figures.active.map(|active| active.stator.to_string())),
        (
            "temperature",
            temperature.map(|(whole, rotor)| {
                format!("{}, in the rotor {}", rounded(whole, 2), rounded(rotor, 2))
            }),
        ),
        ("volatility", volatility),
        ("apgcode", cycle.apgcode.clone()),
        ("objects", census.map(census_summary)),
    ]
}

fn rows_of_regular_growth(growth: &RegularGrowth, tiling: Tiling) -> Vec<Row> {
    let engine = Motion::of_engine(growth);
    let edges = growth.edges.speeds().map(|(name, speed)| format!("{name} {speed}"));
    let mut rows = vec![
        ("after", (growth.starts_at > 0).then(|| counted(growth.starts_at, "generation"))),
        ("period", Some(growth.period.to_string())),
        ("displacement", engine.map(displacement)),
        ("speed", engine.map(|engine| speed(engine, tiling))),
        ("heading", engine.and_then(|engine| engine.heading(tiling))),
        ("growth", Some(format!("{} a period", counted(growth.growth, "cell")))),
    ];
    rows.extend(growth.output.iter().map(|output| {
        let objects = format!("{} × {}", output.count, output.object.description());
        match Motion::of_object(&output.object) {
            Some(motion) => {
                let way = motion.heading(tiling).unwrap_or_else(|| displacement(motion));
                ("emits", Some(format!("{objects}, {way} at {}", motion.speed())))
            }
            None => ("leaves", Some(objects)),
        }
    }));
    rows.push(("edges", Some(edges.join(", "))));
    rows.push(("checked to", Some(format!("generation {}", growth.checked_to))));
    rows
}

fn rows_of_growth(growth: &Growth) -> Vec<Row> {
    vec![
        ("order", Some(format!("about {}", rounded(growth.order, 2)))),
        ("period", growth.period.map(|period| period.to_string())),
        ("checked to", Some(format!("generation {}", growth.checked_to))),
    ]
}

fn total(census: &Census) -> u64 {
    census.entries.iter().map(|(_, count)| count).sum()
}

fn census_summary(census: &Census) -> String {
    format!("{}, of {}", total(census), counted(census.entries.len() as u64, "kind"))
}

fn displacement(motion: Motion) -> String {
    format!("({}, {})", motion.displacement.x, motion.displacement.y)
}

fn speed(motion: Motion, tiling: Tiling) -> String {
    match motion.full_direction(tiling) {
        Some(direction) => format!("{} {direction}", motion.speed()),
        None => motion.speed(),
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn range(lowest: u64, highest: u64) -> String {
    if lowest == highest { lowest.to_string() } else { format!("{lowest} to {highest}") }
}

/// Writes `value` with at most this many decimal `places`. A half is rounded up, as on LifeWiki.
fn rounded(value: f64, places: i32) -> String {
    let scale = 10f64.powi(places);
    ((value * scale).round() / scale).to_string()
}
