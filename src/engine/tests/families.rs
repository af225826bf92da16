//! Tests every kernel, at every SIMD level and in both engines, against the naive model.

use proptest::prelude::*;

use super::{after, any_grid, assert_agrees, assert_raster_matches, cells_of, shaded, unshaded};
use crate::base::geometry::{Cell, Rect};
use crate::engine::naive::Naive;
use crate::engine::{EngineChoice, Region, shade};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::testing::{pattern, seeded, soup_in};

fn hex(digits: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(0..16u8, digits)
        .prop_map(|digits| digits.iter().map(|digit| format!("{digit:x}")).collect())
}

fn list(counts: std::ops::Range<u32>) -> impl Strategy<Value = String> {
    let counts = prop::collection::btree_set(counts, 1..5);
    counts.prop_map(|counts| counts.iter().map(u32::to_string).collect::<Vec<_>>().join(","))
}

/// Entries 1 to 15 of a random reversible block rule, each after a comma.
fn table() -> impl Strategy<Value = String> {
    let rest = Just((1..16).collect::<Vec<u8>>()).prop_shuffle();
    rest.prop_map(|rest| rest.iter().map(|entry| format!(",{entry}")).collect())
}

/// Rules of range 1, which can run on any surface.
fn range_1_rule() -> impl Strategy<Value = String> {
    prop_oneof![
        "B(0|1c|)2[aceikn]3-[aqy]4[tz]/S1e23-[jr]5[aiq]8?",
        "MAP[A-Za-z0-9+/]{86}",
        "MAP[A-Za-f][A-Za-z0-9+/]{21}(/3|History|)",
        "[1-4]{2}/2[ac]3/(3|4|17|256)",
        "g5b2[om]s[234]{2}(H)",
        "B(2a|1e)?3/S2[34](History|Super|Investigator)",
        "B2/S[12]3[HV](History|Super|Investigator)",
        "B[23]/S[0-4]\\|B[23]a/S[0-4]{2}(History)?",
        "W(30|110|131|45|1)|JvN29|Nobili32|Hutton32|WireWorld|Langtons-Ant|B1/S[012]HT",
    ]
}

/// Rules that need a plane or a torus of even size.
fn wider_rule() -> impl Strategy<Value = String> {
    let shape = prop_oneof![
        "[MNC2BD+X*#HA3L]|FC1".prop_map(|shape| shape),
        hex(12).prop_map(|cells| format!("@{cells}L")),
        hex(49).prop_map(|weights| format!("W{weights}")),
    ];
    prop_oneof![
        (shape, "[2-4]", list(0..7), list(2..7))
            .prop_map(|(shape, c, s, b)| format!("R3,C{c},S{s},B{b},N{shape}")),
        "R(9|14),C0,M1,S[1-3]0\\.\\.[6-9]0,B[2-4]0\\.\\.[5-7]0,N[MNCHBL]",
        "R(5|20),C2,M[01],S[1-3]00\\.\\.[6-9]000,B[2-4]00\\.\\.[5-7]000,NG",
        (hex(9), hex(2), list(1..30)).prop_map(|(w, m, b)| format!("R1,C3,S2-20,B{b},NW{w},0{m}")),
        "R2,C2,S[0-9]-1[0-9],B0-[1-9]|R2,C2,S3-24,B0-9|R2,C2,S2-4,B3\\|R2,C2,S5-9,B4-6",
        "(B0?[123]/S[123]{2}|[123]/[123]/4)L[EVIOBR]?",
        table().prop_map(|rest| format!("M0{rest}")),
        table().prop_map(|rest| format!("2PCA4,0{rest}")),
        Just("Critters".to_owned()),
    ]
}

fn assert_soup_agrees(rule: &str, corner: Cell, seed: u64, odd: bool, strides: &[u64]) {
    let rule: Rule = rule.parse().unwrap();
    let grid_area = rule.grid.map_or(Rect::EVERYWHERE, |grid| grid.area);
    let corner = corner.clamp(grid_area.min, (grid_area.max - 14).max(grid_area.min));
    let cells = soup_in(&rule, Rect::at(corner, Cell::splat(14)), seed).within(grid_area);
    assert_agrees(
        &Pattern { generation: u8::from(odd).into(), ..Pattern::new(cells, rule) },
        strides,
    );
}

proptest! {
    #![proptest_config(seeded(70))]

    #[test]
    fn rules_of_range_1_agree_with_the_model(rule in range_1_rule(), seed: u64, x in -75..60i64, y in -14..0i64, odd: bool) {
        assert_soup_agrees(&rule, Cell::new(x, y), seed, odd, &[0, 1, 2, 3, 13]);
    }

    #[test]
    fn rules_of_range_1_agree_on_every_surface(rule in range_1_rule(), grid in any_grid(), seed: u64, x in -99..99i64, y in -99..99i64) {
        assert_soup_agrees(&format!("{rule}:{grid}"), Cell::new(x, y), seed, false, &[1, 5]);
    }

    #[test]
    fn wider_rules_agree_with_the_model(
        rule in wider_rule(), grid in "|:[PT](6|30|66),(8|70)|:T20[+-]6,66", seed: u64, x in -20..60i64, y in -14..0i64, odd: bool
    ) {
        assert_soup_agrees(&format!("{rule}{grid}"), Cell::new(x, y), seed, odd, &[1, 2]);
    }
}

