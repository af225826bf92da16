//! Tests of the search on patterns whose figures LifeWiki gives, and on traps for a hasty search.

use serde_json::{Value, json};

use super::clusters::{content_of, joined, moved};
use super::*;
use crate::base::geometry::Cell;
use crate::engine::RunControl;
use crate::pattern::builtin;
use crate::rule::Tiling;
use crate::testing::pattern;

const BLOCK: &str = "2o$2o!";
const GLIDER: &str = "bo$2bo$3o!";

fn opened(text: &str) -> Pattern {
    builtin::find(text)
        .map_or_else(|| pattern(text), |found| found.open(&Default::default()).unwrap().pattern)
}

fn limits(cells: u128) -> SearchLimits<'static> {
    SearchLimits { deadline: None, cells, control: RunControl::uncancellable() }
}

fn identified(pattern: &Pattern, cells: u128) -> Value {
    identify(pattern, Default::default(), limits(cells)).unwrap().json(Tiling::Square)
}

#[track_caller]
fn assert_has(pattern: &Pattern, expected: Value) {
    let found = identified(pattern, 200_000_000);
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(found[field], *value, "{field} of {found}");
    }
}

fn cells_at(text: &str, generation: u64) -> Vec<(Cell, u8)> {
    let pattern = opened(text);
    let runner = Runner::new(&pattern, Default::default(), limits(u128::MAX)).unwrap();
    let mut run = runner.start(pattern.cells.clone(), 0).unwrap();
    run.leap(generation).unwrap();
    run.list()
}

/// The pattern, with a block where its southernmost cell will be in `generation`.
fn with_block_in_the_way(text: &str, generation: u64) -> Pattern {
    let (front, _) = *cells_at(text, generation).last().unwrap();
    let block = cells_at(BLOCK, 0);
    let cells = joined([&cells_at(text, 0), &moved(&block, front - block[0].0)]);
    Pattern { cells: content_of(&cells), ..opened(text) }
}

#[test]
fn a_gun_has_a_period_an_output_and_edges() {
    let edges = json!({"east": "1/4", "south": "1/4", "west": "0", "north": "0"});
    let expected =
        json!({"kind": "gun", "period": 30, "growth": 5, "edges": edges, "certainty": "confirmed"});
    assert_has(&opened("gosper-gun"), expected);
    let output = &identified(&opened("gosper-gun"), 200_000_000)["output"];
    assert_eq!((&output[0]["apgcode"], &output[1]), (&json!("xq4_153"), &Value::Null));
}

#[test]
fn puffers_and_rakes_move() {
    let puffer = "b3o6bo5bo6b3o$o2bo5b3o3b3o5bo2bo$3bo4b2obo3bob2o4bo$3bo19bo$3bo2bo13bo2bo$\
        3bo2b2o11b2o2bo$2bo3b2o11b2o3bo!";
    assert_has(&opened(puffer), json!({"kind": "puffer", "period": 128, "speed": "c/2"}));
    let rake = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$\
        8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";
    assert_has(&opened(rake), json!({"kind": "puffer", "period": 20, "growth": 5}));
}

#[test]
fn methuselahs_have_their_known_lifespans() {
    let settles = |generations: u64, population: u64| json!({"kind": "settles", "generations": generations, "final_population": population});
    assert_has(&opened("r-pentomino"), settles(1103, 116));
    assert_has(&opened("acorn"), settles(5206, 633));
}

#[test]
fn a_space_filler_grows_quadratically() {
    let max = "18bo$17b3o$12b3o4b2o$11bo2b3o2bob2o$10bo3bobo2bobo$10bo4bobobobob2o$12bo4bobo3b2o$\
        4o5bobo4bo3bob3o$o3b2obob3ob2o9b2o$o5b2o5bo$bo2b2obo2bo2bob2o$7bobobobobobo5b4o$\
        bo2b2obo2bo2bo2b2obob2o3bo$o5b2o3bobobo3b2o5bo$o3b2obob2o2bo2bo2bob2o2bo$4o5bobobobobobo$\
        10b2obo2bo2bob2o2bo$13bo5b2o5bo$b2o9b2ob3obob2o3bo$2b3obo3bo4bobo5b4o$2b2o3bobo4bo$\
        2b2obobobobo4bo$5bobo2bobo3bo$4b2obo2b3o2bo$6b2o4b3o$7b3o$8bo!";
    assert_has(&opened(max), json!({"kind": "grows", "order": 2.0, "certainty": "likely"}));
}

#[test]
fn no_answer_is_given_before_a_distant_collision() {
    for (text, collision) in [(GLIDER, 400_000), ("gosper-gun", 6_000)] {
        let found = identified(&with_block_in_the_way(text, collision), 200_000_000);
        assert_ne!(found["kind"], "unknown");
        assert!(found["generations"].as_u64() > Some(collision - 100), "{found}");
    }
}

#[test]
fn a_search_that_is_cut_short_says_how_far_it_got() {
    let found = identified(&opened("acorn"), 100_000);
    assert_eq!((&found["kind"], &found["certainty"]), (&json!("unknown"), &Value::Null));
    let cells = cells_at("acorn", found["generations"].as_u64().unwrap());
    assert_eq!(found["last_population"], cells.len());
}

#[test]
fn ships_of_other_rules_escape_too() {
    // These are two ships of Brian's Brain, back to back.
    let ships = opened("x = 0, y = 0, rule = /2/3\n2A$2B8$2B$2A!");
    assert_has(&ships, json!({"kind": "settles", "generations": 0, "final_population": 8}));
}

#[test]
fn a_collection_has_a_census_even_with_no_time_for_its_whole_period() {
    let figure_eight = "3o$3o$3o$3b3o$3b3o$3b3o!";
    let tumbler = "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!";
    let placed = [("pentadecathlon", 0), (figure_eight, 50), (tumbler, 100)]
        .map(|(text, x)| moved(&cells_at(text, 0), Cell::new(x, 0)));
    let sheet = Pattern { cells: content_of(&joined(&placed)), ..opened(BLOCK) };
    // Their periods are 15, 8 and 14.
    assert_has(&sheet, json!({"kind": "oscillator", "period": 840}));
    let found = identified(&sheet, 200_000);
    assert_eq!((&found["kind"], &found["generations"]), (&json!("settles"), &json!(0)));
    assert_eq!(found["census"].as_array().map(Vec::len), Some(3));
}
