//! Counts and pictures the tiles, remembering what it learns about those that do not change.

use fearless_simd::{Level, Simd, dispatch};
use glam::I64Vec2;

use super::store::{ABSENT, Slot, Store};
use super::trail::Ages;
use crate::engine::{Block, Census, Raster, Region, shade};
use crate::geometry::{Cell, Rect, include};
use crate::plane::{Place, Plane, SIDE, TILE_LEVEL, area_of};

/// The level at which tiles' pictures are kept. Nearer views hold few enough tiles to redraw.
const SKETCH_LEVEL: u32 = 3;
const SKETCH_SIDE: usize = SIDE >> SKETCH_LEVEL;

/// One generation of the tiles.
#[derive(Clone, Copy)]
pub struct Tiling<'a> {
    pub level: Level,
    pub store: &'a Store,
    pub parity: usize,
    pub ages: Option<&'a [Ages]>,
}

impl Tiling<'_> {
    #[inline(always)]
    fn cells(&self, slot: usize) -> &Plane {
        &self.store.planes[self.parity][slot]
    }

    /// The box round `cells`, which are those of the tile in `slot`.
    #[inline(always)]
    fn bounds(&self, slot: usize, cells: &Plane) -> Option<Rect> {
        let corner = area_of(self.store.places[slot]).min;
        cells.bounds().map(|rect| Rect::at(corner + rect.min, rect.size()))
    }

    #[inline(always)]
    fn shades<S: Simd>(&self, simd: S, slot: usize, shades: &mut [[u8; SIDE]; SIDE]) {
        match self.ages {
            Some(ages) => ages[slot].shades(simd, self.cells(slot), shades),
            None => Ages::newborn(self.cells(slot)).shades(simd, self.cells(slot), shades),
        }
    }

    /// The tiles that touch `places`.
    fn within(&self, places: Rect) -> Vec<(Place, Slot)> {
        let size = places.size();
        if size.x.saturating_mul(size.y) > self.store.len() as i64 {
            return self.store.tiles().filter(|&(place, _)| places.contains(place)).collect();
        }
        let found = places.cells().map(|place| (place, self.store.find(place)));
        found.filter(|&(_, slot)| slot != ABSENT).collect()
    }
}

/// A tile in `N`×`N` blocks.
#[derive(Clone, Copy)]
struct Sketch<const N: usize> {
    highest: [[u8; N]; N],
    trail: [[u8; N]; N],
    live: [[u8; N]; N],
}

impl Sketch<SIDE> {
    #[inline(always)]
    fn of<S: Simd>(simd: S, tiling: &Tiling<'_>, slot: usize) -> Self {
        let mut sketch = Sketch::BLANK;
        tiling.shades(simd, slot, &mut sketch.highest);
        let parts = sketch.trail.as_flattened_mut().iter_mut().zip(sketch.live.as_flattened_mut());
        for ((trail, live), &shade) in parts.zip(sketch.highest.as_flattened()) {
            *live = u8::from(shade >= shade::JUST_BORN);
            *trail = if shade >= shade::JUST_BORN { shade::NEVER_LIVED } else { shade };
        }
        sketch
    }
}

impl<const N: usize> Sketch<N> {
    const BLANK: Self = Sketch { highest: [[0; N]; N], trail: [[0; N]; N], live: [[0; N]; N] };

    #[inline(always)]
    fn halved<const HALF: usize>(&self) -> Sketch<HALF> {
        Sketch {
            highest: halve(&self.highest, u8::max),
            trail: halve(&self.trail, u8::max),
            live: halve(&self.live, u8::wrapping_add),
        }
    }
}

#[inline(always)]
fn halve<const N: usize, const HALF: usize>(
    rows: &[[u8; N]; N],
    join: impl Fn(u8, u8) -> u8,
) -> [[u8; HALF]; HALF] {
    let mut halved = [[0; HALF]; HALF];
    for (out, [upper, lower]) in halved.iter_mut().zip(rows.as_chunks().0) {
        let mut merged = [0; N];
        for x in 0..N {
            merged[x] = join(upper[x], lower[x]);
        }
        for x in 0..HALF {
            out[x] = join(merged[2 * x], merged[2 * x + 1]);
        }
    }
    halved
}

