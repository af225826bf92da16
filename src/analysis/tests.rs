//! Tests of identification and of the graph's series. The objects' figures are those that LifeWiki
//! and Catagolue give.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::tracking::track_command;
use super::*;
use crate::engine::RunControl;
use crate::pattern::builtin;
use crate::rule::Tiling;
use crate::simulation::Request;
use crate::testing::pattern;

fn identified(text: &str) -> serde_json::Value {
    let pattern = builtin::find(text)
        .map_or_else(|| pattern(text), |found| found.open(&Default::default()).unwrap().pattern);
    let limits =
        SearchLimits { deadline: None, cells: 2_000_000, control: RunControl::uncancellable() };
    identify(&pattern, Default::default(), limits).unwrap().json(Tiling::Square)
}

#[track_caller]
fn assert_has(text: &str, expected: serde_json::Value) {
    let found = identified(text);
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(found[field], *value, "{field} of {text}");
    }
}

#[test]
fn objects_of_life() {
    use serde_json::json;
    assert_has("2o$2o!", json!({"kind": "still life", "apgcode": "xs4_33", "heat": 0.0}));
    assert_has("b2o$o2bo$bobo$2bo!", json!({"apgcode": "xs7_2596"}));
    assert_has("3o!", json!({"kind": "oscillator", "period": 2, "heat": 4.0, "apgcode": "xp2_7"}));
    assert_has(
        "pentadecathlon",
        json!({"period": 15, "heat": 22.4, "population": {"min": 12, "max": 40}, "apgcode": "xp15_4r4z4r4"}),
    );
    assert_has(
        "pulsar",
        json!({"period": 3, "apgcode": "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"}),
    );
    assert_has(
        "3o$2bo$bo!",
        json!({"speed": "c/4", "direction": "diagonal", "displacement": {"x": 1, "y": -1}, "apgcode": "xq4_153"}),
    );
    assert_has(
        "bo2bo$o$o3bo$4o!",
        json!({"speed": "c/2", "period": 4, "heat": 11.0, "apgcode": "xq4_6frc"}),
    );
    assert_has(
        "copperhead",
        json!({"speed": "c/10", "direction": "orthogonal", "apgcode": "xq10_o5995ozes88sezw33"}),
    );
}

#[test]
fn patterns_that_change_first_or_for_ever() {
    use serde_json::json;
    assert_has("diehard", json!({"kind": "empty", "generations": 130}));
    assert_has("2o$o!", json!({"kind": "still life", "generations": 1}));
    assert_has("3o$bo!", json!({"kind": "oscillator", "generations": 9, "period": 2}));
    assert_has("gosper-gun", json!({"kind": "gun", "period": 30, "growth": 5}));
}

#[test]
fn objects_of_other_rules() {
    use serde_json::json;
    let of = |rule: &str, cells: &str| format!("x = 0, y = 0, rule = {rule}\n{cells}");
    assert_has(&of("B2/S", "b2o$o2bo!"), json!({"kind": "spaceship", "speed": "c", "period": 1}));
    assert_has(
        &of("/2/3", "2A$2B!"),
        json!({"speed": "c", "displacement": {"x": 0, "y": -1}, "apgcode": null}),
    );
    assert_has(&of("LifeHistory", ".A$2.A$3A!"), json!({"speed": "c/4", "apgcode": "xq4_153"}));
    assert_has(&of("B3/S23:T12,12", "bo$2bo$3o!"), json!({"speed": "c/4"}));
    // At the edge of a plane a glider turns into a block.
    assert_has(
        &of("B3/S23:P12,12", "bo$2bo$3o!"),
        json!({"kind": "still life", "apgcode": "xs4_33"}),
    );
    // A lone billiard ball moves diagonally at the speed of light.
    assert_has(
        &of("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "o!"),
        json!({"speed": "c", "direction": "diagonal"}),
    );
    // An electron takes one generation for each cell of its loop.
    assert_has(&of("WireWorld", ".BAC$C3.C$.3C!"), json!({"kind": "oscillator", "period": 8}));
}

#[test]
fn an_oblique_speed_names_both_distances() {
    let cycle = |x, y, period| Cycle {
        settles: 0,
        period,
        displacement: (x, y).into(),
        population: [1, 1],
        size: (1, 1).into(),
        heat: 1.0,
        final_population: 1,
        census: None,
        apgcode: None,
        figures: Default::default(),
        maps: None,
    };
    let speed = |cycle| Identity::Repeats(cycle).json(Tiling::Square)["speed"].clone();
    assert_eq!(speed(cycle(-1, -2, 6)), "(2,1)c/6");
    assert_eq!(speed(cycle(4, 0, 10)), "2c/5");
    assert_eq!(track_command(&cycle(-1, -2, 6), true), "TRACKLOOP 6 -1/6 -1/3");
}

#[test]
fn a_search_can_be_cancelled() {
    let cancel = AtomicBool::new(true);
    let limits =
        SearchLimits { deadline: None, cells: u128::MAX, control: RunControl::for_cancel(&cancel) };
    assert_eq!(
        identify(&pattern("b2o$2o$bo!"), Default::default(), limits),
        Ok(Identity::Unknown(Progress { generations: 0, outline: Some((5, (3, 3).into())) }))
    );
}

#[test]
fn a_long_series_is_thinned_evenly() {
    let beacon = Arc::new(pattern("2o$o$3bo$2b2o!"));
    let mut grapher = Grapher::new(Default::default());
    let mut up_to = |generation| {
        let request = Request::for_generation(&beacon, generation);
        assert!(!grapher.trim_to(&request));
        grapher.extend(&request, None, RunControl::uncancellable());
        assert!(grapher.trim_to(&request));
        grapher.series.clone()
    };
    let sample =
        |population, births, deaths| Sample { population, changes: Some([births, deaths]) };
    assert_eq!(up_to(2).samples, [sample(6, 0, 0), sample(8, 2, 0), sample(6, 0, 2)]);
    let long = up_to(10_000);
    assert_eq!(long.generation(long.samples.len() - 1), 10_000);
    assert!(
        long.samples.len() <= 4096
            && long.samples[1..].iter().all(|found| *found == sample(6, 0, 2))
    );
}
