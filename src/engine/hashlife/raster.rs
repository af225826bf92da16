//! Draws a quadtree's cells in a raster, without trails.

use rustc_hash::FxHashMap;

use crate::engine::{Block, Raster, Region, shade};
use crate::quadtree::{CellSize, EMPTY, Forest, Id, PopulationCache, QUADRANTS, Root};

const PATCH_LEVEL: u32 = 5;
const PATCH_SIDE: usize = 1 << PATCH_LEVEL;

/// The density and the state of each texel of one square, which is worked out once however often
/// the square occurs.
type Patch = [[[u8; 2]; PATCH_SIDE]; PATCH_SIDE];

pub fn raster(
    forest: &mut Forest,
    mut root: Root,
    populations: &mut PopulationCache,
    region: Region,
) -> Raster {
    let Region { texels, level } = region;
    let patch_level = level + PATCH_LEVEL;
    while root.level <= patch_level {
        root = forest.expanded(root);
    }
    let mut summaries = vec![[0; 2]; texels.size().element_product() as usize];
    let mut patches: FxHashMap<Id, Box<Patch>> = FxHashMap::default();
    let mut painter = Painter { forest, populations, texel_level: level };
    for (pos, id) in forest.squares(root, patch_level, texels.in_blocks(PATCH_LEVEL)) {
        let patch = patches.entry(id).or_insert_with(|| {
            let mut patch = Box::new([[[0; 2]; PATCH_SIDE]; PATCH_SIDE]);
            painter.paint(id, patch_level, (0, 0), &mut patch);
            patch
        });
        for (y, from, to) in region.rows(pos, PATCH_SIDE) {
            summaries[to].copy_from_slice(&patch[y][from]);
        }
    }
    let only = |is_wanted: bool| summaries.iter().filter(move |_| is_wanted);
    Raster {
        region,
        shades: summaries
            .iter()
            .map(|&[density, _]| u8::from(density > 0) * shade::JUST_BORN)
            .collect(),
        blocks: only(level > 0)
            .map(|&[density, _]| Block { trail: shade::NEVER_LIVED, density })
            .collect(),
        states: only(forest.cell_size == CellSize::Byte).map(|&[_, state]| state).collect(),
        lacks_trails: false,
    }
}

struct Painter<'a> {
    forest: &'a Forest,
    populations: &'a mut PopulationCache,
    texel_level: u32,
}

impl Painter<'_> {
    /// Draws node `id`, which is of `level`, with its top left corner at the given texel of
    /// `patch`.
    fn paint(&mut self, id: Id, level: u32, (left, top): (usize, usize), patch: &mut Patch) {
        let forest = self.forest;
        let texel_level = self.texel_level;
        let side = 1 << (level - texel_level);
        if id == EMPTY {
        } else if side == 1 {
            let density = Block::density(self.populations.of(forest, id, level), level);
            patch[top][left] = [density, self.populations.lowest_state(forest, id, level)];
        } else if level == forest.cell_size.leaf_level() {
            let cells = 1 << texel_level;
            for y in 0..side {
                let rows = y * cells..(y + 1) * cells;
                let mut columns =
                    rows.clone().fold(0, |columns, y| columns | forest.occupied_row(id, y));
                while columns != 0 {
                    let x = columns.trailing_zeros() as usize / cells;
                    let mask = ((1 << cells) - 1) << (x * cells);
                    let live: u32 = rows
                        .clone()
                        .map(|y| (forest.occupied_row(id, y) & mask).count_ones())
                        .sum();
                    let state = forest.lowest_state(id, x * cells..(x + 1) * cells, rows.clone());
                    patch[top + y][left + x] = [Block::density(live.into(), texel_level), state];
                    columns &= !mask;
                }
            }
        } else {
            for (child, at) in forest.children(id).into_iter().zip(QUADRANTS) {
                let corner = (left + at.x as usize * side / 2, top + at.y as usize * side / 2);
                self.paint(child, level - 1, corner, patch);
            }
        }
    }
}