/// A raster under construction.
struct Canvas {
    texels: Rect,
    highest: Vec<u8>,
    trail: Vec<u8>,
    live: Vec<u32>,
}

impl Canvas {
    #[inline(always)]
    fn index(&self, texel: Cell) -> usize {
        let offset = texel - self.texels.min;
        (offset.y * self.texels.size().x + offset.x) as usize
    }

    /// For a tile `side` texels wide, each of its rows that shows: the row's number, its columns
    /// that show, and where they go.
    #[inline(always)]
    fn rows(&self, place: Place, side: usize) -> impl Iterator<Item = RowCopy> + use<> {
        let tile = Rect::at(place * side as i64, I64Vec2::splat(side as i64));
        let shown = tile.intersection(self.texels).unwrap_or(Rect::at(self.texels.min, Cell::ZERO));
        let (from, size) = ((shown.min - tile.min).as_usizevec2(), shown.size().as_usizevec2());
        let (first, stride) = (self.index(shown.min), self.texels.size().x as usize);
        (0..size.y).map(move |row| {
            let to = first + row * stride;
            (from.y + row, from.x..from.x + size.x, to..to + size.x)
        })
    }

    #[inline(always)]
    fn copy<const N: usize>(&mut self, place: Place, sketch: &Sketch<N>) {
        for (y, from, to) in self.rows(place, N) {
            self.highest[to.clone()].copy_from_slice(&sketch.highest[y][from.clone()]);
            self.trail[to.clone()].copy_from_slice(&sketch.trail[y][from.clone()]);
            for (total, &live) in self.live[to].iter_mut().zip(&sketch.live[y][from]) {
                *total = live.into();
            }
        }
    }

