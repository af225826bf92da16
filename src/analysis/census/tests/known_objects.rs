//! Objects whose census is known from Catagolue, LifeWiki or lifelib.

use super::*;
use crate::analysis::run::Stop;

const BLOCK: &str = "2o$2o!";
const GLIDER: &str = "bo$2bo$3o!";

fn census(rule: &str, cells: &[(Cell, u8)], period: u64, shift: [i64; 2]) -> Census {
    Census::of(Separator::new(&runner(rule)).separate(cells, 0, period, shift.into()).unwrap())
}

/// The census in Life, as `apgcode:count` with spaces between.
fn codes(cells: &[(Cell, u8)], period: u64, shift: [i64; 2]) -> String {
    let entries = census("B3/S23", cells, period, shift).entries.into_iter();
    let entries = entries.map(|(object, count)| format!("{}:{count}", object.apgcode.unwrap()));
    entries.collect::<Vec<_>>().join(" ")
}

/// The population, period and count of each kind.
fn kinds(census: &Census) -> Vec<(usize, u64, u64)> {
    census
        .entries
        .iter()
        .map(|(object, count)| (object.cells.len(), object.period, *count))
        .collect()
}

#[test]
fn pseudo_objects_are_split_and_true_ones_are_not() {
    for (name, rle, period, expected) in [
        ("bi-block", "2ob2o$2ob2o!", 1, "xs4_33:2"),
        ("four blocks", "2ob2o$2ob2o2$2ob2o$2ob2o!", 1, "xs4_33:4"),
        ("block on table", "2o$2o2$4o$o2bo!", 1, "xs10_32qr:1"),
        ("aircraft carrier", "2o$o2bo$2b2o!", 1, "xs6_39c:1"),
        ("beacon", "2o$o$3bo$2b2o!", 2, "xp2_318c:1"),
        ("bi-beacon", "2o5b2o$o7bo$3bobo$2b2ob2o!", 2, "xp2_318c:2"),
        ("traffic light", "2b3o2$o5bo$o5bo$o5bo2$2b3o!", 6, "xp2_7:4"),
        ("block by a beacon", "2ob2o$2obo$6bo$5b2o!", 2, "xs4_33:1 xp2_318c:1"),
    ] {
        assert_eq!(codes(&placed(rle, -3, 5), period, [0, 0]), expected, "{name}");
    }
}

#[test]
fn some_pseudo_still_lifes_split_only_in_three_or_four() {
    let triple = "6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!";
    let quad = "8b2o$3b2obo2bo$3bob2obo$8b2o$3bob2o3bo$b3ob2ob2o$o7bo$b3ob2obo$3bobobo!";
    assert_eq!(codes(&placed(triple, 0, 0), 1, [0, 0]), "xs6_bd:2 xs8_32qk:2 xs4_33:1");
    assert_eq!(
        codes(&placed(quad, 0, 0), 1, [0, 0]),
        "xs4_33:1 xs6_bd:1 xs9_4aar:1 xs15_321e8gzxbd:1"
    );
}

#[test]
fn ships_are_split_unless_they_interact() {
    let pair = placed("b2o5b2o$3o5b3o$2obo3bob2o$b3o3b3o$2bo5bo!", 0, 0);
    assert_eq!(codes(&pair, 4, [0, 2]), "xq4_6frc:2");
    let gliders = [placed(GLIDER, 0, 0), placed(GLIDER, 5, 0)].concat();
    assert_eq!(codes(&gliders, 8, [2, 2]), "xq4_153:2");
    let flotilla = placed("3b2o$bo4bo$o$o5bo$6o4$4o$o3bo$o$bo2bo!", 0, 0);
    assert_eq!(codes(&flotilla, 4, [-2, 0]), "xq4_27de6z4eb7776:1");
}