#[test]
fn a_long_range_reaches_across_several_tiles() {
    // One cell gives birth to a ring of four, and across a torus those meet.
    for rule in ["R150,C2,S,B1,NF", "R70,C3,S1,B1-2,NX:T200,150"] {
        let start = pattern(&format!("x = 1, y = 1, rule = {rule}\no!"));
        let mut universe = after(&start, unshaded(EngineChoice::Auto), 0u8);
        let crate::rule::Step::WeightedCount(sum) = start.rule.phases()[0] else {
            panic!("not a sum")
        };
        let offsets: Vec<Cell> = sum.stencils[0].terms().map(|(offset, _)| offset).collect();
        super::advance(&mut universe, 1u8);
        let born: crate::pattern::Cells = offsets.iter().copied().collect();
        let cells = cells_of(&universe);
        assert!(
            born.positions().all(|cell| cells.positions().any(|found| found == cell)),
            "{rule}"
        );
        assert_eq!(
            cells.population(),
            born.population() + u64::from(start.rule.states() > 2),
            "{rule}"
        );
    }
    // Every cell that sees the whole of a 5×5 block is born, and nothing else is.
    let block = pattern("x = 5, y = 5, rule = R300,C2,S0,B25:T700,640\n5o$5o$5o$5o$5o!");
    assert_eq!(
        cells_of(&after(&block, unshaded(EngineChoice::Auto), 1u8)).population(),
        597 * 597 - 25
    );
}

#[test]
fn threads_and_sleep_change_nothing_with_many_states() {
    for rule in ["345/2/4", "LifeHistory", "WireWorld", "R2,C3,S4-9,B5-7"] {
        let rule: Rule = rule.parse().unwrap();
        let spots = Rect::at(Cell::ZERO, Cell::splat(8))
            .cells()
            .map(|at| Rect::at(at * 128 - 3, Cell::splat(6)));
        let soups = spots.flat_map(|spot| {
            soup_in(&rule, spot, spot.min.x as u64)
                .rows()
                .flat_map(|(y, runs)| runs.iter().map(move |&run| (y, run)))
                .collect::<Vec<_>>()
        });
        let start = Pattern::new(crate::pattern::Cells::of_runs(soups.collect()), rule.clone());
        let mut model = Naive::new(&start);
        for _ in 0..12 {
            model.step();
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        assert_eq!(
            cells_of(&pool.install(|| after(&start, unshaded(EngineChoice::Tiles), 12u8))),
            model.cells(),
            "{rule}"
        );
    }
}

#[test]
fn hashlife_leaps_and_draws_with_many_states() {
    // The ant's highway starts after about 10,000 steps, and then adds 12 cells every 104.
    let ant = pattern("x = 1, y = 1, rule = Langtons-Ant\nB!");
    let near = after(&ant, unshaded(EngineChoice::Tiles), 20_000u32).stats().population;
    let mut far = after(&ant, unshaded(EngineChoice::Auto), 20_000 + (104u64 << 30));
    assert_eq!(far.stats().population, near + (12 << 30));

    let wires =
        Rect::at(Cell::ZERO, Cell::splat(20)).cells().map(|_| "2CBA62.").collect::<Vec<_>>();
    let text = format!(
        "x = 0, y = 0, rule = WireWorld\n{}!",
        wires.chunks(20).map(<[&str]>::concat).collect::<Vec<_>>().join("65$")
    );
    let mut universe = after(&pattern(&text), shaded(EngineChoice::Hashlife), 1u8);
    let mut model = Naive::new(&pattern(&text));
    model.step();
    for shade in model.shades.values_mut() {
        *shade = shade::JUST_BORN;
    }
    for level in [0, 1, 3, 4, 9] {
        let region = Region { texels: Rect::EVERYWHERE.in_blocks(level), level };
        assert!(universe.raster(region).lacks_trails);
        assert_raster_matches(&mut universe, &model, region, 1);
    }
}

#[test]
fn a_random_rule_follows_its_percentages_and_replays_alike() {
    let survivors = |rule: &str, generations: u8| {
        let rows = vec!["200o"; 200].join("$");
        let start = pattern(&format!("x = 200, y = 200, rule = R1,C2,{rule}:T200,200\n{rows}!"));
        let [once, again] =
            [0, 1].map(|_| cells_of(&after(&start, unshaded(EngineChoice::Auto), generations)));
        assert_eq!(once, again);
        once.population() as f64 / 40_000.0
    };
    // A full torus is still, so it would fall asleep if chance did not keep it awake.
    for (rule, generations, share) in [
        ("S0-8,B,P90", 6, 0.9f64.powi(6)),
        ("S,B,P100,100,30", 1, 0.3),
        ("S0-8,B1-8,P50,20", 2, 0.35),
    ] {
        assert!((survivors(rule, generations) - share).abs() < 0.01, "{rule}");
    }
}

#[test]
fn a_table_can_fill_a_bounded_grid_from_nothing() {
    let table = "@RULE Fill\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n000002\n222220";
    let start = pattern(&format!("x = 0, y = 0, rule = Fill:T130,70\n!\n{table}"));
    let populations = [1u8, 2, 7].map(|generations| {
        after(&start, unshaded(EngineChoice::Auto), generations).stats().population
    });
    assert_eq!(populations, [130 * 70, 0, 130 * 70]);
}