    /// Adds a sketch whose blocks are smaller than a texel.
    #[inline(always)]
    fn merge(&mut self, place: Place, level: u32, sketch: &Sketch<SKETCH_SIDE>) {
        if level >= TILE_LEVEL {
            let highest = sketch.highest.as_flattened().iter().fold(0, |a, &b| a.max(b));
            let trail = sketch.trail.as_flattened().iter().fold(0, |a, &b| a.max(b));
            let live = sketch.live.as_flattened().iter().map(|&live| u32::from(live)).sum();
            return self.add(place >> (level - TILE_LEVEL), highest, trail, live);
        }
        for y in 0..SKETCH_SIDE {
            for x in 0..SKETCH_SIDE {
                let block = place * SKETCH_SIDE as i64 + I64Vec2::new(x as i64, y as i64);
                let texel = block >> (level - SKETCH_LEVEL);
                self.add(texel, sketch.highest[y][x], sketch.trail[y][x], sketch.live[y][x].into());
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, texel: Cell, highest: u8, trail: u8, live: u32) {
        if highest != shade::NEVER_LIVED && self.texels.contains(texel) {
            let index = self.index(texel);
            self.highest[index] = self.highest[index].max(highest);
            self.trail[index] = self.trail[index].max(trail);
            self.live[index] = self.live[index].saturating_add(live);
        }
    }
}

type RowCopy = (usize, std::ops::Range<usize>, std::ops::Range<usize>);

/// What is known of each tile, for even and for odd generations, since a sleeping tile may blink.
#[derive(Default)]
pub struct Survey {
    populations: Vec<[u16; 2]>,
    sketches: Vec<[Sketch<SKETCH_SIDE>; 2]>,
    /// For each slot, which of those four are up to date.
    known: Vec<u8>,
    /// The box round the cells that had lived by the last census.
    lived: Option<Rect>,
}

const COUNTED: u8 = 0b0001;
const SKETCHED: u8 = 0b0100;

impl Survey {
    pub const BYTES_PER_TILE: usize = 2 * (size_of::<u16>() + size_of::<Sketch<SKETCH_SIDE>>());

    pub fn make_room(&mut self, slot_count: usize) {
        self.known.resize(slot_count, 0);
    }

    pub fn forget(&mut self, slot: Slot) {
        self.known[slot as usize] = 0;
    }

    pub fn forget_shades(&mut self, slot: Slot) {
        self.known[slot as usize] &= COUNTED | COUNTED << 1;
    }

    /// Whether the fact has to be worked out now.
    #[inline(always)]
    fn learn(&mut self, slot: usize, fact: u8) -> bool {
        let unknown = self.known[slot] & fact == 0;
        self.known[slot] |= fact;
        unknown
    }

    pub fn census(&mut self, tiling: Tiling<'_>) -> Census {
        self.populations.resize(self.known.len(), Default::default());
        dispatch!(tiling.level, _ => self.count(tiling))
    }

    #[inline(always)]
    fn count(&mut self, tiling: Tiling<'_>) -> Census {
        let (mut population, mut occupied) = (0, None);
        for slot in 0..self.known.len() {
            let place = tiling.store.places[slot];
            if self.learn(slot, COUNTED << tiling.parity) {
                self.populations[slot][tiling.parity] = tiling.cells(slot).population() as u16;
                if let Some(ages) = tiling.ages
                    && self.lived.is_none_or(|lived| !lived.covers(area_of(place)))
                    && let Some(lived) = tiling.bounds(slot, &ages[slot].lived(tiling.cells(slot)))
                {
                    include(&mut self.lived, lived);
                }
            }
            if self.populations[slot][tiling.parity] > 0 {
                population += u64::from(self.populations[slot][tiling.parity]);
                include(&mut occupied, Rect::at(place, Place::ONE));
            }
        }
        // Only the outermost tiles can hold an edge of the box.
        let mut live = None;
        for (slot, &place) in tiling.store.places.iter().enumerate() {
            if self.populations[slot][tiling.parity] > 0
                && occupied.is_some_and(|occupied| !occupied.grown(-1).contains(place))
                && let Some(bounds) = tiling.bounds(slot, tiling.cells(slot))
            {
                include(&mut live, bounds);
            }
        }
        Census { population: population.into(), live, lived: self.lived.or(live) }
    }

    pub fn raster(&mut self, tiling: Tiling<'_>, region: Region) -> Raster {
        let Some(Region { texels, level }) = region.cut_to(self.census(tiling).lived) else {
            return Raster::blank(region);
        };
        let count = texels.size().element_product() as usize;
        let block_count = if level == 0 { 0 } else { count };
        let (trail, live) = (vec![0; block_count], vec![0; block_count]);
        let mut canvas = Canvas { texels, highest: vec![0; count], trail, live };
        let places = match level.checked_sub(TILE_LEVEL) {
            Some(up) => Rect { min: texels.min << up, max: texels.max << up },
            None => texels.in_blocks(TILE_LEVEL - level),
        };
        if level >= SKETCH_LEVEL {
            self.sketches.resize(self.known.len(), [Sketch::BLANK; 2]);
        }
        let tiles = tiling.within(places);
        dispatch!(tiling.level, simd => self.paint(simd, &tiling, &tiles, level, &mut canvas));

        let blocks = canvas
            .trail
            .iter()
            .zip(&canvas.live)
            .map(|(&trail, &live)| Block { trail, density: Block::density(live.into(), level) });
        Raster {
            region: Region { texels, level },
            blocks: blocks.collect(),
            shades: canvas.highest,
            lacks_trails: false,
        }
    }

    #[inline(always)]
    fn paint<S: Simd>(
        &mut self,
        simd: S,
        tiling: &Tiling<'_>,
        tiles: &[(Place, Slot)],
        level: u32,
        canvas: &mut Canvas,
    ) {
        let mut shades = [[0; SIDE]; SIDE];
        for &(place, slot) in tiles {
            let slot = slot as usize;
            if level == 0 {
                tiling.shades(simd, slot, &mut shades);
                for (y, from, to) in canvas.rows(place, SIDE) {
                    canvas.highest[to].copy_from_slice(&shades[y][from]);
                }
                continue;
            }
            if level < SKETCH_LEVEL || self.learn(slot, SKETCHED << tiling.parity) {
                let half = Sketch::of(simd, tiling, slot).halved::<{ SIDE / 2 }>();
                match level {
                    1 => canvas.copy(place, &half),
                    2 => canvas.copy(place, &half.halved::<{ SIDE / 4 }>()),
                    _ => {
                        self.sketches[slot][tiling.parity] = half.halved::<{ SIDE / 4 }>().halved()
                    }
                }
            }
            match level {
                SKETCH_LEVEL => canvas.copy(place, &self.sketches[slot][tiling.parity]),
                1 | 2 => {}
                _ => canvas.merge(place, level, &self.sketches[slot][tiling.parity]),
            }
        }
    }
}