#[test]
fn every_named_object_is_one_object_with_its_own_code() {
    let runner = runner("B3/S23");
    let mut separator = Separator::new(&runner);
    for (code, name) in names::all() {
        let cells = placed(code, 0, 0);
        let number = code[2..code.find('_').unwrap()].parse().unwrap();
        let period = if code.starts_with("xs") { 1 } else { number };
        let later = phases(&runner, &cells, 0).nth(period as usize).unwrap();
        let objects = separator.separate(&cells, 0, period, later[0].0 - cells[0].0).unwrap();
        let found: Vec<_> =
            objects.iter().map(|each| (each.apgcode.as_deref(), each.name())).collect();
        assert_eq!(found, [(Some(code), Some(name))]);
    }
}

#[test]
fn only_objects_of_life_have_names() {
    let (block, _) = &census("B36/S23", &placed(BLOCK, 0, 0), 1, [0, 0]).entries[0];
    assert_eq!((block.apgcode.as_deref(), block.name()), (Some("xs4_33"), None));
}

#[test]
fn a_long_common_period_is_not_run() {
    let cells = [placed("xp15_4r4z4r4", 0, 0), placed("xp14_j9d0d9j", 40, 0)].concat();
    assert_eq!(codes(&cells, 210_000_000_000, [0, 0]), "xp14_j9d0d9j:1 xp15_4r4z4r4:1");
}

#[test]
fn oversized_objects_of_different_shapes_are_counted_apart() {
    let diagonal = |from: Cell, length: i64| (0..length).map(move |step| (from + step, 1));
    let barge = |x: i64| diagonal(Cell::new(x, 1), 120).chain(diagonal(Cell::new(x + 1, 0), 120));
    let ship = diagonal(Cell::new(600, 1), 119).chain(diagonal(Cell::new(601, 0), 119));
    let ends = [(Cell::new(600, 0), 1), (Cell::new(719, 119), 1)];
    let cells: States = barge(0).chain(barge(300)).chain(ship).chain(ends).collect();
    assert_eq!(codes(&cells, 1, [0, 0]), "ov_s240:2 ov_s240:1");
}

#[test]
fn objects_across_the_edges_of_a_torus_count_with_the_others() {
    for rule in ["B3/S23:T20,20", "B3/S23:T20+3,20", "B3/S23:T20,20-3"] {
        let grid = runner(rule).rule().grid.unwrap();
        let wrapped = |cells: States| -> States {
            cells
                .into_iter()
                .map(|(cell, state)| (grid.across_edge(cell).unwrap(), state))
                .collect()
        };
        let blocks = wrapped([placed(BLOCK, 9, 9), placed(BLOCK, 0, 0)].concat());
        assert_eq!(kinds(&census(rule, &blocks, 1, [0, 0])), [(4, 1, 2)], "{rule}");
        let gliders = wrapped([placed(GLIDER, 8, 8), placed(GLIDER, 0, 0)].concat());
        let census = census(rule, &gliders, 4, [1, 1]);
        assert_eq!(kinds(&census), [(5, 4, 2)], "{rule}");
        assert_eq!(census.entries[0].0.displacement, I64Vec2::ONE);
    }
}

#[test]
fn kinds_without_apgcodes_ignore_phase_and_orientation() {
    let blinkers = [placed("3o!", 0, 0), placed("o$o$o!", 6, 0), placed(BLOCK, -6, 0)].concat();
    assert_eq!(kinds(&census("B3/S23:P40,40", &blinkers, 2, [0, 0])), [(3, 2, 2), (4, 1, 1)]);
    // These are the three directions in which two hexagons can touch.
    let pairs = [placed("2o!", 0, 0), placed("o$o!", 6, 0), placed("o$bo!", 12, 0)].concat();
    assert_eq!(kinds(&census("B3/S1H", &pairs, 1, [0, 0])), [(2, 1, 3)]);
}

#[test]
fn separating_stops_at_the_limit() {
    let runner = runner_with_work("B3/S23", 10_000);
    let shuttle = placed("xp30_w33z8kqrqk8zzzw33", 0, 0);
    let found = Separator::new(&runner).separate(&shuttle, 0, 30, I64Vec2::ZERO);
    assert!(matches!(found, Err(Stop::LimitReached)));
}
