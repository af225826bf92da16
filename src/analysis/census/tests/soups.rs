//! Checks on the ash of seeded soups that a census, put back together, gives the cells.

use super::*;
use crate::base::geometry::Rect;
use crate::testing::soup_in;

const SOUPS: u64 = 12;
const SOUP_SIDE: i64 = 12;
/// The generation at which the ash is taken. It is odd so that the two steps of a rule cannot be
/// confused without being noticed.
const END: u64 = 401;
const MAX_PERIOD: usize = 240;

/// What is left near the soup at the end, and its period, if it repeats.
fn ash(runner: &Runner<'_>, seed: u64) -> Option<(States, usize)> {
    let area = Rect::at(Cell::splat(-SOUP_SIDE / 2), Cell::splat(SOUP_SIDE));
    let mut run = runner.start(Content::Runs(soup_in(runner.rule(), area, seed)), 0).unwrap();
    (0..END).for_each(|_| run.step().unwrap());
    let cells: States = run.cells().unwrap().within(area.grown(30)).states().collect();
    let half = phases(runner, &cells, END)
        .take(MAX_PERIOD + 1)
        .step_by(2)
        .skip(1)
        .position(|phase| phase == cells)?;
    Some((cells, 2 * (half + 1)))
}

fn in_reading_order(mut cells: States) -> States {
    cells.sort_by_key(|(cell, _)| (cell.y, cell.x));
    cells
}

fn assert_repeats(runner: &Runner<'_>, object: &Object) {
    let moved = |&(cell, state): &(Cell, u8)| {
        let place = cell + object.displacement;
        let crossed = runner.rule().grid.filter(|grid| !grid.area.contains(place));
        (crossed.and_then(|grid| grid.across_edge(place)).unwrap_or(place), state)
    };
    let own: Vec<_> = phases(runner, &object.cells, END).take(object.period as usize + 1).collect();
    assert_eq!(own.last(), Some(&in_reading_order(object.cells.iter().map(moved).collect())));
    let [even, odd] = runner.rule().phases();
    let mut earlier = own[..own.len() - 1].iter().step_by(if even == odd { 1 } else { 2 }).skip(1);
    assert!(earlier.all(|phase| *phase != own[0]), "{object:?} has a shorter period");
}

#[test]
fn objects_run_alone_add_up_to_the_ash_in_every_phase() {
    for rule in [
        "B3/S23",
        "B36/S125",
        "B2-a/S12",
        "B3/S23:T16,16",
        "B3/S23:T16+1,14",
        "B3/S23:T16,0",
        "B3/S23:K16*,16",
        "B3/S23:C16,16",
        "B3/S23:S16",
        "B3/S23:P14,14",
        "B2/S34H",
        "B2/S13V",
        "345/3/6",
        "23/3/3",
        "B3/S23Super",
        "B3/S23|B36/S23",
        "B012345/S012",
        "M0,2,8,0,1,0,6,0,4,9,0,0,0,0,0,0",
        "R2,C2,S5-9,B8-9",
        "B456/S12L",
    ] {
        let runner = runner(rule);
        let mut separator = Separator::new(&runner);
        let mut splits = 0;
        for (cells, period) in (0..SOUPS).filter_map(|seed| ash(&runner, seed)) {
            let objects = separator.separate(&cells, END, period as u64, I64Vec2::ZERO).unwrap();
            let mut runs: Vec<_> =
                objects.iter().map(|object| phases(&runner, &object.cells, END)).collect();
            for whole in phases(&runner, &cells, END).take(period + 1) {
                let together = runs.iter_mut().flat_map(|run| run.next().unwrap()).collect();
                assert_eq!(in_reading_order(together), whole, "{rule}");
            }
            objects.iter().for_each(|object| assert_repeats(&runner, object));
            splits += usize::from(objects.len() > 1);
            let counts = Census::of(objects.clone()).entries.into_iter().map(|(_, count)| count);
            assert_eq!(counts.sum::<u64>(), objects.len() as u64);
        }
        assert!(splits > 0, "no soup of {rule} left several objects");
    }
}
