//! Reports an `Identity` as JSON.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::motion::Motion;
use crate::analysis::{CellMap, Census, Cycle, Identity, Output, Progress, RegularGrowth};
use crate::rule::Tiling;

/// Every field of the JSON, in order. Each kind fills in those that apply to it, and the rest are
/// null. Users' scripts read the names, so they must not change.
#[derive(Default, Serialize)]
struct Fields {
    kind: &'static str,
    generations: u64,
    period: Option<u64>,
    displacement: Option<Value>,
    speed: Option<String>,
    direction: Option<&'static str>,
    population: Option<Value>,
    r#box: Option<Value>,
    heat: Option<f64>,
    apgcode: Option<String>,
    certainty: Option<&'static str>,

    r#mod: Option<u64>,
    mod_transform: Option<String>,
    dx: Option<i64>,
    dy: Option<i64>,
    speed_reduced: Option<String>,
    speed_unreduced: Option<String>,
    direction_name: Option<&'static str>,
    slope: Option<String>,
    heading: Option<String>,
    pop_min: Option<u64>,
    pop_max: Option<u64>,
    pop_mean: Option<f64>,
    heat_min: Option<u64>,
    heat_max: Option<u64>,
    heat_mean: Option<f64>,
    rotor: Option<u64>,
    stator: Option<u64>,
    temperature: Option<f64>,
    rotor_temperature: Option<f64>,
    volatility: Option<f64>,
    strict_volatility: Option<f64>,
    box_width: Option<i64>,
    box_height: Option<i64>,
    density: Option<f64>,
    period_map: Option<Value>,
    frequency_map: Option<Value>,

    final_population: Option<u64>,
    census: Option<Vec<Value>>,

    growth: Option<u64>,
    edges: Option<Map<String, Value>>,
    output: Option<Vec<Value>>,
    order: Option<f64>,
    order_name: Option<&'static str>,
    checked_to: Option<u64>,

    last_population: Option<u64>,
    last_box: Option<Value>,
}

impl Identity {
    /// The identity as a JSON object, which has the same keys for every kind.
    pub fn json(&self, tiling: Tiling) -> Value {
        let own = match self {
            Identity::Empty(_) => {
                Fields { final_population: Some(0), census: Some(Vec::new()), ..Fields::default() }
            }
            Identity::Repeats(cycle) => of_cycle(cycle, tiling),
            Identity::Settles(ash) => Fields {
                final_population: Some(ash.final_population),
                census: ash.census.as_ref().map(census),
                ..Fields::default()
            },
            Identity::GrowsRegularly(growth) => of_regular_growth(growth, tiling),
            Identity::Grows(growth) => Fields {
                period: growth.period,
                order: Some(growth.order),
                order_name: growth.order_name(),
                checked_to: Some(growth.checked_to),
                ..Fields::default()
            },
            Identity::Unknown(Progress { outline, .. }) => Fields {
                last_population: outline.and_then(|(population, _)| population.try_into().ok()),
                last_box: outline.map(|(_, size)| json!({"width": size.x, "height": size.y})),
                ..Fields::default()
            },
        };
        json!(Fields {
            kind: self.kind(),
            generations: self.generations(),
            certainty: self.certainty(),
            ..own
        })
    }
}

fn of_motion(motion: Option<Motion>, tiling: Tiling) -> Fields {
    let Some(motion) = motion else { return Fields::default() };
    Fields {
        displacement: Some(json!({"x": motion.displacement.x, "y": motion.displacement.y})),
        dx: Some(motion.displacement.x),
        dy: Some(motion.displacement.y),
        speed: Some(motion.speed()),
        speed_reduced: Some(motion.reduced_speed()),
        speed_unreduced: Some(motion.unreduced_speed()),
        direction: motion.direction(tiling),
        direction_name: motion.full_direction(tiling),
        slope: motion.slope(tiling),
        heading: motion.heading(tiling),
        ..Fields::default()
    }
}

fn of_cycle(cycle: &Cycle, tiling: Tiling) -> Fields {
    let figures = &cycle.figures;
    let modulus = figures.modulus.as_ref();
    Fields {
        period: Some(cycle.period),
        displacement: Some(json!({"x": cycle.displacement.x, "y": cycle.displacement.y})),
        population: Some(json!({"min": cycle.population[0], "max": cycle.population[1]})),
        r#box: Some(json!({"width": cycle.size.x, "height": cycle.size.y})),
        heat: Some(cycle.heat),
        apgcode: cycle.apgcode.clone(),
        r#mod: modulus.map(|modulus| modulus.generations),
        mod_transform: modulus.and_then(|modulus| modulus.transform.clone()),
        dx: Some(cycle.displacement.x),
        dy: Some(cycle.displacement.y),
        pop_min: Some(figures.alive.min),
        pop_max: Some(figures.alive.max),
        pop_mean: Some(figures.alive.mean()),
        heat_min: figures.heat.map(|heat| heat.min),
        heat_max: figures.heat.map(|heat| heat.max),
        heat_mean: figures.heat.map(|heat| heat.mean()),
        rotor: figures.active.map(|active| active.rotor),
        stator: figures.active.map(|active| active.stator),
        temperature: cycle.temperature(),
        rotor_temperature: cycle.rotor_temperature(),
        volatility: cycle.volatility(),
        strict_volatility: cycle.strict_volatility(),
        box_width: Some(figures.extent.x),
        box_height: Some(figures.extent.y),
        density: cycle.density(),
        period_map: cycle.maps.as_ref().map(|maps| tally(&maps.period)),
        frequency_map: cycle.maps.as_ref().map(|maps| tally(&maps.frequency)),
        final_population: Some(cycle.final_population),
        census: cycle.census.as_ref().map(census),
        ..of_motion(Motion::of_cycle(cycle), tiling)
    }
}

fn of_regular_growth(growth: &RegularGrowth, tiling: Tiling) -> Fields {
    let edges = growth.edges.speeds().map(|(name, speed)| (name.to_owned(), speed.into()));
    let outputs = growth.output.iter().map(|each| output(each, tiling));
    Fields {
        period: Some(growth.period),
        growth: Some(growth.growth),
        edges: Some(edges.into_iter().collect()),
        // Something is always made, so an empty list would claim what is not so.
        output: (!growth.output.is_empty()).then(|| outputs.collect()),
        checked_to: Some(growth.checked_to),
        ..of_motion(Motion::of_engine(growth), tiling)
    }
}

/// An object from each value of `map` to its number of cells.
fn tally(map: &CellMap) -> Value {
    map.legend.iter().map(|entry| (entry.value.to_string(), entry.count)).collect()
}

fn census(census: &Census) -> Vec<Value> {
    let entries = census.entries.iter().map(
        |(object, count)| json!({"apgcode": object.apgcode, "count": count, "name": object.name()}),
    );
    entries.collect()
}

fn output(Output { object, count }: &Output, tiling: Tiling) -> Value {
    let motion = Motion::of_object(object);
    json!({
        "apgcode": object.apgcode,
        "count": count,
        "name": object.name(),
        "period": object.period,
        "displacement": {"x": object.displacement.x, "y": object.displacement.y},
        "speed": motion.map(Motion::speed),
        "heading": motion.and_then(|motion| motion.heading(tiling)),
    })
}
