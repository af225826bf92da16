//! Tests of a cycle's measurements, against LifeWiki and against a model that keeps every phase.

use std::collections::{BTreeMap, BTreeSet};

use glam::I64Vec2;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::measure;
use crate::analysis::apgcode::ApgcodeEncoder;
use crate::analysis::run::Runner;
use crate::analysis::{CellMap, Cycle, Identity, SearchLimits};
use crate::base::geometry::Cell;
use crate::engine::{EngineChoice, Options, RunControl};
use crate::pattern::{Cells, Content, Pattern};
use crate::testing::pattern;

const PINWHEEL: &str = "6b2o$6b2o2$4b4o$2obo4bo$2obo2bobo$3bo3b2ob2o$3bobo2bob2o$4b4o2$4b2o$4b2o!";
const TUMBLER: &str = "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!";

fn runner(pattern: &Pattern, options: Options) -> Runner<'static> {
    let limits =
        SearchLimits { deadline: None, cells: u128::MAX, control: RunControl::uncancellable() };
    Runner::new(pattern, options, limits).unwrap()
}

fn measured(pattern: &Pattern, period: u64, shift: (i64, i64), options: Options) -> Cycle {
    let runner = runner(pattern, options);
    measure(runner.start(pattern.cells.clone(), 0).unwrap(), period, shift.into()).unwrap()
}

#[track_caller]
fn assert_has(text: &str, period: u64, shift: (i64, i64), expected: Value) {
    let pattern = pattern(text);
    for choice in [EngineChoice::Tiles, EngineChoice::Hashlife] {
        let cycle = measured(&pattern, period, shift, Options { choice, ..Options::default() });
        let found = Identity::Repeats(cycle).json(pattern.rule.tiling());
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(found[field], *value, "{field} of {text}");
        }
    }
}

#[test]
fn oscillators_have_the_figures_of_their_infoboxes() {
    let blinker = json!({
        "mod": 1, "mod_transform": "FlipDiagOrRot90", "rotor": 4, "stator": 1, "temperature": 0.8,
        "rotor_temperature": 1.0, "volatility": 0.8, "box_width": 3, "box_height": 3,
        "period_map": {"1": 1, "2": 4}, "frequency_map": {"1": 4, "2": 1}, "density": null,
    });
    assert_has("3o!", 2, (0, 0), blinker);
    let tumbler = json!({
        "mod": 7, "mod_transform": "FlipYOrRot180", "volatility": 1.0, "strict_volatility": 0.88,
        "pop_mean": 18.0, "heat_min": 6, "heat_max": 18, "period_map": {"7": 6, "14": 44},
    });
    assert_has(TUMBLER, 14, (0, 0), tumbler);
    assert_has(PINWHEEL, 4, (0, 0), json!({"mod": 1, "rotor": 8, "stator": 32}));
    assert_has("b3o$3o!", 2, (0, 0), json!({"mod": 2, "mod_transform": null}));
}

#[test]
fn still_lifes_and_spaceships_have_no_rotor() {
    let beehive = json!({"density": 0.5, "mod": null, "heat_mean": null, "rotor": null});
    assert_has("b2o$o2bo$b2o!", 1, (0, 0), beehive);
    let lwss = json!({
        "mod": 2, "mod_transform": "FlipY", "speed_unreduced": "2c/4", "slope": "0",
        "heading": "west", "pop_mean": 10.5, "box_width": 5, "rotor": null, "period_map": null,
    });
    assert_has("bo2bo$o$o3bo$4o!", 4, (-2, 0), lwss);
}

#[test]
fn dying_cells_are_occupied_but_not_alive() {
    // In each generation two cells are born, two start to die, and two vanish.
    let expected = json!({
        "population": {"min": 4, "max": 4}, "pop_max": 2, "heat": 6.0, "heat_mean": 4.0,
    });
    assert_has("x = 2, y = 2, rule = /2/3\n2A$2B!", 1, (0, -1), expected);
}

#[test]
fn maps_are_left_out_rather_than_pass_the_memory_limit() {
    let blinkers = (0..16).flat_map(|x| (0..8).map(move |y| Cell::new(8 * x + 3, 8 * y + 3)));
    let cells: Cells =
        blinkers.flat_map(|middle| [middle - I64Vec2::X, middle, middle + I64Vec2::X]).collect();
    let pattern = Pattern { cells: Content::Runs(cells), ..pattern("o!") };
    assert!(measured(&pattern, 2, (0, 0), Options::default()).maps.is_some());
    let small = measured(&pattern, 2, (0, 0), Options { max_memory: 80_000, ..Options::default() });
    assert_eq!(small.maps, None);
    assert_eq!(small.figures.active.map(|active| active.rotor), Some(4 * 16 * 8));
}

