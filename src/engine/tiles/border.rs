//! Steps the tiles at the edge of a bounded grid.
//!
//! Such a tile is stepped on a copy of itself and its neighbours, in which the cells just outside
//! the grid are filled in from across the edge. The result is then cut back to the grid. So one
//! method serves every surface, and a grid costs nothing where it has no cells.

use glam::I64Vec2;

use super::kernel::Kernel;
use super::plane::{CENTRE, Place, Plane, Reach, SIDE, TILE_LEVEL, area_of};
use super::store::{Links, Store};
use crate::geometry::{Cell, Rect};
use crate::rule::Grid;

pub struct Border {
    inside: Plane,
    /// The cells to fill in, grouped by the tile that they are read from.
    sources: Vec<(Place, Vec<Ghost>)>,
}

/// Copies the cell at `from` in a source tile to `to` in tile `target` of the nine.
struct Ghost {
    from: [u8; 2],
    target: u8,
    to: [u8; 2],
}

impl Border {
    /// `None` for a tile that sees nothing outside the grid.
    pub fn of(grid: &Grid, place: Place) -> Option<Box<Border>> {
        let tile = area_of(place);
        if grid.area.covers(tile.grown(1)) {
            return None;
        }
        let inside = grid.area.intersection(tile)?;
        let mut sources: Vec<(Place, Vec<Ghost>)> = Vec::new();
        let within_tile = |cell: Cell| (cell & (SIDE as i64 - 1)).as_u8vec2().to_array();
        for outside in ring_round(inside).filter(|&cell| !grid.area.contains(cell)) {
            let Some(source) = grid.across_edge(outside) else { continue };
            let target = (outside >> TILE_LEVEL) - place + 1;
            let ghost = Ghost {
                from: within_tile(source),
                target: (target.y * 3 + target.x) as u8,
                to: within_tile(outside),
            };
            match sources.iter_mut().find(|(known, _)| *known == source >> TILE_LEVEL) {
                Some((_, ghosts)) => ghosts.push(ghost),
                None => sources.push((source >> TILE_LEVEL, vec![ghost])),
            }
        }
        let inside = Plane::filled(Rect::at(inside.min - tile.min, inside.size()));
        Some(Box::new(Border { inside, sources }))
    }

    /// The tiles across the edge. Each of them sees this one in turn.
    pub fn partners(&self) -> impl Iterator<Item = Place> {
        self.sources.iter().map(|&(place, _)| place)
    }

    /// The next generation of the tile whose links are `links`.
    pub fn step(&self, kernel: Kernel<'_>, store: &Store, links: &Links) -> Plane {
        let mut around = links.map(|link| kernel.current[link as usize]);
        for (place, ghosts) in &self.sources {
            let source = &kernel.current[store.find(*place) as usize];
            for Ghost { from, target, to } in ghosts {
                let cell = source.row(from[1].into()) >> from[0] & 1;
                *around[usize::from(*target)].row_mut(to[1].into()) |= cell << to[0];
            }
        }
        let links = [std::array::from_fn(|direction| direction as u32); CENTRE + 1];
        let mut next = [Plane::EMPTY];
        let on_copy = Kernel { links: &links, current: &around, ..kernel };
        on_copy.step(&[CENTRE as u32], &mut next, CENTRE, &mut [Reach::default()]);
        let [mut next] = next;
        next.words_mut().iter_mut().zip(self.inside.words()).for_each(|(word, mask)| *word &= mask);
        next
    }
}

/// The cells that touch `rect` from outside.
fn ring_round(rect: Rect) -> impl Iterator<Item = Cell> {
    let Rect { min, max } = rect;
    let rows = (min.x - 1..=max.x).flat_map(move |x| [(x, min.y - 1), (x, max.y)]);
    let columns = (min.y..max.y).flat_map(move |y| [(min.x - 1, y), (max.x, y)]);
    rows.chain(columns).map(I64Vec2::from)
}
