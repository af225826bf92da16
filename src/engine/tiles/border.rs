//! Steps the tiles at the edge of a bounded grid.
//!
//! Such a tile is stepped on a copy of itself and its neighbours, in which the cells just outside
//! the grid are filled in from across the edge. The result is then cut back to the grid. So one
//! method serves every surface, and a grid costs nothing where it has no cells.

use super::bits::Kernel;
use super::neighbours::{CENTRE, Neighbours};
use super::store::{Links, Store};
use crate::base::geometry::{Cell, Rect};
use crate::base::tile::{BitTile, SIDE, TILE_LEVEL, TilePos, area_of};
use crate::rule::Grid;

/// What one tile at the edge of a grid needs in order to be stepped.
#[derive(Clone)]
pub struct Border {
    /// The tile's cells that are inside the grid.
    inside: BitTile,
    /// The cells to fill in, grouped by the tile that they are read from.
    sources: Vec<(TilePos, Vec<Ghost>)>,
}

/// Ghost cells, which lie just outside the grid. They are copied from a row of a source tile to a
/// row of tile number `target` among the nine.
#[derive(Clone)]
struct Ghost {
    from_row: u8,
    target: u8,
    to_row: u8,
    /// How far the cells move along the row, wrapping round.
    rotation: u8,
    /// The columns of the target row that they fill.
    columns: u64,
}

impl Ghost {
    /// Everything but the columns. Ghosts with the same route are merged, and copied together.
    fn route(&self) -> [u8; 4] {
        [self.from_row, self.target, self.to_row, self.rotation]
    }
}

impl Border {
    /// The border of the tile at `pos`, or `None` if that tile sees nothing outside the grid.
    pub fn of(grid: &Grid, pos: TilePos) -> Option<Box<Border>> {
        let tile = area_of(pos);
        if grid.area.covers(tile.grown(1)) {
            return None;
        }
        let inside = grid.area.intersection(tile)?;
        let mut sources: Vec<(TilePos, Vec<Ghost>)> = Vec::new();
        let within_tile = |cell: Cell| (cell & (SIDE as i64 - 1)).as_u8vec2();
        for outside in inside.ring().filter(|&cell| !grid.area.contains(cell)) {
            let Some(source) = grid.across_edge(outside) else { continue };
            let target = (outside >> TILE_LEVEL) - pos + 1;
            let from = within_tile(source);
            let to = within_tile(outside);
            let target = (target.y * 3 + target.x) as u8;
            let rotation = to.x.wrapping_sub(from.x) % SIDE as u8;
            let ghost =
                Ghost { from_row: from.y, target, to_row: to.y, rotation, columns: 1 << to.x };
            match sources.iter_mut().find(|(known, _)| *known == source >> TILE_LEVEL) {
                None => sources.push((source >> TILE_LEVEL, vec![ghost])),
                Some((_, ghosts)) => {
                    match ghosts.iter_mut().find(|known| known.route() == ghost.route()) {
                        Some(known) => known.columns |= ghost.columns,
                        None => ghosts.push(ghost),
                    }
                }
            }
        }
        let inside = BitTile::filled(Rect::at(inside.min - tile.min, inside.size()));
        Some(Box::new(Border { inside, sources }))
    }

    /// The tiles across the edge that this tile reads. Each of them reads this one too.
    pub fn tiles_across_edge(&self) -> impl Iterator<Item = TilePos> {
        self.sources.iter().map(|&(pos, _)| pos)
    }

    /// The next generation of the tile whose links are `links`. `around` is scratch space for the
    /// copy.
    pub fn step(
        &self,
        kernel: Kernel<'_>,
        store: &Store,
        links: &Links,
        around: &mut [BitTile; 9],
    ) -> BitTile {
        // Of the tiles above and below, only the vector with the nearest row is ever read.
        for (direction, (copy, &link)) in around.iter_mut().zip(links).enumerate() {
            let plane = &kernel.current[link as usize];
            match direction / 3 {
                0 => copy.0[7] = plane.0[7],
                1 => *copy = *plane,
                _ => copy.0[0] = plane.0[0],
            }
        }
        for (pos, ghosts) in &self.sources {
            let source = &kernel.current[store.find(*pos) as usize];
            for ghost in ghosts {
                let cells = source.row(ghost.from_row.into()).rotate_left(ghost.rotation.into());
                *around[usize::from(ghost.target)].row_mut(ghost.to_row.into()) |=
                    cells & ghost.columns;
            }
        }
        let links = [std::array::from_fn(|direction| direction as u32); CENTRE + 1];
        let mut next = [BitTile::EMPTY];
        let on_copy = Kernel { links: &links, current: around, ..kernel };
        on_copy.step(&[CENTRE as u32], &mut next, CENTRE, &mut [Neighbours::default()]);
        let [mut next] = next;
        next.words_mut().iter_mut().zip(self.inside.words()).for_each(|(word, mask)| *word &= mask);
        next
    }
}