/// Runs `pattern` until it repeats in place, and returns its phases in order.
fn phases_of_cycle(pattern: &Pattern, max_generations: usize) -> Option<Vec<Cells>> {
    let runner = runner(pattern, Options::default());
    let mut run = runner.start(pattern.cells.clone(), 0).unwrap();
    let mut seen: Vec<Cells> = Vec::new();
    while seen.len() < max_generations {
        let cells = run.cells().unwrap();
        if let Some(start) = seen.iter().position(|earlier| *earlier == cells) {
            return Some(seen.split_off(start));
        }
        seen.push(cells);
        run.step().unwrap();
    }
    None
}

fn values(map: &CellMap) -> BTreeMap<[i64; 2], u64> {
    map.cells.iter().map(|(cell, value)| (cell.to_array(), *value)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    /// The first rule is linear, so its cells have many different periods, and the second is Life.
    /// The grid lies across the corner at which four tiles meet.
    #[test]
    fn a_cycle_measures_as_a_model_that_keeps_every_phase(
        rule in prop::sample::select(&["B1357/S02468:T", "B3/S23:P"][..]),
        size in (6..15i64, 6..15i64),
        soup in prop::collection::vec((-3..3i64, -3..3i64), 1..24),
    ) {
        let blank = pattern(&format!("x = 0, y = 0, rule = {rule}{},{}\n!", size.0, size.1));
        let with = |cells: Cells| Pattern { cells: Content::Runs(cells), ..blank.clone() };
        let found = phases_of_cycle(&with(soup.into_iter().map(Cell::from).collect()), 300);
        let Some(phases) = found.filter(|phases| phases.len() > 1) else { return Ok(()) };
        let period = phases.len();
        let cycle = measured(&with(phases[0].clone()), period as u64, (0, 0), Options::default());

        let sets: Vec<BTreeSet<[i64; 2]>> =
            phases.iter().map(|phase| phase.positions().map(Into::into).collect()).collect();
        let mut periods = BTreeMap::new();
        let mut frequencies = BTreeMap::new();
        for cell in sets.iter().flatten().collect::<BTreeSet<_>>() {
            let alive: Vec<bool> = sets.iter().map(|set| set.contains(cell)).collect();
            let repeats = |d: &usize| (0..period).all(|t| alive[t] == alive[(t + d) % period]);
            periods.insert(*cell, (1..=period).find(repeats).unwrap() as u64);
            frequencies.insert(*cell, alive.iter().filter(|&&is_alive| is_alive).count() as u64);
        }
        let maps = cycle.maps.as_ref().unwrap();
        prop_assert_eq!(values(&maps.period), periods);
        prop_assert_eq!(values(&maps.frequency), frequencies);
        let changes = (0..period).map(|t| (&sets[t] ^ &sets[(t + 1) % period]).len());
        prop_assert_eq!(cycle.heat, changes.sum::<usize>() as f64 / period as f64);
    }

    /// Blinkers and toads far apart have long gaps, and phases whose codes differ little in length.
    #[test]
    fn skipping_phases_does_not_change_the_apgcode(
        places in prop::collection::btree_map((-8..8i64, -4..4i64), (0..2usize, any::<bool>()), 1..7),
    ) {
        let shapes = ["3o!", "b3o$3o!"].map(|text| pattern(text).cells);
        let cells: Cells = places.into_iter().flat_map(|(place, (shape, is_turned))| {
            let turn = move |cell: Cell| if is_turned { Cell::new(cell.y, cell.x) } else { cell };
            shapes[shape].positions().map(move |cell| 9 * Cell::from(place) + turn(cell))
        }).collect();
        let pattern = Pattern { cells: Content::Runs(cells), ..pattern("o!") };
        let mut encoder = ApgcodeEncoder::new(&pattern.rule).unwrap();
        for phase in &phases_of_cycle(&pattern, 3).unwrap() {
            encoder.add_phase(phase);
        }
        let cycle = measured(&pattern, 2, (0, 0), Options::default());
        prop_assert_eq!(cycle.apgcode, Some(encoder.finish('p', 2)));
    }
}
