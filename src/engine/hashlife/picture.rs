//! A raster of a quadtree's live cells, with no history.

use rustc_hash::FxHashMap;

use crate::engine::{Block, Raster, Region, shade};
use crate::geometry::{Cell, Rect};
use crate::quadtree::{EMPTY, Forest, Id, LEAF_LEVEL, LEAF_SIDE, Populations, QUADRANTS, Root};

/// The densities of one square, which is worked out once however often the square occurs.
type Patch = [[u8; LEAF_SIDE]; LEAF_SIDE];

pub fn raster(
    forest: &mut Forest,
    mut root: Root,
    populations: &mut Populations,
    region: Region,
) -> Raster {
    let Region { texels, level } = region;
    let patch_level = level + LEAF_LEVEL;
    while root.level <= patch_level {
        root = forest.expanded(root);
    }
    let size = texels.size().as_usizevec2();
    let mut densities = vec![0; size.x * size.y];
    let mut patches: FxHashMap<Id, Box<Patch>> = FxHashMap::default();
    let mut painter = Painter { forest, populations, texel_level: level };
    for (place, id) in forest.squares(root, patch_level, texels.in_blocks(LEAF_LEVEL)) {
        let area = Rect::at(place << LEAF_LEVEL, Cell::splat(LEAF_SIDE as i64));
        let Some(shown) = area.intersection(texels) else { continue };
        let patch = patches.entry(id).or_insert_with(|| {
            let mut patch = Box::new([[0; LEAF_SIDE]; LEAF_SIDE]);
            painter.paint(id, patch_level, (0, 0), &mut patch);
            patch
        });
        let (from, to) =
            ((shown.min - area.min).as_usizevec2(), (shown.min - texels.min).as_usizevec2());
        let width = shown.size().x as usize;
        for y in 0..shown.size().y as usize {
            densities[(to.y + y) * size.x + to.x..][..width]
                .copy_from_slice(&patch[from.y + y][from.x..][..width]);
        }
    }
    let shades =
        densities.iter().map(|&density| u8::from(density > 0) * shade::JUST_BORN).collect();
    let block = |&density: &u8| Block { trail: shade::NEVER_LIVED, density };
    let blocks = if level == 0 { Vec::new() } else { densities.iter().map(block).collect() };
    Raster { region, shades, blocks, lacks_trails: false }
}

struct Painter<'a> {
    forest: &'a Forest,
    populations: &'a mut Populations,
    texel_level: u32,
}

impl Painter<'_> {
    fn paint(&mut self, id: Id, level: u32, (left, top): (usize, usize), patch: &mut Patch) {
        let texel_level = self.texel_level;
        let side = 1 << (level - texel_level);
        if id == EMPTY {
        } else if side == 1 {
            patch[top][left] = Block::density(self.populations.of(self.forest, id, level), level);
        } else if level == LEAF_LEVEL {
            let (leaf, cells) = (self.forest.leaf(id), 1 << texel_level);
            for y in 0..side {
                let rows = y * cells..(y + 1) * cells;
                let mut columns = rows.clone().fold(0, |columns, y| columns | leaf.row(y));
                while columns != 0 {
                    let x = columns.trailing_zeros() as usize / cells;
                    let mask = ((1 << cells) - 1) << (x * cells);
                    let live: u32 = rows.clone().map(|y| (leaf.row(y) & mask).count_ones()).sum();
                    patch[top + y][left + x] = Block::density(live.into(), texel_level);
                    columns &= !mask;
                }
            }
        } else {
            for (child, at) in self.forest.children(id).into_iter().zip(QUADRANTS) {
                let corner = (left + at.x as usize * side / 2, top + at.y as usize * side / 2);
                self.paint(child, level - 1, corner, patch);
            }
        }
    }
}
