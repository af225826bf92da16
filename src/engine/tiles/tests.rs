use proptest::prelude::*;

use super::*;
use crate::engine::naive::Naive;
use crate::engine::{Block, shade};
use crate::geometry::{COORDINATE_LIMIT, Cell};
use crate::testing::{pattern, seeded, soup};

static NEVER: AtomicBool = AtomicBool::new(false);
const SHADED: Options = Options { shades: true, max_memory: 1 << 30 };
const PLAIN: Options = Options { shades: false, ..SHADED };

/// Every set of vector instructions that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ]
        .into_iter()
        .flatten(),
    );
    levels
}

fn assert_raster_matches(tiles: &mut Tiles, model: &Naive, texels: Rect, level: u32) {
    let raster = tiles.raster(Region { texels, level });
    let shown = raster.region.texels;
    let mut expected = vec![(0, 0, 0u64); raster.shades.len()];
    for (&cell, &shade) in model.shades.iter().filter(|(cell, _)| texels.contains(**cell >> level))
    {
        assert!(shown.contains(cell >> level), "{cell} is missing at level {level}");
        let offset = (cell >> level) - shown.min;
        let (highest, trail, live) = &mut expected[(offset.y * shown.size().x + offset.x) as usize];
        *highest = shade.max(*highest);
        *trail = if shade < 64 { shade.max(*trail) } else { *trail };
        *live += u64::from(shade >= 64);
    }
    assert!(raster.shades.iter().eq(expected.iter().map(|texel| &texel.0)), "level {level}");
    if level > 0 {
        let blocks = expected.iter().map(|&(_, trail, live)| Block {
            trail,
            density: (live * 255).div_ceil(1 << (2 * level)) as u8,
        });
        assert!(raster.blocks.iter().copied().eq(blocks), "blocks at level {level}");
    }
}

/// Takes the model and an engine for each vector level through `strides`, comparing after each.
fn assert_agrees(pattern: &Pattern, strides: &[u64]) {
    let mut model = Naive::new(pattern);
    let mut plain = Tiles::new(pattern, PLAIN, Level::new()).unwrap();
    let mut engines: Vec<Tiles> =
        levels().into_iter().map(|level| Tiles::new(pattern, SHADED, level).unwrap()).collect();
    for &stride in strides {
        (0..stride).for_each(|_| model.step());
        let cells = model.cells();
        plain.advance_fully(stride).unwrap();
        assert_eq!(plain.cells(), cells, "{}", pattern.rule);
        for tiles in &mut engines {
            tiles.advance_fully(stride).unwrap();
            assert_eq!(tiles.cells(), cells, "{} with {:?}", pattern.rule, tiles.level);
            let (population, live) = (cells.population(), cells.bounds());
            assert_eq!(tiles.census(), Census { population, live, lived: model.lived() });
            for level in 0..8 {
                assert_raster_matches(tiles, &model, Rect::EVERYWHERE.in_blocks(level), level);
                let part = Rect { min: Cell::new(-9, -70), max: Cell::new(67, 5) };
                assert_raster_matches(tiles, &model, part.in_blocks(level), level);
            }
        }
    }
}

fn any_rule() -> impl Strategy<Value = String> {
    let shape = prop::sample::select(vec![(8, ""), (6, "H"), (4, "V")]);
    (any::<u16>(), any::<u16>(), shape).prop_map(|(birth, survival, (size, suffix))| {
        let digits = |bits: u16| -> String {
            (0..=size).filter(|n| bits >> n & 1 == 1).map(|n: u16| n.to_string()).collect()
        };
        format!("B{}/S{}{suffix}", digits(birth), digits(survival))
    })
}

