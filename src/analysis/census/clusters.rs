//! Divides stationary cells into clusters, which are too far apart for any cell to see two of them.

use glam::I64Vec2;
use rustc_hash::FxHashMap;

use super::States;
use crate::analysis::disjoint_sets::DisjointSets;
use crate::analysis::run::{Runner, Stop};
use crate::base::geometry::{Cell, Rect};
use crate::pattern::{Cells, Content};

/// How many cells are handled between two looks at the clock.
const BATCH: usize = 256;

/// The clusters of `cells` that stay apart for the given number of `generations`.
pub fn clusters(
    runner: &Runner<'_>,
    cells: &[(Cell, u8)],
    generation: u64,
    generations: u64,
) -> Result<Vec<States>, Stop> {
    // The plane is cut into blocks as large as the rule's reach, so that whatever the reach, two
    // cells that one cell sees are at most two blocks apart.
    let side = runner.rule().reach().max(I64Vec2::ONE);
    let mut blocks: FxHashMap<Cell, usize> = FxHashMap::default();
    let mut run =
        runner.start(Content::Runs(Cells::of_states(cells.iter().copied())), generation)?;
    for elapsed in 0..generations {
        if elapsed > 0 {
            run.step()?;
        }
        for (index, cell) in run.cells()?.positions().enumerate() {
            let count = blocks.len();
            blocks.entry(cell.div_euclid(side)).or_insert(count);
            if index % BATCH == 0 {
                runner.spend(0)?;
            }
        }
    }
    let mut sets = DisjointSets::new(blocks.len());
    let earlier: Vec<Cell> = Rect::at(Cell::splat(-2), Cell::splat(5)).cells().take(12).collect();
    let joined_area = runner.rule().grid.filter(|grid| !grid.is_plane()).map(|grid| grid.area);
    let mut first_at_edge = None;
    for (&block, &index) in &blocks {
        if index % BATCH == 0 {
            runner.spend(BATCH as u128)?;
        }
        for other in earlier.iter().filter_map(|offset| blocks.get(&(block + offset))) {
            sets.join(index, *other);
        }
        // All that is near a joined edge is one cluster, since it may be near anything else there.
        let surroundings = Rect::at(block * side, side).padded(2 * side);
        if joined_area.is_some_and(|area| !area.covers(surroundings)) {
            sets.join(index, *first_at_edge.get_or_insert(index));
        }
    }
    Ok(sets
        .group(cells.iter().map(|&(cell, state)| (blocks[&cell.div_euclid(side)], (cell, state)))))
}
