//! Tests of how the kinds that do not repeat are reported, from answers that are made by hand.

use serde_json::json;

use crate::analysis::{
    Certainty, EdgeMotion, Identity, Output, RegularGrowth, SearchLimits, Source, identify,
};
use crate::base::geometry::{Cell, Rect};
use crate::engine::RunControl;
use crate::rule::Tiling;
use crate::testing::pattern;

/// A rake that goes north at c/2, and sends a glider southwest every 8 generations.
fn rake(certainty: Certainty) -> Identity {
    let limits =
        SearchLimits { deadline: None, cells: u128::MAX, control: RunControl::uncancellable() };
    let glider = identify(&pattern("bo$o$3o!"), Default::default(), limits).unwrap();
    let glider = glider.cycle().unwrap().census.as_ref().unwrap().entries[0].0.clone();
    let area = Rect::at(Cell::ZERO, Cell::ONE);
    Identity::GrowsRegularly(RegularGrowth {
        is_gun: false,
        starts_at: 0,
        period: 8,
        growth: 5,
        edges: EdgeMotion { min: (-2, -4).into(), max: (0, 2).into(), generations: 8 },
        source: Some(Source { displacement: (0, -4).into(), area, generation: 0 }),
        output: vec![Output { object: glider, count: 1 }],
        certainty,
        checked_to: 200,
    })
}

#[test]
fn a_rake_has_its_engine_its_edges_and_its_output() {
    let rake = rake(Certainty::Confirmed);
    let found = rake.json(Tiling::Square);
    assert_eq!(
        found["edges"],
        json!({"east": "0", "south": "1/4", "west": "-1/4", "north": "-1/2"})
    );
    assert_eq!((&found["speed"], &found["heading"]), (&json!("c/2"), &json!("north")));
    assert_eq!(found["output"][0]["heading"], "southwest");
    let emits = ("emits", "1 × glider (xq4_153), southwest at c/4".to_owned());
    assert!(rake.rows(Tiling::Square).contains(&emits));
}

#[test]
fn an_answer_that_is_only_likely_says_so() {
    assert_eq!(rake(Certainty::Confirmed).headline(), "Puffer");
    assert_eq!(rake(Certainty::Likely).headline(), "Probably a puffer");
    assert_eq!(rake(Certainty::Likely).json(Tiling::Square)["certainty"], "likely");
}