fn any_grid() -> impl Strategy<Value = String> {
    let side = || prop_oneof![1..6i64, 20..70i64, 126..132i64];
    (side(), side(), -70..70i64, 0..13usize).prop_map(|(w, h, shift, kind)| {
        [
            format!("P{w},{h}"),
            format!("P0,{h}"),
            format!("T{w},{h}"),
            format!("T{w},0"),
            format!("T0,{h}"),
            format!("T{w}{shift:+},{h}"),
            format!("T{w},{h}{shift:+}"),
            format!("K{w}*,{h}"),
            format!("K{w},{h}*"),
            format!("K{w}*+1,{h}"),
            format!("K{w},{h}*+1"),
            format!("C{w},{h}"),
            format!("S{w}"),
        ][kind]
            .clone()
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_rule_agrees_with_the_model(
        rule in any_rule(), seed: u64, x in -75..60i64, y in -75..60i64, odd: bool
    ) {
        let cells = soup(Rect::at(Cell::new(x, y), Cell::splat(20)), seed);
        let mut pattern = Pattern::new(cells, rule.parse().unwrap());
        pattern.generation = u8::from(odd).into();
        assert_agrees(&pattern, &[0, 1, 1, 1, 17]);
    }

    #[test]
    fn life_keeps_its_shades_through_sleep_and_long_jumps(
        seed: u64, x in -20..0i64, y in -20..0i64, strides in prop::collection::vec(1..140u64, 4)
    ) {
        let cells = soup(Rect::at(Cell::new(x, y), Cell::splat(12)), seed);
        assert_agrees(&Pattern::new(cells, crate::rule::Rule::LIFE), &strides);
    }
}

proptest! {
    #![proptest_config(seeded(90))]

    #[test]
    fn any_grid_agrees_with_the_model(
        rule in prop_oneof![any_rule(), Just("B3/S23".to_owned())],
        grid in any_grid(), seed: u64, corner in 0..4i64
    ) {
        let rule: crate::rule::Rule = format!("{rule}:{grid}").parse().unwrap();
        // Starting in one corner leaves the tiles across each edge to be woken or created.
        let area = rule.grid.unwrap().area.intersection(Rect::at(Cell::splat(-66), Cell::splat(132)));
        let area = area.unwrap();
        let at = area.min + Cell::new(corner % 2, corner / 2) * (area.size() - 14);
        let cells = soup(Rect::at(at, Cell::splat(14)), seed).within(area);
        assert_agrees(&Pattern::new(cells, rule), &[1, 2, 14]);
    }
}

#[test]
fn threads_change_nothing() {
    // Far apart, each copy of a soup evolves as it would alone.
    let single = soup(Rect::at(Cell::splat(-5), Cell::splat(10)), 7);
    let copies = |cells: &Cells| -> Cells {
        let corners = Rect::at(Cell::ZERO, Cell::splat(40)).cells();
        corners.flat_map(|at| cells.positions().map(move |cell| cell + at * 128)).collect()
    };
    let mut model = Naive::new(&Pattern::new(single.clone(), crate::rule::Rule::LIFE));
    (0..9).for_each(|_| model.step());
    let many = Pattern::new(copies(&single), crate::rule::Rule::LIFE);
    let mut tiles = Tiles::new(&many, PLAIN, Level::new()).unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    pool.install(|| tiles.advance_fully(9).unwrap());
    assert!(tiles.stepped.len() >= 4096, "too few tiles to be shared out");
    assert_eq!(tiles.cells(), copies(&model.cells()));
}

#[test]
fn a_settled_pattern_sleeps_through_any_number_of_generations() {
    let mut tiles = Tiles::new(&pattern("3o!"), SHADED, Level::new()).unwrap();
    assert_eq!(tiles.advance((1 << 60) + 1, &NEVER), Ok((1 << 60) + 1));
    assert_eq!(tiles.census().live, Some(Rect::at(Cell::new(1, -1), Cell::new(1, 3))));
    let row = Rect::at(Cell::ZERO, Cell::new(3, 1));
    let shades = tiles.raster(Region { texels: row, level: 0 }).shades;
    assert_eq!(shades, [shade::JUST_DIED, shade::LONG_ALIVE, shade::JUST_DIED]);
}

#[test]
fn a_glider_leaves_no_tiles_behind() {
    let mut tiles = Tiles::new(&pattern("bo$2bo$3o!"), PLAIN, Level::new()).unwrap();
    tiles.advance_fully(100_000).unwrap();
    assert_eq!(tiles.census().live, Some(Rect::at(Cell::splat(25_000), Cell::splat(3))));
    assert!(tiles.store.slot_count() < 100);
}

#[test]
fn advancing_stops_at_the_last_death_and_on_request() {
    let diehard = pattern("6bo$2o$bo3b3o!");
    let mut tiles = Tiles::new(&diehard, PLAIN, Level::new()).unwrap();
    assert_eq!(tiles.advance(1000, &AtomicBool::new(true)), Ok(0));
    assert_eq!(tiles.advance(1000, &NEVER), Ok(130));
    assert_eq!(tiles.advance(1000, &NEVER), Ok(1000));
}

#[test]
fn running_out_of_memory_keeps_the_last_generation() {
    let growing = pattern("x = 1, y = 1, rule = B1/S012345678\no!");
    let small = Options { max_memory: 10_000, ..PLAIN };
    let mut tiles = Tiles::new(&growing, small, Level::new()).unwrap();
    let failure = tiles.advance(1000, &NEVER).unwrap_err();
    assert_eq!(failure.limit, Limit::Memory(10_000));
    let mut model = Naive::new(&growing);
    (0..failure.after).for_each(|_| model.step());
    assert_eq!(tiles.cells(), model.cells());
}

#[test]
fn reaching_the_coordinate_limit_is_an_error() {
    let mut glider = pattern("bo$2bo$3o!");
    glider.cells.translate(Cell::new(COORDINATE_LIMIT - 100, 0));
    let mut tiles = Tiles::new(&glider, PLAIN, Level::new()).unwrap();
    assert_eq!(tiles.advance(1000, &NEVER).unwrap_err().limit, Limit::Coordinates);
}
