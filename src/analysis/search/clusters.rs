//! Lists of cells, and how they fall into clusters and differ from one generation to another.

use std::cmp::Ordering;

use glam::I64Vec2;

use crate::analysis::disjoint_sets::DisjointSets;
use crate::base::geometry::{Cell, Rect, bounds_of};
use crate::pattern::{Cells, Content};

/// Cells with their states, in reading order: rows from the top, and each row from the left.
pub type CellList = Vec<(Cell, u8)>;

pub fn reading_order(&(cell, _): &(Cell, u8)) -> (i64, i64) {
    (cell.y, cell.x)
}

pub fn content_of(list: &[(Cell, u8)]) -> Content {
    Content::Runs(Cells::of_states(list.iter().copied()))
}

/// The box round some cells, which is empty if there are none.
pub fn area_of(list: &[(Cell, u8)]) -> Rect {
    bounds_of(list.iter().map(|&(cell, _)| cell)).unwrap_or(Rect::at(Cell::ZERO, Cell::ZERO))
}

pub fn moved(list: &[(Cell, u8)], by: I64Vec2) -> CellList {
    list.iter().map(|&(cell, state)| (cell + by, state)).collect()
}

/// The cells of several lists as one.
pub fn joined<'a>(lists: impl IntoIterator<Item = &'a CellList>) -> CellList {
    let mut all: CellList = lists.into_iter().flatten().copied().collect();
    all.sort_unstable_by_key(reading_order);
    all
}

/// Numbers the clusters that `cells` form when any two within `gap` of each other belong together.
/// The cells must be in reading order. Returns each cell's number, and how many clusters there are.
fn label(cells: impl Iterator<Item = Cell>, gap: I64Vec2) -> (Vec<usize>, usize) {
    /// Cells of one row that belong together, from `first` to `last`.
    struct Stretch {
        y: i64,
        first: i64,
        last: i64,
    }
    let mut stretches: Vec<Stretch> = Vec::new();
    let mut row_starts = Vec::new();
    let mut labels = Vec::new();
    for cell in cells {
        match stretches.last_mut().filter(|stretch| stretch.y == cell.y) {
            Some(stretch) if cell.x - stretch.last <= gap.x => stretch.last = cell.x,
            same_row => {
                if same_row.is_none() {
                    row_starts.push(stretches.len());
                }
                stretches.push(Stretch { y: cell.y, first: cell.x, last: cell.x });
            }
        }
        labels.push(stretches.len() - 1);
    }
    row_starts.push(stretches.len());

    let mut sets = DisjointSets::new(stretches.len());
    for (row, ends) in row_starts.windows(2).enumerate() {
        let is_near = |above: &&[usize]| stretches[ends[0]].y - stretches[above[0]].y <= gap.y;
        for above in row_starts[..=row].windows(2).rev().take_while(is_near) {
            let mut upper = above[0];
            let mut lower = ends[0];
            while upper < above[1] && lower < ends[1] {
                let [a, b] = [&stretches[upper], &stretches[lower]];
                if a.first - b.last <= gap.x && b.first - a.last <= gap.x {
                    sets.join(upper, lower);
                }
                if a.last < b.last { upper += 1 } else { lower += 1 }
            }
        }
    }

    let mut numbers = vec![0; stretches.len()];
    let mut count = 0;
    for index in 0..stretches.len() {
        let first = sets.root(index);
        numbers[index] = if first == index { count } else { numbers[first] };
        count += usize::from(first == index);
    }
    (labels.into_iter().map(|stretch| numbers[stretch]).collect(), count)
}

/// Splits `cells` so that any two within `gap` of each other are in the same cluster.
pub fn clusters(cells: &[(Cell, u8)], gap: I64Vec2) -> Vec<CellList> {
    let (labels, count) = label(cells.iter().map(|&(cell, _)| cell), gap);
    let mut clusters = vec![CellList::new(); count];
    for (&cell, label) in cells.iter().zip(labels) {
        clusters[label].push(cell);
    }
    clusters
}

/// Each cell that is in either list, with its state in each, where `before` has been moved `by`.
pub fn side_by_side<'a>(
    before: &'a [(Cell, u8)],
    by: I64Vec2,
    after: &'a [(Cell, u8)],
) -> impl Iterator<Item = (Cell, [u8; 2])> + 'a {
    let mut before = before.iter().map(move |&(cell, state)| (cell + by, state)).peekable();
    let mut after = after.iter().copied().peekable();
    std::iter::from_fn(move || {
        let order = match (before.peek(), after.peek()) {
            (Some(old), Some(new)) => reading_order(old).cmp(&reading_order(new)),
            (Some(_), None) => Ordering::Less,
            (None, _) => Ordering::Greater,
        };
        let old = before.next_if(|_| order.is_le());
        let new = after.next_if(|_| order.is_ge());
        Some((old.or(new)?.0, [old, new].map(|cell| cell.map_or(0, |(_, state)| state))))
    })
}

/// The clusters in which `after` differs from `before` moved `by`: their cells in `before`, where
/// they were, and their cells in `after`.
pub fn changed_clusters(
    before: &[(Cell, u8)],
    by: I64Vec2,
    after: &[(Cell, u8)],
    gap: I64Vec2,
) -> [CellList; 2] {
    let both: Vec<(Cell, [u8; 2])> = side_by_side(before, by, after).collect();
    let (labels, count) = label(both.iter().map(|&(cell, _)| cell), gap);
    let mut has_changed = vec![false; count];
    for (&(_, [old, new]), &label) in both.iter().zip(&labels) {
        has_changed[label] |= old != new;
    }
    let side = |which: usize, offset: I64Vec2| {
        let changed = both.iter().zip(&labels).filter(|&(_, &label)| has_changed[label]);
        let cells = changed.map(|(&(cell, states), _)| (cell - offset, states[which]));
        cells.filter(|&(_, state)| state != 0).collect()
    };
    [side(0, by), side(1, I64Vec2::ZERO)]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn clusters_are_those_of_a_flood_fill(
            places in proptest::collection::btree_set((0..24i64, 0..24i64), 0..70),
            gap in [1..5i64, 1..5i64],
        ) {
            let cells: CellList = places.into_iter().map(|(y, x)| (Cell::new(x, y), 1)).collect();
            let (mut left, mut expected) = (cells.clone(), Vec::new());
            while !left.is_empty() {
                let mut cluster = vec![left.remove(0)];
                let is_near = |a: Cell, b: Cell| (a - b).abs().cmple(gap.into()).all();
                while let Some(at) = left.iter().position(|a| cluster.iter().any(|b| is_near(a.0, b.0))) {
                    cluster.push(left.remove(at));
                }
                expected.push(joined([&cluster]));
            }
            prop_assert_eq!(clusters(&cells, gap.into()), expected);
        }
    }
}
